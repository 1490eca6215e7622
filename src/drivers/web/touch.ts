import { PalpaError } from "../../core/errors.ts";
import type { Delivery, Input } from "../../core/model/driver.ts";
import { goneError } from "../../platform/page/document.ts";
import type { PageFrame } from "./page-frame.ts";
import type { Tab } from "./tab.ts";

const TYPES = { press: "touchStart", move: "touchMove", release: "touchEnd", cancel: "touchCancel" } as const;

/** The browser answers each event once the page has taken it, which is once a frame. */
export async function touch(tab: Tab, frame: PageFrame, input: Input & { kind: "touch" }, delivery: Delivery): Promise<void> {
  const session = await tab.session();
  if (!session) throw new PalpaError("unsupported", "Only Chromium takes touch events. Open the page there, or pass touch: false.");
  if (!(await tab.ask(frame, "start", true))) throw goneError();
  delivery.sent = true;
  await tab.untilDialog(() =>
    input.stroke(async (named, frames) => {
      for (const [index, places] of frames.entries()) {
        const phase = named !== "whole" ? named : index === 0 ? "press" : index < frames.length - 1 ? "move" : "release";
        const touchPoints = phase === "press" || phase === "move" ? places.map(({ x, y }, id) => ({ x, y, id })) : [];
        await session.send("Input.dispatchTouchEvent", { type: TYPES[phase], touchPoints });
      }
    }),
  );
}
