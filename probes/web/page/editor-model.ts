// A code editor draws only the lines in view. Most hang their model on one of their elements, where it is known by its methods.
import { listen, post } from "../bridge.ts";
import { apply, getOwnPropertyDescriptor, isArray, keys, Native } from "./built-ins.ts";

interface Model {
  getValue?: unknown;
  getSelection?: unknown;
  state?: { sliceDoc?: unknown };
}

function textIn(holder: object, depth: number): unknown {
  const names = keys(holder);
  for (let at = 0; at < names.length && at < 40; at++) {
    const name = names[at] ?? "";
    // What starts so is a framework's record of the element, and leads to the whole app.
    const inner: unknown = name[0] === "_" ? undefined : getOwnPropertyDescriptor(holder, name)?.value;
    if (typeof inner !== "object" || !inner || inner instanceof Native.Node || inner === window || isArray(inner)) continue;
    const { getValue, getSelection, state } = inner as Model;
    if (typeof getValue === "function" && typeof getSelection === "function") return apply(getValue, inner, []);
    if (typeof state?.sliceDoc === "function") return apply(state.sliceDoc, state, []);
    const text = depth > 1 ? textIn(inner, depth - 1) : undefined;
    if (text !== undefined) return text;
  }
  return undefined;
}

export function offerEditorModels(): void {
  listen("get-editor", (_, element) => {
    const text = element && textIn(element, 2);
    if (typeof text === "string") post("editor", text);
  });
}
