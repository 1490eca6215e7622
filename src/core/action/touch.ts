// Holds, taps, swipes and pinches. A driver only moves fingers; where they go is worked out here.

import { PalpaError } from "../errors.ts";
import type { DragRoute, Spot } from "../model/driver.ts";
import { ancestorsOf, centreOf, has, type Point, type Rect } from "../model/node.ts";
import { pause } from "../waiting.ts";
import { CLICKABLE, gesture, spotOf } from "./pointer.ts";
import type { Action, ActionHandler, Interaction, Outcome, Requirements } from "./request.ts";

const LONGEST_HOLD_MS = 60_000;
const FRAMES = 10;
/** A swipe covers this share of its target, which turns a page even where the flick's speed is lost. */
const SWIPE_SHARE = 0.7;
/** Closer than this, a toolkit takes two fingers for one. */
const LEAST_RADIUS = 8;
/** A finger that rests this long before it lifts starts no flick. */
const REST_MS = 120;
const WAYS: Record<string, Point> = { left: { x: -1, y: 0 }, right: { x: 1, y: 0 }, up: { x: 0, y: -1 }, down: { x: 0, y: 1 } };
const SURFACE: Requirements = { prefer: [], enabled: true, reachable: true };

function wayIn(value = ""): Point {
  const way = Object.entries(WAYS).find(([name]) => name === value.trim().toLowerCase());
  if (!way) throw new PalpaError("bad_input", `${JSON.stringify(value)} is no way to swipe. Give left, right, up or down.`);
  return way[1];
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

const framesBetween = (from: Point[], to: Point[]): Point[][] =>
  Array.from({ length: FRAMES }, (_, frame) =>
    from.map(({ x, y }, finger) => {
      const [end = { x, y }, share] = [to[finger], (frame + 1) / FRAMES];
      return { x: x + (end.x - x) * share, y: y + (end.y - y) * share };
    }),
  );

/** The fingers come up however the stroke ends. */
async function stroke(
  { ctx, send }: Interaction,
  at: Spot,
  start: Point[],
  whileDown: (moveTo: (places: Point[]) => Promise<void>) => Promise<void>,
): Promise<void> {
  if (!ctx.app.driver.hasTouch)
    throw new PalpaError(
      "unsupported",
      "This app can be sent no touch events. A click with hold_ms, a drag and a swipe work by the pointer.",
    );
  let places = start;
  await send({
    kind: "touch",
    at,
    async stroke(fingers) {
      await fingers("press", [places]);
      try {
        await whileDown(async (to) => {
          await fingers("move", framesBetween(places, to));
          places = to;
        });
      } catch (error) {
        // If the app has gone there is nothing to lift, and the first error says so.
        await fingers("cancel", [places]).catch(() => {});
        throw error;
      }
      await fingers("release", [places]);
    },
  });
}

const usesFinger = ({ request }: Interaction, { node }: Spot): boolean => request.touch ?? node?.native?.includes("touch") === true;

/** Presses with the mouse or a finger, holds for `hold_ms`, follows the route if there is one, and lets go. */
export async function pressAndMove(interaction: Interaction, from: Spot, to: Spot, route?: DragRoute): Promise<void> {
  const { ctx, request } = interaction;
  const held: DragRoute = async (moveTo) => {
    if (request.holdMs) await pause(request.holdMs, ctx.call.signal);
    await route?.(moveTo);
  };
  if (request.holdMs && from.node && [from.node, ...ancestorsOf(from.node)].some((node) => node.textGrid))
    throw new PalpaError("unsupported", "A terminal takes no hold. Leave hold_ms out.");
  if (!usesFinger(interaction, from)) return interaction.send({ kind: "drag", from, to, modifiers: request.modifiers, route: held });
  await stroke(interaction, from, [from.point], async (moveTo) => {
    await held((point) => moveTo([point]));
    if (route) await pause(REST_MS, ctx.call.signal);
  });
}

const mouseClick = gesture("click");

export const tap: ActionHandler = {
  ...mouseClick,
  requires: CLICKABLE,
  async deliver(interaction): Promise<Outcome | undefined> {
    const at = spotOf(interaction);
    const isFinger = usesFinger(interaction, at);
    if (!isFinger && !interaction.request.holdMs) return mouseClick.deliver(interaction);
    await pressAndMove(interaction, at, at);
    return isFinger && !interaction.request.touch ? { note: "with a finger, as it takes no mouse" } : undefined;
  },
};

/** The part of the target that is inside its window; with no target, the window. */
async function surfaceOf({ ctx, node, spot }: Interaction): Promise<{ at: Spot; area: Rect }> {
  const window = (await ctx.ask((driver) => driver.windows())).find((each) => has(each, "active"));
  const [own, outer] = [node?.bounds ?? window?.bounds, window?.bounds ?? node?.bounds];
  if (!own || !outer) throw new PalpaError("unsupported", "It has no place on a screen, so no finger can go there.");
  const [x, y] = [Math.max(own.x, outer.x), Math.max(own.y, outer.y)];
  const width = Math.min(own.x + own.width, outer.x + outer.width) - x;
  const height = Math.min(own.y + own.height, outer.y + outer.height) - y;
  const area = width > 0 && height > 0 ? { x, y, width, height } : own;
  return { at: spot ?? { node: window, point: centreOf(area) }, area };
}

export const swipe: ActionHandler = {
  requires: SURFACE,
  target: "optional",
  value: "required",
  async deliver(interaction): Promise<undefined> {
    const way = wayIn(interaction.request.value);
    const { at, area } = await surfaceOf(interaction);
    const reach = { x: way.x * area.width * SWIPE_SHARE, y: way.y * area.height * SWIPE_SHARE };
    const centre = centreOf(area);
    const from = interaction.request.at ? at.point : { x: centre.x - reach.x / 2, y: centre.y - reach.y / 2 };
    const to = { x: from.x + reach.x, y: from.y + reach.y };
    if (interaction.ctx.app.driver.hasTouch && interaction.request.touch !== false)
      await stroke(interaction, at, [from], (moveTo) => moveTo([to]));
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
    await stroke(interaction, at, apart(radius), async (moveTo) => {
      await moveTo(apart(radius * factor));
      await pause(REST_MS, interaction.ctx.call.signal);
    });
  },
};
