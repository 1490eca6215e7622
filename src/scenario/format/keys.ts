// The keys of a scenario file. The arguments of each step are its command's own.
import * as z from "zod";
import { ACTIONS, type Action } from "../../core/action/request.ts";
import { unnamedArguments } from "../../core/action/shorthand.ts";
import type { CommandSpec } from "./step-executor.ts";

const words = (about: string): z.ZodDefault<z.ZodArray<z.ZodString>> => z.array(z.string()).default([]).describe(about);
const steps = (about: string): z.ZodDefault<z.ZodArray<z.ZodUnknown>> => z.array(z.unknown()).default([]).describe(about);
const values = (about: string): z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>> =>
  z.record(z.string(), z.string()).default({}).describe(about);

export const FORMAT_VERSION = 1;

/** The errors that can follow input and leave the app running. */
export const TOLERABLE = [
  "not_applied",
  "not_found",
  "ambiguous",
  "stale",
  "hidden",
  "covered",
  "disabled",
  "not_editable",
  "dialog_open",
  "expectation_failed",
  "inconclusive",
  "timeout",
  "unsupported",
  "bad_input",
] as const;

export const headerSchema = z.strictObject({
  $schema: z.string().optional().describe("For editors."),
  version: z
    .number()
    .min(1)
    .max(FORMAT_VERSION, "this scenario is from a newer palpa; upgrade palpa")
    .default(1)
    .describe("The format's version."),
  name: z.string().optional().describe("The file's name by default."),
  description: z.string().optional().describe("For people."),
  tags: words("For `--tag` and `--exclude-tag`."),
  priority: z.string().optional().describe("Any word, for `--priority`."),
  cwd: z.string().optional().describe("Where relative paths start; the file's folder by default."),
  variables: values("Values for the variables that are not set."),
  examples: z.unknown().optional().describe("A list of rows, or a CSV file. The scenario runs once a row, with the columns as variables."),
  secrets: words("Variables to treat as secrets, whatever their names."),
  host_logs: words("Hosts whose logs are collected at each step."),
  dismiss_dialogs: z.boolean().default(false).describe("Dismiss a browser's dialog that no step answers."),
  setup: steps("Run first."),
  steps: steps("Run until one fails."),
  teardown: steps("Always run."),
});

export const modifierSchema = z.strictObject({
  title: z.string().optional().describe("What the report calls the step."),
  optional: z.boolean().default(false).describe("A failure skips the step, and the scenario goes on."),
  retry: z.int().min(0).max(100).default(0).describe("Extra attempts. An action that was delivered is never sent again."),
  tolerate: z
    .array(z.enum(TOLERABLE))
    .default([])
    .describe("Errors that are only warnings. But for `not_applied`, only where the step's input was sent."),
  tags: words("The step runs only where the filters take these."),
  priority: z.string().optional().describe("Any word, for `--priority`."),
});

export const includeSchema = z.strictObject({
  file: z.string().describe("Relative to the file that includes it."),
  variables: values("Values for its variables."),
});

export const looseSchema = z.strictObject({
  loose: z.string().describe("In place of `target`: a ui-blackbox selector, which is tried as a test id, a control's name, then text."),
  frames: words("With `loose`: the CSS of each frame on the way in."),
});

/** The steps that are no command. */
export const OWN_KEYWORDS = ["wait", "include", "group"] as const;
/** The commands that cannot be a step. */
const NO_STEPS = ["run", "scenario", "task", "explore"];

export function isAction(word: string): word is Action {
  return ACTIONS.some((action) => action === word);
}

/** Each word that can start a step, with the command behind it. */
export function stepKeywords(commands: CommandSpec[]): Map<string, CommandSpec> {
  const act = commands.filter(({ name }) => name === "act");
  return new Map([
    ...act.flatMap((command) => ACTIONS.map((action) => [action, command] as const)),
    ...commands.filter(({ name }) => !NO_STEPS.includes(name)).map((command) => [command.name, command] as const),
  ]);
}

/** The argument that a step's plain value stands for. */
export function mainArgument(word: string, spec: CommandSpec): string | undefined {
  return isAction(word) ? unnamedArguments(word, 1)[0] : spec.positional?.[0];
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
