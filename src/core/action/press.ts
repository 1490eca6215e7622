// A press that lasts, by the mouse or by fingers.

import { PalpaError } from "../errors.ts";
import type { DragRoute, Fingers, Spot } from "../model/driver.ts";
import { ancestorsOf, type Point } from "../model/node.ts";
import { pause } from "../waiting.ts";
import type { Interaction } from "./request.ts";

const FRAMES = 10;
/** A finger that rests this long before it lifts starts no flick. */
const REST_MS = 120;

export const framesBetween = (from: Point[], to: Point[]): Point[][] =>
  Array.from({ length: FRAMES }, (_, frame) =>
    from.map(({ x, y }, finger) => {
      const [end = { x, y }, share] = [to[finger], (frame + 1) / FRAMES];
      return { x: x + (end.x - x) * share, y: y + (end.y - y) * share };
    }),
  );

export const restAt = (places: Point[]): Point[][] => framesBetween(places, places);

async function touch({ ctx, send }: Interaction, at: Spot, stroke: (fingers: Fingers) => Promise<void>): Promise<void> {
  if (ctx.app.driver.hasTouch) return send({ kind: "touch", at, stroke });
  throw new PalpaError(
    "unsupported",
    "This app can be sent no touch events. A click with hold_ms, a drag and a swipe work by the pointer.",
  );
}

/** Fingers come down at the first frame, pass through the others, and lift. */
export function stroke(interaction: Interaction, at: Spot, frames: Point[][]): Promise<void> {
  return touch(interaction, at, (fingers) => fingers("whole", [...frames, ...frames.slice(-1)]));
}

/** The finger comes up however the route ends. */
function leadFinger(interaction: Interaction, from: Spot, route: DragRoute): Promise<void> {
  let places = [from.point];
  return touch(interaction, from, async (fingers) => {
    await fingers("press", [places]);
    try {
      await route(async (to) => {
        await fingers("move", framesBetween(places, [to]));
        places = [to];
      });
    } catch (error) {
      // If the app has gone there is nothing to lift, and the first error says so.
      await fingers("cancel", [places]).catch(() => {});
      throw error;
    }
    await fingers("release", [places]);
  });
}

export const usesFinger = ({ request }: Interaction, { node }: Spot): boolean => request.touch ?? node?.native?.includes("touch") === true;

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
  if (!route && !request.holdMs) return stroke(interaction, from, [[from.point]]);
  await leadFinger(interaction, from, async (moveTo) => {
    await held(moveTo);
    if (route) await pause(REST_MS, ctx.call.signal);
  });
}
