import type { ObjectValue } from "../../src/core/model/capabilities.ts";
import { describe } from "./describe.ts";
import { everywhere, shadowOf } from "./dom.ts";
import { styleOf } from "./geometry.ts";
import { elementAt } from "./keys.ts";
import { isPassword } from "./states.ts";

const PROPERTIES = "tagName value checked disabled scrollTop scrollHeight clientWidth clientHeight validationMessage".split(" ");
const STYLES = "display position color background-color font-family font-size font-weight opacity z-index".split(" ");

export function toValue(value: unknown, depth = 0): ObjectValue {
  if (value instanceof Element) return { $node: describe(value) };
  if (typeof value === "string" || typeof value === "boolean" || (typeof value === "number" && Number.isFinite(value))) return value;
  if (value === null || value === undefined) return null;
  if (typeof value !== "object" || depth > 6 || value instanceof Node || value instanceof Error || value === window) return String(value);
  if (Symbol.iterator in value) return [...(value as Iterable<unknown>)].slice(0, 1000).map((each) => toValue(each, depth + 1));
  if ("toJSON" in value && typeof value.toJSON === "function") return toValue(value.toJSON(), depth + 1);
  return Object.fromEntries(
    Object.entries(value)
      .slice(0, 200)
      .map(([name, each]) => [name, toValue(each, depth + 1)]),
  );
}

export function propsOf(element: Element): Record<string, ObjectValue> {
  const entries = [
    ...[...element.attributes].map(({ name, value }) => [name, !value && Reflect.get(element, name) === true ? true : value]),
    ...PROPERTIES.filter((name) => name in element).map((name) => [name, toValue(Reflect.get(element, name))]),
    ...STYLES.map((name) => [`style.${name}`, styleOf(element).getPropertyValue(name)]),
  ];
  return Object.fromEntries(entries.filter(([name]) => name !== "value" || !isPassword(element)));
}

export function methodsOf(element: Element): string[] {
  const names = new Set<string>();
  for (let owner: object | null = element; owner && owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(owner)))
      if (typeof value === "function" && name !== "constructor") names.add(`${name}()`);
  }
  return [...names];
}

export function htmlOf(element: Element): string {
  const shadow = shadowOf(element);
  const html = `${element.outerHTML}${shadow ? `\n<!-- shadow root -->\n${shadow.innerHTML}` : ""}`;
  // Some frameworks mirror what is typed into the attribute.
  return html.replace(/<input\b(?:"[^"]*"|[^>"])*>/g, (tag) => (/password/i.test(tag) ? tag.replace(/ value="[^"]*"/, "") : tag));
}

export function setProperty(element: Element, name: string, text: string): { value: ObjectValue; took: boolean } {
  const kind = typeof Reflect.get(element, name);
  const wanted = kind === "number" ? Number(text) : kind === "boolean" ? text === "true" : text;
  if (name in element) Reflect.set(element, name, wanted);
  else element.setAttribute(name, text);
  const value: unknown = name in element ? Reflect.get(element, name) : element.getAttribute(name);
  return { value: isPassword(element) && name === "value" ? null : toValue(value), took: value === wanted };
}

export async function callMethod(element: Element, name: string, args: ObjectValue[]): Promise<ObjectValue> {
  const method: unknown = Reflect.get(element, name);
  if (typeof method !== "function") throw new TypeError(`the element has no method ${name}`);
  const given = args.map((arg) =>
    arg !== null && typeof arg === "object" && "$node" in arg ? elementAt(String(Reflect.get(Object(arg.$node), "key"))) : arg,
  );
  return toValue(await Reflect.apply(method, element, given));
}

const TAGS = "input a img select option td details video textarea label form iframe button".split(" ");

/** Whether a selector's property is a style, an attribute or a DOM property that some element can have. */
export function knowsProperty(name: string): boolean {
  if (name.startsWith("style.")) return name.startsWith("style.--") || name.slice(6) in document.documentElement.style;
  const standard = new Set<string>();
  for (const tag of TAGS) for (const each in document.createElement(tag)) standard.add(each.toLowerCase().replace(/elements?$/, ""));
  const isStandard = /^(data-.+|column|for)$/.test(name) || standard.has(name.replace("-", "").toLowerCase());
  return isStandard || everywhere("*").some((element) => element.hasAttribute(name) || name in element);
}
