import { hasCode, PalpaError, toPalpaError } from "../core/errors.ts";
import { clip, escapeVariables } from "../core/text/quoting.ts";
import { lookAt } from "../core/view/snapshot.ts";
import { pause, throwIfCancelled } from "../core/waiting.ts";
import type { ScenarioCall } from "../scenario/call.ts";
import { FORMAT_VERSION, isMapping } from "../scenario/format/keys.ts";
import { scenarioText } from "../scenario/format/writer.ts";
import { runScenario } from "../scenario/runner/runner.ts";
import { Attempt, parseSteps } from "./attempt.ts";
import type { Exploration, Fault, Finding, FindingKind, Plan, Sighted, WrittenStep } from "./model.ts";
import type { Control } from "./screen.ts";
import type { Trial } from "./shrink.ts";
import { shrink } from "./shrink.ts";
import type { Strategy } from "./strategy.ts";
import { Walk } from "./walk.ts";

/** The largest and the smallest share of the budget for the walk. The rest is for replaying and shrinking. */
const MOST_WALK = 0.85;
const LEAST_WALK = 0.4;
/** The largest share kept back for layout and accessibility findings. A real app has many, and they must not cut the walk short. */
const MOST_AUDIT = 0.3;
const SHRINK_MS: Record<FindingKind, number> = {
  crash: 15_000,
  hang: 35_000,
  app_error: 10_000,
  server_error: 10_000,
  layout: 4000,
  accessibility: 4000,
};
const LATE_MS = 300;
const URGENCY = Object.keys(SHRINK_MS);

const withoutWaits = (steps: WrittenStep[]): WrittenStep[] => steps.filter((step) => !("wait" in step));
const isOfAudit = ({ kind }: Fault): boolean => kind === "layout" || kind === "accessibility";

async function trial(
  call: ScenarioCall,
  plan: Plan,
  fault: Fault,
  steps: WrittenStep[],
  signal: AbortSignal,
): Promise<WrittenStep[] | undefined> {
  const attempt = await Attempt.start(call, plan, signal);
  const isIt = ({ key }: Fault): boolean => key === fault.key;
  try {
    if (attempt.faultsNow().some(isIt)) return [];
    for (const step of steps) {
      const { faults, failure } = await attempt.act(step);
      if (faults.some(isIt)) return attempt.path;
      if (attempt.hasEnded || hasCode(failure, "app_hung")) return undefined;
    }
    if (isOfAudit(fault)) return (await attempt.audit()).some(isIt) ? attempt.path : undefined;
    // The fault may come a moment after its cause.
    await pause(LATE_MS, signal);
    const error = await attempt.look(lookAt).then(() => undefined, toPalpaError);
    return attempt.faultsNow(error).some(isIt) ? [...attempt.path, { wait: `${2 * LATE_MS}ms` }] : undefined;
  } finally {
    await attempt.close();
  }
}

/** A step with only its main argument is written as a person would write it. */
function shortest(step: WrittenStep): WrittenStep {
  const [[word, given] = ["", undefined], ...rest] = Object.entries(step);
  const [only, second] = isMapping(given) ? Object.values(given) : [];
  return Object.fromEntries([[word, typeof only === "string" && second === undefined ? only : given], ...rest]);
}

function stepsOf({ path, check }: Sighted): unknown[] {
  return JSON.parse(escapeVariables(JSON.stringify([...path.map(shortest), ...(check ? [check] : [])])));
}

/** Runs the finding's scenario as `palpa run` would, which must fail at its end. */
async function confirm(call: ScenarioCall, plan: Plan, finding: Finding, signal: AbortSignal): Promise<void> {
  const [executor, scenario] = [call.executor("apart"), { ...parseSteps(call, plan.start, stepsOf(finding)), file: plan.start.cwd }];
  const { steps } = await runScenario(
    { scenario, executor, signal },
    { evidence: true, screenshotEach: finding.kind === "crash" || finding.kind === "hang" },
  ).finally(() => executor.close());
  throwIfCancelled(signal);
  const failed = steps.find(({ status }) => status === "failed");
  finding.reproduced = failed !== undefined && failed.index >= steps.length - (finding.check ? 1 : 0);
  finding.error = failed?.error;
  finding.picture = steps.findLast(({ pictures }) => pictures?.screen)?.pictures?.screen;
}

/** Paths to try before the whole one: most faults need only the last few steps, or those and the settings before them. */
function likelyPaths(path: WrittenStep[]): WrittenStep[][] {
  const last = new Map(path.map((step, index) => [`${Object.keys(step)[0]} ${Object(Object.values(step)[0]).target}`, index]));
  const distinct = path.filter((_, index) => [...last.values()].includes(index));
  return [path.slice(-1), path.slice(-4), distinct, path].filter((steps, index, all) => steps.length > (all[index - 1]?.length ?? -1));
}

async function reproduce(call: ScenarioCall, plan: Plan, finding: Finding, signal: AbortSignal): Promise<void> {
  for (const steps of likelyPaths(finding.path)) {
    const path = await trial(call, plan, finding, withoutWaits(steps), signal);
    if (!path) continue;
    Object.assign(finding, { path, reproduced: true });
    return;
  }
}

async function minimise(call: ScenarioCall, plan: Plan, finding: Finding, signal: AbortSignal): Promise<void> {
  const run: Trial<WrittenStep> = async (steps) => {
    const path = await trial(call, plan, finding, steps, signal);
    if (path) finding.path = path;
    return path && withoutWaits(path);
  };
  await shrink(withoutWaits(finding.path), run);
  finding.minimal = true;
  await confirm(call, plan, finding, signal);
}

function untriedIn({ screens, reached, failures }: Strategy): { controls: number; untried: Exploration["untried"] } {
  const controls = new Map([...screens.values()].flatMap((screen) => screen.controls.map((control) => [control.id, control] as const)));
  const untried = [...controls.values()].filter(({ id }) => !reached.has(id));
  const reasonFor = ({ id, spared }: Control): string =>
    spared ?? (failures.has(id) ? `it was refused as ${failures.get(id)?.reason}` : "the time ran out");
  return { controls: controls.size, untried: untried.map((control) => ({ control: control.id, reason: reasonFor(control) })) };
}

/** Explores an app in this process, within the plan's budget. A cancel keeps what has been found. */
export async function exploreHere(call: ScenarioCall, plan: Plan): Promise<Exploration> {
  const [startedAt, walk] = [Date.now(), new Walk(call, plan)];
  // Node may collect a signal of AbortSignal.timeout that only AbortSignal.any refers to, and then it never fires.
  const budget = new AbortController();
  setTimeout(() => budget.abort(), plan.budgetMs).unref();
  const signal = AbortSignal.any([call.signal, budget.signal]);
  const untilStopped = (work: Promise<void>): Promise<void> =>
    work.catch((error: unknown) => (signal.aborted ? undefined : Promise.reject(error)));
  const timeFor = (faults: Fault[]): number => faults.reduce((sum, { kind }) => sum + SHRINK_MS[kind], 0);
  const reserve = (faults = [...walk.sighted.values()]): number =>
    timeFor(faults.filter((each) => !isOfAudit(each))) + Math.min(MOST_AUDIT * plan.budgetMs, timeFor(faults.filter(isOfAudit)));
  const walkMs = (): number => Math.max(LEAST_WALK * plan.budgetMs, Math.min(MOST_WALK * plan.budgetMs, plan.budgetMs - reserve()));
  await untilStopped(walk.run(signal, () => !signal.aborted && Date.now() - startedAt < walkMs()));
  if (walk.screens.length === 0 && walk.sighted.size === 0 && !call.signal.aborted)
    throw new PalpaError("timeout", `The app did not show a screen within the budget of ${plan.budgetMs} ms. Give a larger budget.`);
  const sighted = [...walk.sighted.values()].sort((a, b) => URGENCY.indexOf(a.kind) - URGENCY.indexOf(b.kind));
  const findings = sighted.map((fault): Finding => ({ ...fault, reproduced: false, minimal: false, text: "" }));
  // Each grave fault is reproduced before any is shrunk, so that a short budget still confirms them all.
  for (const group of [findings.filter((each) => !isOfAudit(each)), findings.filter(isOfAudit)])
    for (const stage of [reproduce, minimise])
      for (const finding of group) {
        if (signal.aborted || (stage === minimise && !finding.reproduced)) continue;
        call.progress(`  ${stage === minimise ? "shrinking" : "replaying"}: ${clip(finding.summary, 100)}`);
        await untilStopped(stage(call, plan, finding, signal));
      }
  for (const finding of findings)
    finding.text = scenarioText({
      version: FORMAT_VERSION,
      name: clip(finding.summary, 120),
      ...plan.start,
      steps: [...plan.start.steps, ...stepsOf(finding)],
    });
  const { controls, untried } = untriedIn(walk.strategy);
  const coverage = { screens: walk.screens.length, controls, reached: controls - untried.length };
  return call.session.secrets.maskAll({
    findings,
    screens: walk.screens,
    coverage,
    untried,
    actions: walk.actions,
    interrupted: call.signal.aborted,
  });
}
