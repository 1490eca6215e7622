import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { poll } from "../../src/core/waiting.ts";
import { driver } from "../../src/drivers/accessibility/java/module.ts";
import { atkFlags } from "../../src/drivers/accessibility/jvm/flags.ts";
import { Palpa } from "../../src/index.ts";
import { procFile } from "../../src/platform/procfs/process.ts";
import { isRunning, launch } from "../../src/system/processes.ts";
import { findProgram } from "../../src/system/programs.ts";
import { FIXTURES, PATIENT } from "../support/java-fixtures.ts";
import { ownDesktop } from "../support/running.ts";

const swingWith = (...flags: string[]) => FIXTURES.swing.replace("java", ["java", ...flags].join(" "));
// A thread may end between the listing and the reading.
const ofThreads = (pid: number, file: string) => readdirSync(`/proc/${pid}/task`).map((id) => procFile(pid, `task/${id}/${file}`).trim());
const threadsOf = (pid: number) => ofThreads(pid, "comm");

test("a JVM on the bus is listed, attached to and let go, with nothing put into it", async () => {
  const { session, start } = await ownDesktop();
  const { pid } = await start(swingWith(...(atkFlags() ?? [])));
  const palpa = session();
  const { text } = await palpa.reply("open", { pid, as: "client" });
  expect(text).toContain("AT-SPI");
  await palpa.call("act", { action: "click", target: "Save", expect: '~"Saved:"' });
  await palpa.call("close", { app: "client" });
  expect((await palpa.reply("apps", {})).text).toMatch(new RegExp(`${pid}.*Palpa fixture`));
  expect(threadsOf(pid)).not.toContain("palpa-agent");
  expect(existsSync(`/tmp/.java_pid${pid}`)).toBe(false);
});

test("a JVM with no flags is refused with the cure, and takes an agent only with inject", async () => {
  const { session, start } = await ownDesktop();
  const { pid } = await start(FIXTURES.swing);
  const palpa = session({ settings: { cache_dir: join(process.env.PALPA_HOME ?? "", "no agent yet") } });
  await expect(palpa.open({ pid })).rejects.toMatchObject({
    code: "unsupported",
    message: expect.stringMatching(/AtkWrapper.*inject: true/),
  });
  await expect(session({ readOnly: true }).open({ pid, inject: true })).rejects.toMatchObject({ code: "denied" });
  expect((await palpa.reply("doctor", { pid })).text).toMatch(/not on the bus[\s\S]*an agent can be attached/);
  expect(threadsOf(pid)).not.toContain("palpa-agent");

  for (const name of ["Ada", "Bo"]) {
    const app = await palpa.open({ pid, inject: true });
    await app.fill("id=name", name);
    await app.click("id=save", { expect: `~"Saved: ${name}"` });
    await app.close();
    await expect.poll(() => threadsOf(pid).join(), { timeout: 10_000 }).not.toContain("palpa-agent");
  }
});

test("what is no ready JVM gets no signal", async () => {
  await using palpa = new Palpa({ settings: PATIENT });
  const sleeper = await launch(["sleep", "600"]);
  onTestFinished(() => sleeper.stop());
  await expect(palpa.open({ pid: sleeper.pid, driver: "java", inject: true })).rejects.toMatchObject({
    message: expect.stringMatching(/no HotSpot JVM/),
  });

  // With this flag the JVM does not catch SIGQUIT, and with the next it opens no socket at its start either.
  const deaf = await (await ownDesktop()).start(swingWith("-Xrs", "-XX:Flags=test/java/no-attach.flags"));
  await expect(palpa.open({ pid: deaf.pid, inject: true })).rejects.toMatchObject({
    message: expect.stringMatching(/does not handle signals/),
  });
  expect([isRunning(sleeper.pid), isRunning(deaf.pid)]).toEqual([true, true]);
});

test("a whole form is filled with one run, and AWT's menus and choices work", async () => {
  await using palpa = new Palpa({ settings: PATIENT });
  const app = await palpa.open({ command: FIXTURES.swing, inject: true });
  await app.run({
    steps: `
      - fill: { target: Name, value: Ada 🐘 }
      - fill: { target: Password, value: secret }
      - check: Remember
      - select: { target: Colour, value: Green }
      - click: Save`,
  });
  await app.expect({ text: "Saved: Ada 🐘, 6" });
  await app.select('tab "Ledger"');
  await app.click('row ~"Entry 99999"');
  await app.expect('row ~"Entry 99999"', { state: "selected" });
  await app.select('tab "Extras"');
  await app.click('button "AWT"');
  await app.select("Post", "Parcel");
  await app.expect({ text: "Post: Parcel" });
  await app.select('window "Plain AWT" >> menubar', "Mail > Stamp");
  await app.expect({ text: "Stamped" });
});

test("a deadlock is named, and the other apps keep working", async () => {
  await using palpa = new Palpa({ settings: PATIENT });
  const [stuck, other] = [await palpa.open({ command: FIXTURES.swing, inject: true }), await palpa.open({ command: FIXTURES.gtk3 })];
  await stuck.select('tab "Extras"');
  await expect(stuck.click("Deadlock")).rejects.toMatchObject({
    code: "app_hung",
    message: expect.stringMatching(/Deadlock: AWT-EventQueue.* which rival holds/),
  });
  await other.click("Save", { expect: '~"Saved:"' });
});

test.each([false, true])("a JVM that floods, is stopped or is killed gives clear answers (inject: %s)", async (inject) => {
  await using palpa = new Palpa({ settings: PATIENT });
  const app = await palpa.open({ command: FIXTURES.swing, inject });
  const pid = app.opened.pid as number;
  await app.select('tab "Extras"');
  await app.click("Flood");
  await app.click('button "Print"', { expect: "Printed" });
  process.kill(pid, "SIGSTOP");
  // The other threads run on until one has been given the processor to take the signal.
  await expect.poll(() => ofThreads(pid, "status").filter((status) => /^State:\s+[RSD]/m.test(status))).toEqual([]);
  await expect(app.snapshot()).rejects.toMatchObject({ code: "app_hung" });
  const waiting = expect(app.snapshot()).rejects.toMatchObject({ code: "app_gone" });
  process.kill(pid, "SIGKILL");
  await waiting;
});

test("a program that ends before its first window tells why", async () => {
  await using palpa = new Palpa({ settings: PATIENT });
  for (const inject of [false, true])
    await expect(palpa.open({ command: "java NoSuchClass", inject })).rejects.toMatchObject({
      code: "app_gone",
      message: expect.stringMatching(/NoSuchClass/),
    });
  await expect(palpa.open({ command: FIXTURES.javafx, inject: false })).rejects.toMatchObject({
    code: "unsupported",
    message: expect.stringMatching(/inject: true/),
  });
});

test("a launched JVM ends with its session", async () => {
  const palpa = new Palpa({ settings: PATIENT });
  const { pid } = (await palpa.open({ command: FIXTURES.swing, inject: true })).opened;
  await palpa.close();
  expect(await poll(5000, () => (isRunning(pid as number) ? undefined : "ended"))).toBe("ended");
});

test("launchers with windows are known for Java, and console tools are not", async () => {
  const known = (name: string) => driver.recognises?.({ command: [findProgram(name) ?? ""] }, {} as never);
  expect(await Promise.all(["jconsole", "jedit", "java", "javac", "sleep"].map(known))).toEqual([true, true, true, false, false]);
});
