import type { ErrorData } from "../core/errors.ts";

/** A step as a scenario file has it, such as `{ click: 'button "Save"' }`. */
export type WrittenStep = Record<string, unknown>;

export type FindingKind = "crash" | "hang" | "app_error" | "server_error" | "layout" | "accessibility";

export interface Fault {
  kind: FindingKind;
  /** The same for one fault, however it was reached. */
  key: string;
  /** What `key` may be in its place when it comes again. */
  otherKeys?: string[];
  summary: string;
  /** The step that makes a scenario fail on it, where the action alone does not. */
  check?: WrittenStep;
}

export interface Sighted extends Fault {
  /** The actions since the app was started. */
  path: WrittenStep[];
  /** Shorter paths that may lead to it too. */
  shortcuts: WrittenStep[][];
}

export interface Finding extends Omit<Sighted, "shortcuts"> {
  /** False if the time ran out, or the app would not start, before its steps had been done again. */
  replayed: boolean;
  /** It happened again in a fresh start. */
  reproduced: boolean;
  /** No step of `path` can go. */
  minimal: boolean;
  /** The scenario, as a file holds it. */
  text: string;
  error?: ErrorData;
  picture?: { mime: string; data: string };
}

/** The top of a scenario file, with the steps that lead to where exploring starts. */
export interface Start {
  cwd: string;
  variables?: unknown;
  secrets?: unknown;
  steps: unknown[];
}

export interface Plan {
  start: Start;
  seed: number;
  budgetMs: number;
  avoid: string[];
  allowRemote: boolean;
}

export interface Exploration {
  findings: Finding[];
  screens: { title: string; controls: number; picture?: string }[];
  coverage: { screens: number; controls: number; reached: number };
  untried: { control: string; reason: string }[];
  actions: number;
  interrupted: boolean;
  /** The error that ended it before its budget. */
  stopped?: string;
}
