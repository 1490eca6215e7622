// Chooses the next move. It is pure: the same seed and the same screens give the same walk.
import type { History } from "./history.ts";
import { Tally } from "./history.ts";
import type { Move } from "./move.ts";
import { ESCAPE } from "./move.ts";
import type { Control, Screen } from "./screen.ts";
import { buttonsFor } from "./screen.ts";
import type { Route } from "./screen-map.ts";
import type { Work } from "./work.ts";
import { COST, workOn } from "./work.ts";

/** A move is given up once this many others have failed to lead up to it. */
const MOST_SPENT = 20;
/** Leaving dialogs gets cheaper by one with each so many moves in them. */
const PATIENCE = 8;

/** Work on some screen, with the way there. */
type Goal = Work & Omit<Route, "steps">;

const sends = ({ control }: Move, field: Control, screen: Screen): boolean =>
  control !== undefined && buttonsFor(field, screen).includes(control);

/** mulberry32, which is enough to break ties. */
function randomFrom(seed: number): () => number {
  let state = seed >>> 0;
  return () => {
    state = (state + 0x6d2b79f5) >>> 0;
    const mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    const again = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((again ^ (again >>> 14)) >>> 0) / 2 ** 32;
  };
}

/**
 * It tries every control once, and a form's buttons again after each change in the form. Many faults need a setting on one screen and a
 * click on another, so it then tries every click under the settings that it has changed.
 */
export class Strategy {
  private readonly random: () => number;
  private readonly tieBreakers = new Map<string, number>();
  /** By screen: the moves that were spent on getting there since it was last reached. */
  private readonly detours = new Tally();
  /** By move: those that were made for its sake since it was last made. A preparation may take its control away again. */
  private readonly spent = new Tally();
  private movesInDialogs = 0;

  constructor(
    private readonly history: History,
    seed: number,
  ) {
    this.random = randomFrom(seed);
  }

  /** Undefined if there is nothing to do on this screen. `isNew` is false once only repeats are left. */
  next(from: Screen): { move: Move; isNew: boolean } | undefined {
    let best: Goal | undefined;
    const weighed = new Set<string>();
    this.movesInDialogs = from.isModal ? this.movesInDialogs + 1 : 0;
    const depth = this.history.map.depths.get(from.controls[0]?.id ?? "") ?? 0;
    const leaving = Math.max(0, COST.leaving + depth - this.movesInDialogs / PATIENCE);
    for (const { screen, steps, first, leaves } of this.history.map.routes(from, this.exitFrom(from), (each) =>
      this.history.movesOn(each),
    )) {
      if (best && steps * COST.travel >= best.cost) break;
      const travel = steps * COST.travel + (leaves ? leaving : 0);
      const detours = first ? this.detours.of(screen.id) : 0;
      for (const work of detours > 3 * (steps + 2) ? [] : workOn(this.history, screen, weighed)) {
        const spent = this.spent.of(work.move.id);
        const cost = work.cost + this.history.depthOf(work.move) + travel + detours + this.tieBreaker(work.move);
        if (spent < MOST_SPENT && (!best || cost < best.cost)) best = { ...work, cost, screen, first, leaves };
      }
    }
    const move = best ? this.moveTowards(best, from) : this.rareMoveOn(from);
    if (best && best.move !== move) this.spent.add(best.move.id);
    if (move) this.spent.delete(move.id);
    return move && { move, isNew: best !== undefined };
  }

  private moveTowards(goal: Goal, from: Screen): Move {
    const { first, screen, keeps } = goal;
    if (!first) {
      this.detours.delete(from.id);
      return this.preparationFor(goal, from) ?? goal.move;
    }
    // The way may lead through a form. A dialog is left as it is, since its values are the settings to try.
    const sendsForm = !goal.leaves && from.controls.some((each) => each.kind === "field" && sends(first, each, from));
    const fill = sendsForm ? this.preparationFor({ move: first, keeps }, from) : undefined;
    if (!fill) this.detours.add(screen.id);
    return fill ?? first;
  }

  /** It stays the same, so that a move is followed up once something has been done for its sake. */
  private tieBreaker({ id }: Move): number {
    const number = this.tieBreakers.get(id) ?? this.random() / 2;
    this.tieBreakers.set(id, number);
    return number;
  }

  /** A dialog whose settings were changed is left by OK, so that they hold. */
  private exitFrom(screen: Screen): Move | undefined {
    if (!screen.isModal) return undefined;
    const isChanged = screen.controls.some(({ group, kind }) => kind !== "field" && this.history.settings.has(group));
    const buttons = this.history.movesOn(screen).filter(({ id }) => this.history.leaving.has(id) || !this.history.uses.has(id));
    const that = (wanted: Control["ending"]): Move | undefined => buttons.find(({ control }) => control?.ending === wanted);
    return (isChanged ? that("accept") : undefined) ?? that("dismiss") ?? (this.history.banned.has(ESCAPE.id) ? undefined : ESCAPE);
  }

  /** A form's other fields must hold values that pass, or it is refused before the move can do anything. */
  private preparationFor({ move, keeps }: Omit<Work, "cost">, screen: Screen): Move | undefined {
    const fills = this.history
      .movesOn(screen)
      .filter(({ action, isEdge, control }) => action === "fill" && !isEdge && control?.id !== keeps);
    return fills.find(({ control }) => {
      if (!control) return false;
      if (this.history.settings.get(control.group)?.isEdge) return !this.history.failures.has(control.id);
      return sends(move, control, screen) && !control.node.value && !this.history.filled.has(control.id);
    });
  }

  private rareMoveOn(screen: Screen): Move | undefined {
    const moves = [...this.history.movesOn(screen), ...(screen.isModal ? [ESCAPE] : [])];
    const scored = moves.map((move) => ({ move, score: this.random() * (1 + this.history.uses.of(move.id)) }));
    return scored.sort((a, b) => a.score - b.score)[0]?.move;
  }
}
