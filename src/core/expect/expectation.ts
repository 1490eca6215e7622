import type { AppContext } from "../call/app-context.ts";
import { hasCode, PalpaError } from "../errors.ts";
import type { BlindSpot } from "../model/blind-spots.ts";
import type { UiNode } from "../model/node.ts";
import type { Selector } from "../selector/parse.ts";
import { missError } from "../selector/resolve.ts";
import { otherSpellingsOf } from "../text/names.ts";
import { escapedForPattern, patternMeantBy } from "../text/pattern.ts";
import type { LookOptions } from "./complete-look.ts";

export const EXPECTED_STATES = [
  "visible",
  "hidden",
  "gone",
  "enabled",
  "disabled",
  "checked",
  "unchecked",
  "selected",
  "focused",
  "expanded",
  "collapsed",
] as const;
export const EXPECTED_EVENTS = ["download", "popup", "dialog", "app_error", "deadlock", "request"] as const;

export interface Expectation {
  target?: Selector;
  state?: (typeof EXPECTED_STATES)[number];
  text?: string | RegExp;
  value?: string;
  count?: number;
  /** Count what is not shown too. */
  hidden?: boolean;
  url?: string;
  exit_code?: number;
  event?: string;
  min_bytes?: number;
  /** Of a request. */
  method?: string;
  status?: number;
  in_view?: boolean;
  not?: boolean;
}

/** What was expected. A sentence comes in two parts, since "not" goes between them. */
export type Wording = string | [subject: string, predicate: string];

export function inWords(wording: Wording, not = false): string {
  const negation = not ? "not " : "";
  return typeof wording === "string" ? `${negation}${wording}` : `${wording[0]} ${negation}${wording[1]}`;
}

/** One look at one condition. With `problem`, it cannot be judged, and `not` does not turn it round. */
export interface AssertionResult {
  holds: boolean;
  expected: Wording;
  actual: string;
  node?: UiNode;
  pictures?: Record<string, string>;
  problem?: () => Promise<PalpaError>;
  /** It failed because nothing that matches is shown, so the error should name what is near. */
  unseen?: boolean;
  /** What the look did not see, if that could change `holds`. */
  blindSpots?: BlindSpot[];
  /** It can no longer come true, so there is no use in waiting. */
  final?: boolean;
}

export type Assertion = (look: LookOptions) => Promise<AssertionResult>;

export const QUICK: LookOptions = { depth: "quick", capMs: 0 };

export function missing(ctx: AppContext, target: Selector, expected: Wording): AssertionResult {
  const problem = (): Promise<PalpaError> =>
    missError(ctx, target).catch((error: unknown) => (hasCode(error, "stale") ? error : Promise.reject(error)));
  return { holds: false, expected, actual: "no such element", problem };
}

/** For a claim of absence that fails when a part of it is read as `ours`. With `literal`, a caller insists on what was written. */
export function literalError(written: string, ours: string, literal?: string): PalpaError {
  const otherwise = literal ? `, or ${literal} for the very text` : "";
  const message = `This holds only because ${written} was taken literally. Read the other way it fails. Write ${ours} for that${otherwise}.`;
  return new PalpaError("bad_input", message, { suggestions: [ours] });
}

/** What else a text may have been meant as, each with the error for when the claim fails with that. */
export function otherTextsOf(text: string | RegExp = ""): { text: string | RegExp; error: PalpaError }[] {
  const isPlain = typeof text === "string";
  const written = isPlain ? text : text.source.replaceAll("\\/", "/");
  const literal = `matches: '${(isPlain ? escapedForPattern(text) : written).replaceAll("/", "[/]").replaceAll("'", "''")}'`;
  // A snapshot shows a row with bars between its cells.
  const asRow = isPlain && text.includes(" | ") ? [text.replaceAll(" | ", " ")] : [];
  return [patternMeantBy(text) ?? [], isPlain ? otherSpellingsOf(text) : [], asRow].flat().map((meant) => ({
    text: meant,
    error: literalError(written, typeof meant === "string" ? `text: ${JSON.stringify(meant)}` : `matches: '${meant.source}'`, literal),
  }));
}
