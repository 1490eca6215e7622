// Chooses the next move. It is pure: the same seed and the same screens give the same walk.
import { has } from "../core/model/node.ts";
import type { Move } from "./move.ts";
import { ESCAPE, moveOn } from "./move.ts";
import type { Control, Screen } from "./screen.ts";
import { buttonsFor } from "./screen.ts";
import { ScreenMap } from "./screen-map.ts";

/** A control that fails this often is given up. */
const MOST_FAILURES = 3;
/** A setting is made this often at most, after which only chance makes it. */
const MOST_SETTINGS = 5;
/** A move is given up once this many others have failed to lead up to it. */
const MOST_SPENT = 20;
/** Leaving dialogs gets cheaper by one with each so many moves in them. */
const PATIENCE = 8;

/** The cheapest move is made next. A control's distance from the start is added to these, so that no corner of an app takes all the time. */
const COST = {
  /** A button that sends a form on a page. */
  newSubmit: -1,
  newClick: 0,
  newSetting: 1,
  newTab: 1.5,
  /** A button after a setting or a value beside it has changed. */
  nearRetry: 2,
  /** A button that ends a dialog, which waits until the dialog has been worked through. */
  accept: 5,
  otherEnding: 6,
  edgeValue: 8,
  /** A setting that a restart has undone. */
  settingAgain: 14,
  /** Any click after any setting has changed. */
  farRetry: 18,
  /** Replacing a setting, which waits for the clicks under that one. */
  otherSetting: 45,
  /** Added where a far retry or a repeat is for the sake of an edge value. */
  forEdge: 20,
  /** For each move on the way. */
  travel: 2,
  /** For leaving a dialog, to which there would be a way back to go. */
  leaving: 5,
  /** For each time that it, or one like it, was made before. */
  repeat: 2,
  mostRepeat: 12,
};

interface Work {
  move: Move;
  cost: number;
  /** The field whose edge value it tries. */
  keeps?: string;
}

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

class Tally extends Map<string, number> {
  of(key: string | undefined): number {
    return this.get(key ?? "") ?? 0;
  }

  add(key: string): void {
    this.set(key, this.of(key) + 1);
  }
}

const stateOf = ({ kind, node }: Control): string =>
  kind === "toggle" ? String(has(node, "checked") || has(node, "pressed")) : (node.value ?? "");
const repeatCost = (times: number): number => Math.min(COST.mostRepeat, COST.repeat * times);

/**
 * It tries every control once, and a form's buttons again after each change in the form. Many faults need a setting on one screen and a
 * click on another, so it then tries every click under the settings that it has changed.
 */
export class Strategy {
  readonly map = new ScreenMap();
  /** What a field or a combo box can be given, by the control's id. */
  readonly values = new Map<string, { valid?: string; others: string[] }>();
  readonly reached = new Set<string>();
  readonly failures = new Map<string, { count: number; reason: string }>();
  private readonly random: () => number;
  private readonly tieBreakers = new Map<string, number>();
  /** By move. */
  private readonly uses = new Tally();
  /** By family of controls: the different moves that were made on it. */
  private readonly kin = new Tally();
  /** By click: how often it was made under a setting that was new to it. */
  private readonly retries = new Tally();
  /** By screen: the moves that were spent on getting there since it was last reached. */
  private readonly detours = new Tally();
  /** By move: those that were made for its sake since it was last made. A preparation may take its control away again. */
  private readonly spent = new Tally();
  /** For each click, the settings that it has been tried under. */
  private readonly triedUnder = new Map<string, Set<string>>();
  /** The clicks that took their own control away, and those that last brought up a control never seen before, as Next does. */
  private readonly leaving = new Set<string>();
  private readonly fruitful = new Set<string>();
  private readonly banned = new Set<string>();
  private readonly firstStates = new Map<string, string>();
  /** The moves that changed a setting since the app started, by the control's group. */
  private readonly settings = new Map<string, Move>();
  private readonly filled = new Set<string>();
  private movesInDialogs = 0;

  constructor(seed: number) {
    this.random = randomFrom(seed);
  }

  /** Returns whether the screen has a control that was never seen before. */
  started(screen: Screen): boolean {
    this.settings.clear();
    this.filled.clear();
    return this.see(screen, 0);
  }

  /** Undefined if there is nothing to do on this screen. `isNew` is false once only repeats are left. */
  next(from: Screen): { move: Move; isNew: boolean } | undefined {
    let best: (Work & { screen: Screen; first?: Move }) | undefined;
    const weighed = new Set<string>();
    this.movesInDialogs = from.isModal ? this.movesInDialogs + 1 : 0;
    const depth = this.map.depths.get(from.controls[0]?.id ?? "") ?? 0;
    const leaving = Math.max(0, COST.leaving + depth - this.movesInDialogs / PATIENCE);
    for (const { screen, steps, first, leaves } of this.map.routes(from, this.exitFrom(from), (each) => this.movesOn(each))) {
      if (best && steps * COST.travel >= best.cost) break;
      const travel = steps * COST.travel + (leaves ? leaving : 0);
      const detours = first ? this.detours.of(screen.id) : 0;
      for (const work of detours > 3 * (steps + 2) ? [] : this.workOn(screen, weighed)) {
        const spent = this.spent.of(work.move.id);
        const cost = work.cost + this.depthOf(work.move) + travel + detours + this.tieBreaker(work.move);
        if (spent < MOST_SPENT && (!best || cost < best.cost)) best = { ...work, cost, screen, first };
      }
    }
    if (best?.first) this.detours.add(best.screen.id);
    else if (best) this.detours.delete(from.id);
    const move = best ? (best.first ?? this.preparationFor(best, from) ?? best.move) : this.rareMoveOn(from);
    if (best && best.move !== move) this.spent.add(best.move.id);
    return move && { move, isNew: best !== undefined };
  }

  /** `to` is absent if the move ended the app, after which it is not made again. Returns whether `to` has a control never seen before. */
  made(from: Screen, move: Move, to: Screen | undefined, failure: string | undefined): boolean {
    const { id, control } = move;
    if (control && !this.uses.has(id)) this.kin.add(control.family);
    this.uses.add(id);
    this.spent.delete(id);
    if (control && failure) this.failures.set(control.id, { count: (this.failures.get(control.id)?.count ?? 0) + 1, reason: failure });
    else if (control) this.reached.add(control.id);
    if (control?.kind === "field") this.filled.add(control.id);
    if (control?.kind === "click") this.noteTried(id);
    else if (control && !failure) this.settings.set(control.group, move);
    if (!to) {
      this.banned.add(id);
      return false;
    }
    this.map.link(from, move, to);
    const isFruitful = this.see(to, this.depthOf(move) + 1);
    // A combo box that resets itself is a command.
    if (control?.kind === "choice" && !this.settings.has(control.group)) this.uses.set(id, MOST_SETTINGS);
    const stays = to.controls.some((each) => each.id === control?.id);
    this.leaving[stays ? "delete" : "add"](id);
    this.fruitful[stays && isFruitful ? "add" : "delete"](id);
    // A form may be emptied by its button, or drawn anew.
    for (const each of control?.kind === "click" ? from.controls : [])
      if (each.node.value || to.id !== from.id) this.filled.delete(each.id);
    return isFruitful;
  }

  private see(screen: Screen, depth: number): boolean {
    for (const control of screen.controls) {
      if (control.kind === "click") continue;
      const [state, setting] = [stateOf(control), this.settings.get(control.group)];
      if (!this.firstStates.has(control.id)) this.firstStates.set(control.id, state);
      // A dialog that was cancelled, or a form that was sent, has forgotten what it was given.
      if (setting?.control?.id === control.id && state === this.firstStates.get(control.id) && state !== setting.value)
        this.settings.delete(control.group);
    }
    return this.map.see(screen, depth);
  }

  private noteTried(click: string): void {
    const tried = this.triedUnder.get(click) ?? new Set();
    const before = tried.size;
    for (const { id } of this.settings.values()) tried.add(id);
    if (this.triedUnder.has(click) && tried.size > before) this.retries.add(click);
    this.triedUnder.set(click, tried);
  }

  /** It stays the same, so that a move is followed up once something has been done for its sake. */
  private tieBreaker({ id }: Move): number {
    const number = this.tieBreakers.get(id) ?? this.random() / 2;
    this.tieBreakers.set(id, number);
    return number;
  }

  private depthOf({ control }: Move): number {
    return this.map.depths.get(control?.id ?? "") ?? 0;
  }

  private usable({ controls }: Screen): Control[] {
    return controls.filter(
      ({ id, spared }) => !spared && (this.failures.get(id)?.count ?? 0) < (this.reached.has(id) ? 10 * MOST_FAILURES : MOST_FAILURES),
    );
  }

  private movesOn(screen: Screen): Move[] {
    return this.usable(screen)
      .flatMap((control): Move[] => {
        if (control.kind === "click" || control.kind === "toggle") return [moveOn(control)];
        const { valid, others = [] } = this.values.get(control.id) ?? {};
        const edges = others.filter((value) => value !== valid).map((value) => moveOn(control, value, control.kind === "field"));
        return valid === undefined ? edges : [moveOn(control, valid), ...edges];
      })
      .filter(({ id }) => !this.banned.has(id));
  }

  /** A dialog whose settings were changed is left by OK, so that they hold. */
  private exitFrom(screen: Screen): Move | undefined {
    if (!screen.isModal) return undefined;
    const isChanged = screen.controls.some(({ group, kind }) => kind !== "field" && this.settings.has(group));
    const buttons = this.movesOn(screen).filter(({ id }) => this.leaving.has(id) || !this.uses.has(id));
    const that = (wanted: Control["ending"]): Move | undefined => buttons.find(({ control }) => control?.ending === wanted);
    return (isChanged ? that("accept") : undefined) ?? that("dismiss") ?? (this.banned.has(ESCAPE.id) ? undefined : ESCAPE);
  }

  /** What is left to try on a screen. A move that is in `weighed` was met on a nearer one. */
  private workOn(screen: Screen, weighed: Set<string>): Work[] {
    const moves = this.movesOn(screen);
    const [work, waiting]: [Work[], Set<string>] = [[], new Set()];
    for (const control of screen.controls) {
      const setting = this.settings.get(control.group);
      if (setting?.control?.id !== control.id) continue;
      const buttons = buttonsFor(control, screen);
      for (const move of moves.filter((each) => each.control && buttons.includes(each.control) && this.isUntriedUnder(each, setting))) {
        waiting.add(control.group);
        const accepts = move.control?.ending === "accept";
        const cost = accepts
          ? screen.isModal
            ? COST.accept
            : COST.nearRetry + 0.5
          : this.leaving.has(move.id)
            ? COST.otherEnding
            : COST.nearRetry;
        work.push({ move, cost: cost + this.depthOf(setting) - this.depthOf(move), keeps: control.id });
      }
    }
    for (const move of moves) {
      const { id, control } = move;
      if (!control || weighed.has(id)) continue;
      weighed.add(id);
      work.push(
        ...(control.kind === "click"
          ? this.clickWork(move, control, screen)
          : waiting.has(control.group)
            ? []
            : this.settingWork(move, control)),
      );
    }
    return work;
  }

  private isUntriedUnder(click: Move, setting: Move): boolean {
    return !this.triedUnder.get(click.id)?.has(setting.id);
  }

  private clickWork(move: Move, { family, ending, node }: Control, { isModal }: Screen): Work[] {
    const uses = this.uses.of(move.id);
    const endings = { accept: isModal ? COST.accept : COST.newSubmit, dismiss: COST.otherEnding };
    const first = ending ? endings[ending] : node.role === "tab" ? COST.newTab : COST.newClick;
    if (uses === 0) return [{ move, cost: first + repeatCost(this.kin.of(family)) }];
    if (this.fruitful.has(move.id)) return [{ move, cost: first + COST.repeat * (uses + this.kin.of(family)) }];
    const untried = ending === "dismiss" ? [] : [...this.settings.values()].filter((setting) => this.isUntriedUnder(move, setting));
    const edge = untried.every(({ isEdge }) => isEdge) ? untried[0] : undefined;
    const cost = COST.farRetry + repeatCost(this.retries.of(move.id) + this.kin.of(family) - 1) + (edge ? COST.forEdge : 0);
    return untried.length > 0 ? [{ move, cost, keeps: edge?.control?.id }] : [];
  }

  private settingWork(move: Move, control: Control): Work[] {
    const [uses, current] = [this.uses.of(move.id), this.settings.get(control.group)];
    const holdsAlready =
      control.kind === "toggle"
        ? control.node.role.endsWith("radio") && this.firstStates.get(control.id) === "true"
        : move.value === this.firstStates.get(control.id);
    if (current?.id === move.id || uses >= MOST_SETTINGS || (holdsAlready && !current && !move.isEdge)) return [];
    const keeps = control.id;
    if (uses === 0)
      return [{ move, keeps, cost: (move.isEdge ? COST.edgeValue : COST.newSetting) + repeatCost(this.kin.of(control.family)) }];
    const cost = (current ? COST.otherSetting : COST.settingAgain) + (move.isEdge ? COST.forEdge : 0) + 2 * COST.repeat * (uses - 1);
    return [{ move, keeps, cost }];
  }

  /** A form's other fields must hold values that pass, or it is refused before the move can do anything. */
  private preparationFor({ move, keeps }: Work, screen: Screen): Move | undefined {
    const fills = this.movesOn(screen).filter(({ action, isEdge, control }) => action === "fill" && !isEdge && control?.id !== keeps);
    return fills.find(({ control }) => {
      if (!control) return false;
      if (this.settings.get(control.group)?.isEdge) return !this.failures.has(control.id);
      const isSent = move.control !== undefined && buttonsFor(control, screen).includes(move.control);
      return isSent && !control.node.value && !this.filled.has(control.id);
    });
  }

  private rareMoveOn(screen: Screen): Move | undefined {
    const moves = [...this.movesOn(screen), ...(screen.isModal ? [ESCAPE] : [])];
    const scored = moves.map((move) => ({ move, score: this.random() * (1 + this.uses.of(move.id)) }));
    return scored.sort((a, b) => a.score - b.score)[0]?.move;
  }
}
