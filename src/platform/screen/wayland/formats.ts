import { PalpaError } from "../../../core/errors.ts";
import type { Framebuffer } from "../model/pixels.ts";

/** The layout of the buffer that a compositor asks for. */
export interface BufferShape {
  format: number;
  width: number;
  height: number;
  /** In bytes. */
  stride: number;
}

/** By DRM's four-letter codes. */
const FORMATS: Record<string, { bits: 8 | 10; bytes: 3 | 4; redFirst: boolean }> = {
  XR24: { bits: 8, bytes: 4, redFirst: false },
  XB24: { bits: 8, bytes: 4, redFirst: true },
  XR30: { bits: 10, bytes: 4, redFirst: false },
  XB30: { bits: 10, bytes: 4, redFirst: true },
  RG24: { bits: 8, bytes: 3, redFirst: false },
  BG24: { bits: 8, bytes: 3, redFirst: true },
};

/** Wayland has numbers of its own for the two commonest formats. Alpha is of no interest. */
function codeOf(format: number): string {
  return format < 2 ? "XR24" : Buffer.from(Uint32Array.of(format).buffer).toString("latin1").replace(/^A/, "X");
}

const fromTenBits = (pixel: number): number => ((pixel >>> 6) & 0xff0000) | ((pixel >>> 4) & 0xff00) | ((pixel >>> 2) & 0xff);

export function framebufferOf(memory: ArrayBuffer, { format, width, height, stride }: BufferShape): Omit<Framebuffer, "transform"> {
  const kind = FORMATS[codeOf(format)];
  if (!kind)
    throw new PalpaError("unsupported", `The screen has the pixel format ${codeOf(format)}, which palpa cannot read. Set capture: grim.`);
  const known = { width, height, redFirst: kind.redFirst };
  if (kind.bytes === 3) {
    const bytes = Buffer.from(memory);
    const pixelAt = (_: number, index: number): number => bytes.readUIntLE(Math.floor(index / width) * stride + (index % width) * 3, 3);
    return { ...known, stride: width, pixels: new Uint32Array(width * height).map(pixelAt) };
  }
  const pixels = new Uint32Array(memory, 0, (stride / 4) * height);
  return { ...known, stride: stride / 4, pixels: kind.bits === 10 ? pixels.map(fromTenBits) : pixels };
}
