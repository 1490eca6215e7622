// The page of a WebKitGTK view, which another process serves and which follows other conventions than GTK.

import { cancelled } from "../../../core/errors.ts";
import type { Point, Rect } from "../../../core/model/node.ts";
import { TIMED_OUT, within } from "../../../core/waiting.ts";
import { ANSWER_MS, BRIEF_MS } from "../../../platform/page/web-views.ts";
import { type Accessible, CHILD_LIMIT, type WalkRequest, walkInside } from "../engine/source.ts";
import { addDetails, basicsOf, textOf } from "./element.ts";
import type { Remote } from "./remote.ts";
import { LABEL_FOR, roleNumbered, type States } from "./vocabulary.ts";
import { PageTable } from "./webkit-table.ts";

/** Stands in an element's text for each element within it. */
const CHILD_MARK = /\ufffc/g;
const SPEAKS_FOR_CONTENT = new Set(["entry", "password text", "slider", "combo box", "push button", "toggle button", "image"]);

const TICKED = new Set(["check box", "radio button"]);

/** What a walk may still read. */
export interface Budget {
  left: number;
  abandoned: boolean;
}

/** Where the elements that are read go, and what they are in. */
export interface PageWalk {
  walk: WalkRequest;
  budget: Budget;
  document: Remote;
  /** The bounds of the nearest scroll area. */
  view?: Rect;
  /** The key of the row of a large table that they are in, with which their own keys start. */
  row?: string;
}

export interface PagePart {
  remote: Remote;
  role: string;
  /** The page that it is in. */
  document?: Remote;
  table?: PageTable;
}

export const keyElsewhere = ({ name, owner }: Remote): string => name + owner.replace(/\W/g, "_");

/** A view's socket that no page has plugged into, because the page's process is still starting or has ended. */
export const isEmptySocket = ({ role }: Accessible, is: States): boolean =>
  role === "filler" && is("transient") && !is("visible") && !is("enabled");

/** Neither the view's socket nor the containers above its page say that they are visible. `program` is the program's name on the bus. */
export async function leadsToPage(remote: Remote, element: Accessible, is: States, program: string): Promise<boolean> {
  const { role } = element;
  if (remote.owner !== program) return role === "filler" || role === "scroll pane";
  return isEmptySocket(element, is) || (role === "filler" && !is("enabled") && ((await remote.child(0)) ?? remote).owner !== program);
}

/** The page's viewport claims to move with what it scrolls. Its place in its own window tells by how much. */
export async function placeViewport({ bounds }: Accessible, remote: Remote): Promise<void> {
  const moved = await remote.extents(true);
  if (bounds && moved) Object.assign(bounds, { x: bounds.x - moved.x, y: bounds.y - moved.y });
}

/** Text belongs to the element around it, and is no node. */
function addRunningText(element: Accessible, text: string): void {
  const { key, role, bounds, children = [] } = element;
  const own = text.replace(CHILD_MARK, " ").trim();
  const isParent = children.length > 0;
  if (isParent && (role === "paragraph" || role === "label")) Object.assign(element, { role: "section", name: "" });
  if (role === "label" && !isParent) element.traits.push("label");
  if (!own || own === element.name.trim() || children.some((child) => TICKED.has(child.role) && child.name === own)) return;
  if (!element.name && (/cell|header|list item/.test(role) || !isParent) && element.role !== "section") element.name = own;
  else
    element.children = [{ key: `${key}.text`, role: "static", name: own, bounds, traits: role === "label" ? ["label"] : [] }, ...children];
}

export class WebKitPages {
  /** The processes that have left a call unanswered, by their names on the bus. */
  private readonly overdue = new Set<string>();

  /** The parts that were read, by their keys. */
  constructor(private readonly known: Map<string, PagePart>) {}

  /** Does the work for as long as the process that serves `remote` answers. Nothing once it does not. */
  async whileAnswering<T>(remote: Remote, work: () => Promise<T>): Promise<T | undefined> {
    const { owner } = remote;
    for (let working: Promise<T> | undefined; ; ) {
      const greeted = remote.get("Accessible.ChildCount").then(() => this.overdue.delete(owner));
      if ((await within(this.overdue.has(owner) ? BRIEF_MS : ANSWER_MS, greeted)) === TIMED_OUT) {
        this.overdue.add(owner);
        return undefined;
      }
      working ??= work();
      const result = await within(ANSWER_MS / 3, working);
      if (result !== TIMED_OUT) return result;
    }
  }

  async read(remote: Remote, at: PageWalk, key = (at.row ? `${at.row}|` : "") + keyElsewhere(remote)): Promise<Accessible[]> {
    if (at.budget.abandoned) throw cancelled();
    const [found, id] = await Promise.all([
      basicsOf(remote, "atk", key, remote.call("Accessible.GetRole").then(roleNumbered)),
      remote.attribute("id"),
    ]);
    // While a modal dialog is open, the parts of the controls behind it are left over.
    if (!found?.is("visible") || found.element.role === "unknown") return [];
    const { element } = found;
    const part: PagePart = { remote, role: element.role, document: at.document };
    this.known.set(key, part);
    const walk = SPEAKS_FOR_CONTENT.has(element.role) ? undefined : walkInside(element, at.walk);
    const [text] = await Promise.all([
      walk && textOf(remote),
      addDetails(element, remote, "atk"),
      walk && this.addContent(element, part, { ...at, walk }),
    ]);
    if (element.role === "combo box") element.value = await choiceOf(remote);
    // Its `AccessibleId` is a number that changes at each load.
    element.id = id;
    element.name = element.name.replace(CHILD_MARK, "");
    // A field inside its label has its own value at the end of its name.
    if (element.value && element.name.endsWith(` ${element.value}`)) element.name = element.name.slice(0, -element.value.length).trim();
    if (text) addRunningText(element, text.value ?? "");
    element.traits.push("in-page");
    return [element];
  }

  /** The key of what takes a click at that point in the element's place. Nothing where it or a part of it does. */
  async coverAt(key: string, { x, y }: Point): Promise<string | undefined> {
    const { remote, document } = this.known.get(key) ?? {};
    const hit = document?.follow(await document.call("Component.GetAccessibleAtPoint", "iiu", Math.round(x), Math.round(y), 0));
    for (let each = hit; each && each.owner === remote?.owner; each = await each.parent()) if (each.path === remote.path) return undefined;
    return hit && (await hit.related(LABEL_FOR))?.path !== remote?.path ? keyElsewhere(hit) : undefined;
  }

  private async addContent(element: Accessible, part: PagePart, at: PageWalk): Promise<void> {
    const all = await part.remote.children();
    const inner = { ...at, view: element.role === "scroll pane" ? element.bounds : at.view };
    if (element.role === "table" && !at.row && PageTable.isLarge(all)) {
      part.table = new PageTable(all, (row, key) =>
        this.read(row, { ...inner, walk: { hidden: false }, budget: { left: CHILD_LIMIT, abandoned: false }, row: key }, key),
      );
      element.items = await part.table.describe(at.view);
      return;
    }
    const taken = all.slice(0, Math.max(0, Math.min(CHILD_LIMIT, at.budget.left)));
    at.budget.left -= taken.length;
    element.children = (await Promise.all(taken.map((child) => this.read(child, inner)))).flat();
    element.cut = all.length > taken.length || undefined;
    if (element.role === "document web" && element.children.some(({ traits }) => traits.includes("modal"))) element.unseen = "inert";
  }
}

/** A `<select>` keeps its choice in a menu that is never shown. The list that drops down is a window of the program. */
async function choiceOf(box: Remote): Promise<string> {
  const menu = await box.child(0);
  return (
    (await menu?.follow(await menu.call("Selection.GetSelectedChild", "i", 0))?.text("Accessible.Name")) ?? (await textOf(box)).value ?? ""
  );
}
