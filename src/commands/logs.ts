import { z } from "zod";
import { LIMITS, withinBudget } from "../core/limits.ts";
import { LOG_LEVELS, type LogEntry, parseMoment, passesLogFilter } from "../core/logs.ts";
import { clip, printable, quote } from "../core/quoting.ts";
import { app, flag, hinted, limit, text, whole } from "./arguments.ts";
import { defineCommand } from "./command.ts";

function lineOf({ time, source, level, pid, text }: LogEntry): string {
  return `${new Date(time).toISOString().slice(11, 23)} ${level} ${printable(source)}${pid === undefined ? "" : `[${pid}]`} ${quote(clip(text, 1000))}`;
}

export const logs = defineCommand({
  name: "logs",
  summary: "The newest log entries of an app (console, network, stdout, stderr, toolkit) or a host.",
  readOnly: true,
  input: z.strictObject({
    app,
    source: text("Such as `console`, `page`, `network`, `stdout` or `stderr`; on QNX, a buffer set."),
    level: z.enum(LOG_LEVELS).optional().describe("The least urgent level to show."),
    since: hinted(z.string().optional(), "ISO time or age (5m)"),
    until: text("An ISO time, epoch milliseconds or an age."),
    pid: whole("Only this process's entries."),
    same_origin: flag("Leave out what concerns other origins than the page's."),
    limit,
  }),
  positional: ["app"],
  async run(call, input) {
    const [since, until] = [input.since, input.until].map((moment) => (moment === undefined ? undefined : parseMoment(moment)));
    // Logs need no answer from the app, so they are there also while it hangs or after it has died.
    const { name, record } = call.session.apps.choose(input);
    const passing = record.logs.after(0).filter((entry) => passesLogFilter(entry, { ...input, since, until, ownOnly: input.same_origin }));
    const entries = withinBudget(
      passing.slice(-(input.limit ?? 50)).reverse(),
      lineOf,
      input.limit ? LIMITS.valueBytes : undefined,
    ).reverse();
    return { app: name, entries, total: passing.length, dropped: record.logs.dropped };
  },
  render({ entries, total, dropped }) {
    const earlier =
      total > entries.length
        ? [`… ${total - entries.length} earlier entries: raise limit, or set until`]
        : dropped > 0
          ? [`… ${dropped} earlier entries are no longer kept`]
          : [];
    return [...earlier, ...entries.map(lineOf)].join("\n") || "no entries";
  },
});
