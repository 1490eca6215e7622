import type { Basis } from "../diagnosis.ts";
import type { GraphNode, ThreadNode, WaitGraph } from "./wait-graph.ts";

export interface Deadlock {
  basis: Basis;
  /** In the order in which they wait on each other. */
  members: ThreadNode[];
  /** Those that can run only after it is broken. */
  behind: ThreadNode[];
}

type Edges = (node: GraphNode) => readonly GraphNode[];

function reversed(nodes: GraphNode[]): (GraphNode[] | undefined)[] {
  const waiters = new Array<GraphNode[] | undefined>(nodes.length);
  for (const node of nodes) {
    for (const { index } of node.next) {
      waiters[index] ??= [];
      waiters[index].push(node);
    }
  }
  return waiters;
}

/** Whoever waits on nobody can run, and so can whoever waits on one who can. The rest never will. */
function neverRunning(nodes: GraphNode[], waiters: (GraphNode[] | undefined)[], trustDoubtful: boolean): Uint8Array {
  const stuck = new Uint8Array(nodes.length).fill(1);
  const free = nodes.filter(({ next, doubtful }) => next.length === 0 || (doubtful && !trustDoubtful));
  for (const { index } of free) stuck[index] = 0;
  for (const node of free) {
    for (const waiter of waiters[node.index] ?? []) {
      if (stuck[waiter.index]) free.push(waiter);
      stuck[waiter.index] = 0;
    }
  }
  return stuck;
}

/** Tarjan's strongly connected components that hold a cycle. Without recursion, since a chain may be 50,000 long. */
function knotsOf(nodes: GraphNode[], size: number, edges: Edges): GraphNode[][] {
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
  const named = new Set(threads.flatMap(({ next }) => next));
  return threads.filter((node) => node.wait?.kind !== "join" || named.has(node));
}

/** The sure deadlocks, and then those that hold only if the doubtful waits never end. In time linear in the graph. */
export function deadlocksOf({ nodes }: WaitGraph): Deadlock[] {
  const waiters = reversed(nodes);
  const claimed = new Uint8Array(nodes.length);
  return [false, true].flatMap((trustDoubtful) => {
    const stuck = neverRunning(nodes, waiters, trustDoubtful);
    const isOpen = ({ index }: GraphNode): boolean => stuck[index] === 1 && !claimed[index];
    // All that a stuck node waits on is stuck too, so the search stays among those.
    const knots = knotsOf(nodes.filter(isOpen), nodes.length, (node) => (claimed[node.index] ? [] : node.next));
    const cycles = knots.map(membersOf);
    for (const members of cycles) for (const { index } of members) claimed[index] = 1;
    return cycles.map((members) => {
      const reached: GraphNode[] = [...members];
      for (const node of reached) {
        for (const waiter of waiters[node.index] ?? []) {
          if (!isOpen(waiter)) continue;
          claimed[waiter.index] = 1;
          reached.push(waiter);
        }
      }
      const named = members.every(({ wait }) => wait?.basis === "observed" && wait.on.every(({ tid }) => tid !== undefined));
      const basis = trustDoubtful ? "possible" : named ? "observed" : "inferred";
      return { basis, members, behind: reached.slice(members.length).filter((node) => node.thread !== undefined) };
    });
  });
}
