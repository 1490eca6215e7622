// The only part that runs in the page's own world. If a page breaks it, waiting is less exact, and what the probe sees stays true.
import { listen } from "./bridge.ts";
import { defineProperty } from "./page/built-ins.ts";
import { limitConsole } from "./page/console.ts";
import { offerEditorModels } from "./page/editor-model.ts";
import { answerPicker, watchFilePicker } from "./page/file-picker.ts";
import { watchInternals } from "./page/internals.ts";
import { offerMarks, watchMarks } from "./page/marks.ts";
import { watchMessages } from "./page/messages.ts";
import { callMethod, elementAt, methodsOf, offerProperties, setProperty, toJson } from "./page/objects.ts";
import { begin, watchActivity } from "./page/requests-and-timers.ts";

let watching = false;

/** Wraps some of the page's functions. A read-only session never gets here. */
function watch(): void {
  if (watching) return;
  watching = true;
  watchActivity();
  watchMessages();
  watchMarks();
  watchInternals();
  watchFilePicker();
  limitConsole();
}

if (!("__palpa" in window)) {
  defineProperty(window, "__palpa", { value: { watch, elementAt, toJson, methodsOf, setProperty, callMethod, answerPicker } });
  offerMarks();
  offerProperties();
  offerEditorModels();
  listen("begin", () => {
    watch();
    begin();
  });
}
