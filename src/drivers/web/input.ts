import type { Miss, PageNode } from "../../../probes/web/protocol.ts";
import { PalpaError } from "../../core/errors.ts";
import { type Delivery, type Input, receiverOf } from "../../core/model/driver.ts";
import { buttonOf } from "../../core/model/keys.ts";
import { ancestorsOf, type Point, type UiNode } from "../../core/model/node.ts";
import { throwIfCancelled } from "../../core/waiting.ts";
import { checkClick, endFill, goneError, startFill, unfocusedError } from "../../platform/page/document.ts";
import { fillSegments } from "../../platform/page/segments.ts";
import { stepTo } from "../../platform/page/stepping.ts";
import { replaceCode } from "./code-editor.ts";
import { documentIn } from "./frames.ts";
import { holding, press, typeCharacter } from "./keyboard.ts";
import type { PageFrame } from "./page-frame.ts";
import type { Tab } from "./tab.ts";
import { touch } from "./touch.ts";
import { upload } from "./upload.ts";

const NOTCH = 100;
const MOST_DRAG_STEPS = 40;

export function nodeOf(input: Input): UiNode | undefined {
  const node = receiverOf(input);
  return node?.role === "window" ? undefined : node;
}

async function point(tab: Tab, frame: PageFrame, input: Input & { kind: "pointer" }, delivery: Delivery): Promise<void> {
  const { gesture, at, modifiers } = input;
  const { mouse } = tab.page;
  const guarded = gesture === "hover" ? undefined : nodeOf(input);
  if (!(await (guarded ? tab.ask(frame, "arm", guarded.key) : tab.ask(frame, "start")))) throw goneError();
  throwIfCancelled(delivery.signal);
  let miss: Miss | undefined;
  delivery.sent = true;
  await tab.untilDialog(async () => {
    const how = { button: buttonOf(gesture), clickCount: gesture === "double_click" ? 2 : 1 } as const;
    await holding(tab, modifiers, () =>
      gesture === "hover" ? mouse.move(at.point.x, at.point.y) : mouse.click(at.point.x, at.point.y, how),
    );
    // A document that has gone took the click.
    if (guarded) miss = await tab.askOnce(frame, "disarm").catch(() => undefined);
  });
  checkClick(miss, delivery);
}

async function drag(tab: Tab, frame: PageFrame, { from, route, modifiers }: Input & { kind: "drag" }): Promise<void> {
  const { mouse } = tab.page;
  let at = from.point;
  const moveTo = async ({ x, y }: Point): Promise<void> => {
    await mouse.move(x, y, { steps: Math.max(3, Math.min(MOST_DRAG_STEPS, Math.ceil(Math.hypot(x - at.x, y - at.y) / 10))) });
    at = { x, y };
    // A drop zone learns of the pointer only from a move within it, and a sortable list heeds none while its items slide.
    await tab.ask(frame, "animationsEnded");
    await mouse.move(x, y);
  };
  await holding(tab, modifiers, async () => {
    await mouse.move(at.x, at.y);
    await mouse.down();
    try {
      await route(moveTo);
    } catch (error) {
      await mouse.move(from.point.x, from.point.y);
      throw error;
    } finally {
      await mouse.up();
    }
  });
}

async function type(tab: Tab, frame: PageFrame, text: string, { delivery, onKeyTaken }: Sending): Promise<void> {
  const isGuarded = text.length > 1;
  if (isGuarded) await tab.ask(frame, "guardKeys");
  // A document that has gone has no guard left.
  const release = async (): Promise<boolean> => isGuarded && !tab.dialog && tab.askOnce(frame, "releaseKeys").catch(() => false);
  for (const character of text.replaceAll("\r\n", "\n")) {
    if (tab.dialog || delivery.signal.aborted) break;
    await typeCharacter(tab, character);
    onKeyTaken();
  }
  if (await release())
    throw new PalpaError(
      "not_applied",
      "The page moved the focus during the typing, so the rest of the text was held back. See what took it, and use fill.",
    );
  throwIfCancelled(delivery.signal);
}

async function fill(
  tab: Tab,
  frame: PageFrame,
  { node, text }: Input & { kind: "fill" },
  { delivery, onKeyTaken }: Sending,
): Promise<void> {
  const page = documentIn(tab, frame);
  const { keyboard } = tab.page;
  const way = await startFill(page, node, text, delivery);
  if (way === "stepped") await stepTo(page, node, text.trim(), delivery.signal, (key) => tab.page.keyboard.press(key).then(onKeyTaken));
  else if (way === "segmented") await fillSegments(page, node, text.trim(), delivery, (chord) => press(tab, chord).then(onKeyTaken));
  else if (way === "pasted") await replaceCode(tab, frame, node, text);
  else if (way === "typed" && !text) await tab.page.keyboard.press("Delete");
  // Some pages take a field's text only on a key's events, which a person's typing always has.
  else if (way === "typed") await Promise.all([keyboard.insertText(text), keyboard.down("Shift"), keyboard.up("Shift")]);
  if (way === "typed" && !tab.dialog) await endFill(page, node);
}

export interface Sending {
  delivery: Delivery;
  /** Clicks the input's node. */
  click(): Promise<void>;
  onKeyTaken(): void;
}

/** Sends input as the browser's own events. */
export async function send(tab: Tab, frame: PageFrame, input: Input, sending: Sending): Promise<void> {
  const { page } = tab;
  const { delivery } = sending;
  const option: PageNode | undefined = input.kind === "pointer" && input.gesture === "click" ? input.at.node : undefined;
  const select = option?.inOpenSelect && ancestorsOf(option).find(({ native }) => native?.includes("select"));
  if (select) return send(tab, frame, { kind: "select", node: select, items: [option] }, sending);
  if (input.kind === "pointer") return point(tab, frame, input, delivery);
  if (input.kind === "touch") return touch(tab, frame, input, delivery);
  if (input.kind === "fill") return tab.untilDialog(() => fill(tab, frame, input, sending));
  if (input.kind === "upload") return tab.untilDialog(() => upload(tab, frame, input, sending));
  if (input.kind === "select")
    return tab.untilDialog(async () => {
      if (await tab.ask(frame, "isOpen", input.node.key)) await page.keyboard.press("Escape");
      for (const item of input.items) {
        delivery.sent = true;
        delivery.sent = (await tab.askOnce(frame, "choose", input.node.key, item.key)) === true;
        if (!delivery.sent) throw goneError();
      }
    });
  const node = input.kind === "type" || input.kind === "press" || input.kind === "focus" ? nodeOf(input) : undefined;
  const ready = await (node ? tab.ask(frame, "focus", node.key, input.kind === "type") : tab.ask(frame, "start", input.kind === "wheel"));
  if (ready === undefined) throw goneError();
  if (!ready && input.kind !== "focus") throw unfocusedError();
  throwIfCancelled(delivery.signal);
  delivery.sent = true;
  await tab.untilDialog(async () => {
    if (input.kind === "drag") await drag(tab, frame, input);
    else if (input.kind === "press") await press(tab, input.chord);
    else if (input.kind === "wheel") {
      const { width, height } = await tab.ask(tab.main, "view");
      const { x, y } = input.at?.point ?? { x: width / 2, y: height / 2 };
      await page.mouse.move(x, y);
      await page.mouse.wheel(input.dx * NOTCH, input.dy * NOTCH);
    } else if (input.kind === "type") await type(tab, frame, input.text, sending);
  });
}
