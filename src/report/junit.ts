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

/** A scenario is a test case. An incomplete run gets one more, with an error, since CI would otherwise show it as passed. */
export function junitOf({ scenarios, duration_ms, started_at, interrupted, warnings }: Report): string {
  const errors = Number(interrupted);
  const gap =
    interrupted &&
    xml`    <testcase name="The run is complete" classname="palpa"><error message="The run was interrupted, or a shard is missing.">${warnings.join("\n")}</error></testcase>\n`;
  const counts = xml`tests="${scenarios.length + errors}" failures="${countOf(scenarios, "failed")}" errors="${errors}" skipped="${countOf(scenarios, "skipped")}" time="${seconds(duration_ms)}"`;
  return xml`<?xml version="1.0" encoding="UTF-8"?>\n<testsuites ${counts}>\n  <testsuite name="palpa" timestamp="${started_at.slice(0, 19)}" ${counts}>\n${scenarios.map(caseOf)}${gap}  </testsuite>\n</testsuites>\n`
    .source;
}
