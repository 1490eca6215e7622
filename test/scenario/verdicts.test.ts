// Ways in which a run could pass, or a call could say "ok", without having checked what was asked.
import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "../support/clients.ts";
import { statuses } from "./statuses.ts";

test("an optional step does not excuse an uncaught error", async () => {
  const { json } = project({
    "page.html": '<button onclick="null.x">Throw</button>',
    "s.yaml": "- open: page.html\n- click: { target: Throw, optional: true }",
  });
  expect(statuses(await json("run", "s.yaml", "--fail-on-app-error"))).toEqual(["pf"]);
});

test("a check of another app's exit code does not excuse a command that failed", async () => {
  const steps = (app) => `- open: { command: 'true', as: other }
- open: { command: sh, as: shell }
- submit: 'false'
- expect: { app: ${app}, exit_code: ${app === "shell" ? 1 : 0} }`;
  const { json } = project({ "a.yaml": steps("other"), "b.yaml": steps("shell") });
  expect(statuses(await json("run", "a.yaml", "b.yaml"))).toEqual(["ppfs", "pppp"]);
});

test("a scenario whose every step is filtered out does not count as passed", async () => {
  const { json } = project({ "a.yaml": "[{ wait: 0ms, tags: slow }]", "b.yaml": "[{ wait: 0ms }]" });
  expect(statuses(await json("run", ".", "--exclude-tag", "slow"))).toEqual(["p"]);
});

test("shards of another split do not stand in for a missing one, and JUnit shows the gap", async () => {
  const { cli, at } = project({ "a.yaml": "- wait: 0ms", "b.yaml": "- wait: 0ms" });
  await cli("run", "a.yaml", "b.yaml", "--shard", "1/1", "--report-dir", "parts/old");
  await cli("run", "a.yaml", "b.yaml", "--shard", "2/2", "--report-dir", "parts/2");
  const merged = await cli("report", "merge", "parts", "--junit", "all.xml");
  expect(merged).toMatchObject({ code: 1, stdout: expect.stringContaining("shard 1/2 is missing") });
  expect(readFileSync(at("all.xml"), "utf8")).toMatch(/tests="4" failures="0" errors="1"[\s\S]*<error [^>]*>.*shard 1\/2 is missing/);
});

test("a condition that would go unchecked is refused", async () => {
  const { call, ok } = await project().mcp();
  await ok("open", { command: "sh" });
  const refused = async (claim) => (await call("expect", { ...claim, not: true, timeout_ms: 0 })).text.split(".")[0];
  expect(await refused({ event: "deadlock", target: "Error" })).toBe("error bad_input: target does not go with event: deadlock");
  expect(await refused({ event: "deadlock", matches: "x" })).toBe("error bad_input: matches does not go with event: deadlock");
  expect(await refused({ event: "signal:done", text: "x" })).toBe("error bad_input: text does not go with event: signal:done");
  expect(await refused({ event: "popup", min_bytes: 5 })).toBe("error bad_input: min_bytes needs a file, or event: download");
  expect(await refused({ event: "popup", text: "a", url: "b" })).toMatch(/^error bad_input: With event: popup, give one of/);
});

test("a folder has no bytes", async () => {
  const { json } = project({
    "s.yaml": "[{ open: { command: mkdir out } }, { expect: { exit_code: 0 } }, { expect: { file: out, min_bytes: 1, timeout_ms: 0 } }]",
  });
  expect(statuses(await json("run", "s.yaml"))).toEqual(["ppf"]);
});

test.each(['file: "*.csv"', "file: a.csv, text: /Err.r/"])("{ %s, not: true } does not pass by being taken literally", async (claim) => {
  const { cli } = project({
    "s.yaml": `[{ open: { command: "sh -c 'echo Error > a.csv'" } }, { expect: { exit_code: 0 } }, { expect: { ${claim}, not: true } }]`,
  });
  expect((await cli("run", "s.yaml")).stdout).toMatch(/bad_input: .*(no wildcard|matches: 'Err.r')/);
});

test("save_as copies the download that was expected, and is refused without one", async () => {
  const { cli, at } = project({
    "page.html": `<a id="a" download="a.csv" href="data:,table"></a><a id="b" download="b.log" href="data:,log"></a>
      <button onclick="a.click(); setTimeout(() => b.click(), 200)">Export</button>`,
    "s.yaml": `- open: page.html
- click: Export
- expect: { event: download, text: b.log }
- expect: { event: download, matches: csv$, save_as: kept }`,
    "none.yaml": "[{ open: page.html }, { expect: { text: Export, save_as: kept } }]",
  });
  expect((await cli("run", "s.yaml")).code).toBe(0);
  expect(readFileSync(at("kept"), "utf8")).toBe("table");
  expect((await cli("run", "none.yaml")).stderr).toContain("save_as needs event: download");
});

test("a saved scenario wins over a program of the same name", async () => {
  const { json } = project({ shop: "\0", "palpa/shop.yaml": "- wait: 0ms" });
  expect(statuses(await json("run", "shop"))).toEqual(["p"]);
});

test("a recording is refused a name that would make it invalid JSON", async () => {
  const { cli, at } = project();
  expect((await cli("record", "./s.json", "--command", "true")).stderr).toContain("written as YAML");
  expect(existsSync(at("s.json"))).toBe(false);
});

test("a step whose failure is tolerated does not read as a plain pass", async () => {
  const { cli } = project({
    "page.html": '<input aria-label="Code" maxlength="2">',
    "s.yaml": "- open: page.html\n- fill: { target: Code, value: '123', tolerate: not_applied }",
  });
  const { stdout, stderr, code } = await cli("run", "s.yaml");
  expect(stdout + stderr).toMatch(/2\/2 passed with a warning: fill/);
  expect(code).toBe(0);
});

test("a step that passes warns of an uncaught error", async () => {
  const { json } = project({ "page.html": '<button onclick="null.x">Throw</button>', "s.yaml": "- open: page.html\n- click: Throw" });
  const [{ steps }] = (await json("run", "s.yaml")).scenarios;
  expect(steps).toMatchObject([
    { warnings: [] },
    { status: "passed", warnings: [expect.stringMatching(/uncaught error: TypeError.*null/)] },
  ]);
});
