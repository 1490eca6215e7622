// A custom element may keep its role and its states in its `ElementInternals`, which only the element itself gets to see.
import { listen, post } from "../bridge.ts";
import { apply, get, wrap } from "./built-ins.ts";
import { tell } from "./marks.ts";

const internalsOf = new WeakMap<object, object>();
const { get: lookUp, set: keep } = WeakMap.prototype;

export function watchInternals(): void {
  wrap(HTMLElement.prototype, "attachInternals", (call, args, element) => {
    const internals = call(args);
    apply(keep, internalsOf, [element, internals]);
    tell("internals", element as Element);
    return internals;
  });
  listen("get-internal", (name, element) => {
    const value: unknown = get(apply(lookUp, internalsOf, [element]), name);
    if (typeof value === "string") post("internal", value);
  });
}
