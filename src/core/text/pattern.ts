import { createContext, Script } from "node:vm";
import { errnoOf, messageOf, PalpaError } from "../errors.ts";

const TIME_LIMIT_MS = 500;
let sandbox: { context: Record<string, unknown>; script: Script } | undefined;

/** The texts that match. A script's timeout is the only thing that interrupts a backtracking expression. */
export function textsMatching(pattern: RegExp, texts: string[]): Set<string> {
  sandbox ??= { context: createContext({}), script: new Script("texts.filter((text) => pattern.test(text))") };
  Object.assign(sandbox.context, { pattern, texts });
  try {
    return new Set<string>(sandbox.script.runInContext(sandbox.context, { timeout: TIME_LIMIT_MS }));
  } catch (error) {
    const code = errnoOf(error) ?? Reflect.get(Object(error), "code");
    if (code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new PalpaError("too_large", `The expression ${pattern} takes too long to match. Remove its nested repetition, or use ~"part".`);
  } finally {
    sandbox.context.texts = [];
  }
}

export function firstMatch(pattern: RegExp, text: string): RegExpExecArray | undefined {
  // The first test is the one that is limited in time.
  return (textsMatching(pattern, [text]).size > 0 && pattern.exec(text)) || undefined;
}

/** Whether text matches a pattern in which `*` stands for anything. */
export function matchesWildcard(pattern: string, text: string): boolean {
  const [first = "", ...pieces] = pattern.split("*");
  const last = pieces.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let at = first.length;
  for (const piece of pieces) {
    at = text.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}

/** A regular expression as a caller writes it: without slashes. `^` and `$` also match at each line. */
export function parsePattern(written: string): RegExp {
  if (/^\/.+\/[imsu]*$/s.test(written) && !/^\/[\w.-]*\/$/.test(written))
    throw new PalpaError(
      "bad_input",
      `Write matches without slashes: ${written.slice(1, written.lastIndexOf("/"))}. A slash that is meant is [/].`,
    );
  try {
    return new RegExp(written, "m");
  } catch (error) {
    throw new PalpaError("bad_input", `${messageOf(error)}. Put a backslash before what is meant as it is.`);
  }
}

export const escapedForPattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** A star at one end is no sign, since it marks a changed file. Nor is a bar between spaces, or a key such as ^C. */
const SIGNS_OF_PATTERN = /^\^..|\.[*+]|\\[dsw]|\w\|\w/;

function spelledIn(text: string): [source?: string, flags?: string] {
  const [, source, flags] = /^\/(.+)\/([imsu]*)$/s.exec(text) ?? [];
  if (source) return [source, flags];
  const [, part, ending] = /^\*(?:([^*]+)\*|(\.\w+))$/.exec(text) ?? [];
  const piece = part ?? ending;
  return piece ? [escapedForPattern(piece)] : SIGNS_OF_PATTERN.test(text) ? [text] : [];
}

/** The regular expression that was perhaps meant by a plain text, or by one whose slashes were taken as a part of it. */
export function patternMeantBy(written: string | RegExp): RegExp | undefined {
  const [source, flags] =
    typeof written === "string" ? spelledIn(written.trim()) : (/^\\\/([\w.-]+)\\\/$/.exec(written.source)?.slice(1) ?? []);
  try {
    return source ? new RegExp(source, flags) : undefined;
  } catch {
    // It is no expression, so it has only its literal reading.
    return undefined;
  }
}
