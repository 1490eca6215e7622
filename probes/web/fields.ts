import { centreOf } from "../../src/core/model/node.ts";
import { contains } from "../../src/core/model/rectangles.ts";
import { nextTask, sleep } from "./clock.ts";
import { childrenOf, closest, everywhere, focusedElement, isEditor, isWithin } from "./dom.ts";
import { codeEditorOf } from "./editors.ts";
import { isPage, rectOf } from "./geometry.ts";
import { canHold, isPicker, setPicker } from "./pickers.ts";
import { isClickable } from "./roles.ts";
import { segmentsOf } from "./segments.ts";
import { isPaintedOver } from "./stacking.ts";
import { hasCaret, isTextField } from "./states.ts";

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

/** Whether the arrow keys could lead a slider or a spin button of the page's own making to this value. */
function canStepTo(element: Element, text: string): boolean {
  const limit = (name: string): number => Number.parseFloat(element.getAttribute(name) ?? "");
  if (!text || Number.isNaN(Number(text))) return text !== "" && /^\D+$/.test(element.getAttribute("aria-valuetext") ?? "");
  return !(Number(text) < limit("aria-valuemin") || Number(text) > limit("aria-valuemax"));
}

/** Readies a field for new text, and says how the text has to get in. */
export function startFill(element: Element, text: string): "typed" | "pasted" | "set" | "stepped" | "segmented" | "unfocused" | "unfit" {
  if (segmentsOf(element).length > 0) return "segmented";
  if (element instanceof HTMLInputElement && !canHold(element, text.trim())) return "unfit";
  const isStepped = !isTextField(element) && !isEditor(element) && !codeEditorOf(element);
  if (isStepped && !canStepTo(element, text.trim())) return "unfit";
  if (!focus(element)) return "unfocused";
  if (codeEditorOf(element)) return "pasted";
  if (element instanceof HTMLInputElement && isPicker(element)) return setPicker(element, text);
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

/** A spin button takes a number past its limits back only as it loses the focus, so it loses that for a moment. */
export async function commitPastLimits(field: Element): Promise<void> {
  const isNumber = field instanceof HTMLInputElement && field.value.trim() !== "" && !Number.isNaN(Number(field.value));
  if (!isNumber || canStepTo(field, field.value)) return;
  field.blur();
  await nextTask();
  field.focus({ preventScroll: true });
}
