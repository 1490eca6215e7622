import type { Proc } from "../../platform/procfs/proc.ts";
import type { Wait } from "../model/diagnosis.ts";
import type { ProcTask } from "./tasks.ts";

/** A wait, without the fields that describe the waiting thread. */
export type WaitCause = Omit<Wait, "from" | "progress">;

const OPERATION = { wait: 0, lockPi: 6, waitBitset: 9, lockPi2: 13 };
const [OPERATION_BITS, PRIVATE, HAS_WAITERS, TID_BITS, CONTENDED] = [0x7f, 0x80, 0x8000_0000, 0x3fff_ffff, 2];
const LARGEST_TID = 1 << 22;

/** glibc's mutex starts with its lock, a count and its owner. Its users and its kind follow, in an order that depends on the word size. */
function ownerOfMutex([lock, count = 0, owner = 0, ...usersAndKind]: number[]): number | undefined {
  const looksRight = lock === CONTENDED && count < 0x1_0000 && usersAndKind.every((word) => word < 0x1_0000) && usersAndKind.some(Boolean);
  return looksRight && owner > 0 && owner <= LARGEST_TID ? owner : undefined;
}

/** The mutex or the thread behind a futex wait. A condition variable, a semaphore or a QMutex names no owner, and gives nothing. */
export async function futexCause(proc: Proc, task: ProcTask, siblings: Map<number, ProcTask>): Promise<WaitCause | undefined> {
  const [address = 0n, flags = 0n, expected = 0n, timeout] = task.call?.args ?? [];
  const [operation, value, doubtful] = [Number(flags) & OPERATION_BITS, Number(expected & 0xffff_ffffn), Boolean(timeout)];
  const isShared = !(Number(flags) & PRIVATE);
  const isWait = operation === OPERATION.wait || operation === OPERATION.waitBitset;
  const inherits = operation === OPERATION.lockPi || operation === OPERATION.lockPi2;
  const isRobust = isWait && isShared && value > HAS_WAITERS && (value & TID_BITS) <= LARGEST_TID;
  const isPlain = isWait && value === CONTENDED && (operation === OPERATION.wait || doubtful);
  const joined = isWait && isShared && value !== task.ownTid ? siblings.get(value) : undefined;
  if (!inherits && !isRobust && !isPlain && !joined) return undefined;

  const words = await proc.words(`${task.pid}/task/${task.tid}`, address, 5);
  const owner = inherits || isRobust ? (words[0] ?? 0) & TID_BITS : isPlain ? ownerOfMutex(words) : undefined;
  const cause = (kind: "mutex" | "join", on: Wait["on"], evidence: string): WaitCause => ({
    kind,
    on,
    evidence,
    basis: "observed",
    doubtful,
  });
  if (!owner)
    return joined && words[0] === value
      ? cause("join", [{ pid: task.pid, tid: joined.tid }], `futex 0x${address.toString(16)} holds the id of thread ${joined.tid}`)
      : undefined;
  const evidence = `mutex 0x${address.toString(16)} names thread ${owner} as its owner`;
  const sibling = siblings.get(owner);
  if (sibling) return cause("mutex", [{ pid: task.pid, tid: sibling.tid }], evidence);
  // In a container, the id of another process's thread is not the one that it has here.
  if (isShared && task.ownTid !== task.tid) return undefined;
  const pid = isShared ? Number(/^Tgid:\s*(\d+)/m.exec(await proc.text(`${owner}/status`))?.[1]) : undefined;
  return cause("mutex", pid ? [{ pid, tid: owner }] : [], evidence);
}
