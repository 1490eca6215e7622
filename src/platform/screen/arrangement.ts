import { PalpaError } from "../../core/errors.ts";
import type { Point } from "../../core/model/node.ts";
import { quote } from "../../core/text/quoting.ts";
import { poll } from "../../core/waiting.ts";
import { untilIdle } from "../procfs/idle.ts";
import type { Arrangement, Desktop, DesktopState, DesktopWindow } from "./model/desktop.ts";

/** A size may fall short by a terminal's cell, since a window may take only whole ones. */
const SIZE_SLACK = 24;
/** A fractional scale rounds positions. */
const POSITION_SLACK = 1;
const WIDEST_BORDER = 8;
const REST_CAP_MS = 1000;
const RESIZING = new Set<Arrangement["action"]>(["float", "resize", "restore", "fullscreen"]);

function isDone(wish: Arrangement, state: DesktopState, now: DesktopWindow | undefined): boolean {
  if (wish.action === "workspace") return state.outputs.some(({ workspace }) => workspace === wish.workspace);
  if (!("window" in wish)) return true;
  if (!now) return wish.action === "close";
  const { rect } = now;
  const offBy = (size: Pick<typeof rect, "width" | "height">, to: typeof size): number =>
    Math.max(Math.abs(size.width - to.width), Math.abs(size.height - to.height));
  const isAt = ({ x, y }: Point): boolean => Math.max(Math.abs(rect.x - x), Math.abs(rect.y - y)) <= POSITION_SLACK;
  switch (wish.action) {
    case "close":
      return false;
    case "focus":
      return now.focused && now.shown;
    case "minimize":
      return now.minimized === true;
    case "maximize":
      return now.maximized === true;
    case "restore":
      return !now.minimized && !now.maximized && !now.fullscreen;
    case "float":
    case "tile":
      return now.floating === (wish.action === "float");
    case "fullscreen":
      return now.fullscreen === wish.on && (!wish.on || !now.shown || state.outputs.some((output) => isAt(output.rect)));
    case "send_to":
      return now.workspace === wish.workspace;
    case "move":
      return isAt(wish);
    case "resize":
      return offBy(rect, wish) <= (now.floating || offBy(rect, wish.window.rect) > 0 ? SIZE_SLACK : 0);
  }
}

function refusal(wish: Arrangement, now: DesktopWindow | undefined): PalpaError {
  if (!("window" in wish))
    return new PalpaError("not_applied", "The desktop did not go to that workspace. List the windows to see its name.");
  const subject = `window ${quote(wish.window.title)}`;
  if (!now) return new PalpaError("stale", `${subject} has gone. List the windows to see what is there.`);
  if (wish.action === "close")
    return new PalpaError("not_applied", `${subject} was asked to close and is still open. It may be asking something: take a screenshot.`);
  const { x, y, width, height } = now.rect;
  const placing = wish.action === "move" || wish.action === "resize";
  const next = placing && !now.floating ? "Float it first." : "The desktop's rules or the window's own limits forbid it.";
  return new PalpaError(
    "not_applied",
    `The desktop did not ${wish.action} ${subject}: it is ${width}×${height} at ${x},${y} on workspace ${quote(now.workspace)}. ${next}`,
  );
}

async function ask(desktop: Desktop, wish: Arrangement): Promise<void> {
  await desktop.arrange(wish);
  // A floating window has the last word on its size, so its late answer would undo the next change.
  if (RESIZING.has(wish.action)) await desktop.untilDrawn?.();
  // A desktop marks a window as changed before the window has taken its new size.
  await untilIdle([...(await desktop.processes()), ...("window" in wish ? [wish.window.pid] : [])], REST_CAP_MS);
}

/** A desktop places a window by its frame, so a move may miss by the size of that. It is then asked for once more. */
async function correctMove(desktop: Desktop, wish: Extract<Arrangement, { action: "move" }>): Promise<void> {
  const window = (await desktop.state()).windows.find(({ id }) => id === wish.window.id);
  if (!window) return;
  // An X11 window manager counts in a border that the program asked for and never got, and which cannot be read back.
  const border = desktop.name === "X11" ? window.rect.x - wish.x : 0;
  if (border > 0 && border <= WIDEST_BORDER && window.rect.y - wish.y === border)
    return ask(desktop, { ...wish, window, x: wish.x - border, y: wish.y - border });
  // A window that has just been floated may get its title bar only now.
  const insetOf = ({ rect, frame = rect }: DesktopWindow): string => `${rect.x - frame.x},${rect.y - frame.y}`;
  if (insetOf(window) !== insetOf(wish.window)) await ask(desktop, { ...wish, window });
}

/** Asks the desktop for a change and reads it back. Gives the window as it is afterwards. `hasHeard` tells of another answer that will do. */
export async function carryOut(
  desktop: Desktop,
  wish: Arrangement,
  timeoutMs: number,
  signal?: AbortSignal,
  hasHeard?: () => Promise<boolean>,
): Promise<DesktopWindow | undefined> {
  await ask(desktop, wish);
  if (wish.action === "move") await correctMove(desktop, wish);
  let now: DesktopWindow | undefined;
  const look = async (): Promise<boolean | undefined> => {
    const state = await desktop.state();
    now = "window" in wish ? state.windows.find(({ id }) => id === wish.window.id) : undefined;
    if (isDone(wish, state, now)) return true;
    return "window" in wish && !now ? false : (await hasHeard?.()) || undefined;
  };
  if (await poll(timeoutMs, look, { signal })) return now;
  throw refusal(wish, now);
}
