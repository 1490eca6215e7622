import { pause } from "../waiting.ts";
import type { Point } from "./node.ts";

/** Programs join two presses within 400 or 500 ms into a double click. */
const DOUBLE_CLICK_MS = 600;

export interface Press {
  button: string;
  point: Point;
}

/** Keeps the presses of separate gestures from making a double click. */
export class ClickSpacing {
  private last: (Press & { at: number }) | undefined;

  /** Presses that are no more than `reach` apart count as being in one place. True where it had to wait. */
  async beforePress({ button, point: { x, y } }: Press, reach: number, signal: AbortSignal | undefined): Promise<boolean> {
    const { last } = this;
    if (last?.button !== button || Math.max(Math.abs(x - last.point.x), Math.abs(y - last.point.y)) > reach) return false;
    const left = last.at + DOUBLE_CLICK_MS - performance.now();
    if (left > 0) await pause(left, signal);
    return left > 0;
  }

  pressed(press: Press): void {
    this.last = { ...press, at: performance.now() };
  }
}
