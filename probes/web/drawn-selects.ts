// A box with no role that a script draws in place of a select, which it hides.
import { memo } from "./memo.ts";
import { blocksOf, squeeze } from "./text.ts";

export const AFTER_SELECT = "select + div,select + span";

/** The select whose choice the box shows. */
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
