// What users stored with version 1 of each format has to open in every later release. Never edit these; add newer ones.
import { expect, test } from "vitest";
import { project } from "../support/clients.ts";
import { serve } from "../support/site.ts";

const site = await serve({
  "/who": "<h1></h1><script>document.querySelector('h1').textContent = document.cookie + ' ' + localStorage.theme</script>",
});

const cookie = { name: "user", value: "ada", domain: "127.0.0.1", path: "/", expires: -1, httpOnly: false, secure: false, sameSite: "Lax" };
const step = { index: 1, status: "passed", title: "wait 0ms", phase: "steps", duration_ms: 1, warnings: [], logs: [] };
const result = {
  name: "Old",
  status: "passed",
  tags: [],
  flaky: false,
  attempts: 1,
  duration_ms: 1,
  masked: false,
  steps: [step],
  accessibility: [],
  traces: [],
  warnings: [],
};
const started_at = "2026-01-01T00:00:00.000Z";

test("version 1 of the config, a scenario, a login, the history and a report", async () => {
  const { json, write, at } = project({
    ".home/config.yaml": `version: 1\nbase_url: ${site.url}\nscenarios_dir: kept\n`,
    ".home/kept/who.yaml": 'version: 1\nname: Who\nsteps:\n  - open: { url: /who, login: ada }\n  - expect: heading "user=ada dark"\n',
    ".home/logins/ada.json": JSON.stringify({
      version: 1,
      cookies: [cookie],
      origins: [{ origin: site.url, localStorage: [{ name: "theme", value: "dark" }] }],
    }),
    "old/report.json": JSON.stringify({
      version: 1,
      id: "20260101-000000000-0000",
      started_at,
      duration_ms: 1,
      interrupted: false,
      environment: {},
      scenarios: [result],
      warnings: [],
    }),
  });
  const scenarios = [{ name: "Who", file: at(".home/kept/who.yaml"), status: "failed", duration_ms: 900 }];
  write(".home/reports/20260101-000000000-0000/summary.json", JSON.stringify({ version: 1, started_at, folder: at("old"), scenarios }));
  expect(await json("run", "who")).toMatchObject({ scenarios: [{ status: "passed" }], history: { newly_passing: ["Who"] }, warnings: [] });
  expect((await json("report", "merge", "old")).scenarios).toEqual([result]);
});
