import { existsSync, readdirSync, readFileSync } from "node:fs";
import { pause, poll } from "../../core/waiting.ts";

/** What a program gets whose process cannot be seen, such as one on another machine. */
const BLIND_WAIT_MS = 50;

/** Changes whenever a thread of the process runs. Nothing where one is running now. */
function activityOf(pid: number): string | undefined {
  let switches = "";
  try {
    for (const thread of readdirSync(`/proc/${pid}/task`)) {
      const status = readFileSync(`/proc/${pid}/task/${thread}/status`, "latin1");
      if (/^State:\s+[RD]/m.test(status)) return undefined;
      switches += status.slice(status.indexOf("voluntary_ctxt_switches"));
    }
    return switches;
  } catch {
    // A thread has just ended, or the whole process has.
    return existsSync(`/proc/${pid}/status`) ? undefined : "";
  }
}

/**
 * Waits until a program has dealt with its input, which neither X11 nor Wayland acknowledges.
 * At a moment when it and the desktop's own processes all sleep, no message is under way between them.
 * Two equal looks at their threads prove such a moment. False where none came before the cap.
 */
export async function untilIdle(pids: (number | undefined)[], capMs: number): Promise<boolean> {
  const seen = pids.filter((pid) => pid !== undefined).filter((pid) => existsSync(`/proc/${pid}/status`));
  if (seen.length < pids.length) await pause(BLIND_WAIT_MS);
  const rests = (): true | undefined => {
    const before: string[] = [];
    for (const pid of seen) {
      const activity = activityOf(pid);
      if (activity === undefined) return undefined;
      before.push(activity);
    }
    return seen.every((pid, index) => activityOf(pid) === before[index]) || undefined;
  };
  return (await poll(capMs, rests)) === true;
}
