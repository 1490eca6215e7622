import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { globSync } from "tinyglobby";
import * as z from "zod";
import { PalpaError } from "../core/errors.ts";
import { REPORT_VERSION, type Report, STATUSES } from "./model.ts";

const list = z.array(z.unknown());
const status = z.enum(STATUSES);
const step = z.looseObject({ index: z.number(), status, title: z.string(), logs: list, warnings: list });
const scenario = z.looseObject({
  name: z.string(),
  status,
  steps: z.array(step),
  tags: list,
  accessibility: list,
  traces: list,
  warnings: list,
});
const shape = z.looseObject({
  version: z.number(),
  id: z.string(),
  started_at: z.string(),
  duration_ms: z.number(),
  warnings: list,
  scenarios: z.array(scenario),
});

export function readReport(path: string): Report {
  let data: unknown;
  try {
    data = JSON.parse(readFileSync(path, "utf8").replace(/^\ufeff/, ""));
  } catch {
    throw new PalpaError("bad_input", `${path} is missing or damaged, and was left as it is. Name the report.json of a run.`);
  }
  if (Reflect.get(Object(data), "version") > REPORT_VERSION)
    throw new PalpaError("unsupported", `${path} is from a newer palpa. Upgrade palpa.`);
  if (!shape.safeParse(data).success) throw new PalpaError("bad_input", `${path} is no report of palpa's. Name the report.json of a run.`);
  return data as Report;
}

function reportsAt(name: string, cwd: string): string[] {
  const stats = statSync(resolve(cwd, name), { throwIfNoEntry: false });
  if (stats?.isFile()) return [resolve(cwd, name)];
  const found = stats
    ? globSync("**/{,palpa-}report.json", { cwd: resolve(cwd, name), absolute: true }).filter(
        (path) => !existsSync(join(dirname(path), `palpa-${basename(path)}`)),
      )
    : globSync(name, { cwd, absolute: true }).filter((path) => path.endsWith("report.json"));
  if (found.length === 0) throw new PalpaError("bad_input", `There is no report.json in ${name}. Name the --report-dir of each shard.`);
  return found.sort();
}

/** The reports of shards as one. A shard that is missing makes it count as interrupted, so that it cannot pass. */
export function mergeReports(into: Report, names: string[], cwd: string, destination: string): Report {
  const paths = names
    .flatMap((name) => reportsAt(name, cwd))
    .filter((path, _, all) => all.length === 1 || resolve(path) !== resolve(destination, "report.json"));
  const parts = [...new Map(paths.map(readReport).map((report) => [report.id, report])).values()].sort(
    (a, b) => (a.shard?.index ?? 0) - (b.shard?.index ?? 0),
  );
  const total = Math.max(...parts.map(({ shard }) => shard?.total ?? 0));
  const isThere = (index: number): boolean => parts.some(({ shard }) => shard?.index === index && shard.total === total);
  const missing = Array.from({ length: total }, (_, at) => at + 1).filter((index) => !isThere(index));
  return {
    ...into,
    started_at: parts.map(({ started_at }) => started_at).sort()[0] ?? into.started_at,
    duration_ms: Math.max(...parts.map(({ duration_ms }) => duration_ms)),
    interrupted: missing.length > 0 || parts.some(({ interrupted }) => interrupted),
    environment: parts[0]?.environment ?? into.environment,
    scenarios: parts.flatMap(({ scenarios }) => scenarios),
    warnings: [
      ...missing.map((index) => `The report of shard ${index}/${total} is missing.`),
      ...parts.flatMap(({ warnings }) => warnings),
    ],
  };
}
