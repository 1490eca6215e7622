import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll, expect, test } from "vitest";
import { parse } from "yaml";
import { Palpa } from "../../../src/index.ts";
import { describeContract } from "../../contract/suite.ts";
import { scratchFolder } from "../../qt/fixture.ts";
import { project } from "../../support/clients.ts";
import { blocksOf, runIn } from "../../support/manual.ts";
import { slowLink } from "../../support/slow-link.ts";
import { bootGuest, WORK } from "./guest.ts";

const guest = await bootGuest();
afterAll(() => guest.stop());
await guest.copy(join(WORK, "fixture"), "quick", "widgets");
await guest.copy("test/apps/qt", ".");
await guest.copy("examples/panel", "panel.qml");

const on = (platform: string, command: string) => ({ command, cwd: "/tmp/app", env: [`QT_QPA_PLATFORM=${platform}`, "LANG=C.UTF-8"] });
const programs = {
  panel: on("linuxfb", "/usr/lib/qt6/bin/qml panel.qml"),
  panel5: on("linuxfb", "/usr/lib/qt5/bin/qml panel.qml"),
  vnc: on("vnc:size=480x320", "/usr/lib/qt6/bin/qml panel.qml"),
  offscreen: on("offscreen", "/usr/lib/qt6/bin/qml panel.qml"),
  quick: on("linuxfb", "./quick /tmp/app/Main.qml"),
  widgets: on("linuxfb", "./widgets"),
};
// The guest's processor is emulated.
const settings = { timeout_ms: 30_000, hang_ms: 30_000, settle_ms: 10_000, open_timeout_ms: 300_000 };
const connect = (changes = {}, own = {}) =>
  new Palpa({ env: { PALPA_CONFIG: guest.config({ programs, ...changes }) }, settings: { ...settings, ...own } });
const running = () => guest.run("ps -o args | grep 'palpa-rela[y]\\|panel[.]qml\\|[.]/widgets' || true");

test("the guest is a bare board", async () => {
  expect(await guest.run("uname -m; readlink /bin/sh; grep vda /proc/mounts; which node cc python3 sftp-server ss; true")).toMatch(
    /^aarch64\n\/bin\/busybox\n\S+ \/ ext4 ro,\S+ 0 0$/,
  );
});

test("the manual leads from the config to a report", async () => {
  const { board } = parse(blocksOf("docs/board.md", "yaml")[0]).hosts;
  const own = project(
    { "bake.yaml": readFileSync("examples/panel/bake.yaml", "utf8").replace(/# On a board: (.*)\n.*/, "- $1") },
    { PALPA_CONFIG: guest.config({ programs: { panel: { ...board.programs.panel, cwd: "/tmp/app" } } }), PALPA_SETTLE_MS: "10000" },
  );
  const commands = blocksOf("docs/board.md", "sh").filter((block) => block.trim().startsWith("palpa"));
  expect(await runIn(own, commands.join("\n"))).toMatch(/ok {2}board: panel: .*Qt 6\.4\.2, arm64[\s\S]*slider "Heat"[\s\S]*passed/);
  expect(existsSync(own.at("report/report.html"))).toBe(true);
  expect(await running()).toBe("");
});

test.each(["panel", "panel5", "vnc", "offscreen"])("%s takes touch, and its picture shows the effect", async (command) => {
  await using palpa = connect();
  const ports = () => guest.run("netstat -ltun | grep -v ':22 \\|:5900 '");
  const listening = await ports();
  const app = await palpa.open({ host: "board", command });
  await app.select("Minutes", "25");
  await app.swipe("id=pages", "left");
  await app.click("Hold to bake", { touch: true, hold_ms: 2000 });
  await app.expect({ text: "Baking at 100 °C for 25 minutes" });
  expect((await app.read({ what: "ocr" })).text).toMatch(/for 25 minutes/);
  expect(await ports()).toBe(listening);
  await app.close();
  expect(await running()).toBe("");
});

test("the panel is on the framebuffer", async () => {
  await using palpa = connect();
  const app = await palpa.open({ host: "board", command: "panel" });
  const screen = () => guest.run("sha256sum /dev/fb0");
  const first = await screen();
  await app.swipe("id=pages", "left");
  expect(await screen()).not.toBe(first);
  await app.swipe("id=pages", "right");
  await expect.poll(screen).toBe(first);
});

test("a crash has its stack, and a deadlock its wait graph", async () => {
  await using palpa = connect();
  const frozen = await palpa.open({ host: "board", command: "widgets" });
  await frozen.click('tab "Trouble"');
  await expect(frozen.click("Freeze")).rejects.toMatchObject({
    code: "app_hung",
    details: { diagnosis: { host: "board", system: { machine: "aarch64" }, cycles: [{ basis: "observed" }] } },
  });
  const [{ pid }] = (await frozen.diagnose()).threads;
  await guest.run(`kill -SEGV ${pid}`);
  await expect(frozen.snapshot()).rejects.toThrow(/SIGSEGV[\s\S]*The stack at SIGSEGV[\s\S]*deadlock\(\)/);
});

test("a second open copies nothing, and nothing runs on after a lost link", async () => {
  using link = await slowLink(guest.port);
  await using palpa = connect({ port: link.port }, { timeout_ms: 5000, hang_ms: 6000 });
  await (await palpa.open({ host: "board", command: "panel" })).close();
  link.traffic.bytesSent = 0;
  const app = await palpa.open({ host: "board", command: "panel" });
  expect(link.traffic.bytesSent).toBeLessThan(14_000);
  link.pull();
  await expect(app.swipe("id=pages", "left")).rejects.toMatchObject({ code: "app_gone" });
  expect(await running()).not.toBe("");
  await expect.poll(running, { timeout: 60_000, interval: 1000 }).toBe("");
});

test("a picture that takes 20 s to arrive is slow, and neither a hang nor a lost link", async () => {
  using link = await slowLink(guest.port);
  await using palpa = connect({ port: link.port }, { timeout_ms: 5000, hang_ms: 6000 });
  const app = await palpa.open({ host: "board", command: "panel" });
  link.traffic.mostReceivedASecond = 100_000;
  expect(await app.screenshot()).toMatchObject({ width: 800, height: 720 });
  await app.fill("Heat", "180");
});

test("the program does not outlive a palpa that is killed", async () => {
  const { start } = project({ "wait.yaml": "steps: [open: { host: board, command: panel }, expect: { text: never, timeout_ms: 60000 }]" });
  const palpa = start(["run", "wait.yaml"], { PALPA_CONFIG: guest.config({ programs }) });
  await expect.poll(running, { timeout: 120_000, interval: 1000 }).toMatch(/^\/usr\S+ panel\.qml$/m);
  palpa.child.kill("SIGKILL");
  await expect.poll(running, { timeout: 10_000, interval: 500 }).toBe("");
});

test("a probe that the documented command has built drives the panel", async () => {
  const probe = scratchFolder();
  const toolchain = `-DCMAKE_TOOLCHAIN_FILE=${resolve("scripts/arm64/toolchain.cmake")}`;
  await promisify(execFile)("sh", ["probes/qt/build-for-board", probe, toolchain, "-DPALPA_QT_MAJOR=6"]);
  await using palpa = connect({ probe });
  const app = await palpa.open({ host: "board", command: "panel" });
  await app.fill("Heat", "180");
  await app.expect({ text: "180 °C" });
  await expect(palpa.open({ host: "board", command: "panel5" })).rejects.toThrow(/No probe fits board: it has Qt 5\.15/);
});

describeContract({
  name: "Qt 6 QML on arm64",
  unlisted: true,
  env: { PALPA_CONFIG: guest.config({ programs }), PALPA_SETTLE_MS: "10000" },
  open: () => ({ host: "board", command: "quick" }),
});
