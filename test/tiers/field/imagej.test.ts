import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect } from "vitest";
import { fieldJob } from "./job.ts";

const RADII = [20, 25, 30, 3];

// An AWT program: its file dialogs are native, and it paints its tables itself.
fieldJob("ImageJ: measure the cells in a picture to scale, and save the table", {
  async prepare(folder) {
    mkdirSync(join(folder, ".imagej"));
    // It would otherwise listen for other instances.
    writeFileSync(join(folder, ".imagej/IJ_Prefs.txt"), "prefs.options=4096\n");
    const cells = RADII.map((radius, index) => `<circle cx="${50 + 70 * index}" cy="${50 + 30 * index}" r="${radius}" fill="#e0e0e0"/>`);
    const picture = `<svg xmlns="http://www.w3.org/2000/svg" width="300" height="200"><rect width="300" height="200"/>${cells.join("")}</svg>`;
    await sharp(Buffer.from(picture)).removeAlpha().toFile(join(folder, "cells.png"));
  },
  async work(palpa, folder) {
    const env = [`HOME=${folder}`, `_JAVA_OPTIONS=-Duser.home=${folder} -Djava.io.tmpdir=${folder}`];
    const imagej = await palpa.open({ command: "imagej -x 400", display: "private", cwd: folder, env });
    await imagej.select("File > Open");
    await imagej.click('ocr="app"');
    await imagej.doubleClick('ocr="cells.png"');
    await imagej.select("Image > Type > 8-bit");
    await imagej.select("Analyze > Set Scale");
    await imagej.fill("Distance in pixels", "10");
    await imagej.fill("Known distance", "5");
    await imagej.fill("Unit of length", "um");
    await imagej.click("OK");
    await imagej.select("Process > Binary > Make Binary");
    await imagej.select("Analyze > Analyze Particles");
    await imagej.fill('textbox ~"Size"', "20-Infinity");
    await imagej.check("Display results");
    await imagej.accept();
    await imagej.select('window "Results"', "File > Save As");
    await imagej.submit("areas");
    await imagej.expect({ file: join(folder, "areas.csv"), text: "Area" });
  },
  check(folder) {
    const rows = readFileSync(join(folder, "areas.csv"), "utf8").trim().split("\n").slice(1);
    const radii = rows.map((row) => Math.round(2 * Math.sqrt(Number(row.split(",")[1]) / Math.PI)));
    expect(radii).toEqual(RADII.slice(0, -1));
  },
});
