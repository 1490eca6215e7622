import { dirname, join } from "node:path";
import type { ActionResult } from "../../core/action/request.ts";
import { hasCode, PalpaError, toPalpaError } from "../../core/errors.ts";
import { pause } from "../../core/waiting.ts";
import type { Scenario, Step, StepAction, StepCommand } from "../format/model.ts";
import type { StepExecutor } from "../format/step-executor.ts";
import { withExactTarget } from "../import/loose.ts";

export interface RunContext {
  scenario: Scenario;
  executor: StepExecutor;
  signal: AbortSignal;
  updateScreenshots?: boolean;
  startedAt?: number;
  /** Offers another target for an action whose own matches nothing. */
  mend?(stepAction: StepCommand, step: Step): Promise<string | undefined>;
}

export interface StepOutcome {
  attempts: number;
  replies: string[];
  warnings: string[];
  error?: PalpaError;
  /** The last target: its ref, or its selector where the action failed. */
  lastTarget?: string;
  resolved?: string;
  diagnosis?: unknown;
  kept?: Record<string, string>;
  /** A picture that the step took itself. */
  picture?: { mime: string; data: string };
}

const DIALOGS_IN_A_ROW = 10;

/** Whether the action checks an exit code. With `app`, it must be that app's, which is the one used last. */
export function expectsExit(action: StepAction | undefined, app?: string): boolean {
  if (!action || !("command" in action) || action.command !== "expect" || action.input.exit_code === undefined) return false;
  return app === undefined || (action.input.app ?? app) === app;
}

async function dismissDialogs({ executor, signal }: RunContext, outcome: StepOutcome): Promise<void> {
  for (let count = 0; count < DIALOGS_IN_A_ROW && executor.apps().length > 0; count++) {
    const dialog = (await executor.matches(undefined, "dialog", false, signal)).find(({ answerable }) => answerable);
    if (!dialog) return;
    await executor.call("act", { action: "dismiss" }, { written: {}, recorded: false }, signal);
    outcome.warnings.push(`An unexpected dialog was dismissed: ${JSON.stringify(dialog.name)}`);
  }
}

async function call(
  { scenario, executor, signal, updateScreenshots, startedAt }: RunContext,
  stepAction: StepCommand,
  outcome: StepOutcome,
  next: StepAction | undefined,
): Promise<void> {
  const { file } = scenario;
  const options = {
    written: stepAction.written,
    variables: stepAction.variables,
    awaited: stepAction.awaited,
    startedAt: file ? startedAt : undefined,
    recorded: !file,
    folder: stepAction.folder,
    baselines: file && join(dirname(file), "baselines"),
    updateScreenshots,
  };
  const input = await withExactTarget(executor, stepAction, signal);
  if (typeof input.target === "string") outcome.lastTarget = input.target;
  const { result, text, failed } = await executor.call(stepAction.command, input, options, signal);
  if (failed) throw new PalpaError("expectation_failed", text);
  const {
    app,
    target,
    mime,
    data,
    exit_code,
    kept,
    warnings = [],
  }: Partial<ActionResult> & { kept?: Record<string, string>; mime?: string; data?: string } = result;
  if (stepAction.command === "act" && exit_code && !expectsExit(next, app))
    throw new PalpaError(
      "expectation_failed",
      `The command exited with code ${exit_code}. If that is meant, follow it with expect: { exit_code: ${exit_code} }.\n${text}`,
      { expected: "exit code 0", actual: `exit code ${exit_code}`, delivered: true },
    );
  if (file && stepAction.command === "act") outcome.warnings.push(...warnings);
  outcome.replies.push(text);
  if (kept) outcome.kept = { ...outcome.kept, ...kept };
  if (target) Object.assign(outcome, { lastTarget: target.ref, resolved: target.line });
  if (stepAction.command === "diagnose") outcome.diagnosis = result;
  if (mime && data) outcome.picture = { mime, data };
}

async function callOrMend(
  context: RunContext,
  step: Step,
  stepAction: StepCommand,
  outcome: StepOutcome,
  next: StepAction | undefined,
): Promise<void> {
  try {
    await call(context, stepAction, outcome, next);
  } catch (error) {
    // The action ended the app, and the next step checks how.
    if (hasCode(error, "app_gone") && error.details.delivered && expectsExit(next)) return;
    const missed = hasCode(error, "not_found", "expectation_failed") && !error.details.delivered && !step.optional;
    const target = missed ? await context.mend?.(stepAction, step) : undefined;
    if (target === undefined) throw error;
    await call(context, { ...stepAction, input: { ...stepAction.input, target } }, outcome, next);
  }
}

/** Runs a step's actions. A retry resumes at the one that failed, and never sends a delivered action again. */
export async function runStep(context: RunContext, step: Step, following: Step | undefined): Promise<StepOutcome> {
  const { scenario, signal } = context;
  const outcome: StepOutcome = { attempts: 1, replies: [], warnings: [] };
  for (let next = 0; next < step.actions.length; ) {
    const stepAction = step.actions[next];
    try {
      if (scenario.dismissDialogs && next === 0) await dismissDialogs(context, outcome);
      if (stepAction)
        await ("wait_ms" in stepAction
          ? pause(stepAction.wait_ms, signal)
          : callOrMend(context, step, stepAction, outcome, step.actions[next + 1] ?? following?.actions[0]));
      next++;
    } catch (thrown) {
      const error = toPalpaError(thrown);
      if (step.tolerate.includes(error.code) && !signal.aborted && (error.code === "not_applied" || error.details.delivered)) {
        outcome.warnings.push(error.message);
        next++;
      } else if (outcome.attempts > step.retry || error.details.delivered || signal.aborted) return { ...outcome, error };
      else outcome.attempts++;
    }
  }
  return outcome;
}
