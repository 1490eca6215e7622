import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { fieldJob } from "./job.ts";

// It refills its editor and filters its table from timers, a moment after the input.
fieldJob("Skrooge: open an account, enter two payments, and delete the one that a search finds", {
  prepare(folder) {
    writeFileSync(join(folder, "skroogerc"), "[skrooge_unit]\ndownload_on_open=false\n");
  },
  async work(palpa, folder) {
    const env = [`HOME=${folder}`, `XDG_CONFIG_HOME=${folder}`, "QTWEBENGINE_DISABLE_SANDBOX=1"];
    const skrooge = await palpa.open({ command: "skrooge", env });
    await skrooge.click("Accounts");
    await skrooge.fill("Name of the bank", "Union Bank");
    await skrooge.fill("Account", "Holiday");
    await skrooge.fill("Initial balance", "+1500");
    await skrooge.fill("Unit of the initial balance of the account", "EUR");
    await skrooge.click("Add");
    await skrooge.click("Operations");
    for (const [payee, amount] of [
      ["Café Müller", "-42.50"],
      ["Rail Co", "-120"],
    ]) {
      await skrooge.fill("Payee", payee);
      await skrooge.fill("Amount", amount);
      await skrooge.click("Add");
    }
    await skrooge.fill("Search", "Müller");
    await skrooge.click('row ~"Müller"');
    await skrooge.select("Edit > Delete");
    await skrooge.select("File > Save As");
    await skrooge.accept(join(folder, "money.skg"));
    await skrooge.expect({ file: join(folder, "money.skg"), min_bytes: 10_000 });
  },
  check(folder) {
    const env = { PATH: process.env.PATH, HOME: folder, QT_QPA_PLATFORM: "offscreen" };
    execFileSync("skroogeconvert", ["--in", join(folder, "money.skg"), "--out", join(folder, "money.csv")], { env, stdio: "ignore" });
    expect(readFileSync(join(folder, "money.csv"), "utf8").trim().split("\n").slice(1)).toEqual([
      expect.stringMatching(/"Union Bank";"Holiday".*"1500.00";"EUR"/),
      expect.stringMatching(/"Holiday".*"Rail Co".*"-120.00"/),
    ]);
  },
});
