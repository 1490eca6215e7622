import type { AppContext } from "../call/app-context.ts";
import { PalpaError } from "../errors.ts";
import { lookFor, wasEverRead, whatWasRead } from "../ocr/locate.ts";
import type { Selector } from "../selector/parse.ts";
import type { AssertionResult, Expectation } from "./expectation.ts";

/** Text may be there and misread, so it counts as absent only where it was read before. */
export async function checkOcr(ctx: AppContext, target: Selector, claim: Expectation): Promise<AssertionResult> {
  const { state = "visible", text, value, count } = claim;
  if (!["visible", "hidden", "gone"].includes(state) || [text, value, count].some((each) => each !== undefined))
    throw new PalpaError("bad_input", "Text in pixels can only be expected to be visible or gone. Put the text in the selector.");
  const look = await lookFor(ctx, target);
  const isThere = look.matches.length > 0;
  const claimsAbsence = (state !== "visible") !== (claim.not === true);
  const isUnsure = claimsAbsence && !isThere && !wasEverRead(ctx, look);
  return {
    holds: (state === "visible") === isThere,
    expected: [target.source, `to be ${state}`],
    actual: whatWasRead(ctx, look),
    blindSpots: isUnsure ? [{ kind: "pixels", detail: "text that was never read there may be there and misread" }] : [],
  };
}
