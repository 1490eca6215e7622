import type { Rect } from "../../../core/model/node.ts";
import { firstInside, textsIn } from "../engine/naming.ts";
import type { Accessible } from "../engine/source.ts";
import type { Remote } from "./remote.ts";

/** An element with no name goes by its class. */
const CLASS = /^(Gtk|Adw)[A-Z]\w+$/;
const ROLE_OF_CLASS: Record<string, string> = {
  GtkColumnViewTitle: "column header",
  GtkPopoverMenu: "popup menu",
  GtkPopover: "popup menu",
  GtkSwitch: "switch",
};
const PRESSED = new Set(["push button", "toggle button", "check box", "radio button", "page tab"]);
const LONG_LIST = 100;
const STOCK_NAMES: Record<string, string> = { "page tab": "Tab", "page tab list": "Tab list", panel: "Tab" };

export function separateClass(element: Accessible): void {
  if (element.role !== "label" && CLASS.test(element.name)) {
    element.class = element.name;
    element.role = ROLE_OF_CLASS[element.name] ?? element.role;
  }
  if (element.class || element.name === STOCK_NAMES[element.role]) element.name = "";
}

export const hasNoArea = ({ bounds }: Accessible): boolean => bounds?.width === 0 || bounds?.height === 0;

/** A long list makes widgets for about 200 rows around its view. Those within one view's height of it are worth their calls. */
export async function nearView(rows: (Remote | undefined)[], view: Rect | undefined): Promise<(Remote | undefined)[]> {
  if (rows.length <= LONG_LIST || !view) return rows;
  const places = await Promise.all(rows.map((row) => row?.extents(true)));
  const isNear = (place: Rect | undefined): boolean =>
    place !== undefined && place.height > 0 && place.y + place.height > view.y && place.y < view.y + view.height;
  return rows.filter((_, index) => isNear(places[index]));
}

/** GTK 4 has no state for this, but a widget contains points only while it is on the screen. */
export async function isMapped(remote: Remote, element: Accessible): Promise<boolean> {
  const { bounds } = element;
  if (!bounds || hasNoArea(element)) return !bounds;
  const [x, y] = [bounds.x + (bounds.width >> 1), bounds.y + (bounds.height >> 1)];
  return (await remote.call("Component.Contains", "iiu", x, y, 1)) !== false;
}

/** Gives an element what GTK 4 leaves in its children. */
export function gatherFromChildren(element: Accessible): void {
  const { role, children = [] } = element;
  const [first] = children;
  if (element.class === "GtkFrame" && first?.role === "label") element.name = first.name;
  // A button's name may hold its mnemonic and the title of its frame as well.
  const shown = PRESSED.has(role) ? textsIn(element).join(" ") : "";
  if (shown && element.name.replaceAll("_", "").includes(shown.replaceAll("_", ""))) element.name = shown;
  if (CLASS.test(element.label ?? "")) element.label = undefined;
  if (element.name.split(" ").every((word) => CLASS.test(word)) && role !== "label") element.name = "";
  if (role === "table row" && first?.role === "column header") element.role = "filler";
  if (role === "combo box") element.value = textsIn(element).join(" ") || undefined;
  if (role === "menu item" && element.children?.some((child) => child.role === "popup menu" || child.role === "menu"))
    element.role = "menu";
  const expander = role === "list item" ? firstInside(element, ({ traits }) => traits.includes("expandable")) : undefined;
  if (expander) {
    element.role = "tree item";
    element.traits.push(...expander.traits.filter((trait) => trait === "expandable" || trait === "expanded"));
  }
  if (role === "list" && children.some((child) => child.role === "tree item")) element.role = "tree";
}
