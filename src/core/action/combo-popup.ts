// Opening and closing what a combo box offers its items in.
import { ancestorsOf, has, isControl, isDialog, type UiNode } from "../model/node.ts";
import { withRoles } from "../selector/query.ts";
import { searchWords } from "../text/names.ts";
import { answeringButton, buttonsOf } from "./dialog-buttons.ts";
import { itemNow, itemsOf, MENU_ITEMS, type Search, shownBeforehand } from "./items.ts";
import { click } from "./pointer.ts";
import type { Interaction } from "./request.ts";

export const OFFERED = ["option", "treeitem", ...MENU_ITEMS];
const OFFERED_CONTROLS = [...OFFERED, "radio", "checkbox", "listitem", "generic"];

const pressEscape = ({ send }: Interaction): Promise<void> => send({ kind: "press", chord: { modifiers: [], named: "Escape" } });

/** Such a box does not tell whether it is open. A click that only takes controls away has shut it. */
async function openControls(interaction: Interaction, box: UiNode, name: string, mayBeOpen = true): Promise<Search> {
  const except = await shownBeforehand(interaction, OFFERED_CONTROLS, [name]);
  await click(interaction, box);
  await interaction.ctx.settle();
  const search = { roles: OFFERED_CONTROLS, except, fits: isControl };
  const wasOpen =
    mayBeOpen &&
    !(await itemNow(interaction, name, search)) &&
    (await shownBeforehand(interaction, OFFERED_CONTROLS, [name])).length < except.length;
  return wasOpen ? openControls(interaction, box, name, false) : search;
}

/** Closes the controls that a box has brought up, if they are still there. A dialog takes the choice only once it is accepted. */
async function shutControls(interaction: Interaction, box: UiNode, control: UiNode | undefined, accept: boolean): Promise<void> {
  const { ctx } = interaction;
  await ctx.settle();
  const now = control && (await ctx.inspect(control.key));
  if (!now || has(now, "hidden")) return;
  const around = ancestorsOf(box).map(({ key }) => key);
  const dialog = ancestorsOf(now).find((above) => isDialog(above) && !around.includes(above.key));
  const button = dialog && answeringButton(await buttonsOf(ctx, dialog), accept);
  await (button ? click(interaction, button) : pressEscape(interaction));
}

/** Gives the search for its items, which leaves out those of other lists. */
export async function open(interaction: Interaction, box: UiNode, name: string): Promise<Search> {
  const { ctx } = interaction;
  if (box.offersControls) return openControls(interaction, box, name);
  if (has(box, "expanded")) return { roles: OFFERED };
  const others = { roles: OFFERED, except: await withRoles(ctx, OFFERED, { words: searchWords(name) }) };
  await click(interaction, box);
  await ctx.settle();
  if (others.except.length === 0) return others;
  // A box that does not tell may have been open already, and then those were its own.
  const now = await ctx.inspect(box.key);
  return (now && has(now, "expanded")) || (await itemNow(interaction, name, others)) ? others : { roles: OFFERED };
}

/** A box for several choices stays open, over whatever comes next. */
export async function shut(interaction: Interaction, box: UiNode, item: UiNode): Promise<void> {
  if (box.offersControls) return shutControls(interaction, box, item, true);
  const { now } = await interaction.readBack(box, () => true);
  // Escape would close the dialog round a box that is not open, so only one that is known to tell gets it.
  if (!has(box, "collapsed") || !now || !has(now, "expanded")) return;
  if ((await withRoles(interaction.ctx, [item.role], { limit: 20 })).length === 0) return;
  await pressEscape(interaction);
  // A link takes the focus with it, away from what listens for Escape. The click that opened such a box also shuts it.
  if (item.role === "link" && !(await interaction.readBack(box, (fresh) => !has(fresh, "expanded"))).passed) await click(interaction, now);
}

/** Takes back what was typed to look for an item, and closes the list that was opened for it. */
export async function restore(interaction: Interaction, box: UiNode, search: Search): Promise<void> {
  const { ctx, send } = interaction;
  if (box.offersControls) return shutControls(interaction, box, (await itemsOf(interaction, search)).at(-1), false);
  const before = await ctx.inspect(box.key);
  if (has(box, "editable") && before && before.value !== box.value) await send({ kind: "fill", node: box, text: box.value ?? "" });
  await ctx.settle();
  const now = await ctx.inspect(box.key);
  if (has(box, "collapsed") && now && has(now, "expanded")) await pressEscape(interaction);
}
