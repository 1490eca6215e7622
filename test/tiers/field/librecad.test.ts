import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { fieldJob } from "./job.ts";

fieldJob("LibreCAD: draw on a new layer by commands and with the mouse, and save", {
  async work(palpa, folder) {
    const cad = await palpa.open({ command: "librecad", home: "fresh" });
    await cad.select("Default Unit", "Centimeter");
    await cad.accept();
    await cad.click("Add a layer");
    await cad.fill("Layer Name", "walls");
    await cad.accept();
    await cad.submit("Command", "line");
    for (const point of ["0,0", "40,0", "40,30"]) await cad.submit(point);
    await cad.press("Escape Escape");
    await cad.select("Line color", "Red");
    await cad.select("Tools > Circle > Center, Point");
    await cad.click("[pixels]", { x: 300, y: 200 });
    await cad.click("[pixels]", { x: 360, y: 200 });
    await cad.press("Escape");
    await cad.select("File > Save as");
    await cad.accept(join(folder, "plan.dxf"));
    await cad.expect('window ~"plan.dxf"');
  },
  check(folder) {
    const drawing = readFileSync(join(folder, "plan.dxf"), "utf8").replace(/\s+/g, " ");
    expect(drawing).toContain("$INSUNITS 70 5");
    expect(drawing.match(/ LINE .*? 8 walls /g)).toHaveLength(2);
    expect(drawing).toContain("10 40 20 0 11 40 21 30");
    expect(drawing).toMatch(/ CIRCLE .*? 8 walls .*? 62 1 /);
  },
});
