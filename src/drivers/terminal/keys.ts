// Keys and clicks as the bytes that xterm would send.
import { PalpaError } from "../../core/errors.ts";
import type { Chord, Modifier, NamedKey } from "../../core/model/keys.ts";

const ESC = "\x1b";
const BY_LETTER: Partial<Record<NamedKey, string>> = {
  ArrowUp: "A",
  ArrowDown: "B",
  ArrowRight: "C",
  ArrowLeft: "D",
  Home: "H",
  End: "F",
  F1: "P",
  F2: "Q",
  F3: "R",
  F4: "S",
};
const BY_NUMBER: Partial<Record<NamedKey, number>> = {
  Insert: 2,
  Delete: 3,
  PageUp: 5,
  PageDown: 6,
  F5: 15,
  F6: 17,
  F7: 18,
  F8: 19,
  F9: 20,
  F10: 21,
  F11: 23,
  F12: 24,
};
const PLAIN: Partial<Record<NamedKey, string>> = { Enter: "\r", Tab: "\t", Escape: ESC, Backspace: "\x7f", Space: " " };
/** Inside tmux a program is told of another terminal, which sends these two differently. */
const IN_TMUX: Partial<Record<NamedKey, number>> = { Home: 1, End: 4 };
const WITH_CONTROL: Record<string, string> = { " ": "\0", "\x7f": "\b", "?": "\x7f", "/": "\x1f", "-": "\x1f", "\r": "\r", "\t": "\t" };

const bitsOf = (modifiers: Modifier[], bits: Record<Modifier, number>): number => modifiers.reduce((sum, name) => sum + bits[name], 0);

function controlled(character: string): string | undefined {
  return /^[a-z@[\\\]^_]$/i.test(character) ? String.fromCharCode(character.toUpperCase().charCodeAt(0) & 0x1f) : WITH_CONTROL[character];
}

export function bytesOf(chord: Chord, applicationCursor: boolean, inTmux: boolean): string {
  const { modifiers } = chord;
  const held = 1 + bitsOf(modifiers, { Shift: 1, Alt: 2, Control: 4, Meta: 8 });
  if ("named" in chord) {
    const [letter, number] = [BY_LETTER[chord.named], (inTmux && held === 1 ? IN_TMUX[chord.named] : undefined) ?? BY_NUMBER[chord.named]];
    if (number) return `${ESC}[${number}${held > 1 ? `;${held}` : ""}~`;
    if (letter)
      return held > 1 ? `${ESC}[1;${held}${letter}` : `${ESC}${applicationCursor || chord.named.startsWith("F") ? "O" : "["}${letter}`;
    if (chord.named === "Tab" && modifiers.includes("Shift")) return `${ESC}[Z`;
  }
  const plain = "named" in chord ? PLAIN[chord.named] : modifiers.includes("Shift") ? chord.character.toUpperCase() : chord.character;
  const bytes = plain !== undefined && modifiers.includes("Control") ? controlled(plain) : plain;
  if (bytes === undefined)
    throw new PalpaError(
      "unsupported",
      `A terminal has no code for ${[...modifiers, "named" in chord ? chord.named : chord.character].join("+")}. Use another key.`,
    );
  return modifiers.includes("Alt") || modifiers.includes("Meta") ? ESC + bytes : bytes;
}

/** Text of several lines is pasted, where the program has asked to be told of that. A last line break is Enter. */
export function typedBytes(text: string, bracketed: boolean): string {
  const [, body = "", enter = ""] = /^(.*?)(\r?)$/s.exec(text.replace(/\r?\n/g, "\r")) ?? [];
  return bracketed && body.includes("\r") ? `${ESC}[200~${body.replaceAll(ESC, "")}${ESC}[201~${enter}` : body + enter;
}

export const BUTTONS = { left: 0, right: 2, none: 3, moving: 32, wheelUp: 64, wheelDown: 65, wheelLeft: 66, wheelRight: 67 };

/** `x` and `y` are cells from 0. */
export function mouseBytes(
  button: number,
  released: boolean,
  { x, y }: { x: number; y: number },
  modifiers: Modifier[],
  sgr: boolean,
): string {
  const [column, row] = [Math.floor(x) + 1, Math.floor(y) + 1];
  const held = bitsOf(modifiers, { Shift: 4, Alt: 8, Meta: 0, Control: 16 });
  if (sgr) return `${ESC}[<${button + held};${column};${row}${released ? "m" : "M"}`;
  if (Math.max(column, row) > 95)
    throw new PalpaError("unsupported", "This program's old mouse protocol does not reach that far. Use keys, or a smaller terminal.");
  return `${ESC}[M${String.fromCharCode(32 + (released ? BUTTONS.none : button) + held, 32 + column, 32 + row)}`;
}
