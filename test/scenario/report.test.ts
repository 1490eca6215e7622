import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import sharp from "sharp";
import { expect, onTestFinished, test } from "vitest";
import { installedChromium } from "../../src/drivers/web/browsers.ts";
import { project } from "../support/clients.ts";
import { serve } from "../support/site.ts";

const HOSTILE = "</pre><img src=x onerror=document.title=1> | ``` ]]> [x](y) \u001b[31m";
const SECRET = "t0p s3cret&more";
const site = await serve({
  "/": `<body style="margin:0"><input aria-label="Key" style="width:600px;height:200px" oninput="fetch('/check?key=' + encodeURIComponent(this.value)); console.log(this.value)">
    <h1 id="h"></h1><button><svg width="9" height="9"></svg></button><script>h.textContent = ${JSON.stringify(HOSTILE).replaceAll("<", "\\x3c")}</script>`,
});

test("the reports explain a failure, keep text as text and secrets out, and work offline, by keyboard and on a phone", async () => {
  const { start, at } = project({
    "s/bad.yaml": `name: ${JSON.stringify(HOSTILE)}\nsteps:\n- open: ${site.url}\n- fill: { target: Key, value: '\${API_KEY}' }\n- expect: { target: id=h, text: Welcome, timeout_ms: 0 }`,
    "s/good.yaml": "{ name: Fine, tags: quick, steps: [{ wait: 0ms }] }",
  });
  const { stdout, stderr } = await start(["run", "s", "--screenshot-each", "--report-dir", "out"], { API_KEY: SECRET });
  const file = (name) => readFileSync(at("out", name), "utf8");
  for (const output of [stdout, stderr, ...readdirSync(at("out")).map(file)])
    expect(output.replace(/[\w+/]{200,}/g, "")).not.toMatch(/s3cret|[^\P{Cc}\n\t]/u);
  expect(file("report.md").replace(/(`{3,})text[\s\S]*?\n\1\n/g, "")).not.toMatch(/(?<!\\)[<[`]/);
  const { pictures, masked } = JSON.parse(file("report.json")).scenarios[0].steps[1];
  const field = await sharp(Buffer.from(pictures.screen.data, "base64")).extract({ left: 10, top: 60, width: 200, height: 40 }).toBuffer();
  expect([masked, (await sharp(field).stats()).channels[0].max < 100]).toEqual([true, true]);

  const browser = await chromium.launch({ executablePath: installedChromium({ env: process.env, cwd: "." }) });
  onTestFinished(() => browser.close());
  const page = await (
    await browser.newContext({ offline: true, viewport: { width: 360, height: 700 }, permissions: ["clipboard-read", "clipboard-write"] })
  ).newPage();
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text())).on("pageerror", (error) => complaints.push(error));
  await page.goto(pathToFileURL(at("out/report.html")).href);
  const text = await page.locator("body").innerText();
  for (const part of ["50%", "Likely cause", "Suggested fix", 'to show "Welcome"', "secrets masked", "<img src=x", "Accessibility:"])
    expect(text).toContain(part);
  expect(await page.locator(".film img").evaluateAll((images) => images.map(({ src }) => src.slice(0, 15)))).toEqual(
    Array(3).fill("data:image/jpeg"),
  );
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
  expect(complaints).toEqual([]);

  await page.getByText("Copy as a prompt").press("Enter");
  await page.getByText("Copied").waitFor();
  expect(await page.evaluate("navigator.clipboard.readText()")).toMatch(/failed at step 3 .*bad\.yaml:5:3[\s\S]*Suggested fix/);
  await page.getByText("other steps").first().press("Enter");
  await page.locator("#s0-2 > summary").press("Enter");
  expect(await page.locator("#s0-2").innerText()).toMatch(/resolved to\ntextbox "Key"[\s\S]*What changed[\s\S]*404 GET .*key=••••/);

  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
  const grounds = [];
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    expect(await page.evaluate("axe.run().then(({ violations }) => violations.map(({ id, nodes }) => id + ' ' + nodes[0].html))")).toEqual(
      [],
    );
    grounds.push(await page.evaluate("getComputedStyle(document.body).backgroundColor"));
  }
  expect(grounds[0]).not.toBe(grounds[1]);
  await page.getByLabel("Tag").selectOption("quick");
  expect(await page.locator(".scenario:visible h2").allInnerTexts()).toEqual(["Fine"]);

  const parsed = (xml) => {
    const root = new DOMParser().parseFromString(xml, "text/xml");
    return [
      root.querySelector("parsererror"),
      root.querySelectorAll("testcase").length,
      root.querySelector("failure").getAttribute("type"),
    ];
  };
  expect(await page.evaluate(parsed, file("junit.xml"))).toEqual([null, 2, "expectation_failed"]);
}, 180_000);

test("the history tells what is new, keeps the newest runs, and leaves a damaged one alone", async () => {
  const scenario = "[{ wait: '${PAUSE}' }, { open: { command: '${PROGRAM}' } }, { expect: { exit_code: 0 } }]";
  const { start, cli, at } = project({ "s.yaml": scenario }, { PALPA_KEEP_RUNS: "3" });
  const run = async (PROGRAM, PAUSE = "0ms") => JSON.parse((await start(["run", "s.yaml", "--json"], { PROGRAM, PAUSE })).stdout);
  const damaged = at(".home/reports", (await run("true")).id, "summary.json");
  writeFileSync(damaged, "{ half");
  expect((await run("true")).warnings).toEqual([expect.stringContaining(damaged)]);
  expect((await run("false")).history).toMatchObject({ newly_failing: ["s"], newly_passing: [] });
  const passed = await run("true");
  expect(passed.history).toMatchObject({ newly_failing: [], newly_passing: ["s"] });
  const slow = await run("true", `${2 * passed.scenarios[0].duration_ms + 1100}ms`);
  expect(slow.history.slower).toMatchObject([{ name: "s" }]);
  expect(slow.history.trend.map(({ failed }) => failed)).toEqual([0, 1, 0, 0]);
  expect([readdirSync(at(".home/reports")).length, readFileSync(damaged, "utf8")]).toEqual([4, "{ half"]);
  await cli("scenario", "report", "s.yaml", "--note", "The pause is on purpose.");
  expect(readFileSync(slow.files.md, "utf8")).toContain("**An agent's own analysis:** The pause is on purpose.");
});
