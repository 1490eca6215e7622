import { PalpaError } from "../../../core/errors.ts";
import type { DragRoute, Input, Spot } from "../../../core/model/driver.ts";
import { centreOf, has, type Point, type UiNode } from "../../../core/model/node.ts";
import { pause } from "../../../core/waiting.ts";
import { swallowedError } from "../../../platform/page/document.ts";
import type { Gestures } from "../../../platform/screen/gestures.ts";
import { fill } from "./fill.ts";
import { focus, frontWindow } from "./focus.ts";
import { releaseGrab } from "./grabs.ts";
import { TWO_FRAMES_MS } from "./reach.ts";
import { named, type Sender, words } from "./sender.ts";

const ARRIVAL_CAP_MS = 300;

/** Delivers one input: pointer and keys as real events of the desktop, and values through the toolkit where it takes them. */
export async function deliver(sender: Sender, input: Input): Promise<void> {
  switch (input.kind) {
    case "pointer":
      if (input.gesture !== "hover") {
        if (!(await releaseGrab(sender, input.at.node))) return;
        await refuseIfCoveredOnArrival(sender, input.at);
        sender.engine.view.cellEditors.beforePress(sender.reachedEntry(input.at.node?.key));
      }
      return sendAt(sender, input.at, (gestures, pixel) => gestures.click(pixel, input.gesture, input.modifiers, sender.delivery.signal));
    case "drag": {
      const route: DragRoute = (moveTo) =>
        input.route(async (point) => moveTo(await pixelOf(sender, { ...input.to, node: input.to.node ?? input.from.node, point })));
      return sendAt(sender, input.from, (gestures, pixel) => gestures.drag(pixel, route, input.modifiers, sender.delivery.signal));
    }
    case "wheel":
      return sendAt(sender, input.at, (gestures, pixel) => gestures.wheel(pixel, input.dx, input.dy));
    case "focus":
      return void (await focus(sender, input.node));
    case "type": {
      if (input.node?.role === "text" && !has(input.node, "focused"))
        throw new PalpaError("not_editable", `${words(input.node)} takes no keys. Target a field, or type with no target.`);
      const window = await focus(sender, input.node);
      await sender.engine.view.beforeTyping(input.node);
      return sender.type(window, input.text, input.node);
    }
    case "press":
      return sender.press(await focus(sender, input.node), input.chord);
    case "fill":
      return fill(sender, input.node, input.text);
    case "expand":
      return expand(sender, input.node, input.open);
    case "select":
      return choose(sender, input.node, input.items);
    case "upload":
      throw new PalpaError("unsupported", "upload is for web pages. Open the program's file dialog, and fill its name field.");
    default:
      throw new PalpaError("unsupported", `This toolkit has no ${input.kind} of its own. Click instead.`);
  }
}

async function sendAt(sender: Sender, spot: Spot | undefined, send: (gestures: Gestures, pixel: Point) => Promise<void>): Promise<void> {
  const button = spot?.node?.role === "button" ? spot.node : undefined;
  const [gestures, pixel] = [await sender.engine.mapper.gestures(button && (() => sender.hasFocus(button))), await pixelOf(sender, spot)];
  sender.onSend();
  return send(gestures, pixel);
}

async function pixelOf(sender: Sender, spot: Spot | undefined): Promise<Point> {
  const key = spot?.node?.key ?? spot?.subject;
  const entry = key === undefined ? await frontWindow(sender.engine) : (sender.reachedEntry(key) ?? (await sender.entryOf(key)));
  return sender.engine.mapper.pixelFor(
    entry,
    spot?.point ?? centreOf(entry.element.bounds ?? { x: 0, y: 0, width: 0, height: 0 }),
    sender.delivery.signal,
  );
}

/** A page may put something over the target as the pointer arrives, so the pointer goes first and the page is asked again. */
async function refuseIfCoveredOnArrival(sender: Sender, spot: Spot): Promise<void> {
  const { mapper, source } = sender.engine;
  const element = sender.reachedEntry(spot.node?.key)?.element;
  if (!element?.traits.includes("in-page")) return;
  await (await mapper.gestures()).click(await pixelOf(sender, spot), "hover");
  // GTK hands a move on with its next frame.
  await mapper.untilIdle(ARRIVAL_CAP_MS);
  await pause(TWO_FRAMES_MS);
  await mapper.untilIdle(ARRIVAL_CAP_MS);
  if (await source.coverAt?.(element.key, spot.point)) throw swallowedError();
}

async function choose(sender: Sender, holder: UiNode, items: UiNode[]): Promise<void> {
  await sender.entryOf(holder.key);
  if (!(await sender.act(items.at(-1)?.key ?? "", "choose")))
    throw new PalpaError("unsupported", `This route cannot choose in ${words(holder)}. Use keys, or open the program with inject: true.`);
}

async function expand(sender: Sender, node: UiNode, open: boolean): Promise<void> {
  if (await sender.act(node.key, open ? "expand" : "collapse")) return;
  await sender.press(await focus(sender, node), named(open ? "ArrowRight" : "ArrowLeft"));
}
