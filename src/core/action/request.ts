import type { AppContext } from "../call/app-context.ts";
import type { Frame } from "../call/frames.ts";
import type { Element } from "../format/presenter.ts";
import type { AppEvent, ExitStatus, Filter, Input, Spot } from "../model/driver.ts";
import type { Modifier } from "../model/keys.ts";
import type { Point, UiNode } from "../model/node.ts";
import type { Selector } from "../selector/parse.ts";
import type { Preference } from "../selector/resolve.ts";
import type { Changes } from "../view/changes.ts";

export const ACTIONS = [
  "click",
  "double_click",
  "right_click",
  "middle_click",
  "hover",
  "focus",
  "fill",
  "type",
  "press",
  "clear",
  "check",
  "uncheck",
  "select",
  "expand",
  "collapse",
  "scroll",
  "drag",
  "swipe",
  "pinch",
  "upload",
  "accept",
  "dismiss",
  "submit",
] as const;

export type Action = (typeof ACTIONS)[number];

export interface ActionRequest {
  action: Action;
  target?: Selector;
  value?: string;
  files?: string[];
  to?: Selector | Point;
  /** Where in the `to` element a drag ends. */
  position?: "before" | "after";
  toOffset?: Point;
  at?: Point;
  /** The HTTP status of the navigation that the action causes. */
  expectStatus?: number;
  frame?: Frame;
  modifiers: Modifier[];
  /** How long a click stays pressed, or a drag before it moves. */
  holdMs?: number;
  /** A finger does it, and not the mouse. */
  touch?: boolean;
  expect?: Selector;
  timeoutMs: number;
  /** The caller set the wait, so even what rarely clears by itself is waited for. */
  waitsOutObstacles: boolean;
  /** Work out how to replay it, which costs a few queries. */
  recording: boolean;
}

/** What any call that touches an app tells of the consequences. */
export interface Effects {
  app: string;
  changes: Changes;
  events: AppEvent[];
  /** The errors that the app logged meanwhile, by source. */
  logged_errors: Record<string, number>;
  /** False where the app was still changing when the reply was made. */
  settled: boolean;
  /** What the reply could not see, in words. A change there is not among `changes`. */
  not_seen?: string[];
  warnings?: string[];
  url?: string;
  focus?: string;
  ended?: ExitStatus;
}

/** The arguments with which an action replays, in place of refs and pixels. */
export interface Replay {
  target?: string;
  to?: string;
  x?: number;
  y?: number;
  fragile?: boolean;
  /** Names the field, where the value is a secret. */
  secret?: string;
}

export interface Outcome {
  /** As read back. */
  value?: string;
  note?: string;
  output?: string;
  exit_code?: number;
}

export interface ActionResult extends Effects, Outcome {
  action: Action;
  target?: Element;
  replay?: Replay;
}

/** What must hold of a target before an action touches it. */
export interface Requirements {
  /** How to choose among several matches. */
  prefer: Preference[];
  enabled?: boolean;
  editable?: boolean;
  /** A text stands for the field that it labels. */
  takesKeys?: boolean;
  /** In view and not under anything. */
  reachable?: boolean | Preference;
  mayBeHidden?: boolean;
}

export interface ActionTarget {
  node: UiNode;
  spot?: Spot;
}

/** An action under way, as its handler sees it. */
export interface Interaction {
  ctx: AppContext;
  request: ActionRequest;
  /** The checked target, where there is one. */
  node?: UiNode;
  spot?: Spot;
  /** What had the focus before. */
  focused?: UiNode;
  /** The text that was selected before, if the driver tells. */
  selection?: string;
  /** Of the page before the action. */
  url?: string;
  send(input: Input): Promise<void>;
  /** Settles, and looks at a node again until it passes or a short time is up. Gives the last look. */
  readBack(node: UiNode, passes: (now: UiNode) => boolean): Promise<{ now?: UiNode; passed: boolean }>;
}

export interface ActionHandler {
  requires: Requirements;
  target: "required" | "optional" | "or pixels";
  value: "required" | "optional" | "none";
  /** The searches with which `deliver` starts for this target, for a driver that can fetch them early. */
  searches?(node: UiNode, request: ActionRequest): Filter[];
  deliver(interaction: Interaction): Promise<Outcome | undefined>;
}
