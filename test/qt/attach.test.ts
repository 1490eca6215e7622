import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { driver } from "../../src/drivers/qt/module.ts";
import { yamaAdvice } from "../../src/drivers/qt/platform/unix.ts";
import { isRunning, launch } from "../../src/system/processes.ts";
import { shows } from "../contract/cases/case.ts";
import { attachToFeatherPad } from "./featherpad.ts";
import { fixturePath, session, startPlainly } from "./fixture.ts";

const hasProbe = (pid: number) => readFileSync(`/proc/${pid}/maps`, "utf8").includes("libpalpa");
/** Where a probe in one of the test's processes would listen. A killed program that once had its pid may have left a socket there. */
function vacatedAddress(pid: number) {
  const folder = `/tmp/palpa-qt-${process.geteuid?.()}`;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const vacate = () => rmSync(`${folder}/${pid}`, { force: true });
  vacate();
  onTestFinished(vacate);
  return `${folder}/${pid}`;
}
const detailsOf = async (palpa: ReturnType<typeof session>, pid: number) => (await palpa.reply("doctor", { pid })).text;

test.each([5, 6])("a running Qt %i program is listed, examined, attached to and let go", async (major) => {
  await using target = await startPlainly([fixturePath(major, "widgets")]);
  await using palpa = session({ only: ["qt"] });
  const { pid } = target;
  const { attachable } = await palpa.call("apps", {});
  expect(attachable).toContainEqual({
    driver: "qt",
    open: { pid },
    title: "widgets",
    detail: expect.stringMatching(`^Qt ${major}\\.\\d+\\.\\d+, ${process.arch}$`),
  });
  expect(await detailsOf(palpa, pid)).toMatch(new RegExp(`Qt ${major}\\.\\d+\\.\\d+[\\s\\S]*prebuilt/qt/linux-\\w+-qt${major}`));
  await expect(session({ readOnly: true }).open({ pid })).rejects.toMatchObject({ code: "denied" });
  expect(hasProbe(pid)).toBe(false);

  const app = await palpa.open({ pid });
  expect(app.opened).toMatchObject({ launched: false, route: expect.stringMatching(/^injection/) });
  await app.fill("Name", "Ada");
  await app.click("Save");
  await app.close();
  expect(await detailsOf(palpa, pid)).toContain("needs no restart");
  const again = await palpa.open({ pid });
  await shows(again, "Saved: Ada, 0");
  await again.select({ value: "File > Quit" });
  expect(await target.exited).toEqual({ exit_code: 0 });
});

test("a stopped or deadlocked program is refused, and stays as it was", async () => {
  await using target = await startPlainly([fixturePath(6, "widgets")]);
  await using palpa = session();
  const { pid } = target;
  process.kill(pid, "SIGSTOP");
  await expect.poll(() => readFileSync(`/proc/${pid}/status`, "utf8")).toMatch(/State:\s+T/);
  await expect(palpa.open({ pid })).rejects.toMatchObject({ code: "app_hung", message: expect.stringMatching(/stopped/) });
  process.kill(pid, "SIGCONT");
  await shows(await palpa.open({ pid }), "Ready");

  await using frozen = await startPlainly([fixturePath(6, "widgets"), "--freeze-on-signal"]);
  process.kill(frozen.pid, "SIGUSR1");
  await expect.poll(() => readFileSync(`/proc/${frozen.pid}/wchan`, "utf8")).toMatch(/futex/);
  await expect(palpa.open({ pid: frozen.pid })).rejects.toMatchObject({
    code: "app_hung",
    message: expect.stringMatching(/never waited for events/),
  });
  expect([isRunning(frozen.pid), hasProbe(frozen.pid)]).toEqual([true, false]);
});

test("a non-dumpable program is refused with the reason", async () => {
  // Root may trace anything, so both sides run as nobody there.
  const user = process.getuid?.() === 0 ? "65534" : "";
  await using target = await startPlainly([fixturePath(6, "widgets"), "--undumpable", user]);
  await using other = await startPlainly([fixturePath(6, "widgets")]);
  const source = `import { platform } from "./src/drivers/qt/platform/unix.ts";
    if (${Boolean(user)}) process.setuid(65534);
    for (const pid of [${target.pid}, ${other.pid}]) await platform.examine(pid).catch((error) => console.log(error.code, error.message));`;
  const said = execFileSync(process.execPath, ["--import", "tsx", "--input-type=module", "-e", source], { encoding: "utf8" });
  expect(said).toMatch(/^denied .* non-dumpable.*command=/);
  expect(/belongs to another user \(uid 0\)/.test(said)).toBe(Boolean(user));
});

test("Yama's settings are explained", () => {
  expect([yamaAdvice(0, false), yamaAdvice(1, true)]).toEqual([undefined, undefined]);
  expect(yamaAdvice(1, false)).toContain("sysctl kernel.yama.ptrace_scope=0");
  expect(yamaAdvice(3, true)).toContain("next boot");
});

test("a probe of another version asks for a restart", async () => {
  await using target = await startPlainly([fixturePath(6, "widgets")]);
  await using palpa = session({ only: ["qt"] });
  await using older = createServer((client) =>
    client.on("error", () => {}).on("data", () => client.write('{"id":1,"result":{"protocol":0}}\n')),
  );
  await new Promise<void>((listening) => older.listen(vacatedAddress(target.pid), listening));
  await expect(palpa.open({ pid: target.pid })).rejects.toMatchObject({
    code: "unsupported",
    message: expect.stringMatching(/Restart the program/),
  });
  expect(await detailsOf(palpa, target.pid)).toContain("Restart the program");
});

test("what a killed program left at its address does not make a Qt program of the next with that pid", async () => {
  const { pid, stop } = await launch(["sleep", "60"]);
  onTestFinished(stop);
  writeFileSync(vacatedAddress(pid), "");
  expect(await driver.recognises({ pid }, {})).toBe(false);
});

test("FeatherPad is attached to", () => attachToFeatherPad(3));
