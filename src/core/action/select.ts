import { PalpaError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { ancestorsOf, has, isControl, type UiNode } from "../model/node.ts";
import { identityOf } from "../refs/identity.ts";
import { replacementOf } from "../selector/follow-ref.ts";
import { withRoles } from "../selector/query.ts";
import { foldName, searchWords } from "../text/names.ts";
import { chooseInCombo, confirmShown, pick } from "./combo.ts";
import { isChosen, itemNamed, MENU_ITEMS, notSelected } from "./items.ts";
import { labelledBy } from "./labelled.ts";
import { CLICKABLE, click } from "./pointer.ts";
import type { ActionHandler, Interaction, Outcome } from "./request.ts";
import { tabNamed } from "./tabs.ts";
import { fillField, targetOf } from "./text.ts";
import { isExpandable, setExpanded } from "./toggles.ts";

const ITEMS = ["option", "tab", "radio", "treeitem", "row", "listitem", ...MENU_ITEMS];
const MENU_OPENERS = ["menubar", "menu", "window", "button", "link", ...MENU_ITEMS];
const ITEM_CONTAINERS = ["combobox", "listbox", "list", "tablist", "tree", "table", "grid", "treegrid", "radiogroup", "menubar", "menu"];

/** How long a menu that opens under the pointer gets to appear. */
const HOVER_MS = 600;

const pathOf = (value: string): string[] => value.split(/\s+>\s+/);

/** The end of a name, an id or a class that is given to a menu's button: "Main menu", `overflow-menu`, `a.dropdown-toggle`. */
const MENU_BUTTON = /(^|[\s._-])(menu|more|dropdown|hamburger|kebab)([\s_-]?(button|btn|toggle|trigger|actions|options))?$/i;

const saysItOpens = (node: UiNode): boolean =>
  isExpandable(node) ||
  node.hasPopup === true ||
  (isControl(node) &&
    !node.hasMainAction &&
    !MENU_ITEMS.includes(node.role) &&
    [node.name, node.id, node.class].some((each) => MENU_BUTTON.test(each ?? "")));

/** Opens the menu of a control or an item, where `next` should be. It is clicked only if a click does nothing but open it. */
async function openMenuOf(interaction: Interaction, found: UiNode, next: string, isInMenu: boolean): Promise<void> {
  const { ctx } = interaction;
  let opener = found;
  if (has(opener, "expanded")) return;
  if (opener.native?.includes("expand")) return interaction.send({ kind: "expand", node: opener, open: true });
  // In a menu or a bar that is in use the pointer may open the item, and a click would then shut it again.
  if (MENU_ITEMS.includes(opener.role) && isExpandable(opener)) {
    await click(interaction, opener, "hover");
    const { now } = await interaction.readBack(opener, () => true);
    // The pointer may have made the app draw the item anew.
    opener = now ?? (await replacementOf(ctx, opener.key, identityOf(opener))) ?? opener;
    if (has(opener, "expanded")) return;
  }
  if (saysItOpens(opener) && !opener.hasMainAction) return click(interaction, opener);
  const named = async (): Promise<UiNode[]> =>
    (await withRoles(ctx, undefined, { words: searchWords(next) })).filter(
      (node) => isControl(node) && [node.name, node.text ?? node.name].some((text) => foldName(text) === foldName(next)),
    );
  const shown = await named();
  // A menu that says nothing of itself may have been left open.
  if (!isInMenu && !saysItOpens(opener) && shown.some(({ role, parent }) => MENU_ITEMS.includes(role) && parent?.role !== "menubar"))
    return;
  await click(interaction, opener, "hover");
  if (await ctx.until(HOVER_MS, async () => (await named()).length > shown.length || undefined)) return;
  if (saysItOpens(opener))
    return interaction.send({ kind: "press", node: opener, chord: { modifiers: [], named: isInMenu ? "ArrowRight" : "ArrowDown" } });
  throw new PalpaError(
    "bad_input",
    `${ctx.show.brief(opener)} does not say that it opens a menu, and a click might do something else. If it does open one, click it, and then select ${ctx.show.text(next)} with no target.`,
  );
}

async function walkMenu(interaction: Interaction, opener: UiNode | undefined, path: string[]): Promise<Outcome> {
  const passed: UiNode[] = [];
  const ownerOf = (node: UiNode): UiNode | undefined => [node, ...ancestorsOf(node)].find(({ native }) => native?.includes("select"));
  let owner = opener && ownerOf(opener);
  const isItself = opener !== undefined && (!["menubar", "menu", "window"].includes(opener.role) || has(opener, "collapsed"));
  if (isItself) passed.push(opener);
  const names = isItself && path.length > 1 && foldName(path[0] ?? "") === foldName(opener.name) ? path.slice(1) : path;
  // The items of a drop-down that is no menu are the controls that it brings into view.
  const plain =
    isItself && !owner && !MENU_ITEMS.includes(opener.role) && !has(opener, "expanded") ? ["link", "button", "listitem", "generic"] : [];
  const outside: UiNode[] = [];
  for (const words of plain.length > 0 ? [[], ...names.map(searchWords)] : [])
    outside.push(...(await withRoles(interaction.ctx, plain, { words })));
  if (isItself && !owner) await openMenuOf(interaction, opener, names[0] ?? "", false);
  for (const [index, name] of names.entries()) {
    // A menu may still be sliding open.
    if (!owner && passed.length > 0) await interaction.ctx.settle();
    const scope = owner ? (passed.at(-1) ?? opener) : passed.length === 0 ? opener : undefined;
    const search = { roles: [...MENU_ITEMS, "option", ...plain], scope, hidden: owner !== undefined, except: [...passed, ...outside] };
    const found = await itemNamed(interaction, name, { ...search, fits: isControl });
    // An open submenu may hold an item of its own name.
    const isItsParent = (above: UiNode): boolean =>
      MENU_ITEMS.includes(above.role) && foldName(above.name) === foldName(name) && !passed.some(({ key }) => key === above.key);
    const item = (index < names.length - 1 && ancestorsOf(found).findLast(isItsParent)) || found;
    passed.push(item);
    owner ??= ownerOf(item);
    if (!owner && opener && item.role === "option" && index === names.length - 1) {
      if (!(await pick(interaction, opener, item))) return { note: "already selected" };
    } else if (!owner)
      await (index === names.length - 1
        ? click(interaction, item)
        : openMenuOf(interaction, item, names[index + 1] ?? "", passed.length > 1));
  }
  if (owner) await interaction.send({ kind: "select", node: owner, items: passed });
  const last = passed.at(-1);
  const verb = last && !owner && MENU_ITEMS.includes(last.role) && isExpandable(last) ? "opened the submenu" : "chose";
  return { note: `${verb} ${interaction.ctx.show.text(passed.map(({ name }) => name).join(" > "))}` };
}

/** A path with no target may start at a control or a text that is in no menu bar, and opens its menu under the pointer. */
async function plainOpenerOf({ ctx }: Interaction, [first = "", second]: string[]): Promise<UiNode | undefined> {
  if (second === undefined) return undefined;
  const isFirst = (node: UiNode): boolean => foldName(node.name) === foldName(first);
  const words = searchWords(first);
  if ((await withRoles(ctx, MENU_ITEMS, { words })).some(isFirst)) return undefined;
  const named = (await withRoles(ctx, ["button", "link", "generic", "text"], { words })).filter(isFirst);
  const [only, other] = named.some(saysItOpens) ? named.filter(saysItOpens) : named;
  return other ? undefined : only;
}

/** The target, the combo box that it labels, or with no target the tree in an open popup at which the path starts. */
async function holderOf({ ctx, node }: Interaction, [first = "", second]: string[]): Promise<UiNode | undefined> {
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

async function choose(interaction: Interaction, container: UiNode | undefined, item: UiNode): Promise<Outcome> {
  if (container?.native?.includes("select")) await interaction.send({ kind: "select", node: container, items: [item] });
  else if (isChosen(item) && container?.role !== "combobox") return { note: "already selected" };
  else await click(interaction, item);
  if (MENU_ITEMS.includes(item.role)) return {};
  return container?.role === "combobox" ? confirmShown(interaction, container, item) : confirmChosen(interaction, item);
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
  if (node.role === "cell" && has(node, "editable")) return fillField(interaction, node, value);
  const native = node.native?.includes("select") === true;
  if (node.role === "combobox" && !native) return chooseInCombo(interaction, node, value);
  const path = node.role.startsWith("tree") ? pathOf(value) : [value];
  let scope = node;
  for (const name of path.slice(0, -1)) {
    const branch = await itemNamed(interaction, name, { roles: ITEMS, scope });
    await setExpanded(interaction, branch, true);
    if ((await withRoles(interaction.ctx, ITEMS, { scope: [branch], limit: 1 })).length > 0) scope = branch;
  }
  return choose(interaction, node, await itemNamed(interaction, path.at(-1) ?? value, { roles: ITEMS, scope, hidden: native }));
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
