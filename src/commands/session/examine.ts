import { readFile } from "node:fs/promises";
import type { Hang } from "../../core/turn.ts";

/** Why a process on this machine does not answer, where that can be told without touching it. */
export async function examineProcess(pid: number): Promise<Hang | undefined> {
  const stat = await readFile(`/proc/${pid}/stat`, "utf8").catch(() => "");
  const stopped = stat.slice(stat.lastIndexOf(")") + 2).startsWith("T");
  return stopped ? { hopeless: true, summary: `Process ${pid} is stopped by a signal.`, diagnosis: undefined } : undefined;
}
