import { PalpaError } from "../../../core/errors.ts";
import type { ShownText } from "../../../core/model/blind-spots.ts";
import type { RowPage } from "../../../core/model/capabilities.ts";
import { BlockedByDialog, type Tree, type TreeRequest } from "../../../core/model/driver.ts";
import { flatten, has, type UiNode } from "../../../core/model/node.ts";
import { drawnValueOf, gapsIn } from "../../../core/view/content.ts";
import { blindSpotsIn } from "./blind-spots.ts";
import { CellEditors } from "./cell-editors.ts";
import { type FileDialogKind, fileDialogAmong } from "./file-dialogs.ts";
import { withNativeDialogs } from "./native-dialogs.ts";
import { type Entry, isInside, NodeTree } from "./node-tree.ts";
import { PaintedEditors } from "./painted-editors.ts";
import { FIELDS } from "./roles.ts";
import type { Accessible, Source, WalkRequest } from "./source.ts";
import { grabsPointer, isShown } from "./states.ts";
import type { WindowMapper } from "./window-mapper.ts";

/** More rows than a screen shows. */
export const SCREENFUL = 50;
const TEXT_ROWS = 1000;
const KEPT_PARENTS = 100_000;

/** A row takes one line, which it cannot where each cell shows up as a field. */
function withPlainCells(nodes: UiNode[]): UiNode[] {
  for (const node of flatten(nodes)) {
    if (node.role === "cell") node.states = node.states.filter((state) => state !== "editable");
    // A sheet's cells are named by their addresses, which the headers tell.
    if (node.role === "row" && node.children?.some(({ role, value }) => role === "cell" && value !== undefined)) {
      node.children = undefined;
      node.cells = node.cells?.slice(0, node.cells.findLastIndex(Boolean) + 1);
    }
  }
  return nodes;
}

/** Drops what is hidden, and past `budget.left` nodes what is off screen. */
function pruned(nodes: UiNode[], hidden: boolean, budget: { left: number; cut: boolean }): UiNode[] {
  return nodes.flatMap((node) => {
    if (!hidden && has(node, "hidden")) return [];
    if (budget.left-- <= 0 && has(node, "offscreen") && node.parent && node.parent.role !== "row") {
      node.parent.cut = true;
      budget.cut = true;
      return [];
    }
    node.children &&= pruned(node.children, hidden, budget);
    return [node];
  });
}

/** Answers the core's questions from fresh walks of a source. */
export class View {
  private readonly parents = new Map<string, string | undefined>();

  /** As of the last look. */
  fileDialog: FileDialogKind | undefined;
  /** The keys of the popups that had the pointer at the last whole look. */
  grabs: string[] = [];
  /** As of that look too. */
  hasUnexposedMenu = false;
  readonly cellEditors = new CellEditors();
  private readonly paintedEditors = new PaintedEditors();
  private readonly farLabels = new Map<string, string>();
  /** The modal dialog of each page that had one at the last look, by the page's key. */
  private readonly pageDialogs = new Map<string, UiNode | undefined>();

  constructor(
    private readonly source: Source,
    private readonly mapper: WindowMapper,
  ) {}

  async look(walk: WalkRequest): Promise<NodeTree> {
    const listed = await this.source.walk(walk);
    const windows = this.source.inside ? await withNativeDialogs(listed, () => this.mapper.shownWindows()) : listed;
    this.fileDialog = fileDialogAmong(windows, this.source.inside);
    const nodeTree = new NodeTree(windows, { names: this.farLabels, isWholeWalk: !walk.along });
    if (this.parents.size > KEPT_PARENTS) for (const each of [this.parents, this.farLabels]) each.clear();
    if (!walk.along) this.paintedEditors.observe(nodeTree, false);
    if (!this.source.inside) this.cellEditors.observe(nodeTree, !walk.along);
    if (!walk.along && !this.source.inside) {
      this.grabs = [...nodeTree.entries].flatMap(([key, { element }]) => (grabsPointer(element) ? key : []));
      if (this.grabs.length === 0) await this.markUnexposedMenu(windows.filter(isShown));
      this.hasUnexposedMenu = windows.some(({ unseen }) => unseen === "menu");
    }
    this.pageDialogs.clear();
    for (const [key, { above, element, node }] of nodeTree.entries) {
      this.parents.set(key, above?.element.key);
      if (element.unseen === "inert")
        this.pageDialogs.set(
          key,
          node.children?.findLast((child) => has(child, "modal")),
        );
    }
    return nodeTree;
  }

  /** GTK 3 leaves out a menu that hangs on a plain button. It shows in that the window with the focus no longer calls itself active. */
  private async markUnexposedMenu(shown: Accessible[]): Promise<void> {
    const isTelling = ({ role, traits }: Accessible): boolean =>
      role === "window" || (["active", "gtk4", "swing"] as const).some((trait) => traits.includes(trait));
    const front = shown.at(-1);
    if (front && !shown.some(isTelling) && (await this.mapper.isUnderPopup())) front.unseen ??= "menu";
  }

  /** Call it once the target has the focus. A canvas that is typed into counts as an editor from then on. */
  async beforeTyping(target: UiNode | undefined): Promise<void> {
    if (!target || !FIELDS.has(target.role)) this.paintedEditors.observe(await this.look({ hidden: false }), true);
  }

  /** An element as it is now, with what is in it and around it. */
  async locate(key: string, hidden = false): Promise<{ entry: Entry; nodeTree: NodeTree } | undefined> {
    const [own = key, row] = key.split("|");
    const along: string[] = [];
    for (let each: string | undefined = own; each !== undefined && !along.includes(each); each = this.parents.get(each))
      along.unshift(each);
    let nodeTree = await this.look({ hidden, along });
    // It may have moved to another parent.
    if (!nodeTree.entries.has(own)) nodeTree = await this.look({ hidden: true });
    const holder = nodeTree.entries.get(own);
    if (holder?.element.items && row !== undefined) await this.load(nodeTree, holder, Number(row), 1);
    const entry = nodeTree.entries.get(key);
    return entry && { entry, nodeTree };
  }

  async inspect(key: string): Promise<UiNode | undefined> {
    const entry = (await this.locate(key))?.entry;
    if (entry) await this.completeValue(entry);
    else await this.refuseWhatIsInert(key);
    return entry?.node;
  }

  /** A page drops from its tree what is behind its modal dialog, and that has not gone. */
  private async refuseWhatIsInert(key: string): Promise<void> {
    for (let each = this.parents.get(key); each !== undefined; each = this.parents.get(each)) {
      const dialog = this.pageDialogs.get(each);
      if (dialog) throw new BlockedByDialog(dialog);
    }
  }

  async windows(): Promise<UiNode[]> {
    const { windows } = await this.look({ hidden: false, along: [] });
    return windows.filter((node) => !has(node, "hidden") && node.role !== "menu").map((node) => ({ ...node, children: undefined }));
  }

  async tree({ root, hidden, maxNodes, maxRows }: TreeRequest): Promise<Tree> {
    const { nodeTree, top } = await this.under(root, hidden);
    await this.loadScreenfuls(nodeTree, top, hidden, () => maxRows);
    const blindSpots = blindSpotsIn(nodeTree, root && new Set([root.key]));
    const budget = { left: maxNodes, cut: false };
    const nodes =
      root && top[0]
        ? top.map((node) => ({ ...node, children: pruned(node.children ?? [], hidden, budget) }))
        : pruned(top, hidden, budget);
    const windows = nodeTree.windows.filter((node) => !has(node, "hidden"));
    const main = windows.find((node) => node.role === "window" && has(node, "active")) ?? windows.find(({ role }) => role === "window");
    const { selection, caret } = [...nodeTree.entries.values()].findLast(({ editor }) => editor.caret !== undefined)?.editor ?? {};
    const title = (main ?? windows[0])?.name ?? "";
    return { title, nodes: withPlainCells(nodes), cut: budget.cut, blindSpots, selection: selection || undefined, caret };
  }

  async rows(node: UiNode, offset: number, limit: number): Promise<RowPage> {
    const found = await this.locate(node.key);
    if (!found) throw new PalpaError("stale", "The list went just now. Take a snapshot to see what is there.");
    const { entry, nodeTree } = found;
    const { items } = entry.element;
    const isRow = (each: UiNode): boolean => ["row", "option", "treeitem"].includes(each.role) && !has(each, "hidden");
    const all = items ? [] : flatten(entry.node.children ?? []).filter(isRow);
    const page = items ? (await this.load(nodeTree, entry, offset, limit)).map((item) => item.node) : all.slice(offset, offset + limit);
    const rows = withPlainCells(page).map((row, place) => ({ ...row, index: offset + place }));
    return {
      headers: entry.node.headers ?? [],
      total: items?.total ?? all.length,
      rows,
      blindSpots: blindSpotsIn(nodeTree, new Set([node.key])),
    };
  }

  async text(node: UiNode | undefined): Promise<ShownText> {
    const { nodeTree, top } = await this.under(node, false);
    await this.loadScreenfuls(nodeTree, top, false, ({ key }) => (this.source.inside || key === node?.key ? TEXT_ROWS : SCREENFUL));
    const nodes = flatten(top).filter((each) => (top.includes(each) ? node || !has(each, "hidden") : !has(each, "hidden")));
    await Promise.all(nodes.flatMap(({ key }) => nodeTree.entries.get(key) ?? []).map((entry) => this.completeValue(entry)));
    const shown = (each: UiNode): string => {
      if (each.role === "row") return each.cells?.join("\t") ?? "";
      if (has(each, "password") || (each.parent?.role === "row" && each !== top[0])) return "";
      // A bar draws a message or marks, and a field the title of its border.
      const isCaptioned = each.role === "progressbar" || each.role === "slider" || (each.role === "textbox" && each.key !== node?.key);
      if (isCaptioned && each.text) return [each.text, each.key === node?.key ? each.value : drawnValueOf(each)].filter(Boolean).join("\n");
      const drawsItsName = each.value === undefined && !each.isNamedByHint;
      return drawsItsName || each.key === node?.key ? (each.value ?? each.text ?? each.name) : drawnValueOf(each);
    };
    return {
      text: nodes.map(shown).filter(Boolean).join("\n"),
      blindSpots: [
        ...blindSpotsIn(nodeTree, node && new Set([node.key])),
        ...gapsIn(nodes),
        ...this.paintedEditors.blindSpots(nodeTree, node?.key),
      ],
    };
  }

  private async under(root: UiNode | undefined, hidden: boolean): Promise<{ nodeTree: NodeTree; top: UiNode[] }> {
    if (!root) return this.look({ hidden }).then((nodeTree) => ({ nodeTree, top: nodeTree.windows }));
    const found = await this.locate(root.key, hidden);
    return { nodeTree: found?.nodeTree ?? new NodeTree([]), top: found ? [found.entry.node] : [] };
  }

  private async completeValue({ node, editor }: Entry): Promise<void> {
    if (!editor.more) return;
    const whole = await this.source.text(editor.key);
    node.value = has(node, "password") ? "•".repeat([...whole].length) : whole;
  }

  collections(nodeTree: NodeTree, hidden: boolean): Entry[] {
    return [...nodeTree.entries.values()].filter(({ element, node }) => element.items && (hidden || !has(node, "hidden")));
  }

  async load(nodeTree: NodeTree, collection: Entry, offset: number, limit: number): Promise<Entry[]> {
    const end = Math.min(offset + limit, collection.element.items?.total ?? 0);
    const page = this.source.inside ? TEXT_ROWS : SCREENFUL;
    const entries: Entry[] = [];
    for (let at = offset; at < end; at += page)
      entries.push(...nodeTree.addItems(collection, await this.source.items(collection.element.key, at, Math.min(page, end - at))));
    collection.node.children?.sort((a, b) => (a.index ?? -1) - (b.index ?? -1));
    return entries;
  }

  private async loadScreenfuls(nodeTree: NodeTree, top: UiNode[], hidden: boolean, rowsOf: (node: UiNode) => number): Promise<void> {
    const keys = new Set(top.map(({ key }) => key));
    for (const collection of this.collections(nodeTree, hidden).filter(({ node }) => keys.has(node.key) || isInside(node, keys))) {
      const { total = 0, first = 0 } = collection.element.items ?? {};
      const count = rowsOf(collection.node);
      await this.load(nodeTree, collection, Math.max(0, total <= count ? 0 : first), count);
    }
  }
}
