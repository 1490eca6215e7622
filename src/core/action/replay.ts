import type { AppContext } from "../call/app-context.ts";
import { spotInFrame } from "../call/frames.ts";
import { hasCode } from "../errors.ts";
import type { Spot } from "../model/driver.ts";
import type { UiNode } from "../model/node.ts";
import { contains } from "../model/rectangles.ts";
import { isOcr } from "../ocr/locate.ts";
import { followRef } from "../selector/follow-ref.ts";
import { type Selector, selectorText } from "../selector/parse.ts";
import { resolveNow } from "../selector/resolve.ts";
import { type StableSelector, stableSelector } from "../selector/stable-selector.ts";
import type { ActionRequest, Replay } from "./request.ts";

/** A selector that will mean the same node in another run. One that the caller wrote with no ref stays as it is. */
export async function replayable(ctx: AppContext, selector: Selector, node: UiNode): Promise<StableSelector> {
  if (selector.parts.some(({ ref }) => ref)) return stableSelector(ctx, node);
  return { selector: selector.source, fragile: selector.parts.some(({ nth, css }) => nth !== undefined || css !== undefined) };
}

/** The text that is being read will be another in the next run, so the selector must not rest on it. */
export function replayableToRead(ctx: AppContext, selector: Selector, node: UiNode): Promise<StableSelector> {
  return replayable(ctx, selector, node.value === undefined ? { ...node, name: "", text: undefined, cells: undefined } : node);
}

/** What has gone can only be named by what it was. */
async function standInFor(ctx: AppContext, ref: string): Promise<StableSelector> {
  const { role, name } = ctx.call.refs.get(ref)?.identity ?? {};
  try {
    return await stableSelector(ctx, await followRef(ctx, ref, true));
  } catch (error) {
    if (!role || !hasCode(error, "stale", "app_gone", "dialog_open")) throw error;
    return { selector: `${role}${name ? ` ${selectorText(name)}` : ""}`, fragile: true };
  }
}

/** For text in pixels, and for a claim, which may be about many nodes or none. Only the ref at its start is replaced. */
export async function replayableAsWritten(ctx: AppContext, { source, parts }: Selector): Promise<StableSelector> {
  const ref = parts[0]?.ref;
  if (!ref) return { selector: source, fragile: parts.some(({ nth }) => nth !== undefined) };
  const outer = await standInFor(ctx, ref);
  return { ...outer, selector: `${outer.selector} ${source.trim().slice(ref.length).trim()}`.trim() };
}

/** A screenshot's pixel as a place in the window under it. */
async function inWindow(ctx: AppContext, request: ActionRequest, { point, subject }: Spot): Promise<Replay> {
  const windows = await ctx.ask((driver) => driver.windows());
  const under = ({ bounds: box, states }: UiNode): boolean => box !== undefined && !states.includes("hidden") && contains(box, point);
  const window = windows.find(({ key }) => key === subject) ?? windows.findLast(under);
  if (!window?.bounds) return { fragile: true };
  const { x, y } = window.bounds;
  const end = request.frame && request.to && "x" in request.to ? (await spotInFrame(ctx, request.frame, request.to)).point : undefined;
  const to = end && `${Math.floor(end.x - x)},${Math.floor(end.y - y)}`;
  return {
    target: (await stableSelector(ctx, window)).selector,
    x: Math.floor(point.x - x),
    y: Math.floor(point.y - y),
    to,
    fragile: true,
  };
}

export async function replayOf(ctx: AppContext, request: ActionRequest, node: UiNode | undefined, spot: Spot | undefined): Promise<Replay> {
  const { target, to } = request;
  const own = target && node ? await replayable(ctx, target, node) : target && (await replayableAsWritten(ctx, target));
  const start: Replay = own ? { target: own.selector, fragile: own.fragile } : spot ? await inWindow(ctx, request, spot) : {};
  if (to && "parts" in to && isOcr(to)) return { ...start, to: (await replayableAsWritten(ctx, to)).selector };
  const end = to && "parts" in to ? await resolveNow(ctx, to) : undefined;
  if (!end || !to || !("parts" in to)) return start;
  const { selector, fragile } = await replayable(ctx, to, end);
  return { ...start, to: selector, fragile: start.fragile || fragile };
}
