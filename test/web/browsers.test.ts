import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test, vi } from "vitest";
import { installedChromium } from "../../src/drivers/web/browsers.ts";
import { Palpa } from "../../src/index.ts";
import { descendantsOf, isAlive } from "../support/processes.ts";
import { html, serve } from "../support/site.ts";

const home = process.env.PALPA_HOME ?? "";
const executablePath = installedChromium({ env: process.env, cwd: "." });
const site = await serve({
  "/": `<button onclick="say('Clicked')">Go</button><button onclick="for (;;);">Loop</button>`,
  "/login": `<script>document.cookie = "user=ada; max-age=9999"; localStorage.theme = "dark"</script>`,
  "/store": `<button onclick="users('readwrite').put('Ada', 1).onsuccess = show">Log in</button><script>
    const opening = indexedDB.open("app"), users = (mode) => opening.result.transaction("users", mode).objectStore("users");
    const show = () => (users().get(1).onsuccess = ({ target }) => say("User " + target.result));
    opening.onupgradeneeded = () => opening.result.createObjectStore("users");
    opening.onsuccess = show</script>`,
  "/who": `<h1></h1><script>document.querySelector("h1").textContent = (document.cookie || "nobody") + " " + localStorage.theme</script>`,
  "/self": `<h1></h1><script>document.querySelector("h1").textContent = [navigator.webdriver, /Headless/.test(navigator.userAgent), innerWidth].join(" ")</script>`,
  "/guarded": ({ headers }, response) =>
    void (headers.authorization === `Basic ${btoa("ada:a:b")}`
      ? response.end("let in")
      : response.writeHead(401, { "www-authenticate": "Basic" }).end("no")),
  "/proxied": ({ url }, response) => void response.end(`asked for ${url}`),
});

function session(settings = {}, options = {}) {
  const palpa = new Palpa({ settings: { timeout_ms: 15_000, hang_ms: 20_000, open_timeout_ms: 80_000, ...settings }, ...options });
  onTestFinished(() => palpa.close());
  return palpa;
}

test("a login is loaded while the page has its database open", async () => {
  const palpa = session({ open_timeout_ms: 20_000 });
  const [first, second] = [await palpa.open(`${site.url}/store`), await palpa.open(`${site.url}/store`)];
  await first.click("Log in", { expect: "User Ada" });
  await first.browser("save_login", join(home, "stored.json"));
  await second.expect({ text: "User undefined" });
  await second.browser("load_login", join(home, "stored.json"));
  await second.browser("reload");
  await second.expect({ text: "User Ada" });
});

test("a login is saved for its owner alone, loaded, and forgotten by reset", async () => {
  const palpa = session();
  const app = await palpa.open(`${site.url}/login`);
  await app.browser("save_login", "ada");
  expect(statSync(join(home, "logins/ada.json")).mode & 0o777).toBe(0o600);
  expect(await app.browser("list_logins")).toMatchObject({ logins: ["ada"] });
  await app.browser("reset");
  expect((await app.browser("goto", `${site.url}/who`)).changes.snapshot).toContain("nobody undefined");
  await app.browser("load_login", "ada");
  await app.browser("reload");
  await app.expect("user=ada dark");
  expect((await palpa.open({ url: `${site.url}/who`, login: "ada" })).opened.text).toContain("user=ada dark");
  expect((await palpa.open(`${site.url}/who`)).opened.text).toContain("nobody");

  writeFileSync(join(home, "logins/broken.json"), "{ half");
  for (const action of ["load_login", "save_login"])
    await expect(app.browser(action, "broken")).rejects.toMatchObject({
      code: "bad_input",
      message: expect.stringContaining("broken.json is damaged"),
    });
  expect(readFileSync(join(home, "logins/broken.json"), "utf8")).toBe("{ half");
});

test("a headed browser's profile lasts, and says when it is in use", async () => {
  const palpa = session();
  const own = { profile: "work", headed: true, display: "private" };
  const first = await palpa.open({ url: `${site.url}/login`, ...own });
  await expect(palpa.open({ url: site.url, ...own })).rejects.toMatchObject({ code: "denied", message: expect.stringContaining("in use") });
  await first.close();
  expect((await palpa.open({ url: `${site.url}/who`, ...own })).opened.text).toContain("user=ada dark");
});

test("viewport, credentials, a proxy, certificates and hiding automation are settings", async () => {
  const [key, cert] = [join(home, "key.pem"), join(home, "cert.pem")];
  execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test", "-keyout", key, "-out", cert], {
    stdio: "ignore",
  });
  const secure = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (_, response) => response.end(html("secured")));
  await once(secure.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void secure.close().closeAllConnections());
  const secureUrl = `https://127.0.0.1:${secure.address().port}/`;

  const plain = await session().open(`${site.url}/self`);
  await plain.expect("true true 1280");
  await expect(plain.browser("goto", `${site.url}/guarded`)).rejects.toThrow(/http_credentials/);
  await expect(plain.browser("goto", secureUrl)).rejects.toThrow(/ignore_certificate_errors/);

  const app = await session({ http_credentials: "ada:a:b", ignore_certificate_errors: true, hide_automation: true }).open({
    url: `${site.url}/self`,
    viewport: "500x400",
  });
  await app.expect("false false 500");
  expect((await app.browser("goto", `${site.url}/guarded`)).changes.snapshot).toContain("let in");
  expect((await app.browser("goto", secureUrl)).changes.snapshot).toContain("secured");
  expect((await session({ proxy: site.url }).open(`${site.other}/proxied`)).opened.text).toContain(`asked for ${site.other}/proxied`);
});

test("a browser that palpa attached to over CDP keeps its tab, and goes on", async () => {
  const profile = mkdtempSync(join(home, "profile-"));
  const flags = [
    "--headless",
    "--no-sandbox",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--remote-debugging-port=0",
  ];
  const browser = spawn(executablePath, [...flags, `--user-data-dir=${profile}`, site.url], { stdio: "ignore", detached: true });
  onTestFinished(() => void process.kill(-browser.pid, "SIGKILL"));
  const connect = await vi.waitFor(() => /^\d+/.exec(readFileSync(join(profile, "DevToolsActivePort"), "utf8"))[0], 60_000);
  const app = await session().open({ connect });
  await app.click("Go");
  await expect(app.browser("reset")).rejects.toMatchObject({ code: "denied" });
  expect(await app.close()).toMatchObject({ ended: false });
  const watcher = await session({}, { readOnly: true }).open({ connect });
  await watcher.expect({ text: "Clicked" });
  await expect(watcher.click("Go")).rejects.toMatchObject({ code: "denied" });
});

test("a Playwright server is used, and goes on", async () => {
  const server = await chromium.launchServer({ executablePath, host: "127.0.0.1" });
  onTestFinished(() => server.kill());
  const app = await session().open({ connect: server.wsEndpoint(), url: site.url });
  expect((await app.click("Go")).changes.changed.join()).toContain("Clicked");
  await app.close();
  expect(isAlive(server.process().pid)).toBe(true);
});

test("the features that palpa turns off include all that Playwright does", async () => {
  const { pid } = (await session().open(site.url)).opened;
  const lists = [...readFileSync(`/proc/${pid}/cmdline`, "utf8").matchAll(/--disable-features=([\w,]+)/g)].map(([, list]) =>
    list.split(","),
  );
  expect(lists.length).toBeGreaterThan(1);
  expect(lists.at(-1)).toEqual(expect.arrayContaining(lists.at(-2)));
});

test("a browser that is not there is told, with the command that gets it", async () => {
  await expect(session({ browser: "no-such-browser" }).open(site.url)).rejects.toMatchObject({ code: "missing_dependency" });
  const { checks } = await session({ browser: "msedge" }, { env: { PATH: home }, only: ["web"] }).call("doctor", {});
  if (!installedChromium({ env: { PATH: home }, cwd: "." }, "msedge"))
    expect(checks.at(-1)).toMatchObject({ ok: false, cure: expect.stringMatching(/^npx playwright-core@\S+ install msedge$/) });
  else expect(checks.at(-1)?.ok).toBe(true);
});

test("a page that floods its console still answers, as the others do, and the log says what was left out", async () => {
  site.pages["/flood"] =
    `<button onclick="say('Clicked')">Go</button><script>setInterval(() => { for (let n = 0; n < 500; n++) console.log("line", { n }) })</script>`;
  const palpa = session();
  const other = await palpa.open(site.url);
  const flood = await palpa.open(`${site.url}/flood`);
  await expect
    .poll(async () => (await flood.logs({ level: "warning" })).entries[0]?.text, { timeout: 60_000 })
    .toMatch(/left out \d+ console messages/);
  for (const app of [flood, other]) await app.click("Go", { expect: "Clicked" });
});

test("a page in a loop is told and the others go on; so is a browser that is stopped or killed", async () => {
  const palpa = session({ hang_ms: 5000, timeout_ms: 5000 });
  const [looping, other] = [await palpa.open(site.url), await palpa.open(site.url)];
  const stuck = expect(looping.click("Loop")).rejects.toMatchObject({ code: "app_hung" });
  await other.click("Go", { expect: "Clicked" });
  await stuck;
  await looping.close();

  const pid = other.opened.pid ?? 0;
  const family = [pid, ...descendantsOf(pid)];
  process.kill(pid, "SIGSTOP");
  await expect(other.snapshot()).rejects.toMatchObject({ code: "app_hung", message: expect.stringMatching(/stopped/) });
  await other.close();
  await vi.waitFor(() => expect(family.filter(isAlive)).toEqual([]), 10_000);

  const doomed = await palpa.open(site.url);
  const waiting = expect(doomed.click("Go", { expect: "never there", timeout_ms: 60_000 })).rejects.toMatchObject({ code: "app_gone" });
  process.kill(doomed.opened.pid ?? 0, "SIGKILL");
  await waiting;
  await (await palpa.open(site.url)).click("Go", { expect: "Clicked" });
});
