import { HIDDEN, type Proc } from "../../platform/procfs/proc.ts";

export type CallName = "read" | "write" | "futex" | "lock" | "fcntl" | "wait4" | "waitid";

/** One thread, as /proc shows it. */
export interface ProcTask {
  pid: number;
  tid: number;
  /** Its id as its own process knows it, which differs in a container. */
  ownTid: number;
  name: string;
  /** The letter of `ps`. */
  state: string;
  /** The real-time priority, with what it has inherited through a mutex, and 0 for an ordinary thread. */
  priority: number;
  policy?: string;
  switches: string;
  /** It has a handler for some signal, and so may run code while it seems to wait. */
  handlesSignals: boolean;
  /** The kernel function in which it sleeps. */
  sleepsIn?: string;
  call?: { name: CallName; args: bigint[] };
  hidden: boolean;
}

type CallNumbers = Record<CallName, number[]>;

const GENERIC: CallNumbers = {
  read: [63, 65, 207, 212],
  write: [64, 66, 206, 211],
  futex: [98],
  lock: [32],
  fcntl: [25],
  wait4: [260],
  waitid: [95],
};
const CALLS: [RegExp, CallNumbers][] = [
  [/^x86_64$/, { read: [0, 19, 45, 47], write: [1, 20, 44, 46], futex: [202], lock: [73], fcntl: [72], wait4: [61], waitid: [247] }],
  [/^(aarch64|riscv64|loongarch64)$/, GENERIC],
  [
    /^armv\dl$/,
    {
      read: [3, 145, 291, 292, 297],
      write: [4, 146, 289, 290, 296],
      futex: [240, 422],
      lock: [143],
      fcntl: [55, 221],
      wait4: [114],
      waitid: [280],
    },
  ],
];
const POLICIES = ["other", "fifo", "round-robin", "batch", undefined, "idle", "deadline"];
/** Counted from the state, the first field after the name. */
const STAT = { parent: 1, priority: 15, policy: 38 };
/** Selects from the mask of caught signals all but the two that glibc uses itself. */
const PROGRAM_SIGNALS = ~(3n << 31n);

export function callNumbersOf(architecture: string): CallNumbers | undefined {
  return CALLS.find(([pattern]) => pattern.test(architecture))?.[1];
}

/** A name may hold spaces and brackets, so the fields start at the last bracket. */
export function parseStat(stat: string): { name: string; state: string; parent: number; priority: number; policy?: string } {
  const end = stat.lastIndexOf(")");
  const fields = stat.slice(end + 2).split(" ");
  return {
    name: stat.slice(stat.indexOf("(") + 1, end),
    state: fields[0] ?? "",
    parent: Number(fields[STAT.parent]),
    // A real-time priority of n reads -1 - n.
    priority: Math.max(0, -1 - Number(fields[STAT.priority] ?? 0)),
    policy: POLICIES[Number(fields[STAT.policy])],
  };
}

function callOf(line: string, numbers: CallNumbers | undefined): ProcTask["call"] {
  const [number, ...args] = line.trim().split(" ");
  const name = (Object.keys(numbers ?? {}) as CallName[]).find((each) => numbers?.[each].includes(Number(number)));
  return name && args.length >= 6 && args.every((arg) => /^0x[\da-f]+$/.test(arg)) ? { name, args: args.map(BigInt) } : undefined;
}

async function taskOf(proc: Proc, pid: number, tid: number): Promise<ProcTask[]> {
  const folder = `${pid}/task/${tid}`;
  const [stat, status, wchan, syscall] = await Promise.all([
    proc.text(`${folder}/stat`),
    proc.text(`${folder}/status`),
    proc.text(`${folder}/wchan`),
    proc.guardedText(`${folder}/syscall`),
  ]);
  if (!stat) return [];
  const { parent, ...known } = parseStat(stat);
  const isKernelThread = parent === 2 || pid === 2 ? !/^VmSize:/m.test(status) : false;
  return [
    {
      ...known,
      pid,
      tid,
      ownTid: Number(/^NSpid:.*\s(\d+)$/m.exec(status)?.[1] ?? tid),
      switches: status.match(/ctxt_switches:\s*\d+/g)?.join() ?? "",
      handlesSignals: (BigInt(`0x${/^SigCgt:\s*([\da-f]+)/m.exec(status)?.[1] ?? 0}`) & PROGRAM_SIGNALS) !== 0n,
      sleepsIn: /^[a-z_]/i.test(wchan) ? wchan.trim() : undefined,
      call:
        typeof syscall === "string" && "SD".includes(known.state) ? callOf(syscall, callNumbersOf(proc.machine.architecture)) : undefined,
      hidden: syscall === HIDDEN && !isKernelThread && known.state !== "Z",
    },
  ];
}

/** The main thread first, also where ids have wrapped round. Empty where the process is gone. Reading them does not stop it. */
export async function tasksOf(proc: Proc, pid: number, most: number): Promise<ProcTask[]> {
  const tids = (await proc.numbersIn(`${pid}/task`)).sort((a, b) => Number(b === pid) - Number(a === pid)).slice(0, most);
  return (await Promise.all(tids.map((tid) => taskOf(proc, pid, tid)))).flat();
}

export async function childrenOf(proc: Proc, pid: number): Promise<number[]> {
  const lists = await Promise.all((await proc.numbersIn(`${pid}/task`)).map((tid) => proc.guardedText(`${pid}/task/${tid}/children`)));
  if (lists.some((list) => list !== undefined))
    return lists.flatMap((list) => (list === HIDDEN ? [] : (list?.match(/\d+/g) ?? []).map(Number)));
  // A kernel built without those lists tells only each process's parent.
  const pids = lists.length > 0 ? await proc.numbersIn("") : [];
  const parents = await Promise.all(pids.map(async (each) => parseStat(await proc.text(`${each}/stat`)).parent));
  return pids.filter((_, index) => parents[index] === pid);
}
