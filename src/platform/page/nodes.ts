// Puts the nodes that the web probe gives where their document is shown.

import type { FoundNodes, PageNode, ScrollAxis } from "../../../probes/web/protocol.ts";
import type { BlindSpot } from "../../core/model/blind-spots.ts";
import type { VirtualList } from "../../core/model/capabilities.ts";
import { flatten, has, type Point, type UiNode } from "../../core/model/node.ts";
import type { PageDocument } from "./document.ts";

export function blindSpotsIn({ nodes, blindSpots = [] }: FoundNodes): BlindSpot[] {
  return blindSpots.map(({ at, ...spot }) => ({
    ...spot,
    node: nodes[at],
    detail: spot.kind === "foreign" ? "a closed shadow root in a web view cannot be entered" : undefined,
  }));
}

/** Moves a node of a frame to where its host shows it. */
function place(node: PageNode, host: PageNode | undefined): void {
  if (!host?.frameOrigin) return;
  const { frameOrigin: origin, frameScale: scale = { x: 1, y: 1 } } = host;
  const moved = ({ x, y }: Point): Point => ({ x: origin.x + x * scale.x, y: origin.y + y * scale.y });
  if (node.bounds) {
    const { x, y } = moved(node.bounds);
    const [width, height] = [Math.round(node.bounds.width * scale.x), Math.round(node.bounds.height * scale.y)];
    node.bounds = { x: Math.round(x), y: Math.round(y), width, height };
  }
  if (node.frameOrigin) node.frameOrigin = moved(node.frameOrigin);
  if (node.frameScale) node.frameScale = { x: node.frameScale.x * scale.x, y: node.frameScale.y * scale.y };
  for (const state of ["hidden", "offscreen", "covered"] as const) if (has(host, state) && !has(node, state)) node.states.push(state);
}

export function linked({ nodes, hits }: FoundNodes, host: PageNode | undefined): PageNode[] {
  for (const node of nodes) {
    node.parent = node.up === undefined ? host : nodes[node.up];
    place(node, host);
  }
  return hits.flatMap((index) => nodes[index] ?? []);
}

export function placeAll(nodes: PageNode[], host: PageNode | undefined): PageNode[] {
  const all: PageNode[] = flatten(nodes);
  for (const node of all) place(node, host);
  return all;
}

/** What a page of rows leaves out. */
export function gapsInRows(
  node: UiNode,
  offset: number,
  page: { rows: unknown[]; total: number; lacksColumns: boolean; isRowless: boolean },
): BlindSpot[] {
  const gaps: BlindSpot[] = [];
  if (page.rows.length === 0 && offset < page.total) gaps.push({ kind: "unrendered", node });
  if (page.lacksColumns) gaps.push({ kind: "unrendered", node, sideways: true });
  if (page.isRowless) gaps.push({ kind: "rowless", node });
  return gaps;
}

function listAlong(page: PageDocument, method: "scrollTo" | "scrollSideways", axis: ScrollAxis | undefined): VirtualList {
  let at = axis?.home ?? 0;
  const scrollTo = async (to: number): Promise<boolean> => {
    at = to;
    return axis !== undefined && (await page.ask(method, axis.key, to)) === true;
  };
  return {
    toStart: async () => void (await scrollTo(0)),
    nextPage: () => scrollTo(at + (axis?.stride ?? 0)),
    restore: async () => void (await scrollTo(axis?.home ?? 0)),
  };
}

/** A grid is gone through as a book is: across, and then down. */
export async function virtualListsOf(page: PageDocument): Promise<VirtualList[]> {
  return (await page.ask("scrollers")).map((axes): VirtualList => {
    const [down, across] = [listAlong(page, "scrollTo", axes.down), listAlong(page, "scrollSideways", axes.across)];
    return {
      toStart: () => down.toStart().then(across.toStart),
      nextPage: async () => (await across.nextPage()) || ((await down.nextPage()) && across.toStart().then(() => true)),
      restore: () => down.restore().then(across.restore),
    };
  });
}
