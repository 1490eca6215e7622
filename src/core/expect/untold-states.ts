import type { AppContext } from "../call/app-context.ts";
import { hasCode, PalpaError } from "../errors.ts";
import { ancestorsOf, flatten, has, isCheckable, type UiNode } from "../model/node.ts";
import type { Condition, Selector } from "../selector/parse.ts";
import { query } from "../selector/query.ts";
import { lookAt } from "../view/snapshot.ts";

// A node may show a state that it does not tell. Its silence must not pass for a denial.

const NEVER_CHECKED = ["text", "button", "heading", "cell", "generic", "link", "menuitem"];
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

/** The error for a claim about a state that this node does not tell. */
export async function untoldState(ctx: AppContext, node: UiNode, state: string): Promise<PalpaError | undefined> {
  if (node.role === "combobox" && state === "selected" && !has(node, "selected"))
    return new PalpaError("bad_input", `${ctx.show.brief(node)} is never selected itself. Expect its value.`);
  const isUntold = state.endsWith("checked")
    ? NEVER_CHECKED.includes(node.role) && !isCheckable(node) && !node.toggles
    : state === "selected" && !has(node, "selected") && (await standsOutOfStrip(ctx, node));
  if (!isUntold) return undefined;
  return new PalpaError(
    "bad_input",
    node.role === "text"
      ? `${ctx.show.brief(node)} is only text, which is never checked. Target the box or the switch.`
      : `${ctx.show.brief(node)} tells no such state. Expect what follows from it, or compare a screenshot.`,
  );
}

const MOST_ASKED = 5;

async function untoldCondition(ctx: AppContext, nodes: UiNode[], condition: Condition): Promise<PalpaError | undefined> {
  const [first] = nodes;
  if ("property" in condition)
    return first && nodes.every(({ props }) => props?.column === undefined)
      ? new PalpaError("bad_input", `${ctx.show.placed(first)} is under no header that palpa knows. Leave the column out.`)
      : undefined;
  const errors: (PalpaError | undefined)[] = [];
  for (const node of nodes.slice(0, MOST_ASKED)) errors.push(await untoldState(ctx, node, condition.state));
  // A name alone also matches the label of the control that tells the state.
  return condition.state === "selected" || errors.every(Boolean) ? errors.find(Boolean) : undefined;
}

/** Refuses a selector that matches, or with `isAbsent` does not, only because what it names does not tell a state or its column. */
export async function refuseUntoldConditions(ctx: AppContext, selector: Selector, isAbsent: boolean): Promise<void> {
  const mayBeUntold = (condition: Condition): boolean =>
    condition.negated !== isAbsent &&
    ("state" in condition ? /^selected$|checked$/.test(condition.state) : condition.property === "column");
  for (const [at, part] of selector.parts.entries())
    for (const condition of part.name || part.id || part.ref ? part.conditions.filter(mayBeUntold) : []) {
      const without = { ...part, nth: undefined, conditions: part.conditions.filter((each) => each !== condition) };
      const parts = [...selector.parts.slice(0, at), without];
      const props = "property" in condition ? ["column"] : [];
      const { nodes } = await query(ctx, { ...selector, parts }, { reading: true, props }).catch((error: unknown) =>
        hasCode(error, "stale") ? { nodes: [] } : Promise.reject(error),
      );
      const error = await untoldCondition(ctx, nodes, condition);
      if (error) throw error;
    }
}
