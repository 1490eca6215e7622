// The keys and buttons that a person sends to one program, through XInput 2's raw events, which take nothing away from it.

import { PalpaError } from "../../../core/errors.ts";
import type { RawInput } from "../../../core/model/capabilities.ts";
import { NAMED_KEYS } from "../../../core/model/keys.ts";
import type { Environment } from "../../../system/programs.ts";
import { windowAt } from "../model/desktop.ts";
import { keysymOfKey } from "../model/keysyms.ts";
import { XConnection } from "./connection.ts";
import { handshake } from "./handshake.ts";
import { focusOf, pointerOf, stateOf } from "./windows.ts";
import { EVENT_MASK_FIELD, OPCODE, PROPERTY_CHANGES, pack, request } from "./wire.ts";

const XI = { SelectEvents: 46, QueryVersion: 47, allMasterDevices: 1 };
const [GENERIC_EVENT, KEY_PRESS, KEY_RELEASE, BUTTON_PRESS] = [35, 13, 14, 15];

const GESTURES = [undefined, "click", "middle_click", "right_click"] as const;
const MODIFIERS = ["Control", "Alt", "Meta", "Shift"] as const;
const DOUBLE_CLICK_MS = 400;
const CHECK_KEY = "F8";

export interface InputWatch {
  close(): void;
}

/** The right one of a pair of modifiers has the keysym after the left one's. */
const nameOf = (keysym: number): string | undefined =>
  NAMED_KEYS.find((key) => keysymOfKey(key) === keysym) ??
  MODIFIERS.find((key) => keysymOfKey(key) + 1 === keysym) ??
  (keysym > 0x20 && keysym < 0xfe00 ? String.fromCodePoint(keysym) : undefined);

/** Keys are listened to only while the program has the focus. A button's event says no more than its number. */
export async function watchInput(env: Environment, pid: number, tell: (input: Promise<RawInput | undefined>) => void): Promise<InputWatch> {
  const held = new Set<string>();
  let lastClick = { time: 0, x: 0, y: 0 };
  const x = new XConnection(await handshake(env), {
    changed(event) {
      // The connection may close at any time, and then there is nothing more to tell.
      if (event[0] === GENERIC_EVENT) tell(inputOf(event).catch(() => undefined));
      else followFocus().catch(() => {});
    },
  });
  const opcode = await x.extension("XInputExtension");
  if (opcode === undefined) throw new PalpaError("unsupported", "This X server lacks XInput 2, so input cannot be recorded on it.");
  await x.ask(opcode, XI.QueryVersion, pack("22", 2, 2));

  const followFocus = async (): Promise<void> => {
    const hasFocus = (await focusOf(x))?.pid === pid;
    if (!hasFocus) held.clear();
    const mask = (1 << BUTTON_PRESS) | (hasFocus ? (1 << KEY_PRESS) | (1 << KEY_RELEASE) : 0);
    x.send(request(opcode, XI.SelectEvents, pack("422224", x.root, 1, 0, XI.allMasterDevices, 1, mask)));
  };

  async function clickOf(button: number, time: number): Promise<RawInput | undefined> {
    const [point, state] = await Promise.all([pointerOf(x), stateOf(x)]);
    const top = windowAt(state, point);
    const gesture = GESTURES[button];
    // A menu may hang out of its window, and a window that the click has closed is in no list.
    if (!gesture || (top && top.pid !== pid && (top.focused || !state.windows.some((each) => each.focused && each.pid === pid))))
      return undefined;
    const isSecond =
      gesture === "click" && time - lastClick.time < DOUBLE_CLICK_MS && Math.hypot(point.x - lastClick.x, point.y - lastClick.y) < 5;
    lastClick = { ...point, time: isSecond ? 0 : time };
    return { kind: "pointer", gesture: isSecond ? "double_click" : gesture, point };
  }

  async function inputOf(event: Buffer): Promise<RawInput | undefined> {
    const [type, time, detail] = [event.readUInt16LE(8), event.readUInt32LE(12), event.readUInt32LE(16)];
    if (type === BUTTON_PRESS) return clickOf(detail, time);
    const key = nameOf((await x.ask(OPCODE.GetKeyboardMapping, 0, pack("11", detail, 1))).readUInt32LE(32));
    if (key && MODIFIERS.some((each) => each === key)) held[type === KEY_PRESS ? "add" : "delete"](key);
    if (!key || type === KEY_RELEASE || held.has(key)) return undefined;
    if (key === CHECK_KEY) return { kind: "check", point: await pointerOf(x) };
    return { kind: "key", chord: [...MODIFIERS.filter((each) => held.has(each)), key].join("+") };
  }

  x.send(request(OPCODE.ChangeWindowAttributes, 0, pack("444", x.root, EVENT_MASK_FIELD, PROPERTY_CHANGES)));
  await followFocus();
  await x.sync();
  return x;
}
