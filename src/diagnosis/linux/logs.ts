import * as z from "zod";
import type { LogEntry, LogLevel } from "../../core/model/logs.ts";

/** By syslog's priority. */
export const LEVELS: LogLevel[] = ["critical", "critical", "critical", "error", "warning", "notice", "info", "debug"];
const MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";
const DAY_MS = 86_400_000;

/** A field is a list of bytes where it is not plain text, and a list of texts where it occurs twice. */
const field = z
  .union([
    z.string(),
    z.array(z.number()).transform((bytes) => Buffer.from(bytes).toString()),
    z.array(z.string()).transform((all) => all[0]),
  ])
  .nullish()
  .catch(undefined);
const record = z.object({
  __REALTIME_TIMESTAMP: z.string(),
  MESSAGE: field,
  PRIORITY: field,
  _PID: field,
  SYSLOG_IDENTIFIER: field,
  _COMM: field,
});

function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    // The line at which a limit cut the output.
    return undefined;
  }
}

/** The output of `journalctl -o json`. */
export function readJournal(output: string): LogEntry[] {
  return output.split("\n").flatMap((line) => {
    const { data } = record.safeParse(parsed(line));
    if (!data) return [];
    return {
      time: Math.floor(Number(data.__REALTIME_TIMESTAMP) / 1000) || 0,
      source: data.SYSLOG_IDENTIFIER ?? data._COMM ?? "",
      level: LEVELS[Number(data.PRIORITY ?? 6)] ?? "info",
      pid: Number(data._PID) || undefined,
      text: data.MESSAGE ?? "",
    };
  });
}

/** The host's time, and how far its zone is ahead of UTC. */
export interface Clock {
  now: number;
  zoneMs: number;
}

/** The old form of a time has neither a year nor a zone. */
function timeOf(written: string, { now, zoneMs }: Clock): number {
  if (/^\d/.test(written)) return Date.parse(written);
  const [month = "", ...numbers] = written.split(/[ :]+/);
  const inYear = (year: number): number => Date.UTC(year, MONTHS.indexOf(month) / 3, ...numbers.map(Number)) - zoneMs;
  const year = new Date(now + zoneMs).getUTCFullYear();
  return inYear(year) > now + DAY_MS ? inYear(year - 1) : inYear(year);
}

/** BusyBox writes `facility.level` after the host's name. Other daemons write no level. */
const LINE =
  /^(\d{4}-\S+|[A-Z][a-z]{2} [ \d]\d \d\d:\d\d:\d\d) \S+ (?:\w+\.(emerg|alert|crit|err|warn|notice|info|debug) )?(?:([^\s:[]+)(?:\[(\d+)\])?: ?)?(.*)$/s;
const LEVEL_WORDS = ["emerg", "alert", "crit", "err", "warn", "notice", "info", "debug"];

export function readSyslog(output: string, clock: Clock): LogEntry[] {
  return output.split(/\r?\n/).flatMap((line) => {
    const [, written, level = "info", source = "", pid, text = ""] = LINE.exec(line) ?? [];
    const time = written === undefined ? Number.NaN : timeOf(written, clock);
    return Number.isNaN(time)
      ? []
      : { time, source, level: LEVELS[LEVEL_WORDS.indexOf(level)] ?? "info", pid: Number(pid) || undefined, text };
  });
}
