import { PalpaError } from "../errors.ts";
import { parseChords } from "../model/keys.ts";
import { has, isControl, isDialog, type UiNode } from "../model/node.ts";
import { TIMED_OUT, within } from "../waiting.ts";
import { takesText } from "./actionability.ts";
import { gainedText, holdsText } from "./read-back.ts";
import type { ActionHandler, Interaction, Outcome, Requirements } from "./request.ts";

const isSurface = (node: UiNode): boolean => node.role === "window" || node.textGrid === true || isDialog(node);
const FIELD: Requirements = {
  prefer: [takesText, ({ role }) => role === "slider", (node) => has(node, "readonly"), isControl],
  enabled: true,
  editable: true,
  reachable: true,
};
const KEYS: Requirements = { prefer: [takesText, isControl], enabled: true, reachable: (node) => !isSurface(node) };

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

export async function fillField(interaction: Interaction, node: UiNode, text: string): Promise<Outcome> {
  if (node.textGrid) throw new PalpaError("unsupported", "A terminal has no value to replace. Use type, or submit for a line and Enter.");
  await interaction.send({ kind: "fill", node, text });
  const hasLength = (bullets: string): boolean => bullets.length === text.length || bullets.length === [...text].length;
  const { now, passed } = await interaction.readBack(node, (fresh) =>
    has(fresh, "password") ? hasLength(contentOf(fresh)) : holdsText(text, contentOf(fresh), contentOf(node)),
  );
  if (now && !passed) throw dropped(interaction, now, text);
  return shown(interaction, now);
}

async function typeText(interaction: Interaction, text: string): Promise<Outcome> {
  const { ctx, node, focused } = interaction;
  const intended = node && !isSurface(node) ? node : focused;
  const field = intended && (await ctx.inspect(intended.key));
  if (field && has(field, "readonly"))
    throw new PalpaError("not_editable", `${ctx.show.brief(field)} is read-only. Target a field that takes text.`);
  await interaction.send({ kind: "type", node, text });
  // A tab, or Enter outside a text area, moves on or submits, and the field may rightly be empty afterwards.
  const movesOn = text.includes("\t") || (text.includes("\n") && !(field && has(field, "multiline")));
  if (!field || !has(field, "editable") || field.value === undefined || field.textGrid || movesOn || !text) return {};
  const before = contentOf(field);
  const arrived = (fresh: UiNode): boolean =>
    has(fresh, "password") ? contentOf(fresh).length >= [...text].length : gainedText(text, contentOf(fresh), before);
  // The boxes of a code pass the focus on as they fill.
  const { now, passed } = await interaction.readBack(
    field,
    (fresh) => arrived(fresh) || (!has(fresh, "focused") && contentOf(fresh) !== before),
  );
  if (now && !passed) throw dropped(interaction, now, text);
  return shown(interaction, now);
}

async function runInShell({ ctx, request }: Interaction): Promise<Outcome> {
  const { record } = ctx.app;
  const { signal, becomeTaskAfter } = ctx.call;
  record.commandExitCode = undefined;
  ctx.markDelivered(request.timeoutMs);
  becomeTaskAfter?.(request.timeoutMs, "the command is still running: read the terminal for its output so far");
  const running = ctx
    .need("shell", "run commands")
    .run(request.value ?? "", signal)
    .then((result) => {
      record.commandExitCode = result.exit_code;
      record.changed();
      return result;
    });
  const result = await within(becomeTaskAfter ? Number.POSITIVE_INFINITY : request.timeoutMs, running, signal);
  if (result !== TIMED_OUT) return result;
  throw new PalpaError("timeout", `The command is still running after ${request.timeoutMs} ms. Give the step a longer timeout_ms.`);
}

async function deliverSubmit(interaction: Interaction): Promise<Outcome> {
  const { ctx, node, request } = interaction;
  const { shell } = ctx.app.driver;
  if (shell && request.value?.trim() && (await ctx.ask(() => shell.atPrompt()))) return runInShell(interaction);
  if (request.value !== undefined) {
    if (node && has(node, "editable") && !node.textGrid && !has(node, "multiline")) await fillField(interaction, node, request.value);
    else await typeText(interaction, request.value);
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
  requires: KEYS,
  target: "optional",
  value: "required",
  deliver: (interaction) => typeText(interaction, interaction.request.value ?? ""),
};
export const press: ActionHandler = { requires: KEYS, target: "optional", value: "required", deliver: deliverPress };
export const submit: ActionHandler = { requires: KEYS, target: "optional", value: "optional", deliver: deliverSubmit };
export const focus: ActionHandler = { requires: KEYS, target: "required", value: "none", deliver: deliverFocus };

export const upload: ActionHandler = {
  requires: { prefer: [(node) => node.value !== undefined, isControl], enabled: true, mayBeHidden: true },
  target: "required",
  value: "required",
  deliver: async (interaction) =>
    void (await interaction.send({ kind: "upload", node: targetOf(interaction), files: interaction.request.files ?? [] })),
};
