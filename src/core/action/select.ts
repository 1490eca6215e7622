import { PalpaError } from "../errors.ts";
import { ancestorsOf, has, isControl, type UiNode } from "../model/node.ts";
import { withRoles } from "../selector/query.ts";
import { foldName, searchWords } from "../text/names.ts";
import { chooseInCombo, confirmShown, pick } from "./combo.ts";
import { isChosen, itemNamed, MENU_ITEMS, notSelected } from "./items.ts";
import { CLICKABLE, click } from "./pointer.ts";
import type { Outcome, Recipe, Stroke } from "./request.ts";
import { targetOf } from "./text.ts";
import { isExpandable, setExpanded } from "./toggles.ts";

const ITEMS = ["option", "tab", "radio", "treeitem", "row", "listitem", ...MENU_ITEMS];
const MENU_OPENERS = ["menubar", "menu", "window", "button", "link", ...MENU_ITEMS];
const HOLDERS = ["combobox", "listbox", "list", "tablist", "tree", "table", "grid", "treegrid", "radiogroup", "menubar", "menu"];

const pathOf = (value: string): string[] => value.split(/\s+>\s+/);

async function walkMenu(stroke: Stroke, opener: UiNode | undefined, path: string[]): Promise<Outcome> {
  const passed: UiNode[] = [];
  const ownerOf = (node: UiNode): UiNode | undefined => [node, ...ancestorsOf(node)].find(({ native }) => native?.includes("select"));
  let owner = opener && ownerOf(opener);
  const isItself = opener !== undefined && (!["menubar", "menu", "window"].includes(opener.role) || has(opener, "collapsed"));
  if (isItself) passed.push(opener);
  const names = isItself && path.length > 1 && foldName(path[0] ?? "") === foldName(opener.name) ? path.slice(1) : path;
  // The items of a drop-down that is no menu are the controls that it brings into view.
  const plain =
    isItself && !owner && !MENU_ITEMS.includes(opener.role) && !has(opener, "expanded") ? ["link", "button", "listitem", "generic"] : [];
  const outside: UiNode[] = [];
  for (const words of plain.length > 0 ? [[], ...names.map(searchWords)] : [])
    outside.push(...(await withRoles(stroke.turn, plain, { words })));
  if (isItself && !owner && !has(opener, "expanded")) await click(stroke, opener);
  for (const [index, name] of names.entries()) {
    // A menu may still be sliding open.
    if (!owner && passed.length > 0) await stroke.turn.settle();
    const scope = owner ? (passed.at(-1) ?? opener) : passed.length === 0 ? opener : undefined;
    const item = await itemNamed(stroke, name, {
      roles: [...MENU_ITEMS, "option", ...plain],
      scope,
      hidden: owner !== undefined,
      except: [...passed, ...outside],
      fits: isControl,
    });
    passed.push(item);
    owner ??= ownerOf(item);
    if (!owner && opener && item.role === "option" && index === names.length - 1) {
      if (!(await pick(stroke, opener, item))) return { note: "already selected" };
    } else if (!owner && (index === names.length - 1 || !has(item, "expanded"))) await click(stroke, item);
  }
  if (owner) await stroke.send({ kind: "select", node: owner, items: passed });
  return { note: `chose ${stroke.turn.show.text(passed.map(({ name }) => name).join(" > "))}` };
}

async function confirmChosen(stroke: Stroke, item: UiNode): Promise<Outcome> {
  const { now, passed } = await stroke.readBack(item, (fresh) => isChosen(fresh) || has(fresh, "hidden"));
  if (now && !passed) throw notSelected(stroke, item, now.states.join(" "));
  return {};
}

async function choose(stroke: Stroke, holder: UiNode | undefined, item: UiNode): Promise<Outcome> {
  if (holder?.native?.includes("select")) await stroke.send({ kind: "select", node: holder, items: [item] });
  else if (isChosen(item) && holder?.role !== "combobox") return { note: "already selected" };
  else await click(stroke, item);
  if (MENU_ITEMS.includes(item.role)) return {};
  return holder?.role === "combobox" ? confirmShown(stroke, holder, item) : confirmChosen(stroke, item);
}

async function deliverSelect(stroke: Stroke): Promise<Outcome> {
  const { value } = stroke.request;
  if (value === undefined) {
    const item = targetOf(stroke);
    if (HOLDERS.includes(item.role))
      throw new PalpaError("bad_input", `select on ${stroke.turn.show.brief(item)} needs a value: the name of the item.`);
    return choose(
      stroke,
      ancestorsOf(item).find(({ role }) => HOLDERS.includes(role)),
      item,
    );
  }
  // The text that a box or a menu shows stands for it.
  const around = stroke.node?.role === "text" ? ancestorsOf(stroke.node).find(isExpandable) : undefined;
  const node = around && ["combobox", ...MENU_OPENERS].includes(around.role) ? await stroke.turn.inspect(around.key) : stroke.node;
  if (!node || MENU_OPENERS.includes(node.role)) return walkMenu(stroke, node, pathOf(value));
  const native = node.native?.includes("select") === true;
  if (node.role === "combobox" && !native) return chooseInCombo(stroke, node, value);
  const path = node.role.startsWith("tree") ? pathOf(value) : [value];
  let scope = node;
  for (const name of path.slice(0, -1)) {
    const branch = await itemNamed(stroke, name, { roles: ITEMS, scope });
    await setExpanded(stroke, branch, true);
    if ((await withRoles(stroke.turn, ITEMS, { scope: [branch], limit: 1 })).length > 0) scope = branch;
  }
  return choose(stroke, node, await itemNamed(stroke, path.at(-1) ?? value, { roles: ITEMS, scope, hidden: native }));
}

export const select: Recipe = {
  needs: {
    ...CLICKABLE,
    prefer: [(node) => HOLDERS.includes(node.role), ({ role }) => role === "combobox", isExpandable, isControl],
    reachable: (node) => node.role !== "window" && node.role !== "menubar",
  },
  target: "optional",
  value: "optional",
  deliver: deliverSelect,
};
