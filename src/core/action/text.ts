import { PalpaError } from "../errors.ts";
import { parseChords } from "../model/keys.ts";
import { has, isControl, isDialog, type UiNode } from "../model/node.ts";
import { TIMED_OUT, within } from "../waiting.ts";
import { takesText } from "./actionability.ts";
import { gainedText, holdsText } from "./read-back.ts";
import type { Needs, Outcome, Recipe, Stroke } from "./request.ts";

const isSurface = (node: UiNode): boolean => node.role === "window" || node.role === "terminal" || isDialog(node);
const FIELD: Needs = {
  prefer: [takesText, ({ role }) => role === "slider", (node) => has(node, "readonly"), isControl],
  enabled: true,
  editable: true,
  reachable: true,
};
const KEYS: Needs = { prefer: [takesText, isControl], enabled: true, reachable: (node) => !isSurface(node) };

/** A cell shows its value as its name. */
const contentOf = (node: UiNode): string => node.value ?? (node.role.endsWith("cell") || node.cells ? node.name : "");

function dropped({ turn }: Stroke, node: UiNode, wanted: string): PalpaError {
  const expected = has(node, "password") ? `${wanted.length} characters` : turn.show.text(wanted);
  const actual = has(node, "password") ? `${contentOf(node).length} characters` : turn.show.text(contentOf(node));
  return new PalpaError(
    "not_applied",
    `${turn.show.brief(node)} holds ${actual} after ${expected} went in: the app dropped or changed it. Check what the field accepts.`,
    { expected, actual },
  );
}

function shown({ turn }: Stroke, now: UiNode | undefined): Outcome {
  if (!now) return { note: "the field has gone since, so it was not read back" };
  return { value: has(now, "password") ? turn.show.valueOf(now) : contentOf(now) };
}

export async function fillField(stroke: Stroke, node: UiNode, text: string): Promise<Outcome> {
  if (node.role === "terminal")
    throw new PalpaError("unsupported", "A terminal has no value to replace. Use type, or submit for a line and Enter.");
  await stroke.send({ kind: "fill", node, text });
  const hasLength = (bullets: string): boolean => bullets.length === text.length || bullets.length === [...text].length;
  const { now, passed } = await stroke.readBack(node, (fresh) =>
    has(fresh, "password") ? hasLength(contentOf(fresh)) : holdsText(text, contentOf(fresh), contentOf(node)),
  );
  if (now && !passed) throw dropped(stroke, now, text);
  return shown(stroke, now);
}

async function typeText(stroke: Stroke, text: string): Promise<Outcome> {
  const { turn, node, focused } = stroke;
  const aimedAt = node && !isSurface(node) ? node : focused;
  const field = aimedAt && (await turn.inspect(aimedAt.key));
  if (field && has(field, "readonly"))
    throw new PalpaError("not_editable", `${turn.show.brief(field)} is read-only. Target a field that takes text.`);
  await stroke.send({ kind: "type", node, text });
  // A tab, or Enter outside a text area, moves on or submits, and the field may rightly be empty afterwards.
  const movesOn = text.includes("\t") || (text.includes("\n") && !(field && has(field, "multiline")));
  if (!field || !has(field, "editable") || field.value === undefined || field.role === "terminal" || movesOn || !text) return {};
  const before = contentOf(field);
  const arrived = (fresh: UiNode): boolean =>
    has(fresh, "password") ? contentOf(fresh).length >= [...text].length : gainedText(text, contentOf(fresh), before);
  // The boxes of a code pass the focus on as they fill.
  const { now, passed } = await stroke.readBack(
    field,
    (fresh) => arrived(fresh) || (!has(fresh, "focused") && contentOf(fresh) !== before),
  );
  if (now && !passed) throw dropped(stroke, now, text);
  return shown(stroke, now);
}

async function runInShell({ turn, request }: Stroke): Promise<Outcome> {
  const { record } = turn.app;
  const { signal, becomeTaskAfter } = turn.context;
  record.commandExitCode = undefined;
  turn.markDelivered(request.timeoutMs);
  becomeTaskAfter?.(request.timeoutMs, "the command is still running: read the terminal for its output so far");
  const running = turn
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

async function deliverSubmit(stroke: Stroke): Promise<Outcome> {
  const { turn, node, request } = stroke;
  const { shell } = turn.app.driver;
  if (shell && request.value?.trim() && (await turn.ask(() => shell.atPrompt()))) return runInShell(stroke);
  if (request.value !== undefined) {
    if (node && has(node, "editable") && node.role !== "terminal" && !has(node, "multiline")) await fillField(stroke, node, request.value);
    else await typeText(stroke, request.value);
  }
  await stroke.send({ kind: "press", node, chord: { modifiers: [], named: "Enter" } });
  return {};
}

async function deliverPress({ node, request, send }: Stroke): Promise<undefined> {
  for (const [index, chord] of parseChords(request.value ?? "").entries()) {
    await send({
      kind: "press",
      node: index === 0 ? node : undefined,
      chord: { ...chord, modifiers: [...new Set([...chord.modifiers, ...request.modifiers])] },
    });
  }
}

async function deliverFocus(stroke: Stroke): Promise<undefined> {
  const node = targetOf(stroke);
  await stroke.send({ kind: "focus", node });
  const { now, passed } = await stroke.readBack(node, (fresh) => has(fresh, "focused") || has(fresh, "active"));
  if (now && !passed) throw new PalpaError("not_applied", `${stroke.turn.show.brief(now)} did not take the focus. Click it instead.`);
}

export function targetOf({ node, request }: Stroke): UiNode {
  if (!node) throw new PalpaError("bad_input", `${request.action} needs a target.`);
  return node;
}

export const fill: Recipe = {
  needs: FIELD,
  target: "required",
  value: "required",
  deliver: (stroke) => fillField(stroke, targetOf(stroke), stroke.request.value ?? ""),
};
export const clear: Recipe = {
  needs: FIELD,
  target: "required",
  value: "none",
  deliver: (stroke) => fillField(stroke, targetOf(stroke), ""),
};
export const type: Recipe = {
  needs: KEYS,
  target: "optional",
  value: "required",
  deliver: (stroke) => typeText(stroke, stroke.request.value ?? ""),
};
export const press: Recipe = { needs: KEYS, target: "optional", value: "required", deliver: deliverPress };
export const submit: Recipe = { needs: KEYS, target: "optional", value: "optional", deliver: deliverSubmit };
export const focus: Recipe = { needs: KEYS, target: "required", value: "none", deliver: deliverFocus };

export const upload: Recipe = {
  needs: { prefer: [(node) => node.value !== undefined, isControl], enabled: true, mayBeHidden: true },
  target: "required",
  value: "required",
  deliver: async (stroke) => void (await stroke.send({ kind: "upload", node: targetOf(stroke), files: stroke.request.files ?? [] })),
};
