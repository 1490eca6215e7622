import type { ObjectValue } from "../../src/core/model/capabilities.ts";
import { question } from "./bridge.ts";
import { everywhere, shadowOf } from "./dom.ts";
import { styleOf } from "./geometry.ts";
import { isPassword } from "./states.ts";

const PROPERTIES = "tagName value checked disabled scrollTop scrollHeight clientWidth clientHeight validationMessage".split(" ");
const STYLES = "display position color background-color font-family font-size font-weight opacity z-index".split(" ");

const askProperty = question("get-property", "property");

/** A property as the page's own scripts see it, which may have defined it. An object is null. */
export function pageProperty(element: Element, name: string): ObjectValue | undefined {
  const own: unknown = Reflect.get(element, name);
  if (typeof own === "string" || typeof own === "boolean" || typeof own === "number") return own;
  const answer = askProperty(name, element);
  return answer ? JSON.parse(answer.text) : name in element ? null : undefined;
}

export function propsOf(element: Element): Record<string, ObjectValue> {
  const entries = [
    ...[...element.attributes].map(({ name, value }) => [name, !value && Reflect.get(element, name) === true ? true : value]),
    ...PROPERTIES.map((name) => [name, pageProperty(element, name)]).filter(([, value]) => value !== undefined),
    ...STYLES.map((name) => [`style.${name}`, styleOf(element).getPropertyValue(name)]),
  ];
  return Object.fromEntries(entries.filter(([name]) => name !== "value" || !isPassword(element)));
}

function documentsUnder(view: Window | undefined | null): Document[] {
  if (!view) return [];
  // A window of another origin shows only its frames, and has no prototype.
  const own = Object.getPrototypeOf(view) ? [view.document] : [];
  return [...own, ...Array.from({ length: view.length }, (_, at) => documentsUnder(view[at])).flat()];
}

/** Those that a script in this frame can reach. */
export function passwords(): string[] {
  const inFrames = documentsUnder(top).flatMap((each) => [...each.querySelectorAll<HTMLInputElement>("input[type=password]")]);
  const own = everywhere("input").filter((field): field is HTMLInputElement => isPassword(field));
  return [...own, ...inFrames].flatMap((field) => [field.value, field.defaultValue]);
}

export function htmlOf(element: Element): string {
  const shadow = shadowOf(element);
  const html = `${element.outerHTML}${shadow ? `\n<!-- shadow root -->\n${shadow.innerHTML}` : ""}`;
  const inputs = [element, ...element.querySelectorAll("input"), ...(shadow?.querySelectorAll("input") ?? [])];
  const passwords = new Set(inputs.filter(isPassword).map(({ outerHTML }) => outerHTML));
  // Some frameworks mirror what is typed into the attribute.
  return html.replace(/<input\b(?:"[^"]*"|[^>"])*>/g, (tag) =>
    passwords.has(tag) || /password/i.test(tag) ? tag.replace(/ value="[^"]*"/, "") : tag,
  );
}

const TAGS = "input a img select option td details video textarea label form iframe button".split(" ");

/** Whether a selector's property is a style, an attribute or a DOM property that some element can have. */
export function knowsProperty(name: string): boolean {
  if (name.startsWith("style.")) return name.startsWith("style.--") || name.slice(6) in document.documentElement.style;
  const standard = new Set<string>();
  for (const tag of TAGS) for (const each in document.createElement(tag)) standard.add(each.toLowerCase().replace(/elements?$/, ""));
  const isStandard = /^(data-.+|column|icon|for)$/.test(name) || standard.has(name.replace("-", "").toLowerCase());
  return isStandard || everywhere("*").some((element) => element.hasAttribute(name) || pageProperty(element, name) !== undefined);
}
