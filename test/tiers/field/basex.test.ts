import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { fieldJob } from "./job.ts";

fieldJob("BaseX: make a database with a token index, query it, and rename it", {
  prepare(folder) {
    mkdirSync(join(folder, "basex"));
    writeFileSync(join(folder, ".basexhome"), "");
    for (const home of [folder, join(folder, "basex")]) writeFileSync(join(home, ".basexgui"), "CHECKUPDATES = false\n");
    writeFileSync(join(folder, "lib.xml"), '<lib><book id="1"><title>Dune</title></book><book id="2"><title>Emma</title></book></lib>');
  },
  async work(palpa, folder) {
    const app = await palpa.open({ command: "basexgui", cwd: folder, home: "fresh", env: [`JAVA_ARGS=-Duser.home=${folder}`] });
    await app.select("Database > New");
    await app.fill("Input file or directory", join(folder, "lib.xml"));
    await app.fill("Name of database", "books");
    await app.select("Indexes");
    await app.check("Token Index");
    await app.click("OK");
    await app.expect('window ~"[books]"');
    await app.fill("id=editor >> textbox", "upper-case(//book[@id=2]/title)");
    await app.click('button ~"Run query (Ctrl"');
    await app.expect("id=text >> textbox", { value: "EMMA" });
    await app.select("Database > Open & Manage");
    await app.select('dialog "Manage Databases" >> listbox', "books");
    await app.click("Rename");
    await app.fill('dialog ~"Rename" >> textbox', "novels");
    await app.click("OK");
    await app.expect("dialog", { state: "hidden" });
  },
  check(folder) {
    const data = join(folder, "data");
    expect(readdirSync(data).filter((name) => !name.startsWith("."))).toEqual(["novels"]);
    expect(readdirSync(join(data, "novels"))).toContain("tokl.basex");
  },
});
