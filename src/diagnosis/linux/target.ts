import { PalpaError } from "../../core/errors.ts";
import type { Machine } from "../../platform/machine/machine.ts";
import { Proc } from "../../platform/procfs/proc.ts";
import { lookTwice } from "../graph/analyse.ts";
import type { SystemInfo, Thread, ThreadDump, Wait } from "../model/diagnosis.ts";
import { Descriptors } from "./descriptors.ts";
import { futexCause, type WaitCause } from "./futexes.ts";
import { callNumbersOf, childrenOf, type ProcTask, tasksOf } from "./tasks.ts";

/** Where a look starts. It goes on to every process that one of these waits on. */
export interface Scope {
  /** All processes, where there are none. */
  pids?: number[];
  /** Looks for the other end of a pipe or a socket among `pids` alone, which is quick but leaves doubt. */
  inward?: boolean;
}

const MOST_THREADS = 20_000;
const STATES: Record<string, string> = {
  R: "RUNNING",
  S: "SLEEPING",
  D: "DISK_WAIT",
  T: "STOPPED",
  t: "STOPPED",
  Z: "ZOMBIE",
  X: "DEAD",
  I: "IDLE",
};
/** F_SETLKW, its 64-bit form, and F_OFD_SETLKW. */
const WAITING_LOCKS = [7n, 14n, 38n];
const BY_PID = 1n;

async function childCause(proc: Proc, { pid, tid, ownTid, call }: ProcTask): Promise<WaitCause> {
  const [first = 0n, second = 0n] = call?.args ?? [];
  const wanted = Number(BigInt.asIntN(32, call?.name === "wait4" ? first : first === BY_PID ? second : -1n));
  const children = wanted > 0 && tid === ownTid ? [wanted] : await childrenOf(proc, pid);
  return {
    kind: "child",
    on: children.map((child) => ({ pid: child })),
    basis: wanted > 0 ? "observed" : "inferred",
    evidence: call?.name ?? "",
  };
}

function causeOf(
  proc: Proc,
  descriptors: Descriptors,
  task: ProcTask,
  siblings: Map<number, ProcTask>,
): Promise<WaitCause | undefined> | undefined {
  switch (task.call?.name) {
    case "futex":
      return futexCause(proc, task, siblings);
    case "read":
    case "write":
      return descriptors.streamCause(task);
    case "lock":
      return descriptors.lockCause(task);
    case "fcntl":
      return WAITING_LOCKS.includes(task.call.args[1] ?? 0n) ? descriptors.lockCause(task) : undefined;
    case "wait4":
    case "waitid":
      return childCause(proc, task);
    default:
      return task.hidden && siblings.size === 1 ? descriptors.lockCause(task) : undefined;
  }
}

function threadOf(task: ProcTask, name: string, cause: WaitCause | undefined): Thread {
  const { pid, tid, priority, policy } = task;
  const state = cause?.kind.toUpperCase() ?? (task.call?.name === "futex" ? "FUTEX" : (STATES[task.state] ?? task.state));
  const peer = cause?.on.length === 1 ? cause.on[0]?.pid : undefined;
  const blocked = cause?.evidence ?? (task.hidden ? "hidden" : task.sleepsIn);
  return { pid, tid, name, thread_name: task.name === name ? undefined : task.name, state, priority, policy, peer, blocked };
}

async function systemOf(proc: Proc): Promise<SystemInfo> {
  const [release = "", memory = "", stat = ""] = await Promise.all(
    ["sys/kernel/osrelease", "meminfo", "stat"].map((path) => proc.text(path)),
  );
  const bytes = (name: string): number | undefined => 1024 * Number(new RegExp(`^${name}:\\s*(\\d+)`, "m").exec(memory)?.[1]) || undefined;
  return {
    os: "linux",
    release: release.trim() || undefined,
    machine: proc.machine.architecture,
    cpus: stat.match(/^cpu\d/gm)?.length,
    memory_bytes: bytes("MemTotal"),
    free_bytes: bytes("MemAvailable"),
  };
}

async function lookOnce(machine: Machine, { pids, inward }: Scope): Promise<ThreadDump> {
  const proc = new Proc(machine);
  const [threads, waits, warnings, hidden] = [[] as Thread[], [] as Wait[], [] as string[], new Set<number>()];
  const descriptors = new Descriptors(proc, warnings, inward ? pids : undefined);
  const seen = new Set<number>();
  let room = MOST_THREADS;
  const visit = async (pid: number): Promise<void> => {
    if (seen.has(pid) || room < 0) return;
    seen.add(pid);
    const tasks = await tasksOf(proc, pid, room + 1);
    room -= tasks.length;
    // A process is taken whole or not at all, since a missing thread might be the one that can run.
    if (room < 0) return;
    const siblings = new Map(tasks.map((task) => [task.ownTid, task]));
    const causes = await Promise.all(tasks.map((task) => causeOf(proc, descriptors, task, siblings)));
    const name = tasks[0]?.name ?? "";
    for (const [index, task] of tasks.entries()) {
      const cause = causes[index];
      threads.push(threadOf(task, name, cause));
      if (cause) waits.push({ ...cause, from: { pid, tid: task.tid }, progress: task.switches });
      if (task.hidden) hidden.add(pid);
    }
    const others = causes.flatMap((cause) => cause?.on ?? []).filter((other) => !inward || pids?.includes(other.pid));
    await Promise.all(others.map((other) => visit(other.pid)));
  };
  const [system] = await Promise.all([systemOf(proc), Promise.all((pids ?? (await proc.numbersIn(""))).map(visit))]);

  if (!callNumbersOf(machine.architecture)) warnings.push("palpa does not know this architecture's system calls, so it sees no waits.");
  if (room < 0) warnings.push(`There are over ${MOST_THREADS} threads, and only some processes were read. Give a pid.`);
  return { system, threads: threads.sort((a, b) => a.pid - b.pid), waits, warnings, hidden, truncated: room < 0 };
}

export async function lookAtLinux(machine: Machine, scope: Scope, signal?: AbortSignal): Promise<ThreadDump> {
  const dump = await lookTwice(() => lookOnce(machine, scope), signal);
  if (dump.threads.length > 0 || dump.truncated) return dump;
  throw scope.pids
    ? new PalpaError("not_found", `There is no process ${scope.pids[0]}, or this account may not see it. Check the pid.`)
    : new PalpaError("unsupported", "The host shows no processes in /proc. Check its os in the config.");
}

/** A process and all that it has started. */
export async function familyOf(machine: Machine, pid: number): Promise<number[]> {
  const [proc, family] = [new Proc(machine), new Set([pid])];
  for (const member of family) for (const child of await childrenOf(proc, member)) family.add(child);
  return [...family];
}
