import { pause, poll } from "../../core/waiting.ts";
import { ownerOf, procFile, threadsOf } from "./process.ts";

/** What a program gets whose process cannot be seen, such as one on another machine. */
const BLIND_WAIT_MS = 50;

/** Changes whenever a thread of the process runs. Nothing where one is running now. */
function activityOf(pid: number): string | undefined {
  let switches = "";
  for (const thread of threadsOf(pid)) {
    const status = procFile(pid, `task/${thread}/status`);
    // A thread with no status has just ended, so it was running.
    if (!status || /^State:\s+[RD]/m.test(status)) return undefined;
    switches += status.slice(status.indexOf("voluntary_ctxt_switches"));
  }
  return switches;
}

/**
 * Waits until a program has dealt with its input, which neither X11 nor Wayland acknowledges.
 * At a moment when it and the desktop's own processes all sleep, no message is under way between them.
 * Two equal looks at their threads prove such a moment. False where none came before the cap.
 */
export async function untilIdle(pids: (number | undefined)[], capMs: number): Promise<boolean> {
  const seen = pids.filter((pid) => pid !== undefined).filter((pid) => ownerOf(pid) !== undefined);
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
