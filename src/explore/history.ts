import { has } from "../core/model/node.ts";
import type { Move } from "./move.ts";
import { moveOn } from "./move.ts";
import type { Control, Screen } from "./screen.ts";
import { ScreenMap } from "./screen-map.ts";

/** A control that fails this often is given up. */
const MOST_FAILURES = 3;
/** A setting is made this often at most, after which only chance makes it. */
export const MOST_SETTINGS = 5;

export class Tally extends Map<string, number> {
  of(key: string | undefined): number {
    return this.get(key ?? "") ?? 0;
  }

  add(key: string): void {
    this.set(key, this.of(key) + 1);
  }
}

const stateOf = ({ kind, node }: Control): string =>
  kind === "toggle" ? String(has(node, "checked") || has(node, "pressed")) : (node.value ?? "");

/** What a walk has seen and done, and the settings that it has left changed. */
export class History {
  readonly map = new ScreenMap();
  /** What a field or a combo box can be given, by the control's id. */
  readonly values = new Map<string, { valid?: string; others: string[] }>();
  readonly reached = new Set<string>();
  readonly failures = new Map<string, { count: number; reason: string }>();
  /** By move. */
  readonly uses = new Tally();
  /** By family of controls: the different moves that were made on it. */
  readonly kin = new Tally();
  /** By click: how often it was made under a setting that was new to it. */
  readonly retries = new Tally();
  /** For each click, the settings that it has been tried under. */
  private readonly triedUnder = new Map<string, Set<string>>();
  /** The clicks that took their own control away, and those that last brought up a control never seen before, as Next does. */
  readonly leaving = new Set<string>();
  readonly fruitful = new Set<string>();
  readonly banned = new Set<string>();
  readonly firstStates = new Map<string, string>();
  /** The moves that changed a setting since the app started, by the control's group. */
  readonly settings = new Map<string, Move>();
  readonly filled = new Set<string>();

  /** Returns whether the screen has a control that was never seen before. */
  started(screen: Screen): boolean {
    this.settings.clear();
    this.filled.clear();
    return this.see(screen, 0);
  }

  /** `to` is absent if the move ended the app, after which it is not made again. Returns whether `to` has a control never seen before. */
  made(from: Screen, move: Move, to: Screen | undefined, failure: string | undefined): boolean {
    const { id, control } = move;
    if (control && !this.uses.has(id)) this.kin.add(control.family);
    this.uses.add(id);
    if (control && failure) this.failures.set(control.id, { count: (this.failures.get(control.id)?.count ?? 0) + 1, reason: failure });
    else if (control) this.reached.add(control.id);
    if (control?.kind === "field") this.filled.add(control.id);
    if (control?.kind === "click") this.noteTried(id);
    else if (control && !failure) this.settings.set(control.group, move);
    if (!to) {
      this.banned.add(id);
      return false;
    }
    // A form that refuses an edge value says nothing of where its button leads.
    const isRefused = to.id === from.id && from.controls.some(({ group }) => this.settings.get(group)?.isEdge);
    if (!isRefused) this.map.link(from, move, to);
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

  depthOf({ control }: Move): number {
    return this.map.depths.get(control?.id ?? "") ?? 0;
  }

  private usable({ controls }: Screen): Control[] {
    return controls.filter(
      ({ id, spared }) => !spared && (this.failures.get(id)?.count ?? 0) < (this.reached.has(id) ? 10 * MOST_FAILURES : MOST_FAILURES),
    );
  }

  movesOn(screen: Screen): Move[] {
    return this.usable(screen)
      .flatMap((control): Move[] => {
        if (control.kind === "click" || control.kind === "toggle") return [moveOn(control)];
        const { valid, others = [] } = this.values.get(control.id) ?? {};
        const edges = others.filter((value) => value !== valid).map((value) => moveOn(control, value, control.kind === "field"));
        return valid === undefined ? edges : [moveOn(control, valid), ...edges];
      })
      .filter(({ id }) => !this.banned.has(id));
  }

  isUntriedUnder(click: Move, setting: Move): boolean {
    return !this.triedUnder.get(click.id)?.has(setting.id);
  }
}
