import { stripVTControlCharacters } from "node:util";
import { clip, counted, quote } from "../../core/text/quoting.ts";
import { keyOf, type SystemInfo, type Thread, type ThreadDump, type Wait } from "../model/diagnosis.ts";
import { threadOfRow } from "./pidin-rows.ts";

const KERNEL = 1;
const LONGEST_LINE = 2000;
/** `4711`, `4711@node`, or `name(4711) 2s-1-4s`: the connection, the channel and the server's connection. */
const PEER = /^(?:[^(]*\((\d+)\)|(\d+))(@\S*)?(?:\s+\d+s?-(\d+)s?-\d+s?)?(?:\s|$)/;
const OWNER = /(?:^|\s)(\d+)-(\d+)(\s+#|\s*$)/;
const STATES_WITH_PEER = ["SEND", "REPLY", "RECEIVE", "MUTEX", "JOIN"];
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
    cpus: text.match(/\bProcessor ?\d+:/g)?.length,
    memory_bytes: bytes(total, totalUnit),
    free_bytes: bytes(free, freeUnit),
  };
}

/** A last line with no line end that stops within a state, or before the peer that its state always has. */
function stopsShort({ state, blocked = "" }: Thread): boolean {
  if (state === "MUTEX") return !blocked.includes("#");
  return !blocked && STATES_WITH_PEER.some((whole) => whole.startsWith(state));
}

/** Keeps the later row of a thread that occurs twice. Rows in pidin's own order have no repeats, which is quick to check. */
function withoutRepeats(threads: Thread[]): Thread[] {
  const follows = (before: Thread | undefined, { pid, tid = 0 }: Thread): boolean =>
    !before || before.pid < pid || (before.pid === pid && (before.tid ?? 0) < tid);
  if (threads.every((thread, index) => follows(threads[index - 1], thread))) return threads;
  return [...new Map(threads.map((thread) => [keyOf(thread), thread])).values()];
}

/** The output of `pidin`, however it was pasted. `cut` says that its end is known to be missing. */
export function readPidin(output: string, cut = false): ThreadDump {
  const text = output.includes("\x1b") ? stripVTControlCharacters(output) : output;
  const [rows, unread, warnings] = [[] as Thread[], [] as string[], [] as string[]];
  let unended: Thread | undefined;
  for (const { 0: written, index } of text.matchAll(/[^\s>][^\r\n]*/g)) {
    const line = written.slice(0, LONGEST_LINE).trimEnd();
    const thread = threadOfRow(line);
    if (thread) rows.push(thread);
    else if (/^\d+(\s+\d*)?$|^pidin: /.test(line)) unread.push(line);
    if (index + written.length === text.length) unended = thread;
  }
  const threads = withoutRepeats(rows);
  const waits = threads.map((thread) => waitOf(thread, thread === unended)).filter((wait) => wait !== undefined);
  const last = rows.at(-1);
  const endsMidRow =
    (last?.tid !== undefined && (last.state === "" || (last === unended && stopsShort(last)))) || /^\d/.test(unread.at(-1) ?? "");
  const truncated = cut || endsMidRow;
  // The last process may have more threads, and one of those may answer.
  if (truncated) for (const wait of waits) wait.doubtful = wait.on.some(({ pid, tid }) => pid === last?.pid && tid === undefined);
  if (truncated) warnings.push("The output is cut short, so later threads are missing.");
  else if (threads.some(({ state }) => state === ""))
    warnings.push("Some rows have no thread state. Capture plain pidin to see who waits.");
  const ownerless = threads.filter((thread) => /^MUTEX\??$/.test(thread.state) && thread.peer === undefined && thread !== unended);
  if (ownerless.length > 0 || unended?.state === "MUTEX?")
    warnings.push(
      `The owners of the mutexes that ${counted(threads.filter(({ state, peer }) => state.startsWith("MUTEX") && peer === undefined).length, "thread")} wait for were not told, so a deadlock among them would not show. Run pidin as root.`,
    );
  if (threads.length < rows.length) warnings.push("Some threads occur twice, as in two captures. The later row of each counts.");
  if (unread[0]) warnings.push(`${counted(unread.length, "line")} could not be read as a thread, such as ${quote(clip(unread[0], 120))}.`);
  return { system: systemOf(output), threads, waits, warnings, truncated };
}
