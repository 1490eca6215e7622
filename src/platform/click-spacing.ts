import type { Point } from "../core/model/node.ts";
import { pause } from "../core/waiting.ts";

/** Programs join two presses within 400 or 500 ms into a double click. */
const DOUBLE_CLICK_MS = 600;

/** Keeps the presses of separate gestures from making a double click. */
export class ClickSpacing {
  private last: { button: string; point: Point; at: number } | undefined;

  /** Presses that are no more than `reach` apart count as being in one place. */
  constructor(private readonly reach: number) {}

  async beforePress(button: string, { x, y }: Point, signal: AbortSignal | undefined): Promise<void> {
    const { last } = this;
    if (last?.button !== button || Math.max(Math.abs(x - last.point.x), Math.abs(y - last.point.y)) > this.reach) return;
    const left = last.at + DOUBLE_CLICK_MS - performance.now();
    if (left > 0) await pause(left, signal);
  }

  pressed(button: string, point: Point): void {
    this.last = { button, point, at: performance.now() };
  }
}
