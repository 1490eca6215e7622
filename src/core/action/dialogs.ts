import type { AppContext } from "../call/app-context.ts";
import { PalpaError } from "../errors.ts";
import { ancestorsOf, has, isDialog, type UiNode } from "../model/node.ts";
import { withRoles } from "../selector/query.ts";
import { foldName } from "../text/names.ts";
import { checkActionable } from "./actionability.ts";
import { answeringButton, buttonsOf, isDialogLike } from "./dialog-buttons.ts";
import { fillField } from "./fill.ts";
import { click } from "./pointer.ts";
import type { ActionHandler, Interaction, Outcome } from "./request.ts";

/** A dialog that its toolkit calls a plain window: one of several, in front, with a button to accept and one to cancel. */
async function askingWindow(ctx: AppContext): Promise<UiNode | undefined> {
  const windows = await withRoles(ctx, ["window"]);
  // GTK 4.8 calls no window active while such a one is open.
  const front = windows.length > 1 ? (windows.findLast((window) => has(window, "active")) ?? windows.at(-1)) : undefined;
  return front && isDialogLike(await buttonsOf(ctx, front)) ? front : undefined;
}

/** The field that an answer goes into: the only one, or of several that for a file's name. */
async function answerField(ctx: AppContext, dialog: UiNode): Promise<UiNode> {
  const fields = (await withRoles(ctx, ["textbox", "combobox"], { scope: [dialog], limit: 50 })).filter((node) => has(node, "editable"));
  const [named, rival] = fields.filter(({ name }) => /^(file ?)?name$/.test(foldName(name)));
  const field = fields.length > 1 && named && !rival && /save|open|export|import|file/i.test(dialog.name) ? named : dialog;
  return (await checkActionable(ctx, field, { prefer: [], editable: true, enabled: true })).node;
}

async function dialogOf({ ctx, node, request }: Interaction): Promise<UiNode> {
  const topmost = async (): Promise<UiNode | undefined> => {
    const dialogs = await withRoles(ctx, ["dialog", "alertdialog"]);
    return (
      dialogs.findLast((dialog) => has(dialog, "modal") && has(dialog, "active")) ??
      dialogs.findLast((dialog) => has(dialog, "modal")) ??
      dialogs.at(-1) ??
      (await askingWindow(ctx))
    );
  };
  const dialog = node
    ? ([node, ...ancestorsOf(node)].find(isDialog) ?? (node.role === "window" ? node : undefined))
    : await ctx.until(request.timeoutMs, topmost);
  if (!dialog)
    throw new PalpaError(
      "not_found",
      `${node ? `${ctx.show.brief(node)} is in no dialog` : "No dialog is open"}. Take a snapshot to see what is there.`,
    );
  return dialog;
}

/** A dialog that is at work on its answer renames or disables a button. */
const faceOf = (buttons: UiNode[]): string => buttons.map((button) => `${button.name} ${has(button, "disabled")}`).join();

async function answerByButton(interaction: Interaction, dialog: UiNode, buttons: UiNode[], accept: boolean): Promise<UiNode | undefined> {
  const { ctx, request } = interaction;
  const button = answeringButton(buttons, accept);
  if (!button && accept) {
    const listed = buttons
      .slice(0, 8)
      .map((each) => ctx.show.brief(each))
      .join(", ");
    throw new PalpaError(
      listed ? "ambiguous" : "not_found",
      `It is not plain how to accept ${ctx.show.brief(dialog)}. ${listed ? `Click one of ${listed}.` : "Take a snapshot of it."}`,
    );
  }
  if (request.value !== undefined) await fillField(interaction, await answerField(ctx, dialog), request.value);
  // The text may be what enables the button, a moment later.
  const enabled = async (): Promise<UiNode | undefined> =>
    [await ctx.inspect(button?.key ?? "")].find((now) => now && !has(now, "disabled"));
  const ready = button && has(button, "disabled") && request.value !== undefined ? await ctx.until(request.timeoutMs, enabled) : undefined;
  if (button) await click(interaction, ready ?? button);
  else await interaction.send({ kind: "press", node: dialog, chord: { modifiers: [], named: "Escape" } });
  return button;
}

async function answer(interaction: Interaction, accept: boolean): Promise<Outcome> {
  const { ctx, request } = interaction;
  const dialog = await dialogOf(interaction);
  const words = ctx.show.withoutRefs.brief(dialog);
  const buttons = dialog.native?.includes("answer") ? undefined : await buttonsOf(ctx, dialog);
  let button: UiNode | undefined;
  if (buttons) button = await answerByButton(interaction, dialog, buttons, accept);
  else await interaction.send({ kind: "answer", node: dialog, accept, text: request.value });
  const isOver = (fresh: UiNode): boolean =>
    has(fresh, "hidden") || fresh.name !== dialog.name || fresh.cells?.join() !== dialog.cells?.join();
  // An answer may open a question of its own on top, such as whether to replace a file.
  const isOnTop = (each: UiNode): boolean => each.key !== dialog.key && (isDialog(each) || (!isDialog(dialog) && has(each, "active")));
  const verdict = async (): Promise<"answered" | "open" | undefined> => {
    const { now, passed } = await interaction.readBack(dialog, isOver);
    if (!now || passed || (await withRoles(ctx, ["dialog", "alertdialog", "window"])).some(isOnTop)) return "answered";
    return buttons && faceOf(await buttonsOf(ctx, dialog)) !== faceOf(buttons) ? undefined : "open";
  };
  if ((await ctx.until(request.timeoutMs, verdict)) !== "answered")
    throw new PalpaError("not_applied", `${words} was answered and is still open. Take a snapshot to see what it wants.`);
  return { note: button ? `${ctx.show.text(button.name)} in ${words}` : words };
}

const requires = { prefer: [isDialog] };
export const accept: ActionHandler = {
  requires,
  target: "optional",
  value: "optional",
  deliver: (interaction) => answer(interaction, true),
};
export const dismiss: ActionHandler = { requires, target: "optional", value: "none", deliver: (interaction) => answer(interaction, false) };
