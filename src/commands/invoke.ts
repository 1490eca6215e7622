import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { ChangeTracker } from "../core/action/effects.ts";
import { effectLines } from "../core/action/render.ts";
import { replayable } from "../core/action/replay.ts";
import type { AppContext } from "../core/call/app-context.ts";
import { PalpaError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import type { ObjectValue } from "../core/model/capabilities.ts";
import type { UiNode } from "../core/model/node.ts";
import { parseSelector } from "../core/selector/parse.ts";
import { resolveToRead } from "../core/selector/resolve.ts";
import { clip, printable } from "../core/text/quoting.ts";
import { jsonOrText, objectValueOf, withRefs } from "../core/view/object-values.ts";
import { defineCommand } from "../session/command.ts";
import { checkKeeping, keep, keeping, keptLines } from "../session/values.ts";
import { app, hinted, required, target, text } from "../system/arguments.ts";

const input = z.strictObject({
  app,
  target,
  set: text("The property to set to `value`."),
  value: text("Its new value."),
  call: text("The method to call."),
  args: hinted(z.array(z.string()).optional(), "Each JSON, text or a ref"),
  script: hinted(z.string().optional(), "JavaScript; target is `element`"),
  returns: text("Fail unless the result is this text, or this JSON."),
  ...keeping,
});

async function invocationOf(
  ctx: AppContext,
  node: UiNode | undefined,
  { set, value = "", call, args = [], script = "" }: z.output<typeof input>,
): Promise<() => Promise<ObjectValue>> {
  const objects = ctx.need("objects", "reach the toolkit's own properties and methods");
  const values = await Promise.all(args.map((arg) => objectValueOf(ctx, arg)));
  const lacking = (purpose: string): Promise<never> => Promise.reject(ctx.unsupported(purpose));
  if (node && set !== undefined) return () => objects.set?.(node, set, value) ?? lacking("set properties");
  if (node && call !== undefined) return () => objects.call?.(node, call, values) ?? lacking("call methods");
  return () => objects.script?.(node, script) ?? lacking("run scripts");
}

function checkResult(value: unknown, returns: string | undefined): void {
  if (returns === undefined || value === returns || isDeepStrictEqual(value, jsonOrText(returns))) return;
  const actual = clip(JSON.stringify(value), 300);
  throw new PalpaError("expectation_failed", `Expected the result ${clip(returns, 300)}. Actual: ${actual}.`, {
    expected: returns,
    actual,
  });
}

export const invoke = defineCommand({
  name: "invoke",
  summary: "Set a toolkit property, call a method or run a script, bypassing the UI. Prefer act.",
  readOnly: false,
  input,
  positional: ["target"],
  check({ target, set, value, call, script, ...rest }) {
    checkKeeping(rest);
    if ([set, call, script].filter((each) => each !== undefined).length !== 1)
      throw new PalpaError("bad_input", "invoke takes one of set, call and script.");
    if (script === undefined) parseSelector(required(target, "set and call need a target."));
    if (set !== undefined) required(value, "set needs a value.");
  },
  run: (call, given) =>
    call.withApp(given, async (ctx) => {
      const selector = given.target === undefined ? undefined : parseSelector(given.target);
      const node = selector && (await resolveToRead(ctx, selector, { hidden: true }));
      const replay = call.recorder && selector?.parts[0]?.ref && node ? (await replayable(ctx, selector, node)).selector : undefined;
      const invocation = await invocationOf(ctx, node, given);
      const tracker = await ChangeTracker.start(ctx);
      for (const password of await ctx.ask(async ({ objects }) => objects?.passwords?.(node) ?? [])) ctx.call.secrets.add(password);
      const outcome = await tracker.track(async () => {
        ctx.markDelivered(call.settings.timeout_ms);
        const value = withRefs(ctx, await ctx.ask(invocation));
        checkResult(value, given.returns);
        return { value, kept: keep(call, given, typeof value === "string" ? value : JSON.stringify(value)) };
      });
      return { ...outcome, replay };
    }),
  render: (result) =>
    [
      `result: ${printable(clip(JSON.stringify(result.value ?? null), LIMITS.replyBytes))}`,
      ...keptLines(result.kept),
      ...effectLines(result, true),
    ].join("\n"),
  replay: ({ args = [] }, { app, replay }) => ({
    $app: app,
    ...(replay && { target: replay }),
    $caveat: args.some((arg) => /^@e\d+$/.test(arg)) ? "a ref among the args means nothing in another run" : undefined,
  }),
});
