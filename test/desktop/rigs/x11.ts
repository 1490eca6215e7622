import { once } from "node:events";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { poll } from "../../../src/core/waiting.ts";
import { freeDisplay } from "../../../src/system/display.ts";
import { launch } from "../../../src/system/processes.ts";
import { runTool } from "../../../src/system/programs.ts";
import { openFolder, PATIENCE_MS, type Rig } from "./rig.ts";

/** Xvfb with Openbox. A German layout has Y and Z swapped, and lacks much of ASCII on its first two levels. */
export async function startX11(layout = "de"): Promise<Rig> {
  const folder = openFolder();
  const [bindingLog, config, ready] = ["binding", "rc.xml", "ready"].map((name) => join(folder, name)) as [string, string, string];
  const server = await launch(["Xvfb", freeDisplay(), "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const env = { DISPLAY: `:${String(await once(server.child.stdout as Readable, "data")).trim()}` };
  const around = { env: { ...process.env, ...env } };
  if (!(await runTool("setxkbmap", [layout], around)).ok) throw new Error("setxkbmap failed.");
  writeFileSync(
    config,
    `<openbox_config xmlns="http://openbox.org/3.4/rc"><desktops><number>6</number><popupTime>0</popupTime></desktops><keyboard><keybind key="W-z">
      <action name="Execute"><command>sh -c "echo fired >> ${bindingLog}"</command></action></keybind></keyboard></openbox_config>`,
  );
  const manager = await launch(["openbox", "--sm-disable", "--config-file", config, "--startup", `touch ${ready}`], {
    ...around,
    stdio: "ignore",
  });
  if (!(await poll(PATIENCE_MS, () => existsSync(ready) || undefined))) throw new Error("Openbox did not start.");
  return {
    env,
    pid: server.pid,
    bindingLog,
    stop: () => Promise.all([manager.stop(), server.stop()]).then(() => rmSync(folder, { recursive: true, force: true })),
  };
}
