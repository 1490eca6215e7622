// Clicks, drags and the wheel as the reports that xterm would send.
import { PalpaError } from "../../core/errors.ts";
import type { Input, Spot } from "../../core/model/driver.ts";
import { buttonOf, type Modifier } from "../../core/model/keys.ts";
import { bitsOf, ESC } from "./keys.ts";
import type { Screen } from "./screen.ts";

const BUTTONS = { left: 0, middle: 1, right: 2, none: 3, moving: 32, wheelUp: 64, wheelDown: 65, wheelLeft: 66, wheelRight: 67 };

/** `x` and `y` are cells from 0. */
function mouseBytes(button: number, released: boolean, { x, y }: { x: number; y: number }, modifiers: Modifier[], sgr: boolean): string {
  const [column, row] = [Math.floor(x) + 1, Math.floor(y) + 1];
  const held = bitsOf(modifiers, { Shift: 4, Alt: 8, Meta: 0, Control: 16 });
  if (sgr) return `${ESC}[<${button + held};${column};${row}${released ? "m" : "M"}`;
  if (Math.max(column, row) > 95)
    throw new PalpaError("unsupported", "This program's old mouse protocol does not reach that far. Use keys, or a smaller terminal.");
  return `${ESC}[M${String.fromCharCode(32 + (released ? BUTTONS.none : button) + held, 32 + column, 32 + row)}`;
}

export const isMouseReport = (bytes: string): boolean => bytes.startsWith(`${ESC}[<`) || bytes.startsWith(`${ESC}[M`);

export function mouseReports(input: Extract<Input, { kind: "pointer" | "wheel" | "drag" }>, screen: Screen): string | string[] {
  const tracking = screen.terminal.modes.mouseTrackingMode;
  if (tracking === "none" || (input.kind === "pointer" && input.gesture === "hover" && tracking !== "any"))
    throw new PalpaError("unsupported", "This program does not take the mouse. Use press and type, and read for the scrollback.");
  const event = (button: number, { point }: Spot, modifiers: Modifier[] = [], released = false): string =>
    released && tracking === "x10" ? "" : mouseBytes(button, released, point, modifiers, screen.sgrMouse);
  if (input.kind === "wheel") {
    const button = input.dy ? (input.dy < 0 ? BUTTONS.wheelUp : BUTTONS.wheelDown) : input.dx < 0 ? BUTTONS.wheelLeft : BUTTONS.wheelRight;
    return event(button, input.at ?? { point: { x: screen.terminal.cols / 2, y: screen.terminal.rows / 2 } }).repeat(
      Math.abs(input.dy || input.dx),
    );
  }
  const { modifiers } = input;
  if (input.kind === "drag") {
    const move = tracking === "drag" || tracking === "any" ? event(BUTTONS.moving, input.to, modifiers) : "";
    return [event(BUTTONS.left, input.from, modifiers), move, event(BUTTONS.left, input.to, modifiers, true)];
  }
  if (input.gesture === "hover") return event(BUTTONS.moving + BUTTONS.none, input.at, modifiers);
  const button = BUTTONS[buttonOf(input.gesture)];
  const click = [event(button, input.at, modifiers), event(button, input.at, modifiers, true)];
  return input.gesture === "double_click" ? [...click, ...click] : click;
}
