import { createHash } from "node:crypto";
import { clip, counted } from "../core/text/quoting.ts";
import { SCRIPT, STYLE } from "./html-assets.ts";
import { badge, list, stepOf } from "./html-step.ts";

import { type Content, html, Markup } from "./markup.ts";
import { countOf, historyLines, type Report, type ScenarioResult, shortPath, tallyOf, timeOf } from "./model.ts";

// Nothing is fetched, and no script but ours runs, whatever an app put in its text.
const POLICY = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${createHash("sha256").update(SCRIPT).digest("base64")}'`;

const labelsOf = ({ tags, priority }: ScenarioResult): string[] => [...tags, ...(priority ? [priority] : [])];

function accessibilityOf({ accessibility }: ScenarioResult): Content {
  const findings = accessibility.map(
    ({ rule, impact, summary, elements }) =>
      html`<p>${badge("flaky", impact)} ${summary} <span class="faint">${rule}</span></p><pre>${elements.join("\n")}</pre>`,
  );
  return (
    findings.length > 0 &&
    html`<details class="step"><summary><span class="title flaky">Accessibility: ${counted(findings.length, "finding")}</span></summary><div class="body">${findings}</div></details>`
  );
}

function valuesOf(title: string, values: Record<string, string> = {}): Content {
  const entries = Object.entries(values).map(([name, value]) => html`<dt>${name}</dt><dd>${clip(value, 500)}</dd>`);
  return entries.length > 0 && html`<h3>${title}</h3><dl>${entries}</dl>`;
}

function scenarioOf(scenario: ScenarioResult, number: number, open: boolean): Markup {
  const {
    name,
    status,
    flaky,
    description,
    file,
    duration_ms,
    steps,
    masked,
    traces,
    warnings,
    earlier_failures = [],
    agent_note,
  } = scenario;
  const idOf = (index: number): string => `s${number}-${index}`;
  const film = steps
    .filter(({ pictures }) => pictures)
    .map(({ index, status: own }) => html`<a class="${own}" href="#${idOf(index)}"><img loading="lazy" alt="">step ${index}</a>`);
  const notes = [
    ...warnings,
    ...earlier_failures.map((failure, attempt) => `Attempt ${attempt + 1} failed at ${failure}`),
    ...traces.map((path) => `A Playwright trace, which may hold secrets, is in ${path}`),
  ];
  const stepsWith = (wanted: boolean): Markup[] =>
    steps.filter((step) => (step.status === "failed") === wanted).map((step) => stepOf(scenario, step, idOf(step.index)));
  const [failures, others] = [stepsWith(true), stepsWith(false)];
  const filmstrip = film.length > 0 && html`<nav class="film" aria-label="Filmstrip ${number + 1}">${film}</nav>`;
  const values = [valuesOf("The row's data", scenario.data), valuesOf("Kept values", Object.assign({}, ...steps.map(({ kept }) => kept)))];
  const rest =
    failures.length > 0
      ? others.length > 0 &&
        html`<details class="rest"><summary>${counted(others.length, "other step")}</summary>${filmstrip}${others}</details>`
      : [filmstrip, others];
  const state = flaky ? "flaky" : status;
  return html`<details class="scenario" data-status="${state}" data-tags="${JSON.stringify(labelsOf(scenario))}"${open && new Markup(" open")}>
<summary><h2>${name}</h2>${badge(state)}${masked && badge("skipped", "secrets masked")}${labelsOf(scenario).map((label) => badge("skipped", label))}
<span class="faint">${countOf(steps, "passed")} of ${counted(steps.length, "step")} passed, ${timeOf(duration_ms)}</span></summary>
<p class="faint" title="${file}">${description} ${shortPath(file)}</p>${agent_note && html`<p>${badge("flaky", "an agent's own analysis")}</p><pre>${agent_note}</pre>`}${failures}${values}${list(notes)}
${rest}${accessibilityOf(scenario)}</details>\n`;
}

function trendOf({ history }: Report): Content {
  const runs = history?.trend ?? [];
  const bars = runs.map(
    ({ started_at, passed, failed }) =>
      html`<span title="${started_at}: ${passed} passed, ${failed} failed"><i class="failed" style="flex:${failed}"></i><i class="passed" style="flex:${passed}"></i></span>`,
  );
  const label = `${runs.filter(({ failed }) => failed === 0).length} of the last ${runs.length} runs passed`;
  return (
    runs.length > 1 && html`<div><div class="trend" role="img" aria-label="${label}">${bars}</div><span class="faint">${label}</span></div>`
  );
}

/** One file that needs nothing else. Failed scenarios come first. */
export function htmlOf(report: Report): string {
  const { scenarios, started_at, duration_ms, interrupted, environment, warnings } = report;
  const [passed, failed] = [countOf(scenarios, "passed"), countOf(scenarios, "failed")];
  const options = (values: string[]): Content => values.map((value) => html`<option>${value}</option>`);
  const ordered = [...scenarios.filter(({ status }) => status === "failed"), ...scenarios.filter(({ status }) => status !== "failed")];
  return html`<!doctype html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}"><title>palpa report: ${tallyOf(report)}</title><style>${new Markup(STYLE)}</style></head><body>
<header><div class="top"><div><h1>palpa report</h1><p>${tallyOf(report)}${interrupted && badge("failed", "interrupted")} <span class="faint">${started_at.slice(0, 19).replace("T", " ")} UTC, ${timeOf(duration_ms)}</span></p></div>
${trendOf(report)}<div><div class="rate ${failed > 0 ? "failed" : "passed"}">${passed + failed > 0 ? Math.floor((100 * passed) / (passed + failed)) : 0}%</div><span class="faint">pass rate</span></div></div>
${list([...historyLines(report), ...warnings])}</header>
<main><div class="filters"><select id="status" aria-label="Status"><option value="">any status</option>${options(["failed", "passed", "flaky", "skipped"])}</select>
<select id="tag" aria-label="Tag"><option value="">any tag</option>${options([...new Set(scenarios.flatMap(labelsOf))])}</select>
<input id="words" type="search" aria-label="Search" placeholder="Search scenarios and steps"></div>
${ordered.map((scenario, number) => scenarioOf(scenario, number, scenario.status === "failed" || scenarios.length === 1))}</main>
<footer><h2>Environment</h2><dl>${Object.entries(environment).map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl></footer>
<script>${new Markup(SCRIPT)}</script></body></html>\n`.source;
}
