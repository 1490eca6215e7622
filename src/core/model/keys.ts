import { PalpaError } from "../errors.ts";
import { didYouMean } from "../text/names.ts";
import type { Gesture } from "./driver.ts";

export type Modifier = "Control" | "Alt" | "Shift" | "Meta";

export const NAMED_KEYS = [
  "Enter",
  "Tab",
  "Escape",
  "Backspace",
  "Delete",
  "Insert",
  "Home",
  "End",
  "PageUp",
  "PageDown",
  "Space",
  "ArrowUp",
  "ArrowDown",
  "ArrowLeft",
  "ArrowRight",
  "CapsLock",
  "ContextMenu",
  "PrintScreen",
  "Pause",
  "F1",
  "F2",
  "F3",
  "F4",
  "F5",
  "F6",
  "F7",
  "F8",
  "F9",
  "F10",
  "F11",
  "F12",
  "Control",
  "Alt",
  "Shift",
  "Meta",
] as const;

/** A field may ignore Enter until the typing has paused for this long, as in GTK's file dialog. */
export const TYPING_PAUSE_MS = 400;

export type NamedKey = (typeof NAMED_KEYS)[number];

/** A key with its modifiers. With a modifier, a letter is in lower case: `Control+S` holds no Shift. */
export type Chord = { modifiers: Modifier[] } & ({ named: NamedKey } | { character: string });

const MODIFIERS = new Map<string, Modifier>(
  Object.entries({
    control: "Control",
    ctrl: "Control",
    ctl: "Control",
    strg: "Control",
    alt: "Alt",
    option: "Alt",
    shift: "Shift",
    meta: "Meta",
    super: "Meta",
    win: "Meta",
    cmd: "Meta",
    command: "Meta",
    logo: "Meta",
    controlormeta: process.platform === "darwin" ? "Meta" : "Control",
  } as const),
);

const SPELLINGS = new Map<string, NamedKey>([
  ...NAMED_KEYS.map((key) => [key.toLowerCase(), key] as const),
  ...MODIFIERS,
  ...Object.entries({
    return: "Enter",
    esc: "Escape",
    del: "Delete",
    ins: "Insert",
    up: "ArrowUp",
    down: "ArrowDown",
    left: "ArrowLeft",
    right: "ArrowRight",
    pgup: "PageUp",
    pgdn: "PageDown",
    spacebar: "Space",
    menu: "ContextMenu",
    print: "PrintScreen",
  } as const),
]);

const CHARACTERS = new Map(Object.entries({ plus: "+", minus: "-", comma: ",", period: ".", slash: "/" }));

export function parseModifier(word: string): Modifier {
  const modifier = MODIFIERS.get(word.trim().toLowerCase());
  if (modifier) return modifier;
  throw new PalpaError("bad_input", `${JSON.stringify(word)} is no modifier. Use Control, Alt, Shift or Meta.`);
}

/** Reads `Control+S`, `ctrl-s`, `Ctrl + Shift + Tab` and `Control++`. */
export function parseChord(written: string): Chord {
  const modifiers = new Set<Modifier>();
  let key = written === " " ? "Space" : written.trim();
  for (;;) {
    const [, word = "", rest = ""] = /^([a-z]+)\s*[+-]\s*(.+)$/is.exec(key) ?? [];
    const modifier = MODIFIERS.get(word.toLowerCase());
    if (!modifier) break;
    modifiers.add(modifier);
    key = rest;
  }
  const held = [...modifiers];
  const word = key.toLowerCase().replace(/[ _-]/g, "");
  const named = SPELLINGS.get(word);
  if (named) return { modifiers: held, named };
  const character = [...key].length === 1 ? key : CHARACTERS.get(word);
  if (character) return { modifiers: held, character: held.length > 0 ? character.toLowerCase() : character };
  throw new PalpaError(
    "bad_input",
    `${JSON.stringify(written)} is no key.${didYouMean(key, NAMED_KEYS)} Write a key like Enter or Control+S, and use type for text.`,
  );
}

/** One chord, or several with spaces between them. */
export function parseChords(written: string): Chord[] {
  try {
    return [parseChord(written)];
  } catch (error) {
    const words = written.trim().split(/\s+/);
    if (words.length < 2) throw error;
    return words.map(parseChord);
  }
}

export const buttonOf = (gesture: Gesture): "left" | "middle" | "right" =>
  gesture === "right_click" ? "right" : gesture === "middle_click" ? "middle" : "left";
