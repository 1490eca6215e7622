// Puts a value into a field, a slider, a spin box or a cell. The core reads it back.

import { hasCode, PalpaError } from "../../../core/errors.ts";
import type { Chord } from "../../../core/model/keys.ts";
import { has, type UiNode } from "../../../core/model/node.ts";
import { hasValue } from "../../../core/model/read-back.ts";
import { quote } from "../../../core/text/quoting.ts";
import { poll } from "../../../core/waiting.ts";
import { FOCUS_MS, focus } from "./focus.ts";
import { ancestryOf, type Entry, windowOf } from "./node-tree.ts";
import { named, type Sender, words } from "./sender.ts";

const SPIN_STEPS = 200;
const SLIDER_STEPS = 2000;
const SELECT_ALL: Chord[] = [{ character: "a", modifiers: ["Control"] }];
/** A GTK window's shortcuts come before its fields, and Control+A is often one of them. */
const SELECT_LINE: Chord[] = [named("End"), named("Home", "Shift")];

const isGtk = ({ engine }: Sender, field: Entry): boolean => !engine.source.inside && !windowOf(field).element.traits.includes("swing");

export async function fill(sender: Sender, node: UiNode, text: string): Promise<void> {
  const entry = await sender.entryOf(node.key);
  if (node.role === "slider") return slide(sender, entry.node, text);
  if (node.role === "spinbutton" && !has(entry.node, "editable")) return spin(sender, entry.node, text);
  // Both bridges would overwrite a read-only field, and report success.
  if (!has(entry.node, "editable")) throw new PalpaError("not_editable", `${words(node)} takes no text now. Do what unlocks it first.`);
  if (node.role === "cell") return editCell(sender, entry, text);
  // A program that the desktop does not list can still be filled, and so can a spin box that is worked by its buttons alone.
  const needsNoFocus = (error: unknown): boolean =>
    hasCode(error, "unsupported") || (node.role === "spinbutton" && hasCode(error, "not_applied"));
  const window = await focus(sender, node).catch((error: unknown) => (needsNoFocus(error) ? undefined : Promise.reject(error)));
  await sender.engine.settle();
  if (node.role === "spinbutton" && (await sender.act(node.key, "set_value", text))) return;
  if (!(await sender.act(entry.editor.key, "set_text", text))) await retype(sender, window ?? (await focus(sender, node)), text, entry);
  // A program often judges a field when a key comes up. In GTK, End would take a completion that is offered.
  else if (node.role === "textbox" && window !== undefined) await sender.press(window, named(isGtk(sender, entry) ? "Control" : "End"));
  // A combo box may put its own text back over one that was set, and still take keys.
  if (node.role === "combobox" && window !== undefined && text !== entry.node.value) {
    await sender.engine.settle();
    if ((await sender.engine.view.inspect(node.key))?.value === entry.node.value) await retype(sender, window, text, entry);
  }
  if (node.role !== "spinbutton" || window === undefined) return;
  await sender.engine.settle();
  // Leaving the field commits it. Enter could fire the default button, so it is kept for a window that has nothing else to focus.
  await sender.press(window, named("Tab"));
  await sender.engine.settle();
  if (await sender.hasFocus(node)) await sender.press(window, named("Enter"));
}

async function retype(sender: Sender, window: string, text: string, field: Entry): Promise<void> {
  const { node } = field;
  const isGtkLine = isGtk(sender, field) && !has(node, "multiline");
  await sender.press(window, ...(isGtkLine ? SELECT_LINE : SELECT_ALL), named("Backspace"));
  await sender.type(window, text, node.role === "cell" ? undefined : node);
}

async function slide(sender: Sender, node: UiNode, text: string): Promise<void> {
  const goal = text.trim() === "" ? Number.NaN : Number(text);
  if (!Number.isFinite(goal)) throw new PalpaError("bad_input", `${words(node)} takes a number, and ${quote(text)} is none.`);
  if (await sender.act(node.key, "set_value", String(goal))) return;
  const window = await focus(sender, node);
  const after = async (presses: number): Promise<number> => {
    const count = Math.min(Math.abs(presses), SLIDER_STEPS);
    await sender.press(window, ...Array.from({ length: count }, () => named(presses > 0 ? "ArrowRight" : "ArrowLeft")));
    await sender.engine.settle();
    return Number((await sender.engine.view.inspect(node.key))?.value);
  };
  const start = Number(node.value);
  if (start === goal) return;
  const direction = Math.sign(goal - start);
  const now = await after(direction);
  const step = (now - start) / direction;
  if (step) await after(Math.round((goal - now) / step));
}

/** A spin box that takes no text still follows its arrow keys. If it never shows the text, it is led back to where it was. */
async function spin(sender: Sender, node: UiNode, text: string): Promise<void> {
  const window = await focus(sender, node);
  let now: UiNode | undefined = node;
  for (const [goal, key] of [
    [text, "ArrowUp"],
    [text, "ArrowDown"],
    [node.value ?? "", "ArrowUp"],
  ] as const) {
    for (const seen = new Set<string | undefined>(); now && !hasValue(goal, now) && !seen.has(now.value) && seen.size < SPIN_STEPS; ) {
      seen.add(now.value);
      await sender.press(window, named(key));
      await sender.engine.settle();
      now = await sender.engine.view.inspect(node.key);
    }
    if (!now || hasValue(text, now)) return;
  }
}

async function editCell(sender: Sender, cell: Entry, text: string): Promise<void> {
  const { mapper, view } = sender.engine;
  if (cell.element.traits.includes("sheet")) return enterInSheet(sender, cell, text);
  if (await sender.act(cell.element.key, "set_text", text)) return;
  const table = ancestryOf(cell).find(({ element }) => element.items)?.element.key ?? "";
  const swing = windowOf(cell).element.traits.includes("swing");
  const { window } = await mapper.raise(cell, sender.delivery.signal);
  const editing = async (): Promise<true | undefined> =>
    (await view.locate(table))?.entry.element.traits.includes("focused") === false || undefined;
  await sender.click(cell.node);
  if (!(await editing())) await sender.press(window.id, named(swing ? "F2" : "Space"));
  await sender.engine.settle();
  // Neither bridge says whether a cell is editable. An editor that opens takes the focus from the table.
  if (!(await poll(500, editing, { signal: sender.delivery.signal })))
    throw new PalpaError("not_editable", `${words(cell.node)} opened no editor, so it is read-only. Its row is now selected.`);
  await retype(sender, window.id, text, cell);
  await sender.press(window.id, named("Enter"));
}

async function enterInSheet(sender: Sender, cell: Entry, text: string): Promise<void> {
  if (/[\t\n]/.test(text))
    throw new PalpaError("bad_input", "A tab or a line break would move on to another cell. Fill each cell by itself.");
  const { window } = await sender.engine.mapper.raise(cell, sender.delivery.signal);
  await sender.click(cell.node);
  if (!(await poll(FOCUS_MS, async () => (await sender.hasFocus(cell.node)) || undefined, { signal: sender.delivery.signal })))
    throw new PalpaError("not_applied", `${words(cell.node)} did not become the current cell, so no key was sent. Take a snapshot.`);
  await sender.type(window.id, text);
  await sender.engine.settle();
  // Delete drops what the program offers to complete the text with, and with no text it empties the cell.
  await sender.press(window.id, named("Delete"), ...(text ? [named("Enter")] : []));
  // Only the current cell tells all of its formula.
  if (!text.startsWith("=")) return;
  await sender.engine.settle();
  if (!(await sender.hasFocus(cell.node))) await sender.click(cell.node);
}
