import type { Rect } from "../../../core/model/node.ts";
import { firstInside, textsIn } from "../engine/naming.ts";
import { isExpander, isPopup, plainRole } from "../engine/roles.ts";
import type { Accessible } from "../engine/source.ts";
import type { Remote } from "./remote.ts";

/** An element with no name goes by its class. */
const CLASS = /^(Gtk|Adw)[A-Z]\w+$/;
/** A program's own class. A name such as PayPal looks the same, so the element must give another sign too. */
const OWN_CLASS = /^[A-Z][a-z]+([A-Z][a-z\d]+)+$/;
const ROLE_OF_CLASS: Record<string, string> = {
  GtkColumnViewTitle: "column header",
  GtkPopoverMenu: "popup menu",
  GtkPopover: "popup menu",
  GtkSwitch: "switch",
};
const PRESSED = new Set(["push button", "toggle button", "check box", "radio button", "page tab"]);
const LONG_LIST = 100;
const ROOM_FOR_TEXT = 100;
const STOCK_NAMES: Record<string, RegExp> = {
  "page tab": /^Tab$/,
  "page tab list": /^Tab list$/,
  panel: /^(Tab|Page \d+)$/,
  "menu bar": /^Menu bar$/,
};

export function separateClass(element: Accessible): void {
  if (element.role !== "label" && CLASS.test(element.name)) {
    element.class = element.name;
    element.role = ROLE_OF_CLASS[element.name] ?? element.role;
  }
  if (element.class || STOCK_NAMES[element.role]?.test(element.name)) element.name = "";
  if (element.role === "grouping" && !element.name) element.role = "panel";
}

export const hasNoArea = ({ bounds }: Pick<Accessible, "bounds">): boolean => bounds?.width === 0 || bounds?.height === 0;

/**
 * A long list makes widgets for about 200 rows around its view, of which only those in the view are worth their calls.
 * With `keepsOldPlaces`, a row that has been scrolled away still tells the place where it was last drawn.
 */
export async function rowsInView(
  rows: (Remote | undefined)[],
  view: Rect | undefined,
  keepsOldPlaces: boolean,
): Promise<(Remote | undefined)[]> {
  const isLong = rows.length > LONG_LIST;
  if (!view || !(isLong || keepsOldPlaces)) return rows;
  const counts = async (row: Remote | undefined): Promise<boolean> => {
    const bounds = await row?.extents(true);
    if (!row || !bounds?.height || (isLong && (bounds.y + bounds.height <= view.y || bounds.y >= view.y + view.height))) return false;
    return !keepsOldPlaces || isMapped(row, { bounds });
  };
  const counted = await Promise.all(rows.map(counts));
  return rows.filter((_, index) => counted[index]);
}

/** GTK 4 has no state for this, but a widget contains points only while it is on the screen. */
export async function isMapped(remote: Remote, element: Pick<Accessible, "bounds">): Promise<boolean> {
  const { bounds } = element;
  if (!bounds || hasNoArea(element)) return !bounds;
  const [x, y] = [bounds.x + (bounds.width >> 1), bounds.y + (bounds.height >> 1)];
  return (await remote.call("Component.Contains", "iiu", x, y, 1)) !== false;
}

/** From 4.10 a widget that was never shown has a size that is garbage, at 0,0. One that really is there contains that point. */
export async function isPlaced(remote: Remote, element: Accessible): Promise<boolean> {
  const { bounds } = element;
  if (!bounds || hasNoArea(element)) return false;
  return bounds.x !== 0 || bounds.y !== 0 || (await remote.call("Component.Contains", "iiu", 0, 0, 1)) !== false;
}

const saysSomething = ({ name, label, role, traits }: Accessible): boolean =>
  !traits.includes("hidden") && Boolean(name || label || role === "text");

/** A bare GtkText is left out of the tree. A row that has one tells no text, and has room that none of its parts takes. */
function hasUntoldPart(row: Accessible): boolean {
  const widthOf = (part: Accessible): number => {
    const inner = (part.children ?? []).filter(({ traits }) => !traits.includes("hidden"));
    const isEmptyBox = part.children?.length === 0 && (part === row || plainRole(part) === "generic");
    return inner.length > 0 || isEmptyBox ? inner.reduce((sum, each) => sum + widthOf(each), 0) : (part.bounds?.width ?? 0);
  };
  const tellsText = firstInside(row, (part) => saysSomething(part) && (part.role === "label" || plainRole(part) === "textbox"));
  return !row.traits.includes("hidden") && !tellsText && (row.bounds?.width ?? 0) - widthOf(row) >= ROOM_FOR_TEXT;
}

/** The older views draw their cells themselves. From 4.10 one is known only as a plain box that scrolls, takes the focus, and has at most headers. */
function markOlderViews(element: Accessible): void {
  const { role, children = [] } = element;
  const isView = (part: Accessible): boolean =>
    plainRole(part) === "generic" &&
    part.traits.includes("focusable") &&
    (part.children ?? []).every((each) => each.role === "push button");
  const view = /^Gtk(Tree|Icon)View$/.test(element.class ?? "")
    ? element
    : role === "scroll pane"
      ? children.slice(0, 1).find(isView)
      : undefined;
  if (view) view.unseen = "unexposed-cells";
  if (role === "combo box" && element.children && !firstInside(element, (part) => part.role === "label" || plainRole(part) === "textbox"))
    element.unseen = "choice";
}

/** From 4.10 no class tells a frame, and a list has only the rows on screen as children. */
function gatherInNewGtk(element: Accessible): void {
  const { role, children = [] } = element;
  const [title, content, more] = children;
  // A frame lends its title to its child, even to a button that has a text of its own.
  if (title?.role === "label" && content?.name === title.name && !more && PRESSED.has(content.role) && textsIn(content).length > 0) {
    element.name = title.name;
    content.name = textsIn(content).join(" ");
  }
  const scrolls = role === "scroll pane" && children.some((child) => child.role === "scroll bar" && child.traits.includes("vertical"));
  const list = scrolls && title && [title, ...(title.children ?? [])].findLast((each) => each.role === "list" || each.role === "tree");
  if (list) list.cut = true;
}

/** Before 4.10 a widget of a program's own goes by its class, which tells nothing of what it is. */
function separateOwnClass(element: Accessible): void {
  const { role, name, children } = element;
  if (children?.[0]?.class === "GtkPopoverContent") element.role = "popup menu";
  if (!OWN_CLASS.test(name)) return;
  const texts = textsIn(element).join(" ");
  const isUnnamed = role === "filler" || role === "popup menu" || (PRESSED.has(role) && texts !== "" && !texts.includes(name));
  if (isUnnamed) Object.assign(element, { class: name, name: "" });
}

/** A leaf keeps room for the arrow that a branch has, so an item's depth shows in what follows that. */
function startOfContent(item: Accessible): number | undefined {
  const arrow = firstInside(item, ({ traits }) => traits.includes("expandable"))?.children?.find(({ role }) => PRESSED.has(role));
  const isContent = (part: Accessible): boolean => part !== arrow && !part.children?.length && !part.traits.includes("hidden");
  return firstInside(item, isContent)?.bounds?.x;
}

/** Gives an element what GTK 4 leaves in its children. */
export function gatherFromChildren(element: Accessible, isNew: boolean): void {
  const { role, children = [] } = element;
  const [first] = children;
  if (element.class === "GtkFrame" && first?.role === "label") element.name = first.name;
  if (isNew) gatherInNewGtk(element);
  else separateOwnClass(element);
  // A button's name may hold its mnemonic and the title of its frame as well.
  const shown = PRESSED.has(role) ? textsIn(element).join(" ") : "";
  // An expander has a box with its title, and then what it shows.
  if (isExpander(element) && first?.role === "panel" && first.children?.[0]?.role === "panel") {
    element.children = first.children;
    element.name = textsIn(first.children[0]).join(" ");
  }
  if (shown && element.name.replaceAll("_", "").includes(shown.replaceAll("_", ""))) element.name = shown;
  else if (shown && element.name) element.text = shown;
  if (CLASS.test(element.label ?? "")) element.label = undefined;
  if (element.name.split(" ").every((word) => CLASS.test(word)) && role !== "label") element.name = "";
  if (role === "table row" && first?.role === "column header") Object.assign(element, { role: "filler", name: "" });
  // From 4.10 a column's title is known only by its place.
  if (role === "table row" && first && children.every((child) => child.role === "filler")) {
    for (const child of children) child.role = "column header";
    Object.assign(element, { role: "filler", name: "" });
  }
  if (isPopup(element) && element.children && !element.traits.includes("hidden") && !firstInside(element, saysSomething))
    element.unseen = "unexposed";
  if (role === "list item" && hasUntoldPart(element)) element.unseen = "unexposed-cells";
  markOlderViews(element);
  // Before 4.10 a toggle button is known only while it is on.
  if (role === "push button" && element.traits.includes("checked")) element.role = "toggle button";
  // Before 4.10 a menu button is a button around the one that opens its popover.
  if (role === "push button" && first && PRESSED.has(first.role)) element.role = "push button menu";
  if (role === "combo box") element.value = textsIn(element).join(" ") || undefined;
  if (role === "menu item" && !element.name) element.name = element.label ?? "";
  if (role === "menu item" && element.children?.some((child) => child.role === "popup menu" || child.role === "menu"))
    element.role = "menu";
  const expander = role === "list item" ? firstInside(element, ({ traits }) => traits.includes("expandable")) : undefined;
  if (role === "list item") element.indent = startOfContent(element);
  if (expander) {
    element.role = "tree item";
    element.traits.push(...expander.traits.filter((trait) => trait === "expandable" || trait === "expanded"));
  }
  if (role === "list" && children.some((child) => child.role === "tree item")) element.role = "tree";
}
