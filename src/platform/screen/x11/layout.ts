import { PalpaError } from "../../../core/errors.ts";
import type { Key } from "../model/keysyms.ts";
import type { XConnection } from "./connection.ts";
import { pack, request, wordsOf } from "./wire.ts";

const XKB = { UseExtension: 0, GetState: 4, LatchLockState: 5, GetMap: 8, SetMap: 9 };
const CORE_KEYBOARD = 0x100;
const KEY_SYMBOLS = 2;
const TWO_LEVELS = 1;
const CAPS_LOCK = 2;
const VERSION = pack("22", 1, 0);

/** The keyboard as it is now, and the requests that change it for a moment. */
export class Layout {
  /** On the first two levels of the first group. */
  readonly keys = new Map<number, Key>();
  /** The places that carry nothing. */
  readonly spare: Key[];
  /** Each key's entry as the server sent it, by keycode. */
  private readonly entries = new Map<number, Buffer>();

  private constructor(
    private readonly opcode: number,
    private readonly map: Buffer,
    private readonly state: Buffer,
  ) {
    const first = map.readUInt8(17);
    for (let at = 40, code = first; code < first + map.readUInt8(20); code++) {
      const end = at + 8 + 4 * map.readUInt16LE(at + 6);
      this.entries.set(code, map.subarray(at, end));
      at = end;
    }
    const rows = [...this.entries].map(([code, entry]) => ({ code, width: entry.readUInt8(5), keysyms: wordsOf(entry.subarray(8)) }));
    for (const level of [0, 1]) {
      for (const { code, width, keysyms } of rows) {
        const keysym = level < width ? keysyms[level] : undefined;
        if (keysym && !this.keys.has(keysym)) this.keys.set(keysym, { code, shifted: level === 1 });
      }
    }
    // Toolkits take the first keycode, 8, for "no key".
    const empty = rows.filter(({ code, keysyms }) => code > first && keysyms.every((keysym) => keysym === 0));
    this.spare = [false, true].flatMap((shifted) => empty.map(({ code }) => ({ code, shifted })));
  }

  static async read(x: XConnection): Promise<Layout> {
    const opcode = await x.extension("XKEYBOARD");
    if (opcode === undefined) throw new PalpaError("unsupported", "This X server lacks the XKEYBOARD extension. Use display: private.");
    const [, map, state] = await Promise.all([
      x.ask(opcode, XKB.UseExtension, VERSION),
      x.ask(opcode, XKB.GetMap, pack("2244444", CORE_KEYBOARD, KEY_SYMBOLS)),
      x.ask(opcode, XKB.GetState, pack("22", CORE_KEYBOARD)),
    ]);
    return new Layout(opcode, map, state);
  }

  /** What a connection must send before the requests below. */
  get greeting(): Buffer {
    return request(this.opcode, XKB.UseExtension, VERSION);
  }

  /**
   * Puts keysyms on spare keys, and all else back as it was. It is one request since a window manager grabs all its keys anew
   * after each, and it names the master device since "the core keyboard" would overwrite the layouts of the real ones too.
   */
  lending(lent: Map<number, Key>): Buffer {
    const entries = new Map(this.entries);
    for (const code of new Set([...lent.values()].map((key) => key.code))) {
      const on = (shifted: boolean): number | undefined => [...lent].find(([, key]) => key.code === code && key.shifted === shifted)?.[0];
      entries.set(code, pack("411244", TWO_LEVELS, 1, 2, 2, on(false) ?? 0, on(true) ?? on(false) ?? 0));
    }
    const body = Buffer.concat([...entries.values()]);
    const [device = 0, lowest = 0, highest = 0, first = 0] = [1, 10, 11, 17].map((at) => this.map.readUInt8(at));
    const keysyms = body.length / 4 - 2 * entries.size;
    const header = pack("22211211244442", device, KEY_SYMBOLS, 0, lowest, highest, 0, first, entries.size, keysyms);
    return request(this.opcode, XKB.SetMap, header, body);
  }

  /** Wraps keys so that neither Caps Lock nor a second layout changes what they type. */
  unlocked(keys: Buffer[]): Buffer[] {
    const [caps, group] = [this.state.readUInt8(11) & CAPS_LOCK, this.state.readUInt8(13)];
    const lock = (mods: number, layout: number): Buffer =>
      request(this.opcode, XKB.LatchLockState, pack("21111222", CORE_KEYBOARD, CAPS_LOCK, mods, 1, layout));
    return caps || group ? [lock(0, 0), ...keys, lock(caps, group)] : keys;
  }
}
