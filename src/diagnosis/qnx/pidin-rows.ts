// Columns are told apart by their shape. Their positions shift with long pids, between releases and in a paste.
import type { Thread } from "../model/diagnosis.ts";

const NUMBER = /^\d{1,10}$/;
const PRIORITY = /^(\d{1,3})([frosi?])$/;
const STATE = /^([A-Z][A-Z_]{2,}\??|\?\?\?)$/;
const POLICIES: Record<string, string> = { f: "fifo", r: "round-robin", o: "other", s: "sporadic", i: "interrupt" };

function threadOf(pid: string, tid: string, name: string, priority: string | undefined, state = "", blocked = ""): Thread {
  const [, level, policy = ""] = PRIORITY.exec(priority ?? "") ?? [];
  return {
    pid: Number(pid),
    tid: Number(tid),
    name,
    thread_name: undefined,
    state,
    priority: level === undefined ? undefined : Number(level),
    policy: POLICIES[policy],
    peer: undefined,
    channel: undefined,
    blocked: blocked || undefined,
  };
}

/** `pidin -F` with bars. Without a tid, a row names only a process. */
function barredRow(line: string): Thread | undefined {
  const [pid = "", second = "", ...rest] = line.split("|").map((field) => field.trim());
  if (!NUMBER.test(pid)) return undefined;
  if (!NUMBER.test(second)) return { pid: Number(pid), name: rest[0]?.endsWith(second) ? rest[0] : second, state: "" };
  const priority = rest.find((field) => PRIORITY.test(field));
  const at = rest.findIndex((field) => STATE.test(field));
  const others = rest.filter((field, index) => field && field !== priority && (at < 0 || index < at || index > at + 1));
  return threadOf(pid, second, others.at(-1) ?? "", priority, rest[at], at < 0 ? "" : rest[at + 1]);
}

/** `pidin` and `pidin threads`, which has the thread's name in place of the priority. */
function spacedRow(line: string): Thread | undefined {
  const words = line.split(/\s+/);
  const [pid = "", tid = "", name] = words;
  if (!NUMBER.test(pid)) return undefined;
  if (/^\(zombie\)$/i.test(words.at(-1) ?? "") && !NUMBER.test(tid))
    return { pid: Number(pid), name: words.slice(1, -1).join(" "), state: "ZOMBIE" };
  if (!NUMBER.test(tid) || name === undefined) return undefined;
  const priority = words.findLastIndex(
    (word, at) => at > 2 && PRIORITY.test(word) && /^[A-Z?]/.test(words[at + 1] ?? "?") && !isPeer(words, at),
  );
  if (priority > 0)
    return threadOf(
      pid,
      tid,
      words.slice(2, priority).join(" "),
      words[priority],
      words[priority + 1],
      words.slice(priority + 2).join(" "),
    );
  const state = words.findLastIndex((word, at) => at > 2 && STATE.test(word));
  if (state < 0) return threadOf(pid, tid, name, undefined);
  const thread_name = words.slice(3, state).join(" ") || undefined;
  return { ...threadOf(pid, tid, name, undefined, words[state], words.slice(state + 1).join(" ")), thread_name };
}

/** An address such as `10f` after a state looks like a priority. */
function isPeer(words: string[], at: number): boolean {
  return at > 3 && at === words.length - 1 && STATE.test(words[at - 1] ?? "");
}

/** One trimmed line as a thread, where it is one. */
export function threadOfRow(line: string): Thread | undefined {
  return /^\d+\s*\|/.test(line) ? barredRow(line) : spacedRow(line);
}
