import { join } from "node:path";
import type { ScenarioResult, StepResult } from "../../report/model.ts";
import { checkReadable } from "../../system/file-roots.ts";
import type { ScenarioCall } from "../call.ts";
import { opensApps, type Scenario } from "../format/model.ts";
import { oneLine } from "../format/titles.ts";
import type { ParseOptions } from "../parsing/context.ts";
import { takesStep } from "./filters.ts";
import { type RunInput, timeoutIn } from "./options.ts";
import { runScenario } from "./runner.ts";
import type { RunContext } from "./step.ts";

export function parseOptionsFor(call: ScenarioCall, strict = true): ParseOptions {
  return {
    executor: call.executor("here"),
    variables: call.variables,
    cwd: call.cwd,
    strict,
    checkReadable: (path) => checkReadable(call, path, call.settings.scenarios_dir),
  };
}

/** A file that opens its own apps gets a session of its own, which ends with it. Anything else works on the open apps. */
export async function withExecutor<T>(call: ScenarioCall, scenario: Scenario, work: (context: RunContext) => Promise<T>): Promise<T> {
  const executor = call.executor(scenario.file && opensApps(scenario) ? "apart" : "here");
  if (scenario.file && !opensApps(scenario))
    call.recorder?.unrecorded.add(`${scenario.file} was run on the open apps, and is not among the steps: add an include for it`);
  const [first] = scenario.steps[0]?.actions ?? [];
  if (first && !("command" in first && (first.command === "open" || first.input.app))) executor.holdCurrentApp();
  try {
    return await work({ scenario, executor, signal: call.signal });
  } finally {
    await executor.close();
  }
}

/** What a report says of a scenario that an interrupt kept from starting. */
export function notRun({ name, nameWithoutValues, file, tags, priority, steps }: Scenario): ScenarioResult {
  const skipped = steps.map(
    ({ title, phase }, at): StepResult => ({ index: at + 1, status: "skipped", title, phase, duration_ms: 0, logs: [], warnings: [] }),
  );
  return {
    name: nameWithoutValues ?? name,
    status: "skipped",
    file,
    tags,
    priority,
    flaky: false,
    attempts: 0,
    duration_ms: 0,
    masked: false,
    steps: skipped,
    accessibility: [],
    traces: [],
    warnings: [],
  };
}

/** Runs one scenario, with its retries. Traces go under `folder`. */
export async function replay(call: ScenarioCall, scenario: Scenario, given: RunInput, folder: string): Promise<ScenarioResult> {
  const failures: string[] = [];
  const { secrets } = call.session;
  const tell = ({ index, status, title, warnings }: StepResult): void => {
    const verdict = status === "passed" && warnings.length > 0 ? "passed with a warning" : status;
    call.progress(
      secrets.ownWords(
        `  ${oneLine(`${secrets.mask(scenario.name)} ${index}/${scenario.steps.length} ${verdict}: ${secrets.mask(title)}`)}`,
      ),
    );
  };
  for (;;) {
    const attempt = scenario.file ? { ...scenario, steps: scenario.stepsFor(scenario.row) } : scenario;
    const result = await withExecutor(call, attempt, (context) =>
      runScenario(
        { ...context, updateScreenshots: given.update_screenshots },
        {
          continueOnFail: given.continue_on_fail,
          screenshotEach: given.screenshot_each,
          failOnAppError: given.fail_on_app_error,
          timeoutMs: timeoutIn(given),
          evidence: scenario.file !== undefined,
          traceFolder: given.trace_on_failure ? join(folder, `attempt-${failures.length + 1}`) : undefined,
          takes: (step) => takesStep(given, scenario, step),
          onStep: scenario.file ? tell : undefined,
        },
      ),
    );
    const failed = result.steps.find(({ status }) => status === "failed");
    // A retry sends every action again, which is safe only if the scenario opens its apps anew.
    const mayRetry = scenario.file && opensApps(scenario) && failures.length < (given.retries ?? 0) && !call.signal.aborted;
    if (!failed || !mayRetry)
      return failures.length === 0 ? result : { ...result, attempts: failures.length + 1, flaky: !failed, earlier_failures: failures };
    failures.push(`step ${failed.index}: ${failed.error?.message}`);
  }
}
