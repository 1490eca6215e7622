// Grids that place a box for each cell, with no role and no element for a row.
import { closest, elementsIn, everywhere, isWithin, parentOf } from "./dom.ts";
import { clips, rectOf } from "./geometry.ts";
import { memo } from "./memo.ts";
import { reservedRooms } from "./reserved-room.ts";
import { isHidden } from "./visibility.ts";

/** What is taller is a slide or a panel. */
const TALLEST_CELL = 100;
/** Room for a border, or for a scroll bar under a header. */
const GAP = 20;
const FIRST_CELL = 'div[style*="absolute"]:first-child';

const isPlaced = (cell: Element | null): boolean =>
  cell instanceof HTMLDivElement && cell.style.position === "absolute" && !cell.hasAttribute("role");

export const isBareGrid = memo((holder: Element): boolean => {
  if (!isPlaced(holder.firstElementChild) || holder.hasAttribute("role") || !holder.textContent?.trim()) return false;
  const cells = elementsIn(holder);
  const boxes = cells.every(isPlaced) ? cells.map(rectOf) : [];
  const [first, second] = boxes;
  if (!first || !second || first.height > TALLEST_CELL || first.top !== second.top || Math.abs(second.left - first.right) > 2) return false;
  const [rows, columns] = [new Set(boxes.map(({ top }) => top)), new Set(boxes.map(({ left }) => left))];
  return rows.size * columns.size === cells.length && columns.size > 1;
});

/** Whether it is a table of headers alone, right above the grid. */
function heads(scope: Element, grid: Element): boolean {
  const table = closest(scope, (each) => each instanceof HTMLTableElement);
  if (!table || table.querySelector("tbody td:not(:empty)")) return false;
  const port = parentOf(grid);
  const [above, below] = [rectOf(table), rectOf(port && clips(port) ? port : grid)];
  return Math.abs(below.top - above.bottom) <= GAP && below.left < above.right && above.left < below.right;
}

/** The grids whose rows a person would look for in these elements. */
export function bareGridsOf(scopes: Element[]): Element[] {
  const placed = everywhere(FIRST_CELL).flatMap(({ parentElement }) => (parentElement && isBareGrid(parentElement) ? [parentElement] : []));
  // Some virtual lists call themselves a grid, and give their items no role.
  const named = reservedRooms("down")
    .flatMap(({ holder }) => holder.closest("[role=grid],[role=table]") ?? [])
    .filter((grid) => !grid.querySelector("tr,[role=row]"));
  return [...placed, ...named].filter((grid) => !isHidden(grid) && scopes.some((scope) => isWithin(grid, scope) || heads(scope, grid)));
}
