import { PalpaError } from "../errors.ts";
import { bareName, foldName, nameDistance, searchWords } from "../names.ts";
import { ancestorsOf, has, isControl, type UiNode } from "../node.ts";
import { withRoles } from "../query.ts";
import { CLICKABLE, click } from "./pointer.ts";
import type { Outcome, Recipe, Stroke } from "./request.ts";
import { targetOf } from "./text.ts";
import { setExpanded } from "./toggles.ts";

const MENU_ITEMS = ["menuitem", "menuitemcheckbox", "menuitemradio"];
const ITEMS = ["option", "tab", "radio", "treeitem", "row", "listitem", ...MENU_ITEMS];
const MENU_OPENERS = ["menubar", "menu", "window", "button", "link", ...MENU_ITEMS];
const HOLDERS = ["combobox", "listbox", "list", "tablist", "tree", "table", "grid", "treegrid", "radiogroup", "menubar", "menu"];

interface Search {
  roles: string[];
  scope?: UiNode;
  hidden?: boolean;
  except?: UiNode[];
}

const isChosen = (node: UiNode): boolean => has(node, "selected") || has(node, "checked");
const pathOf = (value: string): string[] => value.split(/\s+>\s+/);

/** The item with this name, or else with this value or cell. It is waited for, since lists fill late. */
async function itemNamed({ turn, request }: Stroke, name: string, { roles, scope, hidden, except = [] }: Search): Promise<UiNode> {
  const items = async (words: string[]): Promise<UiNode[]> =>
    (await withRoles(turn, roles, { scope: scope && [scope], hidden, words })).filter(
      (item) => !except.some(({ key }) => key === item.key),
    );
  const look = async (): Promise<UiNode | undefined> => {
    const near = await items(searchWords(name));
    const named = near.filter((item) => [item.name, ...(item.cells ?? [])].some((text) => foldName(text) === foldName(name)));
    const exact = named.filter((item) => bareName(item.name) === bareName(name));
    const found = exact.length > 0 ? exact : named;
    // Of equally named menu items, the one in the menu that opened last is meant.
    if (found.length > 1 && !found.every(({ role }) => role === "option" || MENU_ITEMS.includes(role))) {
      throw new PalpaError(
        "ambiguous",
        `${found.length} items are named ${turn.show.text(name)}. Select one by its ref: ${found
          .slice(0, 5)
          .map((item) => turn.show.placed(item))
          .join(", ")}.`,
      );
    }
    return (
      (except.length > 0 ? found.at(-1) : found[0]) ?? (hidden ? (await items([])).find((item) => item.props?.value === name) : undefined)
    );
  };
  const item = await turn.until(request.timeoutMs, look);
  if (item && has(item, "disabled"))
    throw new PalpaError("disabled", `${turn.show.brief(item)} is disabled. Choose another, or do what enables it.`);
  if (item) return item;
  const offered = (await items([])).sort((a, b) => nameDistance(name, a.name) - nameDistance(name, b.name)).slice(0, 10);
  const listed = offered.map((each) => turn.show.text(each.name, 60)).join(", ");
  throw new PalpaError(
    "not_found",
    `There is no item ${turn.show.text(name)}${scope ? ` in ${turn.show.brief(scope)}` : ""}. ${listed ? `Choose from ${listed}.` : "Take a snapshot to see what is offered."}`,
  );
}

async function walkMenu(stroke: Stroke, opener: UiNode | undefined, path: string[]): Promise<Outcome> {
  const passed: UiNode[] = [];
  const ownerOf = (node: UiNode): UiNode | undefined => [node, ...ancestorsOf(node)].find(({ native }) => native?.includes("select"));
  let owner = opener && ownerOf(opener);
  const isItself = opener !== undefined && !["menubar", "menu", "window"].includes(opener.role);
  if (isItself) passed.push(opener);
  const names = isItself && path.length > 1 && foldName(path[0] ?? "") === foldName(opener.name) ? path.slice(1) : path;
  // The items of a drop-down that is no menu are the links and buttons that it brings into view.
  const plain = isItself && !owner && !MENU_ITEMS.includes(opener.role) && !has(opener, "expanded") ? ["link", "button"] : [];
  const outside = plain.length > 0 ? await withRoles(stroke.turn, plain) : [];
  if (isItself && !owner && !has(opener, "expanded")) await click(stroke, opener);
  for (const [index, name] of names.entries()) {
    const scope = owner ? (passed.at(-1) ?? opener) : passed.length === 0 ? opener : undefined;
    const item = await itemNamed(stroke, name, {
      roles: [...MENU_ITEMS, "option", ...plain],
      scope,
      hidden: owner !== undefined,
      except: [...passed, ...outside],
    });
    passed.push(item);
    owner ??= ownerOf(item);
    if (!owner && (index === names.length - 1 || !has(item, "expanded"))) await click(stroke, item);
  }
  if (owner) await stroke.send({ kind: "select", node: owner, items: passed });
  return { note: `chose ${stroke.turn.show.text(passed.map(({ name }) => name).join(" > "))}` };
}

async function confirmChoice(stroke: Stroke, holder: UiNode | undefined, item: UiNode): Promise<Outcome> {
  const { turn } = stroke;
  const refused = (actual: string): PalpaError =>
    new PalpaError(
      "not_applied",
      `${turn.show.text(item.name)} did not become selected: the app ignored or undid it. Check logs, or what it depends on.`,
      { expected: item.name, actual },
    );
  if (holder?.role === "combobox") {
    const showsIt = (box: UiNode): boolean =>
      [box.value, box.text, box.name].some(
        (text) =>
          text && (foldName(text).includes(foldName(item.name)) || (text !== holder.value && foldName(item.name).includes(foldName(text)))),
      );
    const { now, passed } = await stroke.readBack(holder, showsIt);
    if (!now || passed) return { value: now?.value };
    const fresh = await turn.ask((driver) => driver.inspect(item.key));
    if (fresh && isChosen(fresh)) return { value: now.value };
    throw refused(now.value ?? "");
  }
  const { now, passed } = await stroke.readBack(item, (fresh) => isChosen(fresh) || has(fresh, "hidden"));
  if (now && !passed) throw refused(now.states.join(" "));
  return {};
}

async function choose(stroke: Stroke, holder: UiNode | undefined, item: UiNode): Promise<Outcome> {
  if (holder?.native?.includes("select")) await stroke.send({ kind: "select", node: holder, items: [item] });
  else if (isChosen(item) && holder?.role !== "combobox") return { note: "already selected" };
  else await click(stroke, item);
  return MENU_ITEMS.includes(item.role) ? {} : confirmChoice(stroke, holder, item);
}

async function openAndFind(stroke: Stroke, box: UiNode, name: string): Promise<UiNode> {
  // A box that takes text may offer its items only once something is typed.
  if (!has(box, "expanded")) await click(stroke, box);
  if (has(box, "editable")) {
    await stroke.turn.settle();
    const shown = await withRoles(stroke.turn, ["option"], { words: searchWords(name) });
    if (shown.length === 0) await stroke.send({ kind: "fill", node: box, text: name });
  }
  return itemNamed(stroke, name, { roles: ["option", "treeitem", ...MENU_ITEMS] });
}

async function deliverSelect(stroke: Stroke): Promise<Outcome> {
  const { node, request } = stroke;
  const { value } = request;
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
  if (!node || MENU_OPENERS.includes(node.role)) return walkMenu(stroke, node, pathOf(value));
  const native = node.native?.includes("select") === true;
  if (node.role === "combobox" && !native) return choose(stroke, node, await openAndFind(stroke, node, value));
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
    prefer: [(node) => HOLDERS.includes(node.role), isControl],
    reachable: (node) => node.role !== "window" && node.role !== "menubar",
  },
  target: "optional",
  value: "optional",
  deliver: deliverSelect,
};
