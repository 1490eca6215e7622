import { flatten, has, isControl, isGridLine, type UiNode } from "../model/node.ts";
import { foldName } from "../text/names.ts";
import type { Presenter } from "./presenter.ts";

/** One line of a snapshot, before it is put into words. */
export interface Line {
  node: UiNode;
  depth: number;
  above?: Line;
  /** The name would only repeat the lines below. */
  nameless: boolean;
  /** In place of the node: a note on what was left out of it. */
  note?: { earlier: number } | { next: number } | { alike: number } | "cut";
}

const SHOWN_ALIKE = 5;
const WRAPPERS = new Set([
  "generic",
  "group",
  "region",
  "rowgroup",
  "paragraph",
  "document",
  "form",
  "img",
  "separator",
  "text",
  "tabpanel",
  "article",
  "listitem",
]);

/** The labels whose words a control has as its name. An app may give the control another, and the label is then text like any other. */
function foldedLabels(all: UiNode[]): Set<UiNode> {
  const labels = all.filter((node) => has(node, "label") && !node.children?.length);
  const names = new Set(labels.length > 0 ? all.flatMap((node) => (has(node, "label") ? [] : foldName(node.name))) : []);
  return new Set(labels.filter(({ name }) => names.has(foldName(name))));
}

function saysNothing(node: UiNode): boolean {
  if (isControl(node) || has(node, "pixels") || node.cut || node.total !== undefined || node.props) return false;
  const [only, second] = node.children ?? [];
  const repeatsItsChild = node.cells && node.role !== "row" && only && !second && foldName(only.name) === foldName(node.name);
  const blankLine = isGridLine(node);
  return WRAPPERS.has(node.role) && (Boolean(repeatsItsChild) || (!node.name && !node.value && !blankLine));
}

/** Text that only stands between links, or only says the name of the field after it. */
function isFiller(node: UiNode, next: UiNode | undefined): boolean {
  if (node.role !== "text" || isControl(node) || node.id || isGridLine(node) || node.children?.length) return false;
  return /^[|·•:,/]$/.test(node.name) || (next?.value !== undefined && foldName(next.name) === foldName(node.name));
}

function addLines(nodes: UiNode[], above: Line | undefined, lines: Line[], folded: Set<UiNode>): void {
  for (const [position, node] of nodes.entries()) {
    const children = node.children ?? [];
    if (folded.has(node) || isFiller(node, nodes[position + 1])) continue;
    if (saysNothing(node)) {
      addLines(children, above, lines, folded);
      continue;
    }
    const depth = above ? above.depth + 1 : 0;
    const line: Line = { node, depth, above, nameless: node.cells !== undefined && WRAPPERS.has(node.role) && children.length > 0 };
    const note = (what: Line["note"]): number => lines.push({ node, depth: depth + 1, above: line, nameless: false, note: what });
    lines.push(line);
    if (node.role === "row" && node.cells) continue;
    const indexes = node.total === undefined ? [] : children.flatMap((child) => child.index ?? []);
    const [first = 0, next] = [indexes[0], (indexes.at(-1) ?? -1) + 1];
    if (first > 0) note({ earlier: first });
    addLines(
      children.filter((child) => child.role !== "text" || isControl(child) || child.name !== node.name || node.textGrid || line.nameless),
      line,
      lines,
      folded,
    );
    if (node.total !== undefined && next < node.total && !has(node, "collapsed")) note({ next });
    else if (node.cut) note("cut");
  }
}

/** The lines of a tree in document order, with the wrappers that say nothing folded away. */
export function outline(nodes: UiNode[]): Line[] {
  const lines: Line[] = [];
  addLines(nodes, undefined, lines, foldedLabels(flatten(nodes)));
  return lines;
}

function isUnder(line: Line | undefined, test: (node: UiNode) => boolean): boolean {
  return line !== undefined && (test(line.node) || isUnder(line.above, test));
}

/** Cuts each long run of lines that have no name and read the same, such as the days of a heat map, to its first few. */
export function withShortRuns(lines: Line[], words: (line: Line) => string): Line[] {
  const runs: Line[][] = [];
  for (const line of lines) {
    const [first] = runs.at(-1) ?? [];
    const isBare = !line.note && !line.node.name && !line.node.children?.length && isControl(line.node);
    if (isBare && first && first.depth === line.depth && words(first) === words(line)) runs.at(-1)?.push(line);
    else runs.push([line]);
  }
  return runs.flatMap((run) => {
    const [next, rest] = [run[SHOWN_ALIKE], run.length - SHOWN_ALIKE];
    return next && rest > 3 * SHOWN_ALIKE ? [...run.slice(0, SHOWN_ALIKE), { ...next, note: { alike: rest } }] : run;
  });
}

/** Modal lines first. Then, where not all will fit, those on screen before the rest. */
export function byUrgency(lines: Line[], crowded: boolean): Line[] {
  const rank = (line: Line): number => {
    if (isUnder(line, (node) => has(node, "modal"))) return 0;
    return crowded && has(line.node, "offscreen") ? 2 : 1;
  };
  const lifted = (line: Line): Line => {
    let top = line;
    while (top.above && isUnder(top.above, (node) => has(node, "modal"))) top = top.above;
    return { ...line, depth: line.depth - top.depth };
  };
  return [0, 1, 2].flatMap((wanted) => lines.filter((line) => rank(line) === wanted).map((line) => (wanted === 0 ? lifted(line) : line)));
}

export function wordsOf(line: Line, show: Presenter): string {
  const { node, note } = line;
  if (!note) return show.line(node, line.nameless);
  if (note !== "cut" && "alike" in note) return `… ${note.alike} more like it: find them`;
  const { ref } = show.element(node);
  const things = node.headers ? "rows" : "items";
  if (note === "cut") return `… more inside: snapshot ${ref}`;
  if ("earlier" in note) return `… ${note.earlier} earlier ${things}: read ${ref}`;
  return `… ${(node.total ?? 0) - note.next} more ${things}: read ${ref} offset=${note.next}`;
}
