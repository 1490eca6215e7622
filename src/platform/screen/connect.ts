import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PalpaError } from "../../core/errors.ts";
import { isRunning } from "../../system/processes.ts";
import type { Environment } from "../../system/programs.ts";
import type { Settings } from "../../system/settings.ts";
import type { Desktop, DesktopListener } from "./model/desktop.ts";
import { connectX11 } from "./x11/connect.ts";

const VARIABLES = [
  "DISPLAY",
  "XAUTHORITY",
  "WAYLAND_DISPLAY",
  "XDG_RUNTIME_DIR",
  "SWAYSOCK",
  "HYPRLAND_INSTANCE_SIGNATURE",
  "DBUS_SESSION_BUS_ADDRESS",
];

/** The variables by which a program finds this desktop. */
export function desktopVariables(env: Environment): Record<string, string> {
  return Object.fromEntries(VARIABLES.flatMap((name) => (env[name] ? [[name, env[name]]] : [])));
}

function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder) : [];
}

/** The compositors of this user, by what they leave in the runtime folder. */
function runningIn(runtime: string): Environment[] {
  const hyprlands = namesIn(join(runtime, "hypr")).flatMap((signature) => {
    const lock = join(runtime, "hypr", signature, "hyprland.lock");
    const [pid, display] = existsSync(lock) ? readFileSync(lock, "utf8").split("\n") : [];
    return Number(pid) > 0 && isRunning(Number(pid)) ? [{ HYPRLAND_INSTANCE_SIGNATURE: signature, WAYLAND_DISPLAY: display }] : [];
  });
  const displays = namesIn(runtime).filter((name) => /^wayland-\d+$/.test(name));
  const sways = namesIn(runtime)
    .filter((name) => /^sway-ipc\.\d+\.\d+\.sock$/.test(name) && isRunning(Number(name.split(".")[2])))
    .map((name) => ({ SWAYSOCK: join(runtime, name), WAYLAND_DISPLAY: displays.length === 1 ? displays[0] : undefined }));
  return [...hyprlands, ...sways];
}

/** Adds what a client that passes on only some variables has left out. A lone `DISPLAY` is taken at its word. */
export function withDesktop(env: Environment): Environment {
  const named = env.HYPRLAND_INSTANCE_SIGNATURE || env.SWAYSOCK;
  if ((named && env.WAYLAND_DISPLAY && env.XDG_RUNTIME_DIR) || (env.DISPLAY && !env.WAYLAND_DISPLAY && !named)) return env;
  const XDG_RUNTIME_DIR = env.XDG_RUNTIME_DIR || `/run/user/${process.getuid?.()}`;
  const fits = (found: Environment): boolean => Object.entries(found).every(([name, value]) => !env[name] || !value || env[name] === value);
  const [only, rival] = runningIn(XDG_RUNTIME_DIR).filter(fits);
  return only && !rival ? { ...env, ...desktopVariables(only), XDG_RUNTIME_DIR } : env;
}

/** Connects to the desktop that these variables name. The Wayland parts hold native code, so they load only when needed. */
export async function connectDesktop(env: Environment, capture: Settings["capture"], listener: DesktopListener = {}): Promise<Desktop> {
  const { HYPRLAND_INSTANCE_SIGNATURE: signature, SWAYSOCK, XDG_RUNTIME_DIR = "" } = env;
  if (process.platform !== "linux") throw new PalpaError("unsupported", "The desktop driver works on Linux only. Use another driver.");
  if (signature || SWAYSOCK) {
    const { connectWayland } = await import("./wayland/connect.ts");
    const compositor = signature
      ? await (await import("./hyprland/hyprland.ts")).Hyprland.connect(join(XDG_RUNTIME_DIR, "hypr", signature), listener)
      : await (await import("./sway/sway.ts")).Sway.connect(SWAYSOCK ?? "", listener);
    return connectWayland(compositor, env, capture, listener);
  }
  if (env.WAYLAND_DISPLAY)
    throw new PalpaError(
      "unsupported",
      `${env.XDG_CURRENT_DESKTOP || "This compositor"} under Wayland lets no other program list windows, capture or send input. ` +
        "The atspi, qt and java drivers work there, and display: private gives a desktop on which everything does.",
    );
  if (!env.DISPLAY) throw new PalpaError("missing_dependency", "No desktop is running here. Use display: private.");
  return connectX11(env, listener);
}
