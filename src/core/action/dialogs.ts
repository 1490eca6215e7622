import { PalpaError } from "../errors.ts";
import { ancestorsOf, has, isDialog, type UiNode } from "../model/node.ts";
import { withRoles } from "../selector/query.ts";
import { aimAt } from "./actionability.ts";
import { answeringButton, buttonsOf } from "./dialog-buttons.ts";
import { click } from "./pointer.ts";
import type { Outcome, Recipe, Stroke } from "./request.ts";
import { fillField } from "./text.ts";

async function dialogOf({ turn, node, request }: Stroke): Promise<UiNode> {
  const topmost = async (): Promise<UiNode | undefined> => {
    const dialogs = await withRoles(turn, ["dialog", "alertdialog"]);
    return (
      dialogs.findLast((dialog) => has(dialog, "modal") && has(dialog, "active")) ??
      dialogs.findLast((dialog) => has(dialog, "modal")) ??
      dialogs.at(-1)
    );
  };
  const dialog = node ? [node, ...ancestorsOf(node)].find(isDialog) : await turn.until(request.timeoutMs, topmost);
  if (!dialog)
    throw new PalpaError(
      "not_found",
      `${node ? `${turn.show.brief(node)} is in no dialog` : "No dialog is open"}. Take a snapshot to see what is there.`,
    );
  return dialog;
}

async function answerByButton(stroke: Stroke, dialog: UiNode, accept: boolean): Promise<void> {
  const { turn, request } = stroke;
  const buttons = await buttonsOf(turn, dialog);
  const button = answeringButton(buttons, accept);
  if (!button && accept) {
    const listed = buttons
      .slice(0, 8)
      .map((each) => turn.show.brief(each))
      .join(", ");
    throw new PalpaError(
      listed ? "ambiguous" : "not_found",
      `It is not plain how to accept ${turn.show.brief(dialog)}. ${listed ? `Click one of ${listed}.` : "Take a snapshot of it."}`,
    );
  }
  if (request.value !== undefined)
    await fillField(stroke, (await aimAt(turn, dialog, { prefer: [], editable: true, enabled: true })).node, request.value);
  if (button) await click(stroke, button);
  else await stroke.send({ kind: "press", node: dialog, chord: { modifiers: [], named: "Escape" } });
}

async function answer(stroke: Stroke, accept: boolean): Promise<Outcome> {
  const { turn, request } = stroke;
  const dialog = await dialogOf(stroke);
  const words = turn.show.withoutRefs.brief(dialog);
  if (dialog.native?.includes("answer")) await stroke.send({ kind: "answer", node: dialog, accept, text: request.value });
  else await answerByButton(stroke, dialog, accept);
  const { now, passed } = await stroke.readBack(
    dialog,
    (fresh) => has(fresh, "hidden") || fresh.name !== dialog.name || fresh.cells?.join() !== dialog.cells?.join(),
  );
  // An answer may open a question of its own on top, such as whether to replace a file.
  const followUp = now && !passed && (await withRoles(turn, ["dialog", "alertdialog"])).some(({ key }) => key !== dialog.key);
  if (now && !passed && !followUp)
    throw new PalpaError("not_applied", `${words} was answered and is still open. Take a snapshot to see what it wants.`);
  return { note: words };
}

const needs = { prefer: [isDialog] };
export const accept: Recipe = { needs, target: "optional", value: "optional", deliver: (stroke) => answer(stroke, true) };
export const dismiss: Recipe = { needs, target: "optional", value: "none", deliver: (stroke) => answer(stroke, false) };
