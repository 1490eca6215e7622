import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { generatedFiles } from "../../scripts/reference.ts";
import { parseSelector } from "../../src/core/selector/parse.ts";
import { CASES } from "../contract/runner.ts";
import { project } from "../support/clients.ts";
import { blocksOf, runIn } from "../support/manual.ts";

const read = (path) => readFileSync(path, "utf8");

/** A project that has palpa installed, and the examples beside it. */
function installed(files = {}) {
  const own = project({ ...files, "node_modules/.keep": "" });
  for (const folder of ["examples", "test"]) symlinkSync(resolve(folder), own.at(folder));
  symlinkSync(resolve("."), own.at("node_modules/palpa"));
  return own;
}

test("the generated files are current: npx tsx scripts/generate.ts", () => {
  for (const [path, text] of Object.entries(generatedFiles(CASES))) expect(read(path)).toBe(text);
});

test("links lead somewhere, the README lists every page, and server.json agrees with the package", () => {
  const pages = globSync("docs/*.md");
  for (const path of ["README.md", ...pages])
    for (const [, link] of read(path).matchAll(/\]\((?!http|#)([^)#]+)/g))
      expect([path, link, existsSync(join(dirname(path), link))]).toEqual([path, link, true]);
  expect(pages.filter((path) => !read("README.md").includes(`(${path})`))).toEqual([]);
  const { mcpName, version, name } = JSON.parse(read("package.json"));
  expect(JSON.parse(read("server.json"))).toMatchObject({ name: mcpName, version, packages: [{ identifier: name, version }] });
});

test("each table in the manual has the rule under its head, without which it is shown as plain text", () => {
  const broken = globSync(["README.md", "docs/*.md"]).filter((path) => /^(?!\|).*\n\|.*\n(?!\| ?---)/m.test(read(path)));
  expect(broken).toEqual([]);
});

test("the selectors in the manual are valid", () => {
  const cells = [
    ...read("docs/using.md")
      .split("## Selectors")[1]
      .split("## Actions")[0]
      .matchAll(/^\| (`.*?`) \|/gm),
  ];
  const selectors = cells.flatMap(([, cell]) => cell.slice(1, -1).split("`, `"));
  const plainNames = selectors.filter((written) => parseSelector(written).parts[0].name?.text === written);
  expect([selectors.length > 15, plainNames]).toEqual([true, ["Sign in"]]);
});

test("the guide's commands run", async () => {
  expect(await runIn(installed(), blocksOf("docs/guide.md", "sh")[0])).toMatch(/1 passed, 0 failed[\s\S]*│ 42\nexit code 0/);
}, 180_000);

test("the tutorials' commands run", async () => {
  expect(await runIn(installed(), blocksOf("docs/tutorial-agent.md", "sh").join(""))).toMatch(
    /~ text "Saved: Ada, 0" \(was "Ready"\)[\s\S]*1 passed, 0 failed/,
  );
  const [[scenario], [rows], [commands]] = ["yaml", "csv", "sh"].map((language) => blocksOf("docs/tutorial-qa.md", language));
  expect(await runIn(installed({ "palpa/save.yaml": scenario, "palpa/people.csv": rows }), commands)).toContain("2 passed, 0 failed");
});

test("the page on errors has every code", () => {
  const codes = (text) => [...text.matchAll(/^ *\| [`"](\w+)[`"]/gm)].map(([, code]) => code).sort();
  expect(codes(read("docs/errors.md"))).toEqual(codes(read("src/core/errors.ts")));
});

test("the README's session goes as it says", async () => {
  const [session] = blocksOf("README.md", "console");
  const commands = session
    .split("\n")
    .filter((line) => line.startsWith("$ "))
    .map((line) => line.slice(2));
  const steady = (text) => text.replace(/file:\S+|\d+(\.\d+)? m?s\b|(?<=(as|report:) )[/…].*/g, "");
  expect(steady(await runIn(installed(), commands.join("\n")))).toBe(steady(session.replace(/^\$ .*\n/gm, "")));
});

test("the library's example, the scenario's and the shards' run", async () => {
  expect(await runIn(installed({ "use.mjs": `${blocksOf("docs/using.md", "js")[0]}console.log("ran")` }), "node use.mjs")).toBe("ran\n");
  const [scenario] = blocksOf("docs/scenarios.md", "yaml");
  const output = await runIn(
    installed({ "palpa/a/note.yaml": scenario, "palpa/b/note.yaml": scenario }),
    blocksOf("docs/ci.md", "sh").join("rm -r reports\n"),
  );
  expect(output.match(/\d passed, \d failed/g)).toEqual([
    "2 passed, 0 failed",
    "1 passed, 0 failed",
    "1 passed, 0 failed",
    "2 passed, 0 failed",
  ]);
});
