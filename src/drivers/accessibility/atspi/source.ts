import type { Point } from "../../../core/model/node.ts";
import type { Accessible, NativeAction, Source, WalkRequest } from "../engine/source.ts";
import { AtspiCollection } from "./collections.ts";
import { lost } from "./dbus.ts";
import { type Toolkit, textOf } from "./element.ts";
import { AtspiReader } from "./reader.ts";
import type { Remote } from "./remote.ts";
import { AtspiSheet } from "./sheet.ts";
import { contentOf, placeMenuItems } from "./swing.ts";
import type { Budget } from "./webkit.ts";

const KEPT_OBJECTS = 100_000;
const SCROLL_ANYWHERE = 6;
/** How many elements one walk reads. */
const WALK_BUDGET = 20_000;
/**
 * A program on the accessibility bus. Its calls go over the bus, never to the program's own socket:
 * asking for that makes the program cache its whole tree, every cell of a Swing table included.
 */
export class AtspiSource implements Source {
  readonly inside = false;
  private readonly reader: AtspiReader;
  private readonly walks = new Set<Budget>();

  private constructor(
    private readonly root: Remote,
    readonly toolkit: Toolkit,
    private readonly release: () => void,
    isNewGtk: boolean,
  ) {
    this.reader = new AtspiReader(root.owner, toolkit, isNewGtk);
  }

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
    if (this.reader.known.size > KEPT_OBJECTS) this.reader.known.clear();
    const inMenu = this.toolkit === "swing" && asked.along?.some((key) => this.reader.known.get(key)?.role === "menu");
    const walk = inMenu ? { hidden: asked.hidden } : asked;
    const tops = await this.root.children();
    const budget = { left: WALK_BUDGET, abandoned: false };
    this.walks.add(budget);
    const reading = Promise.all(tops.map((remote, index) => this.reader.read(remote, walk, { index, budget })));
    const windows = (await reading.finally(() => this.walks.delete(budget))).flat();
    if (windows.length === 0) await this.ping();
    if (this.toolkit === "swing") placeMenuItems(windows);
    for (const window of windows) {
      if (this.toolkit === "swing") window.traits.push("swing");
      if (this.toolkit === "gtk4") window.traits.push("gtk4");
      if (this.toolkit === "swing") window.bounds = await contentOf(this.reader.known.get(window.key)?.remote);
    }
    return windows;
  }

  abandonWalks(): void {
    for (const budget of this.walks) budget.abandoned = true;
  }

  async items(key: string, offset: number, limit: number): Promise<Accessible[]> {
    const { table, collection = table } = this.reader.known.get(key) ?? {};
    const items = await Promise.all(Array.from({ length: limit }, (_, place) => collection?.item(key, offset + place, limit === 1)));
    return items.filter((item) => item !== undefined);
  }

  async search(key: string, words: string[], limit: number): Promise<number[]> {
    const { table, collection = table } = this.reader.known.get(key) ?? {};
    return (await collection?.search(words, limit)) ?? [];
  }

  coverAt(key: string, point: Point): Promise<string | undefined> {
    return this.reader.pages.coverAt(key, point);
  }

  async text(key: string): Promise<string> {
    const remote = this.reader.known.get(key)?.remote;
    return (remote && (await textOf(remote)).value) ?? "";
  }

  async act(key: string, action: NativeAction, value = ""): Promise<boolean> {
    const [own = key, row, column] = this.reader.known.has(key) ? [key] : key.split("|");
    const known = this.reader.known.get(own);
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
      case "collapse": {
        const table = row !== undefined && known?.collection instanceof AtspiCollection ? known.collection : undefined;
        const branch = await (table?.branchAt(Number(row)) ?? (toolkit === "gtk4" ? remote.child(0) : remote));
        return (await branch?.perform(/toggle.?expand|expand or/i)) === true;
      }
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
    const bar = this.reader.known.get(key)?.remote;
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
}
