// What can be done on the screen as it is now.
import type { AppContext } from "../core/call/app-context.ts";
import type { Tree } from "../core/model/driver.ts";
import type { UiNode } from "../core/model/node.ts";
import { ancestorsOf, flatten, has, isControl, isDialog } from "../core/model/node.ts";
import type { Selector } from "../core/selector/parse.ts";
import { query, withRoles } from "../core/selector/query.ts";
import { clip, quote } from "../core/text/quoting.ts";
import { lookAt } from "../core/view/snapshot.ts";

/** On a server that cannot be confined, these could do lasting harm. */
const DESTRUCTIVE =
  /\b(delete|remove|erase|destroy|wipe|purge|drop|trash|discard|reset|revoke|deactivate|unsubscribe|uninstall|pay|buy|purchase|check ?out|place order|transfer|(log|sign)[ -]?(out|off)|shut ?down|close account|cancel (account|subscription|order))\b|löschen|abmelden|supprimer|eliminar/i;
const MOST_OPTIONS = 12;
/** Rows of one list are alike, so only the first few are tried. */
const ROWS_TRIED = 3;

export interface Control {
  /** The same on every visit. */
  id: string;
  node: UiNode;
  kind: "click" | "toggle" | "field" | "choice";
  /** Why it is left alone. */
  spared?: string;
}

export interface Screen {
  id: string;
  title: string;
  url?: string;
  controls: Control[];
  /** A dialog or a menu is open, which Escape may leave. */
  isModal: boolean;
}

const steady = (text: string): string => clip(text.replace(/\d+/g, "#"), 60);

function kindOf(node: UiNode): Control["kind"] | undefined {
  if (has(node, "disabled") || has(node, "readonly") || ["scrollbar", "separator", "listbox", "terminal"].includes(node.role))
    return undefined;
  if (node.role === "combobox" && node.native?.includes("select")) return "choice";
  if (has(node, "editable") || node.role === "slider") return node.role.endsWith("cell") ? undefined : "field";
  if (["checkbox", "switch", "radio"].includes(node.role)) return "toggle";
  const isHeld = node.role === "tab" && has(node, "selected");
  return isControl(node) && !isHeld && node.props?.type !== "file" ? "click" : undefined;
}

/** The nodes that input can reach: those of an open menu, or else of the top modal dialog, or else all. */
function reachableIn(tree: Tree): { nodes: UiNode[]; top?: UiNode } {
  const all = flatten(tree.nodes);
  const menus = all.filter(
    (node) => (node.role === "menu" && has(node, "modal")) || (node.role === "menuitem" && has(node, "expanded") && node.children?.length),
  );
  const modals = all.filter((node) => has(node, "modal"));
  const top = menus[0] ?? modals.findLast((node) => has(node, "active")) ?? modals.at(-1);
  return { nodes: top ? [...new Set(flatten((menus.length > 0 ? menus : [top]).flatMap((each) => each.children ?? [])))] : all, top };
}

export async function screenOf(ctx: AppContext, avoid: Selector[]): Promise<Screen> {
  const tree = await lookAt(ctx);
  const { nodes, top } = reachableIn(tree);
  const avoided = new Set<string>();
  for (const selector of tree.blockedByDialog ? [] : avoid) for (const { key } of (await query(ctx, selector)).nodes) avoided.add(key);
  const counts = new Map<string, number>();
  const controls = nodes.flatMap((node): Control[] => {
    const kind = kindOf(node);
    if (!kind) return [];
    const around = ancestorsOf(node);
    const isItem = ["row", "option", "listitem"].includes(node.role);
    const place = around.find((above) => above.name && !above.cells && above.role !== "window" && !above.role.endsWith("cell"))?.name;
    const like = `${node.role}${isItem ? "" : ` ${quote(steady(node.name) || node.id || node.props?.icon || "")}`}${place ? ` in ${quote(steady(place))}` : ""}`;
    const nth = (counts.get(like) ?? 0) + 1;
    counts.set(like, nth);
    if (nth > (node.role === "option" ? MOST_OPTIONS : around.some(({ cells }) => cells) || isItem ? ROWS_TRIED : 2 * MOST_OPTIONS))
      return [];
    const words = [
      node.name,
      node.id,
      node.props?.icon,
      node.props?.href,
      top && isDialog(top) && !/^(cancel|no|close)$/i.test(node.name) ? top.name : "",
    ]
      .join(" ")
      .replace(/[_/-]/g, " ");
    const spared = [node, ...around].some(({ key }) => avoided.has(key))
      ? "avoid matches it"
      : ctx.app.driver.browser && kind === "click" && DESTRUCTIVE.test(words)
        ? "its name says that it could do harm"
        : undefined;
    return [{ id: nth > 1 ? `${like} ${nth}` : like, node, kind, spared }];
  });
  const path = tree.url && URL.canParse(tree.url) ? steady(new URL(tree.url).pathname) : "";
  // Rows, options and tree items come and go on one screen, so they are no part of its identity.
  const fixed = nodes.filter(
    (node) =>
      isControl(node) &&
      ![node, ...ancestorsOf(node)].some(
        ({ cells, role }) => (cells && !role.endsWith("dialog")) || role === "option" || role === "treeitem",
      ),
  );
  const id = [path, ...new Set(fixed.map(({ role, name }) => `${role} ${steady(name)}`))].join("\n");
  const tab = nodes.findLast((node) => node.role === "tab" && has(node, "selected"))?.name;
  const heading = nodes.find(({ role }) => role === "heading")?.name;
  return {
    id,
    title: [top?.name || (top ? top.role : tree.title), tab ?? heading].filter(Boolean).join(": "),
    url: tree.url,
    controls,
    isModal: top !== undefined,
  };
}

/** The names of a closed combo box's options. */
export async function optionsOf(ctx: AppContext, box: UiNode): Promise<string[]> {
  const options = await withRoles(ctx, ["option"], { scope: [box], hidden: true, limit: MOST_OPTIONS });
  return options.filter((option) => option.name && !option.withheld && !has(option, "disabled")).map(({ name }) => name);
}
