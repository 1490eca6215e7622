import { PalpaError } from "../errors.ts";
import { canBeChecked, has, isControl, isExpandable, type State, type UiNode } from "../model/node.ts";
import { labelledBy } from "../selector/labelled.ts";
import { branchShownBy, itselfOrOnlyChild } from "../selector/stand-ins.ts";
import { CLICKABLE, click } from "./pointer.ts";
import type { ActionHandler, Interaction, Outcome } from "./request.ts";
import { targetOf } from "./text.ts";

const isOn = (node: UiNode): boolean => has(node, "checked") || has(node, "pressed");

async function confirm(interaction: Interaction, node: UiNode, state: State, holds: (now: UiNode) => boolean): Promise<Outcome> {
  const { now, passed } = await interaction.readBack(node, holds);
  if (now && !passed) {
    throw new PalpaError(
      "not_applied",
      `${interaction.ctx.show.brief(now)} did not become ${state}: the app ignored or undid it. Check logs, or what it depends on.`,
      { expected: state, actual: now.states.join(" ") },
    );
  }
  return now ? {} : { note: "it has gone since, so it was not read back" };
}

const nothingTo = (verb: string, { ctx }: Interaction, node: UiNode): PalpaError =>
  new PalpaError("bad_input", `${ctx.show.brief(node)} is nothing to ${verb}. Click it, or target the control that is.`);

async function setChecked(interaction: Interaction, on: boolean): Promise<Outcome> {
  const state = on ? "checked" : "unchecked";
  const target = await labelledBy(interaction.ctx, targetOf(interaction));
  const node = await itselfOrOnlyChild(interaction.ctx, target, canBeChecked);
  if (!node) throw nothingTo(interaction.request.action, interaction, target);
  const holds = (now: UiNode): boolean => isOn(now) === on && !has(now, "mixed");
  if (holds(node)) return { note: `already ${state}` };
  if (!on && node.role === "radio")
    throw new PalpaError("bad_input", "A radio button cannot be unchecked. Check another one of its group.");
  const toggle = (now: UiNode): Promise<void> =>
    now.native?.includes("toggle") ? interaction.send({ kind: "toggle", node: now }) : click(interaction, now);
  await toggle(node);
  // A box with three states may have to pass through one more.
  const { now } = await interaction.readBack(node, (fresh) => isOn(fresh) !== isOn(node) || has(fresh, "mixed") !== has(node, "mixed"));
  if (now && !holds(now) && has(now, "mixed") !== has(node, "mixed")) await toggle(now);
  return confirm(interaction, node, state, holds);
}

export async function setExpanded(interaction: Interaction, target: UiNode, open: boolean): Promise<Outcome> {
  const state = open ? "expanded" : "collapsed";
  const node = (await itselfOrOnlyChild(interaction.ctx, target, isExpandable)) ?? (await branchShownBy(interaction.ctx, target));
  if (!node) throw nothingTo(open ? "expand" : "collapse", interaction, target);
  if (has(node, state)) return { note: `already ${state}` };
  const holds = (now: UiNode): boolean => has(now, "expanded") === open;
  if (node.native?.includes("expand")) await interaction.send({ kind: "expand", node, open });
  else {
    const isBranch = ["treeitem", "row", "gridcell"].includes(node.role);
    // A click on a branch may only select it, or follow its link. The arrow keys open and close it in every tree.
    if (!(isBranch && node.hasMainAction)) await click(interaction, node);
    if (isBranch && !(await interaction.readBack(node, holds)).passed)
      await interaction.send({ kind: "press", node, chord: { modifiers: [], named: open ? "ArrowRight" : "ArrowLeft" } });
  }
  return confirm(interaction, node, state, holds);
}

function toggling(prefer: (node: UiNode) => boolean, deliver: ActionHandler["deliver"]): ActionHandler {
  return { requires: { ...CLICKABLE, prefer: [prefer, isControl] }, target: "required", value: "none", deliver };
}

export const check = toggling(canBeChecked, (interaction) => setChecked(interaction, true));
export const uncheck = toggling(canBeChecked, (interaction) => setChecked(interaction, false));
export const expand = toggling(isExpandable, (interaction) => setExpanded(interaction, targetOf(interaction), true));
export const collapse = toggling(isExpandable, (interaction) => setExpanded(interaction, targetOf(interaction), false));
