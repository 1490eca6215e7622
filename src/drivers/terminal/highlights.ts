// Which cells of a screen stand out, as a chosen row or button does.
import type { IBufferCell } from "@xterm/headless";
import type { Screen } from "./screen.ts";

/** A background that covers less of the screen than this marks something out. */
const RARE = 0.12;
/** So does one that covers fewer rows than this, as a title and a bar do in a low terminal. */
const FEW_ROWS = 3;
/** A frame of fewer rows may be one chosen button. */
const LOWEST_DIALOG = 4;
const INVERSE = -2;

export interface Cell {
  y: number;
  x: number;
  text: string;
  ground: number;
}

export const groundOf = (cell: IBufferCell): number => (cell.isInverse() ? INVERSE : cell.getBgColorMode() + cell.getBgColor());

function cellsOf({ buffer, terminal }: Screen, y: number, isWanted: (cell: IBufferCell, x: number) => boolean): Cell[] {
  const [line, cell] = [buffer.getLine(buffer.baseY + y), buffer.getNullCell()];
  const cells: Cell[] = [];
  for (let x = 0; x < terminal.cols && line?.getCell(x, cell); x += cell.getWidth() || 1)
    if (isWanted(cell, x)) cells.push({ y, x, text: cell.getChars() || " ", ground: groundOf(cell) });
  return cells;
}

/** A dialog whose frame stands out is a ground of its own. In it, what stands out is what differs from that. */
function againstDialog(screen: Screen, marked: Cell[], corner: Cell): Cell[] {
  const right = marked.find(({ x, y, text }) => y === corner.y && x > corner.x && /[┐╗╮┓]/.test(text))?.x;
  const bottom = marked.find(({ x, y, text }) => x === corner.x && y > corner.y && /[└╚╰┗]/.test(text))?.y;
  if (right === undefined || bottom === undefined || bottom - corner.y + 1 < LOWEST_DIALOG) return marked;
  const cells = marked.filter(({ x, y }) => x < corner.x || x > right || y < corner.y || y > bottom);
  for (let y = corner.y; y <= bottom; y++)
    cells.push(...cellsOf(screen, y, (cell, x) => x >= corner.x && x <= right && groundOf(cell) !== corner.ground));
  return cells.sort((a, b) => a.y - b.y || a.x - b.x);
}

/** Those in inverse or on a rare background, in the order of reading. */
export function highlightedCellsOf(screen: Screen): Cell[] {
  const { rows, cols } = screen.terminal;
  const coloured = Array.from({ length: rows }, (_, y) =>
    cellsOf(screen, y, (cell) => Boolean(cell.isInverse()) || !cell.isBgDefault()),
  ).flat();
  const counts = new Map<number, number>();
  for (const { ground } of coloured) counts.set(ground, (counts.get(ground) ?? 0) + 1);
  const most = Math.max(RARE * rows, Math.min(FEW_ROWS, rows / 4)) * cols;
  const marked = coloured.filter(({ ground }) => ground === INVERSE || (counts.get(ground) ?? 0) < most);
  return marked.filter(({ text }) => /[┌╔╭┏]/.test(text)).reduce((cells, corner) => againstDialog(screen, cells, corner), marked);
}
