import { once } from "node:events";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { isRunning } from "../../src/system/processes.ts";
import { shows } from "../contract/cases/case.ts";
import { fixture, scratchFolder, session } from "./fixture.ts";
import { fuzz, rawClient } from "./fuzz.ts";

const offscreen = (major: number, program = "widgets") => ({ command: fixture(major, program), env: ["QT_QPA_PLATFORM=offscreen"] });

test.each([
  [5, "widgets"],
  [6, "widgets"],
  [5, "quick"],
  [6, "quick"],
])("no request crashes or stalls Qt %i %s", async (major, program) => {
  await using palpa = session();
  const app = await palpa.open(offscreen(major, program));
  await fuzz(app, 600);
  await app.click("Save");
  await shows(app, "Saved");
});

test("clients that vanish, read nothing or never end a line do no harm", async () => {
  await using palpa = session();
  const app = await palpa.open(offscreen(6));
  const folder = `/tmp/palpa-qt-${process.geteuid?.()}`;
  expect([statSync(folder).mode & 0o777, statSync(`${folder}/${app.opened.pid}`).mode & 0o777]).toEqual([0o700, 0o600]);
  for (const request of ['{"method":"capture"}\n', '{"method":"settle","capMs":500}\n', '{"method":"tr']) {
    const client = await rawClient(app);
    client.write(request, () => client.destroy());
  }
  const deaf = (await rawClient(app)).pause();
  deaf.write('{"method":"capture"}\n'.repeat(10));
  const endless = (await rawClient(app)).resume();
  endless.write(Buffer.alloc(20 << 20, "x"));
  await once(endless, "close").catch(() => {});
  await app.click("Save");
  await shows(app, "Saved");
  deaf.destroy();
});

test("typing that takes longer than the patience is no hang", async () => {
  const source = `import time
from PyQt6.QtWidgets import QApplication, QLineEdit
app = QApplication([])
field = QLineEdit()
field.textEdited.connect(lambda: time.sleep(0.002))
field.show()
app.exec()`;
  const path = join(scratchFolder(), "slow.py");
  writeFileSync(path, source);
  await using palpa = session({ settings: { hang_ms: 4000 } });
  const app = await palpa.open({ command: `/usr/bin/python3 ${path}`, env: ["QT_QPA_PLATFORM=offscreen"] });
  const text = "abcde😀 ".repeat(320);
  await app.type(text, { timeout_ms: 4000 });
  await app.expect("textbox", { value: text });
});

test("a flood of messages leaves the app answering and the log bounded", async () => {
  await using palpa = session();
  const app = await palpa.open(offscreen(6));
  await app.select('tab "More"');
  await app.invoke("Workshop", { call: "flood" });
  await expect.poll(async () => (await app.logs({ source: "qt" })).entries.at(-1)?.text, { timeout: 20_000 }).toBe("flood 99999");
  await shows(app, "Ready");
});

test.each([
  ["SIGKILL", "app_gone"],
  ["SIGSTOP", "app_hung"],
] as const)("%s in the middle of a call is %s", async (signal, code) => {
  await using palpa = session();
  const app = await palpa.open(offscreen(6));
  const pid = app.opened.pid ?? 0;
  const waiting = app.expect("never there", { timeout_ms: 60_000 });
  process.kill(pid, signal);
  await expect(waiting).rejects.toMatchObject({ code });
  await app.close();
  expect(isRunning(pid)).toBe(false);
});
