import { PalpaError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { ancestorsOf, has, isControl, isExpandable, type UiNode } from "../model/node.ts";
import { labelledBy } from "../selector/labelled.ts";
import { withRoles } from "../selector/query.ts";
import { foldName, searchWords } from "../text/names.ts";
import { editableCellsOf } from "./actionability.ts";
import { chooseInCombo, chooseSuggestion, confirmShown } from "./combo.ts";
import { fillField } from "./fill.ts";
import { isChosen, itemNamed, itemNow, MENU_ITEMS, notSelected, pathOf, type Search, searchUnder } from "./items.ts";
import { plainOpenerOf, saysItOpens, walkMenu } from "./menu.ts";
import { CLICKABLE, click } from "./pointer.ts";
import type { ActionHandler, Interaction, Outcome } from "./request.ts";
import { tabNamed } from "./tabs.ts";
import { targetOf } from "./text.ts";
import { setExpanded } from "./toggles.ts";

const ITEMS = ["option", "tab", "radio", "treeitem", "row", "listitem", ...MENU_ITEMS];
const MENU_OPENERS = ["menubar", "menu", "window", "button", "link", ...MENU_ITEMS];
const ITEM_CONTAINERS = ["combobox", "listbox", "list", "tablist", "tree", "table", "grid", "treegrid", "radiogroup", "menubar", "menu"];

/** The target, the combo box that it labels or that is the only one in its row, or with no target the tree in an open popup at which the path starts. */
async function holderOf({ ctx, node }: Interaction, [first = "", second]: string[]): Promise<UiNode | undefined> {
  const [only, rival] =
    node?.role === "row" || node?.role === "cell" ? await withRoles(ctx, ["combobox"], { scope: [node], limit: 2 }) : [];
  if (only && !rival) return only;
  if (node) return [await labelledBy(ctx, node)].find(({ role }) => role === "combobox") ?? node;
  if (second === undefined) return undefined;
  const starts = (await withRoles(ctx, ["treeitem", ...MENU_ITEMS], { words: searchWords(first) })).filter(
    ({ name }) => foldName(name) === foldName(first),
  );
  const above = starts.length === 1 && starts[0]?.role === "treeitem" ? ancestorsOf(starts[0]) : [];
  return above.some(({ role }) => role === "menu") ? above.find(({ role }) => role === "tree") : undefined;
}

async function confirmChosen(interaction: Interaction, item: UiNode): Promise<Outcome> {
  const { now, passed } = await interaction.readBack(
    item,
    (fresh) => isChosen(fresh) || has(fresh, "hidden") || (!ITEMS.includes(fresh.role) && has(fresh, "expanded")),
  );
  if (now && !passed) throw notSelected(interaction, item, now.states.join(" "));
  return {};
}

async function hasNoSelection({ ctx }: Interaction, list: UiNode): Promise<boolean> {
  return (await ctx.inspect(list.key))?.hasNoCurrent === true && !(await withRoles(ctx, ITEMS, { scope: [list] })).some(isChosen);
}

async function choose(interaction: Interaction, container: UiNode | undefined, item: UiNode): Promise<Outcome> {
  if (container?.native?.includes("select")) await interaction.send({ kind: "select", node: container, items: [item] });
  else if (isChosen(item) && container?.role !== "combobox") return { note: "already selected" };
  else if (container && item.role === "listitem" && (await hasNoSelection(interaction, container))) {
    await click(interaction, item);
    return { note: "clicked, since its list had no selection" };
  } else await click(interaction, item);
  if (MENU_ITEMS.includes(item.role)) return {};
  return container?.role === "combobox" ? confirmShown(interaction, container, item) : confirmChosen(interaction, item);
}

/** Some toolkits call a tree with columns a table. It shows by a branch at the start of the path. */
async function isTree(interaction: Interaction, node: UiNode, [first = "", second]: string[]): Promise<boolean> {
  if (node.role !== "table" || second === undefined) return node.role.startsWith("tree");
  const start = await itemNow(interaction, first, { roles: ["row"], scope: node });
  return start !== undefined && isExpandable(start);
}

async function deliverSelect(interaction: Interaction): Promise<Outcome> {
  const { value } = interaction.request;
  if (value === undefined) {
    const item = targetOf(interaction);
    if (ITEM_CONTAINERS.includes(item.role))
      throw new PalpaError("bad_input", `select on ${interaction.ctx.show.brief(item)} needs a value: the name of the item.`);
    return choose(
      interaction,
      ancestorsOf(item).find(({ role }) => ITEM_CONTAINERS.includes(role)),
      item,
    );
  }
  // The text that a box or a menu shows stands for it.
  const around = interaction.node?.role === "text" ? ancestorsOf(interaction.node).find(isExpandable) : undefined;
  const node =
    around && ["combobox", ...MENU_OPENERS].includes(around.role)
      ? await interaction.ctx.inspect(around.key)
      : await holderOf(interaction, pathOf(value));
  const tab = node || pathOf(value).length > 1 ? undefined : await tabNamed(interaction.ctx, value);
  if (tab)
    return choose(
      interaction,
      ancestorsOf(tab).find(({ role }) => role === "tablist"),
      tab,
    );
  if (!node) return walkMenu(interaction, await plainOpenerOf(interaction, pathOf(value)), pathOf(value));
  const isPlain =
    node.role === "text" ||
    (node.role === "generic" && (await withRoles(interaction.ctx, ITEMS, { scope: [node], limit: 1 })).length === 0);
  if (isPlain || MENU_OPENERS.includes(node.role)) return walkMenu(interaction, node, pathOf(value));
  const openers = ["columnheader", "row", "listitem"].includes(node.role)
    ? (await withRoles(interaction.ctx, ["button", "link", "generic"], { scope: [node], limit: 50 })).filter(saysItOpens)
    : [];
  if (openers.length === 1) return walkMenu(interaction, openers[0], pathOf(value));
  // A cell's list exists only in its editor, which takes the item's name as text.
  const [cell, rival] = node.role === "row" ? await editableCellsOf(interaction.ctx, node) : [node];
  if (cell?.role === "cell" && has(cell, "editable") && !rival) return fillField(interaction, cell, value);
  if (["textbox", "searchbox"].includes(node.role) && has(node, "editable") && !has(node, "multiline") && !has(node, "password"))
    return chooseSuggestion(interaction, node, value);
  const native = node.native?.includes("select") === true;
  const isPicker = node.role === "textbox" && has(node, "readonly") && node.hasPopup;
  if ((node.role === "combobox" && !native) || isPicker) return chooseInCombo(interaction, node, value);
  const path = (await isTree(interaction, node, pathOf(value))) ? pathOf(value) : [value];
  let search: Search = { roles: ITEMS, scope: node };
  for (const name of path.slice(0, -1)) {
    const branch = await itemNamed(interaction, name, search);
    await setExpanded(interaction, branch, true);
    search = await searchUnder(interaction, branch, search);
  }
  return choose(interaction, node, await itemNamed(interaction, path.at(-1) ?? value, { ...search, hidden: native }));
}

export const select: ActionHandler = {
  requires: {
    ...CLICKABLE,
    prefer: [(node) => ITEM_CONTAINERS.includes(node.role), ({ role }) => role === "combobox", isExpandable, isControl],
    reachable: (node) => node.role !== "window" && node.role !== "menubar",
  },
  target: "optional",
  value: "optional",
  searches: (node, { value }) =>
    value !== undefined && node.native?.includes("select")
      ? [{ scope: [node], roles: ITEMS, words: searchWords(value), hidden: true, props: [], limit: LIMITS.candidates }]
      : [],
  deliver: deliverSelect,
};
