// What a node stands for in an action or a claim that it cannot take itself.
import type { AppContext } from "../call/app-context.ts";
import { ancestorsOf, isControl, isExpandable, type UiNode } from "../model/node.ts";
import { withRoles } from "./query.ts";

/** A row, an item of a list or a group stands for the one such control in it. */
export async function itselfOrOnlyChild(ctx: AppContext, node: UiNode, fits: (node: UiNode) => boolean): Promise<UiNode | undefined> {
  if (fits(node)) return node;
  if (isControl(node) && node.role !== "row" && node.role !== "option") return undefined;
  const [only, second] = (await withRoles(ctx, undefined, { scope: [node], limit: 200 })).filter(fits);
  return second ? undefined : only;
}

/** A branch's cell, text or check box stands for it, and so does a button's text. */
export async function branchShownBy(ctx: AppContext, part: UiNode): Promise<UiNode | undefined> {
  const isFace = part.role.endsWith("cell") || ["text", "generic", "checkbox"].includes(part.role);
  const item = isFace ? ancestorsOf(part).find(({ role }) => ["treeitem", "row", "button"].includes(role)) : undefined;
  return item && isExpandable(item) ? ctx.inspect(item.key) : undefined;
}
