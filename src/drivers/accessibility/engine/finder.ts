import { PalpaError } from "../../../core/errors.ts";
import type { BlindSpot, Found } from "../../../core/model/blind-spots.ts";
import type { Filter } from "../../../core/model/driver.ts";
import { flatten, has, type UiNode } from "../../../core/model/node.ts";
import { searchWords } from "../../../core/text/names.ts";
import { quote } from "../../../core/text/quoting.ts";
import { blindSpotsIn } from "./blind-spots.ts";
import { type Entry, isInside, NodeTree } from "./node-tree.ts";
import { holdsWords, SCAN_LIMIT } from "./rows.ts";
import { Searches } from "./searches.ts";
import type { Source } from "./source.ts";
import { SCREENFUL, type View } from "./view.ts";

const IN_TABLES = ["row", "cell", "checkbox"];
const IN_LISTS = ["option", "treeitem", "checkbox"];
const ONLY_ITEMS = ["row", "cell", "option", "treeitem"];

function passes({ node, wrapper }: Entry, filter: Filter): boolean {
  return (
    (!wrapper || filter.class !== undefined || filter.roles?.includes(node.role) === true) &&
    (filter.hidden || !has(node, "hidden")) &&
    (!filter.roles || filter.roles.includes(node.role)) &&
    (filter.id === undefined || node.id?.includes(filter.id) === true) &&
    (filter.class === undefined || node.class?.includes(filter.class) === true) &&
    (holdsWords(node.name, filter.words) || holdsWords(node.text ?? "", filter.words))
  );
}

/** Whether a collection's items are of the kind that is looked for. */
function mayHold({ role }: UiNode, filter: Filter): boolean {
  const own = role === "table" ? IN_TABLES : IN_LISTS;
  return filter.id === undefined && filter.class === undefined && (filter.roles?.some((each) => own.includes(each)) ?? true);
}

/** A window that has been closed is gone to a person, whatever the program keeps of it. */
const isForWindows = ({ roles }: Filter): boolean => roles?.every((role) => ["window", "dialog", "alertdialog"].includes(role)) === true;

const isSheet = ({ element }: Entry): boolean => element.traits.includes("sheet");

/** Finds what passes a filter, among the elements and among the items of collections. */
export class Finder {
  readonly searches: Searches;

  constructor(
    private readonly source: Source,
    private readonly view: View,
  ) {
    this.searches = new Searches(source);
  }

  async candidates(filter: Filter): Promise<Found> {
    if (filter.css) throw new PalpaError("unsupported", "css= is for web pages. Use a role and a name, id= or class=.");
    const [only, second] = filter.scope ?? [];
    const nodeTree =
      (only && !second ? (await this.view.locate(only.key, filter.hidden))?.nodeTree : await this.view.look({ hidden: filter.hidden })) ??
      new NodeTree([]);
    this.refuseWhatIsNotTold(nodeTree, filter);
    const scope = filter.scope && new Set(filter.scope.map(({ key }) => key));
    if (second) await Promise.all((filter.scope ?? []).map(({ key }) => this.loadRowOf(nodeTree, key)));
    const found = (): Entry[] =>
      [...nodeTree.entries.values()].filter((entry) => passes(entry, filter) && (!scope || isInside(entry.node, scope)));
    const collections = this.view
      .collections(nodeTree, filter.hidden)
      .filter(({ node }) => mayHold(node, filter) && (!scope || scope.has(node.key) || isInside(node, scope)));
    const unread = await this.loadItems(nodeTree, collections, filter, found);
    const unseen = blindSpotsIn(nodeTree, scope, filter);
    // GTK 4 leaves what is hidden out of its tree.
    const tellsHidden = !nodeTree.entries.values().next().value?.element.traits.includes("gtk4");
    const blindSpots: BlindSpot[] = [
      ...unread,
      ...unseen,
      ...(filter.hidden && !tellsHidden && !isForWindows(filter) ? [{ kind: "untold" } as const] : []),
    ];
    const order = new Map(flatten(nodeTree.windows).map((node, index) => [node, index]));
    const entries = found().sort((a, b) => (order.get(a.node) ?? order.size) - (order.get(b.node) ?? order.size));
    return { nodes: entries.slice(0, filter.limit).map((entry) => withProps(entry, filter.props)), blindSpots };
  }

  private refuseWhatIsNotTold({ entries }: NodeTree, filter: Filter): void {
    const all = [...entries.values()];
    const traits = all[0]?.element.traits ?? [];
    if (!this.source.inside && traits.includes("swing") && (filter.id !== undefined || filter.class !== undefined))
      throw new PalpaError(
        "unsupported",
        "This route sees no component's name or class. Use a role and a name, or open the program with inject: true.",
      );
    if (traits.includes("gtk4") && filter.id !== undefined && !all.some(({ node }) => node.id))
      throw new PalpaError("unsupported", "This GTK 4 program tells no ids. Use a role and a name.");
  }

  private async loadItems(nodeTree: NodeTree, collections: Entry[], filter: Filter, found: () => Entry[]): Promise<BlindSpot[]> {
    // Reading every row over a bridge takes seconds, which a search for a button or a plain listing should not pay.
    const namesItems = filter.roles?.some((role) => ONLY_ITEMS.includes(role)) === true;
    const isMeant = ({ node }: Entry): boolean => searchWords(node.name).join() === filter.words.join();
    const elsewhere = !filter.exhaustive && !namesItems && (filter.words.length === 0 || found().some(isMeant));
    const isLong = ({ node }: Entry): boolean => !this.source.inside && (node.total ?? 0) > SCAN_LIMIT;
    const onScreenOnly = (each: Entry): boolean =>
      elsewhere || (isLong(each) && !filter.exhaustive && (!namesItems || has(each.node, "hidden")));
    for (const each of collections) await this.loadMatches(nodeTree, each, filter, onScreenOnly(each));
    const isCut = (each: Entry): boolean =>
      isLong(each) || (onScreenOnly(each) && (each.node.total ?? 0) > SCREENFUL && !(this.source.inside && filter.words.length > 0));
    const unread = collections.filter(isCut).map(
      (each): BlindSpot => ({
        kind: "capped",
        node: each.node,
        detail: isSheet(each)
          ? `of table ${quote(each.node.name)}, only the cells on screen were searched: name another by its address`
          : unreadRows(each.node, onScreenOnly(each), this.source.inside),
      }),
    );
    // Waiting for the row would only read the same ones again.
    if (namesItems && !filter.exhaustive && unread[0] && found().length === 0)
      throw new PalpaError("too_large", `Nothing matches so far: ${unread[0].detail}.`);
    return unread;
  }

  private async loadRowOf(nodeTree: NodeTree, key: string): Promise<void> {
    const [own = key, row] = key.split("|");
    const collection = nodeTree.entries.get(own);
    if (collection && row !== undefined && !nodeTree.entries.has(key)) await this.view.load(nodeTree, collection, Number(row), 1);
  }

  private async loadMatches(nodeTree: NodeTree, collection: Entry, filter: Filter, onScreenOnly: boolean): Promise<void> {
    const { items } = collection.element;
    if (isSheet(collection)) {
      const [row] = await this.source.search(collection.element.key, filter.words, 1);
      return void (await this.view.load(nodeTree, collection, row ?? items?.first ?? 0, row === undefined ? SCREENFUL : 1));
    }
    if (filter.words.length > 0 && (this.source.inside || !onScreenOnly)) {
      await this.searches.run(collection.element, filter.words, filter.limit, async (rows) => {
        const runs = runsOf(rows).map(({ offset, limit }) => this.view.load(nodeTree, collection, offset, limit));
        const loaded = (await Promise.all(runs)).flat();
        return loaded.length === rows.length && loaded.every(({ node }) => holdsWords(node.name, filter.words));
      });
      if (this.source.inside || (items?.total ?? 0) <= SCAN_LIMIT) return;
    } else if (!onScreenOnly)
      await this.view.load(nodeTree, collection, 0, this.source.inside ? filter.limit : Math.min(filter.limit, SCAN_LIMIT));
    await this.view.load(nodeTree, collection, items?.first ?? 0, SCREENFUL);
  }
}

function runsOf(rows: number[]): { offset: number; limit: number }[] {
  const runs: { offset: number; limit: number }[] = [];
  for (const row of rows) {
    const last = runs.at(-1);
    if (last && last.offset + last.limit === row) last.limit++;
    else runs.push({ offset: row, limit: 1 });
  }
  return runs;
}

function withProps(entry: Entry, names: string[]): UiNode {
  const { element, node } = entry;
  const row = node.parent?.role === "row" ? node.parent : undefined;
  const column = row?.parent?.headers?.[row.children?.indexOf(node) ?? -1];
  const known: Record<string, string | undefined> = { column, tooltip: element.tooltip, toolkit_role: element.role };
  const props = names.flatMap((name) => (Object.hasOwn(known, name) && known[name] !== undefined ? [[name, known[name]]] : []));
  return props.length > 0 ? { ...node, props: Object.fromEntries(props) } : node;
}

function unreadRows({ role, name, total }: UiNode, onScreenOnly: boolean, hasAgent: boolean): string {
  const searched = onScreenOnly ? "one screenful" : `the first ${SCAN_LIMIT} and those on screen`;
  const cure = hasAgent ? "a search by a text covers them all" : "a Java program opened with inject: true is searched whole";
  return `of the ${total} rows of ${role} ${quote(name)}, only ${searched} could be searched: read with an offset gives the others' refs, and ${cure}`;
}
