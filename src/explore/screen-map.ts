import type { Move } from "./move.ts";
import { ESCAPE } from "./move.ts";
import type { Screen } from "./screen.ts";

export interface Route {
  screen: Screen;
  steps: number;
  /** It begins by leaving a dialog or a menu. */
  leaves?: boolean;
  /** Absent for the screen that the route starts on. */
  first?: Move;
}

/** The screens that were seen, and the moves that lead from one to another. */
export class ScreenMap {
  readonly screens = new Map<string, Screen>();
  /** How many moves from the start each control was first seen. */
  readonly depths = new Map<string, number>();
  /** By screen and move: where it led, or "" if it brought nothing up. */
  private readonly links = new Map<string, Map<string, string>>();
  /** Where each move led last. A real app has many screens that differ in one control, and a move does the same on most. */
  private readonly usualLinks = new Map<string, string>();
  /** What lies under the dialogs and menus that are open. */
  private base: Screen | undefined;

  /** Returns whether the screen has a control that no other had. */
  see(screen: Screen, depth: number): boolean {
    const unseen = screen.controls.filter(({ id }) => !this.depths.has(id));
    for (const { id } of unseen) this.depths.set(id, depth);
    this.screens.set(screen.id, screen);
    if (!screen.isModal) this.base = screen;
    return unseen.length > 0;
  }

  /** Call it before `see`. */
  link(from: Screen, move: Move, to: Screen): void {
    const before = new Set(
      [from, ...(to.isModal || !this.base ? [] : [this.base])].flatMap(({ controls }) => controls.map(({ id }) => id)),
    );
    const stays = to.id === from.id || (move === ESCAPE && to.isModal);
    const end = stays || to.controls.every(({ id }) => before.has(id)) ? "" : to.id;
    this.links.set(from.id, (this.links.get(from.id) ?? new Map()).set(move.id, end));
    if (move.control) this.usualLinks.set(move.id, end);
  }

  /** The screens that can be reached, nearest first. `exit` is the move that leaves `from`, if that is a dialog or a menu. */
  *routes(from: Screen, exit: Move | undefined, movesOn: (screen: Screen) => Move[]): Generator<Route> {
    const routes = new Map<string, Route>([[from.id, { screen: from, steps: 0 }]]);
    if (exit && this.base) routes.set(this.base.id, { screen: this.base, steps: 1, first: exit, leaves: true });
    for (const route of routes.values()) {
      yield route;
      const own = this.links.get(route.screen.id);
      for (const move of movesOn(route.screen)) {
        const screen = this.screens.get(own?.get(move.id) ?? this.usualLinks.get(move.id) ?? "");
        if (screen && !routes.has(screen.id))
          routes.set(screen.id, { ...route, screen, steps: route.steps + 1, first: route.first ?? move });
      }
    }
  }
}
