import type { AppContext } from "../call/app-context.ts";
import { PalpaError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import type { UiNode } from "../model/node.ts";
import { followRef } from "./follow-ref.ts";
import { asksForHidden, filterFor, matching } from "./match.ts";
import type { Selector } from "./parse.ts";

export interface QueryOptions {
  hidden?: boolean;
  props?: string[];
  scope?: UiNode[];
  /** The caller only reads, so a ref may have another name by now: its text is what is being read. */
  reading?: boolean;
  /** Candidates to fetch for the last part at most. */
  limit?: number;
}

export interface Matches {
  nodes: UiNode[];
  /** The driver stopped at the limit, so there may be more. */
  partial: boolean;
}

/** What a selector matches in the live app, now. */
export async function query(ctx: AppContext, selector: Selector, options: QueryOptions = {}): Promise<Matches> {
  let scope = options.scope;
  let partial = false;
  for (const [index, part] of selector.parts.entries()) {
    const last = index === selector.parts.length - 1;
    const hidden = options.hidden === true || selector.parts.slice(index).some(asksForHidden);
    if (part.ref) {
      if (index > 0) throw new PalpaError("bad_input", `A ref is exact by itself. Use ${part.ref} without what stands before it.`);
      scope = matching([await followRef(ctx, part.ref, options.reading === true || !last)], part, true);
    } else {
      const limit = (last && !part.nth ? options.limit : undefined) ?? LIMITS.candidates;
      const filter = filterFor(part, { scope, hidden, limit, props: last ? (options.props ?? []) : [] });
      const candidates = await ctx.ask((driver) => driver.candidates(filter));
      partial ||= candidates.length >= limit;
      scope = matching(candidates, part, hidden);
    }
    if (part.nth) scope = scope.slice(part.nth - 1, part.nth);
    if (scope.length === 0) break;
  }
  return { nodes: scope ?? [], partial };
}

/** Nodes by role alone, for the core's own searches. */
export async function withRoles(
  ctx: AppContext,
  roles: string[] | undefined,
  options: { scope?: UiNode[]; hidden?: boolean; words?: string[]; limit?: number } = {},
): Promise<UiNode[]> {
  const { scope, hidden = false, words = [], limit = LIMITS.candidates } = options;
  const nodes = await ctx.ask((driver) => driver.candidates({ scope, roles, words, hidden, props: [], limit }));
  return nodes.filter((node) => (!roles || roles.includes(node.role)) && (hidden || !node.states.includes("hidden")));
}
