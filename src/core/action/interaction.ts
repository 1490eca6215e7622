// Gives an action's handler its means to send input and to read it back.
import type { AppContext } from "../call/app-context.ts";
import { hasCode, PalpaError } from "../errors.ts";
import type { Press } from "../model/click-spacing.ts";
import type { Input } from "../model/driver.ts";
import { buttonOf } from "../model/keys.ts";
import { has, isCheckable, type UiNode } from "../model/node.ts";
import { identityOf } from "../refs/identity.ts";
import { replacementOf } from "../selector/follow-ref.ts";
import { nextLook } from "../view/snapshot.ts";
import type { ChangeTracker } from "./effects.ts";
import type { ActionRequest, Interaction } from "./request.ts";

const isField = (node: UiNode): boolean => node.value !== undefined || isCheckable(node);

/** How long an app gets to show what it was given, after it has settled. */
const READ_BACK_MS = 400;
/** Long text takes time to deliver, which is no hang. */
const MS_PER_CHARACTER = 20;

const isInterrupt = (input: Input): boolean =>
  input.kind === "press" &&
  input.chord.modifiers.includes("Control") &&
  "character" in input.chord &&
  "c\\".includes(input.chord.character);

function pressOf(input: Input): Press | undefined {
  if (input.kind === "drag") return { button: "left", point: input.from.point };
  return input.kind === "pointer" && input.gesture !== "hover" ? { button: buttonOf(input.gesture), point: input.at.point } : undefined;
}

/** Waits until a press would not make a double click with the last one. True where it had to. */
export async function waitOutDoubleClick({ app: { driver, record }, call }: AppContext, press: Press): Promise<boolean> {
  return driver.doubleClickReach !== undefined && record.clickSpacing.beforePress(press, driver.doubleClickReach, call.signal);
}

export function interactionFor(
  ctx: AppContext,
  request: ActionRequest,
  tracker: ChangeTracker,
  located: Pick<Interaction, "node" | "spot" | "focused" | "selection">,
  confirmed: (() => Promise<void>)[],
): Interaction {
  const send = async (input: Input): Promise<void> => {
    const press = pressOf(input);
    if (press) await waitOutDoubleClick(ctx, press);
    tracker.inputSent();
    confirmed.length = 0;
    ctx.app.record.interrupted = located.focused?.textGrid === true && isInterrupt(input);
    const extraMs = input.kind === "type" ? input.text.length * MS_PER_CHARACTER : (request.holdMs ?? located.node?.holdMs ?? 0);
    await ctx.send(input, request.timeoutMs, extraMs, located.node ? nextLook(located.node) : nextLook());
    if (press) ctx.app.record.clickSpacing.pressed(press);
  };
  const readBack: Interaction["readBack"] = async (node, passes) => {
    await tracker.settle(node);
    let now: UiNode | undefined;
    const look = async (): Promise<true | undefined> => {
      // A dialog that the input opened may keep the driver from looking.
      now = await ctx
        .inspect(node.key)
        // An app that draws a field anew may do so without what went in.
        .then((fresh) => fresh ?? (isField(node) ? replacementOf(ctx, node.key, identityOf(node)) : undefined))
        .catch((error: unknown) => (hasCode(error, "dialog_open") ? undefined : Promise.reject(error)));
      return !now || passes(now) ? true : undefined;
    };
    const passed = (await ctx.until(READ_BACK_MS, look)) === true;
    if (now && passed)
      confirmed.push(async () => {
        const later = await ctx.inspect(node.key);
        if (later && !has(later, "hidden") && !passes(later))
          throw new PalpaError(
            "not_applied",
            `The app undid it while palpa waited: it is now ${ctx.show.element(later).line}. Check logs, or what it depends on.`,
          );
      });
    return { now, passed };
  };
  return { ctx, request, url: tracker.before.url, ...located, send, readBack };
}
