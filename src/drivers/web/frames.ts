// Joins the documents of a tab into one tree, in the coordinates of the top one.

import type { PageNode } from "../../../probes/web/protocol.ts";
import { hasCode, PalpaError } from "../../core/errors.ts";
import type { Found, Look, ShownText } from "../../core/model/blind-spots.ts";
import type { Tree } from "../../core/model/driver.ts";
import { BlockedByDialog, type Filter, type Reach, type TreeRequest } from "../../core/model/driver.ts";
import { flatten, has, type Point, type UiNode } from "../../core/model/node.ts";
import { quote } from "../../core/text/quoting.ts";
import { TIMED_OUT, within } from "../../core/waiting.ts";
import type { PageDocument } from "../../platform/page/document.ts";
import { blindSpotsIn, linked, placeAll } from "../../platform/page/nodes.ts";
import type { PageFrame } from "./page-frame.ts";
import { isNavigationRace, type Tab } from "./tab.ts";

/** A frame that is still loading, or stuck, must not hold up the page around it. */
const FRAME_WAIT_MS = 3000;
/** Does the work in the frame that a node shows. A frame that has no document gives nothing, and one that does not answer a blind spot too. */
async function inFrameOf<T extends Look>(
  tab: Tab,
  parent: PageFrame,
  host: UiNode,
  work: (frame: PageFrame) => Promise<T>,
): Promise<Partial<T> & Look> {
  const attempt = async (): Promise<T | Look> => {
    const frame = await tab.unlessBlocked(() => parent.childAt(host.key));
    const seen = frame && (await work(frame));
    if (seen && !(frame.isBlank && (await tab.ask(parent, "awaitsDocument", host.key)))) return seen;
    return {
      blindSpots: [{ kind: "unanswered", node: host, detail: `a frame${host.name ? ` ${quote(host.name)}` : ""} has not loaded yet` }],
    };
  };
  const working = attempt().catch((error: unknown) =>
    error instanceof BlockedByDialog || hasCode(error, "bad_input") ? Promise.reject(error) : undefined,
  );
  let outcome = await within(FRAME_WAIT_MS, working);
  // Many frames answer one after another, and the last is not stuck for having had to wait.
  const waitLeft = (): number => tab.answeredAt + FRAME_WAIT_MS - Date.now();
  while (outcome === TIMED_OUT && waitLeft() > 0) outcome = await within(waitLeft(), working);
  const look: Look = !outcome || outcome === TIMED_OUT ? { blindSpots: [{ kind: "unanswered", node: host }] } : outcome;
  return look as Partial<T> & Look;
}

export async function hostOf(tab: Tab, frame: PageFrame): Promise<PageNode | undefined> {
  return frame.host && inspectIn(tab, frame.host.frame, frame.host.key);
}

export async function inspectIn(tab: Tab, frame: PageFrame, key: string): Promise<PageNode | undefined> {
  const [found, host] = await Promise.all([tab.ask(frame, "inspect", key), hostOf(tab, frame)]);
  return linked(found, host)[0];
}

export const documentIn = (tab: Tab, frame: PageFrame): PageDocument => ({
  ask: (method, ...args) => tab.ask(frame, method, ...args),
  evaluateInPage: (source) => tab.unlessBlocked(() => frame.evaluateInPage(source)),
  keyOf: ({ key }) => key,
  inspect: (key) => inspectIn(tab, frame, key),
  isInterruption: (error) => error instanceof BlockedByDialog || (!(error instanceof PalpaError) && isNavigationRace(error)),
});

export async function treeIn(tab: Tab, frame: PageFrame, { root, ...bounds }: TreeRequest, host: PageNode | undefined): Promise<Tree> {
  const tree = await tab.askThroughRoots(frame, false, "tree", bounds, root?.key);
  const frames = placeAll(tree.nodes, host).filter(({ frameOrigin }) => frameOrigin);
  const inner = frames.map(async (node) => {
    const { nodes, cut, blindSpots, selection, caret } = await inFrameOf(tab, frame, node, (child) =>
      treeIn(tab, child, { ...bounds, maxNodes: bounds.maxNodes / 2 }, node),
    );
    node.children = nodes;
    node.cut = cut || undefined;
    if (has(node, "focused") || flatten(nodes ?? []).some((each) => has(each, "focused"))) Object.assign(tree, { selection, caret });
    return blindSpots;
  });
  const blindSpots = (await Promise.all(inner)).flat();
  return { ...tree, blindSpots };
}

export async function searchIn(tab: Tab, frame: PageFrame, filter: Filter, host: PageNode | undefined): Promise<Found> {
  const asked = { ...filter, scope: filter.scope?.map(({ key }) => key) };
  const found = await tab.askThroughRoots(frame, filter.exhaustive === true, "search", asked);
  const [hits, blindSpots] = [linked(found, host), blindSpotsIn(found)];
  if (!hits.some(({ frameOrigin }) => frameOrigin)) return { nodes: hits, blindSpots };
  const expanded = hits.map(async (node) => {
    const inner =
      node.frameOrigin && (await inFrameOf(tab, frame, node, (child) => searchIn(tab, child, { ...filter, scope: undefined }, node)));
    // A frame that is not shown may never load, and has nothing to see.
    if (inner && !has(node, "hidden")) blindSpots.push(...inner.blindSpots);
    return [...(node.searchOnly ? [] : [node]), ...(inner?.nodes ?? [])];
  });
  return { nodes: (await Promise.all(expanded)).flat(), blindSpots };
}

/** Each document on the way up brings the spot into view, and checks that nothing of its own lies over it. */
export async function reachIn(tab: Tab, frame: PageFrame, key: string, offset: Point | undefined): Promise<Reach | undefined> {
  const reached = await tab.ask(frame, "reach", key, offset);
  if (!reached) return undefined;
  const parent = frame.host?.frame;
  const before = await hostOf(tab, frame);
  const { point, coveredBy, blockedBy } = reached;
  const box = before?.frameBox;
  const outer =
    parent && before && box && point
      ? await reachIn(tab, parent, before.key, { x: box.inset.x + point.x * box.scale.x, y: box.inset.y + point.y * box.scale.y })
      : undefined;
  const host = outer?.node ?? before;
  const [node] = linked(reached.found, host);
  if (!node || (parent && point && !outer)) return undefined;
  if (outer) return { ...outer, node };
  if (point) return { node, point };
  const [obstacle = node] = linked(blockedBy ?? coveredBy ?? { nodes: [], hits: [] }, host);
  return blockedBy ? { node, blockedBy: obstacle } : { node, coveredBy: obstacle };
}

export async function textIn(tab: Tab, frame: PageFrame, key: string | undefined): Promise<ShownText> {
  const { text, restyled: own, lists, hasCanvas } = await tab.askThroughRoots(frame, true, "text", key);
  const restyled = [own];
  const blindSpots = blindSpotsIn(lists);
  const filled = text.split("\0").map(async (piece, index) => {
    if (index % 2 === 0) return piece;
    const inner = await inFrameOf(tab, frame, { key: piece, role: "document", name: "", states: [] }, (child) =>
      textIn(tab, child, undefined),
    );
    blindSpots.push(...inner.blindSpots.filter(({ kind, node }) => kind !== "pixels" || node));
    restyled.push(inner.restyled);
    return inner.text ?? "";
  });
  const whole = (await Promise.all(filled)).join("");
  return {
    text: whole,
    restyled: restyled.filter(Boolean).join("\n"),
    blindSpots: hasCanvas && !whole.trim() ? [...blindSpots, { kind: "pixels" }] : blindSpots,
  };
}
