import type { AppContext } from "../call/app-context.ts";
import { has, type UiNode } from "../model/node.ts";
import { withRoles } from "../selector/query.ts";
import { foldName } from "../text/names.ts";

const ACCEPTING = [
  "ok",
  "yes",
  "accept",
  "accept all",
  "confirm",
  "continue",
  "save",
  "open",
  "apply",
  "done",
  "agree",
  "i agree",
  "allow",
  "got it",
];
const DISMISSING = ["cancel", "no", "close", "dismiss", "reject", "reject all", "decline", "not now", "no thanks", "×", "✕", "x"];
/** Before a deletion, the default is often the answer that does nothing. */
const MAY_DECLINE = /^(keep|stay|don['’]t|do not|no|not|never|cancel|abort|skip|later|(go )?back)\b/;

function firstNamed(buttons: UiNode[], names: string[]): UiNode | undefined {
  return names.flatMap((name) => buttons.filter((button) => foldName(button.name) === name))[0];
}

export function buttonsOf(ctx: AppContext, dialog: UiNode): Promise<UiNode[]> {
  return withRoles(ctx, ["button"], { scope: [dialog], limit: 200 });
}

/** The button that gives this answer, where the dialog makes that plain. */
export function answeringButton(buttons: UiNode[], accept: boolean): UiNode | undefined {
  if (!accept) return firstNamed(buttons, DISMISSING);
  const others = buttons.filter((button) => !DISMISSING.includes(foldName(button.name)));
  // The answers stand in one row. Other buttons belong to the dialog's fields.
  const row = firstNamed(buttons, ["cancel"])?.bounds;
  const beside = others.filter(
    ({ bounds, name }) => row && bounds && Math.abs(bounds.y - row.y) < row.height / 2 && foldName(name) !== "help",
  );
  const [only] = [others, beside].find(({ length }) => length === 1) ?? [];
  return (
    firstNamed(buttons, ACCEPTING) ?? others.find((button) => has(button, "default") && !MAY_DECLINE.test(foldName(button.name))) ?? only
  );
}

export const isDialogLike = (buttons: UiNode[]): boolean =>
  Boolean(firstNamed(buttons, ["cancel", "no"]) && firstNamed(buttons, [...ACCEPTING, "replace", "select"]));

/** A button worth suggesting to whoever wants a cover out of the way. */
export async function closingButtonOf(ctx: AppContext, cover: UiNode): Promise<UiNode | undefined> {
  const buttons = (await buttonsOf(ctx, cover)).filter(({ name }) => name);
  return answeringButton(buttons, false) ?? answeringButton(buttons, true);
}
