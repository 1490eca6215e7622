import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { fieldJob } from "./job.ts";
import { loopback } from "./server.ts";

const { port, url, start } = await loopback();

fieldJob("hledger-web: enter a transaction, mend its balance, and search for it", {
  prepare(folder) {
    writeFileSync(join(folder, "my.journal"), "2026-01-07 Grocer\n    expenses:food  $30.00\n    assets:checking\n");
    return start(["hledger-web", "--serve", "--host", "127.0.0.1", "--port", port, "-f", "my.journal"], folder, { LANG: "C.UTF-8" });
  },
  async work(palpa) {
    const books = await palpa.open(`${url}/journal`);
    await books.click("Add a transaction");
    await books.fill("Date", "2026-02-03");
    await books.fill('textbox "Description"', "Corner cafe");
    await books.fill("Account 1", "expenses:f");
    await books.click('dialog >> "expenses:food"');
    await books.fill("Amount 1", "$12.50");
    await books.fill("Account 2", "assets:checking");
    await books.fill("Amount 2", "$-12.00");
    await books.click('button "add"');
    await books.expect({ text: "could not balance" });
    await books.fill("Amount 2", "$-12.50");
    await books.click('button "add"');
    await books.expect({ text: "Transaction added" });
    await books.submit('textbox ~"search patterns"', "desc:cafe");
    await books.expect({ text: "Grocer", not: true });
  },
  check(folder) {
    expect(readFileSync(join(folder, "my.journal"), "utf8")).toMatch(
      /2026-02-03 Corner cafe\s+expenses:food +\$12.50\s+assets:checking +\$-12.50/,
    );
  },
});
