import { PalpaError } from "../../../core/errors.ts";
import type { Chord, NamedKey } from "../../../core/model/keys.ts";

const NAMED: Record<NamedKey, number> = {
  Enter: 0xff0d,
  Tab: 0xff09,
  Escape: 0xff1b,
  Backspace: 0xff08,
  Delete: 0xffff,
  Insert: 0xff63,
  Home: 0xff50,
  End: 0xff57,
  PageUp: 0xff55,
  PageDown: 0xff56,
  Space: 0x20,
  ArrowUp: 0xff52,
  ArrowDown: 0xff54,
  ArrowLeft: 0xff51,
  ArrowRight: 0xff53,
  CapsLock: 0xffe5,
  ContextMenu: 0xff67,
  PrintScreen: 0xff61,
  Pause: 0xff13,
  F1: 0xffbe,
  F2: 0xffbf,
  F3: 0xffc0,
  F4: 0xffc1,
  F5: 0xffc2,
  F6: 0xffc3,
  F7: 0xffc4,
  F8: 0xffc5,
  F9: 0xffc6,
  F10: 0xffc7,
  F11: 0xffc8,
  F12: 0xffc9,
  Control: 0xffe3,
  Alt: 0xffe9,
  Shift: 0xffe1,
  Meta: 0xffeb,
};

const UNICODE_KEYSYMS = 0x100_0000;
/** The focus is checked, and the program is waited for, after this many characters. */
const BATCH = 100;

/** Where a keysym is on a keyboard. */
export interface Key {
  code: number;
  shifted: boolean;
}

export function keysymOfKey(key: NamedKey): number {
  return NAMED[key];
}

function keysymOfCharacter(character: string): number {
  if (character === "\n") return NAMED.Enter;
  if (character === "\t") return NAMED.Tab;
  const point = character.codePointAt(0) ?? 0;
  if (/[\p{Cc}\p{Cs}]/u.test(character)) {
    const name = `U+${point.toString(16).toUpperCase().padStart(4, "0")}`;
    throw new PalpaError("bad_input", `No key types ${name}. Leave it out, or use press for a key such as Escape or Control+C.`);
  }
  return point < 0x100 ? point : UNICODE_KEYSYMS + point;
}

export function keysymOfChord(chord: Chord): number {
  return "named" in chord ? NAMED[chord.named] : keysymOfCharacter(chord.character);
}

export function keysymsOfText(text: string): number[] {
  return [...text.replace(/\r\n?/g, "\n")].map(keysymOfCharacter);
}

/**
 * Cuts keysyms into batches, each with at most `room` different ones that the keyboard `lacks`.
 * A batch also ends at Enter, after which the focus may well be elsewhere.
 */
export function batchesOf(keysyms: number[], room: number, lacks: (keysym: number) => boolean): number[][] {
  const batches: number[][] = [];
  let batch: number[] = [];
  const lacking = new Set<number>();
  for (const keysym of keysyms) {
    const overflows = lacks(keysym) && !lacking.has(keysym) && lacking.size === room;
    if (batches.length === 0 || overflows || batch.length === BATCH || batch.at(-1) === NAMED.Enter) {
      batch = [];
      batches.push(batch);
      lacking.clear();
    }
    batch.push(keysym);
    if (lacks(keysym)) lacking.add(keysym);
  }
  return batches;
}

/** Gives each different keysym one of the places. */
export function placesFor(keysyms: number[], places: Key[]): Map<number, Key> {
  const different = [...new Set(keysyms)];
  return new Map(places.slice(0, different.length).map((key, index) => [different[index] ?? 0, key]));
}
