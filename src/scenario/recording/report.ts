import { existsSync } from "node:fs";
import { join } from "node:path";
import { PalpaError } from "../../core/errors.ts";
import { causeOf } from "../../report/causes.ts";
import { readHistory } from "../../report/history.ts";
import { readReport } from "../../report/merge.ts";
import type { ScenarioResult, StepResult } from "../../report/model.ts";
import { publish, startReport, writeReports } from "../../report/publish.ts";
import type { ScenarioCall } from "../call.ts";
import { oneLine, titleOf } from "../format/titles.ts";
import { findScenario } from "../library.ts";
import type { Recorded } from "./recorder.ts";

function stepsOf(calls: Recorded[], { session }: ScenarioCall): StepResult[] {
  const logs = session.apps.all().flatMap(({ name, record }) => record.logs.after(0).map((entry) => ({ ...entry, app: name })));
  const steps: StepResult[] = [];
  for (const [at, { command, written, replay, startedAt, duration_ms = 0, reply, error }] of calls.entries()) {
    const until = calls[at + 1]?.startedAt ?? Number.POSITIVE_INFINITY;
    // A value whose action failed may be a password that never reached its field.
    const shown = {
      ...written,
      ...(replay?.target ? { target: replay.target } : {}),
      ...(error && command === "act" ? { value: undefined } : {}),
    };
    const title = oneLine(session.secrets.mask(titleOf(command, shown)));
    const own = logs.filter(({ time }) => time >= startedAt && time < until).slice(-50);
    const step: StepResult = {
      index: at + 1,
      status: error ? "failed" : "passed",
      title,
      phase: "steps",
      duration_ms,
      reply,
      error,
      logs: own,
      warnings: [],
    };
    steps.push(step);
    if (error) step.cause = causeOf(error, steps);
  }
  return steps;
}

/** A report of the calls made so far, failed ones included. */
export async function reportWork(call: ScenarioCall, agent_note: string | undefined): Promise<Record<string, string>> {
  const { recorder, session, settings } = call;
  const calls = recorder?.finished() ?? [];
  const steps = stepsOf(calls, call);
  const last = steps.at(-1);
  if (!last) throw new PalpaError("bad_input", "Nothing has been recorded. Open an app and act on it first.");
  const executor = call.executor("here");
  Object.assign(last, await executor.screenshot(undefined));
  const accessibility = await executor.audit();
  await executor.close();
  const duration_ms = steps.reduce((sum, step) => sum + step.duration_ms, 0);
  const scenario: ScenarioResult = {
    name: "Work so far",
    status: steps.some(({ error }) => error) ? "failed" : "passed",
    tags: [],
    flaky: false,
    attempts: 1,
    duration_ms,
    masked: session.secrets.any,
    steps,
    accessibility,
    traces: [],
    warnings: [],
    agent_note,
  };
  const report = session.secrets.maskAll({ ...startReport(settings, call.env), duration_ms, scenarios: [scenario] });
  return publish(report, { folder: join(settings.reports_dir, report.id) }, settings);
}

/** The reports of a scenario's last run, written again with a note where there is one. */
export function reportRun(call: ScenarioCall, name: string, note: string | undefined): Record<string, string> {
  const file = findScenario(name, call);
  const holdsIt = ({ scenarios }: { scenarios: { file?: string }[] }): boolean => scenarios.some((each) => each.file === file);
  const last = readHistory(call.settings.reports_dir).runs.findLast(holdsIt);
  const report = last && existsSync(join(last.folder, "report.json")) ? readReport(join(last.folder, "report.json")) : undefined;
  if (!last || report?.id !== last.id) throw new PalpaError("not_found", `There is no report of ${name} to add to. Run it first.`);
  for (const scenario of report.scenarios) if (scenario.file === file && note) scenario.agent_note = call.session.secrets.mask(note);
  return writeReports(report, { folder: last.folder });
}
