import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createInterface } from "node:readline";
import { expect, test, vi } from "vitest";
import { PALPA, project } from "../support/clients.ts";
import { descendantsOf, isAlive } from "../support/processes.ts";
import { serve } from "../support/site.ts";
import { statuses } from "./statuses.ts";

const site = await serve({
  "/": `<h1 style="margin:0">Steady</h1><p id="clock" style="height:30px"></p><script>clock.textContent = Math.random(); document.body.style.background = location.hash</script>
    <button onclick="say('Clicks: ' + ++window.n)">Count</button><button onclick="null.x">Throw</button><script>window.n = 0</script>`,
});
const sh = (script) => `{ open: { command: "sh -c '${script}'" } }, { expect: { exit_code: 0 } }`;
const FAIL = "{ open: { command: 'false' } }, { expect: { exit_code: 0 } }";

test("names, files, folders and globs are run, and every file is checked before the first step", async () => {
  const files = {
    "palpa/named.yaml": `[${sh("touch ../ran")}]`,
    "my suite/a.yml": "- wait: 0ms",
    "my suite/deep/b.json": '[{"wait":"0ms"}]',
    "my suite/_part.yaml": "- accept",
    "my suite/package.json": "{}",
    "c1.yaml": "- wait: 0ms",
    "bad.yaml": "- clik: x",
  };
  const { json, cli, at } = project(files);
  expect((await cli("run", "named", "bad.yaml")).code).toBe(2);
  expect(existsSync(at("ran"))).toBe(false);
  const result = await json("run", "named", "my suite", "c*.yaml");
  expect(result).toMatchObject({ version: 1, scenarios: ["named", "a", "b", "c1"].map((name) => ({ name, status: "passed" })) });
  expect(existsSync(at("ran"))).toBe(true);
  expect((await cli("run", "namd")).stderr).toContain("Did you mean named?");
});

test("a failure skips the rest but not the tear-down; optional steps and --continue-on-fail go on", async () => {
  const optional = "{ expect: { text: absent, timeout_ms: 0, optional: true } }";
  const { json, cli, at } = project({
    "s.yaml": `{ setup: [${sh("true")}], steps: [${optional}, ${FAIL}, { wait: 0ms }], teardown: [${sh("touch torn")}] }`,
  });
  const result = await json("run", "s.yaml");
  expect(statuses(result)).toEqual(["ppspfspp"]);
  expect(result.scenarios[0].steps[4]).toMatchObject({
    index: 5,
    error: { code: "expectation_failed", expected: "exit code 0", actual: "exit code 1" },
  });
  expect(existsSync(at("torn"))).toBe(true);
  expect(statuses(await json("run", "s.yaml", "--continue-on-fail"))).toEqual(["ppspfppp"]);
  expect((await cli("run", "s.yaml")).code).toBe(1);
});

test("tags and priorities choose scenarios and steps", async () => {
  const { json, cli } = project({
    "a.yaml": "{ tags: smoke, priority: high, steps: [{ wait: 0ms }, { wait: 0ms, tags: slow }] }",
    "b.yaml": "[{ wait: 0ms }, { wait: 0ms, tags: [smoke] }, { wait: 0ms, tags: [other], priority: low }]",
  });
  expect(statuses(await json("run", ".", "--tag", "smoke"))).toEqual(["pp", "pps"]);
  expect(statuses(await json("run", ".", "--exclude-tag", "slow,other"))).toEqual(["ps", "pps"]);
  expect(statuses(await json("run", ".", "--priority", "high"))).toEqual(["pp"]);
  expect((await cli("run", ".", "--tag", "none")).code).toBe(2);
});

test("a retry never sends a delivered action again, and a pass on a rerun is flaky", async () => {
  const once = `- open: ${site.url}\n- click: { target: Count, expect: never there, timeout_ms: 300, retry: 3 }\n- expect: { text: 'Clicks: 1' }\n- click: { target: Absent, timeout_ms: 0, retry: 2 }`;
  const { json, at } = project({ "once.yaml": once, "flaky.yaml": `[${sh("[ -e tried ] || ! touch tried")}]` });
  const { steps } = (await json("run", "once.yaml", "--continue-on-fail")).scenarios[0];
  expect(steps.map(({ status, attempts }) => `${status} ${attempts}`)).toEqual(["passed 1", "failed 1", "passed 1", "failed 3"]);
  expect((await json("run", "flaky.yaml", "--retries", "2", "--junit", "j.xml")).scenarios).toMatchObject([
    { status: "passed", flaky: true, attempts: 2 },
  ]);
  expect(readFileSync(at("j.xml"), "utf8")).toContain("<flakyFailure");
});

test("an app's error fails a step on request, and leaves a trace for its owner alone", async () => {
  const { json } = project({
    "s.yaml": `- open: ${site.url}\n- click: Throw`,
    "told.yaml": `- include: s.yaml\n- expect: { event: app_error, not: true }`,
  });
  expect(statuses(await json("run", "s.yaml", "told.yaml"))).toEqual(["pp", "ppf"]);
  const [failed] = (await json("run", "s.yaml", "--fail-on-app-error", "--trace-on-failure")).scenarios;
  expect(failed.steps[1]).toMatchObject({ status: "failed", cause: { kind: "app_error" } });
  expect([readFileSync(failed.traces[0]).subarray(0, 2).toString(), statSync(failed.traces[0]).mode & 0o777]).toEqual(["PK", 0o600]);
});

test("a baseline is stored on request, ignores its masks, and shows a difference", async () => {
  const text = `- open: '${site.url}/#\${COLOUR}'\n- expect: { baseline: front, mask: id=clock, timeout_ms: 0, tolerance: '\${TOLERANCE}' }`;
  const { start, at } = project({ "s.yaml": text });
  const run = async (COLOUR, TOLERANCE, ...flags) =>
    (await start(["run", "s.yaml", "--report-dir", "out", ...flags], { COLOUR, TOLERANCE })).stdout;
  expect(await run("fff", "0")).toContain("There is no baseline");
  expect(await run("fff", "0", "--update-screenshots")).toContain("1 passed");
  expect(readdirSync(at("baselines"))).toEqual(["front.png"]);
  expect(await run("fff", "0")).toContain("1 passed");
  expect(await run("f00", "0.5")).toMatch(/pixels differ[\s\S]*--update-screenshots/);
  expect(Object.keys(JSON.parse(readFileSync(at("out/report.json"), "utf8")).scenarios[0].steps[1].pictures)).toEqual([
    "screen",
    "baseline",
    "actual",
    "difference",
  ]);
});

test("--parallel runs scenarios at once, each in its own process, into one report", async () => {
  const meet = (own, other) => `[${sh(`echo $PPID > ${own}; until [ -s ${other} ]; do sleep 0.05; done`)}]`;
  const { json, at } = project({ "s/a.yaml": meet("a", "b"), "s/b.yaml": meet("b", "a"), "s/c.yaml": `[${FAIL}]` });
  expect(statuses(await json("run", "s", "--parallel", "2", "--junit", "j.xml"))).toEqual(["pp", "pp", "pf"]);
  expect(readFileSync(at("s/a"), "utf8")).not.toBe(readFileSync(at("s/b"), "utf8"));
  expect(readFileSync(at("j.xml"), "utf8")).toContain('<testsuites tests="3" failures="1"');
});

test("shards share out the scenarios, and merge into one report that misses none", async () => {
  const { cli, json, at } = project(Object.fromEntries([..."abcde"].map((name) => [`s/${name}.yaml`, "- wait: 0ms"])));
  await cli("run", "s", "--shard", "1/2", "--report-dir", "parts/1", "--format", "json");
  expect(readdirSync(at("parts/1"))).toEqual(["report.json"]);
  expect(await cli("report", "merge", "parts")).toMatchObject({ code: 1, stdout: expect.stringContaining("shard 2/2 is missing") });
  await cli("run", "s", "--shard", "2/2", "--report-dir", "parts/2");
  expect((await json("report", "merge", "parts", "--report-dir", "all")).scenarios.map(({ name }) => name).join("")).toBe("acebd");
  expect(readdirSync(at("all"))).toEqual(["junit.xml", "report.html", "report.json", "report.md"]);
  expect((await cli("run", "s", "--shard", "3/2")).code).toBe(2);
});

test("on a terminal each step's line replaces the one before, and elsewhere each stays", async () => {
  const { cli, at, write } = project({ "s.yaml": `[{ wait: 0ms }, { wait: 1ms }, ${sh("until [ -e go ]; do sleep 0.05; done")}]` });
  await cli("open", "--command", `'${process.execPath}' '${PALPA}' run s.yaml`, "--driver", "terminal");
  expect((await cli("expect", "--text", "s 3/4 passed")).code).toBe(0);
  expect((await cli("read")).stdout.match(/s \d\/4/g)).toEqual(["s 3/4"]);
  write("go", "");
  expect((await cli("expect", "--exit-code", "0")).code).toBe(0);
  expect((await cli("read")).stdout).toMatch(/^│ passed: s \(4 of 4 steps/);
  expect((await cli("run", at("s.yaml"))).stderr.match(/^ {2}s \d\/4/gm)).toHaveLength(4);
});

test("--timeout ends a scenario, and its tear-down still runs", async () => {
  const { json } = project({ "s.yaml": "{ steps: [{ wait: 10m }], teardown: [{ wait: 0ms }] }" });
  expect((await json("run", "s.yaml", "--timeout", "200ms")).scenarios[0].steps).toMatchObject([
    { error: { code: "timeout" } },
    { status: "passed" },
  ]);
});

test.each([1, 2])("Ctrl-C with --parallel %i ends what was started, runs the tear-down and writes the report", async (parallel) => {
  const stuck = (name) => `{ steps: [{ open: { command: sleep 600 } }, { wait: 10m }], teardown: [${sh(`touch ${name}`)}] }`;
  const { start, at } = project({ "s/a.yaml": stuck("torn-a"), "s/b.yaml": stuck("torn-b"), "s/c.yaml": "- wait: 0ms" });
  const running = start(["run", "s", "--report-dir", "out", "--parallel", String(parallel)]);
  const [line] = await once(createInterface({ input: running.child.stderr }), "line");
  const family = descendantsOf(running.child.pid);
  running.child.kill("SIGINT");
  expect((await running).code).toBe(130);
  const report = JSON.parse(readFileSync(at("out/report.json"), "utf8"));
  expect([report.interrupted, report.scenarios[2].status, existsSync(at(`s/torn-${line.trim()[0]}`))]).toEqual([true, "skipped", true]);
  await vi.waitFor(() => expect(family.filter(isAlive)).toEqual([]), 20_000);
});
