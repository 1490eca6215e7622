import type { Found, Look } from "./blind-spots.ts";
import type { Capabilities } from "./capabilities.ts";
import type { Chord, Modifier } from "./keys.ts";
import type { LogEntry } from "./logs.ts";
import type { Point, Rect, UiNode } from "./node.ts";
import type { SentRequest } from "./requests.ts";

export interface TreeRequest {
  /** The node to start at, which is then the tree's only top node, with its `parent` chain. */
  root?: UiNode;
  hidden: boolean;
  /** Also what is `covered`. */
  covered?: boolean;
  /** Past this many nodes, keep what is modal or on screen and mark the parents of the rest `cut`. */
  maxNodes: number;
  /** Of a table, list or tree with more rows, give this many from the first on screen, and the `total`. */
  maxRows: number;
  /** It is read for its text: give each node's `restyled`, and the headers that a snapshot leaves out. */
  forText?: boolean;
}

export interface Tree extends Look {
  title: string;
  url?: string;
  /** The windows, or the content of the current page. */
  nodes: UiNode[];
  cut?: boolean;
  /** The text that is selected, and where the caret is in the field that has the focus. */
  selection?: string;
  caret?: number;
  /** Changes with the colours of a whole page. */
  theme?: string;
  /** A dialog keeps the driver from seeing the rest, which is still there. */
  blockedByDialog?: boolean;
}

/** Thrown by a driver that cannot see or touch the app until this dialog is answered. */
export class BlockedByDialog extends Error {
  constructor(readonly dialog: UiNode) {
    super("A dialog is open.");
  }
}

/** A coarse filter that runs inside the app. A driver may return too much, but never too little. */
export interface Filter {
  /** Only what is inside one of these. */
  scope?: UiNode[];
  /** Any one of these. */
  roles?: string[];
  /** Each is part of the name or of the text, once those are in lower case and without `&`. */
  words: string[];
  /** The whole name, folded like `words`, if the selector gives all of it. */
  name?: string;
  /** Part of the id, in the same case. */
  id?: string;
  /** Part of the class, in the same case. */
  class?: string;
  /** A selector in the toolkit's own language, which the driver matches exactly or refuses as `unsupported`. */
  css?: string;
  hidden: boolean;
  /** The toolkit's properties to put in each node's `props`. */
  props: string[];
  /** A claim of absence or number depends on it. Otherwise a driver that has found something may skip costly parts, and their detection. */
  exhaustive?: boolean;
  /** Stop after this many. */
  limit: number;
}

/** Where pointer input goes. */
export interface Spot {
  point: Point;
  node?: UiNode;
  /** For a screenshot's pixel: the `subject` of that capture. */
  subject?: string;
}

/** A fresh look at a node that was brought into view, and where to hit it or what is in the way. */
export type Reach = { node: UiNode } & ({ point: Point } | { coveredBy: UiNode } | { blockedBy: UiNode });

export type Gesture = "click" | "double_click" | "right_click" | "middle_click" | "hover";

/**
 * Puts fingers down, moves them or lifts them. Each frame has a place for each finger, and follows the last as a screen's would.
 * `whole` is all three at once, so that no delay comes between a flick and its end: down at the first frame, and up at the last.
 */
export type Fingers = (phase: "press" | "move" | "release" | "cancel" | "whole", frames: Point[][]) => Promise<void>;

/**
 * Leads a drag once the button is down. `moveTo` takes the pointer somewhere in many small steps, and waits for the app to follow.
 * The driver releases the button when this resolves. If it rejects, the driver calls the drag off first.
 */
export type DragRoute = (moveTo: (point: Point, next?: NextLook) => Promise<void>) => Promise<void>;

/** One input on its way to the app. */
export interface Delivery {
  /** Aborts when the call ends. Nothing may be sent after that. */
  readonly signal: AbortSignal;
  /** The driver sets this just before the first event leaves, so that an error can say whether the app got any. */
  sent: boolean;
  /** The call of `settle` that follows if this is the action's last input. */
  readonly settle?: { capMs: number; next: NextLook };
}

/** Keys go to `node`, which the driver focuses first, or else to whatever has the focus. */
export type Input =
  | { kind: "pointer"; gesture: Gesture; at: Spot; modifiers: Modifier[] }
  | { kind: "drag"; from: Spot; to: Spot; modifiers: Modifier[]; route: DragRoute }
  /** Sent only to a driver that `hasTouch`. */
  | { kind: "touch"; at: Spot; stroke(fingers: Fingers): Promise<void> }
  /** In notches of a wheel; positive is right and down. */
  | { kind: "wheel"; at?: Spot; dx: number; dy: number }
  | { kind: "focus"; node: UiNode }
  | { kind: "type"; node?: UiNode; text: string /** It is a submitted line, so a tab in it is text and no key. */; asText?: boolean }
  | { kind: "press"; node?: UiNode; chord: Chord }
  /** Replaces the text of a field or a cell, or sets the value of a slider or spin box. */
  | { kind: "fill"; node: UiNode; text: string }
  | { kind: "upload"; node: UiNode; files: string[] }
  // The rest are sent only to a node that lists them in `native`. For a menu, `items` is the path.
  | { kind: "select"; node: UiNode; items: UiNode[] }
  | { kind: "toggle"; node: UiNode }
  | { kind: "expand"; node: UiNode; open: boolean }
  | { kind: "answer"; node: UiNode; accept: boolean; text?: string };

/** The node that an input goes to, or that a drag starts at. */
export function receiverOf(input: Input): UiNode | undefined {
  return input.kind === "drag" ? input.from.node : "at" in input ? input.at?.node : "node" in input ? input.node : undefined;
}

export interface CaptureRequest {
  /** An element or a window. With neither this nor `output`, the active window. */
  node?: UiNode;
  output?: string;
  /** A part of the above, from its top left corner. */
  region?: Rect;
}

export type Picture = { format: "encoded"; data: Buffer } | { format: "rgb"; data: Buffer; width: number; height: number };

export interface Capture {
  picture: Picture;
  /** What the picture covers, in the coordinates of `bounds` and `Spot`. */
  area: Rect;
  /** Names what was captured, for the reply: `window "Orders"`. */
  label: string;
  /** The key of the window, or the name of the output, that `area` belongs to. */
  subject: string;
  /** What `layoutOf(subject)` gave at the time. */
  layout: string;
}

/** What the core will ask right after a call. A driver that is far from its app may fetch the answers on the same trip. */
export interface NextLook {
  tree?: TreeRequest;
  /** To be inspected. */
  keys: string[];
  /** After a `reach`: the searches that are likely for the node that was reached. */
  searches?(node: UiNode): Filter[];
  /** To be reached after all that, which may scroll. */
  reach?: { key: string; offset?: Point };
}

/**
 * One open app. A driver reports what it sees and delivers input. The core resolves selectors, waits, verifies and formats.
 * The core bounds every call in time, so a driver needs no timeouts of its own for an app that hangs.
 */
export interface Driver extends Partial<Capabilities> {
  /** The process to examine when the app stops answering. */
  readonly pid?: number;
  /** When the app last answered, in epoch milliseconds. A call made of many answers is slow, and not hung. */
  readonly heardAt?: number;
  /** False where palpa only attached, and `close` lets go. */
  readonly launched: boolean;
  /** How palpa got in, where there are several ways. The `open` reply names it. */
  readonly route?: string;
  /** A protection that is missing for this app. The `open` reply gives it. */
  readonly warning?: string;
  /** The app can still be read after it has ended, as a terminal's last screen can. */
  readonly readableAfterExit?: boolean;
  /** The tree ends at the windows, so an action may change the screen and no node. */
  readonly onlyWindows?: boolean;
  /** It tells of the app's uncaught errors itself, also where their output is not read. */
  readonly tellsErrors?: boolean;
  /** The roles that its nodes can have, where those are few. */
  readonly roles?: readonly string[];
  /** It can send touch events. */
  readonly hasTouch?: boolean;
  /** It gives hidden nodes their `revealer`. */
  readonly knowsRevealers?: boolean;
  /** Set where the app joins two quick presses into a double click: how far apart they may be. */
  readonly doubleClickReach?: number;

  /** Windows or tabs, without children. One is `active`. */
  windows(): Promise<UiNode[]>;
  tree(request: TreeRequest): Promise<Tree>;
  /** In document order, each with its `parent` chain. */
  candidates(filter: Filter): Promise<Found>;
  /** The node as it is now, with its `parent` chain, or nothing where it no longer exists. */
  inspect(key: string): Promise<UiNode | undefined>;
  /** Scrolls the node into view and tests what a click would hit. `offset` is from its top left corner. */
  reach(node: UiNode, offset?: Point, next?: NextLook): Promise<Reach | undefined>;
  /** Resolves once the input is on its way, and never waits for a dialog that the input opens. */
  input(input: Input, delivery: Delivery): Promise<void>;
  /** Waits for what the last input started. False where the app is still changing at the cap. */
  settle(capMs: number, next?: NextLook): Promise<boolean>;
  capture(request: CaptureRequest): Promise<Capture>;
  /** Any text that changes when the pixels of an earlier capture of `subject` would land elsewhere. */
  layoutOf(subject: string): Promise<string>;
  /** Releases everything, also after the app has died or while it hangs. */
  close(): Promise<void>;
}

export interface AppEvent {
  /** `download`, `popup`, `dialog` and `app_error` can be expected; any other is only told. */
  kind: string;
  /** From the app, so it is shown in quotes. */
  text: string;
  bytes?: number;
  path?: string;
}

export interface ExitStatus {
  exit_code?: number;
  signal?: string;
  /** It went in a way that no action can have meant, as a whole desktop does. */
  lost?: boolean;
}

/** How a driver tells the core what happens between calls. */
export interface AppLink {
  /** The last lines from the sources `stdout` and `stderr` go into `app_gone`. */
  log(entry: Omit<LogEntry, "time"> & { time?: number }): void;
  event(event: AppEvent): void;
  /** Something may have changed: a waiting call looks again now, and not at its next poll. */
  changed(): void;
  /** With neither a code nor a signal where palpa cannot know, as for an attached process. */
  ended(status: ExitStatus): void;
  /** Gives the request's number in the log. */
  requested?(request: SentRequest): number;
  /** A tab's document has arrived with this HTTP status. */
  navigated?(response: { url: string; status: number }): void;
}
