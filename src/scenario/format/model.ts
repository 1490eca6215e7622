import type { ErrorCode } from "../../core/errors.ts";
import type { Variables } from "../../system/variables.ts";
import type { YamlFile } from "../../system/yaml-file.ts";

export type Arguments = Record<string, unknown>;

/** One call of a command, with its variables filled in. */
export interface StepCommand {
  command: string;
  input: Arguments;
  /** The arguments before variables were filled in. */
  written: Arguments;
  variables: Variables;
  /** The names in it that earlier steps keep with `into`. `input` has a stand-in for each. */
  awaited: string[];
  /** Where relative paths start. A batch has none. */
  folder?: string;
  /** In place of a target: a ui-blackbox selector, and the frames to look in. */
  loose?: { selector: string; frames: string[] };
  /** Where the target is written, so that `sync` can replace it. */
  source?: { file: YamlFile; path: PropertyKey[] };
}

export type StepAction = StepCommand | { wait_ms: number };
export type Phase = "setup" | "steps" | "teardown";

export interface Step {
  title: string;
  phase: Phase;
  /** `file:line:column` */
  place: string;
  /** More than one for a `group`. */
  actions: StepAction[];
  optional: boolean;
  retry: number;
  /** These errors are only warnings. */
  tolerate: ErrorCode[];
  tags: string[];
  priority?: string;
}

/** One row of a scenario's examples. */
export interface Row {
  /** From 1. */
  number: number;
  values: Record<string, string>;
  /** `file:line` of the header. */
  header: string;
}

export interface Scenario {
  /** Its examples. The steps are those of `row`, which is the first until another is chosen. */
  rows?: Row[];
  row?: Row;
  /** The steps for another run: with a new `RUN_ID`, and the values of this row. */
  stepsFor(row: Row | undefined): Step[];
  name: string;
  /** The name of a row that did not run. Only a run tells which of its values are secrets. */
  nameWithoutValues?: string;
  description?: string;
  /** A batch has none. */
  file?: string;
  tags: string[];
  priority?: string;
  steps: Step[];
  /** The hosts whose logs are collected at each step. */
  hosts: string[];
  dismissDialogs: boolean;
  /** The variables that it declares as secrets. */
  secretNames: string[];
  /** It was in the format of ui-blackbox. */
  imported: boolean;
  warnings: string[];
}

export function opensApps({ steps }: Scenario): boolean {
  return steps.some(({ actions }) => actions.some((stepAction) => "command" in stepAction && stepAction.command === "open"));
}
