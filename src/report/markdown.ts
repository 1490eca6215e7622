import { printable } from "../core/text/quoting.ts";
import { historyLines, type Report, type ScenarioResult, type StepResult, tallyOf, timeOf } from "./model.ts";

/** Text that stays text, on one line. */
const plain = (text: string): string =>
  printable(text)
    .replace(/\s+/g, " ")
    .replace(/[\\`*_[\]<>|#~&!$@]|:(?=\/\/)/g, "\\$&");

function fenced(text: string): string {
  const fence = "`".repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}text\n${printable(text)}\n${fence}`;
}

function failureOf({ index, title, error, cause }: StepResult): string[] {
  return [
    `### Step ${index} failed: ${plain(title)}`,
    fenced(`error ${error?.code}: ${error?.message}`),
    ...(cause ? [`**Likely cause (${cause.severity}):** ${plain(cause.summary)}`, `**Suggested fix:** ${plain(cause.fix)}`] : []),
  ];
}

function sectionOf({ name, status, flaky, duration_ms, steps, accessibility, agent_note, warnings }: ScenarioResult): string[] {
  const rows = steps.map((step) => `| ${step.index} | ${step.status} | ${plain(step.title)} | ${timeOf(step.duration_ms)} |`);
  const notes = [...warnings, ...steps.flatMap((step) => step.warnings.map((warning) => `Step ${step.index}: ${warning}`))];
  const findings = accessibility.map(
    ({ impact, summary, elements }) => `Accessibility, ${impact}: ${summary} (${elements.slice(0, 3).join("; ")})`,
  );
  return [
    `## ${plain(name)}: ${flaky ? "flaky" : status}, ${timeOf(duration_ms)}`,
    ...steps.filter((step) => step.status === "failed").flatMap(failureOf),
    ...(agent_note ? [`**An agent's own analysis:** ${plain(agent_note)}`] : []),
    ["| Step | Status | What | Time |", "|---|---|---|---|", ...rows].join("\n"),
    [...notes, ...findings].map((line) => `- ${plain(line)}`).join("\n"),
  ];
}

export function markdownOf(report: Report): string {
  const head = `${tallyOf(report)} in ${timeOf(report.duration_ms)}, at ${report.started_at}${report.interrupted ? ". The run was interrupted" : ""}.`;
  const news = [...historyLines(report), ...report.warnings].map((line) => `- ${plain(line)}`).join("\n");
  return `${["# palpa report", head, news, ...report.scenarios.flatMap(sectionOf)].filter(Boolean).join("\n\n")}\n`;
}
