import { execFile } from "node:child_process";
import { chmodSync, cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { Palpa } from "../../src/index.ts";
import { folderWith, project } from "../support/clients.ts";
import { serve } from "../support/site.ts";

const asked: string[] = [];
const given = new Set<string>();
const guarded = (body: () => string) => (request, response) => {
  const { host, authorization } = request.headers;
  asked.push(`${host}${request.url}`);
  if (authorization) given.add(`http://${host}`);
  response.writeHead(authorization ? 200 : 401, { "content-type": "text/html", "www-authenticate": "Basic realm=x" }).end(body());
};
const site = await serve({
  "/": guarded(() => `<h1>Staging</h1><img alt="x" src="${site.other}/inner?image"><iframe src="${site.other}/inner?frame"></iframe>`),
  "/inner": guarded(() => ""),
  "/away": (_, response) => void response.writeHead(302, { location: `${site.other}/inner?redirect` }).end(),
});

test.each([undefined, site.url])("HTTP credentials go to one origin only (base_url: %s)", async (base_url) => {
  given.clear();
  asked.length = 0;
  await using palpa = new Palpa({ settings: { http_credentials: "ada:Sup3rS3cret", base_url } });
  const app = await palpa.open({ driver: "web" });
  if (base_url) await app.browser("goto", `${site.other}/inner?first`).catch(() => {});
  await app.browser("goto", site.url);
  await app.expect({ text: "Staging" });
  for (const url of [`${site.url}/away`, `${site.other}/inner?later`]) await expect(app.browser("goto", url)).rejects.toThrow(/401|AUTH/);
  await expect(palpa.open(`${site.other}/inner?opened`)).rejects.toThrow(/401|AUTH/);
  for (const way of ["image", "frame", "redirect", "later", "opened"]) expect(asked).toContain(`localhost:${site.port}/inner?${way}`);
  expect([...given]).toEqual([site.url]);
});

test("Chromium has its sandbox for a user who is not root, and the reply says so where it has none", async () => {
  // A copy, since that user may not be able to reach the checkout.
  const folder = mkdtempSync(join(tmpdir(), "palpa-sandbox-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  chmodSync(folder, 0o777);
  for (const name of ["dist", "package.json", "node_modules/playwright-core"])
    cpSync(resolve(name), join(folder, name), { recursive: true });
  writeFileSync(
    join(folder, "look.mjs"),
    `import { readFileSync } from "node:fs"; import { open } from "./dist/index.js";
     const { opened } = await open("about:blank");
     console.log(JSON.stringify({ warning: opened.warning, off: readFileSync("/proc/" + opened.pid + "/cmdline", "utf8").includes("--no-sandbox") }));`,
  );
  const isRoot = process.getuid() === 0;
  const options = { cwd: folder, env: { PATH: process.env.PATH, HOME: folder }, ...(isRoot && { uid: 65534, gid: 65534 }) };
  const look = async (env = {}) =>
    JSON.parse((await promisify(execFile)(process.execPath, ["look.mjs"], { ...options, env: { ...options.env, ...env } })).stdout);
  expect(await look()).toEqual({ off: false });
  const PALPA_BROWSER = join(folder, "confined");
  writeFileSync(PALPA_BROWSER, '#!/bin/sh\nexec chromium --disable-namespace-sandbox --disable-setuid-sandbox "$@"', { mode: 0o755 });
  expect(await look({ PALPA_BROWSER })).toEqual({ off: true, warning: expect.stringContaining("cannot start on this system") });
  if (isRoot) expect((await project().cli("open", "about:blank")).stdout).toContain("warning: Chromium runs without its sandbox");
});

test("a limited server reads files only inside its roots, by their real path", async () => {
  const outside = folderWith({ "private.html": "<p>Diary</p>", "s.yaml": "- snapshot: {}" }).cwd;
  const diary = pathToFileURL(join(outside, "private.html")).href;
  const { mcp, at } = project({
    "page.html": `<iframe src="${diary}"></iframe><a href="${diary}">Away</a><input type="file" aria-label="File">`,
    "includes.yaml": `- include: ${join(outside, "s.yaml")}`,
    ".home/logins/ada.json": '{"cookies":[],"origins":[]}',
  });
  symlinkSync(join(outside, "private.html"), at("link.html"));
  const { ok, call } = await mcp(["--only", "web"]);
  expect(await ok("open", { url: "page.html", login: "ada" })).not.toContain("Diary");
  await ok("act", { action: "upload", target: "File", value: "page.html" });
  for (const [name, input] of [
    ["open", { url: diary }],
    ["open", { url: "link.html" }],
    ["open", { url: ".home/logins/ada.json" }],
    ["browser", { action: "goto", value: `view-source:${diary}` }],
    ["browser", { action: "load_login", value: join(outside, "login.json") }],
    ["act", { action: "upload", target: "File", value: "link.html" }],
    ["run", { scenario: join(outside, "s.yaml") }],
    ["run", { scenario: "includes.yaml" }],
    ["run", { steps: `- open: ${diary}` }],
    ["scenario", { action: "show", name: join(outside, "s.yaml") }],
  ])
    expect((await call(name, input)).text).toMatch(/error denied: This server may not read/);
  expect((await call("act", { action: "click", target: "Away" })).text).toMatch(/denied/);
  expect(await ok("read")).not.toContain("Diary");

  const wider = await mcp(["--only", "web", "--file-roots", outside]);
  expect(await wider.ok("open", { url: diary })).toContain("Diary");
  expect(readFileSync(at("link.html"), "utf8")).toContain("Diary");
});
