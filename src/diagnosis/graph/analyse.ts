import { counted } from "../../core/text/quoting.ts";
import { pause } from "../../core/waiting.ts";
import {
  type Diagnosis,
  type Edge,
  type Finding,
  idOf,
  keyOf,
  provenanceOf,
  type Thread,
  type ThreadDump,
  type Wait,
} from "../model/diagnosis.ts";
import { deadlocksOf } from "./cycles.ts";
import { type Problem, problemsOf } from "./findings.ts";
import { type GraphNode, type ThreadNode, WaitGraph } from "./wait-graph.ts";

export interface ThreadFilter {
  pids?: number[];
  /** A part of the name of a process or a thread. */
  name?: string;
  limit?: number;
}

export const USUAL_LIMIT = 100;
const MOST_FINDINGS = 200;
/** The time between two looks. Threads that hand work back and forth can seem deadlocked in one look, but not in both. */
const SECOND_LOOK_MS = 100;

function edgesOf({ wait }: ThreadNode): Edge[] {
  if (!wait) return [];
  const { from, kind, basis, evidence } = wait;
  return wait.on.map((to) => ({ from: idOf(from), to: idOf(to), kind, basis, evidence }));
}

/** The chosen threads, and all that they wait on, however indirectly. */
function withCauses(chosen: ThreadNode[]): Set<GraphNode> {
  const reached = new Set<GraphNode>(chosen);
  for (const node of reached) for (const next of node.next) reached.add(next);
  return reached;
}

/** Takes no more from `items` than it needs. */
function firstOf<Item>(items: Iterable<Item>, most: number, passes: (item: Item) => boolean): Item[] {
  const found: Item[] = [];
  for (const item of items) if (passes(item) && found.push(item) === most) break;
  return found;
}

const findingOf = ({ kind, basis, nodes, words }: Problem): Finding => ({
  kind,
  basis,
  text: words(),
  threads: nodes.map(({ thread }) => idOf(thread)),
});

/** Everything is analysed first, so a filter never hides the cause of what it shows. */
export function analyse(host: string, dump: ThreadDump, { pids, name, limit = USUAL_LIMIT }: ThreadFilter = {}): Diagnosis {
  const graph = new WaitGraph(dump);
  const deadlocks = deadlocksOf(graph);
  const part = name?.toLowerCase();
  const passes = (thread: Thread): boolean =>
    (!pids || pids.includes(thread.pid)) && (!part || `${thread.name}\n${thread.thread_name ?? ""}`.toLowerCase().includes(part));
  const chosen = graph.threads.filter(({ thread }) => passes(thread));
  const related = pids || part ? withCauses(chosen) : undefined;
  const concerns = (nodes: ThreadNode[]): boolean => !related || nodes.some((node) => related.has(node));
  const problems = firstOf(problemsOf(graph, deadlocks, dump.system.os), MOST_FINDINGS + 1, ({ nodes }) => concerns(nodes));
  const shown = problems.slice(0, MOST_FINDINGS);
  const cycles = firstOf(deadlocks, MOST_FINDINGS, ({ members }) => concerns(members));
  // Where the limit cuts, the threads of the findings stay.
  const notable = new Set(shown.flatMap(({ nodes }) => nodes.slice(0, limit)));
  const listed = [...new Set([...[...notable].filter(({ thread }) => passes(thread)), ...chosen.slice(0, limit)])].slice(0, limit);
  const relevant = new Set(graph.threads.filter((node) => concerns([node])).map(({ thread }) => thread.pid));
  const hidden = [...(dump.hidden ?? [])].filter((pid) => relevant.has(pid));
  const unread = `Permissions hide what the threads of ${counted(hidden.length, "process", "processes")} wait for (${hidden.slice(0, 5).join(", ")}). Run as the same user, with kernel.yama.ptrace_scope=0.`;
  return {
    ...provenanceOf(
      host,
      hidden.length > 0 ? [unread, ...dump.warnings] : dump.warnings,
      dump.truncated || listed.length < chosen.length || shown.length < problems.length,
    ),
    system: dump.system,
    findings: shown.map(findingOf),
    cycles: cycles.map(({ basis, members }) => ({ basis, threads: members.map(({ thread }) => idOf(thread)) })),
    edges: [...new Set([...notable, ...listed])].flatMap(edgesOf),
    threads: listed.map(({ thread }) => thread),
    total: chosen.length,
  };
}

/** Threads are not all read at one moment, and any server may briefly lack a CPU. So a wait counts only if a second look finds it too. */
export async function lookTwice(look: () => Promise<ThreadDump>, signal?: AbortSignal): Promise<ThreadDump> {
  const first = await look();
  const graph = new WaitGraph(first);
  const [gravest] = problemsOf(graph, deadlocksOf(graph), first.system.os);
  if (!gravest || gravest.kind === "stopped") return first;
  await pause(SECOND_LOOK_MS, signal);
  const second = await look();
  const signature = ({ from, on, kind, evidence, progress }: Wait): string => [keyOf(from), kind, on.map(keyOf), evidence, progress].join();
  const lasting = new Set(first.waits.map(signature));
  return { ...second, waits: second.waits.map((wait) => (lasting.has(signature(wait)) ? wait : { ...wait, harmless: true })) };
}
