// What the controls of component libraries show to a person, and leave out of their markup.
import { closest, elementsIn, parentOf } from "./dom.ts";
import { isCalledSelect } from "./drawn-selects.ts";
import { boxOf, isEmpty, isFramed, isUnseen, rectOf, styleOf } from "./geometry.ts";
import { memo } from "./memo.ts";
import { blocksOf, shownText } from "./text.ts";
import { isHidden } from "./visibility.ts";

export const BESIDE_LISTBOX = "[role=listbox] + * div";
const NO_CHOICE = "label,legend,button,a[href],kbd,[role=listbox],[aria-hidden=true]";
const EXPANDER = /switcher|expand-?(er|o\b|icon|button)|toggler?\b|twist|caret|chevron|arrow|(menu|angle)-(right|down)|disclosure|-ocl\b/i;

const cluesOf = (element: Element): string => `${element.getAttribute("class")} ${element.getAttribute("part")}`;

/** A choice lies before the caret or at it. What lies over the far half of a wide field is a hint, such as a shortcut. */
export function isHintOver(input: Element, box: Element, element: Element): boolean {
  const [own, field] = [rectOf(element), rectOf(input)];
  const middle = field.left + field.width / 2;
  const isFar = styleOf(input).direction === "rtl" ? own.right < middle : own.left > middle;
  return (
    isFar &&
    field.right > rectOf(box).left &&
    field.left < rectOf(box).right &&
    field.width > rectOf(box).width / 2 &&
    own.top < field.bottom &&
    own.bottom > field.top
  );
}

/** The combo box that an input only searches in. */
function searchedBy(input: Element): Element | undefined {
  const box = input.parentElement?.closest("[role=combobox],[class$=-select],[class*='-select ']");
  return box && (isCalledSelect(box) || (box.matches("[role=combobox]") && isFramed(box))) ? box : undefined;
}

/** The choices that a combo box draws round its input, where the input itself shows none. */
export const drawnChoices = memo((input: Element): string[] | undefined => {
  const box =
    input instanceof HTMLInputElement && (!input.value || styleOf(input).opacity === "0") ? (boxOf(input) ?? searchedBy(input)) : undefined;
  if (!box) return undefined;
  const isPlaceholder = (element: Element): boolean =>
    /placeholder|(^| )default /i.test(cluesOf(element)) && styleOf(element).color !== styleOf(input).color;
  const isLabel = (element: Element): boolean => /label/i.test(cluesOf(element)) && shownText(element) === input.getAttribute("aria-label");
  const isSpoken = (element: Element): boolean => element.hasAttribute("aria-live") && isHidden(element);
  const leaveOut = (element: Element): boolean =>
    element.matches(NO_CHOICE) ||
    [isPlaceholder, isLabel, isSpoken].some((fits) => fits(element)) ||
    rectOf(element).top >= rectOf(box).bottom ||
    isHintOver(input, box, element);
  const choices = blocksOf(box, { leaveOut }).filter((piece) => /[\p{L}\p{N}]/u.test(piece));
  return choices.length > 0 ? choices : undefined;
});

/** An item with no role, drawn beside a list box of no size that speaks for it to screen readers. */
export function isDrawnOption(element: Element): boolean {
  const takesClicks = (each: Element | undefined): boolean => each !== undefined && /pointer|not-allowed/.test(styleOf(each).cursor);
  if (!element.matches(BESIDE_LISTBOX)) return false;
  if (!element.hasAttribute("aria-selected") && (!takesClicks(element) || takesClicks(parentOf(element)))) return false;
  const spoken = closest(element, (each) => each.previousElementSibling?.getAttribute("role") === "listbox")?.previousElementSibling;
  return Boolean(spoken?.checkVisibility() && spoken.firstElementChild && isEmpty(rectOf(spoken)) && element.textContent?.trim());
}

/** What holds the items under a branch: inside it, or right after it. */
export const groupOf = (item: Element): Element | undefined =>
  [item.lastElementChild, item.nextElementSibling].find((each) => each?.getAttribute("role") === "group") ?? undefined;

const levelOf = (item: Element | null): number => Number(item?.getAttribute("aria-level") ?? Number.NaN);

/** The items under a branch that are not inside it: those in the group after it, or the deeper ones that follow it. */
export function itemsAfter(branch: Element): Element[] {
  if (branch.getAttribute("role") !== "treeitem") return [];
  const group = groupOf(branch);
  if (group) return branch.contains(group) ? [] : [...group.querySelectorAll("[role=treeitem]")];
  const all = [...(branch.closest("[role=tree]")?.querySelectorAll("[role=treeitem]") ?? [])];
  const later = all.slice(all.indexOf(branch) + 1).filter((item) => !branch.contains(item));
  const end = later.findIndex((item) => !(levelOf(item) > levelOf(branch)));
  return end < 0 ? later : later.slice(0, end);
}

/** The arrow that opens a branch, where a click on the rest of its row may only select it. */
export function expanderOf(item: Element): Element | undefined {
  // The role may be on the title alone, with the arrow before it in the row.
  const row = item.getAttribute("role") === "treeitem" ? item.closest("div,li") : null;
  const isItsOwn = (other: Element): boolean => other === item || groupOf(item)?.contains(other) === true;
  const isItsRow = row && row !== item && [...row.querySelectorAll("[role=treeitem]")].every(isItsOwn);
  return arrowIn(item, 5) ?? (isItsRow ? arrowIn(row, 2) : undefined);
}

function arrowIn(item: Element, depth: number): Element | undefined {
  for (const child of depth > 0 ? elementsIn(item) : []) {
    if (child.matches("[role=group],[role=treeitem]") || isUnseen(child)) continue;
    const { width } = rectOf(child);
    const found = width > 0 && width < 50 && EXPANDER.test(cluesOf(child)) ? child : arrowIn(child, depth - 1);
    if (found) return found;
  }
  return undefined;
}
