import type { AppContext } from "../call/app-context.ts";
import { hasCode } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import type { BlindSpot, Found, ShownText } from "../model/blind-spots.ts";
import type { UiNode } from "../model/node.ts";
import { ancestorsOf, flatten, has } from "../model/node.ts";
import { lookForScrolledAway } from "../selector/follow-ref.ts";
import { holdsState } from "../selector/match.ts";
import type { Selector } from "../selector/parse.ts";
import { soleRef } from "../selector/parse.ts";
import { query, rowAround } from "../selector/query.ts";
import { foldName } from "../text/names.ts";
import { textsMatching } from "../text/pattern.ts";
import { squeeze } from "../text/squeeze.ts";
import { gapsIn, rowsOf, textOf, textsIn } from "../view/content.ts";
import { sweep } from "../view/sweep.ts";

// Looks that go on past a blind spot: by scrolling through virtual lists, and by reading the rows of long ones.

const ROWS_A_PAGE = 1000;
const ROWS_ON_SCREEN = 200;

/** How far a look goes. `quick` may stop at the first match, `exhaustive` covers what is rendered, and `complete` also scrolls and pages. */
export type Depth = "quick" | "exhaustive" | "complete";

export interface LookOptions {
  depth: Depth;
  /** For scrolling and paging. */
  capMs: number;
  /** Only what is on screen now counts. */
  inView?: boolean;
}

const isUnrendered = ({ kind }: BlindSpot): boolean => kind === "unrendered";

const isOpenBranch = (row: UiNode): boolean => Boolean(row.total || row.lazy) && !has(row, "collapsed");

/** The other kinds are rows that scrolling would show. */
const isOnScreen = ({ kind, node }: BlindSpot): boolean =>
  ["unanswered", "foreign", "pixels", "rowless"].includes(kind) || (kind === "capped" && !node);

async function textInView(ctx: AppContext, root: UiNode | undefined): Promise<ShownText> {
  const tree = await ctx.ask((driver) =>
    driver.tree({ root, hidden: false, maxNodes: LIMITS.candidates, maxRows: ROWS_ON_SCREEN, forText: true }),
  );
  const nodes = flatten(tree.nodes).filter((node) => !has(node, "offscreen") && !has(node, "transparent"));
  return { ...textsIn(nodes), blindSpots: [...tree.blindSpots, ...gapsIn(nodes)].filter(isOnScreen) };
}

async function matchesNow(ctx: AppContext, target: Selector, hidden: boolean, exhaustive: boolean): Promise<Found> {
  try {
    const { nodes, blindSpots } = await query(ctx, target, { hidden, reading: true, exhaustive });
    const counts = (node: UiNode): boolean => hidden || (holdsState(node, "visible") && !has(node, "transparent"));
    // A list that is not shown has no elements for the rows that it has not rendered.
    return {
      nodes: nodes.filter(counts),
      blindSpots: blindSpots.filter((spot) => !(isUnrendered(spot) && spot.node && has(spot.node, "hidden"))),
    };
  } catch (error) {
    if (!hasCode(error, "stale")) throw error;
    return lookForScrolledAway(ctx, soleRef(target) ?? "");
  }
}

/** Drops the blind spots of the code editors whose whole text has nothing that the selector could match. */
async function withEditorsRead(ctx: AppContext, { parts }: Selector, found: Found): Promise<Found> {
  const name = parts.at(-1)?.name;
  const mayMatch = (text: string): boolean =>
    name?.kind === "pattern"
      ? textsMatching(name.pattern, text.split("\n").map(squeeze)).size > 0
      : foldName(text).includes(foldName(name?.text ?? ""));
  const blindSpots: BlindSpot[] = [];
  for (const spot of found.blindSpots) {
    const whole = spot.kind === "undrawn" ? await textOf(ctx, spot.node, "match") : undefined;
    if (!whole || whole.blindSpots.length > 0 || mayMatch(whole.text)) blindSpots.push(spot);
  }
  return { ...found, blindSpots };
}

/** What a selector matches. A complete look stops once it has `enough`. */
export async function matchesOf(
  ctx: AppContext,
  target: Selector,
  { depth, capMs, inView, hidden = false, enough = 1 }: LookOptions & { hidden?: boolean; enough?: number },
): Promise<Found> {
  const now = await matchesNow(ctx, target, hidden && !inView, depth !== "quick" && !inView);
  const first = depth === "complete" && !inView ? await withEditorsRead(ctx, target, now) : now;
  if (inView) return { nodes: first.nodes.filter((node) => !has(node, "offscreen")), blindSpots: first.blindSpots.filter(isOnScreen) };
  if (depth !== "complete" || first.nodes.length >= enough || !first.blindSpots.some(isUnrendered)) return first;
  const lists = new Set(first.blindSpots.filter((spot) => isUnrendered(spot) && !spot.sideways).map(({ node }) => node?.key));
  // A list reuses its elements, so a match in it is known by its row's number and its place in that row.
  const seen = new Map<string, UiNode>();
  const names = new Set<string>();
  const unseen = first.blindSpots.filter((spot) => !isUnrendered(spot));
  // A position counts among what is rendered, which differs from page to page.
  let isCountable = !target.parts.some(({ nth }) => nth);
  const grids = new Set(first.blindSpots.filter(({ sideways }) => sideways).map(({ node }) => node?.key));
  // The cell that names a row may never be rendered together with the one that is looked for in it.
  if (grids.size > 0 && target.parts.slice(0, -1).some(({ role, name }) => role === "row" && name)) isCountable = false;
  const firstKeys = new Set(first.nodes.map(({ key }) => key));
  const add = ({ nodes, blindSpots }: Found): boolean => {
    const places = new Map<string, number>();
    if (blindSpots.some(({ uncountable }) => uncountable)) isCountable = false;
    for (const node of nodes) {
      const row = rowAround(node);
      const id = row ? `${row.parent?.key} ${row.index}` : node.key;
      places.set(id, (places.get(id) ?? 0) + 1);
      const isIn = (holders: typeof lists): boolean => ancestorsOf(node).some(({ key }) => holders.has(key));
      // Scrolling sideways keeps a row, and makes its cells anew.
      if ((!row && isIn(lists)) || (node.role !== "row" && !firstKeys.has(node.key) && isIn(grids))) isCountable = false;
      const place = `${id} ${places.get(id)}`;
      // A list that guesses its place anew gives a row the number of another. In a grid that scrolls sideways, a row's name changes by itself.
      const isRenumbered = row && names.has(node.name) && (seen.get(place)?.name ?? node.name) !== node.name;
      if (isRenumbered && !isIn(grids)) isCountable = false;
      seen.set(place, node);
    }
    for (const { name } of nodes) names.add(name);
    unseen.push(...blindSpots.filter((spot) => !isUnrendered(spot) && spot.kind !== "undrawn"));
    return seen.size >= enough;
  };
  add(first);
  const result = await sweep(ctx, async () => add(await matchesNow(ctx, target, hidden, true)), { capMs, alwaysRestore: true });
  if (!isCountable && enough > 1) return first;
  return {
    nodes: [...seen.values()],
    blindSpots: result === "end" && isCountable ? unseen : [...first.blindSpots.filter(isUnrendered), ...unseen],
  };
}

/** The text under a node. A complete look goes on until it finds a text that `passes`, and returns that one. */
export async function textUnder(
  ctx: AppContext,
  node: UiNode | undefined,
  passes: (text: string) => boolean,
  { depth, capMs, inView }: LookOptions,
): Promise<ShownText> {
  const inPassingCase = (shown: ShownText): ShownText =>
    shown.restyled && !passes(shown.text) && passes(shown.restyled) ? { ...shown, text: shown.restyled } : shown;
  if (inView) return inPassingCase(await textInView(ctx, node));
  const look = async (): Promise<ShownText> => inPassingCase(await textOf(ctx, node, "match"));
  const first = await look();
  if (depth !== "complete" || passes(first.text)) return first;
  const deadline = Date.now() + capMs;
  let found: string | undefined;
  const test = (text: string): boolean => {
    if (passes(text)) found = text;
    return found !== undefined;
  };
  const readsAll = async (list: UiNode): Promise<boolean> => {
    for (let offset = 0; Date.now() < deadline; ) {
      const { rows, total, blindSpots } = await rowsOf(ctx, list, offset, ROWS_A_PAGE);
      offset += rows.length;
      if (test(rows.map(({ cells, name }) => cells?.join("\t") ?? name).join("\n"))) return true;
      for (const branch of rows.filter(isOpenBranch)) if (found === undefined && !(await readsAll(branch))) return false;
      if (found !== undefined || offset >= total) return blindSpots.length === 0;
      if (rows.length === 0) break;
    }
    return false;
  };
  let unseen: BlindSpot[] = [];
  const readsEditor = async (editor: UiNode): Promise<boolean> => {
    const { text, blindSpots } = await textOf(ctx, editor, "match");
    return test(text) || blindSpots.length === 0;
  };
  for (const spot of first.blindSpots) {
    const reads = spot.kind === "unread" ? readsAll : spot.kind === "undrawn" ? readsEditor : undefined;
    if (found !== undefined || !spot.node || !(await reads?.(spot.node))) unseen.push(spot);
  }
  if (found === undefined && unseen.some(isUnrendered)) {
    const result = await sweep(ctx, async () => test((await look()).text), {
      capMs: deadline - Date.now(),
      alwaysRestore: true,
    });
    if (result === "end") unseen = unseen.filter((spot) => !isUnrendered(spot));
  }
  return { text: found ?? first.text, blindSpots: unseen };
}
