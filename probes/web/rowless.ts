// What a person takes for a table, and has no element for a row.
import { isBareGrid } from "./bare-grids.ts";
import { everywhere, isWithin, parentOf } from "./dom.ts";
import { clips, rectOf } from "./geometry.ts";
import { virtualScrollers } from "./virtual-scrollers.ts";
import { isHidden } from "./visibility.ts";

/** Room for a border, or for a scroll bar under a header. */
const GAP = 20;
const FIRST_CELL = 'div[style*="absolute"]:first-child';
const ROWS = "tr,[role=row]";

/** The table of headers alone that stands right above an element. */
function headersAbove(port: Element): Element | undefined {
  const below = rectOf(port);
  return everywhere("table").find((table) => {
    const above = rectOf(table);
    const isAbove = Math.abs(below.top - above.bottom) <= GAP && below.left < above.right && above.left < below.right;
    return isAbove && !table.querySelector("tbody td:not(:empty)");
  });
}

/** The grids and lists whose rows a person would look for in these elements. */
export function rowlessIn(scopes: Element[]): Element[] {
  const placed = everywhere(FIRST_CELL).flatMap(({ parentElement: grid }) => {
    const port = grid && parentOf(grid);
    return grid && isBareGrid(grid) ? [{ grid, headers: headersAbove(port && clips(port) ? port : grid) }] : [];
  });
  // A virtual list may call itself a grid, or stand under headers, and give its items no role.
  const lists = virtualScrollers().flatMap(({ holder, scroller }) => {
    if (holder.querySelector(ROWS)) return [];
    const [named, headers] = [holder.closest("[role=grid],[role=table]"), headersAbove(scroller)];
    return headers || (named && !named.querySelector(ROWS)) ? [{ grid: named ?? holder, headers }] : [];
  });
  return [...placed, ...lists]
    .filter(
      ({ grid, headers }) => !isHidden(grid) && scopes.some((scope) => isWithin(grid, scope) || (headers && isWithin(scope, headers))),
    )
    .map(({ grid }) => grid);
}
