// Combo boxes that a script draws, and does not call so.
import { drawnElementOf, rectOf, styleOf } from "./geometry.ts";
import { memo } from "./memo.ts";
import { blocksOf, squeeze } from "./text.ts";

const AFTER_SELECT = "select + div,select + span";
export const CALLED_SELECT = "div[class*=-select]";
export const DRAWN_SELECTS = `${AFTER_SELECT},${CALLED_SELECT},button[aria-haspopup]`;

/** The hidden select whose choice the box shows. */
export const selectBehind = memo((box: Element): HTMLSelectElement | undefined => {
  const select = box.previousElementSibling;
  if (!(select instanceof HTMLSelectElement) || select.multiple || select.checkVisibility() || !box.matches(AFTER_SELECT)) return undefined;
  if (box.hasAttribute("role") || !box.querySelector("ul") || box.querySelector("[role],button,select")) return undefined;
  const [shown = ""] = blocksOf(box, { leaveOut: ({ localName }) => localName === "ul" });
  return shown && squeeze(shown) === squeeze(select.selectedOptions[0]?.label ?? "") ? select : undefined;
});

export function isInDrawnSelect(element: Element): boolean {
  const holder = element.closest(AFTER_SELECT);
  return holder !== null && selectBehind(holder) !== undefined;
}

const SELECT_CLASS = /^(?!(no|user|text|can)-)[a-z\d-]+-select$/;
const OTHER_CONTROLS = "[role=combobox],[role=listbox],[aria-haspopup],select,button,a[href],label,textarea";
const TALLEST_BOX = 100;

/** A box with no role, which has one stop for the keys, is a select by its class. */
export const isCalledSelect = memo((box: Element): boolean => {
  if (!box.className.includes?.("-select") || box.hasAttribute("role") || ![...box.classList].some((name) => SELECT_CLASS.test(name)))
    return false;
  const stops = box.querySelectorAll("[tabindex='0']");
  return (
    stops.length === 1 &&
    [box, ...stops].some((each) => styleOf(each).cursor === "pointer") &&
    rectOf(box).height <= TALLEST_BOX &&
    !box.querySelector(OTHER_CONTROLS) &&
    !box.closest(OTHER_CONTROLS)
  );
});

/** An unseen button that opens a picker, in a label that draws the choice. */
export const isPickerButton = (element: Element): boolean =>
  element.localName === "button" && element.matches("label [aria-haspopup]") && drawnElementOf(element) !== element;

/** The part of a list box that holds its options, where that drops down from it. */
export function dropDownIn(listbox: Element): Element | undefined {
  const holder = listbox.matches("[role=listbox][aria-expanded][tabindex]") ? listbox.lastElementChild : null;
  const isDropDown = holder && listbox.childElementCount > 1 && !holder.hasAttribute("role") && styleOf(holder).position === "absolute";
  return isDropDown && !listbox.querySelector(":scope > [role=option]") ? holder : undefined;
}

/** The list that drops down from within a box that is called a select. */
const isOwnList = memo((part: Element): boolean => {
  const box = part.childElementCount > 1 ? part.parentElement?.closest(CALLED_SELECT) : undefined;
  if (!box || styleOf(part).position !== "absolute" || !isCalledSelect(box)) return false;
  const middle = rectOf(box).top + rectOf(box).height / 2;
  return rectOf(part).top > middle || rectOf(part).bottom < middle;
});

export const isOwnOption = ({ parentElement: list, textContent }: Element): boolean =>
  list !== null && isOwnList(list) && Boolean(textContent?.trim());

const isForEyesOnly = (element: Element): boolean => element.getAttribute("aria-hidden") === "true";

/** What the label of a picker's button says, without the choice in it. */
export const pickerLabelOf = (button: Element): string => squeeze(blocksOf(drawnElementOf(button), { leaveOut: isForEyesOnly }).join(" "));

/** The choice that such a box shows. Undefined for any other. */
export function drawnValueOf(box: Element): string | undefined {
  const [dropDown, isPicker] = [dropDownIn(box), isPickerButton(box)];
  if (!dropDown && !isPicker && !isCalledSelect(box)) return undefined;
  const leaveOut = (part: Element): boolean => part === dropDown || isOwnList(part) || part.matches("ul,[class*=placeholder]");
  const label = isPicker ? blocksOf(drawnElementOf(box), { leaveOut: isForEyesOnly }) : [];
  return blocksOf(drawnElementOf(box), { leaveOut })
    .filter((piece) => !label.includes(piece))
    .join(", ");
}
