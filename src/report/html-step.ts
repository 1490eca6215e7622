import { atLeast } from "../core/model/logs.ts";
import { counted } from "../core/text/quoting.ts";
import type { Diagnosis } from "../diagnosis/model/diagnosis.ts";
import { type Content, html, Markup } from "./markup.ts";
import { type ScenarioResult, type StepResult, shortPath, timeOf } from "./model.ts";
import { promptFor } from "./prompt.ts";
import { waitGraphSvg } from "./wait-graph.ts";

const MARKS = { passed: "✓", failed: "✗", skipped: "–" };
const CAPTIONS: Record<string, string> = {
  screen: "The screen after the step",
  baseline: "Baseline",
  actual: "Actual",
  difference: "Difference",
};

export const badge = (kind: string, text: string = kind): Markup => html` <span class="badge ${kind}">${text}</span>`;
export const list = (lines: string[]): Content => lines.length > 0 && html`<ul>${lines.map((line) => html`<li>${line}</li>`)}</ul>`;
const block = (title: string, text: string | undefined): Content =>
  Boolean(text) && html`<div><span class="faint">${title}</span><pre>${text}</pre></div>`;

/** The errors that the apps logged in this step and the two before it. */
function appErrorsOf({ steps }: ScenarioResult, { index }: StepResult): string {
  const recent = steps.filter((step) => step.index <= index && step.index > index - 3);
  const errors = recent.flatMap((step) =>
    step.logs
      .filter(({ level }) => atLeast(level, "error"))
      .map(({ app, source, text }) => `step ${step.index}, ${app} ${source}: ${text}`),
  );
  return errors.slice(-10).join("\n");
}

function failureOf(scenario: ScenarioResult, step: StepResult, pictures: Content): Content {
  const { error, cause } = step;
  if (!error) return undefined;
  return html`<div class="failure">
<div class="pair">${block("Expected", error.expected)}${block("Actual", error.actual)}</div>
${block(`Error ${error.code}`, error.message)}${pictures}${block("The app's errors", appErrorsOf(scenario, step))}${waitGraphOf(error.diagnosis)}
${cause && html`<p><b>Likely cause</b>${badge("failed", cause.severity)} ${cause.summary}</p><p><b>Suggested fix</b> ${cause.fix}</p>`}
<p><button data-prompt="${promptFor(scenario, step)}">Copy as a prompt</button> <span class="faint">The cause and the fix come from rules.</span></p></div>`;
}

function waitGraphOf(diagnosis: unknown): Content {
  return Array.isArray(Reflect.get(Object(diagnosis), "edges")) && new Markup(waitGraphSvg(diagnosis as Diagnosis));
}

export function stepOf(scenario: ScenarioResult, step: StepResult, id: string): Markup {
  const { index, status, title, phase, place, duration_ms, attempts = 1, resolved, reply, logs, warnings, pictures = {}, masked } = step;
  const logLines = logs.map(({ app, level, source, text }) => `${app} ${level} ${source}: ${text}`);
  const figures = Object.entries(pictures).map(
    ([kind, { mime, data }]) =>
      html`<figure><img loading="lazy" alt="${CAPTIONS[kind] ?? kind}" src="data:${mime};base64,${data}"><figcaption class="faint">${CAPTIONS[kind] ?? kind}</figcaption></figure>`,
  );
  const gallery = figures.length > 0 && html`<div class="pictures">${figures}</div>`;
  const badges = [
    phase !== "steps" && badge("skipped", phase),
    attempts > 1 && badge("flaky", counted(attempts, "attempt")),
    warnings.length > 0 && badge("flaky", "warning"),
    masked && badge("skipped", "masked"),
  ];
  return html`<details class="step" id="${id}"${status === "failed" && new Markup(" open")}><summary><span class="number faint">${index}</span><b class="${status}" role="img" aria-label="${status}">${MARKS[status]}</b><span class="title">${title}${badges}</span><span class="faint">${status === "skipped" && !duration_ms ? "skipped" : timeOf(duration_ms)}</span></summary><div class="body">${[
    failureOf(scenario, step, gallery),
    list(warnings),
    block("The selector resolved to", resolved),
    block("What changed", reply),
    waitGraphOf(step.diagnosis),
    block("Logs", logLines.join("\n")),
    !step.error && gallery,
  ]}<p class="faint">${shortPath(place)}</p></div></details>\n`;
}
