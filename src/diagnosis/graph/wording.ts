import { clip, quote } from "../../core/text/quoting.ts";
import { keyOf, type ThreadId, type WaitKind } from "../model/diagnosis.ts";
import type { ThreadNode, WaitGraph } from "./wait-graph.ts";

const NAMED = 6;
const WAITS: Record<WaitKind, string> = {
  send: "has sent a message to",
  reply: "waits for a reply from",
  mutex: "waits for a mutex held by",
  join: "waits for the end of",
  file_lock: "waits for a file lock held by",
  pipe: "waits on a pipe to",
  socket: "waits on a socket to",
  child: "waits for the end of",
};

/** `"server" 4711/2`. A name comes from the target, so it stands in quotes. */
export function nameOf(graph: WaitGraph, id: ThreadId): string {
  const name = graph.processes.get(id.pid)?.byTid.values().next().value?.thread.name;
  return `${name ? quote(clip(name.slice(name.lastIndexOf("/") + 1), 40)) : "process"} ${keyOf(id)}`;
}

export function listOf<Item>(items: Item[], wordsFor: (item: Item) => string, separator = ", "): string {
  const more = items.length > NAMED ? [`and ${items.length - NAMED} more`] : [];
  return [...items.slice(0, NAMED).map(wordsFor), ...more].join(separator);
}

export function namesOf(graph: WaitGraph, nodes: ThreadNode[]): string {
  return listOf(nodes, ({ thread }) => nameOf(graph, thread));
}

export function waitInWords(graph: WaitGraph, { thread, wait }: ThreadNode): string {
  return wait
    ? `${nameOf(graph, thread)} ${WAITS[wait.kind]} ${listOf(wait.on, (id) => nameOf(graph, id), " or ")}`
    : nameOf(graph, thread);
}
