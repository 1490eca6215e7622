// Replacing a field's text, and reading it back.
import { PalpaError } from "../errors.ts";
import { has, type UiNode } from "../model/node.ts";
import { hasTypedValue, hasValue, holdsText } from "../model/read-back.ts";
import { withValue } from "../view/content.ts";
import { takesText } from "./actionability.ts";
import { codeBoxesIn, withoutSeparators } from "./code-boxes.ts";
import type { Interaction, Outcome } from "./request.ts";

export const NOT_READ_BACK: Outcome = { note: "the field only collects keys, so it was not read back" };

/** A toolkit may count a password in code units or in characters. */
export const lengthsOf = (text: string): number[] => [text.length, [...text].length];

/** A cell shows its value as its name. */
export const contentOf = (node: UiNode): string => node.value ?? (node.role.endsWith("cell") || node.cells ? node.name : "");

export function dropped({ ctx }: Interaction, node: UiNode, wanted: string): PalpaError {
  const expected = has(node, "password") ? `${wanted.length} characters` : ctx.show.text(wanted);
  const actual = has(node, "password") ? `${contentOf(node).length} characters` : ctx.show.text(contentOf(node));
  return new PalpaError(
    "not_applied",
    `${ctx.show.brief(node)} holds ${actual} after ${expected} went in: the app dropped or changed it. Check what the field accepts.`,
    { expected, actual },
  );
}

export function shown({ ctx }: Interaction, now: UiNode | undefined): Outcome {
  if (!now) return { note: "the field has gone since, so it was not read back" };
  return { value: has(now, "password") ? ctx.show.valueOf(now) : contentOf(now) };
}

/** Code must arrive to the letter, indents included. */
async function readCodeBack(interaction: Interaction, editor: UiNode, text: string): Promise<Outcome> {
  const holds = ({ value }: UiNode): boolean => value?.replaceAll("\r\n", "\n") === text.replaceAll("\r\n", "\n");
  const { now } = await interaction.readBack(editor, (fresh) => fresh.value === undefined || holds(fresh));
  const whole = now && (await withValue(interaction.ctx, now));
  if (whole && !holds(whole)) throw dropped(interaction, whole, text);
  return shown(interaction, whole);
}

async function fillBoxes(interaction: Interaction, holder: UiNode, boxes: UiNode[], text: string): Promise<Outcome> {
  const { ctx } = interaction;
  const characters = [...withoutSeparators(text)];
  if (characters.length > boxes.length)
    throw new PalpaError("bad_input", `${ctx.show.brief(holder)} has ${boxes.length} boxes. Give one character for each.`);
  if (boxes.some((box) => has(box, "password"))) ctx.call.secrets.add(text);
  // Emptying a box may move the later characters up, and a code that is whole for a moment may be sent.
  for (const box of boxes.filter(({ value }) => value).reverse()) await fillOne(interaction, box, "");
  let held = "";
  for (const [at, box] of boxes.slice(0, characters.length).entries()) {
    const { value, note } = await fillOne(interaction, box, characters[at] ?? "");
    if (note) return { note };
    held += value;
  }
  return { value: held };
}

export async function fillField(interaction: Interaction, node: UiNode, text: string): Promise<Outcome> {
  if (node.textGrid) throw new PalpaError("unsupported", "A terminal has no value to replace. Use type, or submit for a line and Enter.");
  // The first box of a code may have the name of its group.
  const holder = text.length !== 1 && node.parent?.role === "group" && node.name && node.parent.name === node.name ? node.parent : node;
  const boxes = holder.value === undefined && !takesText(holder) ? await codeBoxesIn(interaction.ctx, holder) : [];
  if (boxes.length > 0) return fillBoxes(interaction, holder, boxes, text);
  return fillOne(interaction, node, text);
}

async function fillOne(interaction: Interaction, node: UiNode, text: string): Promise<Outcome> {
  await interaction.send({ kind: "fill", node, text });
  if (node.collectsKeys) return NOT_READ_BACK;
  if (node.codeEditor) return readCodeBack(interaction, node, text);
  const holds = (fresh: UiNode): boolean => {
    if (has(fresh, "password")) return lengthsOf(text).includes(contentOf(fresh).length);
    // A spreadsheet writes a formula back in its own case and spacing, and with its own separator.
    const plain = (formula: string): string => formula.replace(/\s/g, "").replaceAll(";", ",").toUpperCase();
    if (fresh.formula?.endsWith("…")) return plain(text).startsWith(plain(fresh.formula.slice(0, -1)));
    if (fresh.formula) return plain(fresh.formula) === plain(text);
    return hasTypedValue(fresh) && text.trim() ? hasValue(text, fresh) : holdsText(text, contentOf(fresh), contentOf(node));
  };
  const { now, passed } = await interaction.readBack(node, holds);
  if (!now || passed) return shown(interaction, now);
  // A spin box or a slider takes the nearest value that it can hold, which nobody asked for.
  if (hasTypedValue(node) && node.value && now.value !== node.value)
    await interaction.send({ kind: "fill", node, text: node.rawValue ?? node.value });
  throw dropped(interaction, now, text);
}
