import { PalpaError } from "../errors.ts";
import { has, type UiNode } from "../model/node.ts";
import { withRoles } from "../selector/query.ts";
import { bareName, foldName, nameDistance, searchWords } from "../text/names.ts";
import type { Interaction } from "./request.ts";

export const MENU_ITEMS = ["menuitem", "menuitemcheckbox", "menuitemradio"];

export interface Search {
  roles: string[];
  scope?: UiNode;
  hidden?: boolean;
  except?: UiNode[];
  fits?: (item: UiNode) => boolean;
}

export const isChosen = (node: UiNode): boolean => has(node, "selected") || has(node, "checked");

export function notSelected({ ctx }: Interaction, item: UiNode, actual: string): PalpaError {
  return new PalpaError(
    "not_applied",
    `${ctx.show.text(item.name)} did not become selected: the app ignored or undid it. Check logs, or what it depends on.`,
    { expected: item.name, actual },
  );
}

async function itemsOf(
  { ctx }: Interaction,
  { roles, scope, hidden, except = [], fits = () => true }: Search,
  words: string[] = [],
): Promise<UiNode[]> {
  const others = new Set(except.map(({ key }) => key));
  return (await withRoles(ctx, roles, { scope: scope && [scope], hidden, words })).filter((item) => !others.has(item.key) && fits(item));
}

/** The item that has this name now, or else this value or cell. */
export async function itemNow(interaction: Interaction, name: string, search: Search): Promise<UiNode | undefined> {
  const { show } = interaction.ctx;
  const near = await itemsOf(interaction, search, searchWords(name));
  const named = near.filter((item) =>
    [item.name, item.text ?? item.name, ...(item.cells ?? [])].some((text) => foldName(text) === foldName(name)),
  );
  const exact = named.filter((item) => bareName(item.name) === bareName(name));
  const whole = named.filter((item) => foldName(item.name) === foldName(name));
  const found = [exact, whole].find((items) => items.length > 0) ?? named;
  const areAlike = found.every(
    (item) => (item.role === "option" || MENU_ITEMS.includes(item.role)) && foldName(item.name) === foldName(found[0]?.name ?? ""),
  );
  if (found.length > 1 && !areAlike) {
    const listed = found.slice(0, 5).map((item) => show.placed(item));
    throw new PalpaError("ambiguous", `${found.length} items are named ${show.text(name)}. Select one by its ref: ${listed.join(", ")}.`);
  }
  // Of equally named menu items, the one in the menu that opened last is meant.
  const item = search.except?.length ? found.at(-1) : found[0];
  return item ?? (search.hidden ? (await itemsOf(interaction, search)).find(({ props }) => props?.value === name) : undefined);
}

/** The same, waited for, since lists fill late. */
export async function itemNamed(interaction: Interaction, name: string, search: Search): Promise<UiNode> {
  const { ctx, request } = interaction;
  const { scope } = search;
  const item = await ctx.until(request.timeoutMs, () => itemNow(interaction, name, search));
  if (item && has(item, "disabled"))
    throw new PalpaError("disabled", `${ctx.show.brief(item)} is disabled. Choose another, or do what enables it.`);
  if (item) return item;
  const offered = (await itemsOf(interaction, search)).sort((a, b) => nameDistance(name, a.name) - nameDistance(name, b.name)).slice(0, 10);
  const listed = offered.map((each) => ctx.show.text(each.name, 60)).join(", ");
  throw new PalpaError(
    "not_found",
    `There is no item ${ctx.show.text(name)}${scope ? ` in ${ctx.show.brief(scope)}` : ""}. ${listed ? `Choose from ${listed}.` : "Take a snapshot to see what is offered."}`,
  );
}
