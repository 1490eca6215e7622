import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { Palpa } from "../../src/index.ts";
import { folderWith, project } from "../support/clients.ts";

/** Runs a scenario through the library, and gives its results whether or not it failed. */
async function run(files: Record<string, string | Buffer>, more = {}) {
  const { cwd } = folderWith(files);
  await using palpa = new Palpa({ cwd, settings: { timeout_ms: 15_000 } });
  const { scenarios } = await palpa
    .call("run", { scenario: "s.yaml", ...more })
    .catch((error) => error.partialResult ?? Promise.reject(error));
  return { cwd, scenarios, error: scenarios.flatMap(({ steps }) => steps).find(({ error }) => error)?.error.message };
}

describe("examples", () => {
  const OVER_ROWS =
    "examples: rows.csv\nname: Pay\ndescription: ${CODE} ${FULL_NAME}\nsteps: [{ expect: { file: '${CODE}${FULL_NAME}', not: true } }]";
  const CLEAN = [
    { code: "050", "Full name": "Ada, L" },
    { code: "7", "Full name": "Zoë" },
  ];

  test.each([
    ["commas", 'code,Full name\n050,"Ada, L"\n7,Zoë\n'],
    ["semicolons, a mark and CRLF", "\ufeffcode;Full name\r\n050;Ada, L\r\n7;Zoë"],
    ["tabs in UTF-16", Buffer.from("\ufeffcode\tFull name\r\n050\tAda, L\r\n7\tZoë\r\n", "utf16le")],
    ["a title and empty rows", "Orders, spring;;\n;;\ncode;Full name;\n050;Ada, L;\n;;\n\n7;Zoë;\n"],
    ["Excel's sep line", "sep=;\ncode;Full name\n050;Ada, L\n7;Zoë\n"],
  ])("a file with %s gives the same rows", async (_, csv) => {
    const { scenarios } = await run({ "s.yaml": OVER_ROWS, "rows.csv": csv });
    expect(scenarios.map(({ data }) => data)).toEqual(CLEAN);
    expect(scenarios.map(({ name }) => name)).toEqual(["Pay [050, Ada, L]", "Pay [7, Zoë]"]);
  });

  test.each([
    ["code,name\n1,Ada\n", /rows.csv:1: there is no column FULL_NAME/],
    ["code,full name,CODE\n1,Ada,2\n", /rows.csv:1: the column CODE is there twice/],
    ["code,full name\n1,Ada\n\n2,Bo,3\n", /rows.csv:4: this row has 3 cells/],
    ["code,full name\n1\n", /rows.csv:2: this row has 1 cell/],
    ["code,full name\n", /rows.csv:1: there is no row/],
    ['code,full name\n1,"Ada\n', /rows.csv:\d+: this is not valid CSV/],
    [`code,full name\n${"1,Ada\n".repeat(10_001)}`, /over the limit of 10,000/],
  ])("a faulty file is refused with its line: %#", (csv, message) =>
    expect(run({ "s.yaml": OVER_ROWS, "rows.csv": csv })).rejects.toThrow(message),
  );

  test("each row is a result of its own, in shards, filters, workers and JUnit, with its own RUN_ID and no secret", async () => {
    const { json, at } = project({
      "s.yaml": `tags: ['\${TIER}']
examples: [{ tier: gold, code: '0', password: hunter2!x }, { tier: gold, code: '1', password: b0-secret }, { tier: free, code: '0', password: cy-secret }]
steps: [{ open: { command: "sh -c 'echo \${RUN_ID} >> ids; exit \${CODE}'" } }, { expect: { exit_code: 0 } }]`,
    });
    const outcomes = async (...flags) => (await json("run", "s.yaml", ...flags)).scenarios.map(({ name, status }) => `${name} ${status}`);
    expect(await outcomes("--parallel", "2", "--report-dir", "out")).toEqual([
      "s [gold, 0] passed",
      "s [gold, 1] failed",
      "s [free, 0] passed",
    ]);
    expect(readFileSync(at("out/junit.xml"), "utf8")).toContain('name="s [gold, 1]"');
    expect(readFileSync(at("out/report.html"), "utf8")).not.toMatch(/hunter2|b0-secret/);
    expect(await outcomes("--tag", "free")).toEqual(["s [free, 0] passed"]);
    expect(await outcomes("--shard", "2/2", "--retries", "1")).toEqual(["s [gold, 1] failed"]);
    expect(new Set(readFileSync(at("ids"), "utf8").trim().split("\n")).size).toBe(6);
  });

  test("a column that turns out to be a secret is in no row's name, with workers or after an interrupt", async () => {
    const { start, at } = project({
      "s.yaml": `examples: [{ who: ada, word: first-phrase }, { who: bo, word: second-phrase }]
steps: [{ open: { command: cat } }, { type: { value: '\${WORD}', secret: true } }, { wait: '\${PAUSE}' }]`,
    });
    const { stdout, stderr } = await start(["run", "s.yaml", "--parallel", "2", "--report-dir", "out"], { PAUSE: "0ms" });
    expect(stdout).toContain("passed: s [bo, ••••]");
    expect(stdout + stderr + readFileSync(at("out/report.json"), "utf8")).not.toContain("-phrase");

    const interrupted = start(["run", "s.yaml"], { PAUSE: "60s" });
    interrupted.child.stderr.once("data", () => interrupted.child.kill("SIGINT"));
    expect((await interrupted).stdout).toContain("skipped: s [row 2]");
  });
});

test("a value from a page never becomes shell syntax or script code", async () => {
  const value = `it's $(touch owned); "q" \\ \`id\` \${X}`;
  const steps = [
    { open: "page.html" },
    { read: { target: "id=order", into: "ORDER" } },
    ...["${ORDER}", "'${ORDER}'", "`${ORDER}`"].map((code) => ({ invoke: { script: `${code} === order.textContent`, returns: "true" } })),
    { open: { command: "sh" } },
    { submit: `printf '%s|%s|%s' \${ORDER} "\${ORDER}" '\${ORDER}' > out` },
    { submit: { value: "wc -c < out", into: "SIZE", matches: "\\d+" } },
    { expect: { file: "out", min_bytes: "${SIZE}" } },
  ];
  const { cwd, error } = await run({ "s.yaml": JSON.stringify(steps), "page.html": `<p id="order">${value}</p>` });
  expect(error).toBeUndefined();
  expect(readFileSync(`${cwd}/out`, "utf8")).toBe([value, value, value].join("|"));
  expect(existsSync(`${cwd}/owned`)).toBe(false);
});

test("a file that an earlier run left does not pass for this run's", async () => {
  const claim = "{ expect: { file: out.csv, matches: '^total,\\d+$', timeout_ms: 2000 } }";
  expect((await run({ "s.yaml": `[${claim}]`, "out.csv": "total,5\n" })).error).toMatch(/left from an earlier one/);
  expect(
    (await run({ "s.yaml": `[{ open: { command: "sh -c 'sleep 0.3; echo total,5 > out.csv'" } }, ${claim}]`, "out.csv": "total,5\n" }))
      .error,
  ).toBeUndefined();
});

test("a program gets a fresh home that goes with it, a locale and a time zone", async () => {
  const { scenarios, error } = await run({
    "s.yaml": `- open: { command: sh, home: fresh, locale: de-DE, timezone: Asia/Tokyo }
- submit: { value: 'echo $HOME', into: OWN_HOME }
- submit: date -d @0 '+%A %H' > $XDG_CONFIG_HOME/when
- expect: { file: ~/.config/when, text: Donnerstag 09 }`,
  });
  expect(error).toBeUndefined();
  expect(scenarios[0].steps[1].kept.OWN_HOME).toMatch(/palpa-home-/);
  expect(existsSync(scenarios[0].steps[1].kept.OWN_HOME)).toBe(false);
});

test("paths under the project are saved as relative ones", async () => {
  const { cli, at } = project({ "page.html": "<p>Hi</p>", "palpa/.keep": "" });
  await cli("open", at("page.html"));
  const { stdout } = await cli("scenario", "save", "paths");
  expect(stdout).toMatch(/cwd: \.\.\nsteps:\n {2}- open: \.\/page.html/);
  expect((await cli("run", "paths")).code).toBe(0);
});

test("the example carries each order from a page to a Qt program and a shell", async () => {
  const { scenarios } = await project().json("run", resolve("examples/orders/orders.yaml"));
  expect(scenarios.map(({ name, status }) => `${name} ${status}`)).toEqual([
    "An order reaches dispatch [Lamp, 2] passed",
    "An order reaches dispatch [Desk, oak, 1] passed",
  ]);
}, 180_000);
