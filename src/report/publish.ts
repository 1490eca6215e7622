import { arch, release, type } from "node:os";
import { join } from "node:path";
import { messageOf } from "../core/errors.ts";
import { writeAtomically } from "../system/files.ts";
import { VERSION } from "../system/package.ts";
import type { Environment } from "../system/programs.ts";
import type { Settings } from "../system/settings.ts";
import { addToHistory, compare, newRunId, readHistory } from "./history.ts";
import { htmlOf } from "./html.ts";
import { junitOf } from "./junit.ts";
import { markdownOf } from "./markdown.ts";
import { REPORT_VERSION, type Report } from "./model.ts";

export const FORMATS = ["html", "json", "md", "markdown", "junit", "all"] as const;

const FILES = {
  html: ["report.html", htmlOf],
  json: ["report.json", (report: Report) => JSON.stringify(report)],
  md: ["report.md", markdownOf],
  junit: ["junit.xml", junitOf],
} as const;

export interface Destination {
  folder: string;
  format?: (typeof FORMATS)[number][];
  /** One more place for the JUnit file. */
  junit?: string;
}

/** A report that has its id and its start, and no scenarios yet. */
export function startReport({ base_url, viewport }: Settings, env: Environment): Report {
  const startedAt = new Date();
  const known = {
    palpa: VERSION,
    Node: process.versions.node,
    system: `${type()} ${release()} ${arch()}`,
    viewport,
    base_url: base_url?.replace(/\/\/[^/]*@/, "//"),
    commit: env.GITHUB_SHA ?? env.CI_COMMIT_SHA,
  };
  const environment = Object.fromEntries(Object.entries(known).filter((entry): entry is [string, string] => entry[1] !== undefined));
  return {
    version: REPORT_VERSION,
    id: newRunId(startedAt),
    started_at: startedAt.toISOString(),
    duration_ms: 0,
    interrupted: false,
    environment,
    scenarios: [],
    warnings: [],
  };
}

/** Gives the files written, by format. */
export function writeReports(report: Report, { folder, format = ["all"], junit }: Destination): Record<string, string> {
  const wanted = new Set<string>(format.map((name) => (name === "markdown" ? "md" : name)));
  if (junit === "") wanted.add("junit");
  const written: Record<string, string> = {};
  for (const [name, [file, render]] of Object.entries(FILES)) {
    const own = name === "junit" ? junit : undefined;
    for (const path of [...(wanted.has(name) || wanted.has("all") ? [join(folder, file)] : []), ...(own ? [own] : [])]) {
      writeAtomically(path, render(report), { overwrite: true });
      written[name] = path;
    }
  }
  return written;
}

/** Compares a run with those before it, adds it to them, and writes its reports. */
export function publish(report: Report, destination: Destination, { reports_dir, keep_runs }: Settings): Record<string, string> {
  try {
    const { runs, warnings } = readHistory(reports_dir);
    report.warnings.push(...warnings);
    report.history = compare(report, runs);
    addToHistory(reports_dir, report, destination.folder, runs, keep_runs);
  } catch (error) {
    report.warnings.push(`This run is not in the history: ${messageOf(error)}`);
  }
  return writeReports(report, destination);
}
