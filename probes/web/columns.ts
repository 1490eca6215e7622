// Which column each cell of a table is in.
import { closest, elementsIn, parentOf } from "./dom.ts";
import { memo, untilChanged } from "./memo.ts";
import { CELLS, cellText } from "./names.ts";
import { roleOf } from "./roles.ts";

export const TABLES = ["table", "grid", "treegrid"];
const SPANS = ["rowspan", "colspan", "aria-rowspan", "aria-colspan"];
const WIDEST_SPAN = 100;

export function withRole(holder: Element, fits: (role: string) => boolean, found: Element[] = []): Element[] {
  for (const child of elementsIn(holder)) {
    const role = roleOf(child);
    if (fits(role)) found.push(child);
    else if (role === "generic" || role === "rowgroup" || role === "group" || role === "listitem" || role === "list")
      withRole(child, fits, found);
  }
  return found;
}

export const cellsOf = memo((row: Element): Element[] => withRole(row, (role) => CELLS.has(role)));

const ownRowsOf = untilChanged([], (table: HTMLTableElement): Element[] => [...table.rows]);
const hasSpans = untilChanged(SPANS, (table: Element): boolean => table.querySelector(SPANS.map((name) => `[${name}]`).join()) !== null);

export const rowsIn = memo((table: Element): Element[] =>
  table instanceof HTMLTableElement ? ownRowsOf(table) : withRole(table, (role) => role === "row"),
);

const spanOf = (cell: Element, name: string): number =>
  Number.parseInt(cell.getAttribute(name) ?? cell.getAttribute(`aria-${name}`) ?? "1", 10);

/** For each row, the cell that covers each column. Undefined if no cell spans. */
const gridOf = memo((table: Element): Map<Element, Element[]> | undefined => {
  if (!hasSpans(table)) return undefined;
  const rows = rowsIn(table).filter((row) => row.checkVisibility() || !table.checkVisibility());
  const grid = new Map(rows.map((row): [Element, Element[]] => [row, []]));
  for (const [index, row] of rows.entries()) {
    let column = 0;
    for (const cell of cellsOf(row)) {
      while (grid.get(row)?.[column]) column++;
      const [down, across] = [spanOf(cell, "rowspan"), Math.min(Math.max(spanOf(cell, "colspan") || 1, 1), WIDEST_SPAN)];
      // A span of 0 goes to the end of its group of rows, and none goes further.
      for (const covered of rows.slice(index, down === 0 ? undefined : index + Math.max(down || 1, 1)))
        if (covered.parentElement === row.parentElement)
          for (let at = column, slots = grid.get(covered) ?? []; at < column + across; at++) slots[at] = cell;
      column += across;
    }
  }
  return grid;
});

const tableAround = memo((holder: Element): Element | undefined => closest(holder, (each) => TABLES.includes(roleOf(each))));

function coveringCells(row: Element): Element[] | undefined {
  const holder = parentOf(row);
  const table = holder && tableAround(holder);
  return table && gridOf(table)?.get(row);
}

/** A row's cells by column. A column that another cell spans into is empty. */
export function slotsOf(row: Element): (Element | undefined)[] {
  const [covering, own] = [coveringCells(row), cellsOf(row)];
  if (!covering) return own;
  const slots = Array.from(covering, (cell, column) => (own.includes(cell) && covering[column - 1] !== cell ? cell : undefined));
  return slots.slice(0, slots.findLastIndex(Boolean) + 1);
}

export const isFilterRow = (row: Element): boolean => row.querySelector("select,input:not([type=checkbox]):not([type=hidden])") !== null;

/** Each column is named by the lowest heading over it. A row of filters names only what no other row does. */
export function headersOf(heads: Element[]): string[] {
  const isWeak = (row: Element): number => Number(isFilterRow(row) || !cellsOf(row).some((cell) => roleOf(cell) === "columnheader"));
  const rows = heads.toReversed().sort((a, b) => isWeak(a) - isWeak(b));
  const texts = rows.map((row) => Array.from(coveringCells(row) ?? cellsOf(row), cellText));
  return Array.from(
    { length: Math.max(0, ...texts.map(({ length }) => length)) },
    (_, column) => texts.find((row) => row[column])?.[column] ?? "",
  );
}
