import { PalpaError } from "../errors.ts";
import { parseChords, TYPING_PAUSE_MS } from "../model/keys.ts";
import { has, isControl, isDialog, type UiNode } from "../model/node.ts";
import { gainedDate, gainedText, hasTypedValue, hasValue, holdsText } from "../model/read-back.ts";
import { announcesField, captionedBy } from "../selector/labelled.ts";
import { withValue } from "../view/content.ts";
import { pause, TIMED_OUT, within } from "../waiting.ts";
import { takesText } from "./actionability.ts";
import { codeBoxesIn, isSpreadOverBoxes, withoutSeparators } from "./code-boxes.ts";
import type { ActionHandler, Interaction, Outcome, Requirements } from "./request.ts";

const isSurface = (node: UiNode): boolean => node.role === "window" || node.textGrid === true || isDialog(node);
const isLabel = (node: UiNode): boolean => captionedBy(node) !== undefined || (node.role === "text" && announcesField(node));
const FIELD: Requirements = {
  prefer: [takesText, ({ role }) => role === "slider" || role === "spinbutton", (node) => has(node, "readonly"), isLabel, isControl],
  enabled: true,
  editable: true,
  reachable: true,
};
const KEYS: Requirements = { prefer: [takesText, isControl], enabled: true, takesKeys: true, reachable: (node) => !isSurface(node) };
const TEXT: Requirements = { ...KEYS, prefer: [takesText, isLabel, isControl] };

const NOT_READ_BACK: Outcome = { note: "the field only collects keys, so it was not read back" };

/** A toolkit may count a password in code units or in characters. */
const lengthsOf = (text: string): number[] => [text.length, [...text].length];

/** A cell shows its value as its name. */
const contentOf = (node: UiNode): string => node.value ?? (node.role.endsWith("cell") || node.cells ? node.name : "");

function dropped({ ctx }: Interaction, node: UiNode, wanted: string): PalpaError {
  const expected = has(node, "password") ? `${wanted.length} characters` : ctx.show.text(wanted);
  const actual = has(node, "password") ? `${contentOf(node).length} characters` : ctx.show.text(contentOf(node));
  return new PalpaError(
    "not_applied",
    `${ctx.show.brief(node)} holds ${actual} after ${expected} went in: the app dropped or changed it. Check what the field accepts.`,
    { expected, actual },
  );
}

function shown({ ctx }: Interaction, now: UiNode | undefined): Outcome {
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

async function typeText(interaction: Interaction, text: string): Promise<Outcome> {
  const { ctx, node, focused } = interaction;
  const intended = node && !isSurface(node) ? node : focused;
  const field = intended && (await ctx.inspect(intended.key));
  if (field && has(field, "readonly"))
    throw new PalpaError("not_editable", `${ctx.show.brief(field)} is read-only. Target a field that takes text.`);
  await interaction.send({ kind: "type", node, text, asText: interaction.request.action === "submit" });
  // A tab, or Enter outside a text area, moves on or submits, and the field may rightly be empty afterwards.
  const movesOn = text.includes("\t") || (text.includes("\n") && !(field && has(field, "multiline")));
  if (!field || !has(field, "editable") || field.value === undefined || field.textGrid || movesOn || !text) return {};
  if (field.collectsKeys) return NOT_READ_BACK;
  const before = contentOf(field);
  // A field that is given the focus has its caret at the end.  An editor may select or overwrite without saying so.
  const mayBeSelected = field.key === focused?.key && (interaction.selection !== "" || has(field, "multiline"));
  const arrived = (fresh: UiNode): boolean => {
    const now = contentOf(fresh);
    if (has(fresh, "password"))
      return lengthsOf(text).some(
        (length) => now.length === length || (now.length > length && now.length !== before.length && now.length <= before.length + length),
      );
    const isDate = fresh.rawValue !== undefined && /^\d+[-:]/.test(fresh.rawValue);
    return (
      gainedText(text, now, before, mayBeSelected) ||
      (isDate ? gainedDate(text, fresh.rawValue ?? "") : hasTypedValue(fresh) && hasValue(text, fresh))
    );
  };
  const { now, passed } = await interaction.readBack(field, (fresh) => arrived(fresh) || !has(fresh, "focused"));
  if (!now || (passed && arrived(now)) || (passed && (await isSpreadOverBoxes(interaction, now, text)))) return shown(interaction, now);
  if (!passed || !has(field, "editable") || contentOf(now) === before) throw dropped(interaction, now, text);
  throw new PalpaError(
    "not_applied",
    `${ctx.show.brief(now)} lost the focus during the typing, and has only a part of the text. See what took the focus, and use fill.`,
  );
}

async function runInShell({ ctx, request }: Interaction): Promise<Outcome> {
  const { record } = ctx.app;
  const { signal, becomeTaskAfter } = ctx.call;
  record.commandExitCode = undefined;
  ctx.sent.push("the command line");
  ctx.markDelivered(request.timeoutMs);
  becomeTaskAfter?.(request.timeoutMs, "the command is still running: read the terminal for its output so far", true);
  const running = ctx
    .need("shell", "run commands")
    .run(request.value ?? "", signal)
    .then((result) => {
      record.commandExitCode = result.exit_code;
      record.changed();
      return result;
    });
  const result = await within(becomeTaskAfter ? Number.POSITIVE_INFINITY : request.timeoutMs, running, signal);
  if (result !== TIMED_OUT) return result.exit_code === undefined ? { note: "the shell ended, and told no exit code" } : result;
  throw new PalpaError("timeout", `The command is still running after ${request.timeoutMs} ms. Give the step a longer timeout_ms.`);
}

async function deliverSubmit(interaction: Interaction): Promise<Outcome> {
  const { ctx, node, request } = interaction;
  const { shell } = ctx.app.driver;
  if (shell && request.value?.trim() && (await ctx.ask(() => shell.atPrompt()))) return runInShell(interaction);
  if (request.value !== undefined) {
    if (node && has(node, "editable") && !node.textGrid && !has(node, "multiline")) await fillField(interaction, node, request.value);
    else await typeText(interaction, request.value);
    // A field that is not seen cannot tell when it is ready.
    if (!node && !interaction.focused) await ctx.settle().then(() => pause(TYPING_PAUSE_MS));
  }
  await interaction.send({ kind: "press", node, chord: { modifiers: [], named: "Enter" } });
  return {};
}

async function deliverPress({ node, request, send }: Interaction): Promise<undefined> {
  for (const [index, chord] of parseChords(request.value ?? "").entries()) {
    await send({
      kind: "press",
      node: index === 0 ? node : undefined,
      chord: { ...chord, modifiers: [...new Set([...chord.modifiers, ...request.modifiers])] },
    });
  }
}

async function deliverFocus(interaction: Interaction): Promise<undefined> {
  const node = targetOf(interaction);
  await interaction.send({ kind: "focus", node });
  const { now, passed } = await interaction.readBack(node, (fresh) => has(fresh, "focused") || has(fresh, "active"));
  if (now && !passed) throw new PalpaError("not_applied", `${interaction.ctx.show.brief(now)} did not take the focus. Click it instead.`);
}

export function targetOf({ node, request }: Interaction): UiNode {
  if (!node) throw new PalpaError("bad_input", `${request.action} needs a target.`);
  return node;
}

export const fill: ActionHandler = {
  requires: FIELD,
  target: "required",
  value: "required",
  deliver: (interaction) => fillField(interaction, targetOf(interaction), interaction.request.value ?? ""),
};
export const clear: ActionHandler = {
  requires: FIELD,
  target: "required",
  value: "none",
  deliver: (interaction) => fillField(interaction, targetOf(interaction), ""),
};
export const type: ActionHandler = {
  requires: TEXT,
  target: "optional",
  value: "required",
  deliver: (interaction) => typeText(interaction, interaction.request.value ?? ""),
};
export const press: ActionHandler = { requires: KEYS, target: "optional", value: "required", deliver: deliverPress };
export const submit: ActionHandler = { requires: TEXT, target: "optional", value: "optional", deliver: deliverSubmit };
export const focus: ActionHandler = { requires: KEYS, target: "required", value: "none", deliver: deliverFocus };

export const upload: ActionHandler = {
  requires: { prefer: [(node) => node.value !== undefined, isControl], enabled: true, mayBeHidden: true },
  target: "required",
  value: "required",
  async deliver(interaction): Promise<undefined> {
    const { record } = interaction.ctx.app;
    await interaction.send({ kind: "upload", node: targetOf(interaction), files: interaction.request.files ?? [] });
    // The chooser that this opened has been answered.
    record.events = record.events.filter(({ kind }) => kind !== "file_chooser");
  },
};
