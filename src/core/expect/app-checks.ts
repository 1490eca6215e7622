// The conditions on an app as a whole: its address, its end and its events.

import type { AppContext } from "../call/app-context.ts";
import { PalpaError } from "../errors.ts";
import type { AppEvent } from "../model/driver.ts";
import { textsMatching } from "../text/pattern.ts";
import { lookAt } from "../view/snapshot.ts";
import { matchesOf } from "./complete-look.ts";
import { type AssertionResult, type Expectation, missing, QUICK } from "./expectation.ts";

export async function checkUrl(ctx: AppContext, wanted: string): Promise<AssertionResult> {
  const { url } = await lookAt(ctx);
  if (url === undefined) throw ctx.unsupported("tell a URL");
  const whole = wanted.startsWith("=");
  const holds = whole ? url === wanted.slice(1) : url.includes(wanted);
  return {
    holds,
    expected: ["the URL", `to ${whole ? "be" : "hold"} ${ctx.show.text(wanted.slice(whole ? 1 : 0))}`],
    actual: ctx.show.text(url, 300),
  };
}

export function checkExit(ctx: AppContext, code: number): AssertionResult {
  const { exitStatus, commandExitCode } = ctx.app.record;
  const found = exitStatus ? exitStatus.exit_code : commandExitCode;
  const actual =
    found === undefined ? (exitStatus ? `ended by ${exitStatus.signal ?? "something unknown"}` : "still running") : `exit code ${found}`;
  const result = { holds: found === code, expected: `exit code ${code}`, actual, final: exitStatus !== undefined };
  const problem = async (): Promise<PalpaError> =>
    new PalpaError("expectation_failed", `${ctx.app.name} is still running. Wait longer with timeout_ms, or end it.`);
  return exitStatus || found !== undefined ? result : { ...result, problem };
}

export type ExpectedEvent = Pick<Expectation, "event" | "text" | "url" | "min_bytes">;

export function eventMeets(seen: AppEvent, { event, url = "", text = url, min_bytes = 0 }: ExpectedEvent): boolean {
  const hasText = text instanceof RegExp ? textsMatching(text, [seen.text]).size > 0 : seen.text.includes(text);
  return seen.kind === event && hasText && (seen.bytes ?? 0) >= min_bytes;
}

export async function checkEvent(ctx: AppContext, { event = "", target, text, url, min_bytes }: Expectation): Promise<AssertionResult> {
  const { driver, record } = ctx.app;
  if (event.startsWith("signal:")) {
    const emitted = ctx.need("emitted", "watch signals").bind(driver);
    const [node] = target ? (await matchesOf(ctx, target, { ...QUICK, hidden: true })).nodes : [];
    if (target && !node) return missing(ctx, target, event);
    const holds = await ctx.ask(() => emitted(node, event.slice("signal:".length)));
    return { holds, expected: `the ${event.replace(":", " ")}`, actual: holds ? "it was emitted" : "it was not emitted" };
  }
  const part = text?.toString() ?? url;
  const found = record.events.find((seen) => eventMeets(seen, { event, text, url, min_bytes }));
  const told = (found ? [found] : record.events.slice(-5)).map(
    (seen) => `${seen.kind} ${ctx.show.text(seen.text)}${seen.bytes === undefined ? "" : ` of ${seen.bytes} bytes`}`,
  );
  const expected = `${event}${part ? ` with ${ctx.show.text(part)}` : ""}${min_bytes ? ` of at least ${min_bytes} bytes` : ""} since the last action`;
  return { holds: found !== undefined, expected, actual: told.join(", ") || "none" };
}
