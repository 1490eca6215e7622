// Dialogs that a page draws, and does not mark as such or as modal.
import { closest } from "./dom.ts";
import { rectOf, styleOf, takesPointer } from "./geometry.ts";

export const MODAL_BOX = "div.modal,div[class*=backdrop] + div[class*=modal]";
const SCROLL_BAR = 20;
const DIALOGS = "dialog,[role=dialog],[role=alertdialog]";

/** A box that floats over the page, and that only its class calls a modal. */
export function isUnmarkedDialog(element: Element): boolean {
  if (!element.matches(MODAL_BOX) || element.parentElement?.closest(`${DIALOGS},${MODAL_BOX}`) || element.querySelector(DIALOGS))
    return false;
  return closest(element, (each) => styleOf(each).position === "fixed") !== undefined;
}

function isBackdrop(layer: Element): boolean {
  const [{ position }, { width, height }] = [styleOf(layer), rectOf(layer)];
  return position === "fixed" && takesPointer(layer) && width >= document.documentElement.clientWidth && height >= innerHeight - SCROLL_BAR;
}

/** Whether a dialog keeps the pointer from the page: by itself, by a layer that holds nothing else, or by an empty one right before it. */
export function hasBackdrop(dialog: Element): boolean {
  const textOf = (element: Element): string | undefined => element.textContent?.trim();
  const isBehind = (layer: Element | null): boolean =>
    layer !== null && !textOf(layer) && isBackdrop(layer) && layer.checkVisibility({ visibilityProperty: true });
  for (let layer: Element | null = dialog; layer && textOf(layer) === textOf(dialog); layer = layer.parentElement)
    if (isBackdrop(layer) || isBehind(layer.previousElementSibling)) return true;
  return false;
}
