import type { AppContext } from "../../core/call/app-context.ts";
import { isControl } from "../../core/model/node.ts";
import type { Selector } from "../../core/selector/parse.ts";
import { query } from "../../core/selector/query.ts";
import { isAlike, nearestTo } from "../../core/selector/resolve.ts";
import { stableSelector } from "../../core/selector/stable-selector.ts";
import type { Guess } from "../format/step-executor.ts";

/** What a selector may have meant before the app changed. */
export async function guessesFor(ctx: AppContext, selector: Selector): Promise<Guess[]> {
  const matches = async (parts: Selector["parts"]): Promise<boolean> =>
    (await query(ctx, { ...selector, parts }, { hidden: true })).nodes.length > 0;
  // A row that is not there is missing data, and another row is no replacement for it.
  if ((await matches(selector.parts)) || (selector.parts.length > 1 && !(await matches(selector.parts.slice(0, -1))))) return [];
  const role = selector.parts.at(-1)?.role;
  const guesses: Guess[] = [];
  for (const node of (await nearestTo(ctx, selector)).filter((each) => (role ? each.role === role : true))) {
    const near = isAlike(selector, node);
    if (near || isControl(node)) guesses.push({ selector: (await stableSelector(ctx, node)).selector, near });
  }
  // Of two that are both near, neither is safe to act on.
  return guesses.filter(({ near }) => near).length > 1 ? guesses.map((guess) => ({ ...guess, near: false })) : guesses;
}
