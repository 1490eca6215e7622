import type { AppContext } from "../core/call/app-context.ts";
import { hasCode, PalpaError } from "../core/errors.ts";
import type { Selector } from "../core/selector/parse.ts";
import { parseSelector } from "../core/selector/parse.ts";
import { stableSelector } from "../core/selector/stable-selector.ts";
import { clip, counted } from "../core/text/quoting.ts";
import type { ScenarioCall } from "../scenario/call.ts";
import { Attempt } from "./attempt.ts";
import { isSameFault } from "./faults.ts";
import { History } from "./history.ts";
import type { Exploration, Fault, Plan, Sighted, WrittenStep } from "./model.ts";
import type { Move } from "./move.ts";
import type { Screen } from "./screen.ts";
import { optionsOf, screenOf } from "./screen.ts";
import { Shortcuts } from "./shortcuts.ts";
import { Strategy } from "./strategy.ts";
import { edgeValues, LIMIT_PROPERTIES, validValue } from "./values.ts";

/** The app is started anew after this many actions, which keeps the paths to shrink short. */
const LONGEST_PATH = 250;
/** It is also started anew after this many actions in a row that tried nothing new. */
const STUCK_AFTER = 25;
const SCREENS_WITH_PICTURE = 40;

/** Walks through an app, and notes each fault with the path that led to it. */
export class Walk {
  readonly sighted = new Map<string, Sighted>();
  readonly screens: Exploration["screens"] = [];
  actions = 0;
  readonly history = new History();
  private readonly strategy: Strategy;
  private readonly avoid: Selector[];
  private readonly captions = new Set<string>();
  private shortcuts = new Shortcuts([]);

  constructor(
    private readonly call: ScenarioCall,
    private readonly plan: Plan,
  ) {
    this.strategy = new Strategy(this.history, plan.seed);
    this.avoid = plan.avoid.map(parseSelector);
  }

  /** Goes on for as long as `goesOn` says. */
  async run(signal: AbortSignal, goesOn: () => boolean): Promise<void> {
    for (let before = -1; goesOn() && this.actions > before; ) {
      before = this.actions;
      const attempt = await Attempt.start(this.call, this.plan, signal);
      this.shortcuts = new Shortcuts(attempt.path);
      try {
        this.note(attempt, attempt.faultsNow());
        await this.walk(attempt, goesOn);
      } finally {
        await attempt.close();
      }
    }
  }

  private async walk(attempt: Attempt, goesOn: () => boolean): Promise<void> {
    let screen = await this.screenNow(attempt);
    screen &&= await this.meet(attempt, screen, this.history.started(screen));
    for (let repeats = 0, made = 0; screen && goesOn() && repeats < STUCK_AFTER && made < LONGEST_PATH; made++) {
      const { move, isNew } = this.strategy.next(screen) ?? {};
      if (!move) return;
      repeats = isNew ? 0 : repeats + 1;
      const step = await this.stepFor(attempt, move);
      const { faults, failure } = step ? await attempt.act(step) : { faults: [], failure: new PalpaError("stale", "It went.") };
      this.actions++;
      this.shortcuts.made(move);
      this.note(attempt, faults);
      // A scenario stops at a server's error page, so nothing after it could be replayed.
      const isOver = attempt.hasEnded || hasCode(failure, "app_hung") || failure?.details.status !== undefined;
      const next = isOver ? undefined : await this.screenNow(attempt);
      const hasNewControl = this.history.made(
        screen,
        move,
        next,
        failure && !failure.details.delivered && !isOver ? failure.code : undefined,
      );
      screen = next && (await this.meet(attempt, next, hasNewControl));
    }
  }

  /** Undefined if the app has ended or hangs. */
  private async unlessOver<T>(attempt: Attempt, work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!hasCode(error, "app_gone", "app_hung", "dialog_open", "stale")) throw error;
      this.note(attempt, attempt.faultsNow(error));
      return undefined;
    }
  }

  /** Also undefined if the page has left its origin by a redirect. */
  private screenNow(attempt: Attempt): Promise<Screen | undefined> {
    return this.unlessOver(attempt, async () => {
      const screen = await attempt.look((ctx) => screenOf(ctx, this.avoid));
      if (attempt.prefix && !screen.url?.startsWith(attempt.prefix)) return undefined;
      await attempt.look((ctx) => this.learnValues(ctx, screen));
      this.shortcuts.see(screen);
      return screen;
    });
  }

  private async learnValues(ctx: AppContext, { controls }: Screen): Promise<void> {
    const { values } = this.history;
    const unknown = controls.filter(({ id, kind, node }) => (kind === "field" || node.role === "combobox") && !values.has(id));
    const roles = [...new Set(unknown.map(({ node }) => node.role))];
    const filter = { roles, words: [], hidden: false, props: LIMIT_PROPERTIES, limit: 500 };
    const detailed = unknown.length > 0 ? (await ctx.ask((driver) => driver.candidates(filter))).nodes : [];
    for (const { id, kind, node } of unknown) {
      const field = detailed.find(({ key }) => key === node.key) ?? node;
      values.set(id, kind === "field" ? { valid: validValue(field), others: edgeValues(field) } : { others: await optionsOf(ctx, node) });
    }
    // A combo box that the driver cannot set by itself is only clicked, unless it tells its options while it is closed.
    for (const control of controls) if (control.kind === "click" && values.get(control.id)?.others.length) control.kind = "choice";
  }

  /** Audits and pictures a screen, unless it is only another mix of what was seen before. */
  private async meet(attempt: Attempt, screen: Screen, hasNewControl: boolean): Promise<Screen | undefined> {
    if (this.captions.has(screen.caption) && !hasNewControl) return screen;
    this.captions.add(screen.caption);
    return this.unlessOver(attempt, async () => {
      this.note(attempt, await attempt.audit());
      const shot = this.screens.length < SCREENS_WITH_PICTURE ? await attempt.executor.screenshot(undefined) : undefined;
      this.screens.push({ title: screen.title, controls: screen.controls.length, picture: shot?.pictures.screen?.data });
      this.call.progress(
        `  ${counted(this.screens.length, "screen")}, ${counted(this.actions, "action")}, ${counted(this.sighted.size, "fault")}`,
      );
      return screen;
    });
  }

  private async stepFor(attempt: Attempt, { control, action, value }: Move): Promise<WrittenStep | undefined> {
    if (!control) return { [action]: { value } };
    // If the app has gone or changed meanwhile, the next look at it says so.
    const stable = await attempt.look((ctx) => stableSelector(ctx, control.node)).catch(() => undefined);
    return stable && { [action]: { target: stable.selector, ...(value === undefined ? {} : { value }) } };
  }

  private note({ path }: Attempt, faults: Fault[]): void {
    for (const fault of faults) {
      const known = [...this.sighted.values()].find((each) => isSameFault(each, fault));
      if (!known) this.call.progress(`found ${fault.kind}: ${clip(fault.summary, 200)}`);
      if (!known || known.path.length > path.length)
        this.sighted.set((known ?? fault).key, { ...(known ?? fault), path: [...path], shortcuts: this.shortcuts.list() });
    }
  }
}
