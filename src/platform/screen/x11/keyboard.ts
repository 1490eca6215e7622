import { PalpaError } from "../../../core/errors.ts";
import type { Chord, Modifier } from "../../../core/model/keys.ts";
import type { Keyboard, Pace } from "../model/desktop.ts";
import { batchesOf, type Key, keysymOfChord, keysymOfKey, keysymsOfText, placesFor } from "../model/keysyms.ts";
import type { XConnection } from "./connection.ts";
import type { FakeInput } from "./fake-input.ts";
import { Layout } from "./layout.ts";

/** Types on the user's own layout, and lends spare keys to the characters that it lacks. */
export class X11Keyboard implements Keyboard {
  constructor(
    private readonly x: XConnection,
    private readonly input: FakeInput,
  ) {}

  type(text: string, pace: Pace): Promise<void> {
    return this.strike(keysymsOfText(text), [], pace);
  }

  press(chord: Chord, pace: Pace): Promise<void> {
    return this.strike([keysymOfChord(chord)], chord.modifiers, pace);
  }

  async hold(modifiers: Modifier[], down: boolean): Promise<void> {
    const layout = await this.layout();
    this.x.send(...modifiers.map((modifier) => this.input.key(codeOf(modifier, layout), down)));
  }

  private async strike(keysyms: number[], modifiers: Modifier[], pace: Pace): Promise<void> {
    const layout = await this.layout();
    const lacks = (keysym: number): boolean => !layout.keys.has(keysym);
    const borrows = keysyms.some(lacks);
    if (borrows && layout.spare.length === 0)
      throw new PalpaError("unsupported", "The keyboard layout lacks some of these keys, and has no spare one. Paste the text instead.");
    const giveBack = borrows ? [this.takeOver(), layout.lending(new Map())] : [];
    if (borrows) await this.input.ifKilled([layout.greeting, ...giveBack]);
    let sent = 0;
    let lent = new Map<number, Key>();
    try {
      for (const batch of batchesOf(keysyms, layout.spare.length, lacks)) {
        // A program looks a key up only when it handles the event, so a spare key keeps its meaning until then.
        if (sent > 0) await pace.drain();
        if (batch.some((keysym) => lacks(keysym) && !lent.has(keysym))) {
          lent = placesFor(batch.filter(lacks), layout.spare);
          this.x.send(this.takeOver(), layout.lending(lent));
          // The program must have the new layout first: Chromium gets keys on one connection and the layout on another.
          await pace.drain();
        }
        await pace.check(sent);
        const strokes = batch
          .flatMap((keysym) => layout.keys.get(keysym) ?? lent.get(keysym) ?? [])
          .flatMap((key) => this.stroke(key, modifiers, layout));
        this.x.send(...(batch.includes(keysymOfKey("CapsLock")) ? strokes : layout.unlocked(strokes)));
        sent += batch.length;
      }
    } finally {
      if (borrows) {
        await pace.drain();
        this.x.send(...giveBack);
        await this.input.ifKilled([]);
      }
    }
  }

  private stroke({ code, shifted }: Key, modifiers: Modifier[], layout: Layout): Buffer[] {
    const held = new Set<Modifier>(shifted ? [...modifiers, "Shift"] : modifiers);
    const codes = [...[...held].map((modifier) => codeOf(modifier, layout)), code];
    return [...codes.map((each) => this.input.key(each, true)), ...codes.reverse().map((each) => this.input.key(each, false))];
  }

  /** The master keyboard has the layout of the device that was used last. An event that does nothing makes that XTEST's. */
  private takeOver(): Buffer {
    return this.input.key(this.x.setup.firstKeycode, false);
  }

  private async layout(): Promise<Layout> {
    await this.input.arm();
    this.x.send(this.takeOver());
    return Layout.read(this.x);
  }
}

function codeOf(modifier: Modifier, { keys }: Layout): number {
  const key = keys.get(keysymOfKey(modifier));
  if (!key) throw new PalpaError("unsupported", `The keyboard layout has no ${modifier} key. Choose another with setxkbmap.`);
  return key.code;
}
