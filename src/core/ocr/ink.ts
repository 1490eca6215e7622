// Turns a picture of a screen into dark text on white, whatever its colours, which is what Tesseract reads best.

import type { Sharp } from "sharp";
import type { Rect } from "../model/node.ts";

/** Wider than two strokes of UI text, so that the median of such a square is its background. */
const BACKGROUND_WINDOW = 13;
/** A straight stroke this long is the edge of a control, which would be read as a bracket or a bar. */
const EDGE = { across: 40, down: 19 };
const LEAST_INK = 24;

/** A smaller step from one pixel to the next is a gradient's. */
const LEAST_STEP = 8;
/** The blank that is kept beside anything drawn. It leaves an edge long enough to be known, and a gap wider than any in a phrase. */
const MARGIN = { across: 21, down: 10 };

export interface Ink {
  /** As a PGM file, which takes no time to pack or unpack. */
  picture: Buffer;
  /** Where a part of it lay in the picture that it was made from. */
  placeOf(box: Rect): Rect;
}

export interface Grey {
  data: Buffer;
  width: number;
  height: number;
}

export async function greyOf(picture: Sharp): Promise<Grey> {
  const { default: sharp } = await import("sharp");
  // What is drawn over a picture is applied last, so it takes two passes.
  const colour = await picture.raw().toBuffer({ resolveWithObject: true });
  const { data, info } = await sharp(colour.data, { raw: colour.info })
    .removeAlpha()
    .greyscale()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

/** A part of a picture, with its sides shortened by a factor. */
export async function partOf({ data, width, height }: Grey, part: Rect, factor: number): Promise<Grey> {
  const { default: sharp } = await import("sharp");
  const { data: pixels, info } = await sharp(data, { raw: { width, height, channels: 1 } })
    .extract({ left: part.x, top: part.y, width: part.width, height: part.height })
    .resize(Math.max(1, Math.round(part.width / factor)), Math.max(1, Math.round(part.height / factor)), { fit: "fill" })
    .toColourspace("b-w")
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { data: pixels, width: info.width, height: info.height };
}

/** Whitens the long runs along one axis that have no ink on either side of their ends, as the stem of a large letter would. */
function eraseEdges(
  ink: Buffer,
  page: Buffer,
  lines: number,
  length: number,
  at: (line: number, step: number) => number,
  least: number,
): void {
  for (let line = 0; line < lines; line++)
    for (let step = 0, start = 0; step <= length; step++) {
      if (step < length && (ink[at(line, step)] ?? 0) > LEAST_INK) continue;
      const middle = (start + step) >> 1;
      const isThin = [-2, 2].every((side) => (ink[at(line + side, middle)] ?? 0) <= LEAST_INK);
      if (step - start >= least && isThin) for (let each = start; each < step; each++) page[at(line, each)] = 255;
      start = step + 1;
    }
}

/** The places along one axis that are kept: all but the middle of each long stretch in which nothing changes. */
function keptOf(changes: Uint8Array, margin: number): number[] {
  return [...changes.keys()].filter((at) => changes.subarray(Math.max(0, at - margin), at + margin + 1).includes(1));
}

/** Most of a window is blank, and every later step pays for each pixel. Gives the rest, with the columns and rows that it came from. */
function withoutBlanks({ data, width, height }: Grey, scale: number): { grey: Grey; columns: number[]; rows: number[] } {
  const [acrossChanges, downChanges] = [new Uint8Array(width), new Uint8Array(height)];
  for (let y = 1; y < height; y++)
    for (let x = 1, at = y * width + 1; x < width; x++, at++) {
      const value = data[at] ?? 0;
      if (Math.abs(value - (data[at - 1] ?? 0)) > LEAST_STEP) acrossChanges[x] = 1;
      if (Math.abs(value - (data[at - width] ?? 0)) > LEAST_STEP) downChanges[y] = 1;
    }
  const [columns, rows] = [keptOf(acrossChanges, Math.ceil(MARGIN.across * scale)), keptOf(downChanges, Math.ceil(MARGIN.down * scale))];
  const packed = Buffer.alloc(columns.length * rows.length);
  let next = 0;
  for (const y of rows) for (const x of columns) packed[next++] = data[y * width + x] ?? 0;
  return { grey: { data: packed, width: columns.length, height: rows.length }, columns, rows };
}

async function backgroundOf({ data, width, height }: Grey, window: number): Promise<Buffer> {
  const { default: sharp } = await import("sharp");
  const side = window >> 1;
  // The median alone would repeat the outermost pixels, and so take a frame there for the background.
  const padded = await sharp(data, { raw: { width, height, channels: 1 } })
    .extend({ top: side, left: side, bottom: side, right: side, extendWith: "mirror" })
    .toColourspace("b-w")
    .raw()
    .toBuffer({ resolveWithObject: true });
  const medians = await sharp(padded.data, { raw: padded.info }).median(window).toColourspace("b-w").raw().toBuffer();
  const rowAt = (y: number): number => (y + side) * padded.info.width + side;
  return Buffer.concat(Array.from({ length: height }, (_, y) => medians.subarray(rowAt(y), rowAt(y) + width)));
}

/** `scale` is how many of its pixels make one of the app's. The result has `zoom` times as many. Nothing where the picture is blank. */
export async function inkOf(whole: Grey, scale: number, zoom: number): Promise<Ink | undefined> {
  const { default: sharp } = await import("sharp");
  const { grey, columns, rows } = withoutBlanks(whole, scale);
  const { data, width, height } = grey;
  if (data.length === 0) return undefined;
  const raw = { width, height, channels: 1 } as const;
  const window = Math.min(Math.round(BACKGROUND_WINDOW * scale), width, height);
  const background = await backgroundOf(grey, window);
  const [ink, page] = [Buffer.alloc(data.length), Buffer.alloc(data.length)];
  for (let at = 0; at < data.length; at++) {
    const amount = Math.abs((data[at] ?? 0) - (background[at] ?? 0));
    ink[at] = amount;
    page[at] = 255 - Math.min(255, 1.5 * amount);
  }
  eraseEdges(ink, page, height, width, (y, x) => y * width + x, EDGE.across * scale);
  eraseEdges(ink, page, width, height, (x, y) => y * width + x, EDGE.down * scale);
  const { data: pixels, info } = await sharp(page, { raw })
    .resize(Math.round(width * zoom))
    .toColourspace("b-w")
    .raw()
    .toBuffer({ resolveWithObject: true });
  const before = (kept: number[], place: number): number => {
    const at = Math.min(kept.length - 1, Math.floor(place / zoom));
    return (kept[at] ?? 0) + place / zoom - at;
  };
  return {
    picture: Buffer.concat([Buffer.from(`P5 ${info.width} ${info.height} 255\n`), pixels]),
    placeOf(box) {
      const [x, y] = [before(columns, box.x), before(rows, box.y)];
      return { x, y, width: before(columns, box.x + box.width) - x, height: before(rows, box.y + box.height) - y };
    },
  };
}
