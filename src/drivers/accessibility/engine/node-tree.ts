import { centreOf, has, type Rect, type UiNode } from "../../../core/model/node.ts";
import { contains, intersection } from "../../../core/model/rectangles.ts";
import { firstInside, labelBeside, labelInOtherPanel, plainText, textsIn } from "./naming.ts";
import { CHECKABLE, FIELDS, ITEMS, isExpander, isPopup, isScroller, LEAVES, plainRole, roleOf } from "./roles.ts";
import { sideBySide } from "./rows.ts";
import type { Accessible } from "./source.ts";
import { isShown, statesOf } from "./states.ts";

/** An element with the node that it became. */
export interface Entry {
  element: Accessible;
  node: UiNode;
  /** The element's own parent, wrapper or not. */
  above?: Entry;
  /** The part of the screen that its scroll areas and its window leave to it. */
  clip?: Rect;
  /** The element that holds its text: itself, or the editor in a spin box or a combo box. */
  editor: Accessible;
  /** It is only a container, and is left out of the tree of nodes. */
  wrapper: boolean;
}

const LABELLED_FROM_AFAR = new Set(["textbox", "combobox", "spinbutton", "slider"]);
const NOWHERE: Rect = { x: 0, y: 0, width: 0, height: 0 };
const NAMED_BY_CONTENT = new Set(["tab", "button", "checkbox", "radio", "link", "option", "treeitem", "cell", "columnheader", "menuitem"]);

const isEmbedded = ({ traits }: Accessible): boolean => traits.includes("embedded");

/** Nearest first, beginning with itself. */
export function ancestryOf(entry: Entry): Entry[] {
  const line: Entry[] = [];
  for (let each: Entry | undefined = entry; each; each = each.above) line.push(each);
  return line;
}

function valueIn(element: Accessible, editor: Accessible, role: string): string | undefined {
  if (element.role === "password text") return "•".repeat([...(element.value ?? "")].length);
  if (role === "cell" && element.traits.includes("sheet")) return element.value;
  if (role === "combobox") return editor.value ?? element.value;
  if (element.role === "label") return element.value && plainText(element.value);
  return FIELDS.has(role) || role === "meter" ? (editor.value ?? element.value) : undefined;
}

/** The message of a stock dialog, which tells it from the next one. What other dialogs show may change while they are open. */
function messageIn(dialog: Accessible): string[] | undefined {
  const box = dialog.role === "alert" ? dialog : firstInside(dialog, ({ role }) => role === "option pane" || role === "alert");
  return box && textsIn(box, false);
}

/** What lies in the popups of menus and combo boxes. An open one shows up a second time, in a layer or a window of its own. */
function ownedByOpeners(elements: Accessible[], owned: boolean, into: Set<string>): Set<string> {
  for (const element of elements) {
    if (owned && isShown(element)) into.add(element.key);
    const opens = element.role === "combo box" || (element.role === "menu" && element.name !== "");
    ownedByOpeners(element.children ?? [], owned || opens, into);
  }
  return into;
}

/** Turns what a source gave into nodes, in the same way on every route. */
export class NodeTree {
  /** In document order. */
  readonly entries = new Map<string, Entry>();
  readonly windows: UiNode[] = [];
  private readonly owned: Set<string>;
  private readonly labels = new Set<Accessible>();

  /** `farLabels` keeps the labels that were found in other panels, which a walk along one path does not read. */
  constructor(
    windows: Accessible[],
    private readonly farLabels?: { names: Map<string, string>; isWholeWalk: boolean },
  ) {
    this.owned = ownedByOpeners(windows, false, new Set());
    for (const window of windows) this.add(window, undefined, undefined);
    for (const { key } of this.labels) this.entries.get(key)?.node.states.push("label");
  }

  /** Adds items to their collection. */
  addItems(collection: Entry, items: Accessible[]): Entry[] {
    const parent = collection.wrapper ? collection.node.parent : collection.node;
    const { bounds, children = [] } = collection.element;
    // In GTK 3 and JavaFX a table is its own viewport, and its rows scroll under its headers.
    const top = Math.max(
      bounds?.y ?? 0,
      ...children.filter(isShown).flatMap((header) => (header.bounds && !isEmbedded(header) ? header.bounds.y + header.bounds.height : [])),
    );
    const body = bounds && { ...bounds, y: top, height: bounds.y + bounds.height - top };
    const holder = body ? { ...collection, clip: intersection(body, collection.clip ?? body) ?? NOWHERE } : collection;
    return items.flatMap((item) => this.entries.get(item.key) ?? this.add(item, holder, parent) ?? []);
  }

  private add(element: Accessible, above: Entry | undefined, parent: UiNode | undefined): Entry | undefined {
    if (this.entries.has(element.key) || this.isDuplicate(element, parent)) return undefined;
    const role = this.roleIn(element, above, parent);
    const editor =
      (role === "spinbutton" || role === "combobox" ? firstInside(element, (each) => plainRole(each) === "textbox") : null) ?? element;
    const clip = isPopup(element) ? undefined : above?.clip;
    const node: UiNode = {
      key: element.key,
      role,
      name: this.nameOf(element, role, above),
      text: element.text && plainText(element.text),
      value: valueIn(element, editor, role),
      states: statesOf(element, editor, role, parent),
      bounds: element.bounds,
      class: element.class,
      id: element.id,
      index: element.index,
      indent: element.indent,
      total: element.items?.total,
      headers: element.items?.headers?.map(plainText),
      cut: element.cut,
      parent,
    };
    if (!isShown(element) || (above && (has(above.node, "hidden") || isUnlaid(element, above) || isCutOff(element, above))))
      node.states.push("hidden");
    else if (above && role !== "generic" && !(element.bounds && intersection(element.bounds, clip ?? element.bounds)))
      node.states.push("offscreen");
    if (parent && has(parent, "disabled") && LEAVES.has(role) && !has(node, "disabled")) node.states.push("disabled");
    if ((role === "treeitem" || (role === "row" && element.traits.includes("expandable"))) && !element.traits.includes("in-page"))
      node.native = ["expand"];
    if (element.traits.includes("self-expanding")) node.native = ["expand"];
    if ((CHECKABLE.has(role) || role === "button") && node.name && !element.name && node.name === plainText(element.tooltip ?? ""))
      node.isNamedByHint = true;
    if (!node.name && editor.placeholder) Object.assign(node, { name: plainText(editor.placeholder), isNamedByHint: true });
    if (element.traits.includes("unplaced")) node.native = ["select"];
    // GTK's menu buttons are toggle buttons, and nothing else tells them apart.
    const isInMenuBar = role === "menuitem" && parent?.role === "menubar";
    if (isInMenuBar || element.role === "push button menu" || (element.role === "toggle button" && /Menu/.test(element.class ?? "Menu")))
      node.hasPopup = true;
    if (["canvas", "drawing area", "painted toggle"].includes(element.role) || element.unseen === "choice") node.states.push("pixels");
    if (role === "cell" && element.traits.includes("sheet")) Object.assign(node, { text: element.value, formula: element.formula });
    if ((role === "treeitem" || role === "option") && (element.texts?.length ?? 0) > 1) node.cells = element.texts;
    if (role === "dialog") node.cells = messageIn(element);
    const wrapper =
      (["generic", "text"].includes(role) &&
        !node.id &&
        !element.unseen &&
        !has(node, "pixels") &&
        (!node.name.trim() || (role === "generic" && node.name === parent?.name))) ||
      role === "scrollbar";
    const entry: Entry = { element, node, above, clip, editor, wrapper };
    this.entries.set(element.key, entry);
    if (parent && !wrapper) parent.children ??= [];
    if (!wrapper) (parent?.children ?? this.windows).push(node);
    this.addChildren(entry, wrapper ? parent : node);
    if (role === "row") this.finishRow(node);
    // The bridges give an internal frame no state for this.
    if (above && role === "window" && !has(node, "active") && firstInside(element, ({ traits }) => traits.includes("focused")))
      node.states.push("active");
    return entry;
  }

  private addChildren(entry: Entry, parent: UiNode | undefined): void {
    const { element, node } = entry;
    if (LEAVES.has(node.role)) {
      // GTK 4 keeps a menu button's popover inside the button. Here it follows the button.
      const popups = node.role === "button" ? (element.children ?? []).filter((child) => isPopup(child) && isShown(child)) : [];
      const isTitle = (child: Accessible): boolean =>
        node.name !== "" && [child.name, textsIn(child).join(" ")].some((text) => plainText(text) === node.name);
      const content = (element.children ?? []).filter((child) => (isExpander(element) ? !isTitle(child) : isEmbedded(child)));
      for (const child of [...popups, ...content]) this.add(child, entry, node.parent);
      return;
    }
    const { bounds } = element;
    const clips = isScroller(element) || (!entry.above && node.role !== "generic");
    const inner = clips && bounds ? { ...entry, clip: intersection(bounds, entry.clip ?? bounds) ?? NOWHERE } : entry;
    const children = node.role === "combobox" ? [firstInside(element, isPopup) ?? []].flat() : (element.children ?? []);
    if (isColumnHeaders(entry.above) && children.every(({ role }) => role === "label")) {
      const places = sideBySide(
        children.map((child) => child.bounds),
        bounds,
      );
      // Swing makes a new object for each every time, so they go by their place.
      for (const [index, child] of children.entries()) Object.assign(child, { key: `${element.key}.${index}`, bounds: places?.[index] });
    }
    // A tab holds its page in Swing and GTK 3. Here the page follows the tab list, as in ARIA.
    const pageParent = node.role === "tab" && parent?.parent?.role === "tablist" ? parent.parent.parent : parent;
    for (const child of children) this.add(child, inner, isWithin(child, element) ? parent : pageParent);
    const only = node.children?.filter((child) => child.role !== "text" || !node.name.includes(child.name));
    if (ITEMS.has(node.role) || node.role.startsWith("menuitem")) node.children = only;
  }

  private roleIn(element: Accessible, above: Entry | undefined, parent: UiNode | undefined): string {
    // The window of a popup or a tooltip is no window to a person.
    if (!above && element.role === "window" && !element.name && firstInside(element, isPopupOrTip)) return "generic";
    if (element.role === "label" && isColumnHeaders(above?.above)) return "columnheader";
    if (above && element.role === "alert") return "generic";
    if (!above && ["file chooser", "color chooser", "font chooser"].includes(element.role)) return "dialog";
    const role = roleOf(element, parent?.role);
    return !above && role !== "dialog" ? "window" : role;
  }

  private isDuplicate(element: Accessible, parent: UiNode | undefined): boolean {
    const loose = isPopup(element) && !(element.role === "menu" && element.name) && parent?.role !== "combobox";
    return loose && parent?.role !== "menuitem" && (element.children ?? []).some((child) => this.owned.has(child.key));
  }

  private nameOf(element: Accessible, role: string, above: Entry | undefined): string {
    const own = plainText(element.name);
    const mayHoldField = element.role === "filler" && element.unseen === "unexposed";
    if (!FIELDS.has(role) && !mayHoldField) {
      const content = own || (NAMED_BY_CONTENT.has(role) && element.unseen !== "title" ? textsIn(element).join(" ") : "");
      return (
        content ||
        (LEAVES.has(role) || role === "tab" || role.startsWith("menuitem") ? plainText(element.label ?? element.tooltip ?? "") : "")
      );
    }
    const line = [element, ...(above ? ancestryOf(above) : []).map((each) => each.element)];
    const beside = labelBeside(line);
    // A heading above a list names it only where it ends like a label.
    const fits = beside && (!["listbox", "table", "tree"].includes(role) || /:\s*$/.test(beside.name));
    // GTK names a combo box by the first text of its choice, which may be that of an icon.
    const isChoice = role === "combobox" && /^[a-z\d]+([-_][a-z\d]+)+$/.test(own) && (element.label || fits);
    const name =
      (isChoice ? "" : own) ||
      plainText(element.label ?? "") ||
      (fits ? plainText(beside.name) : "") ||
      plainText(element.tooltip ?? "") ||
      (beside || !LABELLED_FROM_AFAR.has(role) ? "" : this.farLabelOf(line));
    if (beside && plainText(beside.name) === name) this.labels.add(beside);
    return name;
  }

  private farLabelOf(line: Accessible[]): string {
    const [{ key = "" } = {}] = line;
    const { names, isWholeWalk } = this.farLabels ?? {};
    if (!isWholeWalk && names?.has(key)) return names.get(key) ?? "";
    const label = labelInOtherPanel(line);
    if (label) this.labels.add(label);
    const name = plainText(label?.name ?? "");
    if (isWholeWalk) names?.set(key, name);
    return name;
  }

  private finishRow(row: UiNode): void {
    row.cells = (row.children ?? []).map((cell) => (CHECKABLE.has(cell.role) ? "" : (cell.value ?? cell.name)));
    row.name = row.cells.join(" ");
  }
}

/** Swing calls a panel showing that its layout has left no room, and draws nothing of it. */
function isUnlaid({ role, bounds }: Accessible, above: Entry): boolean {
  return (
    ["panel", "scroll pane", "page tab list", "split pane"].includes(role) &&
    bounds !== undefined &&
    bounds.width * bounds.height === 0 &&
    windowOf(above).element.traits.includes("swing")
  );
}

/** In Swing, what lies wholly past the window's edge with nothing around it that scrolls. */
function isCutOff(element: Accessible, above: Entry): boolean {
  const { bounds } = element;
  if (!bounds || !above.clip || bounds.width * bounds.height === 0 || isPopup(element) || intersection(bounds, above.clip)) return false;
  return windowOf(above).element.traits.includes("swing") && !ancestryOf(above).some((each) => isScroller(each.element));
}

/** Swing has them in a second viewport, above the first. */
function isColumnHeaders(entry: Entry | undefined): boolean {
  const [main] = entry?.above?.element.children ?? [];
  const [own, other] = [entry?.element.bounds, main?.bounds];
  return entry?.element.role === "viewport" && main?.role === "viewport" && own !== undefined && other !== undefined && own.y < other.y;
}

function isWithin({ bounds }: Accessible, outer: Accessible): boolean {
  return bounds !== undefined && outer.bounds !== undefined && contains(outer.bounds, centreOf(bounds));
}

function isPopupOrTip(element: Accessible): boolean {
  return isPopup(element) || element.role === "tool tip";
}

/** Also of an entry and itself. The two may be from different walks. */
export const isUnder = (inner: Entry, outer: Entry): boolean => ancestryOf(inner).some(({ element }) => element.key === outer.element.key);

export function isInside(node: UiNode, keys: Set<string>): boolean {
  return node.parent !== undefined && (keys.has(node.parent.key) || isInside(node.parent, keys));
}

/** The top-level window that an entry is in. */
export function windowOf(entry: Entry): Entry {
  return ancestryOf(entry).at(-1) ?? entry;
}
