// Following a path of names through menus.
import { PalpaError } from "../errors.ts";
import { ancestorsOf, has, isControl, isExpandable, type UiNode } from "../model/node.ts";
import { identityOf } from "../refs/identity.ts";
import { replacementOf } from "../selector/follow-ref.ts";
import { withRoles } from "../selector/query.ts";
import { foldName, searchWords } from "../text/names.ts";
import { pick } from "./combo.ts";
import { itemNamed, MENU_ITEMS, shownBeforehand } from "./items.ts";
import { click } from "./pointer.ts";
import type { Interaction, Outcome } from "./request.ts";

/** How long a menu that opens under the pointer gets to appear. */
const HOVER_MS = 600;

/** "Delete menu" and "Load more" are no such names. */
const MENU_BUTTON_NAME =
  /^(((main|app|application|open|toggle|show|user|account|context|overflow|navigation|settings|options|actions|profile)[ -])?menu|more( actions| options)?|.*\bdrop-?down( menu)?)$/i;
/** The end of the id or the class of an icon with no name, as in `a.column-menu`. */
const MENU_ICON = /(^|[._-])(menu|dropdown|hamburger|kebab)([_-]?(button|btn|toggle|trigger))?$/i;

function isCalledMenuButton(node: UiNode): boolean {
  if (!isControl(node) || node.hasMainAction || MENU_ITEMS.includes(node.role)) return false;
  return node.name ? MENU_BUTTON_NAME.test(node.name) : [node.id, node.class].some((each) => MENU_ICON.test(each ?? ""));
}

export const saysItOpens = (node: UiNode): boolean => isExpandable(node) || node.hasPopup === true || isCalledMenuButton(node);

/** A menu of plain links is a list within the item that holds its opener. */
function isInListOf({ parent }: UiNode, node: UiNode): boolean {
  const list = ancestorsOf(node).find(({ role }) => role === "list");
  return parent?.role === "listitem" && list !== undefined && ancestorsOf(list).some(({ key }) => key === parent.key);
}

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
  if (shown.some((node) => isInListOf(opener, node))) return;
  await click(interaction, opener, "hover");
  if (await ctx.until(HOVER_MS, async () => (await named()).length > shown.length || undefined)) return;
  if (saysItOpens(opener))
    return interaction.send({ kind: "press", node: opener, chord: { modifiers: [], named: isInMenu ? "ArrowRight" : "ArrowDown" } });
  throw new PalpaError(
    "bad_input",
    `${ctx.show.brief(opener)} does not say that it opens a menu, and a click might do something else. If it does open one, click it, and then click ${ctx.show.text(next)}.`,
  );
}

export async function walkMenu(interaction: Interaction, opener: UiNode | undefined, path: string[]): Promise<Outcome> {
  const passed: UiNode[] = [];
  const ownerOf = (node: UiNode): UiNode | undefined => [node, ...ancestorsOf(node)].find(({ native }) => native?.includes("select"));
  let owner = opener && ownerOf(opener);
  const isItself = opener !== undefined && (!["menubar", "menu", "window"].includes(opener.role) || has(opener, "collapsed"));
  if (isItself) passed.push(opener);
  const names = isItself && path.length > 1 && foldName(path[0] ?? "") === foldName(opener.name) ? path.slice(1) : path;
  // The items of a drop-down that is no menu are the controls that it brings into view.
  const plain = isItself && !owner && !MENU_ITEMS.includes(opener.role) ? ["link", "button", "listitem", "generic"] : [];
  const shown = plain.length > 0 ? await shownBeforehand(interaction, plain, names) : [];
  const outside = shown.filter((node) => !(opener && isInListOf(opener, node)));
  if (isItself && !owner) await openMenuOf(interaction, opener, names[0] ?? "", false);
  for (const [index, name] of names.entries()) {
    // A menu may still be sliding open.
    if (!owner && passed.length > 0) await interaction.ctx.settle();
    const scope = owner ? (passed.at(-1) ?? opener) : passed.length === 0 ? opener : undefined;
    const search = { roles: [...MENU_ITEMS, "option", ...plain], scope, hidden: owner !== undefined, except: [...passed, ...outside] };
    const isInBar = ({ parent }: UiNode): boolean => parent?.role === "menubar";
    const fits = (item: UiNode): boolean => isControl(item) && !(isInBar(item) && passed.some(isInBar));
    const found = await itemNamed(interaction, name, { ...search, fits });
    // An open submenu may hold an item of its own name.
    const isItsParent = (above: UiNode): boolean =>
      MENU_ITEMS.includes(above.role) && foldName(above.name) === foldName(name) && !passed.some(({ key }) => key === above.key);
    const item = (index < names.length - 1 && ancestorsOf(found).findLast(isItsParent)) || found;
    passed.push(item);
    owner ??= ownerOf(item);
    if (!owner && opener && item.role === "option" && index === names.length - 1) {
      if ((await pick(interaction, opener, item)) === "kept") return { note: "already selected" };
    } else if (!owner)
      await (index === names.length - 1
        ? click(interaction, item)
        : openMenuOf(interaction, item, names[index + 1] ?? "", passed.length > 1));
  }
  if (owner) await interaction.send({ kind: "select", node: owner, items: passed });
  const last = passed.at(-1);
  const verb = last && !owner && MENU_ITEMS.includes(last.role) && isExpandable(last) ? "opened the submenu" : "chose";
  return { note: `${verb} ${interaction.ctx.show.text(passed.flatMap(({ name }) => name || []).join(" > "))}` };
}

/** A path with no target may start at a control or a text that is in no menu bar, and opens its menu under the pointer. */
export async function plainOpenerOf({ ctx }: Interaction, [first = "", second]: string[]): Promise<UiNode | undefined> {
  if (second === undefined) return undefined;
  const isFirst = (node: UiNode): boolean => foldName(node.name) === foldName(first);
  const words = searchWords(first);
  if ((await withRoles(ctx, MENU_ITEMS, { words })).some(isFirst)) return undefined;
  const named = (await withRoles(ctx, ["button", "link", "generic", "text"], { words })).filter(isFirst);
  const [only, other] = named.some(saysItOpens) ? named.filter(saysItOpens) : named;
  return other ? undefined : only;
}
