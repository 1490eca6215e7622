import { join, resolve } from "node:path";
import { PalpaError, toPalpaError } from "../../core/errors.ts";
import type { Report, ScenarioResult, Status } from "../../report/model.ts";
import { publish, startReport } from "../../report/publish.ts";
import { headlineOf } from "../../report/text.ts";
import { makePrivateFolder } from "../../system/files.ts";
import type { ScenarioCall } from "../call.ts";
import { runsOf } from "../examples.ts";
import type { Scenario } from "../format/model.ts";
import { findScenarios } from "../library.ts";
import { loadScenario } from "../parsing/scenario.ts";
import { parseShard, takesScenario } from "./filters.ts";
import type { RunInput } from "./options.ts";
import { notRun, parseOptionsFor, replay } from "./replay.ts";
import { Worker } from "./workers.ts";

export type Published = Report & { files: Record<string, string> };

/** The report without its pictures, which are in its files. */
export function published(report: Report, files: Record<string, string>): Published {
  const scenarios = report.scenarios.map((scenario) => ({ ...scenario, steps: scenario.steps.map(({ pictures, ...step }) => step) }));
  return { ...report, scenarios, files };
}

function chosen(call: ScenarioCall, given: RunInput): Scenario[] {
  const parsing = parseOptionsFor(call);
  const names = [given.scenario ?? [], given.more ?? []].flat();
  const taken = findScenarios(names, call)
    .flatMap((path) => runsOf(loadScenario(path, parsing)))
    .filter((scenario) => takesScenario(given, scenario));
  if (taken.length === 0)
    throw new PalpaError("bad_input", "The filters leave no scenario to run. Check --tag, --exclude-tag and --priority.");
  return taken;
}

/** A scenario whose process died fails at its first step, and the others go on. */
function lost(scenario: Scenario, error: unknown): ScenarioResult {
  const { steps, ...rest } = notRun(scenario);
  return {
    ...rest,
    status: "failed",
    steps: steps.map((step, at) => (at === 0 ? { ...step, status: "failed", error: toPalpaError(error).toJSON() } : step)),
  };
}

/** How many rows of each status keep their pictures, logs and replies. */
const ROWS_IN_FULL = 50;

/** Past the first rows, only the outcome of each step is kept, so that memory does not grow with pictures. */
function withoutBulk(result: ScenarioResult, kept: Record<Status, number>): ScenarioResult {
  if (kept[result.status]++ < ROWS_IN_FULL) return result;
  const steps = result.steps.map(({ pictures, reply, resolved, ...step }) => ({ ...step, logs: step.error ? step.logs.slice(-5) : [] }));
  return { ...result, steps, accessibility: [] };
}

/** Checks every file, runs them, and writes the reports, also after a cancel. */
export async function runSuite(call: ScenarioCall, given: RunInput): Promise<Published> {
  const { settings, cwd, signal, session } = call;
  const shard = given.shard === undefined ? undefined : parseShard(given.shard);
  const scenarios = chosen(call, given).filter((_, at) => !shard || at % shard.total === shard.index - 1);
  const report = { ...startReport(settings, call.env), shard };
  // The folder is made first, so that a bad path fails before the run and not after it.
  const folder = makePrivateFolder(given.report_dir === undefined ? join(settings.reports_dir, report.id) : resolve(cwd, given.report_dir));
  const results: ScenarioResult[] = [];
  const kept = { passed: 0, failed: 0, skipped: 0 };
  const queue = scenarios.entries();
  const lanes = Math.min(given.parallel ?? 1, scenarios.length);
  const lane = async (): Promise<void> => {
    const worker = lanes > 1 ? new Worker(call) : undefined;
    for (const [at, scenario] of queue) {
      if (signal.aborted) break;
      const traces = join(folder, "traces", `scenario-${at + 1}`);
      const { file, row, name, tags, priority } = scenario;
      const running =
        worker && file
          ? worker.run({ file, row, labels: { name, tags, priority }, given, folder: traces })
          : replay(call, scenario, given, traces);
      const result = await running.catch((error: unknown) => lost(scenario, error));
      results[at] = row ? withoutBulk(result, kept) : result;
      if (scenarios.length > 1) call.progress(headlineOf(result));
    }
    worker?.close();
  };
  await Promise.all(Array.from({ length: lanes }, lane));
  // A secret that a later scenario made known may have shown in an earlier one.
  const whole = session.secrets.maskAll({
    ...report,
    scenarios: scenarios.map((scenario, at) => results[at] ?? notRun(scenario)),
    interrupted: signal.aborted,
    duration_ms: Date.now() - Date.parse(report.started_at),
  });
  return published(whole, publish(whole, { folder, format: given.format, junit: given.junit && resolve(cwd, given.junit) }, settings));
}
