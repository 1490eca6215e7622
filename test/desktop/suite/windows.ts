import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { isRunning } from "../../../src/system/processes.ts";
import { openDesktop, place, type Stage, windowNow } from "./scene.ts";
import { eventually, launchTerminal, MAGENTA, sight, spotOf, terminalCommand } from "./witnesses.ts";

export function describeWindows(stage: Stage) {
  const onWayland = stage.name !== "X11";

  describe("windows", () => {
    openDesktop(stage, "each");

    test("windows, outputs and the pointer are nodes", async () => {
      const { app, rig } = stage;
      const { ref, pid } = await launchTerminal(app, rig, "title, ü one");
      expect(app.opened.route).toBe(stage.name);
      expect(await windowNow(stage, ref)).toMatchObject({
        name: "title, ü one",
        class: onWayland ? "foot" : "XTerm",
        props: { workspace: "1", visible: "yes" },
        states: expect.arrayContaining(["focused"]),
      });
      expect(isRunning(pid)).toBe(true);
      await app.expect({ target: `window ~"Ü ONE" [pid="${pid}"]`, state: "focused" });
      const outputs = [...(await app.find("class=output"))];
      expect(outputs.map(({ props }) => props?.scale).sort()).toEqual(onWayland ? ["1", "1.5"] : ["1"]);
      const { x = 0, y = 0 } = (await windowNow(stage, ref)).bounds ?? {};
      await app.hover(ref, { x: 30, y: 20 });
      await app.expect({ target: "pointer", value: `${x + 30},${y + 20}` });
      expect((await app.snapshot()).text).toMatch(/window "title, ü one" @e\d+ .*pid=\d+ workspace=1/);
    });

    test("a window is floated, resized, moved, made fullscreen and closed", async () => {
      const { app, rig } = stage;
      const { ref: window, pid } = await launchTerminal(app, rig, "one");
      const corner = await place(stage, window, 60, 70);
      const { bounds, states } = await windowNow(stage, window);
      expect(states).toContain("floating");
      expect(bounds).toMatchObject(corner);
      expect(Math.abs((bounds?.width ?? 0) - 400)).toBeLessThan(24);
      await app.window({ action: "fullscreen", window });
      const [output] = await app.find('class=output [workspace="1"]');
      await eventually(async () => (await windowNow(stage, window)).bounds).toEqual(output?.bounds);
      await app.window({ action: "fullscreen", window, value: "off" });
      expect((await windowNow(stage, window)).states).not.toContain("fullscreen");
      for (const [action, state, lacking] of [["maximize", "maximized", "Sway"] as const, ["minimize", "minimized", "Hyprland"] as const]) {
        if (stage.name === lacking) await expect(app.window({ action, window })).rejects.toMatchObject({ code: "unsupported" });
        else expect((await app.window({ action, window })).windows[0]?.states).toContain(state);
        expect((await app.window({ action: "restore", window })).windows[0]?.states).not.toContain(state);
      }
      if (onWayland) expect((await app.window({ action: "tile", window })).windows[0]?.states).not.toContain("floating");
      await app.window({ action: "close", window });
      await eventually(() => isRunning(pid)).toBe(false);
      await expect(app.window({ action: "focus", window })).rejects.toMatchObject({ code: "stale" });
    });

    test("a size holds although the program answers the change before it late", async () => {
      const { app, rig } = stage;
      const { ref: window, pid } = await launchTerminal(app, rig, "slow");
      process.kill(pid, "SIGSTOP");
      const answered = sleep(150).then(() => process.kill(pid, "SIGCONT"));
      await place(stage, window, 60, 70).finally(() => answered);
      await app.screenshot();
      expect(Math.abs(((await windowNow(stage, window)).bounds?.width ?? 0) - 400)).toBeLessThan(24);
    });

    test("a window on another workspace is hidden until it is focused", async () => {
      const { app, rig } = stage;
      const { ref: window, received } = await launchTerminal(app, rig, "away");
      await sight(app, { window });
      await app.window({ action: "send_to", window, value: "5" });
      await app.expect({ target: 'window "away"', state: "hidden" });
      expect((await windowNow(stage, window)).props).toMatchObject({ workspace: "5", visible: "no" });
      if (stage.name === "Hyprland") await expect(app.click((await sight(app, { window })).at)).rejects.toMatchObject({ code: "covered" });
      else await expect(app.screenshot({ window })).rejects.toMatchObject({ code: "hidden" });
      await app.window({ action: "workspace", value: "5" });
      await app.expect({ target: 'window "away"' });
      await app.window({ action: "workspace", value: "1" });
      await app.window({ action: "focus", window });
      await app.expect({ target: 'class=output [workspace="5"]' });
      expect(received()).toBe("");
    });

    test("a frame is refused once its window has moved, and a pixel once it is covered", async () => {
      const { app, rig } = stage;
      const below = await launchTerminal(app, rig, "below");
      await place(stage, below.ref, 40, 50);
      const { at } = await sight(app, { window: below.ref });
      const whole = await sight(app, { output: (await windowNow(stage, below.ref)).props?.output });
      await place(stage, below.ref, 50, 50);
      await expect(app.click(at)).rejects.toMatchObject({ code: "stale" });
      await expect(app.click(whole.at)).rejects.toMatchObject({ code: "stale" });
      const fresh = await sight(app, { window: below.ref });
      const above = await launchTerminal(app, rig, "above");
      await place(stage, above.ref, 30, 40, "300x200");
      expect((await windowNow(stage, below.ref)).props?.visible).toBe("partly");
      await expect(app.click(fresh.at)).rejects.toMatchObject({ code: "covered" });
      await app.window({ action: "focus", window: below.ref });
      await app.click(fresh.at);
      await eventually(below.received).toBe("\x1b[<0;12;4M\x1b[<0;12;4m");
      expect(above.received()).toBe("");
    });

    test("titles, arguments and names stay data, and exit is refused", async () => {
      const { app, rig } = stage;
      const trace = join(rig.bindingLog, "..", "trace");
      const title = `a"; exec touch ${trace}; $(touch ${trace}) ]]..os.execute('touch ${trace}')`;
      const { ref: window } = await launchTerminal(app, rig, title);
      expect((await app.window({ action: "focus", window })).windows[0]?.name).toBe(title);
      await expect(app.window({ action: "send_to", window, value: title })).rejects.toMatchObject({ code: "bad_input" });
      await expect(app.window({ action: "layout", value: title })).rejects.toMatchObject({ code: onWayland ? "bad_input" : "unsupported" });
      for (const value of stage.name === "Hyprland" ? ["exit", "hl.dsp.exit()"] : ["exit", "nop; exit"])
        await expect(app.window({ action: "dispatch", value })).rejects.toMatchObject({ code: onWayland ? "denied" : "unsupported" });
      expect(existsSync(trace)).toBe(false);
      expect(isRunning(rig.pid)).toBe(true);
    });

    test("a launch that shows no window says why", async () => {
      const launch = (value: string) => stage.app.window({ action: "launch", value });
      await expect(launch("no-such-program")).rejects.toMatchObject({ code: "missing_dependency" });
      await expect(launch("sh -c 'echo no config >&2; exit 3'")).rejects.toThrow(/exited with code 3[\s\S]*no config/);
    });

    test("open takes a window or a command, and close ends only what it launched", async () => {
      const { app, rig, palpa } = stage;
      const first = await launchTerminal(app, rig, "first");
      const second = await palpa.open({ command: terminalCommand(rig, "second", "cat"), driver: "desktop" });
      const attached = await palpa.open({ window: "first" });
      expect(attached.opened).toMatchObject({ driver: "desktop", pid: first.pid, launched: false });
      await attached.type("home");
      await eventually(first.received).toBe("home");
      expect((await second.screenshot()).label).toContain("second");
      await Promise.all([attached.close(), second.close()]);
      expect([isRunning(first.pid), isRunning(second.opened.pid ?? 0)]).toEqual([true, false]);
    });

    if (stage.name === "Sway")
      test("a picture right after a change shows the new layout, also where the program is slow to redraw", async () => {
        const { app, rig } = stage;
        const { ref: window, pid } = await launchTerminal(app, rig, "slow");
        await place(stage, window, 20, 40);
        const { at } = await sight(app, { window });
        process.kill(pid, "SIGSTOP");
        await place(stage, window, 500, 400, "380x220");
        const spot = await spotOf(await app.screenshot({ window }), MAGENTA);
        // The old content stays, centred in the new size.
        expect(Math.hypot((spot?.x ?? 999) - at.x, (spot?.y ?? 999) - at.y)).toBeLessThan(20);
      });

    if (stage.name === "Hyprland")
      test("a picture right after a move waits for the animation", async () => {
        const { app, rig } = stage;
        const { ref: window } = await launchTerminal(app, rig, "animated");
        const { x, y } = await place(stage, window, 20, 40);
        const { at } = await sight(app, { window });
        await rig.animate?.(true);
        onTestFinished(() => rig.animate?.(false));
        await app.window({ action: "move", window, value: `${x + 300},${y + 150}` });
        expect(await spotOf(await app.screenshot({ window }), MAGENTA)).toEqual({ x: at.x, y: at.y });
      });

    if (onWayland)
      test("layout messages and raw dispatches reach the compositor", async () => {
        const { app, rig } = stage;
        const [left, right] = [await launchTerminal(app, rig, "left"), await launchTerminal(app, rig, "right")];
        await expect(app.window({ action: "move", window: left.ref, value: "-300,77" })).rejects.toMatchObject({ code: "not_applied" });
        await app.window({ action: "layout", value: stage.name === "Sway" ? "splitv" : "togglesplit" });
        await eventually(async () => (await windowNow(stage, right.ref)).bounds?.x).toBe((await windowNow(stage, left.ref)).bounds?.x);
        await expect(app.window({ action: "layout", value: "bogus" })).rejects.toMatchObject({ code: "not_applied" });
        await app.window({ action: "dispatch", value: rig.env.RIG_SYNTAX === "lua" ? "hl.dsp.focus({workspace=4})" : "workspace 4" });
        await app.expect({ target: 'class=output [workspace="4"]' });
      });
  });
}
