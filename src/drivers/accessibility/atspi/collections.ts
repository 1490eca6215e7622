import type { Rect } from "../../../core/model/node.ts";
import { rowOf, rowsHolding, upTo } from "../engine/rows.ts";
import type { Accessible } from "../engine/source.ts";
import { basicsOf, type Toolkit } from "./element.ts";
import type { Remote } from "./remote.ts";
import { headersOf, textsInRenderer } from "./swing.ts";
import { roleNumbered, type States, statesIn } from "./vocabulary.ts";

const KEPT_CELLS = 100_000;
const MOST_COLUMNS = 200;

/** A cell of a `JTable` has this state until Java collects it. */
const isLive = (is: States): boolean => is("transient");

/** A table, a GTK 3 tree or a Swing list, whose items are asked for by their place. */
export class AtspiCollection {
  private columns = 1;
  private total = 0;
  private kind: "list item" | "tree item" | "table row" = "list item";
  /**
   * Swing makes an object for each request of a cell. The ATK wrapper keeps them all, and adds a listener to the table's
   * renderer for each, which slows every later look and repaint. An object shows whatever its place holds now, so one is enough.
   * A list's item would go on showing a model that has been replaced.
   */
  private readonly cells = new Map<string, Remote>();

  constructor(
    private readonly remote: Remote,
    private readonly toolkit: Toolkit,
  ) {}

  /** Gives the element its count and headers. `view` is the part of the screen that shows it. */
  async describe(element: Accessible, view: Rect | undefined): Promise<void> {
    const { remote } = this;
    let headers: string[] | undefined;
    if (element.role === "list") this.total = await remote.number("Accessible.ChildCount");
    else {
      [this.total, this.columns] = await Promise.all([remote.number("Table.NRows"), remote.number("Table.NColumns")]);
      const isTree = element.role === "tree table" && this.columns === 1;
      if (this.columns > MOST_COLUMNS) [this.columns, element.unseen] = [MOST_COLUMNS, "capped"];
      this.kind = isTree ? "tree item" : "table row";
      if (isTree) element.role = "tree";
      else if (this.toolkit === "swing") headers = await headersOf(remote, this.columns);
      else element.children = await Promise.all(upTo(this.columns).map((column) => this.header(element.key, column)));
      headers ??= element.children?.map(({ name }) => name);
    }
    const first = element.traits.includes("hidden") ? 0 : await this.firstShown(element.bounds, view);
    element.items = { total: this.total, first: Math.max(0, Math.min(first, this.total - 1)), headers };
  }

  async item(key: string, index: number): Promise<Accessible | undefined> {
    const own = `${key}|${index}`;
    if (this.kind !== "table row") {
      const item = await this.cell(own, index, 0);
      return item && { ...item, role: this.kind, index, indent: this.kind === "tree item" ? item.bounds?.x : undefined };
    }
    const cells = await Promise.all(upTo(this.columns).map((column) => this.cell(`${own}|${column}`, index, column)));
    return rowOf(own, index, cells);
  }

  search(words: string[], limit: number): Promise<number[]> {
    const textAt = async (row: number, column: number): Promise<string> => {
      const kept = this.cells.get(`${row}|${column}`);
      const text = (await kept?.text("Accessible.Name")) ?? "";
      if (text || isLive(statesIn(await kept?.call("Accessible.GetState")))) return (await this.textsOf(kept, text)).join(" ");
      return (await this.textsOf(await this.at(row, column))).join(" ");
    };
    return rowsHolding(this.total, words, limit, (row) => Promise.all(upTo(this.columns).map((column) => textAt(row, column))));
  }

  async at(row: number, column: number): Promise<Remote | undefined> {
    const { remote } = this;
    if (this.kind === "list item") return remote.child(row);
    const cell = remote.follow(await remote.call("Table.GetAccessibleAt", "ii", row, column));
    if (this.cells.size >= KEPT_CELLS) this.cells.clear();
    if (cell && this.toolkit === "swing") this.cells.set(`${row}|${column}`, cell);
    return cell;
  }

  /** The cell of a row that has the arrow. */
  async branchAt(row: number): Promise<Remote | undefined> {
    const cells = await Promise.all(upTo(this.columns).map((column) => this.at(row, column)));
    const states = await Promise.all(cells.map((cell) => cell?.call("Accessible.GetState")));
    return cells.find((_, column) => statesIn(states[column])("expandable")) ?? cells[0];
  }

  private async firstShown(bounds: Rect | undefined, view: Rect | undefined): Promise<number> {
    if (!bounds || !view || this.total === 0) return 0;
    if (this.toolkit === "swing") return Math.floor(((view.y - bounds.y) / bounds.height) * this.total);
    const probe = await this.remote.call("Component.GetAccessibleAtPoint", "iiu", bounds.x + 4, bounds.y + 36, 0);
    const index = await this.remote.follow(probe)?.call("Accessible.GetIndexInParent");
    return index === undefined ? 0 : Number(await this.remote.call("Table.GetRowAtIndex", "i", index)) - 1;
  }

  private async header(key: string, column: number): Promise<Accessible> {
    const remote = this.remote.follow(await this.remote.call("Table.GetColumnHeader", "i", column));
    const blank: Accessible = { key: `${key}^${column}`, role: "column header", name: "", traits: ["hidden"] };
    return (remote && (await basicsOf(remote, this.toolkit, blank.key, blank.role)))?.element ?? blank;
  }

  /** A GTK 3 cell with an icon and a text has its name in its children. */
  private async textsOf(cell: Remote | undefined, name?: string): Promise<string[]> {
    const own = name ?? (await cell?.text("Accessible.Name")) ?? "";
    if (own || !cell) return [own];
    if (this.toolkit === "swing") return textsInRenderer(cell);
    const parts = await Promise.all((await cell.children()).map((part) => part.text("Accessible.Name")));
    return parts.filter(Boolean);
  }

  private async cell(key: string, row: number, column: number): Promise<Accessible | undefined> {
    const look = async (remote: Remote | undefined) => {
      const basics = remote && (await basicsOf(remote, this.toolkit, key, "table cell"));
      return basics && { ...basics, remote };
    };
    const kept = await look(this.cells.get(`${row}|${column}`));
    const found = kept && isLive(kept.is) ? kept : await look(await this.at(row, column));
    if (!found) return undefined;
    const { element, is, remote } = found;
    element.texts = await this.textsOf(remote, element.name);
    element.name = element.texts.join(" ");
    const ownRole = this.toolkit === "swing" && !element.name ? roleNumbered(await remote.call("Accessible.GetRole")) : undefined;
    const ticks =
      !element.name &&
      (is("checked") || (ownRole ? ownRole === "check box" : /toggle|click/.test(String(await remote.call("Action.GetName", "i", 0)))));
    // A renderer that is not accessible has no name, and none of a component's states.
    const isUntold = ownRole === "unknown";
    // No toolkit tells whether a cell can be edited. Trying it does.
    const traits = element.traits.filter((trait) => trait !== "focused" && trait !== "editable" && !(isUntold && trait === "disabled"));
    return {
      ...element,
      unseen: isUntold ? "unnamed" : undefined,
      role: ticks ? "check box" : element.role,
      traits: this.kind === "table row" ? [...traits, "editable"] : traits,
      bounds: this.toolkit === "swing" || is("showing") ? element.bounds : undefined,
    };
  }
}
