import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { fieldJob } from "./job.ts";

fieldJob("Geany: write a script, replace a name throughout, and change the indentation", {
  async work(palpa, folder) {
    const editor = await palpa.open({ command: `geany -i -c ${folder}/config`, home: "fresh" });
    await editor.fill("textbox", 'def greet(who):\n    return "Hi " + who\n\nprint(greet("Ada"))\n');
    await editor.select("Document > Set Filetype > Scripting Languages > Python source file");
    await editor.select("File > Save As");
    await editor.accept(join(folder, "hello.py"));
    await editor.select("Search > Replace");
    await editor.fill("Search for", "greet");
    await editor.fill("Replace with", "welcome");
    await editor.check("Case sensitive");
    await editor.expand("Replace All");
    await editor.click("In Document");
    await editor.select("Edit > Preferences");
    await editor.select("Editor");
    await editor.select("Indentation");
    await editor.fill("Width", "2");
    await editor.check('radio "Spaces"');
    await editor.click("OK");
    await editor.press("Control+S");
    await editor.expect({ file: join(folder, "hello.py"), text: "def welcome" });
  },
  check(folder) {
    expect(readFileSync(join(folder, "hello.py"), "utf8")).toBe('def welcome(who):\n    return "Hi " + who\n\nprint(welcome("Ada"))\n');
    expect(readFileSync(join(folder, "config/geany.conf"), "utf8")).toContain("pref_editor_tab_width=2");
  },
});
