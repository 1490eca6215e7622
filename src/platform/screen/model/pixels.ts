import { LIMITS } from "../../../core/limits.ts";
import type { Picture } from "../../../core/model/driver.ts";
import type { Rect } from "../../../core/model/node.ts";

/** 32-bit pixels as a server hands them over. */
export interface Framebuffer {
  pixels: Uint32Array;
  width: number;
  height: number;
  /** In pixels. Negative where the last row comes first. */
  stride: number;
  /** Whether red is a pixel's low byte, in place of blue. */
  redFirst: boolean;
  /** The `wl_output.transform` that turned the upright picture into this one. */
  transform: number;
}

export type RgbPicture = Extract<Picture, { format: "rgb" }>;

export function uprightSize({ width, height, transform }: Pick<Framebuffer, "width" | "height" | "transform">): Rect {
  return transform % 2 ? { x: 0, y: 0, width: height, height: width } : { x: 0, y: 0, width, height };
}

/** The index in `pixels` of a pixel of the upright picture. */
function indexOf(buffer: Framebuffer, uprightX: number, y: number): number {
  const { width, height } = uprightSize(buffer);
  const x = buffer.transform >= 4 ? width - 1 - uprightX : uprightX;
  const turns = buffer.transform % 4;
  const column = [x, y, width - 1 - x, height - 1 - y][turns] ?? x;
  const row = [y, width - 1 - x, height - 1 - y, x][turns] ?? y;
  return (buffer.stride < 0 ? row - (buffer.height - 1) : row) * buffer.stride + column;
}

/**
 * A part of the upright picture as RGB, and the part that it covers in the end.
 * One that will be shrunk to under half anyway is halved here, which spares the encoder three quarters of its input.
 */
export function cutOut(buffer: Framebuffer, part: Rect): { picture: RgbPicture; part: Rect } {
  const halved = part.width * part.height >= 4 * LIMITS.imagePixels;
  const step = halved ? 2 : 1;
  const [width, height] = [Math.floor(part.width / step), Math.floor(part.height / step)];
  const start = indexOf(buffer, part.x, part.y);
  const [right, down] = [indexOf(buffer, part.x + 1, part.y) - start, indexOf(buffer, part.x, part.y + 1) - start];
  const data = Buffer.allocUnsafe(width * height * 3);
  for (let row = 0; row < height; row++) {
    const [from, to] = [start + row * step * down, row * width * 3];
    if (halved) halveRow(buffer, from, right, down, data, to, width);
    else copyRow(buffer, from, right, data, to, width);
  }
  return { picture: { format: "rgb", data, width, height }, part: { ...part, width: width * step, height: height * step } };
}

function copyRow({ pixels, redFirst }: Framebuffer, from: number, right: number, data: Buffer, to: number, width: number): void {
  const [red, blue] = redFirst ? [0, 16] : [16, 0];
  for (let at = from, out = to, end = to + width * 3; out < end; at += right, out += 3) {
    const pixel = pixels[at] ?? 0;
    data[out] = pixel >>> red;
    data[out + 1] = pixel >>> 8;
    data[out + 2] = pixel >>> blue;
  }
}

/** The mean of each byte of two pixels. */
const blend = (a: number, b: number): number => (a & b) + (((a ^ b) & 0xfefefe) >> 1);

function halveRow(buffer: Framebuffer, from: number, right: number, down: number, data: Buffer, to: number, width: number): void {
  const { pixels } = buffer;
  const [red, blue] = buffer.redFirst ? [0, 16] : [16, 0];
  for (let at = from, out = to, end = to + width * 3; out < end; at += 2 * right, out += 3) {
    const pixel = blend(blend(pixels[at] ?? 0, pixels[at + right] ?? 0), blend(pixels[at + down] ?? 0, pixels[at + down + right] ?? 0));
    data[out] = pixel >>> red;
    data[out + 1] = pixel >>> 8;
    data[out + 2] = pixel >>> blue;
  }
}
