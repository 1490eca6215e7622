import { chmodSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "../support/clients.ts";
import { FIXTURES } from "../support/java-fixtures.ts";
import { blocksOf, runIn } from "../support/manual.ts";
import { ownDesktop } from "../support/running.ts";

test("the examples of the page on GTK run", { timeout: 180_000 }, async () => {
  const { pid } = await (await ownDesktop()).start(FIXTURES.gtk3);
  const own = project({ "start.sh": `#!/bin/sh\n'${FIXTURES.gtk3}'\n` });
  chmodSync(own.at("start.sh"), 0o755);
  const opened = await runIn(own, blocksOf("docs/gtk.md", "sh").join("").replace("4711", String(pid)));
  expect(opened.match(/^app \S+ \(atspi\b|radio "Page 1"|textbox "Serial/gm)?.map((line) => line.split(" ")[0])).toEqual(
    "app radio app textbox app textbox".split(" "),
  );
});
