import { counted } from "../../core/text/quoting.ts";
import { type Basis, type Finding, groupBy, type Thread } from "../model/diagnosis.ts";
import { type Deadlock, namesItsThreads } from "./cycles.ts";
import type { GraphNode, ThreadNode, WaitGraph } from "./wait-graph.ts";
import { listOf, nameOf, namesOf, waitInWords } from "./wording.ts";

const QNX_KERNEL = 1;

/** A finding that is not put into words yet. Of thousands, only the first are shown. */
export interface Problem extends Pick<Finding, "kind" | "basis"> {
  nodes: ThreadNode[];
  words(): string;
}

const problem = (kind: Problem["kind"], basis: Basis, nodes: ThreadNode[], words: () => string): Problem => ({ kind, basis, nodes, words });
const isStopped = ({ thread }: ThreadNode): boolean => thread.state === "STOPPED";
const priorityOf = ({ thread }: ThreadNode): number => thread.priority ?? Number.NaN;
const mostUrgent = (nodes: ThreadNode[]): ThreadNode | undefined =>
  nodes.reduce<ThreadNode | undefined>((best, node) => (best && !(priorityOf(node) > priorityOf(best)) ? best : node), undefined);

function* deadlockProblems(graph: WaitGraph, { basis, members, behind }: Deadlock): Generator<Problem> {
  const chain = (nodes: ThreadNode[]): string => listOf(nodes, (node) => waitInWords(graph, node), "; ");
  yield problem("deadlock", basis, members, () =>
    basis === "possible"
      ? `Possible deadlock: ${chain(members)}. One of these waits may yet end: by a timeout, a signal, an idle receiver or a thread that was not seen.`
      : `Deadlock: ${chain(members)}.`,
  );
  if (behind.length === 0) return;
  const weaker = basis === "observed" && !behind.every(namesItsThreads);
  yield problem(
    "stuck",
    weaker ? "inferred" : basis,
    behind,
    () => `${counted(behind.length, "thread")} stuck behind that: ${chain(behind)}.`,
  );
}

/** What is wrong with one thread or process on which others wait. `hog` is the most urgent thread that wants a CPU. */
function* serverProblems(graph: WaitGraph, server: GraphNode, clients: ThreadNode[], hog: ThreadNode | undefined): Generator<Problem> {
  const workers = server.thread ? [server] : server.next;
  const [top, client] = [mostUrgent(workers), mostUrgent(clients)];
  if (!top || !client) return;
  const waiting = (): string =>
    `${namesOf(graph, clients)} ${clients.length === 1 ? "waits" : "wait"} on ${nameOf(graph, server.thread ?? { pid: server.pid })}`;
  if (workers.every(isStopped)) {
    yield problem("stopped_server", client.wait?.basis ?? "inferred", [...clients, top], () => `${waiting()}, which is stopped.`);
    return;
  }
  const ready = mostUrgent(workers.filter(({ thread }) => thread.state === "READY"));
  const runs = workers.some(({ thread }) => thread.state === "RUNNING");
  if (ready && !runs && hog && priorityOf(hog) > priorityOf(ready)) {
    const words = (): string =>
      `${waiting()}, which is starved: it is ready at priority ${priorityOf(ready)}, below ${nameOf(graph, hog.thread)} at ${priorityOf(hog)}.`;
    yield problem("starved_server", "inferred", [...clients, ready, hog], words);
  }
  const holder = client.wait?.kind === "mutex" ? top : runs || server.thread ? undefined : ready;
  if (holder && priorityOf(client) > priorityOf(holder)) {
    const words = (): string =>
      `Priority inversion: ${waitInWords(graph, client)}, at priority ${priorityOf(client)} against ${priorityOf(holder)}.`;
    yield problem("priority_inversion", server.thread ? "observed" : "inferred", [client, holder], words);
  }
}

/** The gravest first. Each is worked out when it is asked for. */
export function* problemsOf(graph: WaitGraph, deadlocks: Deadlock[], os: "qnx" | "linux"): Generator<Problem> {
  for (const deadlock of deadlocks) yield* deadlockProblems(graph, deadlock);
  for (const node of graph.threads.filter(({ wait }) => wait?.kind === "mutex" && !wait.harmless && wait.on.length === 0))
    yield problem("abandoned_mutex", "possible", [node], () => `${nameOf(graph, node.thread)} waits for a mutex whose owner has ended.`);

  // The QNX kernel's idle threads are always ready, and pidin always runs while it looks.
  const isBystander = ({ pid, name }: Thread): boolean => os === "qnx" && (pid === QNX_KERNEL || /(^|\/)pidin$/.test(name));
  const hog = mostUrgent(
    graph.threads.filter(({ thread }) => (thread.state === "READY" || thread.state === "RUNNING") && !isBystander(thread)),
  );
  const deadlocked = new Set(deadlocks.flatMap(({ members }) => members));
  const waiters = graph.threads.filter(
    (node) => node.wait?.on.length === 1 && !node.wait.harmless && !isStopped(node) && !deadlocked.has(node),
  );
  const servers = groupBy(waiters, ({ wait }) => wait?.on[0] && graph.nodeOf(wait.on[0]));
  for (const [server, clients] of servers) if (server) yield* serverProblems(graph, server, clients, hog);

  for (const process of graph.processes.values()) {
    const { pid, next } = process;
    if (next.length > 0 && next.every(isStopped) && !servers.has(process))
      yield problem("stopped", "observed", next.slice(0, 1), () => `${nameOf(graph, { pid })} is stopped, by a signal or a debugger.`);
  }
}
