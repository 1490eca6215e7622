// Reports what a person does, each event with the page as it was just before.

import type { RawInput } from "../../src/core/model/capabilities.ts";
import type { UiNode } from "../../src/core/model/node.ts";
import { NodeCollector } from "./collector.ts";
import { clearMemos } from "./memo.ts";

export type PageInput = RawInput & { nodes: UiNode[] };

const CHECK_KEY = "F8";
const GESTURES = ["click", "middle_click", "right_click"] as const;
const events: PageInput[] = [];
let wake = (): void => {};
let isWatching = false;

function watchPerson(look: () => UiNode[]): void {
  let pointed: EventTarget | undefined;
  const tell = (input: RawInput, target?: EventTarget): void => {
    clearMemos();
    const keys = target instanceof Element ? NodeCollector.of(target).nodes.map(({ key }) => key) : undefined;
    events.push({ ...input, keys, nodes: look() });
    clearMemos();
    wake();
  };
  const on = <Type extends keyof WindowEventMap>(type: Type, handle: (event: WindowEventMap[Type]) => void): void =>
    addEventListener(type, (event) => event.isTrusted && handle(event), true);
  on("pointermove", (event) => {
    pointed = event.composedPath()[0];
  });
  on("mousedown", (event) => {
    const gesture = event.button === 0 && event.detail === 2 ? "double_click" : GESTURES[event.button];
    if (gesture) tell({ kind: "pointer", gesture, point: { x: event.clientX, y: event.clientY } }, event.composedPath()[0]);
  });
  on("change", () => tell({ kind: "change" }));
  on("keydown", (event) => {
    if (event.key === CHECK_KEY) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return tell({ kind: "check" }, pointed);
    }
    const held = [event.ctrlKey && "Control", event.altKey && "Alt", event.metaKey && "Meta", event.shiftKey && "Shift"];
    tell({ kind: "key", chord: [...held, event.key === " " ? "Space" : event.key].filter(Boolean).join("+") });
  });
}

/** Answers as soon as there is an event, since the page may be about to go, and else after the time. */
export async function nextInput(capMs: number, look: () => UiNode[]): Promise<PageInput[]> {
  if (!isWatching) watchPerson(look);
  isWatching = true;
  if (events.length === 0)
    await new Promise<void>((resolve) => {
      wake = resolve;
      setTimeout(resolve, capMs);
    });
  return events.splice(0);
}
