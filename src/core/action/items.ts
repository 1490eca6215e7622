import { PalpaError } from "../errors.ts";
import { ancestorsOf, has, type UiNode } from "../model/node.ts";
import { withRoles } from "../selector/query.ts";
import { bareName, foldName, nameDistance, searchWords, withoutPictures } from "../text/names.ts";
import type { Interaction } from "./request.ts";

export const MENU_ITEMS = ["menuitem", "menuitemcheckbox", "menuitemradio"];

const LISTED = 10;

export interface Search {
  roles: string[];
  scope?: UiNode;
  hidden?: boolean;
  except?: UiNode[];
  fits?: (item: UiNode) => boolean;
  /** The branch that the items are under, in a tree that does not nest them. */
  after?: UiNode;
}

export const pathOf = (value: string): string[] => value.split(/\s+>\s+/);

export const isChosen = (node: UiNode): boolean => has(node, "selected") || has(node, "checked");

export function notSelected({ ctx }: Interaction, item: UiNode, actual: string): PalpaError {
  return new PalpaError(
    "not_applied",
    `${ctx.show.text(item.name)} did not become selected, or did not stay so. See what changed, and check logs or what it depends on.`,
    { expected: item.name, actual },
  );
}

/** The items under such a branch follow it, up to the next that is indented no further. A branch may fill late, so each search asks anew. */
async function branchTest({ ctx }: Interaction, { scope, after }: Search): Promise<(item: UiNode) => boolean> {
  const branch = after && ((await ctx.inspect(after.key)) ?? after);
  const indent = branch?.indent;
  if (!branch || indent === undefined) return () => true;
  const items = await withRoles(ctx, [branch.role], { scope: scope && [scope] });
  const place = ({ index, key }: UiNode): number => index ?? items.findIndex((item) => item.key === key);
  const next = items.find((item) => place(item) > place(branch) && item.indent !== undefined && item.indent <= indent);
  return (item) => place(item) > place(branch) && (!next || place(item) < place(next));
}

export async function searchUnder({ ctx }: Interaction, branch: UiNode, { roles, scope }: Search): Promise<Search> {
  const isNesting = (await withRoles(ctx, roles, { scope: [branch], limit: 1 })).length > 0;
  return isNesting ? { roles, scope: branch } : { roles, scope, after: branch };
}

export async function itemsOf(interaction: Interaction, search: Search, words: string[] = []): Promise<UiNode[]> {
  const { roles, scope, hidden, except = [], fits = () => true } = search;
  const isInBranch = await branchTest(interaction, search);
  const others = new Set(except.map(({ key }) => key));
  return (await withRoles(interaction.ctx, roles, { scope: scope && [scope], hidden, words })).filter(
    (item) => !others.has(item.key) && !item.withheld && fits(item) && isInBranch(item),
  );
}

const groupOf = (item: UiNode): UiNode | undefined => (item.parent?.role === "group" && item.parent.name ? item.parent : undefined);

/** Of items with one name, those that a person would choose among. The others only mirror them, or are in a menu that opened earlier. */
function rivalsAmong(found: UiNode[], search: Search): UiNode[] {
  const areAlike = found.every(
    (item) => (item.role === "option" || MENU_ITEMS.includes(item.role)) && foldName(item.name) === foldName(found[0]?.name ?? ""),
  );
  if (!areAlike) return found;
  const windowOf = (item: UiNode): UiNode | undefined => ancestorsOf(item).at(-1);
  const areInBars = found.every(({ parent }) => parent?.role === "menubar");
  if (areInBars && new Set(found.map((item) => windowOf(item)?.key)).size > 1) {
    const inFront = found.filter((item) => windowOf(item)?.states.includes("active"));
    return inFront.length > 0 ? inFront : found;
  }
  const listOf = (item: UiNode | undefined): string | undefined => (item && (groupOf(item) ?? item).parent)?.key;
  const list = listOf(search.except?.length ? found.at(-1) : found[0]);
  return found.filter((item) => listOf(item) === list);
}

/** The item that has this name now, or else this value or cell. `Group > Name` and `Name [nth=2]` tell apart those of one name. */
export async function itemNow(interaction: Interaction, name: string, search: Search): Promise<UiNode | undefined> {
  const [item, ...others] = await itemsNamed(interaction, name, search);
  if (item && others.length > 0) {
    const all = [item, ...others];
    const paths = all.map((each) => (groupOf(each) ? `${groupOf(each)?.name} > ${each.name}` : ""));
    const ways = paths.map((path, index) =>
      path && paths.indexOf(path) === paths.lastIndexOf(path) ? path : `${name} [nth=${index + 1}]`,
    );
    const listed = all
      .slice(0, 5)
      .map((each, index) => `${interaction.ctx.show.text(ways[index] ?? "")} (${interaction.ctx.show.placed(each)})`);
    throw new PalpaError(
      "ambiguous",
      `${all.length} items are named ${interaction.ctx.show.text(name)}. Give one of these values, or select its ref: ${listed.join(", ")}.`,
    );
  }
  if (item) return item;
  const [, counted, nth] = /^(.+?)\s*\[nth=(\d+)\]$/s.exec(name) ?? [];
  if (counted) return (await itemsNamed(interaction, counted, search))[Number(nth) - 1];
  const [, group, own] = /^(.+?)\s+>\s+(.+)$/s.exec(name) ?? [];
  if (group && own)
    return itemNow(interaction, own, { ...search, fits: (each) => foldName(groupOf(each)?.name ?? "") === foldName(group) });
  if (search.hidden) return (await itemsOf(interaction, search)).find(({ props }) => props?.value === name);
  return search.roles.includes("option") ? optionAround(interaction, name, search) : undefined;
}

/** An option may be made of several texts, such as a tag and a title, and a person goes by one of them. */
async function optionAround(interaction: Interaction, name: string, search: Search): Promise<UiNode | undefined> {
  const options = (await itemsOf(interaction, search, searchWords(name))).filter(({ role }) => role === "option");
  const texts = options.length > 0 ? await withRoles(interaction.ctx, ["text"], { scope: options, words: searchWords(name) }) : [];
  const holders = texts.filter((text) => foldName(text.name) === foldName(name)).flatMap(ancestorsOf);
  const [only, rival] = options.filter(({ key }) => holders.some((holder) => holder.key === key));
  return rival ? undefined : only;
}

async function itemsNamed(interaction: Interaction, name: string, search: Search): Promise<UiNode[]> {
  const near = await itemsOf(interaction, search, searchWords(name));
  const calledSo = (fold: (text: string) => string): UiNode[] =>
    near.filter((item) => [item.name, item.text ?? item.name, ...(item.cells ?? [])].some((text) => fold(text) === foldName(name)));
  const called = [calledSo(foldName), calledSo((text) => foldName(withoutPictures(text)))].find(({ length }) => length > 0) ?? [];
  // An item may only wrap the link or the button that does its work.
  const wrappers = new Set(
    called.filter(({ role }) => role === "link" || role === "button").flatMap((item) => ancestorsOf(item).map(({ key }) => key)),
  );
  const named = called.filter(({ key }) => !wrappers.has(key));
  const exact = named.filter((item) => bareName(item.name) === bareName(name));
  const whole = named.filter((item) => foldName(item.name) === foldName(name));
  return rivalsAmong([exact, whole].find((items) => items.length > 0) ?? named, search);
}

/** A search of the whole app for an item also meets other lists, and the titles of the bar that the path has passed. */
function worthOffering(items: UiNode[], { scope, fits, except = [] }: Search): UiNode[] {
  const inOpenBox = items.filter((item) => ancestorsOf(item).some((above) => above.role === "combobox" && has(above, "expanded")));
  if (scope || !fits) return inOpenBox.length > 0 ? inOpenBox : items;
  const inMenus = items.filter(({ role, parent }) => MENU_ITEMS.includes(role) && !(except.length > 0 && parent?.role === "menubar"));
  return inMenus.length > 0 ? inMenus : items;
}

/** Waits for an item, since lists fill late. */
export async function itemNamed(interaction: Interaction, name: string, search: Search): Promise<UiNode> {
  const { ctx, request } = interaction;
  const { scope } = search;
  const item = await ctx.until(request.timeoutMs, () => itemNow(interaction, name, search));
  if (item && has(item, "disabled"))
    throw new PalpaError("disabled", `${ctx.show.brief(item)} is disabled. Choose another, or do what enables it.`);
  if (item) return item;
  const offered = worthOffering(await itemsOf(interaction, search), search).sort(
    (a, b) => nameDistance(name, a.name) - nameDistance(name, b.name),
  );
  const listed =
    offered
      .slice(0, LISTED)
      .map((each) => ctx.show.text(each.name, 60))
      .join(", ") + (offered.length > LISTED ? `, or ${offered.length - LISTED} more` : "");
  throw new PalpaError(
    "not_found",
    `There is no item ${ctx.show.text(name)}${scope ? ` in ${ctx.show.brief(scope)}` : ""}. ${listed ? `Choose from ${listed}.` : "Take a snapshot to see what is offered."}`,
  );
}

/** What a search for the items that an input brings up has to leave out. A plain look is bounded, so each name gets one of its own. */
export async function shownBeforehand({ ctx }: Interaction, roles: string[], names: string[]): Promise<UiNode[]> {
  const shown: UiNode[] = [];
  for (const words of [[], ...names.map(searchWords)]) shown.push(...(await withRoles(ctx, roles, { words })));
  return shown;
}
