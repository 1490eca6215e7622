import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { project } from "../support/clients.ts";
import { blocksOf, runIn } from "../support/manual.ts";
import { fixture } from "./fixture.ts";

const [featherpad, beyond] = blocksOf("docs/qt.md", "sh");

test("the first example of the page on Qt saves its file", async () => {
  const own = project();
  await runIn(own, featherpad.replace("/tmp/note.txt", `'${own.at("note.txt")}'`));
  await expect.poll(() => readFileSync(own.at("note.txt"), "utf8")).toContain("Hello");
});

test("its commands for cells, properties, sources and signals run", async () => {
  const [cell, property, source, signal] = beyond.split("\n");
  const commands = [
    `palpa open --command '${fixture(6, "widgets")}'`,
    property,
    "palpa click id=save",
    signal,
    `${source} --folder '${resolve("test/apps/qt")}'`,
    `palpa select 'tab "Views"'`,
    cell,
  ];
  expect(await runIn(project(), commands.join("\n"))).toMatch(/Saved.*Ada[\s\S]*about\.ui:7[\s\S]*Stock 250: 42/);
});
