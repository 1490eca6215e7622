import koffi, { type LibraryHandle } from "koffi";
import { PalpaError } from "../../../core/errors.ts";
import { type Key, keysymOfKey } from "../model/keysyms.ts";

/** A layout as XKB names it: `de` and `nodeadkeys`. */
export interface LayoutName {
  layout: string;
  variant: string;
}

export interface Keymap {
  /** In XKB's text format. */
  text: string;
  /** By keysym, with the kernel's keycodes. */
  keys: Map<number, Key>;
}

export const US_LAYOUT: LayoutName = { layout: "us", variant: "" };
export const MODIFIER_KEYS = {
  Shift: { code: 42, mask: 1, name: "Shift" },
  Control: { code: 29, mask: 4, name: "Control" },
  Alt: { code: 56, mask: 8, name: "Mod1" },
  Meta: { code: 125, mask: 64, name: "Mod4" },
} as const;

/** XKB's keycodes are the kernel's plus this. */
const XKB_OFFSET = 8;
const TEXT_FORMAT = 1;
const range = (first: number, last: number): number[] => Array.from({ length: last - first + 1 }, (_, index) => first + index);
/** Only the places of printable keys: Chromium takes any other for Backspace or the like, whatever the keymap says. */
export const PRINTABLE_PLACES = [...range(2, 13), ...range(16, 27), ...range(30, 41), ...range(43, 53)];
const KEYPAD = new Set([55, ...range(71, 83), 96, 98, 117, 118, 121]);
/** These keep their own places in every keymap. */
export const FIXED_PLACES = new Map([
  [keysymOfKey("Enter"), 28],
  [keysymOfKey("Tab"), 15],
  [keysymOfKey("Space"), 57],
]);

function loadXkb(): LibraryHandle {
  try {
    return koffi.load("libxkbcommon.so.0");
  } catch {
    throw new PalpaError("missing_dependency", "libxkbcommon is not installed. Install it: sudo apt-get install libxkbcommon0");
  }
}

function compile({ layout, variant }: LayoutName): Keymap | undefined {
  const xkb = loadXkb();
  const names = koffi.struct({ rules: "str", model: "str", layout: "str", variant: "str", options: "str" });
  const context = xkb.func("void *xkb_context_new(int)")(0);
  const fromNames = xkb.func("xkb_keymap_new_from_names", "void *", ["void *", koffi.pointer(names), "int"]);
  const keymap = fromNames(context, { rules: "evdev", model: "pc105", layout, variant, options: "" }, 0);
  xkb.func("void xkb_context_unref(void *)")(context);
  if (!keymap) return undefined;
  const symbolsAt = xkb.func("int xkb_keymap_key_get_syms_by_level(void *, uint32_t, uint32_t, uint32_t, _Out_ void **)");
  const keys = new Map<number, Key>();
  for (const level of [0, 1]) {
    for (const code of (level === 0 ? range(1, 127) : PRINTABLE_PLACES).filter((each) => !KEYPAD.has(each))) {
      const symbols = [null];
      const keysym = symbolsAt(keymap, code + XKB_OFFSET, 0, level, symbols) === 1 ? koffi.decode.uint32(symbols[0]) : 0;
      if (keysym && !keys.has(keysym)) keys.set(keysym, { code, shifted: level === 1 });
    }
  }
  const text: string = xkb.func("xkb_keymap_get_as_string", koffi.disposable("str"), ["void *", "int"])(keymap, TEXT_FORMAT);
  xkb.func("void xkb_keymap_unref(void *)")(keymap);
  return { text, keys };
}

const compiled = new Map<string, Keymap>();

/** A real layout, whose keycodes are those that a compositor's bindings go by. One that XKB does not know gives US. */
export function keymapOfLayout(name: LayoutName): Keymap {
  const id = `${name.layout}(${name.variant})`;
  const keymap = compiled.get(id) ?? compile(name) ?? compile(US_LAYOUT);
  if (!keymap) throw new PalpaError("missing_dependency", "XKB has no layouts here. Install them: sudo apt-get install xkb-data");
  compiled.set(id, keymap);
  return keymap;
}

/** A keymap made for these keysyms, of which there are at most as many as there are places. */
export function keymapOfKeysyms(keysyms: number[]): Keymap {
  const free = [...new Set(keysyms)].filter((keysym) => !FIXED_PLACES.has(keysym));
  const modifiers = Object.entries(MODIFIER_KEYS).map(([name, key]) => ({
    ...key,
    keysym: keysymOfKey(name as keyof typeof MODIFIER_KEYS),
  }));
  const places = new Map([
    ...free.map((keysym, index) => [keysym, PRINTABLE_PLACES[index] ?? 0] as const),
    ...FIXED_PLACES,
    ...modifiers.map(({ keysym, code }) => [keysym, code] as const),
  ]);
  const text = `xkb_keymap {
xkb_keycodes { minimum = 8; maximum = 255; ${[...places.values()].map((code) => `<K${code}> = ${code + XKB_OFFSET};`).join(" ")} };
xkb_types { type "ONE_LEVEL" { modifiers = none; level_name[Level1] = "Any"; }; };
xkb_compatibility { interpret Any + AnyOf(all) { action = SetMods(modifiers = modMapMods); }; };
xkb_symbols {
${[...places].map(([keysym, code]) => `key <K${code}> { [ 0x${keysym.toString(16)} ] };`).join("\n")}
${modifiers.map(({ name, code }) => `modifier_map ${name} { <K${code}> };`).join("\n")}
};
};
`;
  return { text, keys: new Map([...places].map(([keysym, code]) => [keysym, { code, shifted: false }])) };
}
