// Runs lists of steps from a fresh start, and tells which faults they bring.
import { isDeepStrictEqual } from "node:util";
import { hasCode, toPalpaError } from "../core/errors.ts";
import { lookAt } from "../core/view/snapshot.ts";
import { pause } from "../core/waiting.ts";
import type { ScenarioCall } from "../scenario/call.ts";
import { Attempt } from "./attempt.ts";
import type { Fault, Plan, WrittenStep } from "./model.ts";

const LATE_MS = 300;

export interface Outcome {
  fault: Fault;
  path: WrittenStep[];
}

/** Starting the app takes most of the time. So it is left running after steps that brought no fault, for a list that begins with those. */
export class Reruns {
  private attempt: Attempt | undefined;

  constructor(
    private readonly call: ScenarioCall,
    private readonly plan: Plan,
    private readonly signal: AbortSignal,
  ) {}

  /** Whether these steps need no new start. */
  goOnFromHere(steps: WrittenStep[]): boolean {
    const done = this.attempt?.path;
    return done !== undefined && isDeepStrictEqual(done, steps.slice(0, done.length));
  }

  /** With `audits`, the faults are those of the screen that the steps end on. */
  async run(steps: WrittenStep[], audits: boolean): Promise<Outcome[]> {
    if (!this.goOnFromHere(steps)) await this.close();
    const attempt = this.attempt ?? (await Attempt.start(this.call, this.plan, this.signal));
    this.attempt = attempt;
    const outcomesOf = (faults: Fault[], ...more: WrittenStep[]): Outcome[] =>
      faults.map((fault) => ({ fault, path: [...attempt.path, ...more] }));
    const outcomes = outcomesOf(attempt.faultsNow());
    let isKept = false;
    try {
      let wasRefused = false;
      for (const step of steps.slice(attempt.path.length)) {
        const { faults, failure } = await attempt.replay(step);
        outcomes.push(...outcomesOf(faults));
        if (attempt.hasEnded || hasCode(failure, "app_hung")) return outcomes;
        // An action that found its target may have scrolled or moved the focus before it was refused.
        wasRefused ||= failure !== undefined && !hasCode(failure, "not_found", "hidden");
      }
      const last = audits ? outcomesOf(await attempt.audit()) : outcomesOf(await this.lateFaults(attempt), { wait: `${2 * LATE_MS}ms` });
      isKept = !wasRefused && !attempt.hasEnded && outcomes.length === 0 && (audits || last.length === 0);
      return audits ? last : [...outcomes, ...last];
    } finally {
      if (!isKept) await this.close();
    }
  }

  /** A fault may come a moment after its cause. */
  private async lateFaults(attempt: Attempt): Promise<Fault[]> {
    await pause(Math.max(0, attempt.actedAt + LATE_MS - Date.now()), this.signal);
    return attempt.faultsNow(await attempt.look(lookAt).then(() => undefined, toPalpaError));
  }

  async close(): Promise<void> {
    const { attempt } = this;
    this.attempt = undefined;
    await attempt?.close();
  }
}
