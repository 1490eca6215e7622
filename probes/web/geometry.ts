import type { Rect } from "../../src/core/model/node.ts";
import { parentOf } from "./dom.ts";
import { memo } from "./memo.ts";
import { followsSegments } from "./segments.ts";
import { areaRect, imageOf, withStroke } from "./shapes.ts";

export const styleOf = memo((element: Element): CSSStyleDeclaration => getComputedStyle(element));
export const displayOf = memo((element: Element): string => styleOf(element).display);

export function rectAround(first: Node, last: Node): DOMRect {
  const range = document.createRange();
  range.setStartBefore(first);
  range.setEndAfter(last);
  return range.getBoundingClientRect();
}

export const rectOf = memo((element: Element): DOMRect => {
  const rect = element.getBoundingClientRect();
  if (rect.width >= 2 && rect.height >= 2) return rect;
  if (element instanceof HTMLAreaElement) return areaRect(element);
  if (element instanceof SVGGraphicsElement && !(element instanceof SVGSVGElement)) return withStroke(rect);
  const { firstChild, lastChild } = element;
  return rect.width === 0 && firstChild && lastChild && displayOf(element) === "contents" ? rectAround(firstChild, lastChild) : rect;
});

export function intersection(a: Rect, b: Rect): Rect {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  return { x, y, width: Math.min(a.x + a.width, b.x + b.width) - x, height: Math.min(a.y + a.height, b.y + b.height) - y };
}

export const isEmpty = (rect: Rect): boolean => rect.width <= 0 || rect.height <= 0;
export const isPage = (element: Element): boolean => element === document.body || element === document.documentElement;
export const clips = (element: Element): boolean =>
  !isPage(element) && styleOf(element).overflow !== "visible" && displayOf(element) !== "inline";

/** The next ancestor that can clip an element. A positioned one escapes those between. */
export function containerOf(element: Element): Element | undefined {
  const { position } = styleOf(element);
  if (position === "fixed") return undefined;
  return position === "absolute" && element instanceof HTMLElement ? (element.offsetParent ?? undefined) : parentOf(element);
}

/** The part of the viewport through which an element can be seen. */
export const viewportOf = memo((element: Element): Rect => {
  const container = containerOf(element);
  if (!container) return { x: 0, y: 0, width: innerWidth, height: innerHeight };
  return clips(container) ? intersection(viewportOf(container), rectOf(container)) : viewportOf(container);
});

export function isOffscreen(element: Element, rect: Rect = rectOf(element)): boolean {
  const { width, height } = intersection(rect, viewportOf(element));
  return width < 0 || height < 0 || (height === 0 && rect.height > 0) || (width === 0 && rect.width > 0);
}

/** Squeezed to nothing, as the panel of a closed accordion is. */
const isFolded = memo((element: Element): boolean => {
  const container = containerOf(element);
  return (
    (isEmpty(rectOf(element)) && displayOf(element) !== "contents" && clips(element)) || (container !== undefined && isFolded(container))
  );
});

export const takesPointer = (element: Element): boolean => styleOf(element).pointerEvents !== "none";

/** Transparent and out of use, as a notice that has gone is. A button that only appears under the pointer is not. */
function isFadedOut(element: Element): boolean {
  if (element.checkVisibility({ opacityProperty: true })) return false;
  const isField = element instanceof HTMLInputElement && ![...(element.labels ?? [])].some((label) => label.hasChildNodes());
  return !isField && (!takesPointer(element) || element.closest("[aria-hidden=true],[inert]") !== null);
}

/** It hides its own text, which has no element to say so. */
export const isClosedDetails = (element: Element): boolean => element instanceof HTMLDetailsElement && !element.open;

export function isDropDown(element: Element | null): element is HTMLSelectElement {
  return element instanceof HTMLSelectElement && !element.multiple && element.size <= 1;
}

const KNOWS_OPEN = CSS.supports("selector(:open)");
export const isOpen = (select: Element): boolean => KNOWS_OPEN && select.matches(":open");

/** An option that the open list does not show. */
export const isWithheld = (option: Element): boolean =>
  [option, option.closest("optgroup")].some((each) => each && (each.hasAttribute("hidden") || displayOf(each) === "none"));

/** For an item of a list that the browser itself has dropped down, outside the page: its select. */
export function openSelectOf(item: Element): Element | undefined {
  const select = item.localName === "option" || item.localName === "optgroup" ? item.closest("select") : null;
  return isDropDown(select) && isOpen(select) && !isWithheld(item) ? select : undefined;
}

export const drawsContent = (element: Element): boolean =>
  ["::before", "::after"].some((pseudo) => getComputedStyle(element, pseudo).content !== "none");

/** A link with nothing in it and no size, such as a mere anchor. */
export const isBlankLink = (element: Element): boolean =>
  element.localName === "a" && !element.hasChildNodes() && element.checkVisibility() && isEmpty(rectOf(element)) && !drawsContent(element);

/** Whether it has a box, or leaves that to its children. */
export const isLaidOut = (element: Element): boolean =>
  element.checkVisibility() || (displayOf(element) === "contents" && [parentOf(element)].some((parent) => parent && isLaidOut(parent)));

export const isUnseen = memo((element: Element): boolean => {
  if (element instanceof HTMLOptionElement && isDropDown(element.closest("select"))) return true;
  if (element instanceof HTMLAreaElement) return [imageOf(element)].some((image) => !image || isUnseen(image));
  if (element.checkVisibility({ visibilityProperty: true })) return isFolded(element) || isFadedOut(element) || isBlankLink(element);
  const parent = parentOf(element);
  return displayOf(element) !== "contents" || (parent !== undefined && isUnseen(parent));
});

export const isFramed = (element: Element): boolean =>
  Number.parseFloat(styleOf(element).borderBottomWidth) > 0 || styleOf(element).boxShadow !== "none";

/** An input that is there for keys and screen readers alone. */
function isVisuallyHidden(input: Element): boolean {
  const holder = parentOf(input) ?? input;
  const isParked = rectOf(input).right + scrollX < 0 && styleOf(input).opacity === "0";
  return (
    input.checkVisibility() && (isFadedOut(input) || isUnseenPicker(input) || isParked || (clips(holder) && rectOf(holder).width <= 2))
  );
}

/** A transparent input that only opens a list. */
export const isUnseenPicker = (input: Element): boolean =>
  input.matches("[readonly][aria-haspopup=listbox]") && [input, parentOf(input) ?? input].some((each) => styleOf(each).opacity === "0");

/** Where a combo box's input is only the caret in a box that the page draws, that box. */
export const boxOf = memo((input: Element): Element | undefined => {
  if (!(input instanceof HTMLInputElement) || (input.getAttribute("role") !== "combobox" && !isUnseenPicker(input))) return undefined;
  if (isFramed(input) && !isVisuallyHidden(input)) return undefined;
  for (let [step, box] = [0, parentOf(input)]; box && step < 5 && !isPage(box); step++, box = parentOf(box)) {
    if (rectOf(box).height > 200 || box.querySelectorAll("input:not([type=hidden]):not([aria-hidden=true]),textarea").length > 1) break;
    const { cursor } = styleOf(box);
    if (isFramed(box) || (/text|pointer/.test(cursor) && cursor !== styleOf(parentOf(box) ?? box).cursor)) return box;
  }
  return undefined;
});

/** Whether it takes text through the EditContext API, and draws that itself. */
export const hasEditContext = (element: Element): boolean => element.localName === "div" && Boolean(Reflect.get(element, "editContext"));

/** A code editor or a terminal takes its keys in a field that cannot be seen, and draws its text in a box around that. Gives the box. */
export const surfaceOf = memo((field: Element): Element | undefined => {
  if (!(field instanceof HTMLTextAreaElement || hasEditContext(field)) || !field.checkVisibility({ visibilityProperty: true }))
    return undefined;
  const isTiny = (element: Element): boolean => Math.min(rectOf(element).width, rectOf(element).height) <= 4;
  const [{ opacity, color, position }, holder] = [styleOf(field), parentOf(field) ?? field];
  const isUnseenField = opacity === "0" || color === "rgba(0, 0, 0, 0)" || isTiny(field) || (clips(holder) && isTiny(holder));
  if (position !== "absolute" || field.getAttribute("aria-hidden") === "true" || !(isUnseenField || hasEditContext(field)))
    return undefined;
  for (let [step, box] = [0, parentOf(field)]; box && step < 3 && !isPage(box); step++, box = parentOf(box))
    if (styleOf(box).position !== "static" && rectOf(box).width >= 40 && rectOf(box).height >= 12) return box;
  return undefined;
});

function isSpeck(control: Element): boolean {
  const { width, height } = rectOf(control);
  return width <= 2 || height <= 2 || styleOf(control).clip !== "auto";
}

const shownLabelOf = ({ labels }: HTMLInputElement | HTMLButtonElement): Element | undefined =>
  [...(labels ?? [])].find((label) => !isUnseen(label));

/** What a person sees of an element. For a control that is styled away, that is its label or its box. */
export const drawnElementOf = memo((element: Element): Element => {
  if (element instanceof HTMLButtonElement) return (isSpeck(element) && element.checkVisibility() && shownLabelOf(element)) || element;
  if (!(element instanceof HTMLInputElement)) return surfaceOf(element) ?? openSelectOf(element) ?? element;
  const box = boxOf(element);
  if (box && isVisuallyHidden(element)) return box;
  if (!["checkbox", "radio", "file"].includes(element.type)) return element;
  const away = isUnseen(element) || isSpeck(element) || rectOf(element).right + scrollX < 0;
  return (away && shownLabelOf(element)) || element;
});

/** A field that only carries the value of a control which the page draws itself. */
export function isStandIn(element: Element): boolean {
  if (element instanceof HTMLOptionElement) return isStandIn(element.closest("select") ?? document.documentElement);
  if (element instanceof HTMLSelectElement && rectOf(element).width <= 2) return true;
  if (
    element.matches("textarea[tabindex='-1'],input[type=text][tabindex='-1']") &&
    styleOf(element).opacity === "0" &&
    rectOf(element).right + scrollX < 0
  )
    return element !== document.activeElement;
  if (element.matches("button[aria-checked] + input[aria-hidden=true][tabindex='-1']")) return true;
  if (element.matches("input[tabindex='-1']") && followsSegments(element.closest("[aria-hidden=true]"))) return true;
  // An editor may keep a second field for the input method.
  if (element instanceof HTMLTextAreaElement) return element.matches("[aria-hidden=true][readonly][tabindex='-1']");
  const isField = element instanceof HTMLSelectElement || (element instanceof HTMLInputElement && element.type === "text");
  return (
    isField &&
    element.getAttribute("aria-hidden") === "true" &&
    (styleOf(element).opacity === "0" || (element.tabIndex < 0 && rectOf(element).width <= 2))
  );
}

export function rounded({ x, y, width, height }: Rect): Rect {
  return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
}
