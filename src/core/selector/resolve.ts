import type { AppContext } from "../call/app-context.ts";
import { PalpaError } from "../errors.ts";
import { blindSpotWords, inconclusiveError } from "../format/blind-spots.ts";
import { ancestorsOf, has, isControl, isDialog, type UiNode } from "../model/node.ts";
import { bareName, nameDistance } from "../text/names.ts";
import { holdsState } from "./match.ts";
import { type Selector, soleRef } from "./parse.ts";
import { checkProperties } from "./properties.ts";
import { query, withRoles } from "./query.ts";
import { stableSelector } from "./stable-selector.ts";

export type Preference = (node: UiNode) => boolean;

const LISTED = 5;

function narrowed(nodes: UiNode[], preferences: Preference[]): UiNode[] {
  return preferences.reduce((left, prefer) => {
    const preferred = left.filter(prefer);
    return preferred.length > 0 ? preferred : left;
  }, nodes);
}

/** Of several matches, those that can take the action, and then those in the exact case. */
export function preferred(nodes: UiNode[], selector: Selector, canTake: Preference[]): UiNode[] {
  const name = selector.parts.at(-1)?.name;
  const inModal: Preference = (node) => [node, ...ancestorsOf(node)].some((above) => has(above, "modal"));
  const inActiveDialog: Preference = (node) => ancestorsOf(node).some((above) => isDialog(above) && has(above, "active"));
  const exactCase: Preference = (node) => name?.kind === "whole" && bareName(node.name) === bareName(name.text);
  const partInCase: Preference = (node) => name?.kind === "part" && node.name.includes(name.text);
  const able = narrowed(nodes, canTake);
  // A toolkit does not always tell that an item takes clicks, so that is no reason to pass it over for another item.
  const isRival = (node: UiNode): boolean =>
    node.role === "listitem" && !has(node, "disabled") && able.some(({ role }) => role === node.role);
  return narrowed(
    nodes.filter((node) => able.includes(node) || isRival(node)),
    [inModal, exactCase, partInCase, inActiveDialog],
  );
}

export async function ambiguousError(ctx: AppContext, selector: Selector, nodes: UiNode[]): Promise<PalpaError> {
  const listed = nodes.slice(0, LISTED);
  const suggestions: string[] = [];
  for (const node of listed) suggestions.push((await stableSelector(ctx, node)).selector);
  const lines = listed.map((node, index) => `  ${suggestions[index]}  (${ctx.show.placed(node)})`);
  if (nodes.length > LISTED) lines.push(`  … ${nodes.length - LISTED} more: find lists them all`);
  return new PalpaError(
    "ambiguous",
    `${selector.source} matches ${nodes.length} elements. Use one of these selectors, or its ref:\n${lines.join("\n")}`,
    { suggestions },
  );
}

/** The nodes whose names or ids come nearest to what a selector asked for. */
export async function nearestTo(ctx: AppContext, selector: Selector): Promise<UiNode[]> {
  // The first part that matches nothing is the one to mend.
  let parts = selector.parts;
  let scope: UiNode[] | undefined;
  for (let length = 1; length < selector.parts.length; length++) {
    const { nodes } = await query(ctx, { ...selector, parts: selector.parts.slice(0, length) });
    parts = selector.parts.slice(0, nodes.length > 0 ? length + 1 : length);
    if (nodes.length === 0) break;
    scope = nodes.slice(0, 20);
  }
  const { name, id, role } = parts.at(-1) ?? {};
  const wanted = name && name.kind !== "pattern" ? name.text : id;
  const sameRole = role ? await withRoles(ctx, [role], { scope, limit: 500 }) : [];
  const nodes = new Map([...sameRole, ...(await withRoles(ctx, undefined, { scope, limit: 1500 }))].map((node) => [node.key, node]));
  const gap = (node: UiNode): number => {
    const spelling = wanted ? Math.min(nameDistance(wanted, node.name), node.id ? nameDistance(wanted, node.id) : 1) : 0.5;
    return spelling + (node.role === role ? -0.25 : 0) + (isControl(node) ? -0.1 : 0.05);
  };
  const ranked = [...nodes.values()]
    .filter((node) => (node.name || node.id) && !has(node, "label"))
    .map((node) => ({ node, gap: gap(node) }))
    .sort((a, b) => a.gap - b.gap);
  const distinct = new Map(ranked.reverse().map((entry) => [`${entry.node.role} ${entry.node.name}`, entry]));
  const best = [...distinct.values()].sort((a, b) => a.gap - b.gap);
  const near = best.filter((entry) => entry.gap < 0.5);
  return (near.length > 0 ? near : best).slice(0, LISTED).map(({ node }) => node);
}

/** Whether a node could be what a selector's last part meant, under a slightly different name or id. */
export function isAlike({ parts }: Selector, node: UiNode): boolean {
  const { name, id, role = node.role } = parts.at(-1) ?? {};
  const wanted = name && name.kind !== "pattern" ? name.text : id;
  if (!wanted || role !== node.role) return false;
  const gap = Math.min(nameDistance(wanted, node.name), nameDistance(wanted, node.id ?? ""));
  // The very same name is another row's control, and text that differs is a wrong result.
  return gap < 0.5 && (gap > 0 || parts.length === 1) && (isControl(node) || node.role === "heading" || id !== undefined);
}

/** Why a selector matches nothing: it is hidden, a dialog is in the way, or it is not there. */
export async function missError(ctx: AppContext, selector: Selector): Promise<PalpaError> {
  await checkProperties(ctx, selector);
  const all = await query(ctx, selector, { hidden: true });
  const [hidden] = all.nodes;
  if (hidden && has(hidden, "hidden")) return hiddenError(ctx, hidden);
  if (hidden && has(hidden, "covered"))
    return new PalpaError(
      "covered",
      `${ctx.show.placed(hidden)} is there, but wholly under something else. Close that or wait for it to go.`,
    );
  const unseen = all.blindSpots.filter(({ kind, node }) => kind !== "untold" && !(node && has(node, "hidden")));
  if (unseen.some(({ kind }) => kind === "unanswered")) return inconclusiveError(ctx.show, `whether ${selector.source} is there`, unseen);
  const sweepHint = unseen.some(({ kind }) => kind === "unrendered") ? " The action scroll with this selector looks through them." : "";
  const limits = unseen.length > 0 ? ` in what was seen: ${blindSpotWords(ctx.show, unseen).join("; ")}.${sweepHint}` : ".";
  const nearest = await nearestTo(ctx, selector);
  const modal = nearest.flatMap((node) => [node, ...ancestorsOf(node)]).find((node) => isDialog(node) && has(node, "modal"));
  const byId = selector.parts.at(-1)?.id !== undefined;
  const names = nearest.map((node) => `${ctx.show.brief(node, 60)}${byId && node.id ? ` id=${ctx.show.text(node.id)}` : ""}`);
  const isRoleWord = selector.parts[0]?.role === selector.source && nearest.some(({ name }) => name.toLowerCase() === selector.source);
  const hints = [
    isRoleWord ? `${selector.source} is a role here. For the name, write "${selector.source}" in quotes.` : "",
    names.length > 0 ? `Nearest: ${names.join(", ")}.` : "",
    modal ? `${ctx.show.brief(modal)} is open.` : "",
    "Use one of those, or take a snapshot.",
  ];
  const suggestions = nearest.map((node) => ctx.show.withoutRefs.brief(node));
  const alike = suggestions[nearest.findIndex((node) => isAlike(selector, node))];
  return new PalpaError(
    "not_found",
    `Nothing matches ${selector.source}${limits} ${names.length > 0 ? hints.filter(Boolean).join(" ") : "Take a snapshot to see what is there."}`,
    { suggestions, alike },
  );
}

export function hiddenError(ctx: AppContext, node: UiNode): PalpaError {
  const closed = ancestorsOf(node).find((above) => has(above, "collapsed"));
  const usual =
    node.role === "window" ? "Use window focus first." : "Open the tab, menu or section that holds it first, or hover over that.";
  const next = closed ? `Expand ${ctx.show.brief(closed)} first.` : usual;
  return new PalpaError("hidden", `${ctx.show.placed(node)} is there but not shown. ${next}`);
}

/** An app may draw a bar twice in one place, so that a person sees one. Gives the copy on top. */
async function uppermostOfTwins(ctx: AppContext, nodes: UiNode[]): Promise<UiNode | undefined> {
  const looks = new Set(nodes.map(({ role, name, bounds }) => JSON.stringify([role, name, bounds])));
  if (nodes.length > 2 || looks.size > 1 || nodes.some((node) => !node.bounds || has(node, "hidden") || has(node, "offscreen")))
    return undefined;
  const reachable: UiNode[] = [];
  for (const node of nodes) if ("point" in ((await ctx.ask((driver) => driver.reach(node))) ?? {})) reachable.push(node);
  return reachable.length === 1 ? reachable[0] : undefined;
}

/** The one node that a selector means now, or nothing where it matches none. */
export async function resolveNow(
  ctx: AppContext,
  selector: Selector,
  options: { canTake?: Preference[]; hidden?: boolean; reading?: boolean; scope?: UiNode[] } = {},
): Promise<UiNode | undefined> {
  const { nodes } = await query(ctx, selector, options);
  const left = nodes.length > 1 ? preferred(nodes, selector, [(node) => holdsState(node, "visible"), ...(options.canTake ?? [])]) : nodes;
  if (left.length <= 1) return left[0];
  const uppermost = await uppermostOfTwins(ctx, left);
  if (!uppermost) throw await ambiguousError(ctx, selector, left);
  return uppermost;
}

/** The one node that a reader means. A selector waits for it, and a ref answers at once. */
export async function resolveToRead(
  ctx: AppContext,
  selector: Selector,
  options: { hidden?: boolean; timeoutMs?: number; canTake?: Preference[] } = {},
): Promise<UiNode> {
  const waitMs = soleRef(selector) ? 0 : (options.timeoutMs ?? ctx.call.timeouts.timeout_ms);
  const node = await ctx.until(waitMs, () => resolveNow(ctx, selector, { ...options, reading: true }));
  if (!node) throw await missError(ctx, selector);
  return node;
}
