import { PalpaError } from "../core/errors.ts";
import { type LogEntry, type LogFilter, parseDuration, parseMoment, passesLogFilter } from "../core/model/logs.ts";
import { type CommandOutput, failureOf, warningsOf } from "../platform/machine/ssh/commands.ts";
import type { Host } from "../platform/machine/ssh/host.ts";
import { type Clock, LEVELS, readJournal, readSyslog } from "./linux/logs.ts";
import { type Provenance, provenanceOf } from "./model/diagnosis.ts";
import { readSlog2info } from "./qnx/slog2info.ts";

export type HostLogQuery = Pick<LogFilter, "source" | "level" | "pid"> & { since?: string; until?: string; limit?: number };

type HostLogs = Provenance & { entries: LogEntry[] };

interface LogRead {
  entries: LogEntry[];
  output: CommandOutput;
  /** There are older entries that were not read. */
  more?: boolean;
}

const MOST_LINES = 10_000;
const SYSLOGS = ["/var/log/syslog", "/var/log/messages"];
const FIELDS = "MESSAGE,PRIORITY,_PID,SYSLOG_IDENTIFIER,_COMM";
/** The last moment that a Date holds. */
const END_OF_TIME = 8.64e15;

/** The host's time, since a board's clock is often years off. If the host does not tell it, this machine's is used. */
async function clockOf(host: Host): Promise<Clock> {
  const [, seconds, sign, hours = "0", minutes = "0"] =
    /^(\d+)(?: ([+-])(\d\d)(\d\d))?/.exec((await host.run("date", ["+%s %z"])).stdout) ?? [];
  const zoneMs = (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
  return { now: seconds ? Number(seconds) * 1000 : Date.now(), zoneMs };
}

/** The buffer set is a caller's text, so it is picked here and not with `-b`. */
async function fromQnx(host: Host): Promise<LogRead> {
  const output = await host.run("slog2info", ["-f", "-s", "-t"], "end");
  const entries = readSlog2info(output.stdout);
  if (entries.length === 0 && output.code !== 0) throw failureOf(output);
  if (entries.length === 0 && output.stdout.trim())
    throw new PalpaError("unsupported", `slog2info on ${host.name} prints a form that palpa does not know. Report its first lines.`);
  return { entries, output };
}

async function fromLinux(host: Host, { since, until, pid, level }: LogFilter): Promise<LogRead> {
  const narrowing = [
    ...(since === undefined ? [] : [`--since=@${Math.max(0, Math.floor(since / 1000))}`]),
    ...(until === undefined ? [] : [`--until=@${Math.max(0, Math.ceil(until / 1000))}`]),
    ...(level === undefined ? [] : [`--priority=${LEVELS.lastIndexOf(level)}`]),
    ...(pid === undefined ? [] : [`_PID=${Math.trunc(pid)}`]),
  ];
  // Newest first, since with --since the limit would otherwise keep the oldest.
  const journal = await host.run("journalctl", [
    "--no-pager",
    "--reverse",
    "-o",
    "json",
    `--output-fields=${FIELDS}`,
    "-n",
    String(MOST_LINES),
    ...narrowing,
  ]);
  const entries = readJournal(journal.stdout).reverse();
  if (entries.length > 0 || (journal.code === 0 && !/No journal files/.test(journal.stderr)))
    return { entries, output: journal, more: entries.length === MOST_LINES };
  if (journal.cut) throw failureOf(journal);
  const reasons = warningsOf(journal).slice(-1);
  for (const path of SYSLOGS) {
    const [output, clock] = await Promise.all([host.run("tail", ["-n", String(MOST_LINES), path], "end"), clockOf(host)]);
    if (output.code === 0)
      return { entries: readSyslog(output.stdout, clock), output, more: output.stdout.split("\n").length > MOST_LINES };
    reasons.push(...warningsOf(output));
  }
  throw new PalpaError(
    "denied",
    `No log of ${host.name} can be read. ${reasons.join(" ")} Add the account to the group adm or systemd-journal.`,
  );
}

/** An age counts back from the host's own clock. */
async function read(host: Host, query: HostLogQuery): Promise<HostLogs> {
  const written = [query.since, query.until];
  const clock = written.some((moment) => moment && parseDuration(moment) !== undefined) ? await clockOf(host) : undefined;
  const [since, until] = written.map((moment) => {
    const age = moment === undefined ? undefined : parseDuration(moment);
    return clock && age !== undefined ? clock.now - age : moment === undefined ? undefined : parseMoment(moment);
  });
  const filter = { ...query, since, until };
  const { entries, output, more } = host.profile.os === "qnx" ? await fromQnx(host) : await fromLinux(host, filter);
  const passing = entries.filter((entry) => entry.time < END_OF_TIME && passesLogFilter(entry, filter)).sort((a, b) => a.time - b.time);
  return { ...provenanceOf(host.name, warningsOf(output), more === true || output.cut !== undefined), entries: passing };
}

/** The system log's entries that pass, oldest first. `since: last` gives those that the last such call with the same arguments did not. */
export async function logsOfHost(host: Host, query: HostLogQuery): Promise<HostLogs> {
  if (query.since !== "last") return read(host, query);
  const key = JSON.stringify([query.source, query.level, query.pid, query.limit]);
  const mark = host.logMarks.get(key);
  const logs = await read(host, { ...query, since: mark && String(mark.time) });
  // Even the marked entry is gone, so the host has restarted, with its clock set back.
  if (mark && logs.entries.length === 0 && query.until === undefined && host.logMarks.delete(key)) return logsOfHost(host, query);
  const time = logs.entries.at(-1)?.time;
  // Several entries may share a moment, and more of that moment may yet come.
  if (time !== undefined) host.logMarks.set(key, { time, seen: logs.entries.filter((entry) => entry.time === time).length });
  return { ...logs, entries: logs.entries.filter((entry, index) => !mark || entry.time > mark.time || index >= mark.seen) };
}
