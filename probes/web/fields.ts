import { centreOf } from "../../src/core/model/node.ts";
import { contains } from "../../src/core/model/rectangles.ts";
import { nextTask, sleep } from "./clock.ts";
import { childrenOf, closest, everywhere, focusedElement, isEditor, isWithin } from "./dom.ts";
import { codeEditorOf } from "./editors.ts";
import { isPage, rectOf, styleOf } from "./geometry.ts";
import { isClickable } from "./roles.ts";
import { segmentsOf } from "./segments.ts";
import { isPaintedOver } from "./stacking.ts";
import { hasCaret, isTextField } from "./states.ts";
import { isCutAway } from "./visibility.ts";

/** These take no typed text as a whole. */
const PICKERS = ["range", "color", "date", "time", "datetime-local", "month", "week"];

function announce(element: Element): void {
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}

/** False where the focus is elsewhere afterwards, so that keys would go to something else. A page's shortcuts need no focus, and text does. */
export function focus(element: Element, isForText = false): boolean {
  const [segment] = segmentsOf(element);
  if (segment && (isForText || !isWithin(focusedElement(), element))) return focus(segment);
  if (isWithin(focusedElement(), element)) return true;
  const taker = closest(
    element,
    (each) =>
      (each instanceof HTMLElement || each instanceof SVGElement) &&
      (each.tabIndex >= 0 || each.hasAttribute("tabindex") || isEditor(each)),
  );
  const isWords = !isPage(element) && childrenOf(element).some((child) => child instanceof Text && child.data.trim());
  if (!taker && isForText && (isWords || isClickable(element)) && element.localName !== "canvas") return false;
  if (taker instanceof HTMLElement || taker instanceof SVGElement) taker.focus({ preventScroll: true });
  else if (focusedElement() instanceof HTMLElement) (focusedElement() as HTMLElement).blur();
  // A code editor keeps its own caret.
  if (codeEditorOf(element)) return isWithin(focusedElement(), element);
  if (isEditor(element)) {
    getSelection()?.selectAllChildren(element);
    getSelection()?.collapseToEnd();
  } else if (isTextField(element) && hasCaret(element)) element.setSelectionRange(element.value.length, element.value.length);
  else if (isTextField(element)) getSelection()?.modify("move", "forward", "lineboundary");
  return !taker || isWithin(focusedElement(), taker);
}

const SELECTION_NEWS_MS = 1000;

/**
 * An editor with a model of its own learns of a new selection by an event, which input would overtake.
 * It would then put the text in one place, and the browser in another.
 */
export function onceSelectionIsHeard<T>(element: Element, select: () => T): T | Promise<T> {
  if (!isEditor(element)) return select();
  const ends = (): unknown[] =>
    ["anchorNode", "anchorOffset", "focusNode", "focusOffset"].map((name) => Reflect.get(Object(getSelection()), name));
  const before = ends();
  const result = select();
  if (ends().every((end, at) => end === before[at])) return result;
  const heard = new Promise((resolve) => addEventListener("selectionchange", resolve, { capture: true, once: true }));
  return Promise.race([heard, sleep(SELECTION_NEWS_MS)])
    .then(nextTask)
    .then(() => result);
}

/** Tries a value on a copy, since the field itself would lose its old one over a value that it cannot hold. */
function canHold(field: HTMLInputElement, text: string): boolean {
  if (!text || !(PICKERS.includes(field.type) || field.type === "number")) return true;
  const copy = document.createElement("input");
  for (const name of ["type", "min", "max", "step"]) copy.setAttribute(name, field.getAttribute(name) ?? "");
  copy.value = text;
  if (field.type === "range") return Math.abs(Number(copy.value) - Number(text)) < 1e-9;
  return field.type === "color" ? copy.value === text.toLowerCase() : copy.value !== "";
}

/** Whether the arrow keys could lead a slider or a spin button of the page's own making to this value. */
function canStepTo(element: Element, text: string): boolean {
  const limit = (name: string): number => Number.parseFloat(element.getAttribute(name) ?? "");
  if (!text || Number.isNaN(Number(text))) return text !== "" && /^\D+$/.test(element.getAttribute("aria-valuetext") ?? "");
  return !(Number(text) < limit("aria-valuemin") || Number(text) > limit("aria-valuemax"));
}

/** Where a value lies on a slider. A page may go by the pointer's place, and not by the input's value. */
function placeOnTrack(slider: HTMLInputElement, value: number): { clientX: number; clientY: number } {
  const [least, most] = [Number(slider.min || 0), Number(slider.max || 100)];
  const share = (value - least) / (most - least) || 0;
  const { x, y, width, height } = rectOf(slider);
  if (height > width) return { clientX: x + width / 2, clientY: y + height * (1 - share) };
  return { clientX: x + width * (styleOf(slider).direction === "rtl" ? 1 - share : share), clientY: y + height / 2 };
}

/** Readies a field for new text, and says how the text has to get in. */
export function startFill(element: Element, text: string): "typed" | "pasted" | "set" | "stepped" | "segmented" | "unfocused" | "unfit" {
  if (segmentsOf(element).length > 0) return "segmented";
  if (element instanceof HTMLInputElement && !canHold(element, text.trim())) return "unfit";
  const isStepped = !isTextField(element) && !isEditor(element) && !codeEditorOf(element);
  if (isStepped && !canStepTo(element, text.trim())) return "unfit";
  if (!focus(element)) return "unfocused";
  if (codeEditorOf(element)) return "pasted";
  if (element instanceof HTMLInputElement && PICKERS.includes(element.type)) {
    // Some pages take a slider's value only when its handle is let go. No pointer reaches an input that is cut away.
    const at = element.type === "range" && !isCutAway(element) ? placeOnTrack(element, Number(text)) : undefined;
    const pointer = (...types: string[]): void => {
      for (const type of at ? types : []) element.dispatchEvent(new PointerEvent(type, { bubbles: true, composed: true, ...at }));
    };
    pointer("pointerdown", "mousedown");
    // Frameworks replace the instance's setter, and ignore a change that went through theirs.
    Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value")?.set?.call(element, text.trim());
    element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
    pointer("pointerup", "mouseup");
    element.dispatchEvent(new Event("change", { bubbles: true }));
    return "set";
  }
  if (isTextField(element)) element.select();
  else if (isEditor(element)) getSelection()?.selectAllChildren(element);
  else return "stepped";
  return "typed";
}

export function choose(select: Element, option: Element): void {
  if (!(select instanceof HTMLSelectElement && option instanceof HTMLOptionElement)) return;
  select.focus({ preventScroll: true });
  option.selected = true;
  announce(select);
}

/** The file input that an element is, labels or holds, or that is laid over it. */
export function fileInputOf(element: Element): Element | undefined {
  const label = element.closest("label");
  const inside = element.querySelectorAll("input[type=file]");
  const middle = centreOf(rectOf(element));
  const over = everywhere("input[type=file]").find(
    (input) => input.checkVisibility() && contains(rectOf(input), middle) && isPaintedOver(input, element),
  );
  return [element, label?.control, inside.length === 1 ? inside[0] : undefined, over].find(
    (each): each is HTMLInputElement => each instanceof HTMLInputElement && each.type === "file",
  );
}
