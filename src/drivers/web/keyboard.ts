// Keys as a US keyboard sends them. Playwright leaves out Shift, and sends no key at all for a character that this keyboard lacks.
import type { Chord, Modifier } from "../../core/model/keys.ts";
import type { Tab } from "./tab.ts";

const PLAIN = "`1234567890-=[]\\;',./abcdefghijklmnopqrstuvwxyz";
const SHIFTED = '~!@#$%^&*()_+{}|:"<>?ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const MODIFIER_BITS: Record<Modifier, number> = { Alt: 1, Control: 2, Meta: 4, Shift: 8 };

export async function holding({ page }: Tab, modifiers: Modifier[], work: () => Promise<void>): Promise<void> {
  try {
    for (const modifier of modifiers) await page.keyboard.down(modifier);
    await work();
  } finally {
    for (const modifier of modifiers) await page.keyboard.up(modifier);
  }
}

/** As on a keyboard that has a key for it. */
async function pressForeign(tab: Tab, key: string, held: Modifier[]): Promise<void> {
  const session = await tab.session();
  if (!session) return tab.page.keyboard.type(key);
  const modifiers = held.reduce((bits, modifier) => bits | MODIFIER_BITS[modifier], 0);
  const text = held.every((modifier) => modifier === "Shift") ? key : undefined;
  await session.send("Input.dispatchKeyEvent", { type: text ? "keyDown" : "rawKeyDown", key, text, unmodifiedText: text, modifiers });
  await session.send("Input.dispatchKeyEvent", { type: "keyUp", key, modifiers });
}

export async function press(tab: Tab, chord: Chord): Promise<void> {
  if ("named" in chord) return tab.page.keyboard.press([...chord.modifiers, chord.named].join("+"));
  const { character } = chord;
  const key = chord.modifiers.includes("Shift") ? (SHIFTED[PLAIN.indexOf(character)] ?? character) : character;
  const modifiers = [...new Set<Modifier>([...chord.modifiers, ...(SHIFTED.includes(key) ? (["Shift"] as const) : [])])];
  await holding(tab, modifiers, () => (/^[ -~]$/.test(key) ? tab.page.keyboard.press(key) : pressForeign(tab, key, modifiers)));
}

export function typeCharacter(tab: Tab, character: string): Promise<void> {
  if (character === "\t") return press(tab, { modifiers: [], named: "Tab" });
  return character < " " ? tab.page.keyboard.type(character) : press(tab, { modifiers: [], character });
}
