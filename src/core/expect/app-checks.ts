// The conditions on an app as a whole: its address, its end and its events.

import type { AppContext } from "../call/app-context.ts";
import { PalpaError } from "../errors.ts";
import type { AppEvent } from "../model/driver.ts";
import { textsMatching } from "../text/pattern.ts";
import { urlTest } from "../text/urls.ts";
import { lookAt } from "../view/snapshot.ts";
import { announceWindows } from "../view/window-events.ts";
import { matchesOf } from "./complete-look.ts";
import { type AssertionResult, type Expectation, missing, QUICK } from "./expectation.ts";

export async function checkUrl(ctx: AppContext, wanted: string): Promise<AssertionResult> {
  const { url } = await lookAt(ctx);
  if (url === undefined) throw ctx.unsupported("tell a URL");
  const whole = wanted.startsWith("=");
  return {
    holds: urlTest(wanted)(url),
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

export function eventMeets(seen: AppEvent, { event, url = "", text = "", min_bytes = 0 }: ExpectedEvent): boolean {
  const hasText = text instanceof RegExp ? textsMatching(text, [seen.text]).size > 0 : seen.text.includes(text);
  return seen.kind === event && hasText && urlTest(url)(seen.text) && (seen.bytes ?? 0) >= min_bytes;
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
  if ((event === "dialog" || event === "popup") && driver.roles?.includes("dialog") === false) throw ctx.unsupported(`tell of a ${event}`);
  if (event === "download") ctx.need("browser", "tell of downloads");
  if (event === "app_error" && !driver.tellsErrors && !record.watchesOutput)
    throw new PalpaError(
      "unsupported",
      `palpa hears no uncaught errors of ${ctx.app.name}. It does on a page, in Qt, and in a program with windows that it starts directly. Expect its text or its exit code.`,
    );
  const part = text?.toString() ?? url;
  const meets = (seen: AppEvent): boolean => eventMeets(seen, { event, text, url, min_bytes });
  // It may have opened since the action's reply.
  if ((event === "dialog" || event === "popup") && record.knownWindows && !record.exitStatus && !record.events.some(meets))
    announceWindows(ctx, record.knownWindows, await lookAt(ctx));
  const found = record.events.find(meets);
  const told = (found ? [found] : record.events.slice(-5)).map(
    (seen) => `${seen.kind} ${ctx.show.text(seen.text)}${seen.bytes === undefined ? "" : ` of ${seen.bytes} bytes`}`,
  );
  const expected = `${event}${part ? ` with ${ctx.show.text(part)}` : ""}${min_bytes ? ` of at least ${min_bytes} bytes` : ""} since the last action`;
  return { holds: found !== undefined, expected, actual: told.join(", ") || "none" };
}
