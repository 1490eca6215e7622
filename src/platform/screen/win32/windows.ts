import type { Rect } from "../../../core/model/node.ts";
import { bind, filled, user, wideText } from "../../win32/api.ts";
import type { DesktopWindow } from "../model/desktop.ts";

const dwm = bind("dwmapi.dll", { DwmGetWindowAttribute: "int intptr uint void* uint" });
const CLOAKED = 14;
const EXTENDED_STYLE = -20;
const CLICK_THROUGH = 0x20;
const WINDOW_LIMIT = 10_000;

/** From the top of the stack. The children of 0 are the top-level windows. */
function childrenOf(parent: number): number[] {
  const found: number[] = [];
  const after = (window: number): number => user.FindWindowExW(parent, window, null, null);
  for (let window = after(0); window !== 0 && found.length < WINDOW_LIMIT; window = after(window)) found.push(window);
  return found.filter((window) => user.IsWindowVisible(window));
}

export const pidOf = (window: number): number => filled(4, (out) => user.GetWindowThreadProcessId(window, out)).readUInt32LE();
export const titleOf = (window: number): string => wideText(filled(1024, (out) => user.InternalGetWindowText(window, out, 512)));
const classOf = (window: number): string => wideText(filled(512, (out) => user.GetClassNameW(window, out, 256)));

function rectIn(sides: Buffer): Rect {
  const [x = 0, y = 0, right = 0, bottom = 0] = [0, 4, 8, 12].map((offset) => sides.readInt32LE(offset));
  return { x, y, width: right - x, height: bottom - y };
}

export const frameOf = (window: number): Rect => rectIn(filled(16, (out) => user.GetWindowRect(window, out)));

function describe(window: number): DesktopWindow {
  const corner = filled(8, (out) => user.ClientToScreen(window, out));
  const minimized = user.IsIconic(window) !== 0;
  const cloaked = filled(4, (out) => dwm.DwmGetWindowAttribute(window, CLOAKED, out, 4)).readUInt32LE() !== 0;
  return {
    id: String(window),
    title: titleOf(window),
    class: classOf(window),
    pid: pidOf(window),
    workspace: "1",
    rect: { ...rectIn(filled(16, (out) => user.GetClientRect(window, out))), x: corner.readInt32LE(0), y: corner.readInt32LE(4) },
    frame: frameOf(window),
    shown: !minimized && !cloaked,
    focused: user.GetForegroundWindow() === window,
    floating: true,
    fullscreen: false,
    minimized,
    maximized: user.IsZoomed(window) !== 0,
  };
}

/** From the bottom of the stack, without overlays that let clicks through. */
export function topLevels(): DesktopWindow[] {
  return childrenOf(0)
    .filter((window) => !(user.GetWindowLongW(window, EXTENDED_STYLE) & CLICK_THROUGH))
    .reverse()
    .map(describe);
}

export interface JavaWindow {
  handle: number;
  /** The top-level window that it is, or that it is embedded in. */
  top: number;
  pid: number;
}

/** Known by their class, so no program is asked and a frozen one holds nothing up. */
export function javaWindows(): JavaWindow[] {
  const inside = (handle: number, top: number): JavaWindow[] =>
    /^SunAwt(Frame|Dialog|Window)/.test(classOf(handle))
      ? [{ handle, top, pid: pidOf(handle) }]
      : childrenOf(handle).flatMap((child) => inside(child, top));
  return childrenOf(0).flatMap((top) => inside(top, top));
}
