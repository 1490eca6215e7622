import type { AppContext } from "../call/app-context.ts";
import type { Filter } from "../model/driver.ts";
import { ancestorsOf, has, ROLES, type UiNode } from "../model/node.ts";
import { isClockLike, leadingCells } from "../refs/identity.ts";
import { squeeze } from "../text/squeeze.ts";
import { filterFor } from "./match.ts";
import { parseSelector, selectorText } from "./parse.ts";
import { query } from "./query.ts";

export interface StableSelector {
  selector: string;
  /** It counts by position, so it breaks when the screen is rearranged. */
  fragile: boolean;
}

// Ids that a framework makes up anew at each run: `:r1:`, `ember123`, `input-48213`, a UUID.
const GENERATED_ID =
  /[:«»]|^_r_|^_.*_\d+$|\d{3,}|^(ember|mui|radix|headlessui|react-select|mat-[a-z-]+|ext-gen|rc_[a-z]+_|ui-id|downshift|pv_id_)-?\d|^(mantine|react-aria)|(^|-)v-\d|[\da-f]{8}-|^qt_|(?<![a-z])(?=[a-f]*\d)[\da-f]{8,}(?![a-z])/i;
/** Random letters and digits, as in `V1StGXR8`: they alternate more than any word's do. Or base64, by its padding. */
const RANDOM_ID = /\d[a-z]+\d+[a-z]|[a-z]\d+[a-z]+\d|[a-z\d+/]{6}={1,2}$/i;
/** Random letters alone soon give a run that few words have. */
const UNSPEAKABLE = /[b-df-hj-np-tv-xz]{5}/;
const DATES = [/\d{4}-\d\d-\d\d/, /\b\d\d?[./]\d\d?[./]\d{4}\b/, /\b\d\d? [a-z]{3,9}\.? \d{4}\b/, /\b[a-z]{3,9}\.? \d\d?, \d{4}\b/];
const WEEKDAY = /(?:\b(?:mon|tue|wed|thu|fri|sat|sun)(?:[a-z]{0,3}day)?\b,? )?/;
/** A time, a date or a count in brackets, which will be another in the next run. */
const CHANGING = new RegExp(
  [/\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]m)?|\b\d+ \w+ ago\b|\(\d+\)/.source, ...DATES.map(({ source }) => WEEKDAY.source + source)].join("|"),
  "i",
);
const LONG_NAME = 80;
/** A second match among the first few candidates rules a selector out, without a search of the whole app. */
const GLANCE = 8;

function byId({ id }: UiNode): string[] {
  if (!id || GENERATED_ID.test(id) || RANDOM_ID.test(id) || id.includes("*")) return [];
  return [`id=${/^[\w.-]+$/.test(id) ? id : selectorText(id)}`];
}

function byName(node: UiNode): string[] {
  const role = ROLES.has(node.role) && node.role !== "generic" && node.role !== "text" ? `${node.role} ` : "";
  if (node.cells && node.role === "row") {
    // A time in a later cell may be a clock. In a leading cell it is what identifies the row.
    const [lead = [], cells = []] = [leadingCells(node.cells).toReversed(), node.cells.filter((cell) => !isClockLike(cell))].map((each) =>
      each.map(squeeze).filter((cell) => cell && cell.length <= LONG_NAME),
    );
    return (
      [...new Set([...lead, ...cells])]
        .slice(0, 3)
        // A number is a part of too many other texts.
        .flatMap((cell) => [...(/\p{L}/u.test(cell) ? [`row ~${selectorText(cell)}`] : []), `row [cell=${selectorText(cell)}]`])
    );
  }
  const name = squeeze(node.name);
  if (!name) return [];
  const lead =
    node.cells?.[0] && node.cells.length > 1
      ? [
          `${role}~${selectorText(squeeze(node.heading ?? node.cells.find((cell) => /\p{L}{3}/u.test(cell)) ?? node.cells[0]).slice(0, LONG_NAME))}`,
        ]
      : [];
  // A tree's first column names its item, and the others describe it.
  const [first = ""] = node.role === "treeitem" && lead.length > 0 ? (node.cells ?? []) : [];
  if (first.length <= LONG_NAME && /[\p{L}\p{N}]/u.test(first) && !CHANGING.test(first))
    lead.unshift(`${role}${selectorText(squeeze(first))}`);
  // The whole name comes last, for where the time or the number is what tells it from its like.
  const [steady = ""] = name
    .split(CHANGING)
    .filter((part) => part && /\p{L}{3}/u.test(part))
    .sort((a, b) => b.length - a.length);
  if (CHANGING.test(name) && steady) lead.push(`${role}~${selectorText(steady.trim().slice(0, LONG_NAME))}`);
  return [...lead, name.length > LONG_NAME ? `${role}~${selectorText(name.slice(0, 50).trim())}` : `${role}${selectorText(name)}`];
}

function byProps({ props = {} }: UiNode, role: string, names: string[]): string[] {
  return names.flatMap((name) => (props[name] ? [`${role} [${name}=${selectorText(props[name].slice(0, 500))}]`] : []));
}

const byIdAndName = (node: UiNode): string[] =>
  UNSPEAKABLE.test(node.id ?? "") ? [...byName(node), ...byId(node)] : [...byId(node), ...byName(node)];

/** The search with which `stableSelector` starts, and most often ends. */
export function firstStableSearch(node: UiNode): Filter[] {
  const [source] = byIdAndName(node);
  return (source ? parseSelector(source).parts : []).map((part) => filterFor(part, { hidden: false, limit: GLANCE, props: [] }));
}

/** The most stable selector that matches this node and no other, as the app is now. */
export async function stableSelector(ctx: AppContext, node: UiNode): Promise<StableSelector> {
  const hidden = has(node, "hidden") || node.revealer !== undefined;
  const isUnique = async (source: string, wanted: UiNode, scope?: UiNode[]): Promise<boolean> => {
    if (ctx.call.secrets.mask(source) !== source) return false;
    const selector = parseSelector(source);
    const glance = await query(ctx, selector, { scope, hidden, limit: GLANCE });
    const { nodes } =
      glance.blindSpots.some(({ kind }) => kind === "capped") && glance.nodes.length < 2
        ? await query(ctx, selector, { scope, hidden })
        : glance;
    return nodes.length === 1 && nodes[0]?.key === wanted.key;
  };
  const firstUnique = async (sources: string[], wanted: UiNode, scope?: UiNode[]): Promise<string | undefined> => {
    for (const source of sources) if (await isUnique(source, wanted, scope)) return source;
    return undefined;
  };
  const role = ROLES.has(node.role) ? node.role : "generic";
  const column = byProps(node, role, ["column"]);
  // Two elements may share an id.
  const own = [...byIdAndName(node), ...byId(node).map((id) => `${role} ${id}`), ...byProps(node, role, ["icon", "href"])];
  const alone = await firstUnique(own, node);
  if (alone) return { selector: alone, fragile: false };

  let nearest: { selector: string; node: UiNode } | undefined;
  for (const group of ancestorsOf(node)
    .filter((above) => !above.role.endsWith("cell"))
    .slice(0, 6)) {
    const sources = [...byIdAndName(group), ...(group.cells ? [] : [group.role].filter((word) => ROLES.has(word) && word !== "generic"))];
    const outer = await firstUnique(
      sources.sort((a, b) => Number(CHANGING.test(a)) - Number(CHANGING.test(b))),
      group,
    );
    if (!outer) continue;
    nearest ??= { selector: outer, node: group };
    const inner = await firstUnique([...column, ...own, role], node, [group]);
    if (inner) return { selector: `${outer} >> ${inner}`, fragile: false };
  }
  const byText = await firstUnique([...(node.text ? [selectorText(squeeze(node.text).slice(0, 500))] : []), role], node);
  if (byText) return { selector: byText, fragile: false };

  const counted = byName(node).at(-1) ?? role;
  const { nodes } = await query(ctx, parseSelector(counted), { hidden, scope: nearest && [nearest.node] });
  const nth = Math.max(1, nodes.findIndex(({ key }) => key === node.key) + 1);
  return { selector: `${nearest ? `${nearest.selector} >> ` : ""}${counted} [nth=${nth}]`, fragile: true };
}
