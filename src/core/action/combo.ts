// Choosing in a combo box that the driver cannot set by itself: open it, find the item, click it, and read the box back.

import { hasCode, PalpaError } from "../errors.ts";
import { ABOVE, labelDistance } from "../model/labels.ts";
import { ancestorsOf, has, isControl, type UiNode } from "../model/node.ts";
import { withRoles } from "../selector/query.ts";
import { foldName, nameDistance, searchWords } from "../text/names.ts";
import { lookAt } from "../view/snapshot.ts";
import { sweep } from "../view/sweep.ts";
import { isChosen, itemNamed, itemNow, MENU_ITEMS, notSelected, type Search, shownBeforehand } from "./items.ts";
import { click } from "./pointer.ts";
import type { Interaction, Outcome } from "./request.ts";
import { fillField } from "./text.ts";

const OFFERED = ["option", "treeitem", ...MENU_ITEMS];

const linkAround = (node: UiNode): UiNode | undefined => ancestorsOf(node).find(({ role }) => role === "link");

function holdsWhole(text: string, part: string): boolean {
  const spaced = (each: string): string =>
    ` ${foldName(each)
      .replace(/[^\p{L}\p{N}]/gu, " $& ")
      .replace(/ +/g, " ")
      .trim()} `;
  return spaced(text).includes(spaced(part));
}

export async function confirmShown(interaction: Interaction, box: UiNode, item: UiNode): Promise<Outcome> {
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
  const { now, passed } = await interaction.readBack(box, (fresh) => showsIt(fresh) && !isUnchanged(fresh));
  if (!now || passed) return { value: now?.value };
  const fresh = await interaction.ctx.inspect(item.key);
  if (fresh && isChosen(fresh)) return { value: now.value };
  if (!now.value && (await lookAt(interaction.ctx)).url !== interaction.url)
    return { note: "it led to another page, and the box is empty there" };
  throw notSelected(interaction, item, now.value ?? "");
}

/** Gives the search for its items, which leaves out those of other lists. */
async function open(interaction: Interaction, box: UiNode, name: string): Promise<Search> {
  const { ctx } = interaction;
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
async function shut(interaction: Interaction, box: UiNode, item: UiNode): Promise<void> {
  const { now } = await interaction.readBack(box, () => true);
  // Escape would close the dialog round a box that is not open, so only one that is known to tell gets it.
  if (!has(box, "collapsed") || !now || !has(now, "expanded")) return;
  if ((await withRoles(interaction.ctx, [item.role], { limit: 20 })).length === 0) return;
  await interaction.send({ kind: "press", chord: { modifiers: [], named: "Escape" } });
  // A link takes the focus with it, away from what listens for Escape. The click that opened such a box also shuts it.
  if (item.role === "link" && !(await interaction.readBack(box, (fresh) => !has(fresh, "expanded"))).passed) await click(interaction, now);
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

/** Clicks an item of the list that `box` has opened, unless that would take the choice back. Gives whether it did. */
export async function pick(interaction: Interaction, box: UiNode, item: UiNode): Promise<boolean> {
  const isListed = [box.value, box.text].some((shown = "") => `, ${foldName(shown)}, `.includes(`, ${foldName(item.name)}, `));
  // In an open box that takes text, the name may only be typed, and the item only highlighted.
  const isMade = has(item, "checked") || (isChosen(item) && isListed && !(has(box, "editable") && !has(box, "collapsed")));
  if (!isMade) await click(interaction, item);
  await shut(interaction, box, item);
  return !isMade;
}

/** Takes back what was typed to look for an item, and closes the list that was opened for it. */
async function restore({ ctx, send }: Interaction, box: UiNode): Promise<void> {
  const before = await ctx.inspect(box.key);
  if (has(box, "editable") && before && before.value !== box.value) await send({ kind: "fill", node: box, text: box.value ?? "" });
  await ctx.settle();
  const now = await ctx.inspect(box.key);
  if (has(box, "collapsed") && now && has(now, "expanded")) await send({ kind: "press", chord: { modifiers: [], named: "Escape" } });
}

function itemOrRestored(interaction: Interaction, box: UiNode, name: string, search: Search): Promise<UiNode> {
  return itemNamed(interaction, name, search).catch(async (error: unknown) => {
    if (hasCode(error, "not_found", "ambiguous")) await restore(interaction, box);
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

export async function chooseInCombo(interaction: Interaction, box: UiNode, name: string): Promise<Outcome> {
  const already = { note: "already selected", value: box.value };
  if (box.choices?.some((choice) => foldName(choice) === foldName(name))) return already;
  if (box.suggestions || box.completesInline) return chooseByText(interaction, box, name);
  const search = await bringUp(interaction, box, name, await open(interaction, box, name));
  const named = await itemOrRestored(interaction, box, name, search);
  const item = (named.role === "text" && linkAround(named)) || named;
  if (!(await pick(interaction, box, item))) return already;
  if (item.role === "link") return { note: "its item is a link, so the choice was not read back" };
  return item.role === "menuitem" ? {} : confirmShown(interaction, box, item);
}
