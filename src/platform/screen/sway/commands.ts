import { PalpaError } from "../../../core/errors.ts";
import { exitRefused, plainLayoutMessage, plainWorkspace } from "../model/commands.ts";
import type { Arrangement, DesktopWindow } from "../model/desktop.ts";

/** Sway places and sizes a window by its frame. */
function windowCommand(wish: Extract<Arrangement, { window: DesktopWindow }>): string {
  const { rect, frame = rect, minimized } = wish.window;
  switch (wish.action) {
    case "focus":
      return "focus";
    case "close":
      return "kill";
    case "float":
      return "floating enable";
    case "tile":
      return "floating disable";
    case "fullscreen":
      return `fullscreen ${wish.on ? "enable" : "disable"}`;
    case "minimize":
      return "move scratchpad";
    case "restore":
      return minimized ? "scratchpad show" : "fullscreen disable";
    case "maximize":
      throw new PalpaError("unsupported", "Sway has no maximized windows. Use fullscreen.");
    case "move":
      return `move absolute position ${wish.x + frame.x - rect.x} ${wish.y + frame.y - rect.y}`;
    case "resize":
      return `resize set ${wish.width + frame.width - rect.width} px ${wish.height + frame.height - rect.height} px`;
    case "send_to":
      return `move --no-auto-back-and-forth container to workspace "${plainWorkspace(wish.workspace)}"`;
  }
}

export function swayCommand(wish: Arrangement): string {
  if ("window" in wish) return `[con_id=${Number(wish.window.id)}] ${windowCommand(wish)}`;
  if (wish.action === "workspace") return `workspace --no-auto-back-and-forth "${plainWorkspace(wish.workspace)}"`;
  if (wish.action === "layout") return `layout ${plainLayoutMessage(wish.message)}`;
  if (/(^|[;,\]\n])\s*["']?exit\b/i.test(wish.message)) throw exitRefused();
  return wish.message;
}
