import { html as xml } from "./markup.ts";
import { countOf, type Report, type ScenarioResult } from "./model.ts";
import { promptFor } from "./prompt.ts";

const seconds = (ms: number): string => (ms / 1000).toFixed(3);

function caseOf(scenario: ScenarioResult): ReturnType<typeof xml> {
  const { name, file, status, steps, duration_ms, earlier_failures = [], flaky } = scenario;
  const failures = steps.filter((step) => step.status === "failed");
  const [first] = failures;
  return xml`    <testcase name="${name}" classname="${file ?? "palpa"}" time="${seconds(duration_ms)}">${[
    status === "skipped" && xml`<skipped/>`,
    first &&
      xml`<failure type="${first.error?.code}" message="step ${first.index}: ${first.error?.message.split("\n")[0]}">${failures.map((step) => promptFor(scenario, step)).join("\n\n")}</failure>`,
    flaky && earlier_failures.map((message) => xml`<flakyFailure type="retry" message="${message}"/>`),
  ]}<system-out>${steps.map((step) => `${step.index}. ${step.status} ${step.title}`).join("\n")}</system-out></testcase>\n`;
}

/** A scenario is a test case. */
export function junitOf({ scenarios, duration_ms, started_at }: Report): string {
  const counts = xml`tests="${scenarios.length}" failures="${countOf(scenarios, "failed")}" errors="0" skipped="${countOf(scenarios, "skipped")}" time="${seconds(duration_ms)}"`;
  return xml`<?xml version="1.0" encoding="UTF-8"?>\n<testsuites ${counts}>\n  <testsuite name="palpa" timestamp="${started_at.slice(0, 19)}" ${counts}>\n${scenarios.map(caseOf)}  </testsuite>\n</testsuites>\n`
    .source;
}
