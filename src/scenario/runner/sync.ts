import { readFileSync } from "node:fs";
import { createTwoFilesPatch } from "diff";
import { PalpaError } from "../../core/errors.ts";
import { escapeVariables } from "../../core/text/quoting.ts";
import type { ScenarioResult } from "../../report/model.ts";
import { readUserFile, writeAtomically } from "../../system/files.ts";
import { singleQuoted, type YamlFile } from "../../system/yaml-file.ts";
import type { Step, StepCommand } from "../format/model.ts";
import { runScenario } from "./runner.ts";
import type { RunContext } from "./step.ts";

export interface Proposal {
  place: string;
  from: string;
  to: string;
  /** The step was run with the new selector. If not, the selector is only the nearest thing on the screen. */
  tried: boolean;
  others: string[];
}

export interface Synced {
  /** The status of the scenario as it was written, so it is `failed` whenever there is a proposal. */
  status: "passed" | "failed";
  proposals: Proposal[];
  diff: string;
  written: boolean;
  /** The first failure that no proposal mends. */
  failure?: { index: number; title: string; message: string };
}

type Edit = { range: [number, number, number]; to: string };

function edited(file: YamlFile, edits: Edit[]): string {
  const quoted = (text: string): string => (/\.json$/i.test(file.name) ? JSON.stringify(text) : singleQuoted(text));
  const distinct = [...new Map(edits.map((edit) => [edit.range[0], edit])).values()].sort((a, b) => b.range[0] - a.range[0]);
  return distinct.reduce((text, { range, to }) => text.slice(0, range[0]) + quoted(escapeVariables(to)) + text.slice(range[1]), file.text);
}

function store(file: YamlFile, text: string): void {
  if (readUserFile(file.name) !== file.text)
    throw new PalpaError("stale", `${file.name} was edited during the replay, and is left as it is. Sync it again.`);
  writeAtomically(file.name, readFileSync(file.name).includes("\r") ? text.replaceAll("\n", "\r\n") : text, { overwrite: true });
}

function failureOf({ steps }: ScenarioResult): Synced["failure"] {
  const failed = steps.find(({ status }) => status === "failed");
  return failed && { index: failed.index, title: failed.title, message: failed.error?.message ?? "" };
}

/** Replays a scenario, and proposes a replacement for each selector that no longer matches. */
export async function syncScenario(context: RunContext, write: boolean): Promise<Synced> {
  const { scenario, executor, signal } = context;
  if (scenario.imported)
    throw new PalpaError("unsupported", `${scenario.file} is a ui-blackbox file. Turn it into a scenario first: palpa import FILE.`);
  const proposals: Proposal[] = [];
  const edits = new Map<string, { file: YamlFile; edits: Edit[] }>();
  const mend = async ({ input, written, source }: StepCommand, step: Step): Promise<string | undefined> => {
    const range = source?.file.rangeOf(source.path);
    // A target with a variable in it stands for many, and one that is expected to be missing needs no mending.
    if (typeof input.target !== "string" || input.target !== written.target || !source || !range || input.count !== undefined)
      return undefined;
    const [best, ...others] = await executor.guess(input.app, input.target, signal);
    if (!best) return undefined;
    proposals.push({
      place: step.place,
      from: input.target,
      to: best.selector,
      tried: best.near,
      others: others.map(({ selector }) => selector),
    });
    const own = edits.get(source.file.name) ?? { file: source.file, edits: [] };
    edits.set(source.file.name, { ...own, edits: [...own.edits, { range, to: best.selector }] });
    return best.near ? best.selector : undefined;
  };
  const result = await runScenario({ ...context, mend }, { evidence: false });
  const changes = [...edits.values()].map(({ file, edits: own }) => ({ file, text: edited(file, own) }));
  if (write) for (const { file, text } of changes) store(file, text);
  const patches = changes.map(({ file, text }) =>
    createTwoFilesPatch(file.name, file.name, file.text, text, undefined, undefined, { context: 1 }).replace(/^(Index.*\n)?=+\n/, ""),
  );
  const status = proposals.length > 0 || result.status === "failed" ? "failed" : "passed";
  return { status, proposals, diff: patches.join(""), written: write && changes.length > 0, failure: failureOf(result) };
}
