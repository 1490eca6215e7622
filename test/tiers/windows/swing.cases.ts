import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { pause, poll } from "../../../src/core/waiting.ts";
import { BRIDGE_FLAG } from "../../../src/drivers/accessibility/jvm/flags.ts";
import { Palpa } from "../../../src/index.ts";
import { launch } from "../../../src/system/processes.ts";
import { runTool } from "../../../src/system/programs.ts";
import type { Target } from "../../contract/runner.ts";
import { PAD } from "../../desktop/pad.ts";
import { hitsWhenScaled, SWING_CASES } from "../../java/swing-cases.ts";
import type { WindowsTests } from "./serve.ts";

const JAVA = `${process.env.JAVA_HOME}\\bin\\java.exe`;
const FLAGS = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dsun.java2d.d3d=false", "-cp", process.env.SWING_FIXTURE ?? ""];
const fixture = (...flags: string[]) => [JAVA, ...flags, ...FLAGS, "Fixture"].map((word) => `"${word}"`).join(" ");

export const target: Target = {
  name: "Swing (Access Bridge, Wine)",
  open: () => ({ command: fixture(), inject: false }),
  unsupported: ["ids"],
};

/** Starts the fixture as a person would, and ends it after the test. */
async function withRunning(flags: string[], test: (pid: number) => Promise<void>) {
  const { javaWindows } = await import("../../../src/platform/screen/win32/windows.ts");
  const program = await launch([JAVA, ...flags, ...FLAGS, "Fixture"]);
  try {
    assert.ok(await poll(80_000, () => javaWindows().find(({ pid }) => pid === program.pid)), "no window");
    await test(program.pid);
  } finally {
    await program.stop();
  }
}

/** Each handle of the bridge is one of these. */
async function globalReferencesOf(pid: number) {
  const { stdout, stderr } = await runTool(`${process.env.JAVA_HOME}\\bin\\jstack.exe`, [String(pid)], { timeoutMs: 80_000 });
  return Number(/JNI global refs: (\d+)/.exec(stdout)?.[1] ?? assert.fail(stderr));
}

export const checks: WindowsTests["checks"] = {
  ...Object.fromEntries(
    Object.entries(SWING_CASES).map(([title, run]) => [
      title,
      async (palpa: Palpa) => run(await palpa.open({ command: fixture(), inject: false })),
    ]),
  ),

  async "a middle click is of the middle button"(palpa) {
    writeFileSync("Pad.java", PAD);
    try {
      const app = await palpa.open({ command: [JAVA, ...FLAGS, "Pad.java"].map((word) => `"${word}"`).join(" "), inject: false });
      await app.middleClick("Surface");
      const said = await poll(20_000, async () => (await app.logs({ source: "stdout" })).entries[0]?.text);
      assert.equal(said?.trim(), "middle");
    } finally {
      rmSync("Pad.java");
    }
  },

  async "clicks land on a scaled display"(palpa) {
    await hitsWhenScaled(await palpa.open({ command: fixture("-Dsun.java2d.uiScale=1.5"), inject: false }), 1.5);
  },

  "a running JVM is listed, attached to and let go, and a killed bridge is replaced": (palpa) =>
    withRunning([BRIDGE_FLAG], async (pid) => {
      const { familyOf, factsOf } = await import("../../../src/platform/win32/processes.ts");
      assert.match((await palpa.reply("apps", {})).text, new RegExp(`${pid}.*Palpa fixture`));
      const app = await palpa.open({ pid });
      assert.equal(app.opened.route, "Access Bridge");
      const hosts = [...familyOf(process.pid)].filter((each) => each !== process.pid && factsOf(each)?.program.endsWith("node.exe"));
      assert.equal(hosts.length, 1);
      process.kill(hosts[0]);
      await app.snapshot().catch(() => {});
      await app.click("Save", { expect: '~"Saved:"' });
      await app.close();
      assert.match((await palpa.reply("doctor", { pid })).text, /answers over the Access Bridge/);
    }),

  async "a window that opens after a long idle time is seen"(palpa) {
    const app = await palpa.open({ command: fixture("-Dfixture.late=45000"), inject: false });
    await pause(50_000);
    await app.expect('window "Plain AWT" >> button "Send"');
  },

  "a Java window inside a native one is driven": (palpa) =>
    withRunning([BRIDGE_FLAG], async (pid) => {
      const { bind, user } = await import("../../../src/platform/win32/api.ts");
      const { javaWindows } = await import("../../../src/platform/screen/win32/windows.ts");
      const { SetParent, SetWindowLongW } = bind("user32.dll", { SetParent: "intptr intptr intptr", SetWindowLongW: "int intptr int int" });
      const { windowsDesktop } = await import("../../../src/platform/screen/win32/desktop.ts");
      const host = await launch(["notepad.exe"]);
      try {
        const frame = await poll(30_000, async () => (await windowsDesktop.state()).windows.find((window) => window.pid === host.pid));
        const [{ handle }] = javaWindows().filter((window) => window.pid === pid);
        const VISIBLE_CHILD = 0x5400_0000;
        user.SetWindowPos(Number(frame?.id), 0, 100, 100, 1000, 900, 0);
        SetWindowLongW(handle, -16, VISIBLE_CHILD);
        SetParent(handle, Number(frame?.id));
        user.SetWindowPos(handle, 0, 20, 20, 800, 650, 0x20);
        const app = await palpa.open({ pid: host.pid });
        await app.fill("Name", "Ada");
        await app.click("Save", { expect: '~"Saved: Ada"' });
      } finally {
        await host.stop();
      }
    }),

  "handles are released": (palpa) =>
    withRunning([BRIDGE_FLAG], async (pid) => {
      const tour = async () => {
        const app = await palpa.open({ pid });
        for (const tab of ["Tree", "Ledger", "Form"]) await app.select(`tab "${tab}"`);
        await app.close();
        return globalReferencesOf(pid);
      };
      const [first, second] = [await tour(), await tour()];
      assert.ok(second - first <= 3, `the JVM's references went from ${first} to ${second}`);
    }),

  async "a handler that outlasts the bridge's own patience is waited for"(palpa) {
    const app = await palpa.open({ command: fixture(), inject: false });
    await app.select('tab "Extras"');
    const { changes } = await app.click('button "Slow"');
    assert.match(changes.changed.join(), /Slow done/);
  },

  async "a frozen JVM leaves another working"(palpa) {
    const frozen = await palpa.open({ command: fixture(), inject: false });
    await frozen.select('tab "Trouble"');
    await assert.rejects(frozen.click("Freeze"), { code: "app_hung" });
    await (await palpa.open({ command: fixture(), inject: false })).click("Save", { expect: '~"Saved:"' });
  },

  "doctor names a bridge that is off, on too late, missing or of 32 bits": (palpa) =>
    withRunning([], async (pid) => {
      const told = async (session: Palpa) => (await session.reply("doctor", { pid })).text;
      await assert.rejects(palpa.open({ pid }), { code: "missing_dependency", message: /not enabled.*jabswitch -enable/ });
      const properties = `${process.env.USERPROFILE}\\.accessibility.properties`;
      writeFileSync(properties, "assistive_technologies=com.sun.java.accessibility.AccessBridge\n");
      assert.match(await told(palpa).finally(() => rmSync(properties)), /enabled after it started/);
      const dll = readFileSync(`${process.env.JAVA_HOME}\\bin\\windowsaccessbridge-64.dll`);
      dll.writeUInt16LE(0x14c, dll.readUInt32LE(60) + 4);
      writeFileSync("narrow.dll", dll);
      assert.match(await told(new Palpa({ settings: { access_bridge: "narrow.dll" } })), /not for 64 bits/);
      assert.match(await told(new Palpa({ settings: { access_bridge: "absent.dll" } })), /no file/);
    }),

  async "the agent works at launch"(palpa) {
    const app = await palpa.open({ command: fixture("-Dsun.java2d.uiScale=1.5"), inject: true });
    await app.fill("id=name", "Zoë");
    await app.click("id=save", { expect: '~"Saved: Zoë"' });
    await hitsWhenScaled(app, 1.5);
  },

  "the agent is attached to a running JVM": (palpa) =>
    withRunning([], async (pid) => {
      await (await palpa.open({ pid, inject: true })).click("id=save", { expect: '~"Saved:"' });
    }),
};
