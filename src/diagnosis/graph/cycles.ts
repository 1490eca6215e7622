import type { Basis } from "../model/diagnosis.ts";
import type { GraphNode, ThreadNode, WaitGraph } from "./wait-graph.ts";

export interface Deadlock {
  basis: Basis;
  /** In the order in which they wait on each other. */
  members: ThreadNode[];
  /** Those that can run only after it is broken. */
  behind: ThreadNode[];
}

type Edges = (node: GraphNode) => readonly GraphNode[];

/** The edges turned round, as lists that are linked through flat arrays. A small array for each node would cost far more to collect. */
class Waiters {
  /** Edges count from 1, and 0 ends a list. */
  private readonly first: Int32Array;
  private readonly following: Int32Array;
  private readonly source: Int32Array;

  constructor(private readonly nodes: GraphNode[]) {
    let edge = nodes.reduce((count, { next }) => count + next.length, 0);
    [this.first, this.following, this.source] = [new Int32Array(nodes.length), new Int32Array(edge + 1), new Int32Array(edge + 1)];
    // Backwards, so that each list is in the order of the nodes.
    for (let from = nodes.length - 1; from >= 0; from--) {
      for (const { index } of nodes[from]?.next ?? []) {
        this.source[edge] = from;
        this.following[edge] = this.first[index] ?? 0;
        this.first[index] = edge--;
      }
    }
  }

  /** Adds to `reached` whoever waits on one in it, however indirectly, and is let in by `admit`. */
  spread(reached: GraphNode[], admit: (node: GraphNode) => boolean): void {
    for (const { index } of reached) {
      for (let edge = this.first[index]; edge; edge = this.following[edge]) {
        const waiter = this.nodes[this.source[edge] ?? 0];
        if (waiter && admit(waiter)) reached.push(waiter);
      }
    }
  }
}

/** Clears a node's mark, and tells whether it had one. */
function unmark(marks: Uint8Array, { index }: GraphNode): boolean {
  const had = marks[index] === 1;
  marks[index] = 0;
  return had;
}

/** Whoever waits on nobody can run, and so can whoever waits on one who can. The rest never will. */
function neverRunning(nodes: GraphNode[], waiters: Waiters, trustDoubtful: boolean): Uint8Array {
  const stuck = new Uint8Array(nodes.length).fill(1);
  const free = nodes.filter(({ next, doubtful }) => next.length === 0 || (doubtful && !trustDoubtful));
  for (const node of free) unmark(stuck, node);
  waiters.spread(free, (waiter) => unmark(stuck, waiter));
  return stuck;
}

/** Tarjan's strongly connected components that hold a cycle. Without recursion, since a chain may be 50,000 long. */
function deadlockedGroupsOf(nodes: GraphNode[], size: number, edges: Edges): GraphNode[][] {
  const [order, low, cursor] = [new Int32Array(size), new Int32Array(size), new Int32Array(size)];
  const [open, knots] = [[] as GraphNode[], [] as GraphNode[][]];
  const CLOSED = size + 1;
  let count = 0;
  for (const root of nodes) {
    const path = order[root.index] ? [] : [root];
    for (let node = path.at(-1); node; node = path.at(-1)) {
      const at = node.index;
      if (!order[at]) {
        order[at] = low[at] = ++count;
        open.push(node);
      }
      const next = edges(node)[cursor[at] ?? 0];
      if (next && !order[next.index]) path.push(next);
      else if (next) {
        low[at] = Math.min(low[at] ?? 0, low[next.index] ?? 0);
        cursor[at] = (cursor[at] ?? 0) + 1;
      } else {
        path.pop();
        if (low[at] !== order[at]) continue;
        const knot = open.splice(open.lastIndexOf(node));
        for (const { index } of knot) low[index] = CLOSED;
        if (knot.length > 1 || edges(node).includes(node)) knots.push(knot);
      }
    }
  }
  return knots;
}

/** A thread that only joins a member is in the knot by way of "any thread of its process", but is no part of the cause. */
function membersOf(knot: GraphNode[]): ThreadNode[] {
  const threads = knot.filter((node) => node.thread !== undefined);
  if (!threads.some(({ wait }) => wait?.kind === "join")) return threads;
  const named = new Set(threads.flatMap(({ next }) => next));
  return threads.filter((node) => node.wait?.kind !== "join" || named.has(node));
}

/** The target named each thread that it waits on. */
export function namesItsThreads({ wait }: ThreadNode): boolean {
  return wait?.basis === "observed" && wait.on.every(({ tid }) => tid !== undefined);
}

/** The sure deadlocks, and then those that hold only if the doubtful waits never end. In time linear in the graph. */
export function deadlocksOf({ nodes }: WaitGraph): Deadlock[] {
  const waiters = new Waiters(nodes);
  const unclaimed = new Uint8Array(nodes.length).fill(1);
  return (nodes.some(({ doubtful }) => doubtful) ? [false, true] : [false]).flatMap((trustDoubtful) => {
    const stuck = neverRunning(nodes, waiters, trustDoubtful);
    const open = nodes.filter(({ index }) => stuck[index] && unclaimed[index]);
    // All that a stuck node waits on is stuck too, so the search stays among those.
    const cycles = deadlockedGroupsOf(open, nodes.length, (node) => (unclaimed[node.index] ? node.next : [])).map(membersOf);
    for (const members of cycles) for (const member of members) unmark(unclaimed, member);
    return cycles.map((members) => {
      const reached: GraphNode[] = [...members];
      waiters.spread(reached, (waiter) => stuck[waiter.index] === 1 && unmark(unclaimed, waiter));
      const basis = trustDoubtful ? "possible" : members.every(namesItsThreads) ? "observed" : "inferred";
      return { basis, members, behind: reached.slice(members.length).filter((node) => node.thread !== undefined) };
    });
  });
}
