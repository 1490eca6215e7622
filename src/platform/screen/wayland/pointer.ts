import type { Point } from "../../../core/model/node.ts";
import { boundsOf } from "../../../core/model/rectangles.ts";
import type { Button, Output, Pointer } from "../model/desktop.ts";
import { eventTime, type Seat } from "./seat.ts";
import { message } from "./wire.ts";

export const POINTERS = "zwlr_virtual_pointer_manager_v1";
const REQUEST = { motionAbsolute: 1, button: 2, frame: 4, axisSource: 5, axisDiscrete: 7 };
const BUTTONS = { left: 0x110, right: 0x111, middle: 0x112 };
const [VERTICAL, HORIZONTAL, WHEEL] = [0, 1, 0];
/** The protocol's numbers are whole, so positions go in parts of a pixel. */
const PARTS = 256;
const NOTCH = 15 * PARTS;

export class VirtualPointer implements Pointer {
  /** Where palpa last put it. */
  position: Point | undefined;
  private changes = 0;
  private plugged: Promise<number> | undefined;

  constructor(
    private readonly seat: Seat,
    private readonly outputs: () => Promise<Output[]>,
  ) {}

  async move(point: Point): Promise<void> {
    const [device, outputs] = await Promise.all([this.device(), this.outputs()]);
    const layout = boundsOf(outputs.map(({ rect }) => rect));
    // Hyprland ignores a move to where the pointer is, although the program there may not have been told of it yet.
    const detour = this.position ? [] : [{ ...point, x: point.x + (point.x - layout.x >= 1 ? -1 : 1) }];
    for (const { x, y } of [...detour, point]) {
      const place = [x - layout.x, y - layout.y, layout.width, layout.height];
      this.frame(device, REQUEST.motionAbsolute, ...place.map((value) => Math.max(0, Math.round(value * PARTS))));
    }
    this.position = { x: Math.floor(point.x), y: Math.floor(point.y) };
  }

  async button(button: Button, down: boolean): Promise<void> {
    const device = await this.device();
    const release = [message(device, REQUEST.button, eventTime(), BUTTONS[button], 0), message(device, REQUEST.frame)];
    if (down) this.seat.ifKilled("pointer", release);
    this.frame(device, REQUEST.button, BUTTONS[button], Number(down));
    const change = ++this.changes;
    const disarm = (): void => void (change === this.changes && this.seat.ifKilled("pointer", []));
    // Not awaited: a round trip to a busy compositor would turn a double click into two clicks.
    if (!down) this.seat.wayland.sync().then(disarm, () => {});
  }

  async wheel(dx: number, dy: number): Promise<void> {
    const { wayland } = this.seat;
    const device = await this.device();
    for (const [axis, notches] of [[HORIZONTAL, dx] as const, [VERTICAL, dy] as const]) {
      for (let notch = 0; notch < Math.abs(notches); notch++) {
        wayland.send(device, REQUEST.axisDiscrete, eventTime(), axis, Math.sign(notches) * NOTCH, Math.sign(notches));
        wayland.send(device, REQUEST.axisSource, WHEEL);
        wayland.send(device, REQUEST.frame);
      }
    }
  }

  private frame(device: number, request: number, ...args: number[]): void {
    this.seat.wayland.send(device, request, eventTime(), ...args);
    this.seat.wayland.send(device, REQUEST.frame);
  }

  private device(): Promise<number> {
    this.plugged ??= this.seat.plugIn("pointer", POINTERS);
    return this.plugged;
  }
}
