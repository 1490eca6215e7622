import { API, watch } from "./api.ts";
import { listen, post } from "./bridge.ts";
import { watchMarks } from "./dom.ts";
import { DOCUMENT_ID, elementAt, keyOf } from "./keys.ts";
import { clearMemos } from "./memo.ts";
import { defineAliases } from "./shadowed-names.ts";

const { stringify } = JSON;

/** One string crosses to the driver many times quicker than the same data as objects. */
async function ask(method: keyof typeof API, args: unknown[]): Promise<string> {
  clearMemos();
  try {
    const value: unknown = await Reflect.apply(API[method], undefined, args);
    return stringify({ document: DOCUMENT_ID, isBlank: document.URL === "about:blank", value });
  } catch (error) {
    return stringify({ document: DOCUMENT_ID, error: String(error) });
  } finally {
    // What was remembered would keep elements alive that the page removes.
    clearMemos();
  }
}

const NAME = Symbol.for("palpa");
if (!(NAME in globalThis)) {
  Object.defineProperty(globalThis, NAME, { value: { ask, elementAt } });
  defineAliases();
  listen("get-element", (key) => post("element", "", elementAt(key)));
  listen("get-key", (_, node) => node && post("key", keyOf(node)));
  watchMarks();
  watch();
}
