import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { poll } from "../../../src/core/waiting.ts";
import { launch } from "../../../src/system/processes.ts";
import { runTool } from "../../../src/system/programs.ts";
import { openFolder, PATIENCE_MS, type Rig } from "./rig.ts";

const MIXED = ["mode 1000x700 position -1000 -100", "mode 1350x1050 position 0 0 scale 1.5"];

/** Headless Sway. By default it has an output at a negative origin, and one scaled 1.5. */
export async function startSway(outputs = MIXED): Promise<Rig> {
  const folder = openFolder();
  const bindingLog = join(folder, "binding");
  const config = [
    ...outputs.map((output, index) => `output HEADLESS-${index + 1} ${output}`),
    ...outputs.map((_, index) => `workspace ${index + 1} output HEADLESS-${index + 1}`),
    "xwayland disable",
    "swaybg_command -",
    `bindsym Mod4+z exec echo fired >> ${bindingLog}`,
  ];
  writeFileSync(join(folder, "config"), config.join("\n"), { mode: 0o644 });
  const unprivileged = process.getuid?.() === 0 ? ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"] : [];
  const headless = { WLR_BACKENDS: "headless", WLR_RENDERER: "pixman", WLR_HEADLESS_OUTPUTS: String(outputs.length) };
  const sway = await launch([...unprivileged, "sway", "-c", join(folder, "config")], {
    env: { PATH: process.env.PATH, HOME: folder, XDG_RUNTIME_DIR: folder, ...headless },
    stdio: "ignore",
  });
  const socket = await poll(PATIENCE_MS, () => readdirSync(folder).find((name) => name.startsWith("sway-ipc")));
  if (!socket) throw new Error("Sway did not start.");
  const env = { XDG_RUNTIME_DIR: folder, WAYLAND_DISPLAY: "wayland-1", SWAYSOCK: join(folder, socket) };
  const command = async (text: string) => (await runTool("swaymsg", ["-s", env.SWAYSOCK, text])).ok || undefined;
  await poll(PATIENCE_MS, () => command("workspace 1"));
  return {
    env,
    pid: sway.pid,
    bindingLog,
    rotate: async (degrees) => void (await command(`output HEADLESS-2 transform ${degrees}`)),
    stop: () => sway.stop().then(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 })),
  };
}
