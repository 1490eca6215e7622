import type { IBufferCell } from "@xterm/headless";
import type { Rect } from "../../core/model/node.ts";
import type { Screen } from "./screen.ts";

const [CELL_WIDTH, CELL_HEIGHT] = [9, 18];
const [INK, PAPER] = ["#dcdfe4", "#16181d"];
const BASIC =
  "#16181d #cd3131 #0dbc79 #c9b810 #2457c5 #bc3fbc #11a8cd #c8ccd2 #666 #f14c4c #23d18b #f5f543 #3b8eea #d670d6 #29b8db #fff".split(" ");

function paletteColour(index: number): string {
  if (index >= 232) return `rgb(${Array(3).fill(8 + 10 * (index - 232))})`;
  const levels = [36, 6, 1].map((step) => Math.floor((index - 16) / step) % 6).map((level) => level && 55 + 40 * level);
  return BASIC[index] ?? `rgb(${levels})`;
}

function coloursOf(cell: IBufferCell): [ink: string, paper: string] {
  const exact = (colour: number): string => `#${colour.toString(16).padStart(6, "0")}`;
  const ink = cell.isFgDefault() ? INK : cell.isFgRGB() ? exact(cell.getFgColor()) : paletteColour(cell.getFgColor());
  const paper = cell.isBgDefault() ? PAPER : cell.isBgRGB() ? exact(cell.getBgColor()) : paletteColour(cell.getBgColor());
  return cell.isInverse() ? [paper, ink] : [ink, paper];
}

/** A part of the screen, given in cells, as a PNG. Each character is placed by itself, so that no font can shift a column. */
export async function pictureOf({ buffer }: Screen, area: Rect): Promise<Buffer> {
  const [grounds, glyphs]: [string[], string[]] = [[], []];
  const box = (x: number, y: number, width: number, paint: string): string =>
    `<rect x="${x * CELL_WIDTH}" y="${y * CELL_HEIGHT}" width="${width * CELL_WIDTH}" height="${CELL_HEIGHT}" ${paint}/>`;
  for (let y = 0; y < area.height; y++) {
    const line = buffer.getLine(buffer.baseY + area.y + y);
    for (let x = 0; x < area.width; x++) {
      const cell = line?.getCell(area.x + x);
      if (!cell?.getWidth()) continue;
      const [ink, paper] = coloursOf(cell);
      if (paper !== PAPER) grounds.push(box(x, y, cell.getWidth(), `fill="${paper}"`));
      const text = [
        ...cell
          .getChars()
          .trim()
          .replace(/[\p{Cc}\ufffe\uffff]/gu, ""),
      ]
        .map((character) => `&#${character.codePointAt(0)};`)
        .join("");
      const style = [
        cell.isBold() && 'font-weight="bold"',
        cell.isItalic() && 'font-style="italic"',
        cell.isUnderline() && 'text-decoration="underline"',
        cell.isDim() && 'opacity=".6"',
      ].filter(Boolean);
      if (text && !cell.isInvisible())
        glyphs.push(`<text x="${x * CELL_WIDTH}" y="${y * CELL_HEIGHT + 14}" fill="${ink}" ${style.join(" ")}>${text}</text>`);
    }
  }
  const cursor = box(buffer.cursorX - area.x, buffer.cursorY - area.y, 1, `fill="none" stroke="${INK}"`);
  const size = `width="${area.width * CELL_WIDTH}" height="${area.height * CELL_HEIGHT}"`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15"><rect ${size} fill="${PAPER}"/>${grounds.join("")}${glyphs.join("")}${cursor}</svg>`;
  const { default: sharp } = await import("sharp");
  return sharp(Buffer.from(svg)).png().toBuffer();
}
