import { API, watch } from "./api.ts";
import { listen, post } from "./bridge.ts";
import { adoptRoot, countClosedRoots, watchMarks } from "./dom.ts";
import { DOCUMENT_ID, elementAt, keyOf } from "./keys.ts";
import { clearMemos } from "./memo.ts";
import { defineAliases } from "./shadowed-names.ts";

const { stringify } = JSON;

/** One string crosses to the driver many times quicker than the same data as objects. */
function ask(method: keyof typeof API, args: unknown[]): string | Promise<string> {
  const answer = (outcome: object): string => {
    // What was remembered would keep elements alive that the page removes.
    clearMemos();
    return stringify({ document: DOCUMENT_ID, ...outcome });
  };
  const give = (value: unknown): string => answer({ isBlank: document.URL === "about:blank", value });
  const refuse = (error: unknown): string => answer({ error: String(error) });
  clearMemos();
  try {
    const value: unknown = Reflect.apply(API[method], undefined, args);
    // A web view cannot wait for a promise, so an answer that is ready is given at once.
    return typeof Object(value).then === "function" ? (value as Promise<unknown>).then(give).catch(refuse) : give(value);
  } catch (error) {
    return refuse(error);
  }
}

const NAME = Symbol.for("palpa");
if (!(NAME in globalThis)) {
  Object.defineProperty(globalThis, NAME, { value: { ask, elementAt, adoptRoot, countClosedRoots } });
  defineAliases();
  listen("get-element", (key) => post("element", "", elementAt(key)));
  listen("get-key", (_, node) => node && post("key", keyOf(node)));
  watchMarks();
  watch();
}
