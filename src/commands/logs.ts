import * as z from "zod";
import { PalpaError } from "../core/errors.ts";
import { LIMITS, withinBudget } from "../core/limits.ts";
import { LOG_LEVELS, type LogEntry, parseMoment, passesLogFilter } from "../core/model/logs.ts";
import { clip, printable, quote } from "../core/text/quoting.ts";
import { logsOfHost } from "../diagnosis/logs.ts";
import type { Provenance } from "../diagnosis/model/diagnosis.ts";
import { provenanceLines } from "../diagnosis/render.ts";
import { defineCommand } from "../session/command.ts";
import { onHost } from "../session/on-host.ts";
import { app, flag, hinted, limit, text, whole } from "../system/arguments.ts";

/** An app's has `app`, and a host's has its provenance. */
export interface LogsResult extends Partial<Provenance> {
  app?: string;
  entries: LogEntry[];
  total: number;
  dropped: number;
}

function lineOf({ time, source, level, pid, text }: LogEntry): string {
  return `${new Date(time).toISOString().slice(11, 23)} ${level} ${printable(source)}${pid === undefined ? "" : `[${pid}]`} ${quote(clip(text, 1000))}`;
}

function newestOf(entries: LogEntry[], limit: number | undefined): LogEntry[] {
  return withinBudget(entries.slice(-(limit ?? 50)).reverse(), lineOf, limit ? LIMITS.valueBytes : undefined).reverse();
}

export const logs = defineCommand({
  name: "logs",
  summary: "The newest log entries of an app (console, network, stdout, stderr, toolkit) or a host.",
  readOnly: true,
  input: z.strictObject({
    app,
    host: text("A host of the config, for its system log."),
    source: text("Such as `console`, `page`, `network`, `stdout` or `stderr`; on QNX, a buffer set."),
    level: z.enum(LOG_LEVELS).optional().describe("The least urgent level to show."),
    since: hinted(z.string().optional(), "ISO time, age (5m), or for a host: last"),
    until: text("An ISO time, epoch milliseconds or an age."),
    pid: whole("Only this process's entries."),
    same_origin: flag("Leave out what concerns other origins than the page's."),
    limit,
  }),
  positional: ["app"],
  check({ app, host }) {
    if (app !== undefined && host !== undefined) throw new PalpaError("bad_input", "logs takes an app or a host. Leave one out.");
  },
  async run(call, input): Promise<LogsResult> {
    if (input.host !== undefined) {
      const read = await onHost(call, "logs", { ...input, host: input.host }, (host) => logsOfHost(host, input));
      const entries = newestOf(read.entries, input.limit);
      return {
        ...read,
        entries,
        total: read.entries.length,
        dropped: 0,
        truncated: read.truncated || entries.length < read.entries.length,
      };
    }
    const [since, until] = [input.since, input.until].map((moment) => (moment === undefined ? undefined : parseMoment(moment)));
    // Logs need no answer from the app, so they are there also while it hangs or after it has died.
    const { name, record } = call.session.apps.choose(input);
    const passing = record.logs.after(0).filter((entry) => passesLogFilter(entry, { ...input, since, until, ownOnly: input.same_origin }));
    return { app: name, entries: newestOf(passing, input.limit), total: passing.length, dropped: record.logs.dropped };
  },
  render({ entries, total, dropped, host, observed_at = "", status = "ok", warnings = [], truncated = false }) {
    const head = host === undefined ? [] : provenanceLines({ host, observed_at, status, warnings, truncated });
    const earlier =
      total > entries.length
        ? [`… ${total - entries.length} earlier entries: raise limit, or set until`]
        : dropped > 0
          ? [`… ${dropped} earlier entries are no longer kept`]
          : [];
    return [...head, ...earlier, ...(entries.length > 0 ? entries.map(lineOf) : ["no entries"])].join("\n");
  },
});
