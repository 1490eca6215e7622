import { cancelled, hasCode } from "../../../core/errors.ts";
import type { Point, Rect } from "../../../core/model/node.ts";
import { isPopup, isScroller } from "../engine/roles.ts";
import { type Accessible, CHILD_LIMIT, type NativeAction, type Source, type WalkRequest, walkInside } from "../engine/source.ts";
import { AtspiCollection } from "./collections.ts";
import { lost } from "./dbus.ts";
import { addDetails, basicsOf, isText, type Toolkit, textOf } from "./element.ts";
import { gatherFromChildren, hasNoArea, isMapped, isPlaced, rowsInView, separateClass } from "./gtk4.ts";
import type { Remote } from "./remote.ts";
import { AtspiSheet, inputLineIn } from "./sheet.ts";
import { contentOf, labelCombos, placeMenuItems, shift } from "./swing.ts";
import { rowsInText } from "./text-table.ts";
import { roleNumbered, type States } from "./vocabulary.ts";
import { type Budget, isEmptySocket, keyElsewhere, leadsToPage, type PagePart, placeViewport, WebKitPages } from "./webkit.ts";

const KEPT_OBJECTS = 100_000;
const CHILDLESS = new Set(["label", "scroll bar", "separator", "slider", "progress bar", "icon", "image"]);
const BUTTONS = new Set(["push button", "toggle button", "check box", "radio button", "menu item", "check menu item", "radio menu item"]);
const SCROLL_ANYWHERE = 6;
/** How many elements one walk reads. */
const WALK_BUDGET = 20_000;
/** Of a node that manages its descendants and is no table, such as a document's paragraphs on screen. */
const MANAGED_LIMIT = 200;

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

/**
 * A program on the accessibility bus. Its calls go over the bus, never to the program's own socket:
 * asking for that makes the program cache its whole tree, every cell of a Swing table included.
 */
export class AtspiSource implements Source {
  readonly inside = false;
  private readonly known = new Map<string, Known>();

  private readonly pages = new WebKitPages(this.known);
  private inputLine: Remote | undefined;
  private readonly walks = new Set<Budget>();

  private constructor(
    private readonly root: Remote,
    readonly toolkit: Toolkit,
    private readonly release: () => void,
    /** GTK 4.10 or later, which tells in another way what is on the screen. */
    private readonly isNewGtk: boolean,
  ) {}

  static async of(root: Remote, release: () => void): Promise<AtspiSource> {
    const [name, version] = await Promise.all([root.text("Application.ToolkitName"), root.text("Application.Version")]);
    const isGtk4 = /^gtk$/i.test(name) && Number.parseInt(version, 10) >= 4;
    return new AtspiSource(
      root,
      name.startsWith("J2SE") ? "swing" : isGtk4 ? "gtk4" : "atk",
      release,
      isGtk4 && Number(version.split(".")[1]) >= 10,
    );
  }

  async walk(asked: WalkRequest): Promise<Accessible[]> {
    if (this.known.size > KEPT_OBJECTS) this.known.clear();
    const inMenu = this.toolkit === "swing" && asked.along?.some((key) => this.known.get(key)?.role === "menu");
    const walk = inMenu ? { hidden: asked.hidden } : asked;
    const tops = await this.root.children();
    const budget = { left: WALK_BUDGET, abandoned: false };
    this.walks.add(budget);
    const reading = Promise.all(tops.map((remote, index) => this.read(remote, walk, { index, budget })));
    const windows = (await reading.finally(() => this.walks.delete(budget))).flat();
    if (windows.length === 0) await this.ping();
    if (this.toolkit === "swing") placeMenuItems(windows);
    for (const window of windows) {
      if (this.toolkit === "swing") window.traits.push("swing");
      if (this.toolkit === "gtk4") window.traits.push("gtk4");
      if (this.toolkit === "swing") window.bounds = await contentOf(this.known.get(window.key)?.remote);
    }
    return windows;
  }

  abandonWalks(): void {
    for (const budget of this.walks) budget.abandoned = true;
  }

  async items(key: string, offset: number, limit: number): Promise<Accessible[]> {
    const { table, collection = table } = this.known.get(key) ?? {};
    const items = await Promise.all(Array.from({ length: limit }, (_, place) => collection?.item(key, offset + place, limit === 1)));
    return items.filter((item) => item !== undefined);
  }

  async search(key: string, words: string[], limit: number): Promise<number[]> {
    const { table, collection = table } = this.known.get(key) ?? {};
    return (await collection?.search(words, limit)) ?? [];
  }

  coverAt(key: string, point: Point): Promise<string | undefined> {
    return this.pages.coverAt(key, point);
  }

  async text(key: string): Promise<string> {
    const remote = this.known.get(key)?.remote;
    return (remote && (await textOf(remote)).value) ?? "";
  }

  async act(key: string, action: NativeAction, value = ""): Promise<boolean> {
    const [own = key, row, column] = this.known.has(key) ? [key] : key.split("|");
    const known = this.known.get(own);
    if (known?.collection instanceof AtspiSheet && row !== undefined)
      return action === "reveal" && known.collection.reveal({ row: Number(row), column: Math.max(0, Number(column ?? 0)) });
    const remote = row === undefined ? known?.remote : await known?.collection?.at(Number(row), Number(column ?? 0));
    const { toolkit } = this;
    if (!remote) return false;
    switch (action) {
      case "focus":
        return toolkit !== "gtk4" && (await remote.call("Component.GrabFocus")) === true;
      case "reveal":
        return (
          (toolkit === "atk" || known?.document !== undefined) && (await remote.call("Component.ScrollTo", "u", SCROLL_ANYWHERE)) === true
        );
      case "set_text":
        return row === undefined && (await remote.call("EditableText.SetTextContents", "s", value)) === true;
      case "expand":
      case "collapse":
        return (await (toolkit === "gtk4" ? await remote.child(0) : remote)?.perform(/toggle.?expand|expand or/i)) === true;
      case "choose":
        return remote.perform(/click|activate/i);
      default:
        // The ATK wrapper takes a value and does nothing.
        return toolkit !== "swing" && this.adjust(remote, action, Number(value));
    }
  }

  get heardAt(): number {
    return this.root.heardAt;
  }

  async ping(): Promise<void> {
    if ((await this.root.get("Accessible.ChildCount")) === undefined) throw lost();
  }

  async close(): Promise<void> {
    this.release();
  }

  async scrolledShare(key: string): Promise<number> {
    const bar = this.known.get(key)?.remote;
    const { now = 0, end = 0 } = bar ? await this.rangeOf(bar) : {};
    return end > 0 ? now / end : 0;
  }

  /** GTK 4 keeps a scroll bar's value in its child. */
  private async rangeOf(bar: Remote): Promise<{ range: Remote; now: number; end: number }> {
    const range = (this.toolkit === "gtk4" && (await bar.child(0))) || bar;
    const [now, end] = await Promise.all([range.number("Value.CurrentValue"), range.number("Value.MaximumValue")]);
    return { range, now, end };
  }

  private async adjust(remote: Remote, action: NativeAction, value: number): Promise<boolean> {
    if (!Number.isFinite(value)) return false;
    if (action === "set_value") return remote.setValue(value);
    const { range, now, end } = await this.rangeOf(remote);
    const goal = Math.max(0, Math.min(end, action === "scroll_to" ? value * end : now + value));
    return (action === "scroll_to" || goal !== now) && range.setValue(goal);
  }

  private async read(remote: Remote, walk: WalkRequest, place: WalkPosition): Promise<Accessible[]> {
    const { toolkit } = this;
    const { parent } = place;
    if (place.budget.abandoned) throw cancelled();
    // Swing makes a new object for a tree's node each time.
    const inTree = toolkit === "swing" && (parent?.role === "tree" || parent?.role === "tree item");
    const isEmbedded = remote.owner !== this.root.owner;
    const own = isEmbedded ? keyElsewhere(remote) : remote.path.slice(remote.path.lastIndexOf("/") + 1);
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
    if (toolkit === "gtk4" && !isEmbedded) gatherFromChildren(element, this.isNewGtk);
    // Only its branches show that a GTK 4 list is a tree, and a later walk may leave those out.
    if (element.role === "tree" && toolkit === "gtk4") known.role = "tree";
    return [element];
  }

  private async isShown(remote: Remote, element: Accessible, is: States, { parent, view, stacked }: WalkPosition): Promise<boolean> {
    if (element.role === "tree item" && this.toolkit === "swing") return true;
    if (parent?.traits.includes("hidden")) return false;
    if (!is("visible")) return leadsToPage(remote, element, is, this.root.owner);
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
    if (CHILDLESS.has(role) || isText(role) || (BUTTONS.has(role) && name && toolkit !== "gtk4" && !traits.includes("expandable"))) return;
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
