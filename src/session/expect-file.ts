import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { hasCode, messageOf, PalpaError } from "../core/errors.ts";
import { otherTextsOf } from "../core/expect/expectation.ts";
import { textsMatching } from "../core/text/pattern.ts";
import { clip, counted, quote } from "../core/text/quoting.ts";
import { squeeze } from "../core/text/squeeze.ts";
import { poll } from "../core/waiting.ts";
import { checkReadable } from "../system/file-roots.ts";
import { decodeText } from "../system/files.ts";
import type { Call } from "./command.ts";

export interface FileClaim {
  app?: string;
  file: string;
  text?: string | RegExp;
  min_bytes?: number;
  not?: boolean;
  timeout_ms?: number;
}

const MOST_TEXT_BYTES = 64 * 1024 * 1024;

/** What is wrong with the file now, or undefined if the claim holds. */
function faultOf(
  path: string,
  { text, min_bytes, not = false }: FileClaim,
  since: number,
  mask: (text: string) => string,
): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (not && text === undefined && min_bytes === undefined) return stats && "it exists";
  if (!stats) return "there is no such file";
  // A copy or a rename keeps the time of modification, and changes this one.
  if (stats.ctimeMs < since)
    return `it was last changed at ${stats.ctime.toISOString()}, before this run began, so it is left from an earlier one`;
  if ((text ?? min_bytes) !== undefined && !stats.isFile()) return "it is no plain file";
  if (min_bytes !== undefined && stats.size >= min_bytes === not) return `it has ${counted(stats.size, "byte")}`;
  if (text === undefined) return undefined;
  if (stats.size > MOST_TEXT_BYTES)
    throw new PalpaError("too_large", `${path} is over 64 MB, which is too much to search. Expect min_bytes.`);
  let content: string;
  try {
    content = decodeText(readFileSync(path), path);
  } catch (error) {
    if (!hasCode(error, "bad_input")) return messageOf(error);
    // A file that is still being written may end within a character.
    return "it is binary, or text in neither UTF-8 nor UTF-16 with a byte-order mark, so only min_bytes can be expected of it";
  }
  const holds = typeof text === "string" ? squeeze(content).includes(squeeze(text)) : textsMatching(text, [content]).size > 0;
  return holds === not ? quote(clip(mask(content), 300)) : undefined;
}

/** Refuses a denial that held only because its name or its text was taken literally. */
function refuseIfVacuous(path: string, claim: FileClaim, since: number): void {
  const { file } = claim;
  if (/\*|^\$\w|^%\w+%|^file:/.test(file) && !existsSync(path))
    throw new PalpaError("bad_input", `file takes no wildcard, URL or shell variable, so ${file} never exists. Give the path of one file.`);
  for (const { text, error } of otherTextsOf(claim.text)) if (faultOf(path, { ...claim, text }, since, String)) throw error;
}

/** `expect file`, which returns what held. Only a file that has changed since the scenario began, or since the app was opened, counts. */
export async function expectFile(call: Call, claim: FileClaim): Promise<string> {
  const { apps, secrets, startedAt } = call.session;
  const app = claim.app !== undefined || apps.all().length > 0 ? apps.choose(claim) : undefined;
  const { file, text, min_bytes, not } = claim;
  const path = /^~[\\/]/.test(file) ? join(app?.homeFolder ?? homedir(), file.slice(2)) : resolve(call.cwd, file);
  checkReadable(call, path, app?.homeFolder);
  const since = call.step?.startedAt ?? app?.record.startedAt ?? startedAt;
  const conditions = [
    min_bytes !== undefined && `have at least ${counted(min_bytes, "byte")}`,
    text !== undefined && `${typeof text === "string" ? "hold" : "match"} ${quote(String(text))}`,
  ];
  const expected = `the file ${file} ${not ? "not " : ""}to ${conditions.filter(Boolean).join(" and ") || "exist"}`;
  let actual: string | undefined;
  const holds = (): true | undefined => {
    actual = faultOf(path, claim, since, (content) => secrets.mask(content));
    return actual === undefined || undefined;
  };
  if (!(await poll(claim.timeout_ms ?? call.settings.timeout_ms, holds, { signal: call.signal })))
    throw new PalpaError("expectation_failed", `Expected ${expected}. Actual: ${actual}. The full path is ${path}.`, { expected, actual });
  if (not) refuseIfVacuous(path, claim, since);
  return expected;
}
