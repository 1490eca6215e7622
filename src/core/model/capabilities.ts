import type { Look, ShownText } from "./blind-spots.ts";
import type { BrowserControl } from "./browser.ts";
import type { Capture, Gesture, TreeRequest } from "./driver.ts";
import type { Point, Rect, UiNode } from "./node.ts";

/** What only some drivers can do. For the others the core answers `unsupported`, or works from the tree. */
export interface Capabilities {
  /** A page of a table's, list's or tree's rows, each with `cells` and `index`, wherever they are. */
  rows(node: UiNode, offset: number, limit: number): Promise<RowPage>;
  /**
   * The whole text that a node or the app shows, values included and passwords not.
   * To `match` an expectation, a terminal leaves out the echo of what palpa typed.
   */
  text(node: UiNode | undefined, purpose: "read" | "match"): Promise<ShownText>;
  /** Whether an element of this toolkit can have the property. Without it, the core asks whether any element has it now. */
  knowsProperty(name: string): Promise<boolean>;
  /** Of a text that grows, as a terminal's does: how many lines are no longer kept at its start. */
  lostLines(): number;
  /** The characters from `from` up to `to` of the name of a text grid's line, as a node with bounds of its own. */
  spanOf(line: UiNode, from: number, to: number): Promise<UiNode | undefined>;
  /** The call that asked has ended, so a look that is still under way may stop. */
  abandonLooks(): void;
  /** Ends an app that outlives palpa. Only the command `close` does that, and not the end of a session. */
  end(): Promise<void>;
  /** The lists on screen that render only the rows in view. */
  virtualLists(): Promise<VirtualList[]>;
  /** Whether a signal was emitted since the last input, by this node or by any. Called again while waiting. */
  emitted(node: UiNode | undefined, signal: string): Promise<boolean>;
  /** The runtime's own account of why it does not answer, such as a JVM's deadlock report. */
  explainHang(): Promise<string | undefined>;
  /** Accessibility faults beyond those that the core sees in the tree. */
  audit(onlyCritical?: boolean): Promise<AccessibilityFinding[]>;
  /** Pictures all of a page, or of an element that scrolls, and leaves it scrolled as it was. */
  captureWhole(node: UiNode | undefined): Promise<Capture>;
  /** What a person has done in the app since the last call, each with the app as it was just before. It waits that long for the first. */
  personInput(capMs: number, bounds: TreeRequest): Promise<SeenInput[]>;
  layout: LayoutFacts;
  objects: ObjectAccess;
  windowControl: WindowControl;
  clipboard: Clipboard;
  shell: Shell;
  tracing: Tracing;
  browser: BrowserControl;
}

/** What a person did. */
export type RawInput = (
  | { kind: "pointer"; gesture: Gesture }
  | { kind: "key"; chord: string }
  /** Characters for something that is no field, or a command for a shell. */
  | { kind: "text" | "command"; text: string }
  /** A dialog that is no part of the app, with the text of its field. */
  | { kind: "answer"; accepted: boolean; text: string }
  /** The last command has ended. */
  | { kind: "exit"; code: number }
  /** A field may have a new value; the person wants a check of what they point at; the person ends the recording. */
  | { kind: "change" | "check" | "stop" }
) & {
  point?: Point;
  /** Where the toolkit tells: the element under the pointer, and those around it. */
  keys?: string[];
};

export type SeenInput = RawInput & { nodes: UiNode[] };

/** A list that has to be scrolled to be seen whole. Each method resolves once the new rows are rendered. */
export interface VirtualList {
  toStart(): Promise<void>;
  /** Scrolls on without passing over a row. False at the end, and `stalled` where the list has more rows and does not load them. */
  nextPage(): Promise<boolean | "stalled">;
  /** Scrolls back to where the list was when the driver listed it. */
  restore(): Promise<void>;
}

/** What an audit needs to know of a layout beyond the nodes' bounds. */
export interface LayoutFacts {
  /** The nodes whose text does not fit, and is cut off without that being the design. */
  clippedText?(): Promise<UiNode[]>;
  /** The controls that the window's edge cuts wherever it is scrolled. Without it, the core scrolls to each to find out. */
  cutByWindow?(): Promise<UiNode[]>;
  /** The part of a node that no scroll area or other ancestor cuts off, where the driver can tell. */
  visiblePart?(node: UiNode): Promise<Rect | undefined>;
  /** Whether one of two nodes is in a layer over the other, as a popup or a sticky header is. */
  areLayered?(a: UiNode, b: UiNode): Promise<boolean>;
}

export interface RowPage extends Look {
  headers: string[];
  total: number;
  rows: UiNode[];
}

/** JSON, in which an object of the app appears as `{ $node }`. The core shows that as a ref, and back. */
export type ObjectValue = null | boolean | number | string | { $node: UiNode } | ObjectValue[] | { [name: string]: ObjectValue };

export interface ObjectAccess {
  props?(node: UiNode): Promise<Record<string, ObjectValue>>;
  /** Signatures, one a method. */
  methods?(node: UiNode): Promise<string[]>;
  /** The file and line that made the node. `folder` is where the caller says the sources are. `checkReadable` throws for a file that is off limits. */
  source?(node: UiNode, folder: string | undefined, checkReadable: (path: string) => void): Promise<string>;
  html?(node: UiNode | undefined): Promise<string>;
  /** Gives the value as read back. Throws `not_applied` where it did not take. */
  set?(node: UiNode, property: string, value: string): Promise<ObjectValue>;
  call?(node: UiNode, method: string, args: ObjectValue[]): Promise<ObjectValue>;
  /** What the password fields hold that a call or a script on this node could give away. */
  passwords?(node: UiNode | undefined): Promise<string[]>;
  script?(node: UiNode | undefined, source: string): Promise<ObjectValue>;
}

export type WindowOperation =
  | { action: "focus" | "minimize" | "maximize" | "restore" | "close" | "float" | "tile"; window: UiNode }
  | { action: "fullscreen"; window: UiNode; on: boolean }
  | ({ action: "move"; window: UiNode } & Pick<Rect, "x" | "y">)
  | ({ action: "resize"; window: UiNode } & Pick<Rect, "width" | "height">)
  | { action: "send_to"; window: UiNode; workspace: string }
  | { action: "workspace"; workspace: string }
  | { action: "launch"; command: string[]; cwd: string }
  | { action: "layout" | "dispatch"; message: string };

export interface WindowControl {
  /** Reads the state back, and throws `not_applied` or `unsupported`. Gives the window as it is afterwards. */
  apply(operation: WindowOperation, signal: AbortSignal): Promise<UiNode | undefined>;
  /** The variables with which another driver reaches the programs behind these windows. */
  readonly environment?: Record<string, string>;
}

export type Selection = "clipboard" | "primary";

export interface Clipboard {
  read(selection: Selection): Promise<string>;
  write(selection: Selection, text: string): Promise<void>;
}

export interface Shell {
  /** Whether a shell is waiting for a command, so that `submit` can wait for its exit code. */
  atPrompt(): Promise<boolean>;
  /**
   * Sends one line and resolves when the command ends, however long that takes. Aborting only stops the wait.
   * A shell that the command ends tells no exit code, unless it was the program itself.
   */
  run(line: string, signal: AbortSignal): Promise<{ output: string; exit_code?: number }>;
}

export interface Tracing {
  start(): Promise<void>;
  /** With no path, the trace is discarded. */
  stop(path: string | undefined): Promise<void>;
}

export interface AccessibilityFinding {
  rule: string;
  impact: string;
  summary: string;
  elements: string[];
}
