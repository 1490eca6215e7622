import { expect, test } from "vitest";
import { Palpa } from "../../../src/index.ts";
import { describeContract } from "../../contract/suite.ts";
import { describeSwing } from "../../java/swing-suite.ts";
import { FIXTURES, PATIENT } from "../../support/java-fixtures.ts";

describeContract({
  name: "Swing (AT-SPI)",
  open: () => ({ command: FIXTURES.swing, inject: false }),
  unsupported: ["ids"],
});

describeSwing({ command: FIXTURES.swing, inject: false });

test("a table that is read again gains no listeners and shows what it holds now, and a miss tells what was not searched", async () => {
  await using palpa = new Palpa({ settings: PATIENT });
  const app = await palpa.open({ command: FIXTURES.swing, inject: false });
  await app.select('tab "Ledger"');
  const firstRow = async () => (await app.read('table "Entries"', { limit: 1 })).rows?.[0];
  const reverse = async (to: string) => {
    await app.click('columnheader "Entry"');
    await expect.poll(firstRow).toEqual([to, "memo 0"]);
    return (await app.read('text ~"listeners:"')).text;
  };
  await app.read('table "Entries"', { limit: 50 });
  const listeners = await reverse("Entry 99999");
  expect(listeners).toMatch(/listeners: [1-9]/);
  expect(await reverse("Entry 0")).toBe(listeners);
  await app.select('tab "Form"');
  await expect(app.find('table "Entries" >> row ~"Entry 5000"', { hidden: true })).rejects.toMatchObject({
    code: "too_large",
    message: expect.stringMatching(/100000 rows of table "Entries", only one screenful/),
  });
});
