import type { Point, Rect } from "../../../core/model/node.ts";
import type { Accessible } from "../engine/source.ts";
import type { Remote } from "./remote.ts";
import { LABEL_FOR, roleNumbered } from "./vocabulary.ts";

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

/** Read from the header in the table's scroll pane. The table's own are one shared renderer, which any repaint rewrites. */
export async function headersOf(table: Remote, columns: number): Promise<string[] | undefined> {
  const viewport = await table.parent();
  const parts = (await (await viewport?.parent())?.children()) ?? [];
  const candidates = parts
    .filter(({ path }) => path !== viewport?.path)
    .map(async (part) => {
      const [role, header] = await Promise.all([part.call("Accessible.GetRole"), part.child(0)]);
      if (roleNumbered(role) !== "viewport" || (await header?.number("Accessible.ChildCount")) !== columns) return undefined;
      return Promise.all(((await header?.children()) ?? []).map((entry) => entry.text("Accessible.Name")));
    });
  return (await Promise.all(candidates)).find(Boolean);
}

/**
 * The texts in a cell whose renderer is a panel. All cells share its parts, and any question to a cell sets them up for that cell.
 * So each part is asked right behind such a question.
 */
export async function textsInRenderer(cell: Remote, holder = cell, depth = 3): Promise<string[]> {
  const texts = (await holder.children()).map(async (part) => {
    const [, name] = await Promise.all([cell.get("Accessible.ChildCount"), part.text("Accessible.Name")]);
    return name ? [name] : depth > 0 ? textsInRenderer(cell, part, depth - 1) : [];
  });
  return (await Promise.all(texts)).flat();
}

/** The wrapper names a combo box after its choice, and only the label knows what it is for. */
export async function labelCombos(siblings: Accessible[], remoteOf: (key: string) => Remote | undefined): Promise<void> {
  const combos = siblings.filter(({ role, label }) => role === "combo box" && !label);
  const labels = combos.length > 0 ? siblings.filter(({ role }) => role === "label") : [];
  const tied = labels.map(async ({ key, name }) => {
    const target = await remoteOf(key)?.related(LABEL_FOR);
    const combo = target && combos.find((each) => remoteOf(each.key)?.path === target.path);
    if (combo) combo.label = name;
  });
  await Promise.all(tied);
}
