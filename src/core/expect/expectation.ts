import type { Turn } from "../call/app-context.ts";
import { hasCode, PalpaError } from "../errors.ts";
import type { AppEvent } from "../model/driver.ts";
import { has, isCheckable, type UiNode } from "../model/node.ts";
import { holdsState } from "../selector/match.ts";
import type { Selector } from "../selector/parse.ts";
import { query } from "../selector/query.ts";
import { ambiguousError, missError, type Preference, preferred } from "../selector/resolve.ts";
import { squeeze } from "../text/names.ts";
import { clip, counted } from "../text/quoting.ts";
import { textOf } from "../view/content.ts";
import { lookAt } from "../view/snapshot.ts";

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
export const EXPECTED_EVENTS = ["download", "popup", "dialog", "app_error", "deadlock"] as const;

export interface Expectation {
  target?: Selector;
  state?: (typeof EXPECTED_STATES)[number];
  text?: string;
  value?: string;
  count?: number;
  /** Count what is not shown too. */
  hidden?: boolean;
  url?: string;
  exit_code?: number;
  event?: string;
  min_bytes?: number;
  not?: boolean;
}

/** One look at one condition. With `problem`, it cannot be judged, and `not` does not turn it round. */
export interface Verdict {
  holds: boolean;
  expected: string;
  actual: string;
  node?: UiNode;
  pictures?: Record<string, string>;
  problem?: () => Promise<PalpaError>;
  /** It can no longer come true, so there is no use in waiting. */
  final?: boolean;
}

export type Judge = () => Promise<Verdict>;

async function matchesOf(turn: Turn, target: Selector, hidden = false): Promise<UiNode[]> {
  try {
    return (await query(turn, target, { hidden, reading: true })).nodes.filter((node) => hidden || !has(node, "hidden"));
  } catch (error) {
    if (hasCode(error, "stale")) return [];
    throw error;
  }
}

function missing(turn: Turn, target: Selector, expected: string): Verdict {
  const problem = (): Promise<PalpaError> =>
    missError(turn, target).catch((error: unknown) => (hasCode(error, "stale") ? error : Promise.reject(error)));
  return { holds: false, expected, actual: "no such element", problem };
}

/** Several matches can be judged only where they agree. */
async function judgeEach(
  turn: Turn,
  target: Selector,
  expected: string,
  fits: Preference,
  judge: (node: UiNode) => Omit<Verdict, "expected">,
): Promise<Verdict> {
  const nodes = preferred(await matchesOf(turn, target), target, [fits]);
  const [first, ...others] = nodes.map((node) => ({ expected, node, ...judge(node) }));
  if (!first) return missing(turn, target, expected);
  if (others.every(({ holds }) => holds === first.holds)) return first;
  return { ...first, holds: false, problem: () => ambiguousError(turn, target, nodes) };
}

async function judgeState(turn: Turn, target: Selector, state: NonNullable<Expectation["state"]>): Promise<Verdict> {
  const expected = `${target.source} to be ${state}`;
  if (state === "visible" || state === "hidden" || state === "gone") {
    const [node] = await matchesOf(turn, target, state === "gone");
    const actual = node ? turn.show.element(node).line : "nothing of the kind is shown";
    return { holds: (state === "visible") === (node !== undefined), expected, actual, node };
  }
  const fits: Preference = (node) => (state.endsWith("checked") ? isCheckable(node) : node.role !== "text" && node.role !== "heading");
  return judgeEach(turn, target, expected, fits, (node) => ({
    holds: holdsState(node, state) || (state === "focused" && has(node, "active")),
    actual: turn.show.element(node).line,
  }));
}

function judgeValue(turn: Turn, target: Selector, wanted: string): Promise<Verdict> {
  const expected = `${target.source} to have the value ${turn.show.text(wanted)}`;
  const lines = (text: string): string => text.replaceAll("\r\n", "\n").normalize("NFC");
  return judgeEach(
    turn,
    target,
    expected,
    (node) => node.value !== undefined,
    (node) => {
      if (has(node, "password") && wanted)
        throw new PalpaError("unsupported", "A password's value is never read. Expect what follows from it instead.");
      return {
        holds: lines(node.value ?? node.name) === lines(wanted),
        actual: turn.show.text(node.value === undefined ? node.name : turn.show.valueOf(node), 300),
      };
    },
  );
}

/** The part of a text where the most of the wanted one is found, to show beside it. */
function closestPart(text: string, wanted: string): string {
  const lower = text.toLowerCase();
  for (let length = Math.min(wanted.length, 200); length >= 3; length--) {
    const at = lower.indexOf(wanted.toLowerCase().slice(0, length));
    if (at >= 0) return `${at > 60 ? "…" : ""}${text.slice(Math.max(0, at - 60), at + wanted.length + 100)}`;
  }
  return text;
}

async function judgeText(turn: Turn, target: Selector | undefined, text: string): Promise<Verdict> {
  const expected = `${target?.source ?? turn.app.name} to show ${turn.show.text(text)}`;
  const nodes = target ? (await matchesOf(turn, target)).slice(0, 200) : [undefined];
  if (target && nodes.length === 0) return missing(turn, target, expected);
  const wanted = squeeze(text);
  const texts = await Promise.all(nodes.map(async (node) => squeeze(`${await textOf(turn, node, "match")}`)));
  const index = texts.findIndex((shown, at) => shown.includes(wanted) || (nodes[at]?.role === "window" && nodes[at].name.includes(wanted)));
  const shown = turn.context.secrets.mask(texts[Math.max(index, 0)] ?? "");
  return {
    holds: index >= 0,
    expected,
    actual: turn.show.text(closestPart(shown, wanted), 300),
    node: nodes[Math.max(index, 0)],
    final: turn.app.record.ending !== undefined,
  };
}

async function judgeCount(turn: Turn, target: Selector, count: number, hidden = false): Promise<Verdict> {
  const { length } = await matchesOf(turn, target, hidden);
  return { holds: length === count, expected: `${counted(count, "match", "matches")} of ${target.source}`, actual: String(length) };
}

async function judgeUrl(turn: Turn, wanted: string): Promise<Verdict> {
  const { url } = await lookAt(turn);
  if (url === undefined) throw turn.unsupported("tell a URL");
  const whole = wanted.startsWith("=");
  const holds = whole ? url === wanted.slice(1) : url.includes(wanted);
  return {
    holds,
    expected: `the URL to ${whole ? "be" : "hold"} ${turn.show.text(wanted.slice(whole ? 1 : 0))}`,
    actual: turn.show.text(url, 300),
  };
}

function judgeExit(turn: Turn, code: number): Verdict {
  const { ending, commandExitCode } = turn.app.record;
  const found = ending ? ending.exit_code : commandExitCode;
  const actual =
    found === undefined ? (ending ? `ended by ${ending.signal ?? "something unknown"}` : "still running") : `exit code ${found}`;
  const verdict = { holds: found === code, expected: `exit code ${code}`, actual, final: ending !== undefined };
  const problem = async (): Promise<PalpaError> =>
    new PalpaError("expectation_failed", `${turn.app.name} is still running. Wait longer with timeout_ms, or end it.`);
  return ending || found !== undefined ? verdict : { ...verdict, problem };
}

async function judgeEvent(turn: Turn, { event = "", target, text, url, min_bytes }: Expectation): Promise<Verdict> {
  const { driver, record } = turn.app;
  if (event.startsWith("signal:")) {
    const emitted = turn.need("emitted", "watch signals").bind(driver);
    const [node] = target ? await matchesOf(turn, target, true) : [];
    if (target && !node) return missing(turn, target, event);
    const holds = await turn.ask(() => emitted(node, event.slice("signal:".length)));
    return { holds, expected: `the ${event.replace(":", " ")}`, actual: holds ? "it was emitted" : "it was not emitted" };
  }
  const part = text ?? url;
  const fits = (seen: AppEvent): boolean => seen.kind === event && seen.text.includes(part ?? "") && (seen.bytes ?? 0) >= (min_bytes ?? 0);
  const found = record.events.find(fits);
  const told = (found ? [found] : record.events.slice(-5)).map(
    (seen) => `${seen.kind} ${turn.show.text(seen.text)}${seen.bytes === undefined ? "" : ` of ${seen.bytes} bytes`}`,
  );
  const expected = `${event}${part ? ` with ${turn.show.text(part)}` : ""}${min_bytes ? ` of at least ${min_bytes} bytes` : ""} since the last action`;
  return { holds: found !== undefined, expected, actual: told.join(", ") || "none" };
}

/** A judge for each condition of an expectation. */
export function judgesOf(turn: Turn, expectation: Expectation): Judge[] {
  const { target, state, text, value, count, url, exit_code, event, hidden } = expectation;
  const judges: Judge[] = [];
  if (event !== undefined) judges.push(() => judgeEvent(turn, expectation));
  if (exit_code !== undefined) judges.push(async () => judgeExit(turn, exit_code));
  if (text !== undefined && !event) judges.push(() => judgeText(turn, target, text));
  if (url !== undefined && !event) judges.push(() => judgeUrl(turn, url));
  if (!target) return judges;
  if (value !== undefined) judges.push(() => judgeValue(turn, target, value));
  if (count !== undefined) judges.push(() => judgeCount(turn, target, count, hidden));
  const targetIsUsed = value !== undefined || count !== undefined || (text !== undefined && !event) || event?.startsWith("signal:");
  if (state || !targetIsUsed) judges.push(() => judgeState(turn, target, state ?? "visible"));
  return judges;
}

async function failure(turn: Turn, verdict: Verdict, { target, not, state }: Expectation): Promise<PalpaError> {
  const expected = `${not ? "not " : ""}${verdict.expected}`;
  const wantsItShown = target && !verdict.node && !not && verdict.expected.endsWith("to be visible") && (state ?? "visible") === "visible";
  const why = await (wantsItShown ? missing(turn, target, expected) : verdict).problem?.();
  if (why && hasCode(why, "ambiguous", "stale")) return why;
  const message = `Expected ${expected}. Actual: ${verdict.actual}. ${why ? clip(why.message, 800) : "Take a snapshot to see more."}`;
  return new PalpaError("expectation_failed", message, {
    expected,
    actual: verdict.actual,
    suggestions: why?.details.suggestions,
    alike: why?.details.alike,
    pictures: verdict.pictures,
  });
}

/** Waits until every judge agrees, and gives their verdicts. */
export async function awaitVerdicts(turn: Turn, judges: Judge[], expectation: Expectation, timeoutMs: number): Promise<Verdict[]> {
  const not = expectation.not === true;
  const fails = (verdict: Verdict): boolean => verdict.problem !== undefined || verdict.holds === not;
  let verdicts: Verdict[] = [];
  await turn.until(timeoutMs, async () => {
    // An end that comes between two judges must not make the first one's verdict final.
    const hadEnded = turn.app.record.ending !== undefined;
    verdicts = [];
    for (const judge of judges) verdicts.push(await judge());
    const failed = verdicts.find(fails);
    const irreversible = not && expectation.event !== undefined;
    return !failed || irreversible || (failed.final && hadEnded) ? true : undefined;
  });
  const failed = verdicts.find(fails);
  if (failed) throw await failure(turn, failed, expectation);
  return verdicts;
}
