import { existsSync, readFileSync } from "node:fs";
import { hasCode, PalpaError } from "../../core/errors.ts";
import type { LogEntry } from "../../core/model/logs.ts";
import { clip } from "../../core/text/quoting.ts";
import { causeOf } from "../../report/causes.ts";
import type { ScenarioResult, StepResult } from "../../report/model.ts";
import { shownValues } from "../examples.ts";
import type { Step } from "../format/model.ts";
import type { AppFaults } from "../format/step-executor.ts";
import { oneLine } from "../format/titles.ts";
import { expectsExit, type RunContext, runStep, type StepOutcome } from "./step.ts";

export interface RunOptions {
  continueOnFail?: boolean;
  screenshotEach?: boolean;
  failOnAppError?: boolean;
  /** The time limit of the whole scenario, without its tear-down. */
  timeoutMs?: number;
  /** Gather pictures and accessibility findings for a report. */
  evidence: boolean;
  /** Where a trace goes if the scenario fails. With none, nothing is traced. */
  traceFolder?: string;
  /** Whether the filters take a step. */
  takes?(step: Step): boolean;
  onStep?(result: StepResult): void;
}

const LOGS_A_STEP = 50;
/** The time limit of each step of a tear-down, which also runs after a cancel. */
const TEARDOWN_MS = 60_000;

class ScenarioRun {
  readonly results: StepResult[] = [];
  readonly findings = new Map<string, ScenarioResult["accessibility"][number]>();
  private readonly errorCounts: Map<string, number>;
  private readonly deadline: AbortSignal | undefined;

  constructor(
    private readonly context: RunContext,
    private readonly options: RunOptions,
  ) {
    this.errorCounts = new Map(context.executor.apps().map(({ name, errors }) => [name, errors]));
    this.deadline = options.timeoutMs === undefined ? undefined : AbortSignal.timeout(options.timeoutMs);
  }

  async all(): Promise<void> {
    const { scenario, signal } = this.context;
    const { continueOnFail, takes, onStep } = this.options;
    const untilDeadline = this.deadline ? AbortSignal.any([signal, this.deadline]) : signal;
    const exitChecks = [...scenario.steps.entries()].filter(([, { actions }]) => actions.some((action) => expectsExit(action)));
    let stopped = false;
    await this.hostLogs([]);
    for (const [position, step] of scenario.steps.entries()) {
      const { title, phase, place, tags, priority, optional } = step;
      const result: StepResult = {
        index: position + 1,
        status: "skipped",
        title,
        phase,
        place,
        tags,
        priority,
        optional,
        duration_ms: 0,
        logs: [],
        warnings: [],
      };
      this.results.push(result);
      if ((stopped && phase !== "teardown") || takes?.(step) === false) continue;
      const own = phase === "teardown" ? AbortSignal.timeout(TEARDOWN_MS) : untilDeadline;
      const startedAt = Date.now();
      const willRun = (each: Step): boolean => (!stopped || each.phase === "teardown") && takes?.(each) !== false;
      let next = position + 1;
      while (scenario.steps[next] && !willRun(scenario.steps[next] as Step)) next++;
      const outcome = await runStep({ ...this.context, signal: own }, step, scenario.steps[next]);
      const isExitAwaited = exitChecks.some(([place, check]) => place > position && willRun(check));
      const faults = await this.context.executor.appFaults(!outcome.error && isExitAwaited);
      await this.recordOutcome(step, result, outcome, faults, startedAt, own);
      await this.gatherEvidence(step, scenario.steps[position + 1], result, outcome);
      stopped ||= result.status === "failed" && (!continueOnFail || phase === "setup" || untilDeadline.aborted);
      onStep?.(result);
    }
    await this.failOnLateFault();
  }

  /** An app may have died while the last evidence was gathered, or with an exit code that a skipped step was to check. */
  private async failOnLateFault(): Promise<void> {
    const { error } = await this.context.executor.appFaults(false);
    const last = this.results.findLast(({ attempts }) => attempts !== undefined);
    if (!error || !last || last.status === "failed") return;
    last.status = "failed";
    last.error = error.toJSON();
    last.cause = causeOf(last.error, this.results);
  }

  private async recordOutcome(
    step: Step,
    result: StepResult,
    outcome: StepOutcome,
    faults: AppFaults,
    startedAt: number,
    signal: AbortSignal,
  ): Promise<void> {
    const { executor } = this.context;
    result.duration_ms = Date.now() - startedAt;
    if (this.options.traceFolder) await executor.startTraces();
    result.logs = [...executor.newLogs(), ...(await this.hostLogs(result.warnings))].slice(-LOGS_A_STEP);
    result.warnings.push(...outcome.warnings, ...faults.warnings);
    // The app's own fault is the cause of whatever else went wrong, and no optional step excuses it.
    const tellsOfExit = hasCode(outcome.error, "app_gone") || (outcome.error && step.actions.some((action) => expectsExit(action)));
    const fault = tellsOfExit && hasCode(faults.error, "app_gone") ? outcome.error : faults.error;
    Object.assign(result, {
      attempts: outcome.attempts,
      reply: outcome.replies.join("\n"),
      resolved: outcome.resolved,
      diagnosis: outcome.diagnosis,
      kept: outcome.kept,
    });
    const timedOut = outcome.error && signal.aborted && this.deadline?.aborted;
    const uncaught = this.uncaughtError(result);
    const error = timedOut
      ? new PalpaError(
          "timeout",
          `The scenario took more than its ${this.options.timeoutMs} ms. Raise --timeout, or see what this step waits for.`,
        )
      : (fault ?? (step.optional ? uncaught : undefined) ?? outcome.error ?? uncaught);
    const isExcused = step.optional && !signal.aborted && !fault && !uncaught && !error?.details.status;
    result.status = !error ? "passed" : isExcused ? "skipped" : "failed";
    if (error && result.status === "skipped") result.warnings.push(`This optional step was skipped: ${error.message}`);
    if (!error || result.status !== "failed") return;
    result.error = error.toJSON();
    result.cause = causeOf(result.error, this.results);
  }

  /** An uncaught error that an app has had since the step before is a warning, or with `failOnAppError` the step's error. */
  private uncaughtError({ logs, warnings }: StepResult): PalpaError | undefined {
    const apps = this.context.executor.apps();
    const faulty = apps.find(({ name, errors }) => errors > (this.errorCounts.get(name) ?? 0));
    for (const { name, errors } of apps) this.errorCounts.set(name, errors);
    if (!faulty) return undefined;
    const actual = oneLine(
      logs.findLast(({ level, source }) => level === "error" && source !== "network")?.text ?? "an uncaught error",
      300,
    );
    const fact = `${faulty.name} had an uncaught error: ${actual}`;
    if (this.options.failOnAppError)
      return new PalpaError("expectation_failed", `${fact}. Mend the app.`, { expected: "no uncaught error", actual });
    warnings.push(fact);
    return undefined;
  }

  /** What each host has logged since this was last asked, by its own clock. */
  private async hostLogs(warnings: string[]): Promise<StepResult["logs"]> {
    const { scenario, executor, signal } = this.context;
    const collected = scenario.hosts.map(async (host) => {
      try {
        const reply = await executor.call("logs", { host, since: "last", limit: LOGS_A_STEP }, { written: {}, recorded: false }, signal);
        const { entries = [] }: { entries?: LogEntry[] } = reply.result;
        return entries.map((entry) => ({ ...entry, app: host }));
      } catch (error) {
        warnings.push(`The logs of ${host} could not be read: ${error instanceof Error ? error.message : error}`);
        return [];
      }
    });
    return (await Promise.all(collected)).flat();
  }

  private async gatherEvidence(step: Step, next: Step | undefined, result: StepResult, outcome: StepOutcome): Promise<void> {
    const { executor, signal } = this.context;
    const { lastTarget, picture } = outcome;
    if (picture) result.pictures = { screen: picture };
    if (!this.options.evidence || signal.aborted) return;
    const failed = result.status === "failed";
    const leavesApp = next?.actions.some(
      (stepAction) => "command" in stepAction && (stepAction.command === "close" || stepAction.command === "open"),
    );
    const isLastLook = step.phase !== "teardown" && (!next || next.phase === "teardown" || leavesApp);
    const answers = !failed || !["app_hung", "app_gone"].includes(result.error?.code ?? "");
    if (answers && !picture && (failed || isLastLook || this.options.screenshotEach))
      Object.assign(result, await executor.screenshot(lastTarget));
    for (const [kind, path] of Object.entries(result.error?.pictures ?? {}))
      if (existsSync(path))
        result.pictures = { ...result.pictures, [kind]: { mime: "image/png", data: readFileSync(path).toString("base64") } };
    if (!answers || !(failed || isLastLook)) return;
    for (const finding of await executor.audit()) {
      const elements = [...new Set([...(this.findings.get(finding.rule)?.elements ?? []), ...finding.elements])];
      this.findings.set(finding.rule, { ...finding, elements: elements.slice(0, 20) });
    }
  }
}

/** Runs a scenario once. The result holds no secret. */
export async function runScenario(context: RunContext, options: RunOptions): Promise<ScenarioResult> {
  const { scenario, executor } = context;
  const startedAt = Date.now();
  const run = new ScenarioRun({ ...context, startedAt }, options);
  await run.all();
  const failed = run.results.some(({ status }) => status === "failed");
  const { name, description, file, tags, priority, warnings } = scenario;
  const result: ScenarioResult = {
    name,
    status: failed ? "failed" : "passed",
    description,
    file,
    data: scenario.row && shownValues(scenario.row, scenario.secretNames),
    tags,
    priority,
    flaky: !failed && run.results.some(({ status, attempts = 1 }) => status === "passed" && attempts > 1),
    attempts: 1,
    duration_ms: Date.now() - startedAt,
    masked: executor.secrets.any,
    steps: run.results,
    accessibility: [...run.findings.values()],
    traces: options.traceFolder ? await executor.stopTraces(failed ? options.traceFolder : undefined) : [],
    warnings,
  };
  const masked = executor.secrets.maskAll(result);
  for (const step of masked.steps)
    Object.assign(step, { title: oneLine(step.title), reply: step.reply && (file ? clip(step.reply, 4000) : step.reply) });
  return masked;
}
