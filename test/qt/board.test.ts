import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { startTarget } from "../diagnosis/target.ts";

const board = await startTarget({ sftp: false });
afterAll(() => board.stop());
writeFileSync(
  board.at("panel.py"),
  `import os
from PyQt6.QtWidgets import *
app = QApplication([]); window = QWidget(); layout = QVBoxLayout(window); label = QLabel(os.environ["GREETING"])
layout.addWidget(label)
for text, act in [("Start", lambda: label.setText("running")), ("Break", lambda: (print("last words", flush=True), os.abort()))]:
    layout.addWidget(QPushButton(text, clicked=act))
window.show(); app.exec()`,
);
const programs = {
  hmi: { command: "/usr/bin/python3 panel.py", cwd: board.at(""), env: ["QT_QPA_PLATFORM=offscreen", "GREETING=it's $idle"] },
  absent: { command: "/no/such/program" },
};
const settings = { timeout_ms: 12_000, hang_ms: 12_000, open_timeout_ms: 60_000 };
const running = () => board.run("grep -ls 'panel[.]py' /proc/[0-9]*/cmdline");
const copies = () => board.run("stat -c '%i %a %n' /tmp/palpa-probe-$(stat -c %u sshd_config)/*/*/*.so");

test("a program is launched by its name, driven, pictured and ended, and its probe is copied once", async () => {
  await using palpa = board.palpa({ os: "linux", programs }, { settings });
  const app = await palpa.open({ host: "board", command: "hmi" });
  await app.expect({ text: "it's $idle" });
  await app.click("Start");
  await app.expect({ text: "running" });
  expect((await app.screenshot()).width).toBeGreaterThan(50);
  expect(await running()).not.toBe("");
  const first = await copies();
  await app.close();
  await expect.poll(running).toBe("");

  const again = await palpa.open({ host: "board", command: "hmi" });
  expect([await copies(), first]).toEqual([first, expect.stringContaining(" 700 ")]);
  await expect(again.click("Break")).rejects.toThrow(/SIGABRT[\s\S]*last words/);
  expect(readFileSync(join(process.env.PALPA_HOME ?? "", "state/audit.log"), "utf8")).toMatch(/"command":"open".*"hmi".*"launched"/);
});

test("a call cannot say what runs on a host", async () => {
  await using palpa = board.palpa({ os: "linux", programs }, { settings });
  for (const [given, code] of [
    [{ command: "hmi --help" }, "denied"],
    [{ command: "hmi", env: ["A=1"] }, "bad_input"],
    [{ command: "absent" }, "app_gone"],
  ])
    await expect(palpa.open({ host: "board", ...given })).rejects.toMatchObject({ code });
  await using reader = board.palpa({ os: "linux", programs }, { readOnly: true });
  await expect(reader.open({ host: "board", command: "hmi" })).rejects.toMatchObject({ code: "denied" });
});

test("a link that goes silent is app_gone, and the program does not outlive it", async () => {
  await using palpa = board.palpa({ os: "linux", programs }, { settings: { ...settings, hang_ms: 6000 } });
  const app = await palpa.open({ host: "board", command: "hmi" });
  await board.signalConnections("STOP");
  await expect(app.click("Start")).rejects.toMatchObject({ code: "app_gone" });
  await expect.poll(running, { timeout: 30_000, interval: 500 }).toBe("");
});
