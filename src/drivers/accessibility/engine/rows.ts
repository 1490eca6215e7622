import type { Rect } from "../../../core/model/node.ts";
import { boundsOf } from "../../../core/model/rectangles.ts";
import type { Accessible, Trait } from "./source.ts";

/** How many rows of one collection are read in search of one, from outside the program. */
export const SCAN_LIMIT = 2000;
const BATCH = 100;
/** The cell with the arrow has these, in whichever column it is. */
const OF_BRANCH: Trait[] = ["expandable", "expanded"];

export const upTo = (count: number): number[] => Array.from({ length: Math.max(0, count) }, (_, index) => index);

export function holdsWords(text: string, words: string[]): boolean {
  const folded = text.toLowerCase().replaceAll("&", "");
  return words.every((word) => folded.includes(word));
}

/** The row that these cells make up, since no table interface has rows of its own. */
export function rowOf(key: string, index: number, found: (Accessible | undefined)[]): Accessible | undefined {
  const cells = found.filter((cell) => cell !== undefined);
  if (cells.length === 0 || cells.length < found.length) return undefined;
  const traits: Trait[] = ["selectable", ...OF_BRANCH.filter((trait) => cells.some((cell) => cell.traits.includes(trait)))];
  if (cells.every((cell) => cell.traits.includes("selected"))) traits.push("selected");
  const rects = cells.flatMap(({ bounds }) => bounds ?? []);
  const children = cells.map((cell) => ({ ...cell, traits: cell.traits.filter((trait) => !OF_BRANCH.includes(trait)) }));
  // Only the cell with the arrow is indented, in whichever column it is.
  const indent = rects.length === cells.length ? rects.reduce((sum, { x }) => sum + x, 0) : undefined;
  return { key, role: "table row", name: "", traits, index, indent, bounds: rects.length > 0 ? boundsOf(rects) : undefined, children };
}

export async function rowsHolding(
  total: number,
  words: string[],
  limit: number,
  cellsOf: (row: number) => Promise<string[]> | string[],
): Promise<number[]> {
  const end = Math.min(total, SCAN_LIMIT);
  const found: number[] = [];
  for (let start = 0; start < end && found.length < limit; start += BATCH) {
    const rows = await Promise.all(Array.from({ length: Math.min(BATCH, end - start) }, (_, place) => cellsOf(start + place)));
    found.push(...rows.flatMap((cells, place) => (holdsWords(cells.join(" "), words) ? [start + place] : [])));
  }
  return found.slice(0, limit);
}

/** Over the bridges, only the widths of Swing's column headers are right. Nothing where those do not add up either. */
export function sideBySide(columns: (Rect | undefined)[], whole: Rect | undefined): Rect[] | undefined {
  const widths = columns.map((column) => column?.width ?? Number.NaN);
  const before = (count: number): number => widths.slice(0, count).reduce((sum, width) => sum + width, 0);
  if (!whole || !(Math.abs(before(widths.length) - whole.width) <= widths.length)) return undefined;
  return widths.map((width, index) => ({ ...whole, x: whole.x + before(index), width }));
}
