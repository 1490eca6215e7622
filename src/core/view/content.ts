import type { AppContext } from "../call/app-context.ts";
import { PalpaError } from "../errors.ts";
import { inconclusiveError } from "../format/blind-spots.ts";
import { LIMITS } from "../limits.ts";
import type { BlindSpot, ShownText } from "../model/blind-spots.ts";
import type { RowPage } from "../model/capabilities.ts";
import type { Driver } from "../model/driver.ts";
import type { UiNode } from "../model/node.ts";
import { flatten, has, isControl } from "../model/node.ts";
import { squeeze } from "../text/squeeze.ts";

const TEXT_ROWS = 1000;
/** A driver may cut a value in a tree from this length on. */
const MAY_BE_CUT = 400;

/** Whether `read` gives this node's content as rows. */
export function hasRows(node: UiNode): boolean {
  return node.total !== undefined || ["table", "grid", "treegrid", "list", "listbox", "tree"].includes(node.role);
}

/** The value that a control draws as text. A slider draws none, and a password only dots. */
export function drawnValueOf(node: UiNode): string {
  const isGauge =
    ["slider", "scrollbar", "meter", "group", "tablist", "tabpanel"].includes(node.role) ||
    (node.role === "progressbar" && !Number.isNaN(Number(node.value)));
  return isGauge || has(node, "password") ? "" : (node.value ?? "");
}

export function textsOf(node: UiNode): string[] {
  if (node.role === "row" && node.cells) return [node.cells.join("\t")];
  // A header's value is the order in which it sorts.
  if (node.role.endsWith("header") && node.parent?.role !== "row") return [node.text ?? node.name];
  if (node.role === "cell" && node.parent?.cells?.includes(node.value ?? node.name)) return [];
  const isInRow = node.parent?.role === "row" && node.parent.cells !== undefined && !isControl(node);
  const namedByLabel = node.value !== undefined;
  if (isInRow || namedByLabel || node.isNamedByHint) return [drawnValueOf(node)];
  return [node.cells && node.children?.length ? cellsLeftOut(node, node.cells).join(" ") : (node.text ?? node.name)];
}

export function textsIn(nodes: UiNode[]): Pick<ShownText, "text" | "restyled"> {
  const joined = (texts: string[]): string => texts.filter(Boolean).join("\n");
  const isRestyled = nodes.some(({ restyled }) => restyled !== undefined);
  return {
    text: joined(nodes.flatMap(textsOf)),
    restyled: isRestyled ? joined(nodes.flatMap((node) => node.restyled ?? textsOf(node))) : undefined,
  };
}

/** An item's children may repeat all its texts, some or none. The rows of a branch have their own. */
function cellsLeftOut({ children = [] }: UiNode, cells: string[]): string[] {
  const inner = flatten(children.filter(({ index }) => index === undefined)).flatMap(textsOf);
  const repeated = squeeze(inner.join(" "));
  return cells.filter((cell) => !repeated.includes(squeeze(cell)));
}

/** The rows that count towards a node's `total`. Those of a branch count towards its own. */
function ownRowsIn({ children = [] }: UiNode): UiNode[] {
  return children.flatMap((child) => [
    ...(child.index === undefined ? [] : [child]),
    ...(child.total === undefined ? ownRowsIn(child) : []),
  ]);
}

/** What a text made of these nodes leaves out: rows that are not among them, and windows and editors that have nothing but pixels. */
export function gapsIn(nodes: UiNode[]): BlindSpot[] {
  const says = (node: UiNode): boolean =>
    !has(node, "pixels") && Boolean(node.name || node.role === "document" || node.value !== undefined || node.total !== undefined);
  return nodes.flatMap((node): BlindSpot[] => {
    const rows = node.total === undefined ? [] : ownRowsIn(node);
    if ((node.lazy || rows.length < (node.total ?? 0)) && !has(node, "collapsed")) return [{ kind: "unread", node }];
    if (node.role === "textbox" && has(node, "pixels")) return [{ kind: "pixels", node }];
    return node.role === "window" && !flatten(node.children ?? []).some(says) ? [{ kind: "pixels", node }] : [];
  });
}

/** The text that a node, or the whole app, shows. */
export async function textOf(ctx: AppContext, root: UiNode | undefined, purpose: "read" | "match"): Promise<ShownText> {
  return ctx.ask((driver) => driver.text?.(root, purpose) ?? textFromTree(driver, root));
}

/** For a driver that has no text of its own. */
export async function textFromTree(driver: Driver, root: UiNode | undefined, maxNodes: number = LIMITS.candidates): Promise<ShownText> {
  const fresh = root?.value === undefined ? undefined : await driver.inspect(root.key);
  if (fresh) return { text: has(fresh, "password") ? "" : (fresh.value ?? ""), blindSpots: [] };
  if (root?.isNamedByHint) return { text: root.name, blindSpots: [] };
  const tree = await driver.tree({ root, hidden: false, maxNodes, maxRows: TEXT_ROWS, forText: true });
  if (tree.cut && maxNodes < LIMITS.allCandidates) return textFromTree(driver, root, maxNodes * 5);
  const nodes = flatten(tree.nodes);
  for (const node of nodes) if ((node.value?.length ?? 0) >= MAY_BE_CUT) node.value = (await driver.inspect(node.key))?.value;
  const capped: BlindSpot[] = tree.cut ? [{ kind: "capped", node: root }] : [];
  return { ...textsIn(nodes), blindSpots: [...tree.blindSpots, ...capped, ...gapsIn(nodes)] };
}

export async function rowsOf(ctx: AppContext, node: UiNode, offset: number, limit: number): Promise<RowPage> {
  if (!hasRows(node)) throw new PalpaError("bad_input", `${ctx.show.brief(node)} has no rows. Read its text, or target a table or a list.`);
  const own = ctx.app.driver.rows?.bind(ctx.app.driver);
  // A list that renders only what is in view has to be scrolled through, which takes time.
  if (own) return ctx.ask(() => own(node, offset, limit), 30_000);
  const { candidates } = LIMITS;
  const { nodes, blindSpots } = await ctx.ask((driver) =>
    driver.tree({ root: node, hidden: false, maxNodes: candidates, maxRows: candidates }),
  );
  const [root] = flatten(nodes);
  const rows = root?.children ?? [];
  return { headers: root?.headers ?? [], total: rows.length, rows: rows.slice(offset, offset + limit), blindSpots };
}

/** The node with its `value`, which some code editors give only on demand. */
export async function withValue(ctx: AppContext, node: UiNode): Promise<UiNode> {
  if (!node.codeEditor || node.value !== undefined) return node;
  const { text, blindSpots } = await textOf(ctx, node, "read");
  if (blindSpots.length > 0) throw inconclusiveError(ctx.show, `what ${ctx.show.brief(node)} holds`, blindSpots);
  return { ...node, value: text };
}
