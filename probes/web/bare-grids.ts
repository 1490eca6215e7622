// Grids that place a box for each cell, with no role and no element for a row.
import { closest, elementsIn, everywhere, isWithin, parentOf } from "./dom.ts";
import { clips, isPage, rectOf } from "./geometry.ts";
import { memo } from "./memo.ts";
import { isHidden } from "./visibility.ts";

/** What is taller is a slide or a panel. */
const TALLEST_CELL = 100;
/** Room for a border, or for a scroll bar under a header. */
const GAP = 20;
const FIRST_CELL = 'div[style*="absolute"]:first-child';

export interface BareGrid {
  holder: Element;
  scroller: Element;
  /** It has more rows, or more columns, than it has rendered. */
  lacksRows: boolean;
  lacksColumns: boolean;
}

const isPlaced = (cell: Element | null): boolean =>
  cell instanceof HTMLDivElement && cell.style.position === "absolute" && !cell.hasAttribute("role");

export const bareGridIn = memo((holder: Element): BareGrid | undefined => {
  if (!isPlaced(holder.firstElementChild) || holder.hasAttribute("role") || !holder.textContent?.trim()) return undefined;
  const cells = elementsIn(holder);
  const boxes = cells.every(isPlaced) ? cells.map(rectOf) : [];
  const [first, second] = boxes;
  const last = boxes.at(-1);
  if (!first || !second || !last || first.height > TALLEST_CELL || first.top !== second.top || Math.abs(second.left - first.right) > 2)
    return undefined;
  const [rows, columns] = [new Set(boxes.map(({ top }) => top)), new Set(boxes.map(({ left }) => left))];
  if (rows.size * columns.size !== cells.length || columns.size < 2) return undefined;
  const { width, height } = rectOf(holder);
  const scrolls = (box: Element): boolean =>
    !isPage(box) && clips(box) && (box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth);
  const scroller = [holder, parentOf(holder)].find((box) => box && scrolls(box));
  return {
    holder,
    scroller: scroller ?? holder,
    lacksRows: scroller !== undefined && Math.max(height, holder.scrollHeight) > last.bottom - first.top + GAP,
    lacksColumns: scroller !== undefined && scroller.scrollWidth > scroller.clientWidth && width > last.right - first.left + GAP,
  };
});

export const bareGrids = (): BareGrid[] =>
  everywhere(FIRST_CELL).flatMap(({ parentElement: holder }) => {
    const grid = holder && bareGridIn(holder);
    return grid && !isHidden(holder) ? [grid] : [];
  });

/** Whether it is a table of headers alone, right above the grid. */
function heads(scope: Element, { scroller }: BareGrid): boolean {
  const table = closest(scope, (each) => each instanceof HTMLTableElement);
  if (!table || table.querySelector("tbody td:not(:empty)")) return false;
  const [above, below] = [rectOf(table), rectOf(scroller)];
  return Math.abs(below.top - above.bottom) <= GAP && below.left < above.right && above.left < below.right;
}

/** The grids whose rows a person would look for in these elements. */
export const bareGridsOf = (scopes: Element[]): BareGrid[] =>
  bareGrids().filter((grid) => scopes.some((scope) => isWithin(grid.holder, scope) || heads(scope, grid)));
