// A control may be displayed only under the pointer, as the buttons of a row often are. Moving there is a part of reaching it, like scrolling.
import type { AppContext } from "../call/app-context.ts";
import { ancestorsOf, has, type UiNode } from "../model/node.ts";
import type { Selector } from "../selector/parse.ts";
import { query } from "../selector/query.ts";

/** The match that the pointer would show, if there is just one such and no match is shown but its holders. */
async function soleRevealable(ctx: AppContext, selector: Selector): Promise<UiNode | undefined> {
  const { nodes } = await query(ctx, selector, { hidden: true });
  const [only, rival] = nodes.filter(({ revealer }) => revealer);
  const around = only ? ancestorsOf(only).map(({ key }) => key) : [];
  return !rival && nodes.every((node) => has(node, "hidden") || around.includes(node.key)) ? only : undefined;
}

/** Moves the pointer to what shows the target, unless that is among the `tried`, to which it is added. False if it did not move. */
export async function reveal(ctx: AppContext, selector: Selector, tried: Set<string>): Promise<boolean> {
  const key = (await soleRevealable(ctx, selector))?.revealer;
  if (!key || tried.has(key)) return false;
  // The match that was meant may still be on its way.
  await ctx.settle();
  const holder = (await soleRevealable(ctx, selector))?.revealer === key ? await ctx.inspect(key) : undefined;
  const at = holder && (await ctx.ask((driver) => driver.reach(holder)));
  if (!at || !("point" in at)) return false;
  tried.add(key);
  await ctx.ask((driver) =>
    driver.input({ kind: "pointer", gesture: "hover", at, modifiers: [] }, { signal: ctx.call.signal, sent: false }),
  );
  await ctx.settle();
  return true;
}
