import type { AppContext } from "../call/app-context.ts";
import { PalpaError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import type { RowPage } from "../model/capabilities.ts";
import { flatten, has, type UiNode } from "../model/node.ts";

/** Whether `read` gives this node's content as rows. */
export function hasRows(node: UiNode): boolean {
  return node.total !== undefined || ["table", "grid", "treegrid", "list", "listbox", "tree"].includes(node.role);
}

async function wholeTree(ctx: AppContext, root: UiNode | undefined, maxRows: number): Promise<UiNode[]> {
  const tree = await ctx.ask((driver) => driver.tree({ root, hidden: false, maxNodes: LIMITS.candidates, maxRows }));
  return flatten(tree.nodes);
}

function textsOf(node: UiNode): string[] {
  if (node.role === "row" && node.cells) return [node.cells.join("\t")];
  const isInRow = node.parent?.role === "row" && node.parent.cells !== undefined;
  const repeats = node.cells !== undefined && Boolean(node.children?.length);
  const namedByLabel = node.value !== undefined;
  return [isInRow || repeats || namedByLabel ? "" : (node.text ?? node.name), has(node, "password") ? "" : (node.value ?? "")];
}

/** All the text that a node, or the whole app, shows. */
export async function textOf(ctx: AppContext, node: UiNode | undefined, purpose: "read" | "match"): Promise<string> {
  const { driver } = ctx.app;
  const own = driver.text?.bind(driver);
  if (own) return ctx.ask(() => own(node, purpose));
  const fresh = node?.value === undefined ? undefined : await ctx.inspect(node.key);
  const nodes = fresh ? [fresh] : await wholeTree(ctx, node, 1000);
  return nodes.flatMap(textsOf).filter(Boolean).join("\n");
}

export async function rowsOf(ctx: AppContext, node: UiNode, offset: number, limit: number): Promise<RowPage> {
  const { driver } = ctx.app;
  if (!hasRows(node)) throw new PalpaError("bad_input", `${ctx.show.brief(node)} has no rows. Read its text, or target a table or a list.`);
  const own = driver.rows?.bind(driver);
  // A list that renders only what is in view has to be scrolled through, which takes time.
  if (own) return ctx.ask(() => own(node, offset, limit), 30_000);
  const [root] = await wholeTree(ctx, node, LIMITS.candidates);
  const rows = root?.children ?? [];
  return { headers: root?.headers ?? [], total: rows.length, rows: rows.slice(offset, offset + limit) };
}
