import { once } from "node:events";
import type { Readable } from "node:stream";
import { describe, expect, onTestFinished, test } from "vitest";
import { centreOf } from "../../src/core/model/node.ts";
import { Palpa } from "../../src/frontends/library/palpa.ts";
import { isRunning, launch } from "../../src/system/processes.ts";
import { startSway } from "./rigs/sway.ts";
import { startX11 } from "./rigs/x11.ts";
import { eventually, launchTerminal, sight, terminalCommand } from "./suite/witnesses.ts";

describe.for([
  ["Sway", startSway],
  ["X11", startX11],
] as const)("on %s", ([, start]) => {
  async function setUp() {
    const rig = await start();
    const palpa = new Palpa({ env: rig.env });
    onTestFinished(() => palpa.close().then(rig.stop));
    const app = await palpa.open({ driver: "desktop" });
    return { rig, palpa, app, terminal: await launchTerminal(app, rig, "witness") };
  }

  test("no button or key stays down when palpa is killed in a drag", async () => {
    const { rig, app, terminal } = await setUp();
    await app.click((await sight(app, { window: terminal.ref })).at);
    await app.press("x");
    const { x, y } = centreOf((await app.window()).windows[0]?.bounds ?? { x: 0, y: 0, width: 0, height: 0 });
    const dragger = await launch([process.execPath, "--import", "tsx", "test/desktop/dragger.entry.ts", String(x), String(y)], {
      env: { ...process.env, ...rig.env },
    });
    onTestFinished(dragger.stop);
    await once(dragger.child.stdout as Readable, "data");
    dragger.child.kill("SIGKILL");
    // xterm keeps Control with a button for its menu, which takes all keys while the button is down.
    await eventually(() => app.type("a").then(terminal.received)).toMatch(rig.env.DISPLAY ? /a$/ : /x.*m.*a$/);
  });

  test("a frozen desktop is app_hung, one that is killed is app_gone, and the programs end", async () => {
    const { rig, app, palpa, terminal } = await setUp();
    process.kill(rig.pid, "SIGSTOP");
    await expect(app.screenshot()).rejects.toMatchObject({ code: "app_hung", message: expect.stringContaining("stopped") });
    process.kill(rig.pid, "SIGCONT");
    expect((await app.screenshot()).label).toContain("witness");
    const typing = app.type("x".repeat(900_000)).catch((error: unknown) => error);
    await eventually(terminal.received).toContain("x");
    process.kill(rig.pid, "SIGKILL");
    expect(await typing).toMatchObject({ code: "app_gone" });
    await expect(app.snapshot()).rejects.toMatchObject({ code: "app_gone" });
    await palpa.close();
    expect(isRunning(terminal.pid)).toBe(false);
  });

  test("a program that is killed or floods does no harm", async () => {
    const { rig, app, palpa } = await setUp();
    const flood = await palpa.open({
      command: terminalCommand(rig, "flood", "sh", "-c", "while :; do printf '\\033]2;%s\\007' $((i+=1)); done"),
    });
    expect(flood.opened.driver).toBe("desktop");
    expect((await flood.screenshot()).width).toBeGreaterThan(100);
    process.kill(flood.opened.pid ?? 0, "SIGKILL");
    await expect(flood.expect({ text: "never" })).rejects.toThrow(/SIGKILL|never/);
    await expect(flood.snapshot()).rejects.toThrow(/was ended by SIGKILL/);
    await app.expect({ target: "window", count: 1 });
  });
});

test("Sway is found by its runtime folder alone, and a read-only session only looks", async () => {
  const rig = await startSway();
  onTestFinished(rig.stop);
  await using palpa = new Palpa({ env: { XDG_RUNTIME_DIR: rig.env.XDG_RUNTIME_DIR }, readOnly: true });
  const app = await palpa.open({ driver: "desktop" });
  expect([app.opened.route, (await app.screenshot({ output: "headless-2" })).label]).toEqual(["Sway", "output HEADLESS-2"]);
  await expect(app.window({ action: "workspace", value: "3" })).rejects.toMatchObject({ code: "denied" });
});

test("with no desktop a private one starts, and on GNOME doctor says what works", async () => {
  const XDG_RUNTIME_DIR = process.env.PALPA_HOME;
  await using headless = new Palpa({ env: { XDG_RUNTIME_DIR } });
  expect((await headless.open({ driver: "desktop" })).opened.route).toBe("X11, on a private display");
  await using gnome = new Palpa({
    env: { XDG_RUNTIME_DIR, WAYLAND_DISPLAY: "wayland-0", XDG_CURRENT_DESKTOP: "GNOME" },
    only: ["desktop"],
  });
  const { text } = await gnome.reply("doctor", {});
  expect(text).toMatch(/NO {2}desktop: desktop: GNOME under Wayland .* atspi, qt and java drivers work there, and display: private/);
});
