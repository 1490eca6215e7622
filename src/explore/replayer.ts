// Brings a fault back in a fresh start, and finds the fewest steps that do.
import { clip, counted, escapeVariables } from "../core/text/quoting.ts";
import { throwIfCancelled } from "../core/waiting.ts";
import type { ScenarioCall } from "../scenario/call.ts";
import { isMapping } from "../scenario/format/keys.ts";
import { runScenario } from "../scenario/runner/runner.ts";
import { parseSteps } from "./attempt.ts";
import { isOfAudit, isSameFault } from "./faults.ts";
import type { Finding, Plan, WrittenStep } from "./model.ts";
import { type Outcome, Reruns } from "./rerun.ts";
import { shrink } from "./shrink.ts";

interface Sighting {
  finding: Finding;
  shortcuts: WrittenStep[][];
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
  private readonly reruns: Reruns;

  constructor(
    private readonly call: ScenarioCall,
    private readonly plan: Plan,
    private readonly signal: AbortSignal,
  ) {
    this.reruns = new Reruns(call, plan, signal);
  }

  /** Every fault is reproduced before any is shrunk, so that a short budget confirms as many as it can. */
  async replay(sightings: Sighting[]): Promise<void> {
    try {
      await this.reproduce(sightings);
      const reproduced = sightings.flatMap(({ finding }) => (finding.reproduced ? [finding] : []));
      for (const finding of reproduced.sort((a, b) => a.path.length - b.path.length)) await this.minimise(finding);
    } finally {
      await this.reruns.close();
    }
  }

  /** The short tries come first, but for one that needs no new start. */
  private async reproduce(sightings: Sighting[]): Promise<void> {
    const work = sightings.map(({ finding, shortcuts }) => ({ finding, tries: [...shortcuts, finding.path] }));
    for (;;) {
      const open = work
        .flatMap(({ finding, tries, tries: [steps] }) => (steps && !finding.reproduced ? { finding, tries, steps } : []))
        .sort((a, b) => a.steps.length - b.steps.length);
      const next = open.find(({ steps }) => this.reruns.goOnFromHere(steps)) ?? open[0];
      if (!next) return;
      const { finding, tries, steps } = next;
      tries.shift();
      this.call.progress(`  replaying ${counted(steps.length, "step")}: ${clip(finding.summary, 100)}`);
      finding.reproduced = (await this.trial(finding, steps)) !== undefined;
      finding.replayed = tries.length === 0 || finding.reproduced;
    }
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
    const outcomes = await once(this.outcomes, [audits, ...steps], () => this.reruns.run(steps, audits));
    const again = outcomes.find(({ fault }) => isSameFault(fault, finding));
    if (!again) return undefined;
    const taken = withoutWaits(again.path);
    // With fewer steps, the app has said less that has nothing to do with the fault.
    Object.assign(finding, { path: again.path, summary: again.fault.summary, check: again.fault.check, minimal: taken.length === 0 });
    return taken;
  }

  /** Runs the finding's scenario as `palpa run` would, which must fail at its end. */
  private async confirm(finding: Finding): Promise<Confirmation> {
    const { call, plan, signal } = this;
    // A program may allow only one of its kind.
    await this.reruns.close();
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
