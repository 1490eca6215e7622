import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { fieldJob } from "./job.ts";

fieldJob("Tiled: make a map with an object layer and a property of its own", {
  prepare(folder) {
    mkdirSync(join(folder, "mapeditor.org"));
    writeFileSync(join(folder, "mapeditor.org/tiled.conf"), "[Install]\nCheckForUpdates=false\nDisplayNews=false\n");
  },
  async work(palpa, folder) {
    const tiled = await palpa.open({ command: "tiled", env: [`HOME=${folder}`, `XDG_CONFIG_HOME=${folder}`] });
    await tiled.select("File > New > New Map");
    await tiled.select("Orientation", "Isometric");
    await tiled.fill("id=mapWidth", "12");
    await tiled.click("OK");
    await tiled.select("Layer > New > Object Layer");
    await tiled.submit('treeitem ~"Object Layer 1" >> textbox', "Spawns");
    await tiled.uncheck('treeitem "Tile Layer 1" >> cell [column="Visible"]');
    await tiled.select("Map > Map Properties");
    await tiled.fill('treeitem "Tile Width 32" >> cell [column="Value"]', "64");
    await tiled.click('button "Add Property"');
    await tiled.fill("Property name", "difficulty");
    await tiled.select("id=typeBox", "int");
    await tiled.click("OK");
    await tiled.fill('treeitem ~"difficulty" >> cell [column="Value"]', "3");
    await tiled.select("File > Save");
    await tiled.accept(join(folder, "level.tmx"));
    await tiled.expect({ file: join(folder, "level.tmx"), text: "Spawns" });
  },
  check(folder) {
    expect(readFileSync(join(folder, "level.tmx"), "utf8")).toMatch(
      /"isometric".* width="12".* tilewidth="64".*"difficulty" type="int" value="3".*visible="0".*name="Spawns"/s,
    );
  },
});
