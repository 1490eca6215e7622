import { mkdtempSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

// No test touches the config, the desktop or the tmux server of whoever runs it.
const home = mkdtempSync(join(tmpdir(), "palpa-test-"));
process.env.PALPA_TEST_CACHE ??= join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "palpa-test");
process.env.PALPA_HOME = home;
process.env.TMUX_TMPDIR = home;
process.env.XDG_RUNTIME_DIR = home;
process.env.LANG = "C.UTF-8";
for (const name of [
  "DISPLAY",
  "WAYLAND_DISPLAY",
  "SWAYSOCK",
  "HYPRLAND_INSTANCE_SIGNATURE",
  "DBUS_SESSION_BUS_ADDRESS",
  "TMUX",
  "PALPA_CONFIG",
]) {
  delete process.env[name];
}

afterAll(() => rmSync(home, { recursive: true, force: true, maxRetries: 3 }));
