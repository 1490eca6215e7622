import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { procLink } from "../../platform/procfs/process.ts";
import type { Gestures, KeyOptions } from "../../platform/screen/gestures.ts";

/** Chromium, a browser made of it, or an Electron program. */
export function isChromium(pid: number | undefined): boolean {
  const program = pid === undefined ? "" : procLink(pid, "exe");
  return program !== "" && existsSync(join(dirname(program), "resources.pak"));
}

export const BEYOND_16_BITS = /([\u{10000}-\u{10ffff}])/u;

/** On Wayland, Chromium cuts a key's character to 16 bits. It does take the number after Control+Shift+U. */
export async function typeIntoChromium(gestures: Gestures, text: string, options: KeyOptions): Promise<void> {
  for (const piece of text.split(BEYOND_16_BITS).filter(Boolean)) {
    const byNumber = BEYOND_16_BITS.test(piece);
    if (byNumber) await gestures.press({ modifiers: ["Control", "Shift"], character: "u" }, options);
    await gestures.type(byNumber ? `${piece.codePointAt(0)?.toString(16)} ` : piece, options);
  }
}
