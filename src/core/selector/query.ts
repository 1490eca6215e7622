import type { AppContext } from "../call/app-context.ts";
import { PalpaError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import type { BlindSpot, Found } from "../model/blind-spots.ts";
import type { Filter } from "../model/driver.ts";
import type { UiNode } from "../model/node.ts";
import { ancestorsOf } from "../model/node.ts";
import { followRef } from "./follow-ref.ts";
import { asksForHidden, filterFor, matching, rolesFor, toolkitProperties } from "./match.ts";
import type { Selector, SelectorPart } from "./parse.ts";

export interface QueryOptions {
  hidden?: boolean;
  props?: string[];
  scope?: UiNode[];
  /** The caller only reads, so a ref may have another name by now: its text is what is being read. */
  reading?: boolean;
  /** Candidates to fetch for the last part at most. */
  limit?: number;
  /** A claim of absence or number depends on the result. */
  exhaustive?: boolean;
}

/** An exhaustive search asks for five times as many until it has them all, which keeps the work linear. */
async function candidatesFor(ctx: AppContext, filter: Filter): Promise<Found> {
  const found = await ctx.ask((driver) => driver.candidates(filter), filter.limit > LIMITS.candidates ? filter.limit / 5 : 0);
  if (found.nodes.length < filter.limit) return found;
  if (filter.exhaustive && filter.limit < LIMITS.allCandidates) return candidatesFor(ctx, { ...filter, limit: filter.limit * 5 });
  return { ...found, blindSpots: [...found.blindSpots, { kind: "capped", detail: `the search stopped at ${filter.limit} elements` }] };
}

/** The row of a list that a node is, or is in. */
export function rowAround(node: UiNode): UiNode | undefined {
  return [node, ...ancestorsOf(node)].find(({ index }) => index !== undefined);
}

/** Once an outer part of a selector has matched, the claim is about that. More of it can be hidden only in a list that it is a row of. */
function mayHoldMore({ kind, node }: BlindSpot, matches: UiNode[]): boolean {
  if (matches.length === 0 || (kind === "capped" && !node)) return true;
  return matches.some((match) => (kind === "unrendered" && rowAround(match)) || ancestorsOf(match).some(({ key }) => key === node?.key));
}

/** The search with which a plain `query` begins, if it begins with one. */
export function firstSearchFor(selector: Selector | undefined): Filter[] {
  const { parts = [] } = selector ?? {};
  const [part] = parts;
  return !part || part.ref || part.ocr ? [] : [filterFor(part, { hidden: parts.some(asksForHidden), limit: LIMITS.candidates, props: [] })];
}

/** Only a search fetches properties. */
async function withProps(ctx: AppContext, node: UiNode, props: string[]): Promise<UiNode> {
  const filter = { scope: node.parent && [node.parent], roles: [node.role], words: [], hidden: true, props, limit: LIMITS.candidates };
  return { ...node, props: (await candidatesFor(ctx, filter)).nodes.find(({ key }) => key === node.key)?.props };
}

/** A person cannot tell a tree with columns from a table, so its items answer where no row does. */
async function matchesOfPart(
  ctx: AppContext,
  part: SelectorPart,
  within: Parameters<typeof filterFor>[1],
  { exhaustive, reading }: QueryOptions,
): Promise<Found> {
  const search = (each: SelectorPart): Promise<Found> => candidatesFor(ctx, { ...filterFor(each, within), exhaustive });
  const found = await search(part);
  const nodes = matching(found.nodes, part, within.hidden);
  if (nodes.length > 0 || part.role !== "row") return { nodes, blindSpots: found.blindSpots };
  const asItem = { ...part, role: "treeitem" };
  const items = await search(asItem);
  const inColumns = items.nodes.filter(({ cells = [] }) => cells.length > 1);
  const ofTrees = items.blindSpots.filter(({ node }) => node?.role === "tree" && (node.headers?.length ?? 0) > 1);
  // The rows of a table may still be on their way, so beside one only a claim about a particular row goes on to the trees.
  const isClaim = reading && (part.name || part.conditions.some((condition) => "property" in condition));
  const isBesideTable = async (): Promise<boolean> =>
    (await withRoles(ctx, rolesFor("table"), { scope: within.scope, limit: 1 })).length > 0;
  if (inColumns.length + ofTrees.length === 0 || (!isClaim && (await isBesideTable()))) return { nodes, blindSpots: found.blindSpots };
  return { nodes: matching(inColumns, asItem, within.hidden), blindSpots: [...found.blindSpots, ...ofTrees] };
}

/** What a selector matches in the live app, now. */
export async function query(ctx: AppContext, selector: Selector, options: QueryOptions = {}): Promise<Found> {
  let scope = options.scope;
  const blindSpots: BlindSpot[] = [];
  for (const [index, part] of selector.parts.entries()) {
    if (part.ocr) throw new PalpaError("bad_input", "ocr= names a place, and no element. It works in actions, find and expect.");
    const last = index === selector.parts.length - 1;
    const hidden = options.hidden === true || selector.parts.slice(index).some(asksForHidden);
    if (part.ref) {
      if (index > 0) throw new PalpaError("bad_input", `A ref is exact by itself. Use ${part.ref} without what stands before it.`);
      const node = await followRef(ctx, part.ref, options.reading === true || !last);
      const props = [...((last && options.props) || []), ...toolkitProperties(part)];
      scope = matching([props.length > 0 ? await withProps(ctx, node, props) : node], part, true);
    } else {
      const limit = (last && !part.nth ? options.limit : undefined) ?? LIMITS.candidates;
      const props = last ? (options.props ?? []) : [];
      const found = await matchesOfPart(ctx, part, { scope, hidden, limit, props }, options);
      blindSpots.push(...found.blindSpots.filter((spot) => last || mayHoldMore(spot, found.nodes)));
      scope = found.nodes;
    }
    if (part.nth) scope = scope.slice(part.nth - 1, part.nth);
    if (scope.length === 0) break;
  }
  return { nodes: scope ?? [], blindSpots };
}

/** Nodes by role alone, for the core's own searches. */
export async function withRoles(
  ctx: AppContext,
  roles: string[] | undefined,
  options: { scope?: UiNode[]; hidden?: boolean; words?: string[]; limit?: number } = {},
): Promise<UiNode[]> {
  const { scope, hidden = false, words = [], limit = LIMITS.candidates } = options;
  const { nodes } = await ctx.ask((driver) => driver.candidates({ scope, roles, words, hidden, props: [], limit }));
  return nodes.filter((node) => (!roles || roles.includes(node.role)) && (hidden || !node.states.includes("hidden")));
}
