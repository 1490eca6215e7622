import assert from "node:assert/strict";
import { cpSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import koffi from "koffi";
import { poll } from "../../../src/core/waiting.ts";
import { Palpa } from "../../../src/index.ts";
import { packagePath } from "../../../src/system/package.ts";
import { isRunning, type Launched, launch } from "../../../src/system/processes.ts";
import { failsAfterInput, shows } from "../../contract/cases/case.ts";
import type { Target } from "../../contract/runner.ts";
import { QT_FOLDER, WIDGETS } from "./qt-launch.cases.ts";

// It loads a library of Windows, and this file is also read on Linux, for the names of its tests.
const { modulesOf } =
  process.platform === "win32" ? await import("../../../src/drivers/qt/platform/windows-modules.ts") : { modulesOf: (): string[] => [] };
let running: Launched | undefined;

/** Whether the fixture's window is shown, and has answered a message. */
function isUp() {
  const user = koffi.load("user32.dll");
  const window = user.func("intptr_t FindWindowW(str16, str16)")(null, "Palpa fixture");
  const send = user.func("intptr_t SendMessageTimeoutW(intptr_t, uint32_t, intptr_t, intptr_t, uint32_t, uint32_t, void*)");
  return user.func("int IsWindowVisible(intptr_t)")(window) && send(window, 0, 0, 0, 0, 1000, null);
}

/**
 * Starts the fixture with no probe, in place of the last one, and waits until it is up.
 * Wine makes the injector's thread in a signal handler, which deadlocks a program that is inside Linux's malloc, as one that starts often is.
 */
async function start() {
  await running?.stop();
  running = await launch([WIDGETS], { stdio: "ignore" });
  assert.ok(await poll(60_000, () => isUp() || undefined), "it did not start");
  return running.pid;
}

const doctor = async (palpa: Palpa, pid?: number) => (await palpa.reply("doctor", { pid })).text;
const hasProbe = (pid: number) => modulesOf(pid).some((path) => path.includes("palpa-qt"));

export const target: Target = {
  name: "Qt 6 widgets (Wine, attached)",
  open: async () => ({ pid: await start() }),
  absent: {
    quit: "Only a program's parent learns its exit code.",
    crash: "Only a program's parent learns its exit code and reads its output.",
  },
};

export const checks = {
  "a program is listed and examined untouched, and goes on after palpa lets go": async (palpa: Palpa) => {
    const pid = await start();
    const listed = (await palpa.call("apps", {})).attachable.find(({ open }) => "pid" in open && open.pid === pid);
    assert.match(`${listed?.title}: ${listed?.detail}`, /^widgets\.exe: Qt 6\.\d+\.\d+, x64, mingw, release$/);
    assert.match(await doctor(palpa, pid), /win32-x64-qt6-mingw-release/);
    assert.equal(hasProbe(pid), false);
    const app = await palpa.open({ pid });
    assert.match(app.opened.route ?? "", /^injection/);
    await app.click("Save");
    await app.close();
    assert.match(await doctor(palpa, pid), /needs no restart/);
    const again = await palpa.open({ pid });
    await shows(again, "Saved");
    await again.select({ value: "File > Quit" });
    assert.deepEqual(await running?.exited, { exit_code: 0 });
    await failsAfterInput(again.snapshot(), "app_gone");
  },

  "a probe of another flavour is never loaded": async () => {
    const pid = await start();
    const other = mkdtempSync(join(tmpdir(), "probe-"));
    cpSync(packagePath("prebuilt", "qt", "win32-x64-qt6-mingw-release"), other, { recursive: true });
    writeFileSync(join(other, "built.json"), JSON.stringify({ version: 1, qt: "6.4.2", flavour: "qt6-msvc-release" }));
    await failsAfterInput(
      new Palpa({ settings: { qt_probe: other } }).open({ pid }),
      "bad_input",
      /holds no probe for Qt 6[.\d]+, x64, mingw, release/,
    );
    assert.deepEqual([isRunning(pid), hasProbe(pid)], [true, false]);
  },

  "doctor lists a kit with its flavour": async () => {
    const palpa = new Palpa({ only: ["qt"], settings: { qt_kit: join(QT_FOLDER, "kit") } });
    assert.match(await doctor(palpa), /kits.*Qt 6[.\d]+, x64, mingw, release in /);
  },
};
