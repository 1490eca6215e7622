import { expect, test } from "vitest";
import { project } from "../support/clients.ts";
import { blocksOf, runIn } from "../support/manual.ts";

test("the examples of the page on terminals run, and show what it says", async () => {
  const printed = await runIn(project(), blocksOf("docs/terminal.md", "sh").join(""));
  expect(printed).toContain(blocksOf("docs/terminal.md", "text")[0]);
  expect(printed).toMatch(/lasting and new[\s\S]*found again[\s\S]*closed job/);
});
