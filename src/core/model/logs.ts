import { PalpaError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { clip } from "../text/quoting.ts";

/** Least urgent first. */
export const LOG_LEVELS = ["debug", "info", "notice", "warning", "error", "critical"] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

export interface LogEntry {
  /** Epoch milliseconds. */
  time: number;
  source: string;
  level: LogLevel;
  text: string;
  pid?: number;
  /** It concerns another origin than the app's own, such as an advertiser's. */
  foreign?: boolean;
  /** The number of the request that it tells of. */
  request?: number;
}

export interface LogFilter {
  source?: string;
  level?: LogLevel;
  since?: number;
  until?: number;
  pid?: number;
  ownOnly?: boolean;
}

export function atLeast(level: LogLevel, least: LogLevel): boolean {
  return LOG_LEVELS.indexOf(level) >= LOG_LEVELS.indexOf(least);
}

export function passesLogFilter(entry: LogEntry, filter: LogFilter): boolean {
  return (
    (filter.source === undefined || entry.source === filter.source) &&
    atLeast(entry.level, filter.level ?? "debug") &&
    entry.time >= (filter.since ?? 0) &&
    entry.time <= (filter.until ?? Number.POSITIVE_INFINITY) &&
    (filter.pid === undefined || entry.pid === filter.pid) &&
    !(filter.ownOnly && entry.foreign)
  );
}

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, min: 60_000, h: 3_600_000, d: 86_400_000 };

/** Milliseconds of `500ms`, `1.5s` or `5m`. */
export function parseDuration(text: string): number | undefined {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?) ?(ms|s|min|m|h|d)$/i.exec(text.trim()) ?? [];
  const factor = UNIT_MS[unit.toLowerCase()];
  return factor === undefined ? undefined : Number(amount) * factor;
}

/** Epoch milliseconds of an ISO time, of epoch milliseconds, or of an age. */
export function parseMoment(text: string): number {
  const age = parseDuration(text);
  if (age !== undefined) return Date.now() - age;
  if (/^\d+$/.test(text.trim())) return Number(text);
  const time = /^\d{4}-\d\d-\d\d/.test(text.trim()) ? Date.parse(text) : Number.NaN;
  if (!Number.isNaN(time)) return time;
  throw new PalpaError("bad_input", `${JSON.stringify(text)} is no time. Give an ISO time, epoch milliseconds, or an age like 5m.`);
}

/** The newest entries of one app. */
export class LogBuffer {
  private entries: LogEntry[] = [];
  /** How many were ever added, which marks a place for `after`. */
  count = 0;

  add(entry: LogEntry): void {
    this.count++;
    // The copy lets go of the large string that a cut text would otherwise keep alive.
    this.entries.push(entry.text.length > 4000 ? { ...entry, text: Buffer.from(clip(entry.text, 4000)).toString() } : entry);
    if (this.entries.length >= 2 * LIMITS.logEntries) this.entries = this.entries.slice(-LIMITS.logEntries);
  }

  get dropped(): number {
    return this.count - this.entries.length;
  }

  after(mark: number): LogEntry[] {
    return this.entries.slice(Math.max(0, mark - this.dropped));
  }
}
