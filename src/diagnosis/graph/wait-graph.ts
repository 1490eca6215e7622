import type { Thread, ThreadDump, ThreadId, Wait } from "../model/diagnosis.ts";

export interface ThreadNode {
  thread: Thread;
  wait?: Wait;
  /** Those that can release it. Empty where it waits on nobody, or on somebody who is not in the picture. */
  next: readonly GraphNode[];
  /** Its wait may end without any of them. */
  doubtful: boolean;
  index: number;
}

/** Stands for "any thread of this process", so that a wait on it is one edge however many threads it has. */
export interface ProcessNode {
  thread?: undefined;
  pid: number;
  /** Its threads, without the idle receivers. */
  next: ThreadNode[];
  /** The channels on which it has an idle receiver. */
  channels: Set<number | undefined>;
  byTid: Map<number | undefined, ThreadNode>;
  doubtful: false;
  index: number;
}

export type GraphNode = ThreadNode | ProcessNode;

const NOBODY: readonly GraphNode[] = [];

/** Who waits for whom. */
export class WaitGraph {
  readonly nodes: GraphNode[] = [];
  readonly threads: ThreadNode[] = [];
  readonly processes = new Map<number, ProcessNode>();

  constructor({ threads, waits }: Pick<ThreadDump, "threads" | "waits">) {
    for (const thread of threads) this.add(thread);
    for (const wait of waits) {
      const node = this.threadNode(wait.from);
      if (node) this.link(node, wait);
    }
  }

  threadNode({ pid, tid }: ThreadId): ThreadNode | undefined {
    return this.processes.get(pid)?.byTid.get(tid);
  }

  nodeOf(id: ThreadId): GraphNode | undefined {
    return id.tid === undefined ? this.processes.get(id.pid) : this.threadNode(id);
  }

  private add(thread: Thread): void {
    const { pid, tid, state, channel } = thread;
    let process = this.processes.get(pid);
    if (!process) {
      process = { pid, next: [], channels: new Set(), byTid: new Map(), doubtful: false, index: this.nodes.length };
      this.processes.set(pid, process);
      this.nodes.push(process);
    }
    const node: ThreadNode = { thread, wait: undefined, next: NOBODY, doubtful: false, index: this.nodes.length };
    this.nodes.push(node);
    this.threads.push(node);
    process.byTid.set(tid, node);
    if (state === "RECEIVE") process.channels.add(channel);
    else if (state !== "DEAD" && state !== "ZOMBIE") process.next.push(node);
  }

  private link(node: ThreadNode, wait: Wait): void {
    node.wait = wait;
    const targets = wait.on.map((id) => this.nodeOf(id));
    if (wait.harmless || !targets.every((target) => target !== undefined)) return;
    node.doubtful = wait.doubtful === true;
    const { pid, channel } = node.thread;
    for (const target of targets) {
      if (target.thread || target.channels.size === 0) continue;
      // An idle receiver releases a wait only on its own channel, and most captures do not tell the sender's.
      if (target.pid === pid || (channel !== undefined && target.channels.has(channel))) return;
      if (channel === undefined || target.channels.has(undefined)) node.doubtful = true;
    }
    node.next = targets;
  }
}
