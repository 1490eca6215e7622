import type { AppContext } from "../call/app-context.ts";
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
export interface AssertionResult {
  holds: boolean;
  expected: string;
  actual: string;
  node?: UiNode;
  pictures?: Record<string, string>;
  problem?: () => Promise<PalpaError>;
  /** It failed because nothing that matches is shown, so the error should name what is near. */
  unseen?: boolean;
  /** It can no longer come true, so there is no use in waiting. */
  final?: boolean;
}

export type Assertion = () => Promise<AssertionResult>;

async function matchesOf(ctx: AppContext, target: Selector, hidden = false): Promise<UiNode[]> {
  try {
    return (await query(ctx, target, { hidden, reading: true })).nodes.filter((node) => hidden || !has(node, "hidden"));
  } catch (error) {
    if (hasCode(error, "stale")) return [];
    throw error;
  }
}

function missing(ctx: AppContext, target: Selector, expected: string): AssertionResult {
  const problem = (): Promise<PalpaError> =>
    missError(ctx, target).catch((error: unknown) => (hasCode(error, "stale") ? error : Promise.reject(error)));
  return { holds: false, expected, actual: "no such element", problem };
}

/** Several matches can be judged only where they agree. */
async function checkEach(
  ctx: AppContext,
  target: Selector,
  expected: string,
  fits: Preference,
  assertion: (node: UiNode) => Omit<AssertionResult, "expected">,
): Promise<AssertionResult> {
  const nodes = preferred(await matchesOf(ctx, target), target, [fits]);
  const [first, ...others] = nodes.map((node) => ({ expected, node, ...assertion(node) }));
  if (!first) return missing(ctx, target, expected);
  if (others.every(({ holds }) => holds === first.holds)) return first;
  return { ...first, holds: false, problem: () => ambiguousError(ctx, target, nodes) };
}

async function checkState(ctx: AppContext, target: Selector, state: NonNullable<Expectation["state"]>): Promise<AssertionResult> {
  const expected = `${target.source} to be ${state}`;
  if (state === "visible" || state === "hidden" || state === "gone") {
    const [node] = await matchesOf(ctx, target, state === "gone");
    const actual = node ? ctx.show.element(node).line : "nothing of the kind is shown";
    return { holds: (state === "visible") === (node !== undefined), expected, actual, node, unseen: state === "visible" && !node };
  }
  const fits: Preference = (node) => (state.endsWith("checked") ? isCheckable(node) : node.role !== "text" && node.role !== "heading");
  return checkEach(ctx, target, expected, fits, (node) => ({
    holds: holdsState(node, state) || (state === "focused" && has(node, "active")),
    actual: ctx.show.element(node).line,
  }));
}

function checkValue(ctx: AppContext, target: Selector, wanted: string): Promise<AssertionResult> {
  const expected = `${target.source} to have the value ${ctx.show.text(wanted)}`;
  const lines = (text: string): string => text.replaceAll("\r\n", "\n").normalize("NFC");
  return checkEach(
    ctx,
    target,
    expected,
    (node) => node.value !== undefined,
    (node) => {
      if (has(node, "password") && wanted)
        throw new PalpaError("unsupported", "A password's value is never read. Expect what follows from it instead.");
      return {
        holds: lines(node.value ?? node.name) === lines(wanted),
        actual: ctx.show.text(node.value === undefined ? node.name : ctx.show.valueOf(node), 300),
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

async function checkText(ctx: AppContext, target: Selector | undefined, text: string): Promise<AssertionResult> {
  const expected = `${target?.source ?? ctx.app.name} to show ${ctx.show.text(text)}`;
  const nodes = target ? (await matchesOf(ctx, target)).slice(0, 200) : [undefined];
  if (target && nodes.length === 0) return missing(ctx, target, expected);
  const wanted = squeeze(text);
  const texts = await Promise.all(nodes.map(async (node) => squeeze(`${await textOf(ctx, node, "match")}`)));
  const index = texts.findIndex((shown, at) => shown.includes(wanted) || (nodes[at]?.role === "window" && nodes[at].name.includes(wanted)));
  const shown = ctx.call.secrets.mask(texts[Math.max(index, 0)] ?? "");
  return {
    holds: index >= 0,
    expected,
    actual: ctx.show.text(closestPart(shown, wanted), 300),
    node: nodes[Math.max(index, 0)],
    final: ctx.app.record.exitStatus !== undefined,
  };
}

async function checkCount(ctx: AppContext, target: Selector, count: number, hidden = false): Promise<AssertionResult> {
  const { length } = await matchesOf(ctx, target, hidden);
  return { holds: length === count, expected: `${counted(count, "match", "matches")} of ${target.source}`, actual: String(length) };
}

async function checkUrl(ctx: AppContext, wanted: string): Promise<AssertionResult> {
  const { url } = await lookAt(ctx);
  if (url === undefined) throw ctx.unsupported("tell a URL");
  const whole = wanted.startsWith("=");
  const holds = whole ? url === wanted.slice(1) : url.includes(wanted);
  return {
    holds,
    expected: `the URL to ${whole ? "be" : "hold"} ${ctx.show.text(wanted.slice(whole ? 1 : 0))}`,
    actual: ctx.show.text(url, 300),
  };
}

function checkExit(ctx: AppContext, code: number): AssertionResult {
  const { exitStatus, commandExitCode } = ctx.app.record;
  const found = exitStatus ? exitStatus.exit_code : commandExitCode;
  const actual =
    found === undefined ? (exitStatus ? `ended by ${exitStatus.signal ?? "something unknown"}` : "still running") : `exit code ${found}`;
  const result = { holds: found === code, expected: `exit code ${code}`, actual, final: exitStatus !== undefined };
  const problem = async (): Promise<PalpaError> =>
    new PalpaError("expectation_failed", `${ctx.app.name} is still running. Wait longer with timeout_ms, or end it.`);
  return exitStatus || found !== undefined ? result : { ...result, problem };
}

async function checkEvent(ctx: AppContext, { event = "", target, text, url, min_bytes }: Expectation): Promise<AssertionResult> {
  const { driver, record } = ctx.app;
  if (event.startsWith("signal:")) {
    const emitted = ctx.need("emitted", "watch signals").bind(driver);
    const [node] = target ? await matchesOf(ctx, target, true) : [];
    if (target && !node) return missing(ctx, target, event);
    const holds = await ctx.ask(() => emitted(node, event.slice("signal:".length)));
    return { holds, expected: `the ${event.replace(":", " ")}`, actual: holds ? "it was emitted" : "it was not emitted" };
  }
  const part = text ?? url;
  const fits = (seen: AppEvent): boolean => seen.kind === event && seen.text.includes(part ?? "") && (seen.bytes ?? 0) >= (min_bytes ?? 0);
  const found = record.events.find(fits);
  const told = (found ? [found] : record.events.slice(-5)).map(
    (seen) => `${seen.kind} ${ctx.show.text(seen.text)}${seen.bytes === undefined ? "" : ` of ${seen.bytes} bytes`}`,
  );
  const expected = `${event}${part ? ` with ${ctx.show.text(part)}` : ""}${min_bytes ? ` of at least ${min_bytes} bytes` : ""} since the last action`;
  return { holds: found !== undefined, expected, actual: told.join(", ") || "none" };
}

/** One assertion for each condition of an expectation. */
export function assertionsOf(ctx: AppContext, expectation: Expectation): Assertion[] {
  const { target, state, text, value, count, url, exit_code, event, hidden } = expectation;
  const assertions: Assertion[] = [];
  if (event !== undefined) assertions.push(() => checkEvent(ctx, expectation));
  if (exit_code !== undefined) assertions.push(async () => checkExit(ctx, exit_code));
  if (text !== undefined && !event) assertions.push(() => checkText(ctx, target, text));
  if (url !== undefined && !event) assertions.push(() => checkUrl(ctx, url));
  if (!target) return assertions;
  if (value !== undefined) assertions.push(() => checkValue(ctx, target, value));
  if (count !== undefined) assertions.push(() => checkCount(ctx, target, count, hidden));
  const targetIsUsed = value !== undefined || count !== undefined || (text !== undefined && !event) || event?.startsWith("signal:");
  if (state || !targetIsUsed) assertions.push(() => checkState(ctx, target, state ?? "visible"));
  return assertions;
}

async function failure(ctx: AppContext, result: AssertionResult, { target, not }: Expectation): Promise<PalpaError> {
  const expected = `${not ? "not " : ""}${result.expected}`;
  const wantsItShown = target && result.unseen && !not;
  const why = await (wantsItShown ? missing(ctx, target, expected) : result).problem?.();
  if (why && hasCode(why, "ambiguous", "stale")) return why;
  const message = `Expected ${expected}. Actual: ${result.actual}. ${why ? clip(why.message, 800) : "Take a snapshot to see more."}`;
  return new PalpaError("expectation_failed", message, {
    expected,
    actual: result.actual,
    suggestions: why?.details.suggestions,
    alike: why?.details.alike,
    pictures: result.pictures,
  });
}

/** Waits until every assertion holds, and returns their results. */
export async function awaitAssertions(
  ctx: AppContext,
  assertions: Assertion[],
  expectation: Expectation,
  timeoutMs: number,
): Promise<AssertionResult[]> {
  const not = expectation.not === true;
  const fails = (result: AssertionResult): boolean => result.problem !== undefined || result.holds === not;
  let results: AssertionResult[] = [];
  await ctx.until(timeoutMs, async () => {
    // If the app exits between two assertions, the first one's result is not final.
    const hadEnded = ctx.app.record.exitStatus !== undefined;
    results = [];
    for (const assertion of assertions) results.push(await assertion());
    const failed = results.find(fails);
    const irreversible = not && expectation.event !== undefined;
    return !failed || irreversible || (failed.final && hadEnded) ? true : undefined;
  });
  const failed = results.find(fails);
  if (failed) throw await failure(ctx, failed, expectation);
  return results;
}
