import { counted } from "../../core/quoting.ts";
import { type Basis, type Finding, groupBy, idOf, type Thread } from "../diagnosis.ts";
import type { Deadlock } from "./cycles.ts";
import type { GraphNode, ThreadNode, WaitGraph } from "./wait-graph.ts";
import { listOf, nameOf, namesOf, waitInWords } from "./wording.ts";

const QNX_KERNEL = 1;

const finding = (kind: Finding["kind"], basis: Basis, nodes: ThreadNode[], text: string): Finding => ({
  kind,
  basis,
  text,
  threads: nodes.map(({ thread }) => idOf(thread)),
});
const isStopped = ({ thread }: ThreadNode): boolean => thread.state === "STOPPED";
const priorityOf = ({ thread }: ThreadNode): number => thread.priority ?? Number.NaN;
const mostUrgent = (nodes: ThreadNode[]): ThreadNode | undefined =>
  nodes.reduce<ThreadNode | undefined>((best, node) => (best && !(priorityOf(node) > priorityOf(best)) ? best : node), undefined);

function deadlockFindings(graph: WaitGraph, { basis, members, behind }: Deadlock): Finding[] {
  const chain = listOf(members, (node) => waitInWords(graph, node), "; ");
  const doubt =
    basis === "possible" ? " One of these waits may yet end: by a timeout, an idle receiver or a thread that was not seen." : "";
  const cycle = finding("deadlock", basis, members, `${basis === "possible" ? "Possible deadlock" : "Deadlock"}: ${chain}.${doubt}`);
  if (behind.length === 0) return [cycle];
  const sure = behind.every(({ wait }) => wait?.basis === "observed" && wait.on.every(({ tid }) => tid !== undefined));
  const text = `${counted(behind.length, "thread")} stuck behind that: ${listOf(behind, (node) => waitInWords(graph, node), "; ")}.`;
  return [cycle, finding("stuck", basis === "observed" && !sure ? "inferred" : basis, behind, text)];
}

/** What is wrong with one thread or process on which others wait. `hog` is the most urgent thread that wants a CPU. */
function serverFindings(graph: WaitGraph, server: GraphNode, clients: ThreadNode[], hog: ThreadNode | undefined): Finding[] {
  const workers = server.thread ? [server] : server.next;
  const [top, client] = [mostUrgent(workers), mostUrgent(clients)];
  if (!top || !client) return [];
  const name = nameOf(graph, server.thread ?? { pid: server.pid });
  const waiting = (): string => `${namesOf(graph, clients)} ${clients.length === 1 ? "waits" : "wait"} on ${name}`;
  if (workers.every(isStopped))
    return [finding("stopped_server", client.wait?.basis ?? "inferred", [...clients, top], `${waiting()}, which is stopped.`)];
  const ready = mostUrgent(workers.filter(({ thread }) => thread.state === "READY"));
  const runs = workers.some(({ thread }) => thread.state === "RUNNING");
  const found: Finding[] = [];
  if (ready && !runs && hog && priorityOf(hog) > priorityOf(ready)) {
    const text = `${waiting()}, which is starved: it is ready at priority ${priorityOf(ready)}, below ${nameOf(graph, hog.thread)} at ${priorityOf(hog)}.`;
    found.push(finding("starved_server", "inferred", [...clients, ready, hog], text));
  }
  const holder = client.wait?.kind === "mutex" ? top : runs || server.thread ? undefined : ready;
  if (holder && priorityOf(client) > priorityOf(holder)) {
    const text = `Priority inversion: ${waitInWords(graph, client)}, at priority ${priorityOf(client)} against ${priorityOf(holder)}.`;
    found.push(finding("priority_inversion", server.thread ? "observed" : "inferred", [client, holder], text));
  }
  return found;
}

function abandonedMutexes(graph: WaitGraph): Finding[] {
  return graph.threads
    .filter(({ wait }) => wait?.kind === "mutex" && !wait.harmless && wait.on.length === 0)
    .map((node) =>
      finding("abandoned_mutex", "possible", [node], `${nameOf(graph, node.thread)} waits for a mutex whose owner has ended.`),
    );
}

/** The gravest first. */
export function findingsOf(graph: WaitGraph, deadlocks: Deadlock[], os: "qnx" | "linux"): Finding[] {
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
  const stopped = [...graph.processes.values()].filter((process) => process.next.length > 0 && process.next.every(isStopped));
  return [
    ...deadlocks.flatMap((deadlock) => deadlockFindings(graph, deadlock)),
    ...abandonedMutexes(graph),
    ...[...servers].flatMap(([server, clients]) => (server ? serverFindings(graph, server, clients, hog) : [])),
    ...stopped
      .filter((process) => !servers.has(process))
      .map(({ pid, next }) =>
        finding("stopped", "observed", next.slice(0, 1), `${nameOf(graph, { pid })} is stopped, by a signal or a debugger.`),
      ),
  ];
}
