import { PalpaError } from "../../../core/errors.ts";
import { exitRefused, plainLayoutMessage, plainWorkspace } from "../model/commands.ts";
import type { Arrangement, DesktopWindow } from "../model/desktop.ts";

/** It follows the type of the config file, not the version. */
export type Syntax = "classic" | "lua";

type Dispatch = Record<Syntax, string>;

function workspaceOf(name: string): string {
  return /^([1-9]\d*|special(:.+)?)$/.test(plainWorkspace(name)) ? name : `name:${name}`;
}

function focus(window: string): Dispatch {
  return { classic: `focuswindow ${window}`, lua: `focus({window="${window}"})` };
}

function forWindow(wish: Extract<Arrangement, { window: DesktopWindow }>): Dispatch[] {
  const { id, floating, fullscreen, maximized } = wish.window;
  const window = `address:${id}`;
  const one = (classic: string, call: string, ...fields: string[]): Dispatch[] => [
    { classic, lua: `window.${call}({${[...fields, `window="${window}"`].join()}})` },
  ];
  // The classic dispatcher takes no window, and either one toggles where the window has that mode already.
  const toMode = (mode: number): Dispatch[] =>
    mode === (fullscreen ? 2 : Number(maximized))
      ? []
      : [focus(window), ...one(`fullscreenstate ${mode} ${mode}`, "fullscreen_state", `internal=${mode}`, `client=${mode}`)];
  switch (wish.action) {
    case "focus":
      return [focus(window), ...(floating ? one(`alterzorder top,${window}`, "alter_zorder", 'mode="top"') : [])];
    case "close":
      return one(`closewindow ${window}`, "close");
    case "float":
      return one(`setfloating ${window}`, "float", 'action="enable"');
    case "tile":
      return one(`settiled ${window}`, "float", 'action="disable"');
    case "fullscreen":
      return toMode(wish.on ? 2 : 0);
    case "maximize":
      return toMode(1);
    case "restore":
      return toMode(0);
    case "minimize":
      throw new PalpaError("unsupported", "Hyprland has no minimized windows. Use send_to with special:hidden.");
    case "move":
      return one(`movewindowpixel exact ${wish.x} ${wish.y},${window}`, "move", `x=${wish.x}`, `y=${wish.y}`);
    case "resize":
      return one(`resizewindowpixel exact ${wish.width} ${wish.height},${window}`, "resize", `x=${wish.width}`, `y=${wish.height}`);
    case "send_to": {
      const workspace = workspaceOf(wish.workspace);
      return one(`movetoworkspacesilent ${workspace},${window}`, "move", `workspace="${workspace}"`, "follow=false");
    }
  }
}

function dispatchesOf(wish: Arrangement): Dispatch[] {
  if ("window" in wish) return forWindow(wish);
  if (wish.action !== "workspace")
    return [{ classic: `layoutmsg ${plainLayoutMessage(wish.message)}`, lua: `layout("${plainLayoutMessage(wish.message)}")` }];
  const workspace = workspaceOf(wish.workspace);
  return [{ classic: `workspace ${workspace}`, lua: `focus({workspace="${workspace}"})` }];
}

/** The arguments of `dispatch`, in order. A window is named by its address alone, and never by its title. */
export function hyprlandDispatches(wish: Arrangement, syntax: Syntax): string[] {
  if (wish.action !== "dispatch") return dispatchesOf(wish).map((each) => (syntax === "lua" ? `hl.dsp.${each.lua}` : each.classic));
  if (/^\s*exit\b|\b(dsp|os)\W+exit\b/i.test(wish.message)) throw exitRefused();
  return [wish.message.trim()];
}
