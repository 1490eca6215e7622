// Grids that place a box for each cell, with no role and no element for a row.
import { elementsIn } from "./dom.ts";
import { rectOf } from "./geometry.ts";
import { memo } from "./memo.ts";

/** What is taller is a slide or a panel. */
const TALLEST_CELL = 100;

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
