// Chooses the next move. It is pure: the same seed and the same screens give the same walk.
import { has } from "../core/model/node.ts";
import type { Control, Screen } from "./screen.ts";

export interface Move {
  /** Absent for Escape. */
  control?: Control;
  action: "click" | "fill" | "select" | "press";
  value?: string;
  /** It puts an edge value into a field. */
  isEdge?: boolean;
}

const ESCAPE: Move = { action: "press", value: "Escape" };
/** A control that fails this often is given up. */
const MOST_FAILURES = 3;

const idOf = ({ control, action, value = "" }: Move): string => `${control?.id}\n${action}\n${value}`;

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
 * Many faults need a setting on one screen and a click on another. So each click is tried once under every setting:
 * the strategy changes a few settings, clicks all that it knows under them, and goes on to the next.
 */
export class Strategy {
  readonly screens = new Map<string, Screen>();
  /** What a field or a combo box can be given, by the control's id. */
  readonly values = new Map<string, { valid?: string; others: string[] }>();
  readonly reached = new Set<string>();
  readonly failures = new Map<string, { count: number; reason: string }>();
  private readonly random: () => number;
  private readonly uses = new Map<string, number>();
  /** For each screen, where its moves have led. */
  private readonly links = new Map<string, Map<string, string>>();
  /** For each click, the settings that it has been tried under. */
  private readonly triedUnder = new Map<string, Set<string>>();
  private readonly banned = new Set<string>();
  /** The settings that were changed since the app started, by control. */
  private settings = new Map<string, string>();
  private edge: Control | undefined;
  private filled = new Set<string>();

  constructor(seed: number) {
    this.random = randomFrom(seed);
  }

  restarted(): void {
    [this.settings, this.edge, this.filled] = [new Map(), undefined, new Set()];
  }

  /** Undefined if there is nothing to do on this screen. `isNew` is false once only repeats are left. */
  next(screen: Screen): { move: Move; isNew: boolean } | undefined {
    this.screens.set(screen.id, screen);
    const planned =
      this.pick(this.workOn(screen, false)) ??
      this.wayToWork(screen, false) ??
      this.pick(this.workOn(screen, true)) ??
      this.wayToWork(screen, true);
    const move = planned ?? this.pick(this.movesOn(screen), true);
    return move && { move, isNew: planned !== undefined };
  }

  /** `to` is absent if the move ended the app, after which it is not made again. */
  made(from: Screen, move: Move, to: Screen | undefined, failure: string | undefined): void {
    const { control, action } = move;
    const id = idOf(move);
    this.uses.set(id, (this.uses.get(id) ?? 0) + 1);
    if (!to) this.banned.add(id);
    else this.links.set(from.id, (this.links.get(from.id) ?? new Map()).set(id, to.id));
    if (!control) return;
    if (failure) this.failures.set(control.id, { count: (this.failures.get(control.id)?.count ?? 0) + 1, reason: failure });
    else this.reached.add(control.id);
    if (action === "fill") this.filled.add(control.id);
    if (control.kind === "click") {
      const tried = this.triedUnder.get(id) ?? new Set();
      for (const setting of this.settings.values()) tried.add(setting);
      this.triedUnder.set(id, tried);
      // A form may be emptied by its button, or drawn anew.
      if (
        to?.id !== from.id ||
        to.controls.some(({ node, id: own }) => node.value === "" && from.controls.some((old) => old.id === own && old.node.value))
      )
        this.filled = new Set(this.edge ? [this.edge.id] : []);
    } else if (!failure) this.settings.set(control.id, control.kind === "toggle" ? `${id}${has(control.node, "checked")}` : id);
    if (move.isEdge && !failure) this.edge = control;
    else if (action === "fill" && this.edge?.id === control.id) this.edge = undefined;
  }

  private usable({ controls }: Screen): Control[] {
    return controls.filter(
      ({ id, spared }) => !spared && (this.failures.get(id)?.count ?? 0) < (this.reached.has(id) ? 10 * MOST_FAILURES : MOST_FAILURES),
    );
  }

  private movesOn(screen: Screen): Move[] {
    const moves = this.usable(screen).flatMap((control): Move[] => {
      if (control.kind === "click" || control.kind === "toggle") return [{ control, action: "click" }];
      const isEdge = control.kind === "field";
      return (this.values.get(control.id)?.others ?? []).map((value) => ({ control, action: isEdge ? "fill" : "select", value, isEdge }));
    });
    return [...moves, ...(screen.isModal ? [ESCAPE] : [])].filter((move) => !this.banned.has(idOf(move)));
  }

  private isUntried(move: Move): boolean {
    const id = idOf(move);
    return (
      !this.uses.has(id) ||
      (move.control?.kind === "click" && [...this.settings.values()].some((setting) => !this.triedUnder.get(id)?.has(setting)))
    );
  }

  /** The most urgent moves of a screen. Settings are changed a second time, and edge values put in, only with `deeper`. */
  private workOn(screen: Screen, deeper: boolean): Move[] {
    const moves = this.movesOn(screen).filter((move) => move.control && this.isUntried(move));
    const fields = this.usable(screen).filter(({ kind }) => kind === "field");
    const fill = (control: Control): Move => ({ control, action: "fill", value: this.values.get(control.id)?.valid ?? "" });
    const clicks = moves.filter(({ control }) => control?.kind === "click");
    const stays = (move: Move): boolean =>
      (this.links.get(screen.id)?.get(idOf(move)) ?? (move.control?.node.role === "tab" ? "" : screen.id)) === screen.id;
    const settings = moves.filter(
      ({ control, isEdge, value }) => control?.kind !== "click" && !isEdge && control?.node.value !== (value ?? null),
    );
    const edges = moves.filter(({ isEdge }) => isEdge);
    const mend = fields.filter(({ id }) => id === this.edge?.id && edges.some(({ control }) => control?.id !== id)).map(fill);
    const tiers = deeper
      ? [settings, edges.filter(({ control }) => control?.id === this.edge?.id), mend, edges]
      : [
          clicks.length > 0 ? fields.filter(({ id, node }) => !node.value && !this.filled.has(id)).map(fill) : [],
          clicks.filter((move) => !this.uses.has(idOf(move)) && stays(move)),
          settings.filter(
            ({ control }) => !this.settings.has(control?.id ?? "") && !(control?.node.role === "radio" && this.hasRadioSet(screen)),
          ),
          clicks.filter(stays),
          clicks,
        ];
    return tiers.map((tier) => tier.filter((move) => !this.banned.has(idOf(move)))).find(({ length }) => length > 0) ?? [];
  }

  private hasRadioSet({ controls }: Screen): boolean {
    return controls.some(({ id, node }) => node.role === "radio" && this.settings.has(id));
  }

  /** The first move of the shortest known way to a screen that has work. */
  private wayToWork(from: Screen, deeper: boolean): Move | undefined {
    const queue = new Map<string, Move | undefined>([[from.id, undefined]]);
    for (const [id, first] of queue) {
      const screen = id === from.id ? from : this.screens.get(id);
      if (!screen) continue;
      if (first && this.workOn(screen, deeper).length > 0) return first;
      for (const move of this.movesOn(screen)) {
        const to = this.links.get(id)?.get(idOf(move));
        if (to !== undefined && !queue.has(to)) queue.set(to, first ?? move);
      }
    }
    return undefined;
  }

  private pick(moves: Move[], favoursRare = false): Move | undefined {
    const scored = moves.map((move) => ({ move, score: this.random() * (favoursRare ? 1 + (this.uses.get(idOf(move)) ?? 0) : 1) }));
    return scored.sort((a, b) => a.score - b.score)[0]?.move;
  }
}
