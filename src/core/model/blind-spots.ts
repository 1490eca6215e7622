import type { UiNode } from "./node.ts";

/** A part of an app that a look did not see. What is in it is neither there nor absent. */
export interface BlindSpot {
  kind: /** A frame or a view that did not answer in time. Looking again may help. */
    | "unanswered"
    /** A list that renders only the rows in view. `virtualLists` scrolls through it. */
    | "unrendered"
    /** A grid that draws its cells with nothing to stand for a row. Its text can be read. */
    | "rowless"
    /** A table or list with more rows than the look took. `rows` gives the others. */
    | "unread"
    /** A code editor with lines that it has not drawn. The node's own text has them all. */
    | "undrawn"
    /** A limit was reached. */
    | "capped"
    /** A view of another toolkit. */
    | "foreign"
    /** A window that is nothing but pixels. */
    | "pixels"
    /** The toolkit does not report what is hidden. */
    | "untold";
  node?: UiNode;
  /** What is `unrendered` is columns, and not rows. */
  sideways?: boolean;
  /** It holds a match, and its rows have no numbers. So a match on one page cannot be told from one on the next. */
  uncountable?: boolean;
  /** The driver's own words, where it knows more than the kind says. */
  detail?: string;
}

/** What every look at an app returns beside its result. */
export interface Look {
  blindSpots: BlindSpot[];
}

export interface Found extends Look {
  nodes: UiNode[];
}

export interface ShownText extends Look {
  text: string;
  /** The text as it is drawn, where a style changes its letter case. A claim is tested on both. */
  restyled?: string;
}

/** The frame of a screen, which no row of a list holds. */
const NEVER_IN_ROWS = [
  "window",
  "dialog",
  "alertdialog",
  "menubar",
  "menu",
  "tooltip",
  "tablist",
  "tab",
  "banner",
  "main",
  "navigation",
  "contentinfo",
  "terminal",
];

/** Whether a search for these roles could match something inside a row. */
export function mayBeInRows(roles: string[] | undefined): boolean {
  return roles?.some((role) => !NEVER_IN_ROWS.includes(role)) ?? true;
}
