// Turns a picture of a screen into dark text on white, whatever its colours, which is what Tesseract reads best.

import type { Sharp } from "sharp";
import type { Rect } from "../model/node.ts";

/** Wider than two strokes of UI text, so that the median of such a square is its background. */
const BACKGROUND_WINDOW = 13;
/** A straight stroke this long is the edge of a control, which would be read as a bracket or a bar. */
const EDGE = { across: 40, down: 19 };
const LEAST_INK = 24;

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

/** `scale` is how many of its pixels make one of the app's. The result has `zoom` times as many. */
export async function inkOf({ data, width, height }: Grey, scale: number, zoom: number): Promise<Buffer> {
  const { default: sharp } = await import("sharp");
  const raw = { width, height, channels: 1 } as const;
  const window = Math.min(Math.round(BACKGROUND_WINDOW * scale), width, height);
  const background = await sharp(data, { raw }).median(window).toColourspace("b-w").raw().toBuffer();
  const ink = Buffer.from(data.map((value, index) => Math.abs(value - (background[index] ?? 0))));
  const page = Buffer.from(ink.map((value) => 255 - Math.min(255, 1.5 * value)));
  eraseEdges(ink, page, height, width, (y, x) => y * width + x, EDGE.across * scale);
  eraseEdges(ink, page, width, height, (x, y) => y * width + x, EDGE.down * scale);
  return sharp(page, { raw })
    .resize(Math.round(width * zoom))
    .toColourspace("b-w")
    .png({ compressionLevel: 1 })
    .toBuffer();
}
