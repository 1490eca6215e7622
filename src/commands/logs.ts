import * as z from "zod";
import type { AppRecord } from "../core/call/app.ts";
import { PalpaError } from "../core/errors.ts";
import { requestLine, type ShownMessage, shownMessage } from "../core/format/requests.ts";
import { LIMITS, withinBudget } from "../core/limits.ts";
import { LOG_LEVELS, type LogEntry, parseMoment, passesLogFilter } from "../core/model/logs.ts";
import type { NumberedRequest } from "../core/model/requests.ts";
import { clip, printable, quote } from "../core/text/quoting.ts";
import type { Secrets } from "../core/text/secrets.ts";
import { logsOfHost } from "../diagnosis/logs.ts";
import type { Provenance } from "../diagnosis/model/diagnosis.ts";
import { provenanceLines } from "../diagnosis/render.ts";
import { defineCommand } from "../session/command.ts";
import { onHost } from "../session/on-host.ts";
import { app, flag, hinted, limit, text, whole } from "../system/arguments.ts";

/** The logs of an app have `app`, and those of a host have the fields of `Provenance`. */
export interface LogsResult extends Partial<Provenance> {
  app?: string;
  entries: LogEntry[];
  total: number;
  dropped: number;
  request?: ShownMessage;
  response?: ShownMessage;
}

function lineOf({ time, source, level, pid, text, request }: LogEntry): string {
  return `${new Date(time).toISOString().slice(11, 23)} ${level} ${printable(source)}${pid === undefined ? "" : `[${pid}]`}${request === undefined ? "" : ` #${request}`} ${quote(clip(text, 1000))}`;
}

function newestOf(entries: LogEntry[], limit: number | undefined): LogEntry[] {
  return withinBudget(entries.slice(-(limit ?? 50)).reverse(), lineOf, limit ? LIMITS.valueBytes : undefined).reverse();
}

function entryOf(request: NumberedRequest): LogEntry {
  const { time, foreign, number, isAsset } = request;
  return { time, source: "request", level: isAsset ? "debug" : "info", text: requestLine(request), foreign, request: number };
}

/** The log, with the requests that have no entry in it. A page's many scripts and pictures are listed only on demand. */
function entriesOf({ logs, requests }: AppRecord, source: string | undefined): LogEntry[] {
  const logged = logs.after(0);
  const told = new Set(logged.map(({ request }) => request));
  const listed = requests.kept.filter(({ isAsset, number }) => source === "request" || !(isAsset || told.has(number)));
  return listed.length === 0 ? logged : [...logged, ...listed.map(entryOf)].sort((a, b) => a.time - b.time);
}

async function oneRequest({ requests }: AppRecord, number: number, secrets: Secrets): Promise<LogsResult> {
  const sent = requests.kept.find((each) => each.number === number);
  if (!sent) {
    const kept = requests.count > 0 ? `Those kept are ${requests.kept[0]?.number} to ${requests.count}.` : "The app has sent none.";
    throw new PalpaError("not_found", `There is no request ${number}. ${kept}`);
  }
  const { request, response } = await sent.messages();
  const shown = { request: shownMessage(request, secrets), response: response && shownMessage(response, secrets) };
  return { entries: [entryOf(sent)], total: 1, dropped: 0, ...shown };
}

function messageLines(title: string, message: ShownMessage | undefined): string[] {
  if (!message) return [];
  const { headers, body, bytes, lacking } = message;
  const content = lacking ? `body: not shown, since ${lacking}` : body ? `body, ${bytes} bytes: ${quote(body)}` : "no body";
  const lines = [...Object.entries(headers).map(([name, value]) => `${printable(name)}: ${quote(value)}`), content];
  return [`${title}:`, ...lines.map((line) => `  ${line}`)];
}

export const logs = defineCommand({
  name: "logs",
  summary: "The newest log entries of an app (console, network, stdout, stderr, toolkit) or a host.",
  readOnly: true,
  input: z.strictObject({
    app,
    host: text("A host of the config, for its system log."),
    source: text("Such as `console`, `page`, `network`, `request`, `stdout` or `stderr`; on QNX, a buffer set."),
    level: z.enum(LOG_LEVELS).optional().describe("The least urgent level to show."),
    since: hinted(z.string().optional(), "ISO time, age (5m), or for a host: last"),
    until: text("An ISO time, epoch milliseconds or an age."),
    pid: whole("Only this process's entries."),
    request: whole("One request, by its number in the log, with its headers and bodies.", 1),
    same_origin: flag("Leave out what concerns other origins than the page's."),
    limit,
  }),
  positional: ["app"],
  check({ app, host, request }) {
    if (request !== undefined && host !== undefined) throw new PalpaError("bad_input", "A host has no requests. Leave one out.");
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
    if (input.request !== undefined) return { app: name, ...(await oneRequest(record, input.request, call.session.secrets)) };
    const passing = entriesOf(record, input.source).filter((entry) =>
      passesLogFilter(entry, { ...input, since, until, ownOnly: input.same_origin }),
    );
    return { app: name, entries: newestOf(passing, input.limit), total: passing.length, dropped: record.logs.dropped };
  },
  render({ entries, total, dropped, host, observed_at = "", status = "ok", warnings = [], truncated = false, request, response }) {
    if (request) return [...entries.map(lineOf), ...messageLines("request", request), ...messageLines("response", response)].join("\n");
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
