// A claim about a state may be aimed at a part of the control that has it, at its label, or at what holds it.

import type { AppContext } from "../call/app-context.ts";
import { ancestorsOf, canBeChecked, has, isControl, isExpandable, isItem, type UiNode } from "../model/node.ts";
import { labelledBy, mayBeLabel } from "../selector/labelled.ts";
import { holdsState } from "../selector/match.ts";
import { branchShownBy, itselfOrOnlyChild } from "../selector/stand-ins.ts";

const OF_CONTROLS = ["checked", "unchecked", "enabled", "disabled", "focused"];

/** The title of an item has the item's states. */
function itemShownBy(part: UiNode, state: string): UiNode {
  const { parent } = part;
  const isTitle = (part.role === "text" || part.role === "generic") && parent?.name === part.name;
  return isTitle && isItem(parent) && !holdsState(part, state) && holdsState(parent, state) ? parent : part;
}

/** A plain box stands for the one control in it, and anything is disabled with what it is in. */
async function controlAt(ctx: AppContext, node: UiNode, state: string): Promise<UiNode | undefined> {
  if (isControl(node) || has(node, "disabled")) return undefined;
  const around = state === "focused" ? undefined : ancestorsOf(node).find((above) => has(above, "disabled"));
  return around ?? (node.role === "generic" && !has(node, "focused") ? itselfOrOnlyChild(ctx, node, isControl) : undefined);
}

/** The node that answers for this state of the one that was named. */
export async function holderOfState(ctx: AppContext, node: UiNode, state: string): Promise<UiNode> {
  if (state === "expanded" || state === "collapsed")
    return (await itselfOrOnlyChild(ctx, node, isExpandable)) ?? (await branchShownBy(ctx, node)) ?? node;
  if (!OF_CONTROLS.includes(state)) return itemShownBy(node, state);
  const labelled = mayBeLabel(node) ? [await labelledBy(ctx, node)].find(isControl) : undefined;
  const holder = labelled ?? (await (state.endsWith("checked") ? itselfOrOnlyChild(ctx, node, canBeChecked) : controlAt(ctx, node, state)));
  return holder ?? itemShownBy(node, state);
}
