import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { installedChromium } from "../src/drivers/web/browsers.ts";
import { FLAGS } from "../src/drivers/web/chromium-flags.ts";
import { htmlOf } from "../src/report/html.ts";
import type { Report } from "../src/report/model.ts";
import { runTool } from "../src/system/programs.ts";
import { atMost, compare, inTurns } from "./measure.ts";
import { servePages } from "./pages.ts";
import { env, scratch } from "./servers.ts";

const executablePath = installedChromium({ env, cwd: "." });
const url = `${await servePages()}/small`;
const rounds = Array.from({ length: 16 }, (_, n) => n + 1);
const file = (name: string, text: string): string => {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
};
const node =
  (...args: string[]) =>
  async (): Promise<void> => {
    const { ok, stdout, stderr } = await runTool(process.execPath, args, { env, timeoutMs: 600_000 });
    assert.ok(ok, stdout + stderr);
  };

const steps = rounds.map((n) => `- fill: { target: textbox "Word", value: w${n} }\n- click: button "Increase"\n- expect: Count ${n}\n`);
const scenario = file("fifty.yaml", `- open: ${url}\n- expect: heading "Small"\n${steps.join("")}`);
const byHand = rounds.map(
  (n) => `await page.getByRole("textbox", { name: "Word" }).fill("w${n}");
  await page.getByRole("button", { name: "Increase" }).click();
  await expect(page.getByText("Count ${n}", { exact: true })).toBeVisible();`,
);
file(
  "fifty.spec.cjs",
  `const { test, expect } = require(${JSON.stringify(resolve("bench/node_modules/playwright/test.js"))});
  test.use({ launchOptions: { executablePath: ${JSON.stringify(executablePath)}, args: ${JSON.stringify(FLAGS)} } });
  test("fifty", async ({ page }) => { await page.goto("${url}"); await expect(page.getByRole("heading", { name: "Small" })).toBeVisible(); ${byHand.join("\n")} });`,
);
const config = file("playwright.config.cjs", "module.exports = { testMatch: 'fifty.spec.cjs', reporter: 'line', outputDir: 'results' };");
const run = (path: string) => node(resolve("dist/palpa.js"), "run", path, "--report-dir", join(scratch, "out"));
const replay = await inTurns(5, { palpa: run(scenario), playwright: node("bench/node_modules/playwright/cli.js", "test", "-c", config) });
compare("Replay 50 steps, from start to report", replay.palpa, "Playwright Test", replay.playwright, 1);

const real: Report = JSON.parse(readFileSync(join(scratch, "out/report.json"), "utf8"));
function reportOf(count: number): string {
  const scenarios = real.scenarios.map((each) => ({
    ...each,
    steps: Array.from({ length: count }, (_, at) => ({ ...each.steps[at % 50], index: at + 1 })),
  }));
  return pathToFileURL(file(`report-${count}.html`, htmlOf({ ...real, scenarios } as Report))).href;
}
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage();
const opening = (href: string) => () =>
  page.goto(href).then(() => page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"));
const opened = await inTurns(5, { small: opening(reportOf(1000)), large: opening(reportOf(10_000)) });
await browser.close();
atMost("Open a report of 1,000 steps", opened.small, 1000, "ms");
compare("Open a report of 10,000 steps", opened.large, "1,000 steps", opened.small, 12);

const typing = (count: number): string => file(`keys-${count}.yaml`, `- open: { command: cat }\n${"- press: Enter\n".repeat(count - 1)}`);
const ran = await inTurns(1, { small: run(typing(1000)), large: run(typing(10_000)) });
compare("Run and report 10,000 steps", ran.large, "1,000 steps", ran.small, 12);
