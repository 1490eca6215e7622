// A screen as nodes: the terminal, its rows, and the spans of text that a search finds in them.
import type { Rect, UiNode } from "../../core/model/node.ts";
import { type Cell, groundOf, highlightedCellsOf } from "./highlights.ts";
import type { Screen } from "./screen.ts";

export const ROOT = "terminal";
/** Enough of the neighbouring rows to recognise a secret that crosses into them. */
const CONTEXT_LENGTH = 64;

/** One look at a screen. */
export class Rows {
  private readonly prefix: string;
  private readonly shift: number;
  private marked: Cell[] | undefined;

  constructor(
    private readonly screen: Screen,
    readonly root: UiNode,
  ) {
    this.prefix = screen.buffer.type;
    this.shift = screen.rowShift();
  }

  /** The rows on screen, without the empty ones at the end. */
  onScreen(): UiNode[] {
    const { buffer, terminal } = this.screen;
    const highlights = this.highlights();
    const rows = Array.from({ length: terminal.rows }, (_, y) => ({
      ...this.row(buffer.baseY + y),
      look: this.lookOf(buffer.baseY + y),
      props: highlights[y] ? { highlighted: highlights[y] } : undefined,
    }));
    while (rows.length > 0 && !rows.at(-1)?.name) rows.pop();
    return rows;
  }

  row(row: number, text = this.textOf(row)): UiNode {
    const { buffer, terminal } = this.screen;
    const indent = text.length - text.trimStart().length;
    const bounds = {
      x: indent,
      y: row - buffer.baseY,
      width: Math.max(1, Math.min(terminal.cols, this.columnOf(row, text.length)) - indent),
      height: 1,
    };
    return {
      key: `${this.prefix}${row + this.shift}`,
      role: "text",
      name: text,
      context: this.contextOf(row),
      states: bounds.y < 0 ? ["offscreen"] : [],
      bounds,
      parent: this.root,
    };
  }

  /** A row or a span, as it is now. */
  at(key: string): UiNode | undefined {
    const [, prefix, number, from, to] = /^([a-z]+)(\d+)(?::(\d+)-(\d+))?$/.exec(key) ?? [];
    const row = Number(number) - this.shift;
    if (prefix !== this.prefix || row < 0 || row >= this.screen.buffer.length) return undefined;
    const whole = this.row(row);
    return from === undefined ? this.withSelection(whole) : this.span(whole, row, Number(from), Number(to));
  }

  /** The row, and each stretch of it from the first word to the last, bare and with the marks around it, as in `<Ok>` and `[ Save ]`. */
  matching(row: number, text: string, words: string[]): UiNode[] {
    const lower = text.toLowerCase();
    if (!text.trim() || !words.every((word) => lower.includes(word))) return [];
    const whole = this.row(row, text.trimEnd());
    const spans = new Map<string, UiNode>();
    const pattern = new RegExp(`(?=(${words.join("(?:[^a-z\\d]{1,8}?)")}))`, "giu");
    for (const { index, 1: found = "" } of words.length > 0 ? text.matchAll(pattern) : []) {
      const joinsBefore = /[\p{L}\p{N}]$/u.test(text.slice(Math.max(0, index - 2), index)) && !this.startsNewGround(row, index);
      const end = index + found.length;
      if (joinsBefore || (/^[\p{L}\p{N}]/u.test(text.slice(end)) && !this.startsNewGround(row, end))) continue;
      const [before = "", after = ""] = [
        /[^\s\u2500-\u259f]*$/.exec(text.slice(0, index))?.[0],
        /^[^\s\u2500-\u259f]*/.exec(text.slice(index + found.length))?.[0],
      ];
      const bare = this.span(whole, row, index, index + found.length);
      const marked = this.span(whole, row, index - before.length, index + found.length + after.length);
      const [opening, closing] = [/[[<(]+ +$/.exec(text.slice(0, index))?.[0], /^ +[\]>)]+/.exec(text.slice(end))?.[0]];
      const outer = opening && closing ? this.span(whole, row, index - opening.length, end + closing.length) : marked;
      spans.set(outer.key, outer).set(bare.key, bare.key === outer.key ? bare : { ...bare, parent: outer });
    }
    return [{ ...this.withSelection(whole), props: this.placeOf(whole.bounds) }, ...spans.values()];
  }

  /** A bar of keys such as `F2SetupF3Search` sets its words apart only by their background. */
  private startsNewGround(row: number, index: number): boolean {
    const [line, column] = [this.screen.buffer.getLine(row), this.columnOf(row, index)];
    const [left, right] = [line?.getCell(column - 1), line?.getCell(column)];
    return left !== undefined && right !== undefined && groundOf(left) !== groundOf(right);
  }

  private span(whole: UiNode, row: number, from: number, to: number): UiNode {
    const x = this.columnOf(row, from);
    const bounds = { x, y: row - this.screen.buffer.baseY, width: this.columnOf(row, to) - x, height: 1 };
    const line = { ...whole, cells: [this.textOf(row)] };
    return this.withSelection({
      key: `${whole.key}:${from}-${to}`,
      role: "text",
      name: whole.name.slice(from, to),
      context: {
        before: (whole.context?.before ?? "") + whole.name.slice(0, from),
        after: whole.name.slice(to) + (whole.context?.after ?? ""),
      },
      states: whole.states,
      bounds,
      props: this.placeOf(bounds),
      parent: line,
    });
  }

  /** Text is selected if it is highlighted from its first cell to its last. */
  private withSelection(node: UiNode): UiNode {
    const { x = 0, y = -1, width = 0 } = node.bounds ?? {};
    const marked = this.highlightedCells().filter((cell) => cell.y === y && cell.x >= x && cell.x < x + width);
    const bare = (text: string): string => text.replace(/[\s\u2500-\u259f]/g, "");
    const isSelected = marked.length > 0 && bare(marked.map(({ text }) => text).join("")) === bare(node.name);
    return isSelected ? { ...node, states: [...node.states, "selected"] } : node;
  }

  /** From 1, as the cursor is told. Rows of the scrollback count down from 0. */
  private placeOf(bounds: Rect | undefined): Record<string, string> {
    return { row: String((bounds?.y ?? 0) + 1), column: String((bounds?.x ?? 0) + 1) };
  }

  /** The rows that this one continues, and those that continue it. A program that wraps its own lines only fills a row to its end. */
  private contextOf(row: number): UiNode["context"] {
    const { buffer, terminal } = this.screen;
    const goesOn = (at: number): boolean =>
      at >= 0 &&
      Boolean(
        buffer.getLine(at + 1)?.isWrapped ||
          buffer
            .getLine(at)
            ?.getCell(terminal.cols - 1)
            ?.getChars()
            .trim(),
      );
    const whole = (at: number): string => buffer.getLine(at)?.translateToString(true) ?? "";
    let [before, after] = ["", ""];
    for (let at = row - 1; before.length < CONTEXT_LENGTH && goesOn(at); at--) before = whole(at) + before;
    for (let at = row; after.length < CONTEXT_LENGTH && goesOn(at); at++) after += whole(at + 1) || " ";
    return before || after ? { before, after: whole(row).slice(this.textOf(row).length) + after } : undefined;
  }

  private textOf(row: number): string {
    return this.screen.buffer.getLine(row)?.translateToString(true).trimEnd() ?? "";
  }

  /** A wide character takes two cells, and an emoji several units of a string. */
  private columnOf(row: number, index: number): number {
    const line = this.screen.buffer.getLine(row);
    let column = 0;
    for (let length = 0, cell = line?.getCell(0); cell && length < index; cell = line?.getCell(column, cell)) {
      length += cell.getChars().length || 1;
      column += cell.getWidth() || 1;
    }
    return column;
  }

  /** A hash of a row's colours and styles. A program may mark its selection by these alone. */
  private lookOf(row: number): string {
    const [line, cell] = [this.screen.buffer.getLine(row), this.screen.buffer.getNullCell()];
    let hash = 0;
    for (let x = 0; line?.getCell(x, cell); x++) {
      if (cell.isAttributeDefault()) continue;
      const style = cell.isBold() | cell.isDim() | cell.isItalic() | cell.isUnderline() | cell.isStrikethrough();
      for (const part of [x, cell.getFgColor(), groundOf(cell), style]) hash = (Math.imul(hash, 31) + part + 1) | 0;
    }
    return String(hash);
  }

  private highlightedCells(): Cell[] {
    this.marked ??= highlightedCellsOf(this.screen);
    return this.marked;
  }

  /** For each row, its highlighted text. */
  private highlights(): string[] {
    const rows: string[] = [];
    let last = { y: -1, x: -1 };
    for (const each of this.highlightedCells()) {
      rows[each.y] = `${rows[each.y] ?? ""}${each.y === last.y && each.x > last.x + 2 ? "  " : ""}${each.text}`;
      last = each;
    }
    return rows.map((text) =>
      text
        .replace(/[\u2500-\u259f]|^\|$/g, " ")
        .trim()
        .replace(/ {2,}/g, "  "),
    );
  }
}
