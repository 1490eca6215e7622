import type { Point, Rect } from "../../core/node.ts";
import type { Accessible } from "../accessible/source.ts";
import type { Remote } from "./remote.ts";
import { roleNumbered } from "./vocabulary.ts";

// The ATK wrapper adds an element's place in its container to the place of its accessible parent.
// For a tab's page and a menu's items those are two different things.

export function shift(element: Accessible, from: Point | undefined, to: Point | undefined): void {
  const { bounds } = element;
  if (bounds && from && to) element.bounds = { ...bounds, x: bounds.x + to.x - from.x, y: bounds.y + to.y - from.y };
}

const everyIn = (elements: Accessible[]): Accessible[] => elements.flatMap((element) => [element, ...everyIn(element.children ?? [])]);

/** Takes a whole walk, in which an open menu's items appear a second time, in their popup. */
export function placeMenuItems(windows: Accessible[]): void {
  const all = everyIn(windows);
  const popups = all.filter(({ role }) => role === "popup menu");
  const popupOf = new Map(popups.flatMap((popup) => (popup.children ?? []).map(({ key }) => [key, popup] as const)));
  for (const menu of all.filter(({ role }) => role === "menu"))
    for (const item of menu.children ?? []) shift(item, menu.bounds, popupOf.get(item.key)?.bounds);
}

/** The wrapper gives a window no bounds, but a Swing window's root pane has them. */
export async function contentOf(window: Remote | undefined): Promise<Rect | undefined> {
  const first = await window?.child(0);
  const [role, bounds] = await Promise.all([first?.call("Accessible.GetRole"), first?.extents(false)]);
  return roleNumbered(role) === "root pane" ? bounds : undefined;
}
