import type { AppContext } from "../call/app-context.ts";
import { hasCode, PalpaError } from "../errors.ts";
import { ancestorsOf, canBeChecked, flatten, has, isExpandable, type UiNode } from "../model/node.ts";
import { matching, rolesFor } from "../selector/match.ts";
import type { Condition, Selector, SelectorPart, TextTest } from "../selector/parse.ts";
import { query, withRoles } from "../selector/query.ts";
import { lookAt } from "../view/snapshot.ts";

// A node may show a state that it does not tell. Its silence must not pass for a denial.

const PLAIN = ["text", "button", "heading", "cell", "generic", "link", "group"];
const DRAWN_AS_TABS = ["tab", "button", "link", "generic", "menuitem"];

/** In pixels: the current tab may have a border that the others lack. */
const BORDER = 4;

function areInLine({ bounds: a }: UiNode, { bounds: b }: UiNode): boolean {
  if (!a || !b || Math.abs(a.height - b.height) > BORDER) return false;
  return Math.abs(a.y - b.y) <= BORDER || (a.x === b.x && a.width === b.width);
}

/** Whether the node is the one that looks different in a row or a column of its like, none of which is selected. */
async function standsOutOfStrip(ctx: AppContext, node: UiNode): Promise<boolean> {
  if (!DRAWN_AS_TABS.includes(node.role)) return false;
  const root = ancestorsOf(node).find(({ role }) => role !== "listitem");
  const strip = flatten((await lookAt(ctx, { root })).nodes).filter((each) => each.role === node.role && areInLine(each, node));
  if (strip.some((each) => has(each, "selected"))) return false;
  const othersLooks = new Set(strip.filter((each) => each.key !== node.key && !has(each, "disabled")).map(({ look }) => look));
  return othersLooks.size === 1 && !othersLooks.has(strip.find(({ key }) => key === node.key)?.look);
}

async function isUntold(ctx: AppContext, node: UiNode, state: string): Promise<boolean> {
  if (state.endsWith("checked")) return !canBeChecked(node);
  if (ancestorsOf(node).some(({ textGrid }) => textGrid)) return state !== "selected";
  if (state === "selected") return !has(node, "selected") && standsOutOfStrip(ctx, node);
  // A leaf is neither, and a menu's button may tell only that it is open.
  const isKnown = isExpandable(node) || node.hasPopup || node.parent?.role === "treeitem";
  return (state === "expanded" || state === "collapsed") && PLAIN.includes(node.role) && !isKnown;
}

/** The error for a claim about a state that this node does not tell. */
export async function untoldState(ctx: AppContext, node: UiNode, state: string): Promise<PalpaError | undefined> {
  if (node.role === "combobox" && state === "selected" && !has(node, "selected"))
    return new PalpaError("bad_input", `${ctx.show.brief(node)} is never selected itself. Expect its value.`);
  if (!(await isUntold(ctx, node, state))) return undefined;
  return new PalpaError(
    "bad_input",
    node.role === "text" && state.endsWith("checked")
      ? `${ctx.show.brief(node)} is only text, which is never checked. Target the box or the switch.`
      : `${ctx.show.brief(node)} tells no such state. Expect what follows from it, or compare a screenshot.`,
  );
}

const MOST_ASKED = 5;

/** The error for a test of these cells' column, where they have none or their tables have none of that name. */
async function untoldColumn(ctx: AppContext, cells: UiNode[], test: TextTest): Promise<PalpaError | undefined> {
  const [first] = cells;
  if (!first) return undefined;
  if (cells.every(({ props }) => props?.column === undefined))
    return new PalpaError("bad_input", `${ctx.show.placed(first)} is under no header that palpa knows. Leave the column out.`);
  const tables = await withRoles(ctx, [...rolesFor("table"), "tree"]);
  const headers = [...new Set(tables.flatMap((table) => table.headers ?? []))];
  const columns = headers.map((column): UiNode => ({ ...first, props: { column } }));
  const conditions = [{ negated: false, property: "column", test }];
  if (headers.length === 0 || test.kind === "pattern" || matching(columns, { conditions }, true).length > 0) return undefined;
  const known = headers.map((header) => ctx.show.text(header)).join(", ");
  return new PalpaError("bad_input", `There is no column ${ctx.show.text(test.text)}. The columns are ${known}.`);
}

async function untoldCondition(ctx: AppContext, nodes: UiNode[], condition: Condition): Promise<PalpaError | undefined> {
  if ("property" in condition) return untoldColumn(ctx, nodes, condition.test);
  // A name alone also matches the label of the control that tells the state.
  if (condition.state !== "selected" && nodes.some(canBeChecked)) return undefined;
  for (const node of nodes.slice(0, MOST_ASKED)) {
    const error = await untoldState(ctx, node, condition.state);
    if (error) return error;
  }
  return undefined;
}

/** A cell is also named by its row, and a role is enough to say what might be checked. */
function namesSomething(parts: SelectorPart[], condition: Condition): boolean {
  const isNamed = ({ name, id, ref }: SelectorPart): boolean => Boolean(name ?? id ?? ref);
  if ("property" in condition) return parts.some(isNamed);
  return parts.slice(-1).some((part) => isNamed(part) || (part.role !== undefined && condition.state !== "selected"));
}

/** Refuses a selector that matches, or with `isAbsent` does not, only because what it names does not tell a state or its column. */
export async function refuseUntoldConditions(ctx: AppContext, selector: Selector, isAbsent: boolean): Promise<void> {
  const mayBeUntold = (condition: Condition): boolean =>
    condition.negated !== isAbsent &&
    ("state" in condition ? /^selected$|checked$/.test(condition.state) : condition.property === "column");
  for (const [at, part] of selector.parts.entries())
    for (const condition of part.conditions.filter(mayBeUntold)) {
      const without = { ...part, nth: undefined, conditions: part.conditions.filter((each) => each !== condition) };
      const parts = [...selector.parts.slice(0, at), without];
      if (!namesSomething(parts, condition)) continue;
      const props = "property" in condition ? ["column"] : [];
      const { nodes } = await query(ctx, { ...selector, parts }, { reading: true, props }).catch((error: unknown) =>
        hasCode(error, "stale") ? { nodes: [] } : Promise.reject(error),
      );
      const error = await untoldCondition(ctx, nodes, condition);
      if (error) throw error;
    }
}
