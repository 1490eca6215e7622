import { isDeepStrictEqual } from "node:util";
import type { Reach } from "../../../core/model/driver.ts";
import { centreOf, has, type Point, type Rect, type UiNode } from "../../../core/model/node.ts";
import { contains, intersection } from "../../../core/model/rectangles.ts";
import { pause } from "../../../core/waiting.ts";
import type { Engine } from "./engine.ts";
import { ancestryOf, type Entry, isUnder, type NodeTree, windowOf } from "./node-tree.ts";
import { isExpander, isPopup, isScroller, plainRole } from "./roles.ts";
import { isInView, Scroller, visiblePart } from "./scrolling.ts";
import type { Accessible } from "./source.ts";
import type { View } from "./view.ts";
import { inPopup } from "./window-mapper.ts";

/** A web page glides to its place in another process, whose rest cannot be seen from outside. */
const GLIDE_MS = 120;
export const TWO_FRAMES_MS = 35;
const MOVING_CAP_MS = 2400;
const SCROLL_ROUNDS = 40;
/** A combo box that takes text opens only by its arrow. */
const ARROW_WIDTH = 10;
const EXPANDER_ARROW = 9;
/** A quarter of this is too far for a double click. */
const WIDE_BUTTON = 48;
const NEVER_COVERS = new Set(["scrollbar", "separator", "tab", "tooltip"]);

/** The modal dialog that keeps input from the entry's window. */
export function blockerOf(entry: Entry, nodeTree: NodeTree): UiNode | undefined {
  const own = windowOf(entry).node;
  if (own.role === "generic") return undefined;
  const modals = nodeTree.windows.filter((window) => has(window, "modal") && !has(window, "hidden"));
  const top = modals.findLast((window) => has(window, "active")) ?? modals.at(-1);
  // A modal dialog may open one that is not modal, such as its help.
  return top === own || (own.role === "dialog" && has(own, "active")) ? undefined : top;
}

function solidAt(element: Accessible, point: Point): boolean {
  const { traits, bounds, children = [] } = element;
  const role = plainRole(element);
  if (traits.includes("hidden") || traits.includes("transparent") || NEVER_COVERS.has(role) || !bounds || !contains(bounds, point))
    return false;
  return traits.includes("opaque") || (role !== "generic" && element.name.trim() !== "") || children.some((child) => solidAt(child, point));
}

/** The siblings of the entry and of its ancestors that are drawn over it and overlap it, with what is in them. */
async function coversOf({ view }: Engine, entry: Entry, area: Rect): Promise<Entry[]> {
  if (inPopup(entry)) return [];
  const firstOnTop = windowOf(entry).element.traits.includes("swing");
  const over = ancestryOf(entry).flatMap(({ element, above }) => {
    const siblings = element.index === undefined && element.role !== "tree item" ? (above?.element.children ?? []) : [];
    const place = siblings.indexOf(element);
    return place < 0 ? [] : firstOnTop ? siblings.slice(0, place) : siblings.slice(place + 1);
  });
  const near = over.filter(({ bounds, traits }) => bounds && !traits.includes("hidden") && intersection(bounds, area));
  const located = await Promise.all(near.filter((each) => !NEVER_COVERS.has(plainRole(each))).map(({ key }) => view.locate(key)));
  return located.flatMap((found) => found?.entry ?? []);
}

function pointsIn(entry: Entry, area: Rect, last: Point | undefined): Point[] {
  const at = (across: number, down: number): Point => ({ x: area.x + area.width * across, y: area.y + area.height * down });
  if (entry.node.role === "combobox") return [{ x: area.x + area.width - ARROW_WIDTH, y: centreOf(area).y }];
  // An expander's box takes in what it shows, and only its arrow and its title take clicks.
  if (isExpander(entry.element))
    return [{ x: area.x + Math.min(area.width / 2, EXPANDER_ARROW), y: area.y + Math.min(area.height / 2, EXPANDER_ARROW) }];
  // In a page, a branch's box takes in the items under it.
  if (entry.node.role === "treeitem" && entry.element.traits.includes("in-page"))
    return [{ x: centreOf(area).x, y: area.y + Math.min(area.height / 2, 8) }];
  // Only its title bar and its border are sure to hold no control.
  if (entry.element.role === "internal frame") {
    const titleBar = [0.5, 0.3, 0.65, 0.15].map((across) => ({ ...at(across, 0), y: area.y + 12 }));
    return [...titleBar, at(1 - 2 / area.width, 0.5), at(2 / area.width, 0.5), at(0.5, 1 - 2 / area.height)];
  }
  // GTK's buttons for stepping may take more than half of the box, and a click on one would change the value.
  if (entry.node.role === "spinbutton") return [at(0.15, 0.5), at(0.5, 0.5)];
  const points = [at(0.5, 0.5), at(0.15, 0.5), at(0.85, 0.5), at(0.5, 0.2), at(0.5, 0.8)];
  // A second click at one place has to wait out the double-click time. On a button, one beside it does the same at once.
  const isRepeated = entry.node.role === "button" && area.width >= WIDE_BUTTON && isDeepStrictEqual(last, points[0]);
  return isRepeated ? [at(0.25, 0.5), ...points] : points;
}

function firstNamed(cover: Entry, nodeTree: NodeTree | undefined, point: Point): UiNode {
  if (!cover.wrapper || !nodeTree) return cover.node;
  const inside = [...nodeTree.entries.values()].filter((each) => !each.wrapper && isUnder(each, cover));
  return inside.find(({ element }) => solidAt(element, point))?.node ?? cover.node;
}

/** LibreOffice learns where its own widgets lie in a GTK window only once the pointer has moved over them. */
function misplacedPane(entry: Entry): Entry | undefined {
  const pane = ancestryOf(entry).find(({ element }) => element.role === "root pane");
  const [own, outer] = [pane?.element.bounds, pane?.above?.element.bounds];
  const isOff = own && outer && own.height === outer.height && (own.x !== outer.x || own.y !== outer.y);
  return isOff && !windowOf(entry).element.traits.includes("swing") ? pane?.above : undefined;
}

/** Looks until the element has stayed in one place for `gapMs`. An animation runs on a timer, so the program seems idle during it. */
async function atRest({ view, mapper }: Engine, key: string, gapMs: number): ReturnType<View["locate"]> {
  const deadline = Date.now() + MOVING_CAP_MS;
  for (let before = ""; ; ) {
    const found = await view.locate(key);
    const now = JSON.stringify(found?.entry.element.bounds ?? null);
    if (now === before || Date.now() > deadline) return found;
    before = now;
    await pause(gapMs);
    // On a busy machine the next frame comes late.
    await mapper.untilIdle(GLIDE_MS);
  }
}

/** The first of these points at which the page itself finds the element, or else what it finds at the first. */
async function hitInPage({ source, view }: Engine, entry: Entry, points: Point[]): Promise<{ point: Point } | { coveredBy: UiNode }> {
  const covers: string[] = [];
  for (const point of points) {
    const cover = await source.coverAt?.(entry.element.key, point);
    if (!cover) return { point };
    covers.push(cover);
  }
  const found = await view.locate(covers[0] ?? "");
  const [text] = found?.entry.element.children ?? [];
  return { coveredBy: (text?.role === "static" ? found?.nodeTree.entries.get(text.key) : found?.entry)?.node ?? entry.node };
}

/** Brings an element into view, and finds where to hit it or what is in the way. */
export async function reach(engine: Engine, key: string, offset?: Point): Promise<(Reach & { entry: Entry }) | undefined> {
  const { source, view } = engine;
  const scroller = new Scroller(engine);
  let found = await view.locate(key);
  // GTK and JavaFX slide bars and pages into place.
  if (found?.entry.above && !windowOf(found.entry).element.traits.includes("swing")) found = await atRest(engine, key, TWO_FRAMES_MS);
  const misplaced = found && !blockerOf(found.entry, found.nodeTree) ? misplacedPane(found.entry) : undefined;
  if (misplaced?.element.bounds) {
    await (await engine.mapper.gestures()).click(await engine.mapper.pixelFor(misplaced, centreOf(misplaced.element.bounds)), "hover");
    await engine.settle();
    found = await view.locate(key);
  }
  for (let round = 0; found && round < SCROLL_ROUNDS; round++) {
    const { entry, nodeTree } = found;
    const blockedBy = blockerOf(entry, nodeTree);
    if (blockedBy) return { entry, node: entry.node, blockedBy };
    if (
      has(entry.node, "hidden") ||
      isInView(entry, offset) ||
      !ancestryOf(entry).some(({ element }) => isScroller(element) || element.items)
    )
      break;
    const revealed = round === 0 && (await source.act(key, "reveal"));
    if (!revealed && !(await scroller.step(entry, offset))) break;
    await engine.settle();
    found = await (ancestryOf(entry).some(({ element }) => element.role === "document web")
      ? atRest(engine, key, GLIDE_MS)
      : view.locate(key));
  }
  if (!found) return undefined;
  const { entry } = found;
  const { node } = entry;
  const area = visiblePart(entry);
  if (has(node, "hidden")) return { entry, node, point: { x: 0, y: 0 } };
  if (!area || !node.bounds)
    return {
      entry,
      node,
      coveredBy: ancestryOf(entry).find((each, depth) => depth > 0 && !each.wrapper && !isPopup(each.element))?.node ?? node,
    };
  const points = offset ? [{ x: node.bounds.x + offset.x, y: node.bounds.y + offset.y }] : pointsIn(entry, area, engine.mapper.lastPoint);
  if (entry.element.traits.includes("in-page")) return { entry, node, ...(await hitInPage(engine, entry, points)) };
  const covers = await coversOf(engine, entry, area);
  const coverAt = (point: Point): Entry | undefined => covers.find(({ element }) => solidAt(element, point));
  const [point = centreOf(area)] = [...points.filter((each) => !coverAt(each)), ...points];
  const cover = coverAt(point);
  return cover
    ? { entry, node, coveredBy: firstNamed(cover, (await view.locate(cover.element.key))?.nodeTree, point) }
    : { entry, node, point };
}
