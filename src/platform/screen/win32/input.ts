import { PalpaError } from "../../../core/errors.ts";
import type { Chord, NamedKey } from "../../../core/model/keys.ts";
import { user } from "../../win32/api.ts";
import type { Keyboard, Pointer } from "../model/desktop.ts";

const INPUT_BYTES = 40;
const KEY = { extended: 1, up: 2, unicode: 4 };
const MOUSE = { move: 1, left: 2, right: 8, middle: 0x20, wheel: 0x800, sideways: 0x1000 };
const NOTCH = 120;
const SWAPPED_BUTTONS = 23;
const BATCH = 50;

const CODES: Partial<Record<NamedKey, number>> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Shift: 16,
  Control: 17,
  Alt: 18,
  Pause: 19,
  CapsLock: 20,
  Escape: 27,
  Space: 32,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  PrintScreen: 44,
  Insert: 45,
  Delete: 46,
  Meta: 91,
  ContextMenu: 93,
};
const codeOf = (name: NamedKey): number => CODES[name] ?? 111 + Number(name.slice(1));

function send(events: Buffer[]): void {
  if (events.length > 0 && user.SendInput(events.length, Buffer.concat(events), INPUT_BYTES) !== events.length)
    throw new PalpaError("denied", "Windows refused the input. Unlock the screen, and run palpa with the rights that the program has.");
}

function mouseEvent(flags: number, data = 0): Buffer {
  const event = Buffer.alloc(INPUT_BYTES);
  event.writeInt32LE(data, 16);
  event.writeUInt32LE(flags, 20);
  return event;
}

function keyEvent(code: number, scan: number, flags: number): Buffer {
  const event = Buffer.alloc(INPUT_BYTES);
  event.writeUInt32LE(1, 0);
  event.writeUInt16LE(code, 8);
  event.writeUInt16LE(scan, 10);
  event.writeUInt32LE(flags, 12);
  return event;
}

/** Without the extended flag, the arrows and their neighbours would be the number pad's. */
function key(code: number, down: boolean): Buffer {
  const extended = (code >= 33 && code <= 46) || code === 91 || code === 93;
  return keyEvent(code, user.MapVirtualKeyW(code, 0), (extended ? KEY.extended : 0) | (down ? 0 : KEY.up));
}

const stroke = (codes: number[]): Buffer[] => [
  ...codes.map((code) => key(code, true)),
  ...codes.toReversed().map((code) => key(code, false)),
];

/** The keys of the current layout for a character, modifiers first. */
function keysFor(character: string): number[] | undefined {
  const found = character.length === 1 ? user.VkKeyScanW(character.charCodeAt(0)) : -1;
  const modifiers = (["Shift", "Control", "Alt"] as const).filter((_, bit) => found & (0x100 << bit));
  return found === -1 ? undefined : [...modifiers.map(codeOf), found & 0xff];
}

function typed(character: string): Buffer[] {
  if (character === "\n" || character === "\t") return stroke([codeOf(character === "\n" ? "Enter" : "Tab")]);
  const units = character.split("").map((unit) => unit.charCodeAt(0));
  return units.flatMap((unit) => [keyEvent(0, unit, KEY.unicode), keyEvent(0, unit, KEY.unicode | KEY.up)]);
}

function pressed(chord: Chord): Buffer[] {
  const own = "named" in chord ? [codeOf(chord.named)] : keysFor(chord.character);
  if (own) return stroke([...new Set([...chord.modifiers.map(codeOf), ...own])]);
  if ("character" in chord && chord.modifiers.length === 0) return typed(chord.character);
  throw new PalpaError("unsupported", "The keyboard's layout has no key for that shortcut. Use the menu, or change the layout.");
}

/** Windows lets only the source of the last input choose the window in front. */
export const claimInput = (): void => send([mouseEvent(MOUSE.move)]);

export const pointer: Pointer = {
  move: async ({ x, y }) => void user.SetCursorPos(Math.floor(x), Math.floor(y)),
  async button(button, down) {
    const isLeft = (button === "left") === (user.GetSystemMetrics(SWAPPED_BUTTONS) === 0);
    send([mouseEvent((button === "middle" ? MOUSE.middle : isLeft ? MOUSE.left : MOUSE.right) << (down ? 0 : 1))]);
  },
  async wheel(dx, dy) {
    const turns = (flags: number, count: number): Buffer[] =>
      Array.from({ length: Math.abs(count) }, () => mouseEvent(flags, Math.sign(count) * NOTCH));
    send([...turns(MOUSE.wheel, -dy), ...turns(MOUSE.sideways, dx)]);
  },
};

export const keyboard: Keyboard = {
  async type(text, pace) {
    const characters = [...text.replace(/\r\n?/g, "\n")];
    for (let sent = 0; sent < characters.length; sent += BATCH) {
      await pace.check(sent);
      send(characters.slice(sent, sent + BATCH).flatMap(typed));
      await pace.drain();
    }
  },
  async press(chord, pace) {
    await pace.check(0);
    send(pressed(chord));
  },
  hold: async (modifiers, down) => send(modifiers.map((modifier) => key(codeOf(modifier), down))),
};
