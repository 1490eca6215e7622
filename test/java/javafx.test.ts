import { expect, test } from "vitest";
import { describeContract } from "../contract/suite.ts";
import { FIXTURES } from "../support/java-fixtures.ts";
import { ownDesktop } from "../support/running.ts";

describeContract({ name: "JavaFX (agent)", open: () => ({ command: FIXTURES.javafx, inject: true }) });

test("a running JavaFX program needs inject, and then a cell off screen is edited", async () => {
  const { session, start } = await ownDesktop();
  const { pid } = await start(FIXTURES.javafx);
  await expect(session().open({ pid })).rejects.toThrow(/inject: true.*JavaFX/);
  const app = await session().open({ pid, inject: true });
  await app.select('tab "Table"');
  await app.fill('row ~"Customer 500" >> cell "5000"', "9");
  await app.expect({ text: "Total: 9" });
});
