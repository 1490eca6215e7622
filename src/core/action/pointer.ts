import { PalpaError } from "../errors.ts";
import { matchesOf } from "../expect/complete-look.ts";
import { QUICK } from "../expect/expectation.ts";
import type { Gesture, Spot } from "../model/driver.ts";
import type { Point } from "../model/node.ts";
import { has, isControl, type UiNode } from "../model/node.ts";
import { checkActionable } from "./actionability.ts";
import { pressAndMove, usesFinger } from "./press.ts";
import type { ActionHandler, Interaction, Outcome, Requirements } from "./request.ts";

export const CLICKABLE: Requirements = { prefer: [isControl], enabled: true, reachable: true };

export function spotOf({ spot }: Pick<Interaction, "spot">): Spot {
  if (!spot) throw new PalpaError("bad_input", "There is nothing to point at. Give a target, or x, y and frame.");
  return spot;
}

/** With a finger, or for longer, where the call or the target asks for that. The note tells what the target asked for. */
async function point(interaction: Interaction, gesture: Gesture, at: Spot): Promise<Outcome | undefined> {
  const { request } = interaction;
  const isFinger = (gesture === "click" || gesture === "double_click") && usesFinger(interaction, at);
  const holdMs = gesture === "click" ? (request.holdMs ?? at.node?.holdMs) : undefined;
  if (!isFinger && !holdMs) return void (await interaction.send({ kind: "pointer", gesture, at, modifiers: request.modifiers }));
  for (let taps = gesture === "click" ? 1 : 2; taps > 0; taps--)
    await pressAndMove({ ...interaction, request: { ...request, holdMs } }, at, at);
  if (isFinger && !request.touch) return { note: "with a finger, as it takes no mouse" };
  return holdMs === request.holdMs ? undefined : { note: `held for ${holdMs} ms, as it needs` };
}

/** One checked click, as a part of a longer action. */
export async function click(interaction: Interaction, node: UiNode, gesture: Gesture = "click"): Promise<void> {
  const located = node === interaction.node && interaction.spot ? interaction : await checkActionable(interaction.ctx, node, CLICKABLE);
  await point(interaction, gesture, spotOf(located));
}

export function gesture(kind: Gesture): ActionHandler {
  return {
    requires: { ...CLICKABLE, enabled: kind !== "hover" },
    target: "or pixels",
    value: "none",
    deliver: (interaction) => point(interaction, kind, spotOf(interaction)),
  };
}

export const DIRECTIONS = new Map<string, Point>(
  Object.entries({ up: { x: 0, y: -1 }, down: { x: 0, y: 1 }, left: { x: -1, y: 0 }, right: { x: 1, y: 0 } }),
);

/** A list may replace its elements whenever it scrolls. */
async function isDrawnAnewInView({ ctx, request: { target } }: Interaction): Promise<boolean> {
  await ctx.settle();
  return target !== undefined && (await matchesOf(ctx, target, { ...QUICK, inView: true })).nodes.length > 0;
}

async function deliverScroll(interaction: Interaction): Promise<Outcome> {
  const { ctx, node, request } = interaction;
  if (request.value === undefined && !node)
    throw new PalpaError("bad_input", "scroll needs a target to bring into view, or a value like down 3.");
  const reach = node && (await ctx.ask((driver) => driver.reach(node, request.at)));
  if (request.value === undefined) {
    if (reach ? has(reach.node, "offscreen") : !(await isDrawnAnewInView(interaction)))
      throw new PalpaError("not_applied", "The target did not come into view. Scroll its container with a value like down 3.");
    return {};
  }
  const [, word = "", amount = "3"] = /^\s*([a-z]+)(?:\s+(\d{1,3}))?\s*$/i.exec(request.value) ?? [];
  const way = DIRECTIONS.get(word.toLowerCase());
  if (!way)
    throw new PalpaError(
      "bad_input",
      `${JSON.stringify(request.value)} is no way to scroll. Give up, down, left or right, and up to 999 notches: down 3.`,
    );
  const at = node ? (await checkActionable(ctx, reach?.node ?? node, { prefer: [], reachable: true }, request.at)).spot : interaction.spot;
  await interaction.send({ kind: "wheel", at, dx: way.x * Number(amount), dy: way.y * Number(amount) });
  return {};
}

// The handler scrolls, and not the target's resolution, so that the reply shows what came into view.
export const scroll: ActionHandler = { requires: { prefer: [] }, target: "optional", value: "optional", deliver: deliverScroll };
