import type { Accessible } from "./source.ts";

/** AT-SPI's and Java's words, which mostly agree, by the ARIA role that they become. */
const WORDS: Record<string, string[]> = {
  alert: ["notification", "info bar"],
  button: ["push button", "button", "toggle button", "push button menu", "painted toggle"],
  cell: ["table cell"],
  checkbox: ["check box"],
  columnheader: ["column header", "table column header"],
  combobox: ["combo box"],
  dialog: ["dialog", "alert"],
  document: ["document frame", "document text", "document web"],
  form: ["form"],
  group: ["group box", "grouping"],
  heading: ["heading"],
  img: ["icon", "image", "animation"],
  link: ["link", "hyperlink"],
  listbox: ["list", "list box"],
  menu: ["popup menu", "menu"],
  menubar: ["menu bar"],
  menuitem: ["menu item", "tearoff menu item"],
  menuitemcheckbox: ["check menu item"],
  menuitemradio: ["radio menu item"],
  meter: ["level bar"],
  option: ["list item"],
  progressbar: ["progress bar"],
  radio: ["radio button"],
  row: ["table row"],
  rowheader: ["row header", "table row header"],
  scrollbar: ["scroll bar"],
  separator: ["separator"],
  slider: ["slider", "dial"],
  spinbutton: ["spin button", "spinbox", "spin box"],
  status: ["status bar", "statusbar"],
  switch: ["switch"],
  tab: ["page tab"],
  table: ["table", "tree table"],
  tablist: ["page tab list"],
  text: ["label", "static", "caption", "paragraph", "accelerator label"],
  textbox: ["text", "entry", "password text", "terminal", "editbar", "date editor"],
  toolbar: ["tool bar"],
  tooltip: ["tool tip"],
  tree: ["tree"],
  treeitem: ["tree item"],
  window: ["frame", "window", "internal frame"],
};

const ROLES = new Map(Object.entries(WORDS).flatMap(([role, words]) => words.map((word) => [word, role] as const)));
const GROUPS = new Set(["panel", "filler", "file chooser", "color chooser", "font chooser"]);

export function plainRole({ role }: Pick<Accessible, "role">): string {
  return ROLES.get(role) ?? "generic";
}

/** `within` is the role of the nearest ancestor that is no wrapper. */
export function roleOf(element: Accessible, within: string | undefined): string {
  const role = plainRole(element);
  const inMenu = within === "menu" || within === "menubar" || within === "menuitem";
  // What both toolkits call a menu is the item that opens one, unless it has no name.
  if (element.role === "menu" && (element.name || within === "menubar")) return "menuitem";
  if (within === "combobox" && role === "menuitem") return "option";
  if (within === "combobox" && role === "menu") return "generic";
  if (inMenu && role === "checkbox") return "menuitemcheckbox";
  if (inMenu && role === "radio") return "menuitemradio";
  if (within === "tree" && role === "option") return "treeitem";
  if (within === "table" && role === "listbox") return "generic";
  if (role === "generic" && element.name && GROUPS.has(element.role)) return "group";
  return role;
}

/** The children of these are only their inner parts, and become no nodes. */
export const LEAVES = new Set([
  "button",
  "checkbox",
  "columnheader",
  "img",
  "link",
  "meter",
  "progressbar",
  "radio",
  "scrollbar",
  "separator",
  "slider",
  "spinbutton",
  "switch",
  "textbox",
]);

/** These are named by a label, and never by their content. */
export const FIELDS = new Set(["textbox", "combobox", "spinbutton", "slider", "switch", "progressbar", "listbox", "table", "tree"]);

export const ITEMS = new Set(["option", "treeitem", "row", "cell", "tab"]);
export const CHECKABLE = new Set(["checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"]);

export const isScroller = ({ role }: Accessible): boolean => role === "scroll pane" || role === "viewport";
export const isPopup = ({ role }: Accessible): boolean => role === "popup menu" || role === "menu";
/** GTK's button that shows or hides the controls in it. */
export const isExpander = (element: Accessible): boolean =>
  plainRole(element) === "button" &&
  element.traits.includes("expandable") &&
  !element.traits.includes("in-page") &&
  !element.children?.some(isPopup);
