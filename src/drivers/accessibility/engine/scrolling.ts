import type { VirtualList } from "../../../core/model/capabilities.ts";
import { centreOf, has, type Point, type Rect } from "../../../core/model/node.ts";
import { contains, intersection } from "../../../core/model/rectangles.ts";
import type { Engine } from "./engine.ts";
import { ancestryOf, type Entry } from "./node-tree.ts";
import type { Accessible, NativeAction } from "./source.ts";

/** In pixels: further than the wheel should go. */
const FAR = 10_000;
/** In heights of the view. GTK 4 tells the true place only of the rows on screen, so a longer step could pass over some. */
const SWEEP_STEP = 0.8;

export function visiblePart({ element: { bounds }, clip }: Entry): Rect | undefined {
  return bounds && intersection(bounds, clip ?? bounds);
}

export function isInView(entry: Entry, offset: Point | undefined): boolean {
  const [{ bounds }, seen] = [entry.element, visiblePart(entry)];
  if (!bounds || !seen) return false;
  if (offset && contains({ ...bounds, x: 0, y: 0 }, offset)) return contains(seen, { x: bounds.x + offset.x, y: bounds.y + offset.y });
  return seen.width >= Math.min(bounds.width / 2, 20) && seen.height >= Math.min(bounds.height * 0.75, 20);
}

/** How far down its collection an item is, from 0 to 1. */
function shareOf(line: Entry[]): number | undefined {
  const row = line.find(({ node }) => node.index !== undefined);
  const total = row?.above?.element.items?.total;
  return row && total ? (row.node.index ?? 0) / Math.max(1, total - 1) : undefined;
}

/** The bounds of all that a pane's viewport scrolls. */
function contentIn(pane: Entry, line: Entry[]): Rect | undefined {
  return line.find(({ above }) => above?.element.role === "viewport" && above.above?.element === pane.element)?.element.bounds;
}

/** Scrolls by the toolkit's own means where it has them, and else with the wheel, learning how far a notch goes. */
export class Scroller {
  private pixelsPerNotch = 48;
  private last: { notches: number; at: number } | undefined;
  private sweeping = false;
  private turned = false;
  private paging = false;
  private dragged = false;

  constructor(private readonly engine: Engine) {}

  /** False where there is nothing left to try. */
  async step(entry: Entry, offset: Point | undefined): Promise<boolean> {
    const { source, mapper } = this.engine;
    const line = ancestryOf(entry);
    // From the outside in: an inner scroll area has to be in view before the wheel can turn over it.
    const panes = line.filter(({ element }, depth) => depth > 0 && element.role === "scroll pane").reverse();
    const paneIndex = panes.findIndex((_, index) => !isInView(panes[index + 1] ?? entry, panes[index + 1] ? undefined : offset));
    const [pane, goal] = [panes[paneIndex], panes[paneIndex + 1] ?? entry];
    const window = goal.clip ?? pane?.element.bounds;
    if (!pane || !window) return false;
    const { bounds } = goal.element;
    const known = bounds && (offset && goal === entry ? { x: bounds.x + offset.x, y: bounds.y + offset.y } : centreOf(bounds));
    const vertical = !known || known.y - 8 < window.y || known.y + 8 >= window.y + window.height;
    const bar = pane.element.children?.find(({ role, traits }) => role === "scroll bar" && traits.includes("vertical") === vertical);
    const content = contentIn(pane, line);
    if (!known && bar && (await this.search(bar, line, window))) return true;
    const wanted = known ?? (content && this.guess(line, content, window));
    if (!wanted) return false;
    const axis = vertical ? "y" : "x";
    const distance = wanted[axis] - centreOf(window)[axis];
    const at = (known ?? content ?? wanted)[axis];
    if (this.last?.at === at) return false;
    if (this.last?.notches) this.pixelsPerNotch = Math.max(1, Math.abs((this.last.at - at) / this.last.notches));
    this.last = { notches: 0, at };
    if (bar && (await source.act(bar.key, "scroll_by", String(distance)))) return true;
    if (bar?.bounds && vertical && Math.abs(distance) > FAR && !this.dragged && (await this.drag(pane, bar.bounds, line, distance)))
      return true;
    const notches = Math.sign(distance) * Math.max(1, Math.floor(Math.abs(distance) / this.pixelsPerNotch));
    // The first turn is short, since its pace is a guess.
    this.last.notches = !this.turned ? Math.max(-5, Math.min(5, notches)) : notches;
    this.turned = true;
    // Over the bar, the wheel cannot turn something else that lies in the area.
    const over = bar?.bounds && !bar.traits.includes("hidden") ? intersection(bar.bounds, pane.clip ?? bar.bounds) : undefined;
    const pixel = await mapper.pixelFor(pane, centreOf(over ?? window));
    await (await mapper.gestures()).wheel(pixel, vertical || over ? 0 : this.last.notches, vertical || over ? this.last.notches : 0);
    return true;
  }

  /** Covers a long way by the thumb, whose place is worked out as Swing does it. A miss only turns a page. */
  private async drag(pane: Entry, bar: Rect, line: Entry[], distance: number): Promise<boolean> {
    const { mapper } = this.engine;
    const [view, content] = [line.find(({ above }) => above?.element === pane.element)?.element.bounds, contentIn(pane, line)];
    if (!view || !content) return false;
    this.dragged = true;
    const track = bar.height - 2 * bar.width;
    const thumb = Math.max(bar.width, (track * view.height) / content.height);
    const thumbAt = (scrolled: number): Promise<Point> => {
      const share = Math.max(0, Math.min(1, scrolled / (content.height - view.height)));
      return mapper.pixelFor(pane, { x: centreOf(bar).x, y: bar.y + bar.width + thumb / 2 + share * (track - thumb) });
    };
    await (await mapper.gestures()).drag(await thumbAt(view.y - content.y), await thumbAt(view.y - content.y + distance));
    return true;
  }

  /** Where to look for what Swing gives no bounds while it is out of view: at its share of the list, or else page by page. */
  private guess(line: Entry[], content: Rect, window: Rect): Point {
    const share = shareOf(line);
    const { x, y } = centreOf(window);
    if (share !== undefined) return { x, y: content.y + share * content.height };
    this.paging ||= content.y >= window.y;
    return { x, y: this.paging ? y + window.height * 0.8 : content.y };
  }

  /** For what has no bounds while it is out of view: go to its row, or else page through. */
  private async search(bar: Accessible, line: Entry[], window: Rect): Promise<boolean> {
    const { source } = this.engine;
    const first = !this.sweeping;
    this.sweeping = true;
    if (!first) return source.act(bar.key, "scroll_by", String(window.height * 0.8));
    return source.act(bar.key, "scroll_to", String(shareOf(line) ?? 0));
  }
}

/** The lists of which the toolkit has created only the rows near the screen. */
export async function virtualLists({ source, view, settle }: Engine): Promise<VirtualList[]> {
  const { entries } = await view.look({ hidden: false });
  const lists: VirtualList[] = [];
  for (const list of [...entries.values()].filter(({ element, node }) => element.cut && !has(node, "hidden"))) {
    const pane = ancestryOf(list).find(({ element }) => element.role === "scroll pane")?.element;
    const bar = pane?.children?.find(({ role, traits }) => role === "scroll bar" && traits.includes("vertical"));
    const home = bar && (await source.scrolledShare?.(bar.key));
    if (!bar || !pane?.bounds || home === undefined) continue;
    const step = pane.bounds.height * SWEEP_STEP;
    const scroll = async (how: NativeAction, amount: number): Promise<boolean> => {
      const moved = await source.act(bar.key, how, String(amount));
      await settle();
      return moved;
    };
    lists.push({
      toStart: async () => void (await scroll("scroll_to", 0)),
      nextPage: () => scroll("scroll_by", step),
      restore: async () => void (await scroll("scroll_to", home)),
    });
  }
  return lists;
}
