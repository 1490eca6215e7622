import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { fieldJob } from "./job.ts";

fieldJob("GNOME Text Editor: write a note, replace a word, change settings, and save with other line ends", {
  async work(palpa, folder) {
    const editor = await palpa.open({ command: "gnome-text-editor", home: "fresh" });
    await editor.type("One fish\nTwo fish");
    await editor.select("Menu", "Find/Replace");
    await editor.click('~"Search & Replace"');
    await editor.fill("EditorSearchEntry", "fish");
    await editor.fill('textbox [value=""]', "cats");
    await editor.click("Replace All");
    await editor.click("Close search");
    await editor.expect("textbox", { value: "One cats\nTwo cats" });
    await editor.select("Menu", "Preferences");
    await editor.check("Highlight Current Line");
    await editor.fill("Margin Position", "72");
    await editor.uncheck("Restore Session");
    await editor.click('window "Preferences" >> button "Close"');
    await editor.select("Menu", "Save As");
    await editor.select("Line Ending", "Windows (CR+LF)");
    await editor.accept(join(folder, "note.txt"));
    await editor.expect('window ~"note.txt"');
  },
  check(folder) {
    expect(readFileSync(join(folder, "note.txt"), "utf8")).toBe("One cats\r\nTwo cats\r\n");
  },
});
