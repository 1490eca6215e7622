import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { shows } from "../../contract/cases/case.ts";
import { attachToFeatherPad } from "../../qt/featherpad.ts";
import { fixture, scratchFolder, session, startPlainly } from "../../qt/fixture.ts";

const built = (path: string) => join(process.env.PALPA_TEST_QT_BUILDS ?? "", path);
const env = ["QT_QPA_PLATFORM=offscreen"];
const minorIn = (text = "") => Number(/6\.(\d+)/.exec(text)?.[1]);

test("the packed probe serves a much newer Qt, by launch and by attach", async () => {
  const builtOn = minorIn(readFileSync(`prebuilt/qt/linux-${process.arch}-qt6/built.json`, "utf8"));
  await using target = await startPlainly([built("newest/widgets")]);
  await using palpa = session();
  for (const app of [await palpa.open({ command: built("newest/widgets"), env }), await palpa.open({ pid: target.pid })]) {
    expect(minorIn(app.opened.route)).toBeGreaterThan(builtOn + 3);
    expect(readFileSync(`/proc/${app.opened.pid}/maps`, "utf8")).toContain("prebuilt/qt");
    await app.click("Save");
    await shows(app, "Saved");
  }
});

test.each([
  ["PySide6", join(process.env.PALPA_TEST_CACHE ?? "", "qt/conda-pyside/bin/python")],
  ["PyQt5", "/usr/bin/python3"],
])("%s", async (binding, python) => {
  const path = join(scratchFolder(), "app.py");
  writeFileSync(path, `from ${binding}.QtWidgets import *\napp = QApplication([])\nnote = QTextEdit()\nnote.show()\napp.exec()\n`);
  await using palpa = session();
  const app = await palpa.open({ command: `${python} ${path}`, env });
  expect((await app.fill("textbox", "Grüße")).value).toBe("Grüße");
});

test("a linked probe needs no injection, so a read-only session gets in", async () => {
  await using target = await startPlainly([built("asan/linked")]);
  await using palpa = session({ readOnly: true });
  const app = await palpa.open({ pid: target.pid });
  expect(app.opened.route).toMatch(/^linked/);
  await app.expect('button "Save"');
});

test("a probe is built for a named kit on first use, with progress, and kept", async () => {
  const said: string[] = [];
  await using palpa = session({ settings: { qt_kit: "/usr" }, onProgress: (message) => said.push(message) });
  const app = await palpa.open({ command: fixture(5, "quick"), env });
  expect(readFileSync(`/proc/${app.opened.pid}/maps`, "utf8")).toContain(`${process.env.PALPA_HOME}/cache/qt/`);
  await app.expect('button "Save"');
  expect(said.splice(0).length).toBeGreaterThan(2);
  await palpa.open({ command: fixture(5, "widgets"), env });
  expect(said).toEqual([]);
}, 600_000);

test("FeatherPad is attached to 50 times out of 50", () => attachToFeatherPad(50), 600_000);
