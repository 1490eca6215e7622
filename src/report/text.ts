// A run in words, for a terminal or an agent.
import { renderError } from "../core/errors.ts";
import { withinBudget } from "../core/limits.ts";
import { clip, counted, printable } from "../core/text/quoting.ts";
import { countOf, historyLines, type Report, type ScenarioResult, type StepResult, tallyOf, timeOf } from "./model.ts";

const indented = (text: string): string => text.replace(/^/gm, "  ");

export function headlineOf({ name, status, flaky, steps, duration_ms }: ScenarioResult): string {
  return printable(
    `${flaky ? "flaky" : status}: ${clip(name, 200).replaceAll("\n", " ")} (${countOf(steps, "passed")} of ${counted(steps.length, "step")}, ${timeOf(duration_ms)})`,
  );
}

function failureLines({ index, title, place, error, cause }: StepResult): string[] {
  return [
    `step ${index}: ${title}${place ? ` (${place})` : ""}`,
    error ? clip(renderError(error), 2000) : "",
    cause ? `likely cause: ${cause.summary} ${cause.fix}` : "",
  ].filter(Boolean);
}

function scenarioLines(scenario: ScenarioResult): string {
  const { steps, warnings, traces, earlier_failures = [], flaky } = scenario;
  const lines = [
    ...steps
      .filter(({ status }) => status === "failed")
      .slice(0, 5)
      .flatMap(failureLines),
    ...(flaky ? earlier_failures.map((failure) => `an earlier attempt failed at ${clip(failure, 300)}`) : []),
    ...[...warnings, ...steps.flatMap((step) => step.warnings.map((warning) => `step ${step.index}: ${warning}`))]
      .slice(0, 5)
      .map((warning) => `warning: ${clip(warning, 400)}`),
    ...traces.map((path) => `trace, which may hold secrets: ${path}`),
  ];
  return [headlineOf(scenario), ...lines.map(indented)].join("\n");
}

/** Failures come last, where a terminal leaves them in view. */
export function runText(report: Report, files: Record<string, string>): string {
  const urgentFirst = report.scenarios.toSorted((a, b) => Number(b.status === "failed") - Number(a.status === "failed")).map(scenarioLines);
  const failures = report.scenarios.filter(({ status }) => status === "failed").length;
  const shown = withinBudget(urgentFirst, (text) => text);
  const path = files.html ?? Object.values(files)[0];
  return printable(
    [
      ...(shown.length < urgentFirst.length ? [`… ${urgentFirst.length - shown.length} more scenarios are in the report`] : []),
      ...shown.slice(failures),
      ...shown.slice(0, failures),
      ...historyLines(report).slice(0, 10),
      ...report.warnings.slice(0, 10).map((warning) => `warning: ${warning}`),
      ...(path ? [`report: ${path}`] : []),
      `${tallyOf(report)}${report.interrupted ? ", and the run is incomplete" : ""}`,
    ].join("\n"),
  );
}

/** Each step's reply. Where they do not all fit, the earlier ones shrink to a line. */
export function batchText({ steps, warnings }: ScenarioResult): string {
  const ran = steps.filter(({ attempts }) => attempts !== undefined);
  const words = ({ index, title, reply, error, warnings: own }: StepResult): string =>
    `${index}. ${[reply, error && `${title}\n${renderError(error)}`, ...own].filter(Boolean).join("\n") || `done: ${title}`}`;
  const whole = withinBudget(ran.toReversed(), words).reverse();
  const brief = ran.slice(0, ran.length - whole.length).map((step) => clip(words(step).split("\n")[0] ?? "", 100));
  const failed = steps.filter(({ status }) => status === "failed").map(({ index }) => index);
  const left = steps.length > ran.length ? `; ${counted(steps.length - ran.length, "step")} did not run` : "";
  const end =
    failed.length > 0
      ? `step ${failed.slice(0, 20).join(", ")} of ${steps.length} failed${left}`
      : `${counted(ran.length, "step")} done${left}`;
  const earlier = brief.length > 20 ? [`… ${brief.length - 20} earlier steps`, ...brief.slice(-20)] : brief;
  return printable([...warnings.map((warning) => `warning: ${warning}`), ...earlier, ...whole.map(words), end].join("\n"));
}
