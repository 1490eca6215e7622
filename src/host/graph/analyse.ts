import { pause } from "../../core/waiting.ts";
import { type Diagnosis, type Edge, idOf, keyOf, provenanceOf, type Sighting, type Thread, type Wait } from "../diagnosis.ts";
import { deadlocksOf } from "./cycles.ts";
import { findingsOf } from "./findings.ts";
import { type GraphNode, type ThreadNode, WaitGraph } from "./wait-graph.ts";

export interface ThreadFilter {
  pids?: number[];
  /** A part of the name of a process or a thread. */
  name?: string;
  limit?: number;
}

export const USUAL_LIMIT = 100;
const MOST_FINDINGS = 200;
/** Two threads that hand work back and forth can each be seen waiting for the other, but not twice this far apart. */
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

/** Everything is analysed first, so a filter never hides the cause of what it shows. */
export function analyse(host: string, sighting: Sighting, { pids, name, limit = USUAL_LIMIT }: ThreadFilter = {}): Diagnosis {
  const graph = new WaitGraph(sighting);
  const deadlocks = deadlocksOf(graph);
  const part = name?.toLowerCase();
  const passes = (thread: Thread): boolean =>
    (!pids || pids.includes(thread.pid)) && (!part || `${thread.name}\n${thread.thread_name ?? ""}`.toLowerCase().includes(part));
  const chosen = graph.threads.filter(({ thread }) => passes(thread));
  const related = pids || part ? withCauses(chosen) : undefined;
  const concerns = (node: ThreadNode | undefined): boolean => node !== undefined && (related?.has(node) ?? true);
  const findings = findingsOf(graph, deadlocks, sighting.system.os).filter(({ threads }) =>
    threads.some((id) => concerns(graph.threadNode(id))),
  );
  const shown = findings.slice(0, MOST_FINDINGS);
  const cycles = deadlocks.filter(({ members }) => members.some(concerns)).slice(0, MOST_FINDINGS);
  // Where the limit cuts, the threads of the findings stay.
  const notable = new Set(shown.flatMap(({ threads }) => threads.slice(0, limit).flatMap((id) => graph.threadNode(id) ?? [])));
  const listed = [...[...notable].filter(({ thread }) => passes(thread)), ...chosen.filter((node) => !notable.has(node))].slice(0, limit);
  return {
    ...provenanceOf(host, sighting.warnings, sighting.truncated || listed.length < chosen.length || shown.length < findings.length),
    system: sighting.system,
    findings: shown,
    cycles: cycles.map(({ basis, members }) => ({ basis, threads: members.map(({ thread }) => idOf(thread)) })),
    edges: [...new Set([...notable, ...listed])].flatMap(edgesOf),
    threads: listed.map(({ thread }) => thread),
    total: chosen.length,
  };
}

/** No list of threads is of one moment, so a cycle counts only where a second look finds the very same waits. */
export async function lookTwice(look: () => Promise<Sighting>, signal?: AbortSignal): Promise<Sighting> {
  const first = await look();
  const abandoned = first.waits.some(({ kind, on }) => kind === "mutex" && on.length === 0);
  if (!abandoned && deadlocksOf(new WaitGraph(first)).length === 0) return first;
  await pause(SECOND_LOOK_MS, signal);
  const second = await look();
  const signature = ({ from, on, kind, evidence, progress }: Wait): string => [keyOf(from), kind, on.map(keyOf), evidence, progress].join();
  const lasting = new Set(first.waits.map(signature));
  return { ...second, waits: second.waits.map((wait) => (lasting.has(signature(wait)) ? wait : { ...wait, harmless: true })) };
}
