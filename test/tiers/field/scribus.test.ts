import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { fieldJob } from "./job.ts";

fieldJob("Scribus: lay out a headline on a flyer, add a layer, and save", {
  async work(palpa, folder) {
    const app = await palpa.open({ command: "scribus --no-splash", home: "fresh" });
    await app.select("Size", "A5");
    await app.select("Orientation", "Landscape");
    await app.select("Default Unit", "Points (pt)");
    await app.click("OK");
    await app.select({ value: "Insert > Text Frame" });
    await app.act({ action: "drag", target: "id=MainWindow", x: 120, y: 170, to: "400,300" });
    await app.select({ value: "Windows > Properties" });
    const { target } = await app.fill("Width", "90");
    await app.fill(target.ref, "100");
    await app.fill("Name of selected object", "Headline");
    await app.select({ value: "Edit > Edit Text with Story Editor" });
    await app.fill('window "Story Editor - Headline" >> textbox', "Spring Fair Grüße");
    await app.click("Update Text Frame and Exit");
    await app.select({ value: "Windows > Layers" });
    await app.click("Add a New Layer");
    await app.fill('row ~"New Layer" >> cell [column="Name"]', "Photos");
    await app.press("Control+S");
    await app.accept(join(folder, "flyer.sla"));
    await app.expect('window ~"flyer.sla"');
  },
  check(folder) {
    const saved = readFileSync(join(folder, "flyer.sla"), "utf8");
    for (const part of [/PAGESIZE="A5"/, /<PAGEOBJECT [^>]*WIDTH="100"[^>]*ANNAME="Headline"/, /CH="Spring Fair Grüße"/, /NAME="Photos"/])
      expect(saved).toMatch(part);
  },
});
