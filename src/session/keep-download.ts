import { readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { AppRecord } from "../core/call/app.ts";
import { textsMatching } from "../core/text/pattern.ts";
import { writeAtomically } from "../system/files.ts";
import type { Call } from "./command.ts";

interface ExpectedDownload {
  text?: string | RegExp;
  url?: string;
  min_bytes?: number;
  save_as?: string;
  keep_as?: string;
}

const safeFileName = (name: string): string =>
  basename(name)
    .replace(/[^\p{L}\p{N}._-]/gu, "_")
    .replace(/^\.*/, "") || "download";

/** Copies the last download that meets the expectation to where `save_as` and `keep_as` say. */
export function keepDownload(call: Call, { events }: AppRecord, expected: ExpectedDownload): void {
  const { url = "", text = url, min_bytes = 0, save_as, keep_as } = expected;
  const isNamed = (name: string): boolean => (typeof text === "string" ? name.includes(text) : textsMatching(text, [name]).size > 0);
  const source = events.findLast((event) => event.kind === "download" && isNamed(event.text) && (event.bytes ?? 0) >= min_bytes)?.path;
  if (!source) return;

  const copyTo = (path: string): void => writeAtomically(path, readFileSync(source), { overwrite: true });
  if (save_as !== undefined) copyTo(resolve(call.cwd, save_as));
  if (keep_as !== undefined) copyTo(join(call.settings.state_dir, "downloads", safeFileName(keep_as)));
}
