// Keys as the bytes that xterm would send.
import { PalpaError } from "../../core/errors.ts";
import type { Chord, Modifier, NamedKey } from "../../core/model/keys.ts";

export const ESC = "\x1b";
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
const WITH_CONTROL: Record<string, string> = { " ": "\0", "\x7f": "\b", "?": "\x7f", "/": "\x1f", "-": "\x1f", "2": "\0", "6": "\x1e" };
const KITTY = { disambiguate: 1, releases: 2, allKeys: 8, text: 16 };
/** A terminal in line mode drops what goes past 4,095 bytes, unless end-of-file hands it on in pieces. */
const LINE_PIECE = /[^\r]{900}(?=[^\r])/gu;

export const bitsOf = (modifiers: Modifier[], bits: Record<Modifier, number>): number =>
  modifiers.reduce((sum, name) => sum + bits[name], 0);

function controlled(character: string): string | undefined {
  return /^[a-z@[\\\]^_]$/i.test(character) ? String.fromCharCode(character.toUpperCase().charCodeAt(0) & 0x1f) : WITH_CONTROL[character];
}

/** What the program has asked of the keyboard. */
export interface KeyModes {
  applicationCursor: boolean;
  inTmux: boolean;
  kittyFlags: number;
  modifyOtherKeys: number;
}

/** The code of a plain terminal. Nothing where that would drop a modifier, and so send another key. */
function legacyBytes(plain: string, modifiers: Modifier[]): string | undefined {
  const [shift, control] = [modifiers.includes("Shift"), modifiers.includes("Control")];
  const upper = plain.toUpperCase();
  const shifted = plain === "\t" ? `${ESC}[Z` : upper !== plain || /^[~!@#$%^&*()_+{}|:"<>?]$/.test(plain) ? upper : undefined;
  const bytes = control ? (shift ? undefined : controlled(plain)) : shift ? shifted : plain;
  return bytes !== undefined && (modifiers.includes("Alt") || modifiers.includes("Meta")) ? ESC + bytes : bytes;
}

function kittyBytes(plain: string, held: number, flags: number): string | undefined {
  const isText = plain >= " " && plain !== "\x7f" && held <= 2;
  const keepsItsCode = isText || (held === 1 && plain !== ESC);
  if (!(flags & KITTY.allKeys) && (keepsItsCode || !(flags & KITTY.disambiguate))) return undefined;
  const code = plain.toLowerCase().codePointAt(0);
  const all = plain === plain.toLowerCase() ? held : ((held - 1) | 1) + 1;
  const text = isText && flags & KITTY.text ? `;${(all === 2 ? plain.toUpperCase() : plain).codePointAt(0)}` : "";
  return `${ESC}[${code}${all > 1 || text ? `;${all}` : ""}${text}u${flags & KITTY.releases ? `${ESC}[${code};${all}:3u` : ""}`;
}

function textKeyBytes(plain: string, modifiers: Modifier[], held: number, modes: KeyModes): string | undefined {
  const legacy = legacyBytes(plain, modifiers);
  // Level 2 of modifyOtherKeys covers every key with a modifier but those that Shift makes another character of.
  const isModified = held > 1 && modes.modifyOtherKeys > 0 && (legacy === undefined || (modes.modifyOtherKeys > 1 && held > 2));
  const code = (modifiers.includes("Shift") ? plain.toUpperCase() : plain).codePointAt(0);
  return kittyBytes(plain, held, modes.kittyFlags) ?? (isModified ? `${ESC}[27;${held};${code}~` : legacy);
}

export function bytesOf(chord: Chord, modes: KeyModes): string {
  const { modifiers } = chord;
  const held = 1 + bitsOf(modifiers, { Shift: 1, Alt: 2, Control: 4, Meta: 8 });
  if ("named" in chord) {
    const { named } = chord;
    const isKitty = (modes.kittyFlags & (KITTY.disambiguate | KITTY.allKeys)) !== 0;
    // kitty gives F3 a number, since its letter would read as a report of the cursor's place.
    const number = isKitty && named === "F3" ? 13 : ((modes.inTmux && held === 1 ? IN_TMUX[named] : undefined) ?? BY_NUMBER[named]);
    const letter = BY_LETTER[named];
    if (number) return `${ESC}[${number}${held > 1 ? `;${held}` : ""}~`;
    if (letter && held > 1) return `${ESC}[1;${held}${letter}`;
    if (letter) return `${ESC}${!isKitty && (modes.applicationCursor || named.startsWith("F")) ? "O" : "["}${letter}`;
  }
  const plain = "named" in chord ? PLAIN[chord.named] : chord.character;
  const bytes = plain === undefined ? undefined : textKeyBytes(plain, modifiers, held, modes);
  if (bytes !== undefined) return bytes;
  const key = [...modifiers, "named" in chord ? chord.named : chord.character].join("+");
  const why = plain === undefined ? "" : ", and this program has asked for no keyboard protocol that has one";
  throw new PalpaError("unsupported", `A terminal has no code for ${key}${why}. Use another key.`);
}

/**
 * Text of several lines is pasted, where the program has asked to be told of that. A last line break is Enter.
 * With `asText`, so is a line with a tab, which a line editor would take for a request to complete, and a long one.
 */
export function typedBytes(text: string, modes: { bracketed: boolean; byLine: boolean; asText: boolean }): string {
  const [, body = "", enter = ""] = /^(.*?)(\r?)$/s.exec(text.replace(/\r?\n/g, "\r")) ?? [];
  if (modes.bracketed && (body.includes("\r") || (modes.asText && /\t|.{500}/.test(body))))
    return `${ESC}[200~${body.replaceAll(ESC, "")}${ESC}[201~${enter}`;
  return (modes.byLine ? body.replace(LINE_PIECE, "$&\x04") : body) + enter;
}

/** ncurses would wait a second for the rest of an escape sequence, and palpa sends each one whole. */
export const QUICK_ESCAPE = { ESCDELAY: "25" };
