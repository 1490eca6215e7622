// Swipes and pinches. A driver only moves fingers; where they go is worked out here.

import { PalpaError } from "../errors.ts";
import type { Spot } from "../model/driver.ts";
import { ancestorsOf, centreOf, has, type Point, type Rect } from "../model/node.ts";
import { intersection } from "../model/rectangles.ts";
import { DIRECTIONS } from "./pointer.ts";
import { framesBetween, pressAndMove, restAt, stroke } from "./press.ts";
import type { Action, ActionHandler, Interaction, Requirements } from "./request.ts";

const LONGEST_HOLD_MS = 60_000;
/** A swipe covers this share of its target, which turns a page even where the flick's speed is lost. */
const SWIPE_SHARE = 0.7;
/** Closer than this, a toolkit takes two fingers for one. */
const LEAST_RADIUS = 8;
/** A swipe across a thinner target, such as the edge of a drawer, starts on it and goes on for half of the window. */
const THIN = 60;

const SURFACE: Requirements = { prefer: [], enabled: true, reachable: true };

function wayIn(value = ""): Point {
  const way = DIRECTIONS.get(value.trim().toLowerCase());
  if (!way) throw new PalpaError("bad_input", `${JSON.stringify(value)} is no way to swipe. Give left, right, up or down.`);
  return way;
}

function factorIn(value = ""): number {
  const factor = Number(value);
  if (!(factor >= 0.1 && factor <= 10))
    throw new PalpaError("bad_input", `${JSON.stringify(value)} is no factor for a pinch. Give 0.1 to 10: 2 zooms in, and 0.5 out.`);
  return factor;
}

export function checkTouchArguments(given: {
  action: Action;
  value?: string;
  hold_ms?: number;
  touch?: boolean;
  modifiers?: string[];
}): void {
  const { action, value, hold_ms, touch, modifiers } = given;
  const bad = (message: string): PalpaError => new PalpaError("bad_input", message);
  if (hold_ms !== undefined && action !== "click" && action !== "drag") throw bad("Only click and drag take hold_ms.");
  if (hold_ms !== undefined && hold_ms > LONGEST_HOLD_MS) throw bad(`hold_ms is at most ${LONGEST_HOLD_MS}.`);
  if (touch && !["click", "drag", "swipe", "pinch"].includes(action)) throw bad("Only click and drag take touch.");
  if ((touch || action === "swipe" || action === "pinch") && modifiers?.length) throw bad("A finger takes no modifiers.");
  if (action === "swipe" && !value?.includes("${")) wayIn(value);
  if (action === "pinch" && !value?.includes("${")) factorIn(value);
}

/** The part of the target that is inside its window; with no target, the window. */
async function surfaceOf({ ctx, node, spot }: Interaction): Promise<{ at: Spot; area: Rect; outer: Rect }> {
  const window =
    (node && [node, ...ancestorsOf(node)].findLast(({ role, bounds }) => role === "window" && bounds)) ??
    (await ctx.ask((driver) => driver.windows())).find((each) => has(each, "active"));
  const [own, outer] = [node?.bounds ?? window?.bounds, window?.bounds ?? node?.bounds];
  if (!own || !outer) throw new PalpaError("unsupported", "It has no place on a screen, so no finger can go there.");
  const area = intersection(own, outer) ?? own;
  return { at: spot ?? { node: window, point: centreOf(area) }, area, outer };
}

export const swipe: ActionHandler = {
  requires: SURFACE,
  target: "optional",
  value: "required",
  async deliver(interaction): Promise<undefined> {
    const way = wayIn(interaction.request.value);
    const { at, area, outer } = await surfaceOf(interaction);
    const along = ({ width, height }: Rect): number => (way.x ? width : height);
    const isThin = along(area) < THIN;
    const length = isThin ? along(outer) / 2 : along(area) * SWIPE_SHARE;
    const reach = { x: way.x * length, y: way.y * length };
    const centre = centreOf(area);
    const from = interaction.request.at || isThin ? at.point : { x: centre.x - reach.x / 2, y: centre.y - reach.y / 2 };
    const within = (place: number, start: number, size: number): number => Math.min(Math.max(place, start), start + size - 1);
    const to = { x: within(from.x + reach.x, outer.x, outer.width), y: within(from.y + reach.y, outer.y, outer.height) };
    if (interaction.request.touch ?? interaction.ctx.app.driver.hasTouch)
      await stroke(interaction, at, [[from], ...framesBetween([from], [to])]);
    else await pressAndMove(interaction, { ...at, point: from }, { ...at, point: to }, (moveTo) => moveTo(to));
  },
};

export const pinch: ActionHandler = {
  requires: SURFACE,
  target: "optional",
  value: "required",
  async deliver(interaction): Promise<undefined> {
    const factor = factorIn(interaction.request.value);
    const { at, area } = await surfaceOf(interaction);
    const { x, y } = interaction.request.at ? at.point : centreOf(area);
    const widest = 0.8 * Math.min(x - area.x, area.x + area.width - x);
    const radius = widest / Math.max(1, factor);
    if (Math.min(radius, radius * factor) < LEAST_RADIUS)
      throw new PalpaError("not_applied", `The target is too narrow for a pinch by ${factor}. Pinch twice by less.`);
    const apart = (by: number): Point[] => [-by, by].map((shift) => ({ x: x + shift, y }));
    const [start, end] = [apart(radius), apart(radius * factor)];
    await stroke(interaction, at, [start, ...framesBetween(start, end), ...restAt(end)]);
  },
};
