export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point {
  width: number;
  height: number;
}

export const STATES = [
  "disabled",
  "checked",
  "unchecked",
  "mixed",
  "pressed",
  "selected",
  "expanded",
  "collapsed",
  "focused",
  /** Takes text now. */
  "editable",
  /** A text control that takes no text now. */
  "readonly",
  "password",
  "multiline",
  "required",
  "invalid",
  /** Not shown. A node that is merely scrolled out of view is `offscreen` instead. */
  "hidden",
  "offscreen",
  /** Invisible now, but drawn once the pointer is over it or it is scrolled to. It takes input, and no claim counts it as visible. */
  "transparent",
  /** Wholly under something opaque. A selector finds it, so that an action can name the cover. A snapshot leaves it out, and no claim counts it as visible. */
  "covered",
  /** Drawn by the app itself, as a canvas is, so what it shows is in no tree. */
  "pixels",
  /** A dialog or popup that keeps input from the rest of the app. */
  "modal",
  /** Takes clicks although its role does not say so: a `div` with a handler, a row that can be selected. */
  "clickable",
  /** Text that names a control, and so folds into that control. */
  "label",
  /** The button that Enter presses in its dialog. */
  "default",
  /** The window or tab that has the focus. */
  "active",
  "minimized",
  "maximized",
  "floating",
  "fullscreen",
] as const;

export type State = (typeof STATES)[number];

/** What a driver may do by the toolkit's own means, in place of the core's clicks and keys. */
export type NativeInput = "select" | "toggle" | "expand" | "answer" | "touch";

/** One element of an app, as it was when the driver looked. */
export interface UiNode {
  /** The driver's handle: the same for as long as the element lives, and never used for another. */
  key: string;
  /** From ARIA's vocabulary, plus `window`, `terminal` and `text`. A wrapper is `generic`. */
  role: string;
  /** Without mnemonics. A row's or an item's name is its `cells`, joined by spaces. */
  name: string;
  /** The text that a control shows, where that is not its name. */
  text?: string;
  /** If the tree was asked for it: the text as it is drawn, where a style changes its letter case. */
  restyled?: string;
  /** For a password, one `•` a character and never the text. A tree may cut it; `inspect` gives it whole. */
  value?: string;
  /** A spin box's number, or a date in ISO form, where `value` is that in some format. */
  rawValue?: string;
  /** In a tree, for a value that was cut: changes whenever the whole value does. */
  digest?: string;
  /** Its name is only a hint, such as its tool tip, its icon's name or its placeholder, so a person goes by the text beside it. */
  isNamedByHint?: boolean;
  /** In a tree, for a control, a terminal's row or what holds a picture: changes with its icon, its style or that picture. */
  look?: string;
  /** Changes whenever the node's own content is scrolled. */
  scroll?: string;
  /** A transparent field that only collects keys for something else, as a web terminal's does. */
  collectsKeys?: boolean;
  /** A code editor, which must hold a text to the letter. If it has no `value`, only the driver's `text` can fetch that. */
  codeEditor?: boolean;
  /** A button that stays `pressed`, also while it is not. */
  toggles?: boolean;
  /** Of an item in a tree that does not nest its items: it is larger for one under a branch than for that branch. */
  indent?: number;
  /** The key of the list or grid that a combo box opens. */
  popup?: string;
  /** For what is shown only under the pointer: the key of the element that the pointer has to be over. */
  revealer?: string;
  /** What a combo box offers in a list that is in no tree. It takes one of these as text. */
  suggestions?: string[];
  /** A combo box that has no list, and completes what is typed. */
  completesInline?: boolean;
  /** A combo box whose items need not be options: they are the controls that a click on it brings up, maybe in a dialog. */
  offersControls?: boolean;
  /** It says that it opens a menu, though maybe not whether that is open. */
  hasPopup?: boolean;
  /** A click on it does something other than open its menu, as on a link or a split button. */
  hasMainAction?: boolean;
  /** An item that its list does not offer even when it is open. */
  withheld?: boolean;
  /** What a spreadsheet's cell computes its `value` from, with the `=`. It ends in `…` where the program tells only its start. */
  formula?: string;
  /** Its name or value has been changing by itself, as a gauge's does. */
  ticking?: boolean;
  /** How long it must stay pressed to act. */
  holdMs?: number;
  /** A card's heading, which identifies it. */
  heading?: string;
  /** What a combo box shows as chosen, where that can be told from typed text. */
  choices?: string[];
  states: State[];
  /** In the logical pixels of `Spot` and `Capture`. For a terminal, in cells. */
  bounds?: Rect;
  class?: string;
  id?: string;
  /** Those that the filter asked for. In a tree: the few worth showing, such as a link's `href`. */
  props?: Record<string, string>;
  native?: NativeInput[];
  /** What tells a row, an item or a dialog from its like: its cells, its pieces of text, or its message. */
  cells?: string[];
  /** The place of a row or an item among all those of its table or list, from 0. */
  index?: number;
  /** How many rows or items a table, list or tree has, however few `children` holds. */
  total?: number;
  /** Its model has rows beyond `total` that it has not loaded. Reading the last rows loads more. */
  lazy?: boolean;
  /** A list that keeps no current item, as one whose items only open something. */
  hasNoCurrent?: boolean;
  headers?: string[];
  /** In a tree. A row's children are its cells; a driver may leave them out where all are plain text. */
  children?: UiNode[];
  /** The tree's bound left out some of this node's descendants. */
  cut?: boolean;
  /** A screen of character cells, as a terminal is. It takes keys but has no value, and its children are its lines, blank ones too. */
  textGrid?: boolean;
  /** For a piece of a longer line, such as one row of a wrapped one: the text on each side of it. */
  context?: { before: string; after: string };
  /** Outside a tree: the nearest ancestor that is no mere wrapper, and so on up to the window. */
  parent?: UiNode;
}

const CONTROL_ROLES = new Set([
  "button",
  "checkbox",
  "combobox",
  "link",
  "listbox",
  "menuitem",
  "menuitemcheckbox",
  "menuitemradio",
  "option",
  "radio",
  "scrollbar",
  "searchbox",
  "slider",
  "spinbutton",
  "switch",
  "tab",
  "terminal",
  "textbox",
  "treeitem",
]);

export const ROLES: ReadonlySet<string> = new Set([
  ...CONTROL_ROLES,
  "alert",
  "alertdialog",
  "application",
  "article",
  "banner",
  "blockquote",
  "caption",
  "cell",
  "code",
  "columnheader",
  "complementary",
  "contentinfo",
  "definition",
  "dialog",
  "document",
  "feed",
  "figure",
  "form",
  "generic",
  "grid",
  "gridcell",
  "group",
  "heading",
  "img",
  "list",
  "listitem",
  "log",
  "main",
  "marquee",
  "math",
  "menu",
  "menubar",
  "meter",
  "navigation",
  "note",
  "paragraph",
  "progressbar",
  "radiogroup",
  "region",
  "row",
  "rowgroup",
  "rowheader",
  "search",
  "separator",
  "status",
  "table",
  "tablist",
  "tabpanel",
  "term",
  "text",
  "timer",
  "toolbar",
  "tooltip",
  "tree",
  "treegrid",
  "window",
]);

export function has(node: UiNode, state: State): boolean {
  return node.states.includes(state);
}

export function isControl(node: UiNode): boolean {
  return CONTROL_ROLES.has(node.role) || has(node, "clickable") || has(node, "editable");
}

export const ITEM_ROLES = ["row", "option", "listitem", "treeitem"];

/** One of the many in a list, a table or a tree. */
export const isItem = ({ role }: UiNode): boolean => ITEM_ROLES.includes(role);

export function isDialog(node: UiNode): boolean {
  return node.role === "dialog" || node.role === "alertdialog";
}

export function isGridLine(node: UiNode): boolean {
  return node.parent?.textGrid === true;
}

export function isCheckable(node: UiNode): boolean {
  return has(node, "checked") || has(node, "unchecked") || has(node, "mixed");
}

export const isExpandable = (node: UiNode): boolean => has(node, "expanded") || has(node, "collapsed");
export const canBeChecked = (node: UiNode): boolean => isCheckable(node) || has(node, "pressed") || node.toggles === true;

/** Nearest first. */
export function ancestorsOf(node: UiNode): UiNode[] {
  const ancestors: UiNode[] = [];
  for (let above = node.parent; above; above = above.parent) ancestors.push(above);
  return ancestors;
}

/** Every node of a tree in document order, each linked to its parent on the way. */
export function flatten(nodes: UiNode[], into: UiNode[] = []): UiNode[] {
  for (const node of nodes) {
    into.push(node);
    for (const child of node.children ?? []) child.parent = node;
    if (node.children) flatten(node.children, into);
  }
  return into;
}

export function centreOf(rect: Rect): Point {
  return { x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 };
}
