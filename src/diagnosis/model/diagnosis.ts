/** `observed`: the target reported it. `inferred`: it follows from the report. `possible`: the report also has a harmless explanation. */
export type Basis = "observed" | "inferred" | "possible";

/** A thread, or a whole process where the target did not name the thread. */
export interface ThreadId {
  pid: number;
  tid?: number;
}

export interface Thread extends ThreadId {
  /** Of the process. */
  name: string;
  thread_name?: string;
  /** In the system's own words. Empty where the target did not say. */
  state: string;
  /** Higher is more urgent. */
  priority?: number;
  policy?: string;
  /** The process that it waits on. */
  peer?: number;
  /** The channel that it receives on, or the server's channel that it sends to. */
  channel?: number;
  /** What it is blocked on, as the target put it. */
  blocked?: string;
}

export type WaitKind = "send" | "reply" | "mutex" | "join" | "file_lock" | "pipe" | "socket" | "child";

export interface Edge {
  from: ThreadId;
  to: ThreadId;
  kind: WaitKind;
  basis: Basis;
  evidence: string;
}

/** Why one thread does not run. Any one of those that it waits `on` can release it. */
export interface Wait extends Omit<Edge, "to"> {
  on: ThreadId[];
  /** The wait may end by itself: it has a timeout, or the process has threads that were not seen. */
  doubtful?: boolean;
  /** It is no part of any deadlock: the kernel's own, or gone at a second look. */
  harmless?: boolean;
  /** Changes whenever the thread has run. */
  progress?: string;
}

export interface Cycle {
  basis: Basis;
  threads: ThreadId[];
}

export interface Finding extends Cycle {
  kind: "deadlock" | "stuck" | "abandoned_mutex" | "stopped" | "stopped_server" | "starved_server" | "priority_inversion";
  text: string;
}

export interface SystemInfo {
  os: "qnx" | "linux";
  release?: string;
  machine?: string;
  cpus?: number;
  memory_bytes?: number;
  free_bytes?: number;
  sftp?: boolean;
}

/** What a reader saw, before anything is made of it. */
export interface ThreadDump {
  /** The processes of which permissions hide what their threads wait for. */
  hidden?: Set<number>;
  system: SystemInfo;
  threads: Thread[];
  waits: Wait[];
  warnings: string[];
  truncated: boolean;
}

/** What every result from a host carries. */
export interface Provenance {
  host: string;
  observed_at: string;
  /** `partial` where something could not be read. The warnings say what. */
  status: "ok" | "partial";
  warnings: string[];
  truncated: boolean;
}

export interface Diagnosis extends Provenance {
  system: SystemInfo;
  findings: Finding[];
  cycles: Cycle[];
  edges: Edge[];
  threads: Thread[];
  /** How many threads passed the filter, however few are listed. */
  total: number;
}

export function provenanceOf(host: string, warnings: string[], truncated: boolean): Provenance {
  const status = warnings.length > 0 ? "partial" : "ok";
  return { host, observed_at: new Date().toISOString(), status, warnings: [...new Set(warnings)].slice(0, 20), truncated };
}

export function idOf({ pid, tid }: ThreadId): ThreadId {
  return tid === undefined ? { pid } : { pid, tid };
}

/** `4711/2`, or `4711` for a process. */
export function keyOf({ pid, tid }: ThreadId): string {
  return tid === undefined ? String(pid) : `${pid}/${tid}`;
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyFor: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyFor(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
