// A press that lasts, by the mouse or by fingers.

import { PalpaError } from "../errors.ts";
import type { DragRoute, Spot } from "../model/driver.ts";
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

/** The fingers come up however the stroke ends. `whileDown` may give frames to pass through as they do. */
export async function stroke(
  { ctx, send }: Interaction,
  at: Spot,
  start: Point[],
  whileDown: (moveTo: (places: Point[]) => Promise<void>) => Promise<Point[][]>,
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
      const last = await whileDown(async (to) => {
        await fingers("move", framesBetween(places, to));
        places = to;
      }).catch(async (error: unknown) => {
        // If the app has gone there is nothing to lift, and the first error says so.
        await fingers("cancel", [places]).catch(() => {});
        throw error;
      });
      await fingers("release", [...last, last.at(-1) ?? places]);
    },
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
  await stroke(interaction, from, [from.point], async (moveTo) => {
    await held((point) => moveTo([point]));
    if (route) await pause(REST_MS, ctx.call.signal);
    return [];
  });
}
