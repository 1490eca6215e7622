import type { AppContext } from "../call/app-context.ts";
import { spotInFrame } from "../call/frames.ts";
import { PalpaError } from "../errors.ts";
import { matchesOf } from "../expect/complete-look.ts";
import type { DragRoute, NextLook } from "../model/driver.ts";
import type { Point, UiNode } from "../model/node.ts";
import { ancestorsOf, centreOf, has, isItem } from "../model/node.ts";
import { contains } from "../model/rectangles.ts";
import { isOcr, spotOfText } from "../ocr/locate.ts";
import { identityOf } from "../refs/identity.ts";
import { isSameAsShown, replacementOf } from "../selector/follow-ref.ts";
import type { Selector } from "../selector/parse.ts";
import { firstSearchFor } from "../selector/query.ts";
import { sweep } from "../view/sweep.ts";
import { resolveTarget } from "./actionability.ts";
import { spotOf } from "./pointer.ts";
import { pressAndMove } from "./press.ts";
import type { ActionHandler, Interaction, Outcome, Requirements } from "./request.ts";

/** How far the pointer moves before toolkits take a press for a drag. */
const THRESHOLD = 14;
/** How often the pointer follows a target that has moved from under it. */
const FOLLOWS = 3;
/** `before` and `after` lie this far into the target, as a share of its size. */
const EDGE = 0.12;

const DRAGGABLE: Requirements = { prefer: [], enabled: true, reachable: true };

/** Where in the target a drag ends, from its top left corner. Undefined for wherever it can be hit. */
function dropOffset({ request: { position, toOffset }, node }: Interaction, { bounds }: UiNode): Point | undefined {
  if (!position || !bounds) return toOffset;
  const share = position === "before" ? EDGE : 1 - EDGE;
  const isSideBySide =
    node?.bounds !== undefined &&
    Math.abs(centreOf(node.bounds).y - centreOf(bounds).y) < bounds.height / 2 &&
    Math.abs(node.bounds.x - bounds.x) >= Math.min(node.bounds.width, bounds.width) - 1;
  return isSideBySide ? { x: bounds.width * share, y: bounds.height / 2 } : { x: bounds.width / 2, y: bounds.height * share };
}

/** A sortable list moves the target aside by the size of what is dragged, and leaves a gap under the pointer. */
async function hasMadeRoom(ctx: AppContext, source: UiNode | undefined, { key, role, bounds: before }: UiNode): Promise<boolean> {
  const [now, size] = [(await ctx.inspect(key))?.bounds, source?.bounds];
  // A view of a model has numbered rows, which move only when it scrolls.
  if (!now || !before || !size || source?.role !== role || source.index !== undefined) return false;
  return Math.abs(now.y - before.y) <= 1.5 * size.height && Math.abs(now.x - before.x) <= 1.5 * size.width;
}

/** Starts the drag, scrolls the target into view, and makes sure that it is under the pointer at the release. */
function routeTo(interaction: Interaction, from: Point, target: UiNode, offset: Point | undefined): DragRoute {
  const { ctx, node } = interaction;
  // An item that is dragged by its handle moves as a whole.
  const source = node && ([node, ...ancestorsOf(node)].find((each) => isItem(each) && each.role === target.role) ?? node);
  const lost = (what: string): PalpaError =>
    new PalpaError(
      "not_applied",
      `${ctx.show.withoutRefs.brief(target)} ${what} during the drag, which was called off. Take a snapshot to see what is there.`,
    );
  const locate = async (): Promise<Point> => {
    const key = (await ctx.inspect(target.key)) ? target.key : (await replacementOf(ctx, target.key, identityOf(target)))?.key;
    const reach = key === undefined ? undefined : await ctx.ask((driver) => driver.reach({ ...target, key }, offset));
    const bounds = reach && !has(reach.node, "hidden") ? reach.node.bounds : undefined;
    if (!reach || !bounds || "blockedBy" in reach || !(await isSameAsShown(ctx, identityOf(target), reach.node, true))) throw lost("went");
    target = reach.node;
    // What is over it now is what is being dragged, or the app's own drop zone.
    return "point" in reach ? reach.point : offset ? { x: bounds.x + offset.x, y: bounds.y + offset.y } : centreOf(bounds);
  };
  const isAt = async (node: UiNode | undefined, point: Point): Promise<boolean> => {
    const bounds = node && (await ctx.inspect(node.key))?.bounds;
    return bounds !== undefined && contains(bounds, point);
  };
  return async (moveTo) => {
    const toward = target.bounds ? centreOf(target.bounds) : from;
    const reach = Math.min(1, THRESHOLD / (Math.hypot(toward.x - from.x, toward.y - from.y) || 1));
    const begun = { x: from.x + (toward.x - from.x) * reach, y: from.y + (toward.y - from.y) * reach };
    await moveTo(begun, { keys: [target.key], reach: { key: target.key, offset } });
    for (let tries = 0; tries < FOLLOWS; tries++) {
      const point = await locate();
      await moveTo(point, { keys: [target.key] });
      if ((await isAt(target, point)) || (await isAt(source, point))) return;
      if (await hasMadeRoom(ctx, source, target)) return;
    }
    throw lost("kept moving away");
  };
}

/** Text in pixels cannot be followed as it moves, so the drag goes straight. */
async function dragByText(interaction: Interaction, to: Selector | Point): Promise<Outcome> {
  const { ctx, request } = interaction;
  if (!("parts" in to) || request.position) throw new PalpaError("bad_input", "With ocr=, to is a selector, and takes no position.");
  const end = isOcr(to)
    ? await spotOfText(ctx, to, request.timeoutMs, request.toOffset)
    : spotOf(await resolveTarget(ctx, to, { prefer: [], reachable: true }, { ...request, offset: request.toOffset }));
  await pressAndMove(interaction, spotOf(interaction), end, (moveTo) => moveTo(end.point));
  return { note: `released on ${to.source}` };
}

/** Such a drag is no error, since it tears off a tab or pulls a slider to its end. What is dragged may lie in a popup that is no window. */
async function isOutsideWindows(ctx: AppContext, dragged: UiNode, point: Point): Promise<boolean> {
  const popups = ancestorsOf(dragged).filter(({ role }) => role === "menu" || role === "listbox");
  const areas = [...(await ctx.ask((driver) => driver.windows())), ...popups];
  return areas.every(({ bounds }) => bounds !== undefined && !contains(bounds, point));
}

async function deliverDrag(interaction: Interaction): Promise<Outcome> {
  const { ctx, request, node } = interaction;
  const { to, frame } = request;
  if (!to) throw new PalpaError("bad_input", "drag needs to: a selector, or x,y.");
  if (isOcr(request.target) || ("parts" in to && isOcr(to))) return dragByText(interaction, to);
  if (!("parts" in to)) {
    if (request.position || request.toOffset) throw new PalpaError("bad_input", "position, to_x and to_y need an element as to.");
    const corner = node?.bounds ?? { x: 0, y: 0 };
    const end = frame ? await spotInFrame(ctx, frame, to) : { point: { x: corner.x + to.x, y: corner.y + to.y } };
    const astray = node && !frame && (await isOutsideWindows(ctx, node, end.point)) ? ", outside the app's windows" : "";
    await pressAndMove(interaction, spotOf(interaction), end, (moveTo) => moveTo(end.point));
    return { note: `released at ${to.x},${to.y}${frame ? "" : " from its top left corner"}${astray}` };
  }
  const next: NextLook | undefined = node && {
    keys: request.target?.parts[0]?.ref ? [node.key] : [],
    searches: () => firstSearchFor(request.target),
    reach: { key: node.key, offset: request.at },
  };
  const end = await resolveTarget(ctx, to, { prefer: [], reachable: true }, { ...request, offset: request.toOffset, next });
  // Bringing the end into view may have moved the start, or made a virtual list destroy it.
  const isThere = async (): Promise<boolean> =>
    !request.target || (await matchesOf(ctx, request.target, { depth: "quick", capMs: 0 })).nodes.length > 0;
  if (!(await isThere())) await sweep(ctx, isThere);
  const from = spotOf(
    request.target ? await resolveTarget(ctx, request.target, DRAGGABLE, { ...request, offset: request.at }) : interaction,
  );
  const offset = dropOffset({ ...interaction, node: from.node }, end.node);
  await pressAndMove(interaction, from, spotOf(end), routeTo({ ...interaction, node: from.node }, from.point, end.node, offset));
  return { note: `released ${request.position ?? "on"} ${ctx.show.withoutRefs.brief(end.node, 80)}` };
}

export const drag: ActionHandler = {
  requires: DRAGGABLE,
  target: "or pixels",
  value: "none",
  searches: (_, { to }) => (to && "parts" in to ? firstSearchFor(to) : []),
  deliver: deliverDrag,
};
