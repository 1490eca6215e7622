import { ancestorsOf, isDialog } from "../core/model/node.ts";
import type { WrittenStep } from "./model.ts";
import type { Move } from "./move.ts";
import type { Control, Screen } from "./screen.ts";

interface Step {
  control?: Control;
  /** The step that had brought its control up, if that was not there from the start. */
  opener?: Step;
  /** The step that brought it up for the first time. */
  firstOpener?: Step;
  /** Shared by the steps from opening a dialog or a menu to leaving it. */
  visit: { last?: Step };
}

const dialogOf = (step: Step | undefined): string | undefined => step?.control && ancestorsOf(step.control.node).find(isDialog)?.key;

/** Guesses which steps of a long walk a fault needs, since each try of the whole walk takes long. */
export class Shortcuts {
  private readonly steps: Step[] = [];
  /** The controls of the screen, each with the step that brought it up. */
  private shown = new Map<string, Step | undefined>();
  /** The same for what lies under the dialogs and menus. */
  private under = this.shown;
  private readonly firstOpeners = new Map<string, Step | undefined>();
  private visit: Step["visit"] = {};

  constructor(private readonly path: WrittenStep[]) {}

  /** Call it after each action, which the path may or may not have taken. */
  made({ control }: Move): void {
    const id = control?.id ?? "";
    if (this.steps.length < this.path.length)
      this.steps.push({ control, opener: this.shown.get(id), firstOpener: this.firstOpeners.get(id), visit: this.visit });
  }

  see({ controls, isModal }: Screen): void {
    const [before, last] = [isModal ? this.shown : this.under, this.steps.at(-1)];
    this.shown = new Map(controls.map(({ id }) => [id, before.has(id) ? before.get(id) : last]));
    for (const { id } of controls) if (!this.firstOpeners.has(id)) this.firstOpeners.set(id, last);
    if (isModal) return;
    if (last?.visit === this.visit) this.visit.last = last;
    [this.under, this.visit] = [this.shown, {}];
  }

  /** These steps, with those that bring up their controls and close their dialogs again. */
  private pathWith(wanted: Step[], by: "opener" | "firstOpener"): WrittenStep[] {
    const kept = new Set(wanted);
    for (const step of kept) for (const needed of [step[by], step.visit.last]) if (needed) kept.add(needed);
    return this.path.filter((_, index) => kept.has(this.steps[index] as Step));
  }

  /** Shorter paths that may end as the whole one does, shortest first. */
  list(): WrittenStep[][] {
    const last = this.steps.slice(-1);
    const changes = this.steps.filter(({ control }) => control && control.kind !== "click");
    const settings = [...new Map(changes.map((step) => [step.control?.group, step])).values()];
    const dialog = dialogOf(last[0]);
    const near = settings.filter((step) =>
      dialog ? dialogOf(step) === dialog : step.visit === last[0]?.visit || this.shown.has(step.control?.id ?? ""),
    );
    // On a page, the form that the last step belongs to came up with its control.
    const own = settings.filter(({ opener }) => opener && opener === last[0]?.opener);
    const recent = this.steps.slice(-3);
    const paths = [
      ...[last, [...near, ...last]].map((steps) => this.pathWith(steps, "firstOpener")),
      ...[last, recent, [...own, ...last], [...near, ...last], [...settings, ...recent]].map((steps) => this.pathWith(steps, "opener")),
    ];
    return [...new Map(paths.map((path) => [JSON.stringify(path), path])).values()]
      .filter(({ length }) => length < this.path.length)
      .sort((a, b) => a.length - b.length);
  }
}
