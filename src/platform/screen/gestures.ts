import { PalpaError } from "../../core/errors.ts";
import { ClickSpacing } from "../../core/model/click-spacing.ts";
import type { DragRoute, Gesture } from "../../core/model/driver.ts";
import type { Chord, Modifier } from "../../core/model/keys.ts";
import { buttonOf } from "../../core/model/keys.ts";
import type { Point } from "../../core/model/node.ts";
import { counted } from "../../core/text/quoting.ts";
import { pause, throwIfCancelled } from "../../core/waiting.ts";
import { untilIdle } from "../procfs/idle.ts";
import { isGtk4 } from "../procfs/process.ts";
import type { Button, Desktop, Focus, Pace } from "./model/desktop.ts";

/** A program that never rests, such as a game, still reads its input. */
const DRAIN_CAP_MS = 3000;
const DRAG_STEPS = 10;
/** Toolkits merge the moves within one frame, and would see a jump where they look for a drag. */
const DRAG_STEP_MS = 16;
/** Chromium takes two presses with the same timestamp for one. */
const BETWEEN_CLICKS_MS = 5;
const FRAME_MS = 20;
const RESTING_FRAMES = 2;
/** Toolkits allow 5 logical pixels between the presses of a double click. This is for a scale of 2. */
export const DOUBLE_CLICK_PIXELS = 10;

/** For the clicks that a driver makes by itself. By desktop, since it may make a new `Gestures` for each input. */
const spacings = new WeakMap<Desktop, ClickSpacing>();

export interface KeyOptions {
  signal?: AbortSignal;
  /** The id of the window that must have the focus for as long as keys are sent. */
  window?: string;
  /** Called when the first key is about to go. */
  onSend?(): void;
}

/** Whole gestures on any desktop. Each leaves every key and button up, however it ends. */
export class Gestures {
  private readonly spacing: ClickSpacing;

  /** `whileDown` runs between the press and the release of a single click. */
  constructor(
    private readonly desktop: Desktop,
    private readonly whileDown?: (point: Point) => Promise<void>,
  ) {
    this.spacing = spacings.get(desktop) ?? new ClickSpacing();
    spacings.set(desktop, this.spacing);
  }

  async click(point: Point, gesture: Gesture = "click", modifiers: Modifier[] = [], signal?: AbortSignal): Promise<void> {
    const { pointer } = this.desktop;
    const button = buttonOf(gesture);
    const clicks = { hover: 0, click: 1, right_click: 1, middle_click: 1, double_click: 2 }[gesture];
    if (clicks > 0) await this.spacing.beforePress({ button, point }, DOUBLE_CLICK_PIXELS, signal);
    await (clicks > 0 ? this.approach(point) : pointer.move(point));
    await this.holding(modifiers, async () => {
      for (let click = 0; click < clicks; click++) {
        if (click > 0) await pause(BETWEEN_CLICKS_MS);
        await this.pressButton(button, point);
        try {
          if (gesture === "click") await this.whileDown?.(point);
        } finally {
          await pointer.button(button, false);
        }
      }
    });
  }

  /** Drags straight to a point, or wherever the route leads. */
  async drag(from: Point, way: Point | DragRoute, modifiers: Modifier[] = [], signal?: AbortSignal): Promise<void> {
    const { pointer } = this.desktop;
    const keepUp = async (): Promise<void> => void (await Promise.all([pause(DRAG_STEP_MS, signal), this.drain(300)]));
    let at = from;
    const moveTo = async (to: Point): Promise<void> => {
      const start = at;
      const steps = Math.min(DRAG_STEPS, Math.ceil(Math.hypot(to.x - start.x, to.y - start.y) / 5) || 1);
      for (let step = 1; step <= steps; step++) {
        await keepUp();
        at = { x: start.x + ((to.x - start.x) * step) / steps, y: start.y + ((to.y - start.y) * step) / steps };
        await pointer.move(at);
      }
      await keepUp();
    };
    await this.spacing.beforePress({ button: "left", point: from }, DOUBLE_CLICK_PIXELS, signal);
    await this.approach(from);
    await this.holding(modifiers, async () => {
      await this.pressButton("left", from);
      try {
        // A hold counts from when the program has the press.
        await this.drain(300);
        await (typeof way === "function" ? way(moveTo) : moveTo(way));
      } catch (error) {
        // Letting go where it began drops nothing.
        await pointer.move(from);
        throw error;
      } finally {
        await pointer.button("left", false);
      }
    });
  }

  async wheel(point: Point | undefined, dx: number, dy: number): Promise<void> {
    if (point) await this.approach(point);
    await this.desktop.pointer.wheel(dx, dy);
    await this.desktop.sync();
  }

  async type(text: string, options: KeyOptions = {}): Promise<void> {
    await this.desktop.keyboard.type(text, this.pace(options));
    await this.desktop.sync();
  }

  async press(chord: Chord, options: KeyOptions = {}): Promise<void> {
    await this.desktop.keyboard.press(chord, this.pace(options));
    await this.desktop.sync();
  }

  /** Waits until the program with the focus has dealt with its input. False where it is still busy at the cap. */
  async drain(capMs: number): Promise<boolean> {
    return this.drainOf(await this.desktop.focus(), capMs);
  }

  /**
   * Brings the pointer to where a button or the wheel is about to be used. For some frames after a popover has closed, GTK 4 follows
   * each move over its place with a move of its own into the unseen popover, which would then get the press.
   */
  private async approach(point: Point): Promise<void> {
    const focus = process.platform === "linux" ? await this.desktop.focus() : undefined;
    const frames = focus?.pid !== undefined && isGtk4(focus.pid) ? RESTING_FRAMES : 0;
    for (let frame = 0; frame < frames; frame++) {
      await this.desktop.pointer.move(point);
      await this.drainOf(focus, 300);
      await pause(FRAME_MS);
      await this.drainOf(focus, 300);
    }
    await this.desktop.pointer.move(point);
  }

  private async pressButton(button: Button, point: Point): Promise<void> {
    await this.desktop.pointer.button(button, true);
    this.spacing.pressed({ button, point });
  }

  private async drainOf(focus: Focus | undefined, capMs: number): Promise<boolean> {
    const [own] = await Promise.all([this.desktop.processes(), this.desktop.sync()]);
    return untilIdle(focus ? [focus.pid, ...own] : own, capMs);
  }

  private pace({ signal, window, onSend }: KeyOptions): Pace {
    let focus: Focus | undefined;
    return {
      check: async (sent) => {
        focus = await this.desktop.focus();
        if (signal) throwIfCancelled(signal);
        if (window === undefined || focus?.id === window) return onSend?.();
        const done = sent === 0 ? "no key was sent" : `the typing stopped after ${counted(sent, "character")}`;
        throw new PalpaError("not_applied", `The window lost the focus, so ${done}. See what took it, and focus the window again.`);
      },
      drain: async () => void (await this.drainOf(focus ?? (await this.desktop.focus()), DRAIN_CAP_MS)),
    };
  }

  private async holding(modifiers: Modifier[], work: () => Promise<void>): Promise<void> {
    const { keyboard } = this.desktop;
    if (modifiers.length > 0) await keyboard.hold(modifiers, true);
    try {
      await work();
    } finally {
      if (modifiers.length > 0) await keyboard.hold(modifiers, false);
      await this.desktop.sync();
    }
  }
}
