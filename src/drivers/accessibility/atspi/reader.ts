import { cancelled, hasCode } from "../../../core/errors.ts";
import type { Rect } from "../../../core/model/node.ts";
import { isExpander, isPopup, isScroller } from "../engine/roles.ts";
import { type Accessible, CHILD_LIMIT, type WalkRequest, walkInside } from "../engine/source.ts";
import { AtspiCollection } from "./collections.ts";
import { addDetails, basicsOf, isText, type Toolkit, textOf } from "./element.ts";
import { drawsNoTabs, gatherButtonMenu, hollowFieldsIn, itemsWithUntoldTicks, paintedSheetsIn } from "./gtk3.ts";
import { gatherFromChildren, hasNoArea, isMapped, isPlaced, rowsInView, separateClass } from "./gtk4.ts";
import type { Remote } from "./remote.ts";
import { AtspiSheet, inputLineIn } from "./sheet.ts";
import { labelCombos, shift } from "./swing.ts";
import { rowsInText } from "./text-table.ts";
import { roleNumbered, type States } from "./vocabulary.ts";
import { type Budget, isEmptySocket, keyElsewhere, leadsToPage, type PagePart, placeViewport, WebKitPages } from "./webkit.ts";

const CHILDLESS = new Set(["label", "scroll bar", "separator", "slider", "progress bar", "icon", "image"]);
const BUTTONS = new Set([
  "push button",
  "painted toggle",
  "toggle button",
  "check box",
  "radio button",
  "menu item",
  "check menu item",
  "radio menu item",
]);
/** Of a node that manages its descendants and is no table, such as a document's paragraphs on screen. */
const MANAGED_LIMIT = 200;
const SMALLEST_CANVAS = 32;

/** With nothing in it: a GTK 3 widget of a program's own that gives no role, GNOME's canvas, a calendar, or a Swing view that scrolls. */
function isCanvas({ role, children = [], bounds }: Accessible, toolkit: Toolkit, parent: Accessible | undefined): boolean {
  const mayPaint =
    toolkit === "atk"
      ? ["unknown", "layered pane", "calendar"].includes(role)
      : toolkit === "swing" && role === "panel" && parent?.role === "viewport";
  const size = Math.min(bounds?.width ?? 0, bounds?.height ?? 0);
  return mayPaint && size >= SMALLEST_CANVAS && children.every(({ traits }) => traits.includes("hidden"));
}

/** What is kept of an element between walks. */
interface Known extends PagePart {
  collection?: AtspiCollection | AtspiSheet;
}

/** Where an element stands in the walk. */
interface WalkPosition {
  budget: Budget;
  parent?: Accessible;
  grandparent?: Accessible;
  index: number;
  /** Its parent may be a stack, which shows one child at a time. */
  stacked?: boolean;
  /** The bounds of the nearest scroll area around it. */
  view?: Rect;
}

/** Reads an element and what is in it, and evens out the ways in which the toolkits differ. */
export class AtspiReader {
  readonly known = new Map<string, Known>();
  readonly pages = new WebKitPages(this.known);
  private inputLine: Remote | undefined;

  constructor(
    /** The program's name on the bus. */
    private readonly program: string,
    private readonly toolkit: Toolkit,
    /** GTK 4.10 or later, which tells in another way what is on the screen. */
    private readonly isNewGtk: boolean,
  ) {}

  async read(remote: Remote, walk: WalkRequest, place: WalkPosition): Promise<Accessible[]> {
    const { toolkit } = this;
    const { parent } = place;
    if (place.budget.abandoned) throw cancelled();
    // Swing makes a new object for a tree's node each time.
    const inTree = toolkit === "swing" && (parent?.role === "tree" || parent?.role === "tree item");
    const isEmbedded = remote.owner !== this.program;
    const own = isEmbedded ? keyElsewhere(remote) : remote.name;
    const key = inTree ? `${parent.key}.${place.index}` : own;
    const role = inTree ? "tree item" : (this.known.get(key)?.role ?? remote.call("Accessible.GetRole").then(roleNumbered));
    if (isEmbedded && (await role) === "document web")
      return this.pages.read(remote, { walk, budget: place.budget, document: remote, view: parent?.bounds });
    // Most of a program is in closed menus and on other pages, where bounds mean nothing.
    const inMenu = parent?.role === "menu" && toolkit !== "gtk4";
    const found = await basicsOf(remote, toolkit, key, role, !inMenu && !parent?.traits.includes("hidden"));
    if (!found && isEmbedded && parent && this.known.get(parent.key)?.remote.owner !== remote.owner) parent.unseen = "foreign";
    if (!found) return [];
    const { element, is } = found;
    if (inMenu && is("showing")) element.bounds = await remote.extents(false);
    const known: Known = { ...this.known.get(key), remote, role: element.role };
    this.known.set(key, known);
    const inputLine = await inputLineIn(remote, is);
    if (inputLine) {
      this.inputLine = inputLine;
      return [{ ...element, role: "text", traits: [], ...(await textOf(inputLine)) }];
    }
    if (toolkit === "gtk4") separateClass(element);
    // From 4.10 no class tells a popover. That of a drop-down follows its button.
    if (this.isNewGtk && (element.role === "menu" || (parent?.role === "combo box" && place.index > 0)))
      Object.assign(element, { role: "popup menu", name: "" });
    if (element.role === "paragraph" && is("editable")) element.role = "text";
    // With a renderer that is not accessible, a node has no name, and none of a component's states.
    if (inTree && !element.name && !parent.traits.includes("disabled"))
      element.traits = element.traits.filter((trait) => trait !== "disabled");
    if (inTree && !element.name) element.unseen = "unnamed";
    if (toolkit === "swing" && element.role === "page tab list") element.name = "";
    if (toolkit === "swing" && parent?.role === "page tab") shift(element, parent.bounds, place.grandparent?.bounds);
    if (element.role === "page tab") element.traits = element.traits.filter((trait) => trait !== "focused");
    if (!(await this.isShown(remote, element, is, place))) element.traits.push("hidden");
    if (isEmptySocket(element, is)) element.unseen = "no-page";
    if (isEmbedded && element.role === "scroll pane" && !is("visible")) await placeViewport(element, remote);
    const inner = walkInside(element, walk);
    const wanted = walk.hidden || inner !== undefined || !element.traits.includes("hidden");
    await Promise.all([wanted && addDetails(element, remote, toolkit), inner && this.addContent(element, known, inner, place, is)]);
    if (inner && isCanvas(element, toolkit, parent)) element.role = "canvas";
    if (toolkit === "atk" && !isEmbedded) this.evenOutGtk3(element, parent);
    if (toolkit === "gtk4" && !isEmbedded) gatherFromChildren(element, this.isNewGtk);
    // Only its children show that a GTK 4 widget is a tree or a popover, and a later walk may leave those out.
    if (["tree", "popup menu"].includes(element.role) && toolkit === "gtk4") known.role = element.role;
    return [element];
  }

  private evenOutGtk3(element: Accessible, parent: Accessible | undefined): void {
    if (!element.name && isExpander(element)) element.unseen = "title";
    gatherButtonMenu(element);
    for (const part of [...hollowFieldsIn(element), ...paintedSheetsIn(element)]) part.unseen = "unexposed";
    if (drawsNoTabs(element)) for (const part of [element, ...(element.children ?? [])]) Object.assign(part, { role: "filler", name: "" });
    // A later walk may leave out the items that show this, so the role is kept.
    for (const item of parent ? itemsWithUntoldTicks(element) : [])
      for (const each of [item, this.known.get(item.key)]) if (each) each.role = "painted toggle";
  }

  private async isShown(remote: Remote, element: Accessible, is: States, { parent, view, stacked }: WalkPosition): Promise<boolean> {
    if (element.role === "tree item" && this.toolkit === "swing") return true;
    if (parent?.traits.includes("hidden")) return false;
    if (!is("visible")) return leadsToPage(remote, element, is, this.program);
    // LibreOffice keeps a menu bar of its own, with no height, beside GTK's.
    if (element.role === "menu bar" && hasNoArea(element)) return false;
    if (parent?.role === "page tab" && !parent.traits.includes("selected") && this.toolkit !== "gtk4") return false;
    if (this.isNewGtk) return !parent || isPlaced(remote, element);
    if (this.toolkit === "gtk4") return stacked ? isMapped(remote, element) : !hasNoArea(element);
    // GTK 3 does not count what is scrolled away as showing.
    return is("showing") || (this.toolkit === "atk" && view !== undefined && element.role !== "scroll bar" && !isPopup(parent ?? element));
  }

  private async addContent(element: Accessible, known: Known, walk: WalkRequest, place: WalkPosition, is: States): Promise<void> {
    const { role, name, traits } = element;
    const { toolkit } = this;
    const { remote } = known;
    const mayBeOpen = traits.includes("expandable") || (toolkit === "atk" && role === "toggle button" && traits.includes("checked"));
    if (CHILDLESS.has(role) || isText(role) || (BUTTONS.has(role) && name && toolkit !== "gtk4" && !mayBeOpen)) return;
    if (role === "tree item" && toolkit === "swing" && !traits.includes("expanded")) return;
    const isInText = role === "table" && place.parent?.role === "document text";
    if (toolkit !== "gtk4" && !isInText && (role === "table" || role === "tree table" || (role === "list" && toolkit === "swing"))) {
      known.collection ??=
        place.parent?.role === "document spreadsheet" ? new AtspiSheet(remote, () => this.inputLine) : new AtspiCollection(remote, toolkit);
      return known.collection.describe(element, place.view);
    }
    const { budget } = place;
    // Asking such a node for all its children makes the program create them, and they may be millions.
    // A socket, which has no states, gives its child only by its index.
    const isManaged = is("managesDescendants") || (role === "filler" && !is("visible") && !is("enabled"));

    const count = isManaged || role === "tree" || role === "tree item" ? await remote.number("Accessible.ChildCount") : 0;
    const most = isManaged && !role.startsWith("tree") ? MANAGED_LIMIT : CHILD_LIMIT;
    const { children: all, unseen } =
      isManaged || count > most
        ? { children: await Promise.all(Array.from({ length: Math.min(count, most) }, (_, at) => remote.child(at))), unseen: undefined }
        : await remote.content();
    element.unseen =
      isManaged && role.startsWith("document") && role !== "document spreadsheet" ? "beyond-screen" : (unseen ?? element.unseen);
    const view = isScroller(element) || role === "document web" ? (element.bounds ?? place.view) : place.view;
    const stacked = role === "panel" && !is("horizontal") && !is("vertical");
    const taken =
      toolkit === "gtk4" && (role === "list" || role === "tree")
        ? await rowsInView(all, view, !this.isNewGtk && !traits.includes("hidden"))
        : all.slice(0, Math.max(0, Math.min(CHILD_LIMIT, budget.left)));
    budget.left -= taken.length;
    const unanswered = (error: unknown): Accessible[] => {
      if (!hasCode(error, "timeout") || budget.abandoned) throw error;
      element.unseen = "unanswered";
      return [];
    };
    const children = taken.map(async (child, index) => {
      if (!child) return [];
      const position = { parent: element, grandparent: place.parent, index, view, stacked, budget };
      const read = (): Promise<Accessible[]> => this.read(child, isInText ? { hidden: walk.hidden } : walk, position).catch(unanswered);
      const found = await (child.owner === remote.owner ? read() : this.pages.whileAnswering(child, read));
      if (!found) element.unseen = "silent-page";
      return found ?? [];
    });
    element.children = (await Promise.all(children)).flat();
    if (isInText) element.children = rowsInText(element);
    if (toolkit === "swing") await labelCombos(element.children, (key) => this.known.get(key)?.remote);
    element.cut = Math.max(count, all.length) > taken.length || undefined;
  }
}
