import type { Point, UiNode } from "../../src/core/node.ts";

/** A node of one document, in that document's coordinates. */
export interface PageNode extends UiNode {
  children?: PageNode[];
  /** For a frame: where its own document starts. */
  portal?: Point;
  /** In `Found`: the place of its parent in `nodes`. */
  up?: number;
  /** In `Found`: a frame that is listed only so that it is searched too. */
  passage?: boolean;
}

/** Nodes and their ancestors, each once. */
export interface Found {
  nodes: PageNode[];
  hits: number[];
}

export interface Settled {
  quiet: boolean;
  /** A navigation or a download has begun. */
  leaving: boolean;
  /** A new tab was asked for. */
  opening: boolean;
}
