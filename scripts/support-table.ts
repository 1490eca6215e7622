import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { table } from "./tables.ts";

interface Results {
  name: string;
  outcomes: Record<string, string>;
  absent?: Record<string, string>;
}

const KEPT = "test/contract/results.json";
const FRESH = "test-results/contract";
const MARKS: Record<string, string> = { passed: "yes", unsupported: "says no", failed: "**fails**" };

const read = <T>(path: string): T => JSON.parse(readFileSync(path, "utf8"));

/** Takes over the results of each whole run of the contract suite. Those of a tier that did not run stay. */
export function keepResults(cases: string[]): void {
  const fresh = (existsSync(FRESH) ? readdirSync(FRESH) : []).map((name) => read<Results>(`${FRESH}/${name}`));
  const whole = fresh.filter(({ outcomes, absent }) => cases.every((id) => outcomes[id] ?? absent?.[id]));
  const all = new Map([...read<Results[]>(KEPT), ...whole].map((results) => [results.name, results]));
  writeFileSync(
    KEPT,
    `${JSON.stringify(
      [...all.values()].sort((a, b) => a.name.localeCompare(b.name)),
      undefined,
      2,
    )}\n`,
  );
}

export function supportTables(cases: { id: string; title: string }[]): string {
  const all = read<Results[]>(KEPT);
  const reasons = [...new Set(all.flatMap(({ absent = {} }) => Object.values(absent)))];
  const cell = ({ outcomes, absent = {} }: Results, id: string): string =>
    MARKS[outcomes[id] ?? ""] ?? `no (${reasons.indexOf(absent[id] ?? "") + 1})`;
  const rowsFor = (targets: Results[]): string =>
    table(
      ["Case", ...targets.map(({ name }) => name)],
      cases.map(({ id, title }) => [title, ...targets.map((each) => cell(each, id))]),
    );
  const underWine = all.filter(({ name }) => /Wine/.test(name));
  return [
    "## On Linux",
    rowsFor(all.filter((each) => !underWine.includes(each))),
    "## Under Wine, with palpa on Windows Node",
    rowsFor(underWine),
    "## Why not",
    reasons.map((reason, at) => `${at + 1}. ${reason}`).join("\n"),
  ].join("\n\n");
}
