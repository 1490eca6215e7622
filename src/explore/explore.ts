import { PalpaError, toPalpaError } from "../core/errors.ts";
import { clip } from "../core/text/quoting.ts";
import type { ScenarioCall } from "../scenario/call.ts";
import { FORMAT_VERSION } from "../scenario/format/keys.ts";
import { scenarioText } from "../scenario/format/writer.ts";
import { isOfAudit } from "./faults.ts";
import type { History } from "./history.ts";
import type { Exploration, Fault, Finding, FindingKind, Plan, Sighted } from "./model.ts";
import { Replayer, stepsOf } from "./replayer.ts";
import type { Control } from "./screen.ts";
import { Walk } from "./walk.ts";

/** The largest and the smallest share of the budget for the walk. The rest is for replaying and shrinking. */
const MOST_WALK = 0.85;
const LEAST_WALK = 0.4;
/** The largest share kept back for layout and accessibility findings. A real app has many, and they must not cut the walk short. */
const MOST_AUDIT = 0.2;
/** What is kept back for them on each screen, since those of one screen are replayed together. */
const AUDIT_MS = 4000;
const URGENCY: FindingKind[] = ["crash", "hang", "app_error", "server_error", "layout", "accessibility"];

const byUrgency = (a: Fault, b: Fault): number => URGENCY.indexOf(a.kind) - URGENCY.indexOf(b.kind);

/** How long the walk may go on while these faults wait. The time to shrink a grave one cannot be foreseen, so it gets all that can be spared. */
function walkMs(waiting: Sighted[], budgetMs: number): number {
  if (!waiting.every(isOfAudit)) return LEAST_WALK * budgetMs;
  const screens = new Set(waiting.map(({ path }) => JSON.stringify(path))).size;
  return Math.min(MOST_WALK * budgetMs, budgetMs - Math.min(MOST_AUDIT * budgetMs, screens * AUDIT_MS));
}

function untriedIn({ map, reached, failures }: History): { controls: number; untried: Exploration["untried"] } {
  const controls = new Map([...map.screens.values()].flatMap((screen) => screen.controls.map((control) => [control.id, control] as const)));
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
  let stopped: string | undefined;
  // An app may fail to start again, and what has been found by then is kept.
  const untilStopped = (work: Promise<void>): Promise<void> =>
    work.catch((error: unknown) => {
      if (signal.aborted) return;
      if (walk.sighted.size === 0) throw error;
      stopped = toPalpaError(error).message;
      budget.abort();
    });
  const [replayer, replayed] = [new Replayer(call, plan, signal), new Map<string, Finding>()];
  const waiting = (): Sighted[] => [...walk.sighted.values()].filter(({ key }) => !replayed.has(key));
  const goesOn = (): boolean => !signal.aborted && Date.now() - startedAt < walkMs(waiting(), plan.budgetMs);
  const replay = async (faults: Sighted[]): Promise<void> => {
    const work = faults.map(({ shortcuts, ...fault }) => ({
      shortcuts,
      finding: { ...fault, replayed: false, reproduced: false, minimal: false, text: "" },
    }));
    for (const { finding } of work) replayed.set(finding.key, finding);
    if (!signal.aborted) await untilStopped(replayer.replay(work));
  };
  // What the grave faults did not need of their time goes back to the walk.
  for (let grave: Sighted[] | undefined; grave?.length !== 0; await replay(grave)) {
    await untilStopped(walk.run(signal, goesOn));
    grave = waiting().filter((each) => !isOfAudit(each));
  }
  await replay(waiting());
  if (walk.screens.length === 0 && walk.sighted.size === 0 && !call.signal.aborted)
    throw new PalpaError("timeout", `The app did not show a screen within the budget of ${plan.budgetMs} ms. Give a larger budget.`);
  const findings = [...replayed.values()].sort(byUrgency);
  for (const finding of findings)
    finding.text = scenarioText({
      version: FORMAT_VERSION,
      name: clip(finding.summary, 120),
      ...plan.start,
      steps: [...plan.start.steps, ...stepsOf(finding)],
    });
  const { controls, untried } = untriedIn(walk.history);
  const coverage = { screens: walk.screens.length, controls, reached: controls - untried.length };
  return call.session.secrets.maskAll({
    findings,
    screens: walk.screens,
    coverage,
    untried,
    actions: walk.actions,
    interrupted: call.signal.aborted,
    stopped,
  });
}
