import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { PALPA, project } from "../support/clients.ts";

test.each([
  ["a full disk", "cat /dev/zero > disk/filler 2>/dev/null", /ENOSPC/],
  ["a read-only folder", "mount -o remount,ro disk", /EROFS/],
])("on %s, what is stored stays whole, and the error says why", async (_, spoil, reason) => {
  const files = { "disk/.keep": "", "page.html": "<h1>Page</h1><script>document.body.append(Math.random())</script>" };
  const { cwd, env } = project(files, { PALPA_SCENARIOS_DIR: "disk", PALPA_LOGINS_DIR: "disk", PALPA_REPORTS_DIR: "disk/runs" });
  // The small disk is mounted where only this shell sees it.
  const script = `
    palpa() { "${process.execPath}" "${PALPA}" "$@" 2>&1; }
    store() {
      palpa scenario save kept --overwrite --steps "- wait: $1"; palpa browser save_login mine
      palpa expect --baseline look --update; palpa run kept | tail -1
    }
    sums() { find disk -type f ! -name filler -exec cksum {} + | sort; }
    mount -t tmpfs -o size=1m none disk || exit
    palpa open page.html; store 1ms; sums > before
    ${spoil}
    palpa browser reload; echo AFTER; store 2ms; sums > after; palpa stop`;
  const { stdout } = await promisify(execFile)("unshare", ["-rm", "sh", "-c", script], { cwd, env });
  const errors = stdout.split("AFTER\n")[1].split("\n").slice(0, 4);
  for (const line of errors) expect(line).toMatch(new RegExp(`^error denied: .*${reason.source}`));
  const sums = (name) => readFileSync(resolve(cwd, name), "utf8");
  for (const name of ["kept.yaml", "mine.json", "look.png", "summary.json"]) expect(sums("before")).toContain(name);
  expect(sums("after")).toBe(sums("before"));
});

test("a kill in the middle of saving leaves a whole scenario", async () => {
  const { cwd, env, at } = project();
  const saver = `
    const { Palpa } = await import(${JSON.stringify(resolve("dist/index.js"))});
    const palpa = new Palpa();
    for (let round = 0; ; round++) {
      await palpa.call("scenario", { action: "save", name: "./kept.yaml", overwrite: true, steps: "- type: x" + "ab"[round % 2].repeat(3000) });
      console.log("saved");
    }`;
  for (let round = 0; round < 6; round++) {
    const child = spawn(process.execPath, ["--input-type=module", "-e", saver], { cwd, env, stdio: ["ignore", "pipe", "inherit"] });
    await once(child.stdout, "data");
    await sleep(7 * round);
    child.kill("SIGKILL");
    await once(child, "exit");
    expect(readFileSync(at("kept.yaml"), "utf8")).toMatch(/^version: 1\nname: kept\nsteps:\n {2}- type: x(a{3000}|b{3000})\n$/);
  }
});

test("of several writers of one name exactly one wins, and runs at once all reach the history", async () => {
  const { cli, at } = project({ "palpa/.keep": "" });
  const writers = ["1", "2", "3"];
  const saves = await Promise.all(writers.map((n) => cli("scenario", "save", "same", "--steps", `- wait: ${n}ms`, "--instance", n)));
  await Promise.all(writers.map((n) => cli("stop", "--instance", n)));
  expect(saves.map(({ code }) => code).toSorted()).toEqual([0, 2, 2]);
  expect(readFileSync(at("palpa/same.yaml"), "utf8")).toContain(`wait: ${saves.findIndex(({ code }) => code === 0) + 1}ms`);
  await Promise.all(writers.map(() => cli("run", "same")));
  expect(readdirSync(at(".home/reports")).map((id) => readdirSync(at(".home/reports", id)).length)).toEqual([5, 5, 5]);
});

test("a damaged scenario or baseline is named and left alone", async () => {
  const { cli, at } = project({
    "palpa/broken.yaml": "steps: [{",
    "palpa/baselines/look.png": "no picture",
    "palpa/s.yaml": "[{ open: { command: cat } }, { expect: { baseline: look } }]",
  });
  expect((await cli("scenario", "list")).stdout).toMatch(/broken: cannot be read: .*broken\.yaml:1/);
  expect((await cli("run", "s")).stdout).toMatch(/look\.png is no picture, and was left as it is/);
  expect(readFileSync(at("palpa/baselines/look.png"), "utf8")).toBe("no picture");
});
