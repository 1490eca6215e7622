// What is left to try on a screen, and what each try costs.
import type { History } from "./history.ts";
import { MOST_SETTINGS } from "./history.ts";
import type { Move } from "./move.ts";
import type { Control, Screen } from "./screen.ts";
import { buttonsFor } from "./screen.ts";

/** The cheapest move is made next. A control's distance from the start is added to these, so that no corner of an app takes all the time. */
export const COST = {
  /** A button that sends a form on a page. */
  newSubmit: -1,
  newClick: 0,
  newSetting: 1,
  newTab: 1.5,
  /** A button after a setting or a value beside it has changed. */
  nearRetry: 2,
  submitAgain: 2.5,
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

export interface Work {
  move: Move;
  cost: number;
  /** The control whose value it sets or tries, which must not be filled anew beforehand. */
  keeps?: string;
}

const repeatCost = (times: number): number => Math.min(COST.mostRepeat, COST.repeat * times);

function nearRetryCost(history: History, { id, control }: Move, { isModal }: Screen): number {
  if (control?.ending === "accept") return isModal ? COST.accept : COST.submitAgain;
  return history.leaving.has(id) ? COST.otherEnding : COST.nearRetry;
}

function clickWork(history: History, move: Move, { family, ending, node }: Control, { isModal }: Screen): Work[] {
  const uses = history.uses.of(move.id);
  const endings = { accept: isModal ? COST.accept : COST.newSubmit, dismiss: COST.otherEnding };
  const first = ending ? endings[ending] : node.role === "tab" ? COST.newTab : COST.newClick;
  if (uses === 0) return [{ move, cost: first + repeatCost(history.kin.of(family)) }];
  if (history.fruitful.has(move.id)) return [{ move, cost: first + COST.repeat * (uses + history.kin.of(family)) }];
  const untried = ending === "dismiss" ? [] : [...history.settings.values()].filter((setting) => history.isUntriedUnder(move, setting));
  const edge = untried.every(({ isEdge }) => isEdge) ? untried[0] : undefined;
  const cost = COST.farRetry + repeatCost(history.retries.of(move.id) + history.kin.of(family) - 1) + (edge ? COST.forEdge : 0);
  return untried.length > 0 ? [{ move, cost, keeps: edge?.control?.id }] : [];
}

function settingWork(history: History, move: Move, control: Control): Work[] {
  const [uses, current] = [history.uses.of(move.id), history.settings.get(control.group)];
  const holdsAlready =
    control.kind === "toggle"
      ? control.node.role.endsWith("radio") && history.firstStates.get(control.id) === "true"
      : move.value === history.firstStates.get(control.id);
  if (current?.id === move.id || uses >= MOST_SETTINGS || (holdsAlready && !current && !move.isEdge)) return [];
  const keeps = control.id;
  if (uses === 0)
    return [{ move, keeps, cost: (move.isEdge ? COST.edgeValue : COST.newSetting) + repeatCost(history.kin.of(control.family)) }];
  const cost = (current ? COST.otherSetting : COST.settingAgain) + (move.isEdge ? COST.forEdge : 0) + 2 * COST.repeat * (uses - 1);
  return [{ move, keeps, cost }];
}

/** A move that is in `weighed` was met on a nearer screen. */
export function workOn(history: History, screen: Screen, weighed: Set<string>): Work[] {
  const moves = history.movesOn(screen);
  const work: Work[] = [];
  // The settings that must stay as they are until the buttons beside them have been tried.
  const held = new Set<string>();
  for (const control of screen.controls) {
    const setting = history.settings.get(control.group);
    if (setting?.control?.id !== control.id) continue;
    const buttons = buttonsFor(control, screen);
    for (const move of moves.filter((each) => each.control && buttons.includes(each.control) && history.isUntriedUnder(each, setting))) {
      held.add(control.group);
      work.push({ move, cost: nearRetryCost(history, move, screen) + history.depthOf(setting) - history.depthOf(move), keeps: control.id });
    }
  }
  for (const move of moves) {
    const { id, control } = move;
    if (!control || weighed.has(id)) continue;
    weighed.add(id);
    if (control.kind === "click") work.push(...clickWork(history, move, control, screen));
    else if (!held.has(control.group)) work.push(...settingWork(history, move, control));
  }
  return work;
}
