// What can be done on the screen as it is now.
import type { AppContext } from "../core/call/app-context.ts";
import type { Tree } from "../core/model/driver.ts";
import type { UiNode } from "../core/model/node.ts";
import { ancestorsOf, flatten, has, isCheckable, isControl, isDialog, isItem } from "../core/model/node.ts";
import type { Selector } from "../core/selector/parse.ts";
import { query, withRoles } from "../core/selector/query.ts";
import { clip, quote } from "../core/text/quoting.ts";
import { lookAt } from "../core/view/snapshot.ts";

/** On a server that cannot be confined, these could do lasting harm. */
const DESTRUCTIVE =
  /\b(delete|remove|erase|destroy|wipe|purge|drop|trash|discard|reset|revoke|deactivate|unsubscribe|uninstall|pay|buy|purchase|check ?out|place order|transfer|(log|sign)[ -]?(out|off)|shut ?down|close account|cancel (account|subscription|order))\b|löschen|abmelden|supprimer|eliminar/i;
const ACCEPTS = /^(ok|yes|save|apply|submit|send|done|confirm|continue|next|finish)\b/i;
const DISMISSES = /^(cancel|no|close)$/i;
/** How many of the buttons beside a field are taken to act on it. */
const NEAR_BUTTONS = 3;
const MOST_OPTIONS = 12;
/** Rows of one list are alike, so only the first few are tried. */
const ROWS_TRIED = 3;

export interface Control {
  /** The same on every visit. */
  id: string;
  node: UiNode;
  kind: "click" | "toggle" | "field" | "choice";
  /** Shared by controls that likely run the same code: the items of a list, links within a page, or those with one id. */
  family: string;
  /** Shared by radio buttons that exclude each other. */
  group: string;
  /** For a button that ends a form or a dialog. */
  ending?: "accept" | "dismiss";
  /** Why it is left alone. */
  spared?: string;
}

export interface Screen {
  id: string;
  title: string;
  /** Its title and its page, without their numbers. */
  caption: string;
  url?: string;
  controls: Control[];
  /** A dialog or a menu is open, which Escape may leave. */
  isModal: boolean;
}

/** Without its numbers, and the star of a changed document. */
const steady = (text: string): string => clip(text.replace(/\d+/g, "#").replace(/\*$/, ""), 60);

const isCommand = ({ role, parent }: UiNode): boolean => role === "button" || (role === "menuitem" && parent?.role !== "menubar");

function endingOf(node: UiNode): Control["ending"] {
  if (node.role !== "button") return undefined;
  if (DISMISSES.test(node.name)) return "dismiss";
  return has(node, "default") || ACCEPTS.test(node.name) ? "accept" : undefined;
}

function kindOf(node: UiNode): Control["kind"] | undefined {
  if (has(node, "disabled") || has(node, "readonly") || ["scrollbar", "separator", "listbox", "terminal"].includes(node.role))
    return undefined;
  if (node.role === "combobox" && node.native?.includes("select")) return "choice";
  if (node.role.endsWith("cell") && has(node, "editable")) return undefined;
  if ((has(node, "editable") && !isItem(node)) || node.role === "slider") return "field";
  if (["checkbox", "switch", "radio"].includes(node.role) || node.toggles || isCheckable(node)) return "toggle";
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
  const radioGroups = new Map<UiNode | undefined, string>();
  const controls = nodes.flatMap((node): Control[] => {
    const kind = kindOf(node);
    if (!kind) return [];
    const around = ancestorsOf(node);
    const isAnonymous = isItem(node) && node.role !== "treeitem";
    const place = around.find((above) => above.name && !above.cells && above.role !== "window" && !above.role.endsWith("cell"))?.name;
    const like = `${node.role}${isAnonymous ? "" : ` ${quote(steady(node.name) || node.id || node.props?.icon || "")}`}${place ? ` in ${quote(steady(place))}` : ""}`;
    const nth = (counts.get(like) ?? 0) + 1;
    counts.set(like, nth);
    if (nth > (node.role === "option" ? MOST_OPTIONS : around.some(({ cells }) => cells) || isAnonymous ? ROWS_TRIED : 2 * MOST_OPTIONS))
      return [];
    const words = [
      node.name,
      node.id,
      node.props?.icon,
      node.props?.href,
      top && isDialog(top) && !DISMISSES.test(node.name) ? top.name : "",
    ]
      .join(" ")
      .replace(/[_/-]/g, " ");
    const spared = [node, ...around].some(({ key }) => avoided.has(key))
      ? "avoid matches it"
      : ctx.app.driver.browser && (kind === "click" || kind === "toggle") && DESTRUCTIVE.test(words)
        ? "its name says that it could do harm"
        : undefined;
    const id = nth > 1 ? `${like} ${nth}` : like;
    const isRadio = node.role.endsWith("radio");
    if (isRadio && !radioGroups.has(node.parent)) radioGroups.set(node.parent, id);
    const ending = endingOf(node);
    const likeness = node.id && !ending ? `${node.role} ${steady(node.id)}` : kind === "click" || isRadio || node.name ? like : id;
    const family = node.role === "link" && !node.hasMainAction && ctx.app.driver.browser ? "link within the page" : likeness;
    return [{ id, node, kind, family, group: (isRadio && radioGroups.get(node.parent)) || id, ending, spared }];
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
  const title = [top?.name || (top ? top.role : tree.title), tab ?? heading].filter(Boolean).join(": ");
  return { id, title, caption: `${path} ${title.replace(/\d+/g, "#")}`, url: tree.url, controls, isModal: top !== undefined };
}

/** The buttons that likely act on a field or a setting: the nearest few, and the nearest that accepts a form. */
export function buttonsFor(control: Control, { controls }: Screen): Control[] {
  const [around, at] = [new Set(ancestorsOf(control.node)), controls.indexOf(control)];
  const nearest = controls
    .map((each, index) => ({ each, distance: Math.abs(index - at) }))
    .filter(({ each: { kind, node, ending } }) => kind === "click" && ending !== "dismiss" && isCommand(node))
    .map((button) => ({ ...button, shared: ancestorsOf(button.each.node).filter((above) => around.has(above)).length }))
    .sort((a, b) => b.shared - a.shared || a.distance - b.distance)
    .map(({ each }) => each);
  const accepting = nearest.find(({ ending }) => ending === "accept");
  return nearest.filter((each, index) => index < NEAR_BUTTONS || each === accepting);
}

/** The names of a closed combo box's options. */
export async function optionsOf(ctx: AppContext, box: UiNode): Promise<string[]> {
  const options = await withRoles(ctx, ["option"], { scope: [box], hidden: true, limit: MOST_OPTIONS });
  return options.filter((option) => option.name && !option.withheld && !has(option, "disabled")).map(({ name }) => name);
}
