import { existsSync } from "node:fs";
import { join } from "node:path";
import { counted } from "../core/text/quoting.ts";
import { STYLE } from "../report/html-assets.ts";
import { badge, list } from "../report/html-step.ts";
import { type Content, html, Markup } from "../report/markup.ts";
import { shortPath } from "../report/model.ts";
import { writeAtomically } from "../system/files.ts";
import type { Exploration, Finding, FindingKind } from "./model.ts";

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
/** A kind becomes a file's name. It comes out of the sandbox, so only these are trusted. */
const KINDS = ["crash", "hang", "app_error", "server_error", "layout", "accessibility"];

export interface SavedFinding {
  kind: FindingKind;
  summary: string;
  /** The path of a scenario that fails for this reason. */
  scenario: string;
  /** False if the budget ended before every step that could go had gone. */
  minimal: boolean;
  /** False if exploring ended before its steps had been done again. */
  replayed: boolean;
}

function findingOf({ kind, summary, text, error, picture, minimal, reproduced }: Finding, path: string): Markup {
  return html`<section class="scenario"><h2>${summary}</h2>${badge("failed", kind)}${reproduced && !minimal && badge("flaky", "not fully shrunk")}
<div class="pair body"><div><span class="faint">${shortPath(path)}</span><pre>${text}</pre>${error && html`<pre>${error.message}</pre>`}</div>
${picture && html`<figure><img alt="The screen at the fault, or just before it" src="data:image/jpeg;base64,${picture.data}"></figure>`}</div></section>`;
}

function pageOf({ findings, screens, coverage, untried, actions, interrupted, stopped }: Exploration, paths: string[]): string {
  const sections = (belongs: (finding: Finding) => boolean): Content[] =>
    findings.flatMap((finding, index) => (belongs(finding) ? [findingOf(finding, paths[index] ?? "")] : []));
  const confirmed = sections(({ reproduced }) => reproduced);
  const gone = sections(({ replayed, reproduced }) => replayed && !reproduced);
  const waiting = sections(({ replayed }) => !replayed);
  const pictures = screens.map(
    ({ title, controls, picture }) =>
      html`<figure>${picture && html`<img loading="lazy" alt="" src="data:image/jpeg;base64,${picture}">`}<figcaption>${title} <span class="faint">${counted(controls, "control")}</span></figcaption></figure>`,
  );
  return html`<!doctype html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}"><title>palpa explore: ${counted(confirmed.length, "finding")}</title><style>${new Markup(STYLE)}</style></head><body>
<header><h1>${counted(confirmed.length, "finding")}</h1><p>${counted(actions, "action")} on ${counted(coverage.screens, "screen")} reached ${coverage.reached} of ${counted(coverage.controls, "control")}.${interrupted && badge("failed", "interrupted")}</p>${stopped && html`<pre>It stopped early: ${stopped}</pre>`}</header>
<main>${confirmed}${gone.length > 0 && html`<h2>Seen once, and not reproduced</h2>${gone}`}
${waiting.length > 0 && html`<h2>Seen once, and not replayed</h2><p>Exploring ended before these had their turn. Run a scenario to see whether its fault comes back.</p>${waiting}`}
<section class="scenario"><h2>Screens</h2><div class="pictures body">${pictures}</div></section>
${untried.length > 0 && html`<section class="scenario"><h2>Controls that were not tried</h2>${list(untried.map(({ control, reason }) => `${control}: ${reason}`))}</section>`}</main></body></html>\n`
    .source;
}

/** Writes a scenario for each finding, and the report. No file that is there already is replaced. */
export function writeExploration(
  exploration: Exploration,
  folder: string,
): { findings: SavedFinding[]; unreproduced: SavedFinding[]; report: string } {
  const free = (stem: string, ending: string): string => {
    let path = join(folder, `${stem}${ending}`);
    for (let number = 2; existsSync(path); number++) path = join(folder, `${stem}-${number}${ending}`);
    return path;
  };
  const saved = exploration.findings.map(({ kind, summary, text, minimal, replayed, reproduced }) => {
    // A run of the folder leaves out a file that starts with an underscore.
    const scenario = free(`${reproduced ? "" : "_"}${KINDS.includes(kind) ? kind : "finding"}`, ".yaml");
    writeAtomically(scenario, text, { overwrite: false });
    return { kind, summary, scenario, minimal, replayed, reproduced };
  });
  const report = free("report", ".html");
  writeAtomically(
    report,
    pageOf(
      exploration,
      saved.map(({ scenario }) => scenario),
    ),
    { overwrite: false },
  );
  const those = (wanted: boolean): SavedFinding[] =>
    saved.flatMap(({ reproduced, ...finding }) => (reproduced === wanted ? [finding] : []));
  return { findings: those(true), unreproduced: those(false), report };
}
