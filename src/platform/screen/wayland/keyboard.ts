import { closeSync, writeSync } from "node:fs";
import type { Chord, Modifier } from "../../../core/model/keys.ts";
import type { Keyboard, Pace } from "../model/desktop.ts";
import { batchesOf, type Key, keysymOfChord, keysymsOfText } from "../model/keysyms.ts";
import {
  FIXED_PLACES,
  type Keymap,
  keymapOfKeysyms,
  keymapOfLayout,
  type LayoutName,
  MODIFIER_KEYS,
  PRINTABLE_PLACES,
  US_LAYOUT,
} from "./keymaps.ts";
import { eventTime, type Seat } from "./seat.ts";
import { memoryFile } from "./syscalls.ts";
import { message } from "./wire.ts";

export const KEYBOARDS = "zwp_virtual_keyboard_manager_v1";
const REQUEST = { keymap: 0, key: 1, modifiers: 2 };
const XKB_FORMAT = 1;

const covers = (keymap: Keymap, keysyms: number[]): boolean => keysyms.every((keysym) => keymap.keys.has(keysym));

/** A keyboard of palpa's own. It has the user's layout where that has the keys, and else a keymap made for the text. */
export class VirtualKeyboard implements Keyboard {
  private plugged: Promise<number> | undefined;
  private keymap: Keymap | undefined;
  private held = 0;

  constructor(
    private readonly seat: Seat,
    private readonly layoutName: () => Promise<LayoutName>,
  ) {}

  async type(text: string, pace: Pace): Promise<void> {
    const keysyms = keysymsOfText(text);
    const [device, layout] = await Promise.all([this.device(), this.layout()]);
    const isOnLayout = covers(layout, keysyms);
    let sent = 0;
    for (const batch of batchesOf(keysyms, PRINTABLE_PLACES.length, (keysym) => !isOnLayout && !FIXED_PLACES.has(keysym))) {
      // A compositor drops a program that falls too far behind with its events.
      if (sent > 0) await pace.drain();
      const keymap = isOnLayout ? layout : this.keymap && covers(this.keymap, batch) ? this.keymap : keymapOfKeysyms(batch);
      await this.load(device, keymap);
      await pace.check(sent);
      for (const key of batch.flatMap((keysym) => keymap.keys.get(keysym) ?? [])) this.strike(device, key, []);
      sent += batch.length;
    }
  }

  async press(chord: Chord, pace: Pace): Promise<void> {
    const keysym = keysymOfChord(chord);
    const [device, layout] = await Promise.all([this.device(), this.layout()]);
    const keymap = covers(layout, [keysym])
      ? layout
      : covers(keymapOfLayout(US_LAYOUT), [keysym])
        ? keymapOfLayout(US_LAYOUT)
        : keymapOfKeysyms([keysym]);
    await this.load(device, keymap);
    await pace.check(0);
    const key = keymap.keys.get(keysym);
    if (key) this.strike(device, key, chord.modifiers);
  }

  async hold(modifiers: Modifier[], down: boolean): Promise<void> {
    const device = await this.device();
    const releases = modifiers.map((modifier) => message(device, REQUEST.key, eventTime(), MODIFIER_KEYS[modifier].code, 0));
    this.seat.ifKilled("keyboard", down ? [...releases, message(device, REQUEST.modifiers, 0, 0, 0, 0)] : []);
    for (const modifier of modifiers) this.setModifier(device, modifier, down);
  }

  private strike(device: number, { code, shifted }: Key, modifiers: Modifier[]): void {
    const held = [...new Set<Modifier>(shifted ? [...modifiers, "Shift"] : modifiers)];
    for (const modifier of held) this.setModifier(device, modifier, true);
    for (const state of [1, 0]) this.seat.wayland.send(device, REQUEST.key, eventTime(), code, state);
    for (const modifier of held.reverse()) this.setModifier(device, modifier, false);
  }

  /** A compositor does not work out a virtual keyboard's modifiers from its keys, so both are sent. */
  private setModifier(device: number, modifier: Modifier, down: boolean): void {
    const { code, mask } = MODIFIER_KEYS[modifier];
    this.held = down ? this.held | mask : this.held & ~mask;
    this.seat.wayland.send(device, REQUEST.key, eventTime(), code, Number(down));
    this.seat.wayland.send(device, REQUEST.modifiers, this.held, 0, 0, 0);
  }

  private async load(device: number, keymap: Keymap): Promise<void> {
    if (keymap === this.keymap) return;
    const file = memoryFile();
    try {
      const size = writeSync(file, `${keymap.text}\0`, 0);
      await this.seat.wayland.sendWith(file, () => message(device, REQUEST.keymap, XKB_FORMAT, size));
      this.keymap = keymap;
    } finally {
      closeSync(file);
    }
  }

  private async layout(): Promise<Keymap> {
    return keymapOfLayout(await this.layoutName());
  }

  private device(): Promise<number> {
    this.plugged ??= this.layout().then((layout) => this.seat.plugIn("keyboard", KEYBOARDS, (device) => this.load(device, layout)));
    return this.plugged;
  }
}
