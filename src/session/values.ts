// Values that one call reads from an app and later calls use, as `${NAME}`.

import * as z from "zod";
import { PalpaError } from "../core/errors.ts";
import { checkValueSize } from "../core/limits.ts";
import { firstMatch, parsePattern } from "../core/text/pattern.ts";
import { clip, quote } from "../core/text/quoting.ts";
import { MASK } from "../core/text/secrets.ts";
import { text } from "../system/arguments.ts";
import type { Piece } from "../system/quoting.ts";
import { holdsSecret, namesIn, Variables } from "../system/variables.ts";
import type { Call, Caller } from "./command.ts";
import type { SessionState } from "./state.ts";

export const keeping = {
  into: z
    .string()
    .regex(/^[A-Za-z_]\w*$/, "write a variable's name, like ORDER")
    .optional()
    .describe("Keep the result as `${NAME}` for later steps."),
  matches: text("With `into`: keep only the first group of this regular expression."),
};

type Keeping = { into?: string; matches?: string };

export function checkKeeping({ into, matches }: Keeping): void {
  if (matches !== undefined && into === undefined)
    throw new PalpaError("bad_input", "matches picks what into keeps. Give into, or use expect.");
  if (matches !== undefined) parsePattern(matches);
}

/** Keeps a call's result if it was asked to, and returns what a reply says of that. */
export function keep({ session }: Call, { into, matches }: Keeping, result: string): Record<string, string> | undefined {
  if (into === undefined) return undefined;
  const match = matches === undefined ? undefined : firstMatch(parsePattern(matches), result);
  const value = matches === undefined ? result.replace(/\n+$/, "") : match && (match.length > 1 ? match[1] : match[0]);
  if (value === undefined) {
    session.kept.delete(into);
    const actual = quote(clip(holdsSecret(into) ? MASK : session.secrets.mask(result), 300));
    throw new PalpaError("expectation_failed", `Nothing matches ${matches}, so ${into} was not kept. Actual: ${actual}`, {
      expected: `a match of ${matches}`,
      actual,
    });
  }
  checkValueSize(into, value);
  if (holdsSecret(into)) session.secrets.add(value, into);
  session.kept.set(into, value);
  return { [into]: value };
}

export const keptLines = (kept: Record<string, string> = {}): string[] =>
  Object.entries(kept).map(([name, value]) => `kept \${${name}} = ${quote(clip(value, 200))}`);

/** A call's arguments with its variables filled in, and its `value` in pieces, for a terminal to quote. */
export function expandArguments(
  given: Record<string, unknown>,
  caller: Caller,
  { kept, secrets, runId }: SessionState,
): { filled: Record<string, unknown>; valuePieces?: Piece[] } {
  const { step, frontend } = caller;
  const written = step?.written ?? given;
  const usesKept = (value: unknown): boolean =>
    [value]
      .flat()
      .some((each) => typeof each === "string" && namesIn(each).some((name) => kept.has(name) || step?.awaited?.includes(name)));
  // Only kept values are filled in for a step, whose other variables the parser has expanded, and for the library, which expands none.
  const isLate = ([name, value]: [string, unknown]): boolean =>
    name !== "steps" && (step || frontend === "library" ? usesKept(value) : true);
  const late = Object.fromEntries(Object.entries(written).filter(isLate));
  const missing = step?.awaited?.find((name) => !kept.has(name));
  if (missing) throw new PalpaError("bad_input", `\${${missing}} has no value, since the step that keeps it did not pass.`);
  const variables = (step?.variables ?? (frontend === "library" ? new Variables({}) : caller.variables.withRunId(runId))).withLayers({
    kept,
  });
  const valuePieces = typeof late.value === "string" && usesKept(late.value) ? variables.piecesOf(late.value, secrets, false) : undefined;
  return { filled: { ...given, ...variables.expandAll(late, secrets, false) }, valuePieces };
}
