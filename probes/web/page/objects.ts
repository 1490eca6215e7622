// What the page's scripts have put on an element exists only in the page's world.
import { listen, post, question } from "../bridge.ts";
import {
  apply,
  get,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  isArray,
  iterator,
  keys,
  Native,
  ownKeys,
  set,
  stringify,
  toText,
} from "./built-ins.ts";

const askElement = question("get-element", "element");
const askKey = question("get-key", "key");

export const elementAt = (key: string): Element | undefined => askElement(key)?.node as Element | undefined;

function listJson(list: object, depth: number): string {
  let json = "";
  let count = 0;
  if (isArray(list)) for (; count < list.length && count < 1000; count++) json += `${count ? "," : ""}${toJson(list[count], depth)}`;
  else
    for (const each of list as Iterable<unknown>) {
      json += `${count ? "," : ""}${toJson(each, depth)}`;
      if (++count >= 1000) break;
    }
  return `[${json}]`;
}

/** An element becomes `{ $key }`. `stringify` gets only primitives, since a page may have given every array a `toJSON`. */
export function toJson(value: unknown, depth = 0): string {
  if (value instanceof Native.Element) return `{"$key":${stringify(askKey("", value)?.text ?? "")}}`;
  if (typeof value === "string" || typeof value === "boolean" || (typeof value === "number" && value - value === 0))
    return stringify(value);
  if (value === null || value === undefined) return "null";
  if (typeof value !== "object" || depth > 6 || value instanceof Native.Node || value instanceof Native.Error || value === window)
    return stringify(toText(value));
  if (isArray(value) || iterator in value) return listJson(value, depth + 1);
  const convert: unknown = get(value, "toJSON");
  if (typeof convert === "function" && convert !== get(Native.Object.prototype, "toJSON"))
    return toJson(apply(convert, value, []), depth + 1);
  const names = keys(value);
  let json = "";
  for (let at = 0; at < names.length && at < 200; at++)
    json += `${at ? "," : ""}${stringify(names[at])}:${toJson(get(value, names[at] ?? ""), depth + 1)}`;
  return `{${json}}`;
}

export function methodsOf(element: Element): string[] {
  const found: string[] = [];
  for (let owner: object | null = element; owner && owner !== Native.Object.prototype; owner = getPrototypeOf(owner)) {
    const names = ownKeys(owner);
    for (let at = 0, name = names[0]; name !== undefined; name = names[++at])
      if (typeof name === "string" && name !== "constructor" && typeof getOwnPropertyDescriptor(owner, name)?.value === "function")
        found[found.length] = `${name}()`;
  }
  return found;
}

export function setProperty(element: Element, name: string, text: string): { value: unknown; took: boolean } {
  const kind = typeof get(element, name);
  const wanted = kind === "number" ? +text : kind === "boolean" ? text === "true" : text;
  if (name in element) set(element, name, wanted);
  else element.setAttribute(name, text);
  const value: unknown = name in element ? get(element, name) : element.getAttribute(name);
  return { value, took: value === wanted };
}

export function callMethod(element: Element, name: string, args: unknown[]): unknown {
  const method: unknown = get(element, name);
  if (typeof method !== "function") throw new Native.TypeError(`the element has no method ${name}`);
  return apply(method, element, args);
}

export function offerProperties(): void {
  listen("get-property", (name, element) => {
    if (!element || !(name in element)) return;
    const value: unknown = get(element, name);
    post("property", typeof value === "object" || typeof value === "function" ? "null" : toJson(value));
  });
}
