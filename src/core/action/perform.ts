import type { Turn } from "../call/app-context.ts";
import { spotInFrame } from "../call/frames.ts";
import { hasCode, PalpaError } from "../errors.ts";
import { awaitVerdicts, judgesOf } from "../expect/expectation.ts";
import type { Input, Spot } from "../model/driver.ts";
import { parseChords } from "../model/keys.ts";
import { has, isCheckable, type UiNode } from "../model/node.ts";
import { identityOf } from "../refs/identity.ts";
import { heirOf } from "../selector/follow-ref.ts";
import { query } from "../selector/query.ts";
import { focusedIn } from "../view/changes.ts";
import { nextLook } from "../view/snapshot.ts";
import { aim } from "./actionability.ts";
import { accept, dismiss } from "./dialogs.ts";
import { Watch } from "./effects.ts";
import { drag, gesture, scroll } from "./pointer.ts";
import { replayOf } from "./replay.ts";
import type { Action, ActionRequest, ActionResult, Recipe, Stroke } from "./request.ts";
import { select } from "./select.ts";
import { clear, fill, focus, press, submit, type, upload } from "./text.ts";
import { check, collapse, expand, uncheck } from "./toggles.ts";

const RECIPES: Record<Action, Recipe> = {
  click: gesture("click"),
  double_click: gesture("double_click"),
  right_click: gesture("right_click"),
  hover: gesture("hover"),
  focus,
  fill,
  type,
  press,
  clear,
  check,
  uncheck,
  select,
  expand,
  collapse,
  scroll,
  drag,
  upload,
  accept,
  dismiss,
  submit,
};

const isField = (node: UiNode): boolean => node.value !== undefined || isCheckable(node);

/** How long an app gets to show what it was given, after it has settled. */
const READ_BACK_MS = 400;
/** Long text takes time to deliver, which is no hang. */
const MS_PER_CHARACTER = 20;

export const takesValue = (action: Action): boolean => RECIPES[action].value !== "none";

/** Refuses what can be seen to be wrong without asking the app. */
export function checkArguments(
  action: Action,
  given: { target?: unknown; value?: string; at?: unknown; frame?: unknown; to?: unknown },
): void {
  const recipe = RECIPES[action];
  const bad = (message: string): PalpaError => new PalpaError("bad_input", message);
  if (given.at && !given.target && !given.frame)
    throw bad("x and y without a target are pixels of a screenshot, and need its frame. Take a screenshot first.");
  if (given.at && !given.target && recipe.target !== "or pixels" && action !== "scroll")
    throw bad(`${action} takes no pixels. Click there first.`);
  if (!given.target && recipe.target === "required") throw bad(`${action} needs a target: a ref, a name, or a role and a name.`);
  if (!given.target && !given.at && recipe.target === "or pixels") throw bad(`${action} needs a target, or x, y and frame.`);
  if (given.value === undefined && recipe.value === "required") throw bad(`${action} needs a value.`);
  if (given.value !== undefined && recipe.value === "none") throw bad(`${action} takes no value. Leave it out, or use fill or select.`);
  if ((action === "drag") !== (given.to !== undefined))
    throw bad(action === "drag" ? "drag needs to: a selector, or x,y." : "Only drag takes to.");
  if (action === "press" && !given.value?.includes("${")) parseChords(given.value ?? "");
}

async function takeAim(turn: Turn, request: ActionRequest): Promise<{ node?: UiNode; spot?: Spot }> {
  const { action, target, frame, at } = request;
  if (!target) return { spot: frame && at ? await spotInFrame(turn, frame, at) : undefined };
  const { driver } = turn.app;
  const sweep = driver.sweep?.bind(driver);
  const isThere = async (): Promise<boolean> => (await query(turn, target)).nodes.length > 0;
  if (action === "scroll" && sweep && !(await isThere())) await turn.ask(() => sweep(isThere), 40_000);
  return aim(turn, target, RECIPES[action].needs, { ...request, offset: at, next: nextLook() });
}

function strokeFor(turn: Turn, request: ActionRequest, watch: Watch, aimed: Pick<Stroke, "node" | "spot" | "focused">): Stroke {
  const send = async (input: Input): Promise<void> => {
    const wasDelivered = turn.delivered;
    turn.markDelivered(request.timeoutMs);
    watch.stirred();
    try {
      await turn.ask(
        (driver) => driver.input(input, turn.context.signal),
        input.kind === "type" ? input.text.length * MS_PER_CHARACTER : 0,
      );
    } catch (error) {
      // With these a driver says that it sent nothing.
      if (hasCode(error, "unsupported", "covered", "stale", "dialog_open", "bad_input", "not_editable")) turn.delivered = wasDelivered;
      throw error;
    }
  };
  const readBack: Stroke["readBack"] = async (node, passes) => {
    await watch.settle(node);
    let now: UiNode | undefined;
    const look = async (): Promise<true | undefined> => {
      // A dialog that the input opened may keep the driver from looking.
      now = await turn
        .inspect(node.key)
        // An app that draws a field anew may do so without what went in.
        .then((fresh) => fresh ?? (isField(node) ? heirOf(turn, node.key, identityOf(node)) : undefined))
        .catch((error: unknown) => (hasCode(error, "dialog_open") ? undefined : Promise.reject(error)));
      return !now || passes(now) ? true : undefined;
    };
    const passed = (await turn.until(READ_BACK_MS, look)) === true;
    return { now, passed };
  };
  return { turn, request, ...aimed, send, readBack };
}

/** Resolve, check, act, settle, read back, and tell what changed. */
export async function perform(turn: Turn, request: ActionRequest): Promise<ActionResult> {
  const { action, value, expect } = request;
  const { record, name } = turn.app;
  if (record.ending) throw record.goneError(name);
  const { node, spot } = await takeAim(turn, request);
  const watch = await Watch.start(turn);
  const replay = request.recording ? await replayOf(turn, request, node, spot) : {};
  const focused = focusedIn(watch.before);
  const receiver = [node, node && has(node, "editable") ? undefined : focused].find((each) => each && has(each, "password"));
  if (receiver && value && ["fill", "type", "submit", "accept"].includes(action)) {
    turn.context.secrets.add(value);
    replay.secret = receiver.role === "terminal" ? "password" : receiver.name || receiver.id || "password";
  }
  const target = node && turn.show.element(node);
  const effects = await watch.over(async () => {
    const outcome = await RECIPES[action].deliver(strokeFor(turn, request, watch, { node, spot, focused }));
    if (expect) {
      await awaitVerdicts(turn, judgesOf(turn, { target: expect }), { target: expect }, request.timeoutMs);
      watch.stirred();
    }
    return outcome;
  });
  const note = turn.app.driver.onlyWindows ? { note: "only a screenshot shows what changed inside a window" } : {};
  return { action, target, ...note, ...effects, replay };
}
