// Each run has a folder of its own, so two runs at once never write the same file.
import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { writeAtomically } from "../system/files.ts";
import { type Comparison, countOf, type Report, STATUSES } from "./model.ts";

const RUN_ID = /^\d{8}-\d{9}-[\da-f]{4}$/;
const TREND = 20;

const summarySchema = z.looseObject({
  version: z.literal(1),
  started_at: z.string(),
  /** Where its reports are. */
  folder: z.string(),
  scenarios: z.array(
    z.looseObject({
      name: z.string(),
      file: z.string().optional(),
      /** Set for a row of `examples`. Rows share a file, so their names tell them apart. */
      data: z.unknown().optional(),
      status: z.enum(STATUSES),
      duration_ms: z.number(),
    }),
  ),
});

export type Summary = z.output<typeof summarySchema> & { id: string };

/** The name of a run's folder. These names sort by time. */
export function newReportId(at: Date): string {
  return `${at
    .toISOString()
    .replace(/[-:.Z]/g, "")
    .replace("T", "-")}-${randomBytes(2).toString("hex")}`;
}

/** Oldest first. A summary that cannot be read is named in `warnings`, and its run is left alone. */
export function readHistory(folder: string): { runs: Summary[]; warnings: string[] } {
  const runs: Summary[] = [];
  const warnings: string[] = [];
  for (const id of existsSync(folder)
    ? readdirSync(folder)
        .filter((name) => RUN_ID.test(name))
        .sort()
    : []) {
    const path = join(folder, id, "summary.json");
    try {
      runs.push({ ...summarySchema.parse(JSON.parse(readFileSync(path, "utf8"))), id });
    } catch {
      // With no summary, the run is still going, or another run has just pruned it.
      if (existsSync(path)) warnings.push(`${path} is damaged or from a newer palpa. It is left alone, and out of the history.`);
    }
  }
  return { runs, warnings };
}

const identityOf = ({ name, file, data }: { name: string; file?: string; data?: unknown }): string =>
  data ? `${file}\n${name}` : (file ?? name);

export function compare(report: Report, earlier: Summary[]): Comparison {
  const own = new Set(report.scenarios.map(identityOf));
  const relevant = earlier
    .map(({ started_at, scenarios }) => ({
      started_at,
      scenarios: scenarios.filter((each) => own.has(identityOf(each)) && each.status !== "skipped"),
    }))
    .filter(({ scenarios }) => scenarios.length > 0);
  const last = new Map(relevant.flatMap(({ scenarios }) => scenarios.map((each) => [identityOf(each), each] as const)));
  const pairs = report.scenarios.flatMap((now) => [last.get(identityOf(now)) ?? []].flat().map((before) => ({ now, before })));
  const went = (from: string, to: string): typeof pairs => pairs.filter(({ now, before }) => before.status === from && now.status === to);
  return {
    newly_failing: went("passed", "failed").map(({ now }) => now.name),
    newly_passing: went("failed", "passed").map(({ now }) => now.name),
    slower: went("passed", "passed")
      .filter(({ now, before }) => now.duration_ms > 2 * before.duration_ms && now.duration_ms - before.duration_ms > 1000)
      .map(({ now, before }) => ({ name: now.name, before_ms: before.duration_ms, now_ms: now.duration_ms })),
    trend: [...relevant, report]
      .slice(-TREND)
      .map(({ started_at, scenarios }) => ({ started_at, passed: countOf(scenarios, "passed"), failed: countOf(scenarios, "failed") })),
  };
}

export function addToHistory(folder: string, report: Report, reportsAt: string, earlier: Summary[], keep: number): void {
  const scenarios = report.scenarios.map(({ name, file, data, status, duration_ms }) => ({
    name,
    file,
    data: data && true,
    status: report.interrupted ? "skipped" : status,
    duration_ms,
  }));
  const summary = { version: 1, started_at: report.started_at, folder: reportsAt, scenarios };
  writeAtomically(join(folder, report.id, "summary.json"), JSON.stringify(summary), { overwrite: true });
  for (const { id } of earlier.slice(0, Math.max(0, earlier.length + 1 - keep))) rmSync(join(folder, id), { recursive: true, force: true });
}
