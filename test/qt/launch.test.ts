import { cpSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { AppHandle } from "../../src/index.ts";
import { isRunning } from "../../src/system/processes.ts";
import { shows } from "../contract/cases/case.ts";
import { startSway } from "../desktop/rigs/sway.ts";
import { fixture, scratchFolder, session } from "./fixture.ts";

const OFFSCREEN = ["QT_QPA_PLATFORM=offscreen"];

function script(name: string, text: string) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, text, { mode: 0o755 });
  return path;
}

async function works(app: AppHandle) {
  await app.fill("Name", "Ada");
  await app.press("Control+S");
  await shows(app, "Saved: Ada, 0");
  await app.select({ value: "File > Export > PDF" });
  await shows(app, "Menu: PDF");
}

test.each(["widgets", "quick"])("%s run offscreen", async (program) => {
  await using palpa = session();
  const app = await palpa.open({ command: fixture(6, program), env: OFFSCREEN });
  expect(app.opened.route).toMatch(/^plugin, Qt 6\.\d+\.\d+ on offscreen$/);
  await works(app);
});

test("widgets and QML run on Wayland", async () => {
  const sway = await startSway(["mode 1280x900"]);
  try {
    await using palpa = session();
    for (const program of ["widgets", "quick"]) {
      await using app = await palpa.open({
        command: fixture(6, program),
        env: ["QT_QPA_PLATFORM=wayland", `WAYLAND_DISPLAY=${sway.env.XDG_RUNTIME_DIR}/${sway.env.WAYLAND_DISPLAY}`],
      });
      expect(app.opened.route).toMatch(/on wayland$/);
      await works(app);
      await expect(app.window({ action: "move", value: "5,5" })).rejects.toMatchObject({ code: "unsupported" });
    }
  } finally {
    await sway.stop();
  }
});

test.each([
  ["execs", "exec %"],
  ["stays", "%"],
  ["leaves", "% &"],
])("a wrapper script that %s", async (_, line) => {
  await using palpa = session();
  const app = await palpa.open({ command: script("start", `#!/bin/sh\n${line.replace("%", fixture(5, "widgets"))}\n`), env: OFFSCREEN });
  expect(app.opened.driver).toBe("qt");
  await works(app);
  await app.close();
  await expect.poll(() => isRunning(app.opened.pid ?? 0), { timeout: 10_000 }).toBe(false);
  expect(existsSync(`/tmp/palpa-qt-${process.geteuid?.()}/${app.opened.pid}`)).toBe(false);
});

test("the exit code of a wrapper that has left is not taken for its program's", async () => {
  const leave = join(scratchFolder(), "leave");
  const text = `#!/bin/sh\necho $$\n${fixture(6, "widgets")} &\nuntil [ -e '${leave}' ]; do sleep 0.05; done\n`;
  await using palpa = session();
  const app = await palpa.open({ command: script("start", text), driver: "qt", env: OFFSCREEN });
  const wrapper = Number((await app.logs({ source: "stdout" })).entries[0]?.text);
  writeFileSync(leave, "");
  await expect.poll(() => isRunning(wrapper)).toBe(false);
  await app.select('tab "Trouble"');
  await app.click("Crash").catch(() => {});
  await expect(app.expect({ exit_code: 0, timeout_ms: 300 })).rejects.toThrow();
});

test.each([5, 6])("a Qt %i program that sets its own plugin path gets the probe by preload", async (major) => {
  await using palpa = session();
  const app = await palpa.open({ command: fixture(major, "widgets", "--own-plugins"), env: OFFSCREEN });
  expect(app.opened.route).toMatch(/^preload/);
  await works(app);
});

test("PyQt", async () => {
  const source = `from PyQt6.QtWidgets import QApplication, QPushButton
app = QApplication([])
button = QPushButton("Greet")
button.clicked.connect(lambda: print("greeted", flush=True))
button.show()
app.exec()
`;
  await using palpa = session();
  const app = await palpa.open({ command: `/usr/bin/python3 ${script("app.py", source)}`, env: OFFSCREEN });
  await app.click('button "Greet"');
  await expect.poll(async () => (await app.logs({ source: "stdout" })).entries.map(({ text }) => text)).toEqual(["greeted"]);
});

test("a tool of Qt that qtchooser starts", async () => {
  const scene = script("main.qml", "import QtQuick.Window 2.15\nWindow { visible: true }");
  await using palpa = session();
  expect((await palpa.open({ command: `/usr/bin/qml ${scene}`, env: ["QT_SELECT=5"] })).opened.driver).toBe("qt");
});

test("a program that ends, or has no Qt, is told as that", async () => {
  await using palpa = session({ settings: { open_timeout_ms: 500 } });
  const failing = script("fail", "#!/bin/sh\necho no licence >&2\nexit 4\n");
  await expect(palpa.open({ command: "sleep 30", driver: "qt", env: OFFSCREEN })).rejects.toMatchObject({
    code: "timeout",
    message: expect.stringMatching(/no Qt program/),
  });
  await using patient = session();
  await expect(patient.open({ command: failing, driver: "qt", env: OFFSCREEN })).rejects.toMatchObject({
    code: "app_gone",
    message: expect.stringMatching(/code 4[\s\S]*no licence/),
  });
});

test("settings name another probe or kit, and a wrong one is explained", async () => {
  const request = { command: fixture(6, "widgets"), env: OFFSCREEN };
  const folder = scratchFolder();
  await expect(session({ settings: { qt_probe: folder } }).open(request)).rejects.toMatchObject({
    code: "bad_input",
    message: expect.stringMatching(/holds no probe for Qt 6/),
  });
  await expect(session({ settings: { qt_kit: folder } }).open(request)).rejects.toMatchObject({
    code: "missing_dependency",
    message: expect.stringMatching(/apt-get install .*qt6-base-dev/),
  });
  cpSync(`prebuilt/qt/linux-${process.arch}-qt6`, folder, { recursive: true });
  await using palpa = session({ settings: { qt_probe: folder } });
  await works(await palpa.open(request));
  rmSync(join(folder, "generic", "libpalpa-qt6.so"));
  writeFileSync(join(folder, "generic", "libpalpa-qt6.so"), "no library");
  await expect(palpa.open(request)).rejects.toMatchObject({
    code: "missing_dependency",
    message: expect.stringMatching(/did not load: .*libpalpa-qt6/),
  });
  writeFileSync(join(folder, "built.json"), JSON.stringify({ version: 1, qt: "6.99.0", flavour: "qt6" }));
  await expect(palpa.open(request)).rejects.toMatchObject({ code: "bad_input" });
});
