import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { ProbeConnection } from "../../src/drivers/qt/connection.ts";
import { project } from "../support/clients.ts";
import { slowLink } from "../support/slow-link.ts";
import { startBoard } from "./board.ts";
import { scratchFolder } from "./fixture.ts";

const board = await startBoard();
afterAll(() => board.stop());
writeFileSync(
  board.at("panel.py"),
  `import ctypes, os, subprocess
from PyQt6.QtWidgets import *
subprocess.run("setsid sleep 4711 &", shell=True)
app = QApplication([]); window = QWidget(); layout = QVBoxLayout(window); label = QLabel(os.environ["GREETING"])
layout.addWidget(label)
def crash(): print("last words", end="", flush=True); ctypes.CDLL("./libfault.so").overheat()
for text, act in [("Start", lambda: label.setText("running")), ("Break", crash)]:
    layout.addWidget(QPushButton(text, clicked=act))
window.show(); app.exec()`,
);
writeFileSync(board.at("fault.c"), "void overheat(void) {\n  *(volatile int*)0 = 1;\n}\n");
execFileSync("cc", ["-g", "-shared", "-fPIC", "-o", board.at("libfault.so"), board.at("fault.c")]);
const programs = {
  hmi: board.program("/usr/bin/python3 panel.py", "GREETING=it's $idle"),
  widgets: board.program("./widgets"),
  absent: board.program("/no/such/program"),
};
const settings = { timeout_ms: 12_000, hang_ms: 12_000, open_timeout_ms: 60_000 };
const connect = (changes = {}, options = {}) => board.palpa({ os: "linux", programs, ...changes }, { settings, ...options });
const running = () => board.run("grep -lsa 'panel[.]py\\|sleep.471[1]\\|palpa-rela[y]' /proc/[0-9]*/cmdline");

test("a PyQt program is driven, pictured and ended with all that it started, and crashes with its stack", async () => {
  using link = await slowLink(board.profile.port);
  await using palpa = connect(board.through(link.port));
  const app = await palpa.open({ host: "board", command: "hmi" });
  await app.expect({ text: "it's $idle" });
  expect((await app.click("Start")).changes.changed.join()).toContain("running");
  expect((await app.screenshot()).width).toBeGreaterThan(50);
  expect((await running()).split("\n")).toHaveLength(3);
  await app.close();
  expect(await running()).toBe("");
  expect(await board.run("stat -c %a /tmp/palpa-probe-$(stat -c %u sshd_config)")).toBe("700");

  link.traffic.bytesSent = 0;
  const again = await palpa.open({ host: "board", command: "hmi" });
  // The smallest of the probe's libraries is larger than this.
  expect(link.traffic.bytesSent).toBeLessThan(14_000);
  await expect(again.click("Break")).rejects.toThrow(/SIGSEGV[\s\S]*last words[\s\S]*#0 overheat at fault\.c:2/);
  await expect.poll(running).toBe("");
  expect(readFileSync(join(process.env.PALPA_HOME ?? "", "state/audit.log"), "utf8")).toMatch(/"command":"open".*"hmi".*"launched"/);
});

test("an action takes at most 4 round trips, a drag 7 and a snapshot one, and a deadlock comes with the board's wait graph", async () => {
  await using palpa = connect({}, { settings: { ...settings, hang_ms: 600_000 } });
  const app = await palpa.open({ host: "board", command: "widgets" });
  const sent = vi.spyOn(ProbeConnection.prototype, "request");
  onTestFinished(() => sent.mockRestore());
  async function tripsOf(call: () => Promise<unknown>) {
    sent.mockClear();
    await call();
    return sent.mock.calls.filter(([, , follows]) => !follows).length;
  }
  expect(await tripsOf(() => app.snapshot())).toBe(1);
  const [save] = await app.find("Save");
  for (const action of [
    () => app.click(save.ref),
    () => app.click("Save"),
    () => app.fill("Name", "Ada"),
    () => app.check("Remember"),
    () => app.select("Colour", "Blue"),
    () => app.swipe("Volume", "right"),
    () => app.pinch("Notes", "2"),
  ])
    expect(await tripsOf(action), String(action)).toBe(3);
  expect(await tripsOf(() => app.click("Save", { hold_ms: 10, touch: true }))).toBe(4);
  expect(await tripsOf(() => app.drag("Name", "Notes"))).toBe(7);

  await app.click('tab "Trouble"');
  await app.expect({ event: "deadlock", not: true });
  await expect(app.click("Freeze")).rejects.toMatchObject({
    code: "app_hung",
    message: expect.stringContaining('observed: Deadlock: "widgets"'),
    details: { diagnosis: { host: "board", cycles: [{ basis: "observed" }] } },
  });
});

test("a drag on a board follows its target to a row that is out of view", async () => {
  writeFileSync(
    board.at("jobs.py"),
    `from PyQt6.QtWidgets import *
app = QApplication([]); window = QWidget(); layout = QVBoxLayout(window); jobs, order = QListWidget(), QLabel()
jobs.addItems([f"job {n}" for n in range(60)]); jobs.setFixedHeight(120); layout.addWidget(jobs); layout.addWidget(order)
jobs.pressed.connect(lambda index: order.setText(index.data()))
jobs.mouseReleaseEvent = lambda event: order.setText(f"{order.text()} to {jobs.itemAt(event.pos()).text()}")
window.show(); app.exec()`,
  );
  await using palpa = connect({ programs: { queue: board.program("/usr/bin/python3 jobs.py") } });
  const app = await palpa.open({ host: "board", command: "queue" });
  await app.drag('option "job 1"', 'option "job 40"');
  await app.expect({ text: "job 1 to job 40" });
});

test("what an agent does on a board is saved as a scenario that replays there, also behind a wrapper that leaves", async () => {
  writeFileSync(board.at("start.sh"), "./widgets &\n");
  const { mcp, start } = project({}, { PALPA_CONFIG: board.config({ os: "linux", programs: { hmi: board.program("sh start.sh") } }) });
  const { ok } = await mcp();
  await ok("open", { host: "board", command: "hmi" });
  await ok("invoke", { target: "id=name", set: "text", value: "Ada" });
  await ok("act", { action: "click", target: "Save" });
  await ok("expect", { text: "Saved: Ada" });
  await ok("scenario", { action: "save", name: "saving" });
  await ok("act", { action: "click", target: 'tab "Trouble"' });
  await expect(ok("act", { action: "click", target: "Crash" })).rejects.toThrow(/exited with code 3/);
  const { code, stdout } = await start(["run", "saving"]);
  expect(code, stdout).toBe(0);
});

test("a call cannot say what runs on a host", async () => {
  await using palpa = connect();
  for (const [given, code] of [
    [{ command: "hmi --help" }, "denied"],
    [{ command: "hmi", env: ["A=1"] }, "bad_input"],
  ])
    await expect(palpa.open({ host: "board", ...given })).rejects.toMatchObject({ code });
  await using reader = connect({}, { readOnly: true });
  await expect(reader.open({ host: "board", command: "hmi" })).rejects.toMatchObject({ code: "denied" });
  await expect(reader.call("doctor", { host: "board" })).rejects.toMatchObject({ code: "denied" });
});

test("doctor checks each program, and mends a copy of the probe that has changed", async () => {
  await using palpa = connect();
  await palpa.call("doctor", { host: "board" });
  await board.run("for file in /tmp/palpa-probe-$(stat -c %u sshd_config)/*/palpa-survey; do echo >$file; done");
  expect((await palpa.call("doctor", { host: "board" })).checks).toMatchObject([
    { name: "hmi", ok: true },
    { name: "widgets", ok: true, detail: expect.stringMatching(/the probe loads in Qt 6\.\d+\.\d+, /) },
    { name: "absent", ok: false, detail: expect.stringContaining('no program "/no/such/program"') },
  ]);
});

test.each([
  ["built.json", /"6\.\d+/, '"6.99', /has Qt 6\.\d+\.\d+, and the probe needs Qt 6\.99/],
  ["palpa-relay", /(?<=^.{18})../s, "\xf3\0", /was built for riscv64/],
  ["palpa-relay", /GLIBC_2\.34/g, "GLIBC_2.99", /its glibc is older than 2\.99/],
  ["generic/libpalpa-qt6.so", /GLIBCXX_3\.4\.2\d/g, "GLIBCXX_3.4.99", /its libstdc\+\+ lacks GLIBCXX_3\.4\.99/],
])("a probe that does not fit is named as the cause before the launch: %s, %s", async (file, fitting, unfit, cause) => {
  const probe = scratchFolder();
  for (const part of ["injector", "qt6"]) cpSync(`prebuilt/qt/linux-${process.arch}-${part}`, probe, { recursive: true });
  writeFileSync(join(probe, file), readFileSync(join(probe, file), "latin1").replace(fitting, unfit), "latin1");
  await using palpa = connect({ probe });
  await expect(palpa.open({ host: "board", command: "widgets" })).rejects.toMatchObject({
    code: "missing_dependency",
    message: expect.stringMatching(new RegExp(`No probe fits board: .*${cause.source}.*build-for-board`)),
  });
});

test("the program does not outlive a palpa that is killed", async () => {
  const { start } = project({ "wait.yaml": "steps: [open: { host: board, command: hmi }, expect: { text: never, timeout_ms: 60000 }]" });
  const palpa = start(["run", "wait.yaml"], { PALPA_CONFIG: board.config({ os: "linux", programs }) });
  await expect.poll(async () => (await running()).split("\n").length).toBe(3);
  palpa.child.kill("SIGKILL");
  await expect.poll(running).toBe("");
});

test("a link that goes silent is app_gone, and never done or hung", async () => {
  using link = await slowLink(board.profile.port);
  await using palpa = connect(board.through(link.port), { settings: { ...settings, timeout_ms: 1000, hang_ms: 4500 } });
  const app = await palpa.open({ host: "board", command: "hmi" });
  link.pull();
  await expect(app.click("Start")).rejects.toMatchObject({ code: "app_gone", message: expect.stringContaining("no longer be reached") });
});
