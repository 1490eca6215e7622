import type { BlindSpot } from "../../src/core/model/blind-spots.ts";
import type { Point, UiNode } from "../../src/core/model/node.ts";

/** A node of one document, in that document's coordinates. */
export interface PageNode extends UiNode {
  children?: PageNode[];
  /** For a frame: where its own document starts. */
  frameOrigin?: Point;
  /** For a frame: how large a pixel of its document is drawn. */
  frameScale?: Point;
  /** For a frame: its origin from its own corner, and its scale, in the pixels of the document around it. */
  frameBox?: { inset: Point; scale: Point };
  /** An option of a list that the browser has dropped down outside the page, where no click of ours gets. */
  inOpenSelect?: boolean;
  /** In `FoundNodes`: the place of its parent in `nodes`. */
  up?: number;
  /** In `FoundNodes`: a frame that is listed only so that it is searched too. */
  searchOnly?: boolean;
}

/** Nodes and their ancestors, each once. */
export interface FoundNodes {
  nodes: PageNode[];
  hits: number[];
  /** `at` is a place in `nodes`. What is `foreign` here is a closed shadow root that the probe cannot enter. */
  blindSpots?: (Pick<BlindSpot, "kind" | "sideways" | "uncountable"> & { at: number })[];
}

/** A row of a table as it crosses in bulk: without what its `cells` say already, which is its name and its plain cells. */
export interface PackedRow extends Omit<PageNode, "name" | "children"> {
  name?: string;
  /** A plain cell is only its role. */
  children?: (PageNode | string)[];
}

export function packed(row: PageNode): PackedRow {
  if (row.role !== "row") return row;
  const isPlain = ({ key, children }: PageNode): boolean => !children && key.startsWith(`${row.key}.`);
  return Object.assign(row, { name: undefined, children: row.children?.map((cell) => (isPlain(cell) ? cell.role : cell)) });
}

export function unpacked(row: PackedRow): PageNode {
  const { key, cells = [], name = cells.filter(Boolean).join(" ") } = row;
  const children = row.children?.map((cell, column) =>
    typeof cell === "string" ? { key: `${key}.${column}`, role: cell, name: cells[column] ?? "", states: [] } : cell,
  );
  // A copy by spreading would be many times slower to link to its parent.
  return Object.assign(row, { name, children });
}

/** A scroller, how far one step may take it, and where it is now. */
export interface ScrollAxis {
  key: string;
  stride: number;
  home: number;
}

/** A click that was kept from the page since it would have hit something else, or one whose target moved away before the release. */
export type Miss = "swallowed" | "slipped";

export interface Settled {
  quiet: boolean;
  /** A navigation or a download has begun. */
  leaving: boolean;
  /** A new tab was asked for. */
  opening: boolean;
}

/** What the page's world has seen of a node: that it is a closed shadow root, has a listener, hears all events for what is in it, has internals, or has got or lost a handler like `onclick`. */
export type Mark = "root" | "pointer" | "wheel" | "delegate" | "internals" | "handler" | "no-handler";
