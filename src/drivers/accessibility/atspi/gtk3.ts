// Where GTK 3 tells something other than what it draws.
import { boundsOf } from "../../../core/model/rectangles.ts";
import { labelBeside } from "../engine/naming.ts";
import type { Accessible } from "../engine/source.ts";
import { isShown } from "../engine/states.ts";

const SMALLEST_TAB = 12;

/** A GTK 3 notebook has tabs on the bus even where it draws none. Its page then fills it, up to a border. */
export function drawsNoTabs({ role, bounds, children = [] }: Accessible): boolean {
  if (role !== "page tab list" || !bounds) return false;
  const page = children.find(({ traits }) => traits.includes("selected"))?.children?.[0]?.bounds;
  return page !== undefined && Math.max(bounds.width - page.width, bounds.height - page.height) < SMALLEST_TAB;
}

const shownIn = ({ children = [] }: Accessible): Accessible[] => children.filter(isShown);

/** The menu of a menu button is not on the bus. Its items are, as the button's children. */
export function gatherButtonMenu(button: Accessible): void {
  const items = button.role === "toggle button" ? shownIn(button) : [];
  const places = items.flatMap(({ role, bounds }) => (/menu( item)?$/.test(role) && bounds) || []);
  if (places.length > 0)
    button.children = [{ key: `${button.key}.menu`, role: "popup menu", name: "", traits: [], bounds: boundsOf(places), children: items }];
}

const areaOf = ({ bounds }: Accessible): number => (bounds ? bounds.width * bounds.height : 0);
const isHollow = (box: Accessible): boolean => box.role === "filler" && box.children !== undefined && box.children.every(isHollow);

/** In pixels: the least and the most height of a field in a form. */
const [LOWEST_FIELD, HIGHEST_FIELD] = [24, 60];

/** A box of a program's own may hide its parts from the bus. It is told from a gap by its place and size: a field's, after a label in a grid. */
export function hollowFieldsIn(grid: Accessible): Accessible[] {
  const isFieldSized = ({ bounds }: Accessible): boolean =>
    bounds !== undefined && bounds.height >= LOWEST_FIELD && bounds.height <= HIGHEST_FIELD && bounds.width > bounds.height;
  const fields = grid.role === "panel" ? shownIn(grid).filter((each) => isHollow(each) && isFieldSized(each)) : [];
  return fields.filter((field) => (labelBeside([field, grid])?.bounds?.x ?? Number.POSITIVE_INFINITY) < (field.bounds?.x ?? 0));
}

/** A view that brings its own scroll bars, and has little in it but the editor of one cell, paints the rest. */
export function paintedSheetsIn(holder: Accessible): Accessible[] {
  const parts = shownIn(holder);
  if (holder.role === "scroll pane" || !parts.some(({ role }) => role === "scroll bar")) return [];
  return parts.filter((part) => {
    const [editor, other] = shownIn(part);
    const isEditor = editor && !other && [editor, ...allIn(editor)].some(({ role }) => role === "text");
    return part.role === "panel" && isEditor && areaOf(editor) < areaOf(part) / 4;
  });
}

const allIn = ({ children = [] }: Accessible): Accessible[] => children.flatMap((child) => [child, ...allIn(child)]);

/** In pixels. A check box is lower. */
const LOWEST_MENU_ITEM = 26;

/**
 * The items of a popover's menu that have a tick are check boxes and radio buttons on the bus, and are never checked there.
 * Their size tells them from real ones: it is that of the menu's plain items. So do radio buttons of which none is checked,
 * and tall items in a stack of pages, as a menu has for its submenus.
 */
export function itemsWithUntoldTicks(popover: Accessible): Accessible[] {
  if (popover.role !== "panel" || !popover.traits.includes("modal")) return [];
  const parts = allIn(popover).filter(({ bounds, traits }) => bounds && !traits.includes("hidden"));
  const sizeOf = ({ bounds }: Accessible): string => `${bounds?.width} ${bounds?.height}`;
  const plain = new Set(parts.filter(({ role }) => role === "push button" || role === "painted toggle").map(sizeOf));
  const radios = parts.filter(({ role }) => role === "radio button");
  const isUnchecked = ({ traits }: Accessible): boolean => !traits.includes("checked");
  const tellsNone = radios.length > 1 && radios.every(isUnchecked);
  const [stack, other] = shownIn(popover);
  const isMenu = stack?.role === "panel" && !other && shownIn(stack).length === 1 && parts.every(isUnchecked);
  const isItem = (part: Accessible): boolean => plain.has(sizeOf(part)) || (isMenu && (part.bounds?.height ?? 0) >= LOWEST_MENU_ITEM);
  return parts.filter((part) => ["check box", "radio button"].includes(part.role) && isUnchecked(part) && (tellsNone || isItem(part)));
}
