// Joins the documents of a tab into one tree, in the coordinates of the top one.
import type { Frame } from "playwright-core";
import type { FoundNodes, PageNode } from "../../../probes/web/protocol.ts";
import { hasCode } from "../../core/errors.ts";
import { BlockedByDialog, type Filter, type Reach, type TreeRequest } from "../../core/model/driver.ts";
import { flatten, has, type Point, type UiNode } from "../../core/model/node.ts";
import { TIMED_OUT, within } from "../../core/waiting.ts";
import type { Tab } from "./tab.ts";

/** A frame that is still loading, or stuck, must not hold up the page around it. */
const FRAME_WAIT_MS = 3000;
const hosts = new WeakMap<Frame, string>();

/** The key of the element that shows a frame. */
async function hostKeyOf(tab: Tab, frame: Frame): Promise<string> {
  const known = hosts.get(frame);
  if (known) return known;
  const element = await tab.unlessBlocked(() => frame.frameElement());
  const key = await element.evaluate((host): string => Reflect.get(globalThis, Symbol.for("palpa")).keyOf(host));
  await element.dispose();
  hosts.set(frame, key);
  return key;
}

/** Does the work in the frame that an element shows. Nothing where that frame has gone or does not answer. */
export async function inFrameOf<T>(tab: Tab, parent: Frame, hostKey: string, work: (frame: Frame) => Promise<T>): Promise<T | undefined> {
  const attempt = async (): Promise<T | undefined> => {
    // A lazy frame has no address, and no document to ask, until it comes near the view.
    const frames = parent.childFrames().filter((frame) => frame.url() !== "");
    const keys = await Promise.all(frames.map((frame) => hostKeyOf(tab, frame).catch(() => "")));
    const frame = frames[keys.indexOf(hostKey)];
    return frame && work(frame);
  };
  const outcome = await within(FRAME_WAIT_MS, attempt()).catch((error: unknown) =>
    error instanceof BlockedByDialog || hasCode(error, "bad_input") ? Promise.reject(error) : undefined,
  );
  return outcome === TIMED_OUT ? undefined : outcome;
}

/** Moves a node of a frame to where its host shows it. */
function place(node: PageNode, host: PageNode | undefined): void {
  if (!host?.frameOrigin) return;
  const { x, y } = host.frameOrigin;
  if (node.bounds) node.bounds = { ...node.bounds, x: Math.round(node.bounds.x + x), y: Math.round(node.bounds.y + y) };
  if (node.frameOrigin) node.frameOrigin = { x: node.frameOrigin.x + x, y: node.frameOrigin.y + y };
  for (const state of ["hidden", "offscreen"] as const) if (has(host, state) && !has(node, state)) node.states.push(state);
}

function linked({ nodes, hits }: FoundNodes, host: PageNode | undefined): PageNode[] {
  for (const node of nodes) {
    node.parent = node.up === undefined ? host : nodes[node.up];
    place(node, host);
  }
  return hits.flatMap((index) => nodes[index] ?? []);
}

export async function hostOf(tab: Tab, frame: Frame): Promise<PageNode | undefined> {
  const parent = frame.parentFrame();
  return parent ? inspectIn(tab, parent, await hostKeyOf(tab, frame)) : undefined;
}

export async function inspectIn(tab: Tab, frame: Frame, key: string): Promise<PageNode | undefined> {
  const [found, host] = await Promise.all([tab.ask(frame, "inspect", key), hostOf(tab, frame)]);
  return linked(found, host)[0];
}

export function placeAll(nodes: PageNode[], host: PageNode | undefined): PageNode[] {
  const all: PageNode[] = flatten(nodes);
  for (const node of all) place(node, host);
  return all;
}

export async function treeIn(
  tab: Tab,
  frame: Frame,
  { root, ...bounds }: TreeRequest,
  host: PageNode | undefined,
): Promise<{ title: string; nodes: UiNode[]; cut: boolean }> {
  const tree = await tab.ask(frame, "tree", bounds, root?.key);
  const frames = placeAll(tree.nodes, host).filter(({ frameOrigin }) => frameOrigin);
  await Promise.all(
    frames.map(async (node) => {
      const inner = await inFrameOf(tab, frame, node.key, (child) =>
        treeIn(tab, child, { ...bounds, maxNodes: bounds.maxNodes / 2 }, node),
      );
      node.children = inner?.nodes;
      node.cut = inner?.cut || undefined;
    }),
  );
  return tree;
}

export async function searchIn(tab: Tab, frame: Frame, filter: Filter, host: PageNode | undefined): Promise<UiNode[]> {
  const hits = linked(await tab.ask(frame, "search", { ...filter, scope: filter.scope?.map(({ key }) => key) }), host);
  if (!hits.some(({ frameOrigin }) => frameOrigin)) return hits;
  const expanded = hits.map(async (node) => {
    const inner =
      node.frameOrigin && (await inFrameOf(tab, frame, node.key, (child) => searchIn(tab, child, { ...filter, scope: undefined }, node)));
    return [...(node.searchOnly ? [] : [node]), ...(inner ?? [])];
  });
  return (await Promise.all(expanded)).flat();
}

/** Each document on the way up brings the spot into view, and checks that nothing of its own lies over it. */
export async function reachIn(tab: Tab, frame: Frame, key: string, offset: Point | undefined): Promise<Reach | undefined> {
  const reached = await tab.ask(frame, "reach", key, offset);
  if (!reached) return undefined;
  const parent = frame.parentFrame();
  const before = await hostOf(tab, frame);
  const border =
    before?.frameOrigin && before.bounds
      ? { x: before.frameOrigin.x - before.bounds.x, y: before.frameOrigin.y - before.bounds.y }
      : undefined;
  const { point, coveredBy, blockedBy } = reached;
  const outer =
    parent && before && border && point
      ? await reachIn(tab, parent, before.key, { x: point.x + border.x, y: point.y + border.y })
      : undefined;
  const host = outer?.node ?? before;
  const [node] = linked(reached.found, host);
  if (!node || (parent && point && !outer)) return undefined;
  if (outer) return { ...outer, node };
  if (point) return { node, point };
  const [obstacle = node] = linked(blockedBy ?? coveredBy ?? { nodes: [], hits: [] }, host);
  return blockedBy ? { node, blockedBy: obstacle } : { node, coveredBy: obstacle };
}

export async function textIn(tab: Tab, frame: Frame, key: string | undefined): Promise<string> {
  const pieces = (await tab.ask(frame, "text", key)).split("\0");
  const filled = pieces.map(async (piece, index) =>
    index % 2 ? ((await inFrameOf(tab, frame, piece, (child) => textIn(tab, child, undefined))) ?? "") : piece,
  );
  return (await Promise.all(filled)).join("");
}
