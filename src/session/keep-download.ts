import { readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { AppRecord } from "../core/call/app.ts";
import { type ExpectedEvent, eventMeets } from "../core/expect/app-checks.ts";
import { writeAtomically } from "../system/files.ts";
import type { Call } from "./command.ts";

interface ExpectedDownload extends ExpectedEvent {
  save_as?: string;
  keep_as?: string;
}

const safeFileName = (name: string): string =>
  basename(name)
    .replace(/[^\p{L}\p{N}._-]/gu, "_")
    .replace(/^\.*/, "") || "download";

/** Copies the last download that meets the expectation to where `save_as` and `keep_as` say. */
export function keepDownload(call: Call, { events }: AppRecord, expected: ExpectedDownload): void {
  const { save_as, keep_as } = expected;
  const source = events.findLast((seen) => eventMeets(seen, { ...expected, event: "download" }))?.path;
  if (!source) return;

  const copyTo = (path: string): void => writeAtomically(path, readFileSync(source), { overwrite: true });
  if (save_as !== undefined) copyTo(resolve(call.cwd, save_as));
  if (keep_as !== undefined) copyTo(join(call.settings.state_dir, "downloads", safeFileName(keep_as)));
}
