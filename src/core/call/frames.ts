import { PalpaError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import type { Capture, Spot } from "../model/driver.ts";
import type { Point } from "../model/node.ts";
import type { App } from "./app.ts";
import type { AppContext } from "./app-context.ts";

/** A screenshot as it was sent, and how its pixels map back to the app. */
export interface Frame extends Omit<Capture, "picture"> {
  app: App;
  width: number;
  height: number;
}

export class Frames {
  private last = 0;
  private readonly frames = new Map<string, Frame>();

  add(frame: Frame): string {
    this.frames.set(`f${++this.last}`, frame);
    this.frames.delete(`f${this.last - LIMITS.frames}`);
    return `f${this.last}`;
  }

  get(id: string): Frame {
    const frame = this.frames.get(id);
    if (!frame)
      throw new PalpaError("stale", `There is no frame ${JSON.stringify(id)}, or it is too old. Take a screenshot, and use its frame.`);
    return frame;
  }
}

/** Where a pixel of a screenshot lies in the app, provided that nothing has moved since. */
export async function spotInFrame(ctx: AppContext, frame: Frame, { x, y }: Point): Promise<Spot> {
  const { area, width, height, subject } = frame;
  if (frame.app !== ctx.app)
    throw new PalpaError("stale", `That frame is not of ${ctx.app.name} as it is open now. Take a new screenshot.`);
  if (x < 0 || y < 0 || x >= width || y >= height) {
    throw new PalpaError(
      "bad_input",
      `${x},${y} is outside the frame, which is ${width}×${height}. Give pixels of the screenshot as it was sent.`,
    );
  }
  if ((await ctx.ask((driver) => driver.layoutOf(subject))) !== frame.layout) {
    throw new PalpaError(
      "stale",
      `The frame is outdated: ${frame.label} has moved, scrolled or changed its layout. Take a new screenshot.`,
    );
  }
  // The middle of the pixel, since one pixel of a shrunk picture covers several.
  return { subject, point: { x: area.x + ((x + 0.5) * area.width) / width, y: area.y + ((y + 0.5) * area.height) / height } };
}
