import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { desktopVariables, withDesktop } from "../../platform/screen/connect.ts";
import { hasDisplay } from "../../system/display.ts";
import { type Environment, runTool } from "../../system/programs.ts";

/** The variables of the user's running desktop, for a client that passes none of them on. Nothing if there is no desktop. */
export async function runningDesktop(env: Environment): Promise<Environment | undefined> {
  const compositor = withDesktop(env);
  if (hasDisplay(compositor)) return desktopVariables(compositor);
  // Other desktops tell their variables to the user's service manager when they start.
  const XDG_RUNTIME_DIR = env.XDG_RUNTIME_DIR || `/run/user/${process.getuid?.()}`;
  if (!existsSync(join(XDG_RUNTIME_DIR, "systemd"))) return undefined;
  const { stdout } = await runTool("systemctl", ["--user", "show-environment"], { env: { ...env, XDG_RUNTIME_DIR } });
  const found = desktopVariables({ XDG_RUNTIME_DIR, ...parseEnv(stdout) });
  // They stay there after a logout.
  const socket = found.WAYLAND_DISPLAY
    ? join(XDG_RUNTIME_DIR, found.WAYLAND_DISPLAY)
    : `/tmp/.X11-unix/X${/^:(\d+)/.exec(found.DISPLAY ?? "")?.[1]}`;
  return existsSync(socket) ? found : undefined;
}
