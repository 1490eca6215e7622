import type { State } from "../../src/core/model/node.ts";
import { type Aria, ariaOf } from "./aria.ts";
import { hasBackdrop } from "./dialogs.ts";
import { closest, focusedElement, isEditor, parentOf } from "./dom.ts";
import { drawnValueOf, selectBehind } from "./drawn-selects.ts";
import { codeEditorOf, richTextOf } from "./editors.ts";
import { hasEditContext } from "./geometry.ts";
import { isGreyedByClass, isSelectedByMark } from "./marks.ts";
import { memo } from "./memo.ts";
import { isClickable, takesInput } from "./roles.ts";
import { segmentedValue, segmentsOf } from "./segments.ts";
import { ifKnown } from "./selectors.ts";
import { blocksOf, fieldText, shownText, squeeze } from "./text.ts";
import { isHidden } from "./visibility.ts";
import { drawnChoices, groupOf, isHintOver } from "./widgets.ts";

const WITHOUT_TEXT = ["button", "submit", "reset", "image", "file", "checkbox", "radio", "hidden"];
const LISTS = "[role=listbox],[role=menu]";
const SELECTABLE = ["option", "treeitem", "tab", "row", "listitem", "menuitem", "button", "link"];
const CHECKABLE = ["checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"];

export function isTextField(element: Element): element is HTMLInputElement | HTMLTextAreaElement {
  return element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && !WITHOUT_TEXT.includes(element.type));
}

/** Other fields give null for their selection, or throw in an old engine. */
export const hasCaret = (field: HTMLInputElement | HTMLTextAreaElement): boolean =>
  /^(text|search|url|tel|password|textarea)$/.test(field.type);

/** A field stays a password once it has been one, also where a button reveals its text. */
const passwords = new WeakSet<Element>();

export function isPassword(element: Element): boolean {
  if (!(element instanceof HTMLInputElement)) return false;
  // A combo box claims to be a new password only to keep the browser's own suggestions away.
  if (element.type === "password" || (/-password$/.test(element.autocomplete) && element.getAttribute("role") !== "combobox"))
    passwords.add(element);
  return passwords.has(element);
}

export function isModal(element: Element): boolean {
  return element.getAttribute("aria-modal") === "true" || (element.localName === "dialog" && element.matches(MODAL));
}

const isSwitchedOff = memo((element: Element): boolean => {
  const parent = parentOf(element);
  return ariaOf(element, "aria-disabled") === "true" || (parent !== undefined && isSwitchedOff(parent));
});

/** An input's `aria-checked` as first seen, until the page changes it. */
const firstSaid = new WeakMap<Element, string | undefined>();

/** A page that cancels an input's click may keep only `aria-checked` right. One that never changes it does not keep it at all. */
function isKeptUp(input: Element, said: string): boolean {
  if (!firstSaid.has(input)) firstSaid.set(input, said);
  if (firstSaid.get(input) !== said) firstSaid.set(input, undefined);
  return firstSaid.get(input) === undefined;
}

function isSelected(element: Element, role: string): boolean {
  if (element instanceof HTMLOptionElement) return element.selected;
  const said = ariaOf(element, "aria-selected");
  return said === null
    ? (SELECTABLE.includes(role) || (role === "generic" && isClickable(element))) &&
        (isSelectedByMark(element, role) || (element.getAttribute("aria-current") ?? "false") !== "false")
    : said === "true";
}

function checkState(element: Element, role: string): State | undefined {
  if (ariaOf(element, "aria-pressed") === "mixed") return "mixed";
  const checked = ariaOf(element, "aria-checked");
  const isNative = element instanceof HTMLInputElement && (element.type === "checkbox" || element.type === "radio");
  if (isNative && !(checked !== null && role === "switch" && isKeptUp(element, checked)))
    return element.indeterminate && element.type === "checkbox" ? "mixed" : element.checked ? "checked" : "unchecked";
  if (role === "link" && element.matches("[role=listbox] .checked")) return "checked";
  if (checked === null && !CHECKABLE.includes(role)) return undefined;
  return checked === "mixed" ? "mixed" : checked === "true" ? "checked" : "unchecked";
}

function textStates(element: Element, role: string): (State | false)[] {
  const locked = element.getAttribute("aria-readonly") === "true";
  if (isEditor(element) || hasEditContext(element)) return [locked ? "readonly" : "editable", "multiline"];
  const segments = role === "group" ? segmentsOf(element) : [];
  if (segments.length > 0) return [segments.some((each) => each.getAttribute("aria-readonly") !== "true") ? "editable" : "readonly"];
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

function expandedState(element: Element, role: string): string | null {
  const details = element.localName === "summary" ? element.parentElement : null;
  if (details instanceof HTMLDetailsElement) return String(details.open);
  const said = ariaOf(element, "aria-expanded");
  // A page may fail to keep that up to date.
  const first = role === "treeitem" && said === "false" ? groupOf(element)?.querySelector("[role=treeitem]") : undefined;
  return first && !isHidden(first) ? "true" : said;
}

export function statesOf(element: Element, role: string): State[] {
  const says = (name: Aria): boolean => ariaOf(element, name) === "true";
  const expanded = expandedState(element, role);
  const states: (State | false | undefined)[] = [
    (element.matches(":disabled") || isSwitchedOff(element) || (isGreyedByClass(element) && takesInput(element))) && "disabled",
    checkState(element, role),
    says("aria-pressed") && "pressed",
    isSelected(element, role) && "selected",
    expanded === "true" ? "expanded" : expanded === "false" && "collapsed",
    element === focusedElement() && role !== "document" && "focused",
    ...textStates(element, role),
    (element.hasAttribute("required") || says("aria-required")) && "required",
    (says("aria-invalid") || ("validity" in element && element.matches(USER_INVALID))) && "invalid",
    (isModal(element) || (role.endsWith("dialog") && hasBackdrop(element))) && "modal",
    isClickable(element) && "clickable",
  ];
  return states.filter((state) => typeof state === "string");
}

/** A box may show its choices as a list of their own, beside the one that it offers. */
const holdsOnlyChoices = (list: Element): boolean =>
  list.childElementCount > 0 && [...list.children].every((item) => item.matches("[role=option][aria-selected=true]"));

function choiceIn(box: Element): string {
  const behind = selectBehind(box);
  if (behind) return fieldText(behind);
  if (box.querySelector(LISTS))
    return squeeze(blocksOf(box, { leaveOut: (inner) => inner.matches(LISTS) && !holdsOnlyChoices(inner) }).join(" "));
  const input = box.querySelector("input");
  if (input && isTextField(input) && [...box.children].some((part) => shownText(part) && isHintOver(input, box, part)))
    return currentValue(input, "textbox") || squeeze(blocksOf(box, { leaveOut: (part) => isHintOver(input, box, part) }).join(" "));
  // A box may draw its label inside itself, before its choice.
  const [first, ...rest] = blocksOf(box);
  return rest.length > 0 && first === box.getAttribute("aria-label") ? squeeze(rest.join(" ")) : shownText(box);
}

export function currentValue(element: Element, role: string): string | undefined {
  const editor = codeEditorOf(element);
  if (editor) return editor.text;
  if (isTextField(element))
    return isPassword(element) ? "•".repeat(element.value.length) : (drawnChoices(element)?.join(", ") ?? element.value);
  if (element instanceof HTMLSelectElement || (element instanceof HTMLInputElement && element.type === "file")) return fieldText(element);
  if (isEditor(element)) return richTextOf(element);
  if (element instanceof HTMLProgressElement || element instanceof HTMLMeterElement) return String(element.value);
  if (role === "combobox") return drawnValueOf(element) ?? choiceIn(element);
  if (role === "textbox") return shownText(element);
  if (role === "group" && segmentsOf(element).length > 0) return segmentedValue(element);
  // A label names a button only where that stands for a field, and shows its choice.
  const isLabelled = element instanceof HTMLButtonElement && role === "button" && element.id !== "" && element.labels.length > 0;
  if (isLabelled && shownText(element)) return shownText(element);
  return ariaOf(element, "aria-valuenow") ?? undefined;
}

const MODAL = ifKnown(":modal", "[open]");
const USER_INVALID = ifKnown(":user-invalid");
