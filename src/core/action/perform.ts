import type { AppContext } from "../call/app-context.ts";
import { spotInFrame } from "../call/frames.ts";
import { hasCode, PalpaError } from "../errors.ts";
import { assertionsOf } from "../expect/assertions.ts";
import { awaitAssertions } from "../expect/await.ts";
import type { Filter, Spot } from "../model/driver.ts";
import { parseChords } from "../model/keys.ts";
import { has, isControl, type UiNode } from "../model/node.ts";
import { isOcr, spotOfText } from "../ocr/locate.ts";
import { query } from "../selector/query.ts";
import { firstStableSearch } from "../selector/stable-selector.ts";
import { focusedIn } from "../view/changes.ts";
import { lookAt, nextLook } from "../view/snapshot.ts";
import { SWEEP_MS, sweep } from "../view/sweep.ts";
import { resolveTarget } from "./actionability.ts";
import { accept, dismiss } from "./dialogs.ts";
import { drag } from "./drag.ts";
import { ChangeTracker } from "./effects.ts";
import { interactionFor, waitOutDoubleClick } from "./interaction.ts";
import { IN_PIXELS } from "./pixels.ts";
import { gesture, scroll } from "./pointer.ts";
import { effectLines } from "./render.ts";
import { replayOf } from "./replay.ts";
import type { Action, ActionHandler, ActionRequest, ActionResult, Interaction, Outcome } from "./request.ts";
import { select } from "./select.ts";
import { clear, fill, focus, press, submit, type, upload } from "./text.ts";
import { check, collapse, expand, uncheck } from "./toggles.ts";
import { pinch, swipe } from "./touch.ts";

const HANDLERS: Record<Action, ActionHandler> = {
  click: gesture("click"),
  double_click: gesture("double_click"),
  right_click: gesture("right_click"),
  middle_click: gesture("middle_click"),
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
  swipe,
  pinch,
  upload,
  accept,
  dismiss,
  submit,
};

const KEY_ACTIONS: Action[] = ["type", "press", "submit", "fill", "clear", "select", "focus"];
/** Besides the clicks and drags, these work on text in pixels. Keys go where a click on it has put the focus. */
const AT_A_PLACE: Action[] = [...KEY_ACTIONS, "scroll", "swipe", "pinch"];

/** The actions that begin with a press on their target. */
const PRESSED_BUTTON: Partial<Record<Action, string>> = {
  click: "left",
  double_click: "left",
  right_click: "right",
  middle_click: "middle",
  check: "left",
  uncheck: "left",
  drag: "left",
};

export const takesValue = (action: Action): boolean => HANDLERS[action].value !== "none";

/** Refuses what can be seen to be wrong without asking the app. */
export function checkArguments(
  action: Action,
  given: { target?: unknown; value?: string; at?: unknown; frame?: unknown; to?: unknown; position?: unknown; toOffset?: unknown },
): void {
  const handler = HANDLERS[action];
  const bad = (message: string): PalpaError => new PalpaError("bad_input", message);
  if (given.at && !given.target && !given.frame)
    throw bad("x and y without a target are pixels of a screenshot, and need its frame. Take a screenshot first.");
  if (given.at && !given.target && handler.target !== "or pixels" && action !== "scroll")
    throw bad(`${action} takes no pixels. Click there first.`);
  if (!given.target && handler.target === "required") throw bad(`${action} needs a target: a ref, a name, or a role and a name.`);
  if (!given.target && !given.at && handler.target === "or pixels") throw bad(`${action} needs a target, or x, y and frame.`);
  if (given.value === undefined && handler.value === "required") throw bad(`${action} needs a value.`);
  if (given.value !== undefined && handler.value === "none") throw bad(`${action} takes no value. Leave it out, or use fill or select.`);
  if ((action === "drag") !== (given.to !== undefined))
    throw bad(action === "drag" ? "drag needs to: a selector, or x,y." : "Only drag takes to.");
  if ((given.position || given.toOffset) && action !== "drag") throw bad("Only drag takes position, to_x and to_y.");
  if (given.position && given.toOffset) throw bad("Give position, or to_x and to_y, and not both.");
  if (action === "press" && !given.value?.includes("${")) parseChords(given.value ?? "");
}

async function locateTarget(ctx: AppContext, request: ActionRequest): Promise<{ node?: UiNode; spot?: Spot }> {
  const { action, target, frame, at } = request;
  if (!target) return { spot: frame && at ? await spotInFrame(ctx, frame, at) : undefined };

  if (isOcr(target)) {
    if (!AT_A_PLACE.includes(action) && HANDLERS[action].target !== "or pixels")
      throw new PalpaError("unsupported", `${action} depends on a state that pixels do not tell. Use click.`);
    return { spot: await spotOfText(ctx, target, request.timeoutMs, at) };
  }
  const isThere = async (): Promise<boolean> => (await query(ctx, target)).nodes.length > 0;
  if (
    action === "scroll" &&
    !(await isThere()) &&
    (await sweep(ctx, isThere, { capMs: Math.max(SWEEP_MS, request.timeoutMs) })) === "capped"
  )
    throw new PalpaError(
      "timeout",
      `${target.source} was not found before the time for scrolling ran out. Filter the list, read it with an offset, or give a longer timeout_ms.`,
    );
  const searches = (node: UiNode): Filter[] => [
    ...(request.recording && target.parts[0]?.ref ? firstStableSearch(node) : []),
    ...(HANDLERS[action].searches?.(node, request) ?? []),
  ];
  return resolveTarget(ctx, target, HANDLERS[action].requires, {
    ...request,
    offset: at,
    reveals: true,
    next: { ...nextLook(), searches },
  });
}

/** The screen may change while a second press at one place waits, so its target is then checked again. */
async function readyTarget(ctx: AppContext, request: ActionRequest): Promise<{ node?: UiNode; spot?: Spot }> {
  const located = await locateTarget(ctx, request);
  const [button, point] = [PRESSED_BUTTON[request.action], located.spot?.point];
  return button && point && (await waitOutDoubleClick(ctx, { button, point })) ? locateTarget(ctx, request) : located;
}

/** What a click does to a place in a window, or to a widget of the app's own, may show only in its pixels. */
const tellsNoState = (node: UiNode | undefined): boolean =>
  !node || node.role === "window" || (["generic", "group", "img"].includes(node.role) && !isControl(node));

const REDRAWN = { note: "its picture changed: take a screenshot" };

/** Of a node, or of the active window. Undefined once that has gone or is hidden, which the changes tell, and where no picture can be had. */
async function pictureOf(ctx: AppContext, node: UiNode | undefined): Promise<Buffer | undefined> {
  return ctx
    .ask((driver) => driver.capture({ node }))
    .then(
      ({ picture }) => picture.data,
      (error: unknown) => (hasCode(error, "stale", "hidden", "dialog_open", "unsupported") ? undefined : Promise.reject(error)),
    );
}

/** Resolve, check, act, settle, read back, and tell what changed. */
export async function perform(ctx: AppContext, request: ActionRequest, mayRetry = true): Promise<ActionResult> {
  const { action, value, expect } = request;
  const { record, name } = ctx.app;
  if (record.exitStatus) throw record.goneError(name);
  // Looking for the target of a scroll may be what scrolls.
  const early = action === "scroll" ? await ChangeTracker.start(ctx) : undefined;
  const { node, spot } = await readyTarget(ctx, request);
  const tracker = early ?? (await ChangeTracker.start(ctx));
  const replay = request.recording ? await replayOf(ctx, request, node, spot) : {};
  const focused = focusedIn(tracker.before);
  const noteIfSecret = (receiver: UiNode | undefined): void => {
    if (!receiver || !has(receiver, "password") || !value || !["fill", "type", "submit", "accept"].includes(action)) return;
    ctx.call.secrets.add(value);
    replay.secret ??= receiver.name || receiver.id || "password";
  };
  for (const receiver of [node, node && has(node, "editable") ? undefined : focused]) noteIfSecret(receiver);
  const target = node && ctx.show.element(node);
  const isPixels = node !== undefined && has(node, "pixels");
  const isSilent = spot !== undefined && tellsNoState(node) && !ctx.app.driver.onlyWindows && !KEY_ACTIONS.includes(action);
  const picture = isPixels || isSilent ? await pictureOf(ctx, node) : undefined;
  tracker.pictured = picture && node?.key;
  const work = async (): Promise<Outcome | undefined> => {
    const confirmed: (() => Promise<void>)[] = [];
    const interaction = interactionFor(ctx, request, tracker, { node, spot, focused, selection: tracker.before.selection }, confirmed);
    if (spot && !node && KEY_ACTIONS.includes(action)) {
      await interaction.send({ kind: "pointer", gesture: "click", at: spot, modifiers: [] });
      await tracker.settle();
      interaction.focused = focusedIn(await lookAt(ctx));
      noteIfSecret(interaction.focused);
    }
    // A field may turn out to be for a password only once it has text in it.
    const readBack: Interaction["readBack"] = async (field, passes) => {
      const result = await interaction.readBack(field, passes);
      noteIfSecret(result.now);
      return result;
    };
    const outcome = await ((spot && !node && IN_PIXELS[action]) || HANDLERS[action].deliver)({ ...interaction, readBack });
    await tracker.settle();
    await tracker.checkStatus(request.expectStatus, request.timeoutMs);
    if (expect) {
      await awaitAssertions(ctx, assertionsOf(ctx, { target: expect }), { target: expect }, request.timeoutMs);
      tracker.inputSent();
      await tracker.checkStatus(undefined, 0);
      for (const stillHolds of confirmed) await stillHolds();
    }
    return outcome;
  };
  const effects = await tracker.track(work).catch((error: unknown) => {
    // An app may draw the target anew just before the input, or as the pointer reaches it.
    if (mayRetry && !ctx.delivered && hasCode(error, "covered", "stale")) return undefined;
    if (error instanceof PalpaError) error.partialResult &&= { ...error.partialResult, action, target, replay };
    throw error;
  });
  if (!effects) return perform(ctx, request, false);
  const note = ctx.app.driver.onlyWindows ? { note: "only a screenshot shows what changed inside a window" } : {};
  // The picture of anything but pixels is a last resort, for when nothing else has changed.
  const compares = picture && !effects.ended && (isPixels || effectLines(effects, true).length === 0);
  const redrawn = compares && (await pictureOf(ctx, node))?.equals(picture) === false ? REDRAWN : {};
  return { action, target, ...note, ...redrawn, ...effects, replay };
}
