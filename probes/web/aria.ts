// An element's ARIA, by its attributes or, for a custom element, by its internals.
import { question } from "./bridge.ts";

const askInternals = question("get-internal", "internal");
const withInternals = new WeakSet<Node>();
const PROPERTIES = {
  role: "role",
  "aria-checked": "ariaChecked",
  "aria-disabled": "ariaDisabled",
  "aria-expanded": "ariaExpanded",
  "aria-invalid": "ariaInvalid",
  "aria-label": "ariaLabel",
  "aria-pressed": "ariaPressed",
  "aria-required": "ariaRequired",
  "aria-selected": "ariaSelected",
  "aria-valuenow": "ariaValueNow",
} as const;
export type Aria = keyof typeof PROPERTIES;

/** The tags of the custom elements that have internals. */
export const tagsWithInternals = new Set<string>();

export function noteInternals(element: Element): void {
  withInternals.add(element);
  tagsWithInternals.add(CSS.escape(element.localName));
}

export function ariaOf(element: Element, name: Aria): string | null {
  return element.getAttribute(name) ?? (withInternals.has(element) ? askInternals(PROPERTIES[name], element)?.text : null) ?? null;
}
