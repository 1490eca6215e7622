import { statSync } from "node:fs";
import { arch, release, type } from "node:os";
import { basename, join } from "node:path";
import { messageOf } from "../core/errors.ts";
import { readStart, writeAtomically } from "../system/files.ts";
import { VERSION } from "../system/package.ts";
import type { Environment } from "../system/programs.ts";
import type { Settings } from "../system/settings.ts";
import { addToHistory, compare, newReportId, readHistory } from "./history.ts";
import { htmlOf } from "./html.ts";
import { junitOf } from "./junit.ts";
import { markdownOf } from "./markdown.ts";
import { type FORMATS, REPORT_VERSION, type Report } from "./model.ts";

/** Each format's file name, its writer, and how a file that palpa wrote begins. */
const FILES = {
  html: ["report.html", htmlOf, /<title>palpa report/],
  json: ["report.json", (report: Report) => JSON.stringify(report), /^\{"version":\d+,"id":"\d{8}-\d{9}-/],
  md: ["report.md", markdownOf, /^# palpa report\n\n\d+ passed, /],
  junit: ["junit.xml", junitOf, /<testsuite name="palpa" /],
} as const;
const SIGNATURE_BYTES = 2000;

/** The usual place of a report, or another name beside it if a file that palpa did not write is there. */
function freePlace(folder: string, file: string, signature: RegExp): string {
  for (let number = 0; ; number++) {
    const path = join(folder, number === 0 ? file : `palpa${number > 1 ? number : ""}-${file}`);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats || stats.isFIFO() || stats.isCharacterDevice()) return path;
    if (stats.isFile() && (stats.size === 0 || signature.test(readStart(path, SIGNATURE_BYTES).toString()))) return path;
  }
}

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
    id: newReportId(startedAt),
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
  const outputs = Object.entries(FILES).map(([name, [file, render, signature]]) => {
    const own = name === "junit" && junit ? [junit] : [];
    if (!(wanted.has(name) || wanted.has("all")) || own.includes(join(folder, file))) return { name, render, paths: own };
    const place = freePlace(folder, file, signature);
    if (place !== join(folder, file))
      report.warnings.push(`${file} in the report folder is not palpa's and was left as it is, so see ${basename(place)}`);
    return { name, render, paths: [place, ...own] };
  });
  for (const { name, render, paths } of outputs) {
    for (const path of paths) {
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
