import type { State } from "../../src/core/node.ts";
import { closest, focusedElement, parentOf } from "./dom.ts";
import { memo } from "./memo.ts";
import { isClickable, isEditor } from "./roles.ts";
import { blocksOf, fieldText, shownText } from "./text.ts";

const WITHOUT_TEXT = ["button", "submit", "reset", "image", "file", "checkbox", "radio", "hidden"];
const CHECKABLE = ["checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"];

export function isTextField(element: Element): element is HTMLInputElement | HTMLTextAreaElement {
  return element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && !WITHOUT_TEXT.includes(element.type));
}

/** A field stays a password once it has been one, also where a button reveals its text. */
const passwords = new WeakSet<Element>();

export function isPassword(element: Element): boolean {
  if (element instanceof HTMLInputElement && (element.type === "password" || /-password$/.test(element.autocomplete)))
    passwords.add(element);
  return passwords.has(element);
}

export function isModal(element: Element): boolean {
  return element.getAttribute("aria-modal") === "true" || (element instanceof HTMLDialogElement && element.matches(":modal"));
}

const isSwitchedOff = memo((element: Element): boolean => {
  const parent = parentOf(element);
  return element.getAttribute("aria-disabled") === "true" || (parent !== undefined && isSwitchedOff(parent));
});

function checkState(element: Element, role: string): State | undefined {
  if (element instanceof HTMLInputElement && (element.type === "checkbox" || element.type === "radio"))
    return element.indeterminate && element.type === "checkbox" ? "mixed" : element.checked ? "checked" : "unchecked";
  const checked = element.getAttribute("aria-checked");
  if (checked === null && !CHECKABLE.includes(role)) return undefined;
  return checked === "mixed" ? "mixed" : checked === "true" ? "checked" : "unchecked";
}

function textStates(element: Element, role: string): (State | false)[] {
  const locked = element.getAttribute("aria-readonly") === "true";
  if (isEditor(element)) return [locked ? "readonly" : "editable", "multiline"];
  if (!isTextField(element)) return [(role === "textbox" || locked) && "readonly"];
  return [
    locked || element.readOnly ? "readonly" : role !== "slider" && "editable",
    isPassword(element) && "password",
    element instanceof HTMLTextAreaElement && "multiline",
  ];
}

export function namesControl(element: Element): boolean {
  const label = closest(element, ({ localName }) => localName === "label" || localName === "legend" || localName === "caption");
  return label !== undefined && (!(label instanceof HTMLLabelElement) || label.control !== null);
}

export function statesOf(element: Element, role: string): State[] {
  const says = (name: string): boolean => element.getAttribute(name) === "true";
  const details = element.localName === "summary" ? element.parentElement : null;
  const expanded = details instanceof HTMLDetailsElement ? String(details.open) : element.getAttribute("aria-expanded");
  const states: (State | false | undefined)[] = [
    (element.matches(":disabled") || isSwitchedOff(element)) && "disabled",
    checkState(element, role),
    says("aria-pressed") && "pressed",
    (element instanceof HTMLOptionElement ? element.selected : says("aria-selected")) && "selected",
    expanded === "true" ? "expanded" : expanded === "false" && "collapsed",
    element === focusedElement() && role !== "document" && "focused",
    ...textStates(element, role),
    (element.hasAttribute("required") || says("aria-required")) && "required",
    (says("aria-invalid") || ("validity" in element && element.matches(":user-invalid"))) && "invalid",
    isModal(element) && "modal",
    isClickable(element) && "clickable",
  ];
  return states.filter((state) => typeof state === "string");
}

export function currentValue(element: Element, role: string): string | undefined {
  if (isTextField(element)) return isPassword(element) ? "•".repeat(element.value.length) : element.value;
  if (element instanceof HTMLSelectElement || (element instanceof HTMLInputElement && element.type === "file")) return fieldText(element);
  if (isEditor(element)) return blocksOf(element).join("\n");
  if (element instanceof HTMLProgressElement || element instanceof HTMLMeterElement) return String(element.value);
  if (role === "combobox" || role === "textbox") return shownText(element);
  return element.getAttribute("aria-valuenow") ?? undefined;
}
