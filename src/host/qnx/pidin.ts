import { stripVTControlCharacters } from "node:util";
import { clip, counted, quote } from "../../core/quoting.ts";
import type { Sighting, SystemInfo, Thread, Wait } from "../diagnosis.ts";
import { threadOfRow } from "./pidin-rows.ts";

const KERNEL = 1;
const LONGEST_LINE = 2000;
/** `4711`, `4711@node`, or `name(4711) 2s-1-4s`: the connection, the channel and the server's connection. */
const PEER = /^(?:[^(]*\((\d+)\)|(\d+))(@\S*)?(?:\s+\d+s?-(\d+)s?-\d+s?)?(?:\s|$)/;
const OWNER = /(?:^|\s)(\d+)-(\d+)(\s+#|\s*$)/;
const UNITS: Record<string, number> = { K: 2 ** 10, M: 2 ** 20, G: 2 ** 30, T: 2 ** 40 };

/** Reads the blocked column into the thread, and gives its wait. `mayBeCut` is for a last line with no line end. */
function waitOf(thread: Thread, mayBeCut: boolean): Wait | undefined {
  const { pid, tid, state, blocked = "" } = thread;
  const wait = (kind: Wait["kind"], peer: number, peerTid?: number): Wait => {
    thread.peer = peer;
    // The kernel calls itself and its drivers on behalf of others, and has threads to spare.
    const harmless = pid === KERNEL || peer === KERNEL;
    return { from: { pid, tid }, on: [{ pid: peer, tid: peerTid }], kind, basis: "observed", evidence: `${state} ${blocked}`, harmless };
  };
  if (state === "RECEIVE" && /^\d+\b/.test(blocked)) thread.channel = Number.parseInt(blocked, 10);
  if (state === "JOIN" && /^\d+$/.test(blocked)) return wait("join", pid, Number(blocked));
  if (state === "MUTEX") {
    const [, owner, ownerTid, count = ""] = OWNER.exec(blocked) ?? [];
    return Number(ownerTid) > 0 && (count.includes("#") || !mayBeCut) ? wait("mutex", Number(owner), Number(ownerTid)) : undefined;
  }
  const [, named, plain, node, channel] = (state === "SEND" || state === "REPLY" ? PEER.exec(blocked) : undefined) ?? [];
  // A pid on another node is not the process that has that pid here.
  if ((named ?? plain) === undefined || (node && node !== "@0")) return undefined;
  if (channel !== undefined) thread.channel = Number(channel);
  return wait(state === "SEND" ? "send" : "reply", Number(named ?? plain));
}

/** From `pidin info`. */
export function systemOf(text: string): SystemInfo {
  const [, free, freeUnit = "", total, totalUnit = ""] = /FreeMem: ?([\d.]{1,12})([KMGT])b\/([\d.]{1,12})([KMGT])b/i.exec(text) ?? [];
  const bytes = (amount: string | undefined, unit: string): number | undefined =>
    amount === undefined ? undefined : Math.round(Number(amount) * (UNITS[unit.toUpperCase()] ?? 1));
  return {
    os: "qnx",
    release: /\bRelease: ?(\S{1,40})/.exec(text)?.[1],
    machine: /\bCPU: ?(\S{1,40})/.exec(text)?.[1],
    cpus: text.match(/^[ \t]*Processor ?\d+:/gm)?.length,
    memory_bytes: bytes(total, totalUnit),
    free_bytes: bytes(free, freeUnit),
  };
}

/** The output of `pidin`, however it was pasted. `cut` says that its end is known to be missing. */
export function readPidin(output: string, cut = false): Sighting {
  const lines = (output.includes("\x1b") ? stripVTControlCharacters(output) : output).split(/\r\n?|\n/);
  const processes = new Map<number, Map<number | undefined, { thread: Thread; wait?: Wait }>>();
  const warnings: string[] = [];
  const unread: string[] = [];
  let [last, repeated]: [Thread | undefined, boolean] = [undefined, false];
  for (const [index, written] of lines.entries()) {
    const line = written
      .slice(0, LONGEST_LINE)
      .replace(/^[\s>]+/, "")
      .trimEnd();
    const thread = threadOfRow(line);
    if (!thread) {
      if (/^\d+(\s+\d*)?$|^pidin: /.test(line)) unread.push(line);
      continue;
    }
    const threads = processes.get(thread.pid) ?? new Map();
    repeated ||= threads.has(thread.tid);
    processes.set(thread.pid, threads.set(thread.tid, { thread, wait: waitOf(thread, index === lines.length - 1) }));
    last = thread;
  }
  const rows = [...processes.values()].flatMap((threads) => [...threads.values()]);
  const waits = rows.flatMap(({ wait }) => wait ?? []);
  const endsMidRow = (last?.tid !== undefined && last.state === "") || /^\d/.test(unread.at(-1) ?? "");
  const truncated = cut || endsMidRow;
  // The last process may have more threads, and one of those may answer.
  if (truncated) for (const wait of waits) wait.doubtful = wait.on.some(({ pid, tid }) => pid === last?.pid && tid === undefined);
  if (truncated) warnings.push("The output is cut short, so later threads are missing.");
  else if (rows.some(({ thread }) => thread.state === ""))
    warnings.push("Some rows have no thread state. Capture plain pidin to see who waits.");
  if (repeated) warnings.push("Some threads occur twice, as in two captures. The later row of each counts.");
  if (unread[0]) warnings.push(`${counted(unread.length, "line")} could not be read as a thread, such as ${quote(clip(unread[0], 120))}.`);
  return { system: systemOf(output), threads: rows.map(({ thread }) => thread), waits, warnings, truncated };
}
