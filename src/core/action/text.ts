import { PalpaError } from "../errors.ts";
import { parseChords, TYPING_PAUSE_MS } from "../model/keys.ts";
import { has, isControl, isDialog, type UiNode } from "../model/node.ts";
import { gainedDate, gainedText, hasTypedValue, hasValue } from "../model/read-back.ts";
import { announcesField, captionedBy } from "../selector/labelled.ts";
import { pause, TIMED_OUT, within } from "../waiting.ts";
import { takesText } from "./actionability.ts";
import { isSpreadOverBoxes } from "./code-boxes.ts";
import { contentOf, dropped, fillField, lengthsOf, NOT_READ_BACK, shown } from "./fill.ts";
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
