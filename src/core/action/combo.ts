// Choosing in a combo box that the driver cannot set by itself: open it, find the item, click it, and read the box back.

import { hasCode, PalpaError } from "../errors.ts";
import { ABOVE, labelDistance } from "../model/labels.ts";
import { ancestorsOf, has, isControl, type UiNode } from "../model/node.ts";
import { withRoles } from "../selector/query.ts";
import { foldName, nameDistance } from "../text/names.ts";
import { lookAt } from "../view/snapshot.ts";
import { sweep } from "../view/sweep.ts";
import { OFFERED, open, restore, shut } from "./combo-popup.ts";
import { fillField } from "./fill.ts";
import { isChosen, itemNamed, itemNow, MENU_ITEMS, notSelected, pathOf, type Search, searchUnder, shownBeforehand } from "./items.ts";
import { click } from "./pointer.ts";
import type { Interaction, Outcome } from "./request.ts";
import { setExpanded } from "./toggles.ts";

const linkAround = (node: UiNode): UiNode | undefined => ancestorsOf(node).find(({ role }) => role === "link");

function holdsWhole(text: string, part: string): boolean {
  const spaced = (each: string): string =>
    ` ${foldName(each)
      .replace(/[^\p{L}\p{N}]/gu, " $& ")
      .replace(/ +/g, " ")
      .trim()} `;
  return spaced(text).includes(spaced(part));
}

export async function confirmShown(interaction: Interaction, box: UiNode, item: UiNode, isTicked = false): Promise<Outcome> {
  // A box may show only an item's title, or a short form of it.
  const isShortForm = (shown: string): boolean =>
    holdsWhole(shown, item.text ?? item.name) || foldName(item.name).includes(foldName(shown));
  // The old choice may hold the new one's name, as "New York" holds "York".
  const isUnchanged = (now: UiNode): boolean =>
    box.value !== undefined &&
    now.value === box.value &&
    now.name === box.name &&
    !box.value.split(", ").some((part) => foldName(part) === foldName(item.name));
  const showsIt = ({ value, text, name }: UiNode): boolean =>
    [value, text, name].some(
      (shown) => shown && (holdsWhole(shown, item.name) || (![box.value, box.text, box.name].includes(shown) && isShortForm(shown))),
    );
  // A box for several choices may show only how many they are.
  const countsIt = ({ value, name }: UiNode): boolean => isTicked && (value !== box.value || name !== box.name);
  const { now, passed } = await interaction.readBack(box, (fresh) => (showsIt(fresh) && !isUnchanged(fresh)) || countsIt(fresh));
  if (!now || passed) return { value: now?.value };
  const fresh = await interaction.ctx.inspect(item.key);
  if (fresh && isChosen(fresh)) return { value: now.value };
  if (!now.value && (await lookAt(interaction.ctx)).url !== interaction.url)
    return { note: "it led to another page, and the box is empty there" };
  throw notSelected(interaction, item, now.value ?? "");
}

/** A box whose popup is a grid offers rows, and one with a plain list its items. One whose list box has no options offers its links, also by one of their texts. */
async function searchInPopup({ ctx }: Interaction, box: UiNode, search: Search): Promise<Search> {
  const key = (await ctx.inspect(box.key))?.popup;
  const popup = key === undefined ? undefined : await ctx.inspect(key);
  if (popup?.role === "grid") return { roles: ["row"], scope: popup };
  if (popup?.role === "list") return { roles: [...OFFERED, "listitem"], scope: popup };
  if (popup?.role !== "listbox" || (await withRoles(ctx, OFFERED, { scope: [popup], hidden: true, limit: 1 })).length > 0) return search;
  const isItem = (node: UiNode): boolean => node.role === "link" || (linkAround(node)?.name ?? node.name) !== node.name;
  const hasLinks = (await withRoles(ctx, ["link"], { scope: [popup], limit: 2 })).length > 1;
  return hasLinks ? { roles: ["link", "text"], scope: popup, fits: isItem } : search;
}

/** Some boxes filter only when a key comes up, so the last character is typed. */
async function filterBy({ ctx, send }: Interaction, box: UiNode, name: string): Promise<void> {
  const characters = [...name];
  await send({ kind: "fill", node: box, text: characters.slice(0, -1).join("") });
  await send({ kind: "type", node: box, text: characters.slice(-1).join("") });
  await ctx.settle();
}

/** A box may offer an item only once its name is typed, or once its list is scrolled there. Gives the search that finds it. */
async function bringUp(interaction: Interaction, box: UiNode, name: string, usual: Search): Promise<Search> {
  const { ctx } = interaction;
  let search = usual;
  const isOffered = async (): Promise<boolean> => {
    search = await searchInPopup(interaction, box, usual);
    return (await itemNow(interaction, name, search)) !== undefined;
  };
  if (await isOffered()) return search;
  // An open list may keep the keys from its box.
  if (has(box, "editable") && !name.includes(" > "))
    await filterBy(interaction, box, name).catch((error: unknown) => (hasCode(error, "not_applied") ? undefined : Promise.reject(error)));
  if (!(await isOffered())) await sweep(ctx, isOffered);
  return search;
}

/** For a box with no list to click in. */
function chooseByText(interaction: Interaction, box: UiNode, name: string): Promise<Outcome> {
  const { show } = interaction.ctx;
  const { suggestions = [name] } = box;
  const text = suggestions.find((each) => each === name) ?? suggestions.find((each) => foldName(each) === foldName(name));
  if (text !== undefined) return fillField(interaction, box, text);
  const nearest = suggestions.toSorted((a, b) => nameDistance(name, a) - nameDistance(name, b)).slice(0, 10);
  const listed = nearest.map((each) => show.text(each, 60)).join(", ");
  throw new PalpaError(
    "not_found",
    `${show.brief(box)} does not offer ${show.text(name)}. ${listed ? `Choose from ${listed}, or use` : "Use"} fill.`,
  );
}

/** Clicks an item of the list that `box` has opened, unless that would take the choice back. */
export async function pick(interaction: Interaction, box: UiNode, item: UiNode): Promise<"kept" | "clicked" | "ticked"> {
  const isListed = [box.value, box.text].some((shown = "") => `, ${foldName(shown)}, `.includes(`, ${foldName(item.name)}, `));
  // In an open box that takes text, the name may only be typed, and the item only highlighted.
  const isMade = has(item, "checked") || (isChosen(item) && isListed && !(has(box, "editable") && !has(box, "collapsed")));
  if (!isMade) await click(interaction, item);
  const { now } = has(item, "unchecked") ? await interaction.readBack(item, () => true) : {};
  await shut(interaction, box, item);
  return isMade ? "kept" : now && has(now, "checked") ? "ticked" : "clicked";
}

function itemOrRestored(interaction: Interaction, box: UiNode, name: string, search: Search): Promise<UiNode> {
  return itemNamed(interaction, name, search).catch(async (error: unknown) => {
    if (hasCode(error, "not_found", "ambiguous")) await restore(interaction, box, search);
    throw error;
  });
}

function hangsFrom(field: UiNode, item: UiNode): boolean {
  const list = ancestorsOf(item).find(({ role }) => ["list", "listbox", "menu"].includes(role));
  return Boolean(field.bounds && list?.bounds && (labelDistance(field.bounds, list.bounds) ?? 0) >= ABOVE);
}

/**
 * A plain field does not say where its suggestions are. They are the controls that a click in it, or typing, brings up,
 * and those of a list right under it while it has the focus.
 */
export async function chooseSuggestion(interaction: Interaction, field: UiNode, name: string): Promise<Outcome> {
  const { ctx } = interaction;
  const roles = [...OFFERED, "link", "listitem", "generic"];
  const shown = await shownBeforehand(interaction, roles, [name]);
  const search = { roles, except: shown.filter((item) => !(has(field, "focused") && hangsFrom(field, item))), fits: isControl };
  await click(interaction, field);
  await ctx.settle();
  if (!(await itemNow(interaction, name, search))) await filterBy(interaction, field, name);
  await click(interaction, await itemOrRestored(interaction, field, name, search));
  return { note: "its suggestion was clicked, and not read back" };
}

/** A box may offer a tree, or a menu that opens a column for each step. Undefined where the value is no path through such. */
async function endOfPath(interaction: Interaction, box: UiNode, value: string, opened: Search): Promise<UiNode | undefined> {
  const [first = "", ...rest] = pathOf(value);
  if (rest.length === 0 || (await itemNow(interaction, value, opened))) return undefined;
  let search: Search = { ...opened, roles: ["treeitem", ...MENU_ITEMS] };
  let item = await itemNow(interaction, first, search);
  for (const name of rest) {
    if (!item) break;
    await (item.role === "treeitem" ? setExpanded(interaction, item, true) : click(interaction, item));
    search =
      item.role === "treeitem" ? await searchUnder(interaction, item, search) : { ...search, except: [...(search.except ?? []), item] };
    item = await itemOrRestored(interaction, box, name, search);
  }
  return item;
}

export async function chooseInCombo(interaction: Interaction, box: UiNode, name: string): Promise<Outcome> {
  const already = { note: "already selected", value: box.value };
  if (box.choices?.some((choice) => foldName(choice) === foldName(name))) return already;
  if (box.suggestions || box.completesInline) return chooseByText(interaction, box, name);
  const opened = await open(interaction, box, name);
  const named =
    (await endOfPath(interaction, box, name, opened)) ??
    (await itemOrRestored(interaction, box, name, await bringUp(interaction, box, name, opened)));
  const item = (named.role === "text" && linkAround(named)) || named;
  const picked = await pick(interaction, box, item);
  if (picked === "kept") return already;
  if (item.role === "link") return { note: "its item is a link, so the choice was not read back" };
  return item.role === "menuitem" ? {} : confirmShown(interaction, box, item, picked === "ticked");
}
