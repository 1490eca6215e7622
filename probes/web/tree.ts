import type { TreeRequest } from "../../src/core/model/driver.ts";
import { type Collection, collectionOf } from "./collections.ts";
import { sectionsOf, slotsOf } from "./columns.ts";
import { isCovered } from "./cover.ts";
import type { TextRun } from "./describe.ts";
import { describe, describeRun, partsOf, runAround, shownRole } from "./describe.ts";
import { isEditor, isFrame } from "./dom.ts";
import { displayOf, drawnElementOf, isDropDown, isEmpty, isOffscreen, isOpen, rectOf, styleOf, surfaceOf, viewportOf } from "./geometry.ts";
import { formatsIn, lookOf, selectionMarksIn } from "./looks.ts";
import { CELLS, cellText, NAMED_BY_CONTENT } from "./names.ts";
import type { PageNode } from "./protocol.ts";
import { holdsControls, isClickable, roleOf, takesInput } from "./roles.ts";
import { blocksOf, inDrawnCase, textOfRun } from "./text.ts";
import { isHidden, mayHoldEscapee } from "./visibility.ts";

export interface Bounds extends Omit<TreeRequest, "root"> {
  /** For reading rows, where measuring each element would take half the time. */
  placeless?: boolean;
}

const OPAQUE = ["input", "textarea", "img", "canvas", "video", "audio", "progress", "meter"];
const VALUE_LENGTH = 400;

function digestOf(text: string): string {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) >> 0;
  return String(hash);
}

function restyledTextOf(element: Element): string | undefined {
  const [written, drawn] = [undefined, inDrawnCase].map((cased) => blocksOf(element, { drawn: true, cased }).join(" "));
  return written === drawn ? undefined : drawn;
}

/** The first row that is not above what is on screen. */
function firstInView(rows: Element[]): number {
  let [low, high] = [0, rows.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    const row = rows[middle];
    if (row && rectOf(row).bottom <= viewportOf(row).y) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** One bounded walk of a document. */
export class TreeWalk {
  cut = false;
  private count = 0;

  constructor(private readonly bounds: Bounds) {}

  from(root: Element | Text): PageNode[] {
    if (root instanceof Element) return [this.node(root)];
    const around = runAround(root);
    const node = around && this.run(around.run, around.parent);
    return node ? [node] : [];
  }

  inside(element: Element, into: PageNode[] = []): PageNode[] {
    for (const part of partsOf(element)) {
      if (Array.isArray(part)) this.addRun(this.run(part, element), into);
      else this.add(part, into);
    }
    return into;
  }

  row(row: Element, index: number | undefined): PageNode {
    return Object.assign(this.node(row), { index });
  }

  add(element: Element, into: PageNode[]): void {
    const isShown =
      this.bounds.hidden || (this.bounds.placeless && element.checkVisibility({ visibilityProperty: true })) || !isHidden(element);
    if (!isShown) {
      // `visibility` can be undone further in, and what is positioned can escape a clip.
      if (displayOf(element) !== "none" && (styleOf(element).visibility !== "visible" || mayHoldEscapee(element)))
        this.inside(element, into);
      return;
    }
    if (!this.showsCovered && isCovered(drawnElementOf(element))) return;
    if (this.isBeyondBound(element)) this.cut = true;
    else if (shownRole(element) === "generic" && !isClickable(element) && !isFrame(element) && !element.hasAttribute("aria-label"))
      this.inside(element, into);
    else into.push(this.node(element));
  }

  private get showsCovered(): boolean {
    return Boolean(this.bounds.hidden || this.bounds.covered || this.bounds.placeless);
  }

  private run(run: TextRun, parent: Element): PageNode | undefined {
    const node = describeRun(run, parent);
    if (node && this.bounds.forText) node.restyled = textOfRun(run, parent, { cased: inDrawnCase });
    return node;
  }

  private addRun(node: PageNode | undefined, into: PageNode[]): void {
    if (!node || (!this.bounds.hidden && node.states.includes("hidden"))) return;
    if (!this.showsCovered && node.states.includes("covered")) return;
    if (this.count >= this.bounds.maxNodes * (node.states.includes("offscreen") ? 0.6 : 2)) this.cut = true;
    else {
      this.count++;
      into.push(node);
    }
  }

  /** What is out of view gets only a share of the bound, so that there is room left for the screen and for a dialog. */
  private isBeyondBound(element: Element): boolean {
    const { maxNodes } = this.bounds;
    if (this.count < maxNodes * 0.6) return false;
    const drawn = drawnElementOf(element);
    const spare = this.count >= maxNodes * 2 || (!isEmpty(rectOf(drawn)) && isOffscreen(drawn));
    const modal = "dialog[open],[aria-modal=true]";
    return spare && (this.count >= maxNodes * 3 || !(element.matches(modal) || element.querySelector(modal)));
  }

  private node(element: Element): PageNode {
    const node = describe(element, this.bounds.placeless ? "content" : "all");
    this.count++;
    if (node.value && node.value.length > VALUE_LENGTH)
      Object.assign(node, { digest: digestOf(node.value), value: `${node.value.slice(0, VALUE_LENGTH)}…` });
    const look = !this.bounds.placeless && takesInput(element) && lookOf(element, node.role === "generic");
    const formats =
      !this.bounds.placeless &&
      (node.codeEditor || node.collectsKeys ? selectionMarksIn(surfaceOf(element) ?? element) : isEditor(element) && formatsIn(element));
    if (look || formats) node.look = digestOf(`${look}${formats}`);
    const children = this.childrenOf(element, node);
    if (children.length > 0) node.children = children;
    if (!this.bounds.forText) return node;
    const isOwnText = node.value === undefined && (node.role === "row" || children.length === 0 || takesInput(element));
    if (isOwnText) node.restyled = restyledTextOf(element);
    return node;
  }

  /** A row is one line, in which a cell is no more than its text and its controls. */
  private cell(cell: Element | undefined, key: string): PageNode {
    if (!cell) return { key, role: "cell", name: "", states: [] };
    if (isClickable(cell) || cell.hasAttribute("aria-checked")) return this.node(cell);
    const children = cell.firstElementChild && holdsControls(cell) ? this.inside(cell) : undefined;
    return { key, role: roleOf(cell), name: cellText(cell), states: [], children };
  }

  private childrenOf(element: Element, node: PageNode): PageNode[] {
    const { role } = node;
    if (role === "text" || OPAQUE.includes(element.localName) || isFrame(element) || isEditor(element)) return [];
    if (isDropDown(element) && !isOpen(element) && !this.bounds.hidden) return [];
    if (role === "row")
      return sectionsOf(element).some(holdsControls)
        ? slotsOf(element).map((cell, column) => this.cell(cell, `${node.key}.${column}`))
        : [];
    const collection = node.total === undefined ? undefined : collectionOf(element);
    // A grid may draw its items with no rows.
    if (collection && (role !== "grid" || collection.rows.length + collection.heads.length > 0)) return this.rowsInView(collection);
    const saysAll = NAMED_BY_CONTENT.has(role) || (role === "generic" && node.name.length < 160) || role === "combobox";
    if (saysAll && !holdsControls(element)) return [];
    const children = this.inside(element);
    // A control's own text is its name already.
    return takesInput(element) && !CELLS.has(role) && node.name && role !== "generic"
      ? children.filter((child) => child.role !== "text")
      : children;
  }

  private rowsInView({ rows, heads, virtual, indexOf }: Collection): PageNode[] {
    const { maxRows, maxNodes } = this.bounds;
    const nodes = heads.filter(holdsControls).map((head) => this.row(head, undefined));
    const first = rows.length <= maxRows || virtual ? 0 : Math.min(firstInView(rows), rows.length - maxRows);
    for (let position = first; position < rows.length; position++) {
      const row = rows[position];
      const isExtra = position >= first + maxRows;
      if (!row || (isExtra && (isOffscreen(row) || this.count >= maxNodes)) || (position > first && this.count >= maxNodes * 2)) break;
      if (roleOf(row) !== "generic") nodes.push(this.row(row, indexOf(row, position)));
    }
    return nodes;
  }
}
