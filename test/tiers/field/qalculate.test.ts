import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { fieldJob } from "./job.ts";

fieldJob("Qalculate: define two variables, calculate with one, delete the other, and change the angle unit", {
  prepare(folder) {
    mkdirSync(join(folder, "qalculate"));
    const offline = "check_version=0\nauto_update_exchange_rates=0\nfetch_exchange_rates_at_startup=0";
    writeFileSync(join(folder, "qalculate/qalculate-gtk.cfg"), `[General]\nversion=4.5.1\n${offline}\n`);
  },
  async work(palpa, folder) {
    const env = [`XDG_CONFIG_HOME=${folder}`, `XDG_DATA_HOME=${folder}`];
    const app = await palpa.open({ command: "qalculate-gtk", home: "fresh", env });
    await app.select("Mode > Angle Unit > Degrees");
    for (const [name, value] of [
      ["rent", "420"],
      ["spare", "7"],
    ]) {
      await app.select("File > New > Variable");
      await app.fill("Name", name);
      await app.fill("Value", value);
      await app.click("OK");
    }
    await app.submit("textbox", "rent+420");
    await app.select("Edit > Variables");
    await app.fill("Search", "spare");
    await app.select('table "Variable"', "spare");
    await app.click("Delete");
    await app.click("Close");
    await app.select("File > Quit");
    await app.expect({ exit_code: 0 });
  },
  check(folder) {
    const variables = readFileSync(join(folder, "qalculate/definitions/variables.xml"), "utf8");
    expect(variables).toMatch(/rent[\s\S]*>420</);
    expect(variables).not.toContain("spare");
    const settings = readFileSync(join(folder, "qalculate/qalculate-gtk.cfg"), "utf8");
    expect(settings).toContain("history_result=840");
    expect(settings).toMatch(/\[Mode\][^[]*\nangle_unit=2\n/);
  },
});
