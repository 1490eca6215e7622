import { poll } from "../../core/waiting.ts";
import { groupsInSession } from "./kernel.ts";

const GRACE_MS = 1500;

function signalGroups(groups: number[], signal: NodeJS.Signals): void {
  for (const group of groups) {
    try {
      process.kill(-group, signal);
    } catch {
      // It has ended already.
    }
  }
}

/** Ends every process of the session that `leader` began. */
export async function endJobs(leader: number): Promise<void> {
  const jobs = groupsInSession(leader);
  // An interactive shell ignores TERM, and takes a hang-up.
  for (const signal of ["SIGHUP", "SIGTERM", "SIGCONT"] as const) signalGroups(jobs, signal);
  await poll(GRACE_MS, () => groupsInSession(leader).length === 0 || undefined);
  signalGroups(groupsInSession(leader), "SIGKILL");
}
