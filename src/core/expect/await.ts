import type { AppContext } from "../call/app-context.ts";
import { hasCode, PalpaError } from "../errors.ts";
import { inconclusiveError } from "../format/blind-spots.ts";
import { otherReadingsOf } from "../selector/other-readings.ts";
import { selectorText } from "../selector/parse.ts";
import { checkProperties, checkRoles } from "../selector/properties.ts";
import { clip } from "../text/quoting.ts";
import { assertionsOf } from "./assertions.ts";
import type { LookOptions } from "./complete-look.ts";
import type { Assertion, AssertionResult, Expectation } from "./expectation.ts";
import { inWords, literalError, missing, otherTextsOf } from "./expectation.ts";
import { refuseUntoldConditions } from "./untold-states.ts";

/** Whether the claim passes when nothing is found. */
function claimsAbsence({ not, state, count }: Expectation): boolean {
  return count !== undefined || (not === true) !== (state === "hidden" || state === "gone");
}

async function failure(ctx: AppContext, result: AssertionResult, { target, not, in_view }: Expectation): Promise<PalpaError> {
  const expected = `${inWords(result.expected, not)}${in_view ? " in view" : ""}`;
  const { actual, blindSpots = [], pictures } = result;
  if (blindSpots.length > 0)
    return inconclusiveError(ctx.show, `whether this holds (${expected}; seen: ${actual})`, blindSpots, { expected, actual });
  const why = await (target && result.unseen && !not && !in_view ? missing(ctx, target, expected) : result).problem?.();
  if (why && hasCode(why, "ambiguous", "stale", "inconclusive")) return why;
  const message = `Expected ${expected}. Actual: ${actual}. ${why ? clip(why.message, 800) : "Take a snapshot to see more."}`;
  return new PalpaError("expectation_failed", message, {
    expected,
    actual,
    suggestions: why?.details.suggestions,
    alike: why?.details.alike,
    pictures,
  });
}

/** The same claim with each other way of reading its target or its text, and the error for when that reading fails. */
function otherReadings(expectation: Expectation): { error: PalpaError; claim: Expectation }[] {
  const { target, value, state = "visible" } = expectation;
  const byText = otherTextsOf(expectation.text).map(({ text, error }) => ({ error, claim: { ...expectation, text } }));
  // Any other claim has found its target.
  const isOfPresence = ["visible", "hidden", "gone"].includes(state) && (value ?? expectation.text) === undefined;
  if (!target || !isOfPresence || /\bname[=~]/.test(target.source)) return byText;
  const byTarget = target.parts.flatMap((part, index) =>
    otherReadingsOf(part).map(({ written, ours, parts, isOfName }) => ({
      error: literalError(written, ours, isOfName ? `name=${selectorText(written)}` : undefined),
      claim: { ...expectation, target: { ...target, parts: target.parts.toSpliced(index, 1, ...parts) } },
    })),
  );
  return [...byText, ...byTarget];
}

/** Refuses a claim that held only because a part of it was taken literally, or tests a property that nothing has. */
async function refuseIfVacuous(ctx: AppContext, expectation: Expectation): Promise<void> {
  if (expectation.target) await checkProperties(ctx, expectation.target);
  const isAbsent = claimsAbsence(expectation) && !(expectation.count && !expectation.not);
  if (expectation.target) await refuseUntoldConditions(ctx, expectation.target, isAbsent);
  if (!isAbsent) return;
  if (expectation.target) checkRoles(ctx, expectation.target);
  for (const { error, claim } of otherReadings(expectation))
    for (const assertion of assertionsOf(ctx, claim)) {
      // A reading that this toolkit cannot take, such as CSS outside a page, is no reading.
      const result = await assertion({ depth: "exhaustive", capMs: 0, inView: claim.in_view }).catch((fault: unknown) =>
        hasCode(fault, "unsupported", "bad_input", "not_found", "stale") ? undefined : Promise.reject(fault),
      );
      if (result && !result.problem && result.holds === (claim.not === true)) throw error;
    }
}

/** Waits until every assertion holds, and returns their results. None holds on the strength of what was not seen. */
export async function awaitAssertions(
  ctx: AppContext,
  assertions: Assertion[],
  expectation: Expectation,
  timeoutMs: number,
): Promise<AssertionResult[]> {
  const not = expectation.not === true;
  const isWrong = (result: AssertionResult): boolean => result.problem !== undefined || result.holds === not;
  const isUnsure = (result: AssertionResult): boolean => Boolean(result.blindSpots?.length);
  const fails = (result: AssertionResult): boolean => isWrong(result) || isUnsure(result);
  const capMs = Math.max(timeoutMs, ctx.call.timeouts.timeout_ms);
  const usual: LookOptions = { depth: claimsAbsence(expectation) ? "exhaustive" : "quick", capMs, inView: expectation.in_view };
  let results: AssertionResult[] = [];
  let isComplete = false;
  const complete = async (): Promise<void> => {
    isComplete = true;
    for (const [index, assertion] of assertions.entries()) {
      const canHelp = results[index]?.blindSpots?.some(
        ({ kind }) => ["unrendered", "unread", "undrawn"].includes(kind) || (kind === "capped" && usual.depth === "quick"),
      );
      if (canHelp) results[index] = await assertion({ ...usual, depth: "complete" });
    }
  };
  await ctx.until(timeoutMs, async () => {
    // If the app exits between two assertions, the first one's result is not final.
    const hadEnded = ctx.app.record.exitStatus !== undefined;
    [results, isComplete] = [[], false];
    for (const assertion of assertions) results.push(await assertion(usual));
    // Scrolling disturbs the app, so it waits until what is in view agrees, or a count could be completed by it.
    if (!results.some((result) => isWrong(result) && !(expectation.count !== undefined && isUnsure(result)))) await complete();
    const failed = results.find(fails);
    const staysUnsure = failed && !isWrong(failed) && !failed.blindSpots?.some(({ kind }) => kind === "unanswered");
    const irreversible = not && expectation.event !== undefined && failed && isWrong(failed);
    return !failed || staysUnsure || irreversible || (failed.final && hadEnded) ? true : undefined;
  });
  if (!isComplete) await complete();
  const failed = results.find((result) => isWrong(result) && !isUnsure(result)) ?? results.find(fails);
  if (failed) throw await failure(ctx, failed, expectation);
  await refuseIfVacuous(ctx, expectation);
  const { record } = ctx.app;
  // No exit code stands for a crash, so `not` does not accept one.
  if (expectation.exit_code !== undefined && record.exitStatus?.exit_code !== undefined) record.exitAccepted = true;
  return results;
}
