import { expect, test } from "vitest";
import { project } from "../support/clients.ts";
import { blocksOf, runIn } from "../support/manual.ts";

test("the example of the page on the desktop runs", async () => {
  const printed = await runIn(project(), `${blocksOf("docs/desktop.md", "sh")[0]}palpa find 'window "notes"'`);
  expect(printed).toMatch(/frame f1[\s\S]*window "notes".* workspace=3 /);
});
