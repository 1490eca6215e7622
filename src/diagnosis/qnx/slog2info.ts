import type { LogEntry, LogLevel } from "../../core/model/logs.ts";

/** By severity: shutdown, critical, error, warning, notice, info, debug1, debug2. */
const LEVELS: LogLevel[] = ["critical", "critical", "error", "warning", "notice", "info", "debug", "debug"];
/** `seconds.millis set.pid[..N] buffer[*] tid code severity message` */
const ENTRY = /^\s*(\d+)\.(\d{3})\d*\s+(\S+?)(?:\.(\d+))?(?:\.\.\d+)?\s+\S+\s+\d+\s+\d+\s+([0-7])(?:\s+(.*))?$/s;

/** The output of `slog2info -f -s -t`. An entry's source is its buffer set. */
export function readSlog2info(output: string): LogEntry[] {
  const entries: LogEntry[] = [];
  for (const line of output.trimEnd().split(/\r?\n/)) {
    const [, seconds, millis, source, pid, severity, text = ""] = ENTRY.exec(line.slice(0, 4000)) ?? [];
    const previous = entries.at(-1);
    if (source !== undefined) {
      const time = Number(seconds) * 1000 + Number(millis);
      entries.push({ time, source, level: LEVELS[Number(severity)] ?? "info", pid: pid === undefined ? undefined : Number(pid), text });
    } else if (previous && previous.text.length < 4000) previous.text += `\n${line.slice(0, 4000)}`;
  }
  return entries;
}
