import { execFile } from "node:child_process";
import { cpSync, readFileSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { expect, test, vi } from "vitest";
import { open } from "../../src/index.ts";
import { project } from "../support/clients.ts";
import { isAlive } from "../support/processes.ts";

const FIXTURE = resolve("test/apps/web/index.html");

test("apps stay open between calls, and the exit code tells what happened", async () => {
  const { cli, json, at } = project();
  expect((await cli("open", FIXTURE)).stdout).toMatch(/^app web \(web\) "Palpa fixture"/);
  expect((await cli("fill", "Name", "007")).stdout).toMatch(/^done: fill textbox "Name:" @e\d+ value="007"\n$/);
  expect((await json("click", "Save")).changes.changed).toEqual(['text "Saved: 007, 0" (was "Ready")']);
  expect(await cli("expect", "--text", "absent", "--timeout-ms", "0")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^error expectation_failed/),
  });
  expect(await json("click", "Locked", "--timeout-ms", "0")).toMatchObject({ error: { code: "disabled" } });
  expect(await cli("clik", "Save")).toMatchObject({ code: 2, stderr: expect.stringContaining("Did you mean click?") });
  expect(await cli("click", "button", "Sign", "in")).toMatchObject({ code: 2, stderr: expect.stringContaining("Put quotes") });
  await cli("screenshot", "--path", "shots/one.png");
  expect(readFileSync(at("shots/one.png")).subarray(1, 4).toString()).toBe("PNG");
});

test("two clients at once get one background process, and an instance its own", async () => {
  const { cli, json, start, write } = project();
  await Promise.all(["a", "b", "c"].map((name) => cli("open", "--command", "cat", "--as", name)));
  expect((await json("apps")).apps.map(({ name }) => name).sort()).toEqual(["a", "b", "c"]);
  expect((await json("apps", "--instance", "other")).apps).toEqual([]);
  await cli("stop", "--instance", "other");
  write("here.txt", "in the folder");
  await start(["open", "--command", "sh -c 'cat here.txt; echo \" $OWN\"'"], { OWN: "of this call" });
  expect((await cli("expect", "--text", "in the folder of this call")).code).toBe(0);
});

test("the background process leaves when it is idle, and takes its apps along", async () => {
  const { pid } = await project({}, { PALPA_IDLE_MS: "300" }).json("open", "--command", "cat");
  expect(pid).toBeGreaterThan(0);
  await vi.waitFor(() => expect(isAlive(pid)).toBe(false), 30_000);
});

test("an upgrade replaces the background process", async () => {
  const { at, cwd, env } = project();
  for (const name of ["dist", "package.json"]) cpSync(name, at("copy", name), { recursive: true });
  symlinkSync(resolve("node_modules"), at("copy/node_modules"));
  const copy = (...args) => promisify(execFile)(process.execPath, [at("copy/dist/palpa.js"), ...args], { cwd, env });
  const { pid } = JSON.parse((await copy("open", "--command", "cat", "--json")).stdout);
  utimesSync(at("copy/dist/palpa.js"), new Date(), new Date(statSync(at("copy/dist/palpa.js")).mtimeMs + 5000));
  expect(await copy("apps")).toMatchObject({
    stdout: expect.stringContaining("open: none"),
    stderr: expect.stringContaining("closed cat"),
  });
  expect(isAlive(pid)).toBe(false);
});

test("a flag beats a variable, which beats the config; a mistake in the config has its place", async () => {
  const { start, write } = project({ ".home/config.yaml": "\ufeffscenarios_dir: from-config\r\n" });
  const folder = async (args, env = {}) => /from-\w+/.exec((await start(["scenario", "list", ...args], env)).stdout)?.[0];
  expect(await folder([])).toBe("from-config");
  expect(await folder([], { PALPA_SCENARIOS_DIR: "from-variable" })).toBe("from-variable");
  expect(await folder(["--scenarios-dir", "from-flag"], { PALPA_SCENARIOS_DIR: "from-variable" })).toBe("from-flag");
  write(".home/config.yaml", "headed: no\ntimout_ms: 5\n");
  expect(await start(["apps"])).toMatchObject({ code: 2, stderr: expect.stringMatching(/config\.yaml:2:1: .*Did you mean timeout_ms\?/) });
  write(".home/config.yaml", "");
});

test("doctor covers every driver, and guide prints the guide", async () => {
  const { json, cli } = project();
  const areas = new Set((await json("doctor")).checks.map(({ area }) => area));
  expect([...areas].sort()).toEqual(["atspi", "desktop", "host", "java", "palpa", "qt", "terminal", "web"]);
  expect((await cli("guide")).stdout).toBe(readFileSync("docs/guide.md", "utf8"));
});

test("the library's methods return results and throw errors with a code", async () => {
  await using app = await open(FIXTURE, { settings: { open_timeout_ms: 80_000, hang_ms: 20_000 } });
  const batch = await app.run({ steps: "- fill: { target: Name, value: Bo }\n- click: Save" });
  expect(batch.scenarios[0].steps.map(({ status }) => status)).toEqual(["passed", "passed"]);
  expect((await app.read("id=status")).text).toBe("Saved: Bo, 0");
  await expect(app.doubleClick("Nothing", { timeout_ms: 0 })).rejects.toMatchObject({ code: "not_found" });
});
