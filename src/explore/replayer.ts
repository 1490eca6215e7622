// Brings a fault back in a fresh start, and finds the fewest steps that do.
import { hasCode, toPalpaError } from "../core/errors.ts";
import { clip, counted, escapeVariables } from "../core/text/quoting.ts";
import { lookAt } from "../core/view/snapshot.ts";
import { pause, throwIfCancelled } from "../core/waiting.ts";
import type { ScenarioCall } from "../scenario/call.ts";
import { isMapping } from "../scenario/format/keys.ts";
import { runScenario } from "../scenario/runner/runner.ts";
import { Attempt, parseSteps } from "./attempt.ts";
import { isOfAudit, isSameFault } from "./faults.ts";
import type { Fault, Finding, Plan, WrittenStep } from "./model.ts";
import { shrink } from "./shrink.ts";

const LATE_MS = 300;

interface Outcome {
  fault: Fault;
  path: WrittenStep[];
}

type Confirmation = Pick<Finding, "reproduced" | "error" | "picture">;

const withoutWaits = (steps: WrittenStep[]): WrittenStep[] => steps.filter((step) => !("wait" in step));

/** A step with only its main argument is written as a person would write it. */
function shortest(step: WrittenStep): WrittenStep {
  const [[word, given] = ["", undefined], ...rest] = Object.entries(step);
  const [only, second] = isMapping(given) ? Object.values(given) : [];
  return Object.fromEntries([[word, typeof only === "string" && second === undefined ? only : given], ...rest]);
}

export function stepsOf({ path, check }: Finding): unknown[] {
  return JSON.parse(escapeVariables(JSON.stringify([...path.map(shortest), ...(check ? [check] : [])])));
}

async function once<T>(results: Map<string, T>, steps: unknown[], work: () => Promise<T>): Promise<T> {
  const key = JSON.stringify(steps);
  const result = results.get(key) ?? (await work());
  results.set(key, result);
  return result;
}

export class Replayer {
  /** One run of some steps answers for every fault. A screen may have dozens of `audit`'s. */
  private readonly outcomes = new Map<string, Outcome[]>();
  private readonly confirmations = new Map<string, Confirmation>();

  constructor(
    private readonly call: ScenarioCall,
    private readonly plan: Plan,
    private readonly signal: AbortSignal,
  ) {}

  /** The short tries come first, and every fault is reproduced before any is shrunk, so that a short budget confirms as many as it can. */
  async replay(sightings: { finding: Finding; shortcuts: WrittenStep[][] }[]): Promise<void> {
    const tries = sightings.flatMap(({ finding, shortcuts }) =>
      [...shortcuts, finding.path].map((steps, index) => ({ finding, steps, isWhole: index === shortcuts.length })),
    );
    for (const { finding, steps, isWhole } of tries.sort((a, b) => a.steps.length - b.steps.length)) {
      if (finding.reproduced) continue;
      this.call.progress(`  replaying ${counted(steps.length, "step")}: ${clip(finding.summary, 100)}`);
      finding.reproduced = (await this.trial(finding, steps)) !== undefined;
      finding.replayed ||= isWhole || finding.reproduced;
    }
    const reproduced = sightings.flatMap(({ finding }) => (finding.reproduced ? [finding] : []));
    for (const finding of reproduced.sort((a, b) => a.path.length - b.path.length)) await this.minimise(finding);
  }

  private async minimise(finding: Finding): Promise<void> {
    this.call.progress(`  shrinking: ${clip(finding.summary, 100)}`);
    await shrink(withoutWaits(finding.path), (steps) => this.trial(finding, steps));
    finding.minimal = true;
    Object.assign(finding, await once(this.confirmations, stepsOf(finding), () => this.confirm(finding)));
  }

  /** If these steps bring the fault, those that it took become the finding's path. */
  private async trial(finding: Finding, steps: WrittenStep[]): Promise<WrittenStep[] | undefined> {
    const audits = isOfAudit(finding);
    const outcomes = await once(this.outcomes, [audits, ...steps], () => this.run(steps, audits));
    const again = outcomes.find(({ fault }) => isSameFault(fault, finding));
    if (!again) return undefined;
    const taken = withoutWaits(again.path);
    // With fewer steps, the app has said less that has nothing to do with the fault.
    Object.assign(finding, { path: again.path, summary: again.fault.summary, check: again.fault.check, minimal: taken.length === 0 });
    return taken;
  }

  private async run(steps: WrittenStep[], audits: boolean): Promise<Outcome[]> {
    const attempt = await Attempt.start(this.call, this.plan, this.signal);
    const outcomesOf = (faults: Fault[], ...more: WrittenStep[]): Outcome[] =>
      faults.map((fault) => ({ fault, path: [...attempt.path, ...more] }));
    try {
      const outcomes = outcomesOf(attempt.faultsNow());
      for (const step of steps) {
        const { faults, failure } = await attempt.replay(step);
        outcomes.push(...outcomesOf(faults));
        if (attempt.hasEnded || hasCode(failure, "app_hung")) return outcomes;
      }
      if (audits) return outcomesOf(await attempt.audit());
      // A fault may come a moment after its cause.
      await pause(LATE_MS, this.signal);
      const error = await attempt.look(lookAt).then(() => undefined, toPalpaError);
      return [...outcomes, ...outcomesOf(attempt.faultsNow(error), { wait: `${2 * LATE_MS}ms` })];
    } finally {
      await attempt.close();
    }
  }

  /** Runs the finding's scenario as `palpa run` would, which must fail at its end. */
  private async confirm(finding: Finding): Promise<Confirmation> {
    const { call, plan, signal } = this;
    const [executor, scenario] = [call.executor("apart"), { ...parseSteps(call, plan.start, stepsOf(finding)), file: plan.start.cwd }];
    const { steps } = await runScenario(
      { scenario, executor, signal },
      { evidence: true, screenshotEach: finding.kind === "crash" || finding.kind === "hang" },
    ).finally(() => executor.close());
    throwIfCancelled(signal);
    const failed = steps.find(({ status }) => status === "failed");
    return {
      reproduced: failed !== undefined && failed.index >= steps.length - (finding.check ? 1 : 0),
      error: failed?.error,
      picture: steps.findLast(({ pictures }) => pictures?.screen)?.pictures?.screen,
    };
  }
}
