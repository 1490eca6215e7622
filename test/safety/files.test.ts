import { execFile, execFileSync } from "node:child_process";
import { chmodSync, closeSync, constants, existsSync, lstatSync, openSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { findSource } from "../../src/drivers/qt/source.ts";
import { loadSettings } from "../../src/session/settings.ts";
import { checkReadable } from "../../src/system/file-roots.ts";
import { writeAtomically } from "../../src/system/files.ts";
import { limitPassedBy } from "../../src/system/yaml-size.ts";
import { PALPA, project } from "../support/clients.ts";

const OK = { "ok.yaml": "- open: { command: echo hi }" };

test("an output goes through a link, into a pipe, and keeps its mode", () => {
  const { at } = project({ "real.xml": "old" });
  const write = (name: string) => writeAtomically(at(name), "new", { overwrite: true });
  chmodSync(at("real.xml"), 0o664);
  symlinkSync("real.xml", at("link.xml"));
  symlinkSync("later.xml", at("dangling.xml"));
  execFileSync("mkfifo", [at("pipe.xml")]);
  for (const name of ["link.xml", "dangling.xml"]) write(name);
  expect(() => write("pipe.xml")).toThrow(/could not be written/);
  const reader = openSync(at("pipe.xml"), constants.O_RDONLY | constants.O_NONBLOCK);
  write("pipe.xml");
  expect([reader, at("real.xml"), at("later.xml")].map((file) => readFileSync(file, "utf8"))).toEqual(["new", "new", "new"]);
  closeSync(reader);
  expect(lstatSync(at("link.xml")).isSymbolicLink() && lstatSync(at("pipe.xml")).isFIFO()).toBe(true);
  expect(statSync(at("real.xml")).mode & 0o777).toBe(0o664);
});

test("a run replaces its own reports, and nobody else's", async () => {
  const { cli, json, at } = project({ ...OK, "out/report.md": "mine", "out/report.json": "{}" });
  await cli("run", "ok.yaml", "--report-dir", "out");
  const { files, warnings } = await json("run", "ok.yaml", "--report-dir", "out");
  expect(Object.values(files)).toEqual(["report.html", "palpa-report.json", "palpa-report.md", "junit.xml"].map((name) => at("out", name)));
  expect(warnings.join()).toContain("report.md in the report folder is not palpa's");
  expect(readFileSync(at("out/report.md"), "utf8")).toBe("mine");
  expect((await cli("report", "merge", "out", "--report-dir", "all")).stdout).toContain("1 passed");
});

test("an MCP client cannot replace a picture or a JSON file of the user's", async () => {
  const { mcp, at } = project({ "photo.png": "precious", "data.json": "{}" });
  const { ok, call } = await mcp();
  await ok("open", { command: "echo hi" });
  expect((await call("expect", { baseline: "./photo.png", update: true })).text).toMatch(/^error denied/);
  expect((await call("scenario", { action: "save", name: "./data.json", overwrite: true })).text).toMatch(/^error denied/);
  expect(["photo.png", "data.json"].map((name) => readFileSync(at(name), "utf8"))).toEqual(["precious", "{}"]);
});

test("palpa alone reads --env-file, and ~ in the config is the home folder", async () => {
  const { cwd, env, at } = project({ ...OK, "app.env": "NODE_OPTIONS=--require=./tracing.js", ".home/config.yaml": "reports_dir: ~/kept" });
  const run = (file: string) => promisify(execFile)(PALPA, ["run", "ok.yaml", "--env-file", file], { cwd, env: { ...env, HOME: cwd } });
  expect((await run("app.env")).stdout).toContain(`report: ${at("kept")}`);
  await expect(run("nope.env")).rejects.toMatchObject({ code: 2, stderr: expect.stringContaining("There is no file nope.env") });
  expect(existsSync(at(".home/~"))).toBe(false);
});

test("a file past a limit is known from its tokens, and one at the limit is let through", () => {
  const steps = (count: number) => Array.from({ length: count }, () => ({ fill: { target: "a", value: "- [ {" } }));
  const block = (count: number) => `name: x\nsteps:\n${"- fill:\n    target: a\n    value: |\n      - [[\n".repeat(count)}tags: [a]\n`;
  const nested = (depth: number) => Array.from({ length: depth }, (_, at) => `${" ".repeat(at)}a:\n`).join("");
  for (const text of [block(10_000), JSON.stringify(steps(10_000), undefined, 2), nested(20)]) expect(limitPassedBy(text)).toBeUndefined();
  for (const text of [block(10_001), JSON.stringify(steps(10_002))]) expect(limitPassedBy(text)).toBe("entries");
  for (const text of [nested(30), "[a, ".repeat(30), "- ".repeat(30)]) expect(limitPassedBy(text)).toBe("nesting");
  expect(limitPassedBy(`- [${"a,".repeat(5000)}]\n`.repeat(100))).toBe("tokens");
});

test("a source outside the roots is denied, however it was found", async () => {
  const { cwd, env, at } = project({ "in/Main.qml": "Item {}", "out/Main.qml": "Item {}", "out/CMakeLists.txt": "" });
  const check = (path: string) => checkReadable({ settings: loadSettings(cwd, env), fileRoots: [at("in")] }, path);
  const origin = { location: "qrc:/Main.qml:1", names: [] };
  expect(await findSource(origin, at("in"), [], check)).toContain("Item {}");
  await expect(findSource(origin, at("out"), [], check)).rejects.toMatchObject({ code: "denied" });
  await expect(findSource(origin, undefined, [at("out")], check)).rejects.toMatchObject({ code: "denied" });
});

test("explore reads no scenario outside the roots", async () => {
  const outside = project({ "s.yaml": "password: hunter2: x" });
  const { call } = await project().mcp(["--only", "web"]);
  expect((await call("explore", { scenario: outside.at("s.yaml") })).text).toMatch(/^error denied/);
});
