import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { project } from "../support/clients.ts";
import { FIXTURE_FOLDER, FIXTURES } from "../support/java-fixtures.ts";
import { blocksOf, runIn } from "../support/manual.ts";
import { ownDesktop } from "../support/running.ts";

test("the examples of the page on Java run", { timeout: 180_000 }, async () => {
  const [opening, table, ...untried] = blocksOf("docs/java.md", "sh");
  expect(untried).toEqual([]);
  const flags = blocksOf("docs/java.md", "text")[0].replaceAll("\n", " ");
  const { pid } = await (await ownDesktop()).start(FIXTURES.swing.replace("java", `java ${flags}`));
  const own = project();
  execFileSync("jar", ["cfe", own.at("client.jar"), "Fixture", "-C", `${FIXTURE_FOLDER}/swing`, "."]);

  const opened = await runIn(own, opening.replace("4711", String(pid)));
  expect(opened.match(/AT-SPI|\bagent\b/g)).toEqual(["agent", "AT-SPI", "AT-SPI"]);

  const [read, fill] = table.split("\n");
  const [ref = ""] = /@e\d+(?=.*76543 \|)|(?<=76543 \|.*)@e\d+/.exec(await runIn(own, `palpa select 'tab "Ledger"'\n${read}`)) ?? [];
  expect(await runIn(own, `${fill.replace("@e40", ref)}\npalpa expect --text "Memo 76543: paid"`)).toContain("paid");
});
