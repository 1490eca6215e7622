import { firstInside, textsIn } from "../accessible/naming.ts";
import type { Accessible } from "../accessible/source.ts";
import type { Remote } from "./remote.ts";

/** An element with no name goes by its class. */
const CLASS = /^(Gtk|Adw)[A-Z]\w+$/;
const ROLE_OF_CLASS: Record<string, string> = {
  GtkColumnViewTitle: "column header",
  GtkPopoverMenu: "popup menu",
  GtkPopover: "popup menu",
  GtkSwitch: "switch",
};
const STOCK_NAMES: Record<string, string> = { "page tab": "Tab", "page tab list": "Tab list", panel: "Tab" };

export function separateClass(element: Accessible): void {
  if (element.role !== "label" && CLASS.test(element.name)) {
    element.class = element.name;
    element.role = ROLE_OF_CLASS[element.name] ?? element.role;
  }
  if (element.class || element.name === STOCK_NAMES[element.role]) element.name = "";
}

/** GTK 4 has no state for this, but a widget contains points only while it is on the screen. */
export async function isMapped(remote: Remote, { bounds }: Accessible): Promise<boolean> {
  if (!bounds || bounds.width === 0 || bounds.height === 0) return false;
  const [x, y] = [bounds.x + (bounds.width >> 1), bounds.y + (bounds.height >> 1)];
  return (await remote.call("Component.Contains", "iiu", x, y, 1)) !== false;
}

/** Gives an element what GTK 4 leaves in its children. */
export function gatherFromChildren(element: Accessible): void {
  const { role, children = [] } = element;
  const [first] = children;
  if (element.class === "GtkFrame" && first?.role === "label") element.name = first.name;
  // A frame's title is added to the name of the button in it.
  if (role === "push button" && first?.role === "label" && element.name.startsWith(first.name)) element.name = first.name;
  if (role === "table row" && first?.role === "column header") element.role = "filler";
  if (role === "combo box") element.value = textsIn(element).join(" ");
  if (role === "menu item" && element.children?.some((child) => child.role === "popup menu" || child.role === "menu"))
    element.role = "menu";
  const expander = role === "list item" ? firstInside(element, ({ traits }) => traits.includes("expandable")) : undefined;
  if (expander) {
    element.role = "tree item";
    element.traits.push(...expander.traits.filter((trait) => trait === "expandable" || trait === "expanded"));
  }
  if (role === "list" && children.some((child) => child.role === "tree item")) element.role = "tree";
}
