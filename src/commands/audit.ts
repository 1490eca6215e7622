import * as z from "zod";
import type { AppContext } from "../core/call/app-context.ts";
import { PalpaError } from "../core/errors.ts";
import { withinBudget } from "../core/limits.ts";
import type { UiNode } from "../core/model/node.ts";
import { parseSelector } from "../core/selector/parse.ts";
import { query } from "../core/selector/query.ts";
import { resolveToRead } from "../core/selector/resolve.ts";
import { pickWindow } from "../core/selector/windows.ts";
import { didYouMean, nameDistance } from "../core/text/names.ts";
import { counted, printable } from "../core/text/quoting.ts";
import type { AuditFinding } from "../core/view/audit.ts";
import { AUDIT_RULES, auditScreen } from "../core/view/audit.ts";
import { within } from "../core/waiting.ts";
import { defineCommand } from "../session/command.ts";
import { app, hinted, sizeIn, target } from "../system/arguments.ts";

const input = z.strictObject({
  app,
  target,
  sizes: hinted(z.array(z.string()).optional(), "WxH to resize to, each"),
  ignore: hinted(z.array(z.string()).optional(), "Rules or selectors"),
});

const looksLikeRule = (word: string): boolean => AUDIT_RULES.includes(word) || /^[a-z]+(-[a-z]+)+$/.test(word);

async function auditNow(ctx: AppContext, { target, ignore = [] }: z.output<typeof input>): Promise<AuditFinding[]> {
  const root = target === undefined ? undefined : await resolveToRead(ctx, parseSelector(target));
  const ignored: UiNode[] = [];
  for (const selector of ignore.filter((word) => !AUDIT_RULES.includes(word)))
    ignored.push(...(await query(ctx, parseSelector(selector))).nodes);
  return (await auditScreen(ctx, root, ignored)).filter(({ rule }) => !ignore.includes(rule));
}

/** Audits at each size in turn, and puts the window back. Each finding names its size. */
async function auditAtSizes(ctx: AppContext, given: z.output<typeof input>): Promise<AuditFinding[]> {
  const control = ctx.need("windowControl", "resize windows");
  const window = await pickWindow(ctx, undefined);
  const resize = async (size: { width: number; height: number }, signal: AbortSignal): Promise<unknown> =>
    control.apply({ action: "resize", window, width: size.width, height: size.height }, signal);
  const findings: AuditFinding[] = [];
  try {
    for (const size of given.sizes ?? []) {
      await ctx.ask(() => resize(sizeIn("sizes", size), ctx.call.signal));
      await ctx.settle();
      findings.push(...(await auditNow(ctx, given)).map((finding) => ({ ...finding, summary: `At ${size}: ${finding.summary}` })));
    }
  } finally {
    // Also after a cancel.
    if (window.bounds && !ctx.app.record.exitStatus)
      await within(ctx.call.timeouts.hang_ms, resize(window.bounds, new AbortController().signal));
  }
  await ctx.settle();
  return findings;
}

export const audit = defineCommand({
  name: "audit",
  summary: "Check the screen for clipped, overlapping or untranslated text, and accessibility faults.",
  readOnly: true,
  input,
  positional: ["target"],
  check({ target, sizes = [], ignore = [] }) {
    for (const size of sizes) sizeIn("sizes", size);
    for (const selector of [target ?? [], ignore].flat()) parseSelector(selector);
    const misspelt = ignore.find(
      (word) => looksLikeRule(word) && !AUDIT_RULES.includes(word) && AUDIT_RULES.some((rule) => nameDistance(word, rule) < 0.25),
    );
    if (misspelt) throw new PalpaError("bad_input", `${misspelt} is no rule.${didYouMean(misspelt, AUDIT_RULES)}`);
  },
  async run(call, given) {
    if (given.sizes?.length && call.policy.readOnly) throw call.policy.refusal("resize a window");
    return call.withApp(given, async (ctx) => {
      const own = await auditNow(ctx, given);
      const isNew = ({ rule, elements }: AuditFinding): AuditFinding["elements"] =>
        elements.filter((element) => !own.some((each) => each.rule === rule && each.elements.includes(element)));
      const resized = given.sizes?.length ? await auditAtSizes(ctx, given) : [];
      const added = resized.map((finding) => ({ ...finding, elements: isNew(finding) })).filter(({ elements }) => elements.length > 0);
      return { app: ctx.app.name, findings: [...own, ...added] };
    });
  },
  render({ findings }) {
    const lines = findings.flatMap(({ rule, summary, elements }) => [
      `${rule}: ${summary}`,
      ...elements.map((element) => `  ${printable(element)}`),
    ]);
    const shown = withinBudget(lines, (line) => line);
    return [
      counted(findings.length, "finding"),
      ...shown,
      ...(shown.length < lines.length ? [`… ${lines.length - shown.length} more lines: give a target`] : []),
    ].join("\n");
  },
  failsAsStep: ({ findings }) => findings.length > 0,
  replay: (_, { app, findings }) => (findings.length > 0 ? undefined : { $app: app }),
});
