// Which column each cell of a table is in.
import { closest, elementsIn, parentOf } from "./dom.ts";
import { displayOf, isEmpty, isLaidOut, rectOf } from "./geometry.ts";
import { memo, untilChanged } from "./memo.ts";
import { CELLS, cellText } from "./names.ts";
import { roleOf } from "./roles.ts";

export const TABLES = ["table", "grid", "treegrid"];
const SPANS = ["rowspan", "colspan", "aria-rowspan", "aria-colspan"];
const WIDEST_SPAN = 100;
/** A grid with more has them all rendered, and is spared the work. */
const MOST_NUMBERED_ROWS = 200;

export function withRole(holder: Element, fits: (role: string) => boolean, found: Element[] = []): Element[] {
  for (const child of elementsIn(holder)) {
    const role = roleOf(child);
    if (fits(role)) found.push(child);
    else if (role === "generic" || role === "rowgroup" || role === "group" || role === "listitem" || role === "list")
      withRole(child, fits, found);
  }
  return found;
}

const tableAround = memo((holder: Element): Element | undefined => closest(holder, (each) => TABLES.includes(roleOf(each))));
const rowElementsIn = memo((table: Element): Element[] => withRole(table, (role) => role === "row"));

const byRowIndex = memo((table: Element): Map<string | null, Element[]> => {
  const rows = new Map<string | null, Element[]>();
  for (const row of rowElementsIn(table)) {
    const index = row.getAttribute("aria-rowindex");
    if (index) rows.set(index, [...(rows.get(index) ?? []), row]);
  }
  return rows;
});

/** A grid draws a row's pinned columns in an element of their own, beside the rest. The first of these sections stands for the row. */
export function sectionsOf(row: Element): Element[] {
  const index = row.getAttribute("aria-rowindex");
  const holder = index && !(row instanceof HTMLTableRowElement) ? parentOf(row) : undefined;
  const table = holder && tableAround(holder);
  const isBeside = (other: Element): boolean =>
    other === row || (parentOf(other) !== holder && !isEmpty(rectOf(other)) && Math.abs(rectOf(other).top - rectOf(row).top) <= 2);
  const sections = table && byRowIndex(table).get(index)?.filter(isBeside);
  return sections?.includes(row) ? sections : [row];
}

export const leadOf = (row: Element): Element => sectionsOf(row)[0] ?? row;

const columnIndexOf = (cell: Element): number => Number(cell.getAttribute("aria-colindex"));

/** A table hides a column cell by cell. The first test is the quick one, and also fails for a cell of a hidden row. */
const isDisplayed = (cell: Element): boolean => cell.checkVisibility() || displayOf(cell) !== "none";

export const cellsOf = memo((row: Element): Element[] => {
  const cells: Element[] = [];
  for (const section of sectionsOf(row)) withRole(section, (role) => CELLS.has(role), cells);
  const displayed = cells.filter(isDisplayed);
  return displayed.every(columnIndexOf) ? displayed.sort((a, b) => columnIndexOf(a) - columnIndexOf(b)) : displayed;
});

const ownRowsOf = untilChanged([], (table: HTMLTableElement): Element[] => [...table.rows]);
const hasSpans = untilChanged(SPANS, (table: Element): boolean => table.querySelector(SPANS.map((name) => `[${name}]`).join()) !== null);

export const rowsIn = memo((table: Element): Element[] =>
  table instanceof HTMLTableElement ? ownRowsOf(table) : rowElementsIn(table).filter((row) => leadOf(row) === row),
);

const spanOf = (cell: Element, name: string): number =>
  Number.parseInt(cell.getAttribute(name) ?? cell.getAttribute(`aria-${name}`) ?? "1", 10);

/** For a grid that numbers its cells. A column that has no cell in any row is hidden, or not rendered. */
function numberedGridOf(table: Element): Map<Element, Element[]> | undefined {
  const rows = table.hasAttribute("aria-colcount") ? rowsIn(table) : [];
  const starts = rows.length > MOST_NUMBERED_ROWS ? [] : rows.flatMap((row) => cellsOf(row).map(columnIndexOf));
  if (starts.length === 0 || !starts.every(Boolean)) return undefined;
  const columns = [...new Set(starts)].sort((a, b) => a - b);
  const slotsIn = (row: Element): Element[] => {
    const slots: Element[] = [];
    for (const cell of cellsOf(row)) {
      const end = columnIndexOf(cell) + (spanOf(cell, "colspan") || 1);
      for (let at = columns.indexOf(columnIndexOf(cell)); (columns[at] ?? end) < end; at++) slots[at] = cell;
    }
    return slots;
  };
  const grid = new Map(rows.map((row) => [row, slotsIn(row)]));
  // Cells that share a number would be lost.
  return rows.every((row) => cellsOf(row).every((cell) => grid.get(row)?.includes(cell))) ? grid : undefined;
}

/** For each row, the cell that covers each column. Undefined if the cells simply follow one another. */
const gridOf = memo((table: Element): Map<Element, Element[]> | undefined => {
  const numbered = numberedGridOf(table);
  if (numbered) return numbered;
  if (!hasSpans(table)) return undefined;
  const rows = rowsIn(table).filter((row) => isLaidOut(row) || !table.checkVisibility());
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

function coveringCells(row: Element): Element[] | undefined {
  const holder = parentOf(row);
  const table = holder && tableAround(holder);
  return table && gridOf(table)?.get(leadOf(row));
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
