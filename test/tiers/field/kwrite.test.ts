import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { fieldJob } from "./job.ts";

fieldJob("KWrite: write a note, replace a word, change a setting, and save with other line ends", {
  async work(palpa, folder) {
    const editor = await palpa.open({ command: "kwrite", home: "fresh" });
    await editor.click("New File");
    expect((await editor.type("Garden 😀")).value).toBe("Garden 😀");
    await editor.press("Enter");
    await editor.type("Water the beans.\nPick the beans.");
    await editor.select("Edit > Replace");
    await editor.fill("Find", "beans");
    await editor.fill("Replace", "peas");
    await editor.click("Replace All");
    await editor.expect({ text: "2 replacements made" });
    await editor.press("Escape");
    await editor.press("Control+Home Shift+End");
    await editor.select("Selection > Capitalization > Uppercase");
    await editor.select("Tools > End of Line > Windows/DOS");
    await editor.select("File > Save As");
    await editor.accept(join(folder, "note.txt"));
    await editor.select("Settings > Configure KWrite");
    await editor.check("Show word count");
    await editor.select("Open/Save");
    await editor.click('button "Save"');
    await editor.select("File > Quit");
    await editor.expect({ exit_code: 0 });
  },
  check(folder) {
    expect(readFileSync(join(folder, "note.txt"), "utf8")).toBe("GARDEN 😀\r\nWater the peas.\r\nPick the peas.\r\n");
  },
});
