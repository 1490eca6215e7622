import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { openDesktop, type Stage } from "./scene.ts";
import { eventually, launchTerminal } from "./witnesses.ts";

export const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));
/** More different characters than any keyboard has keys. */
export const MANY_SCRIPTS = `Grüße é ñ € Привет Ωμέγα שלום ${String.fromCodePoint(...Array.from({ length: 150 }, (_, index) => 0x4e00 + 7 * index))} 😀𝄞 end`;

export function describeKeys(stage: Stage) {
  describe("keys and the clipboard", () => {
    openDesktop(stage, "each");

    test("any text arrives in the window that was named, which did not have the focus", async () => {
      const { app, rig } = stage;
      const [wanted, other] = [await launchTerminal(app, rig, "wanted"), await launchTerminal(app, rig, "other")];
      await app.type(wanted.ref, `${ASCII}\t${MANY_SCRIPTS}\n`);
      await app.press("Control+Z ArrowUp Shift+Tab Escape");
      await eventually(wanted.received).toBe(`${ASCII}\t${MANY_SCRIPTS}\r\x1a\x1b[A\x1b[Z\x1b`);
      expect(other.received()).toBe("");
      await expect(app.type("a\x07")).rejects.toMatchObject({ code: "bad_input" });
    });

    test("10,000 characters arrive with none lost", async () => {
      const { ref, received } = await launchTerminal(stage.app, stage.rig, "long");
      const text = Array.from({ length: 2000 }, (_, index) => `${String(index).padStart(4, "Ä")} `).join("");
      await stage.app.type(ref, text);
      await eventually(received).toBe(text);
    });

    test("a chord fires the desktop's own binding", async () => {
      const { app, rig } = stage;
      const { received } = await launchTerminal(app, rig, "bystander");
      await app.type("Привет");
      await app.press("Super+Z");
      await eventually(() => existsSync(rig.bindingLog) && readFileSync(rig.bindingLog, "utf8")).toBe("fired\n");
      await app.type("z");
      await eventually(received).toBe("Приветz");
    });

    test("typing stops when the window loses the focus, and after a cancel no key stays down", async () => {
      const { app, rig, palpa } = stage;
      const [wanted, thief] = [await launchTerminal(app, rig, "wanted"), await launchTerminal(app, rig, "thief")];
      const rival = await palpa.open({ driver: "desktop", as: "rival" });
      const typing = app.type(wanted.ref, "A".repeat(900_000)).catch((error: unknown) => error);
      await eventually(() => wanted.received().length).toBeGreaterThan(0);
      await rival.window({ action: "focus", window: "thief" });
      expect(await typing).toMatchObject({ code: "not_applied", message: expect.stringContaining("lost the focus") });
      // No desktop can check the focus and send a key in one step, so the batch that was under way may get through.
      expect(thief.received().length).toBeLessThanOrEqual(100);

      const cancel = new AbortController();
      const cancelled = palpa
        .call("act", { app: app.name, action: "type", value: "B".repeat(900_000) }, cancel.signal)
        .catch(() => "cancelled");
      await eventually(thief.received).toContain("B");
      cancel.abort();
      expect(await cancelled).toBe("cancelled");
      await app.type("lower");
      await eventually(thief.received).toMatch(/^A*B+lower$/);
    });

    test("the clipboard and the primary selection are written and read apart", async () => {
      const { app, rig, palpa } = stage;
      const { ref, received } = await launchTerminal(app, rig, "paste");
      const { text } = await palpa.reply("clipboard", { action: "write", value: "zwölf 😀\nlines\n" });
      expect(text).toBe("wrote 14 characters");
      // Hyprland offers the primary selection to the program under the pointer.
      await app.hover(ref);
      await app.clipboard({ action: "write", value: "picked", selection: "primary" });
      expect((await app.clipboard({ action: "read" })).text).toBe("zwölf 😀\nlines\n");
      expect((await app.clipboard({ action: "read", selection: "primary" })).text).toBe("picked");
      await app.press(ref, "Shift+Insert");
      await eventually(received).toBe("picked");
      for (const value of ["x".repeat(1024 * 1024), ""]) {
        await app.clipboard({ action: "write", value });
        expect((await app.clipboard({ action: "read" })).length).toBe(value.length);
      }
    });
  });
}
