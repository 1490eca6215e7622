import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { BRIEFLY, browsing } from "./browsing.ts";

const { show, site, palpa } = await browsing({
  "/api/orders/7": (request, response) =>
    void response
      .writeHead(request.method === "POST" ? 201 : 200, { "set-cookie": "sid=crumb" })
      .end(`{"token":"issued","pad":"${"x".repeat(50_000)}"}`),
  "/never": () => {},
  "/facts": `<meta name="viewport" content="width=device-width"><p id="facts"></p><button onclick="setTimeout(() => say('Later'), 200)">Wait</button><script>facts.textContent = [innerWidth, navigator.maxTouchPoints > 0, matchMedia("(prefers-color-scheme: dark)").matches,
    navigator.language, Intl.DateTimeFormat().resolvedOptions().timeZone, new Date().toISOString()].join(" ")</script>`,
  "/session": `<button onclick="sessionStorage.user = 'Ada'">In</button><button onclick="sessionStorage.clear()">Out</button><script>document.write("User " + sessionStorage.user)</script>`,
});
const send = (method: string) =>
  `<button onclick="fetch('/api/orders/7?page=2', { method: '${method}', headers: { authorization: 'Bearer abcdef' }, body: ${method === "GET" ? "null" : "'item=red+lamp&password=hush'"} }).then((reply) => say('Got ' + reply.status), () => say('Failed'))">${method}</button>`;
const request = { event: "request", ...BRIEFLY };

test("a request is expected by its URL, method, status, count and body, since the last action", async () => {
  const app = await show(`${send("POST")}<button>Idle</button>`);
  await app.click("POST");
  await app.expect({ ...request, url: "/api/orders", method: "post", status: 201, count: 1, text: "red lamp" });
  await app.expect({ ...request, url: "**/orders/*", matches: "item=\\w+" });
  await app.expect({ ...request, method: "DELETE", not: true });
  for (const wrong of [{ url: "**/api/*" }, { method: "GET" }, { status: 200 }, { count: 2 }, { text: "blue" }, { not: true }])
    await expect(app.expect({ ...request, ...wrong })).rejects.toMatchObject({
      code: "expectation_failed",
      message: expect.stringMatching(/^(?!.*hush).*201 POST .*orders\/7/s),
    });
  await app.click("Idle");
  await app.expect({ ...request, count: 0 });
  await expect(app.expect({ text: "Got", status: 201 })).rejects.toMatchObject({ code: "bad_input" });
});

test("a request with no answer yet proves nothing about its status", async () => {
  const app = await show(`<button onclick="new EventSource('/never')">Go</button>`);
  await app.click("Go");
  await app.expect({ event: "request", url: "/never" });
  await expect(app.expect({ ...request, status: 500, not: true })).rejects.toMatchObject({ code: "inconclusive" });
});

test("the log lists requests, and shows one masked and bounded", async () => {
  const app = await show(send("POST"));
  await app.click("POST");
  const last = (await app.logs()).entries.at(-1);
  expect(last?.text).toBe(`201 POST ${site.url}/api/orders/7?page=2`);
  const { text } = await palpa.reply("logs", { app: app.name, request: last?.request });
  expect(text).toMatch(/authorization: "••••".*item=red\+lamp&password=••••.*set-cookie: "••••".*50027 bytes/s);
  expect(text).not.toMatch(/abcdef|hush|crumb|issued/);
  expect(text.length).toBeLessThan(9000);
  await expect(app.logs({ request: 99_999 })).rejects.toMatchObject({ code: "not_found" });
});

test("a mock answers one method, late or not at all, and the network can be off", async () => {
  const app = await show(send("GET") + send("POST"));
  await app.browser("mock", "**/api/**", { method: "post", abort: true });
  await app.click("POST", { expect: "Failed" });
  await app.click("GET", { expect: "Got 200" });
  await app.browser("mock", "**/api/**", { status: 418, delay_ms: 700 });
  await app.click("POST", { expect: "Failed" });
  const before = Date.now();
  await app.click("GET", { expect: "Got 418" });
  expect(Date.now() - before).toBeGreaterThanOrEqual(700);
  expect((await app.browser("unmock")).note).toBe("2 mocks removed");
  await app.browser("offline");
  await app.click("GET", { expect: "Failed" });
  await app.browser("online");
  await app.click("GET", { expect: "Got 200" });
});

test("each app has its own device, colours, language, time zone and clock", async () => {
  const url = `${site.url}/facts`;
  await using phone = await palpa.open({
    url,
    device: "pixel 7",
    color_scheme: "dark",
    locale: "de-DE",
    timezone: "Asia/Tokyo",
    clock: "2031-02-03T09:00",
  });
  await phone.expect({ text: "412 true true de-DE Asia/Tokyo 2031-02-03T00:0", ...BRIEFLY });
  await phone.click("Wait");
  await phone.expect({ text: "Later", timeout_ms: 0 });
  await using desk = await palpa.open({ url, timezone: "America/New_York" });
  await desk.expect({ text: "1280 false false en-US America/New_York", ...BRIEFLY });
  await expect(palpa.open({ url, device: "Pixle 7" })).rejects.toMatchObject({
    code: "bad_input",
    message: expect.stringContaining("Pixel 7"),
  });
  await expect(palpa.open({ url, clock: "2031-02-30" })).rejects.toMatchObject({ code: "bad_input" });
});

test("a saved login has sessionStorage until the page clears it, and an older file still loads", async () => {
  const [url, login] = [`${site.url}/session`, join(process.env.PALPA_HOME ?? "", "session.json")];
  await using first = await palpa.open({ url });
  await first.click("In");
  await first.browser("save_login", login);
  await using second = await palpa.open({ url, login });
  await second.expect({ text: "User Ada", ...BRIEFLY });
  await second.click("Out");
  await second.browser("reload");
  await second.expect({ text: "User undefined", ...BRIEFLY });
  const { sessionStorage, ...older } = JSON.parse(readFileSync(login, "utf8"));
  writeFileSync(login, JSON.stringify(older));
  await second.browser("load_login", login);
});

test("a whole screenshot has all of a page or a scroller, and leaves it scrolled as it was", async () => {
  const stripes = '<div style="height:1000px;background:red"></div><div style="height:50px;background:blue"></div>';
  const app = await show(
    `<div id="box" style="width:200px;height:300px;overflow:auto">${stripes}</div>${stripes}<script>box.scrollTop = 40</script>`,
  );
  for (const [target, y, least] of [
    ["id=box", 0.98, 1050],
    [undefined, 0.94, 1100],
  ] as const) {
    const { data = "", height } = await app.screenshot({ target, whole: true });
    const spot = { left: 50, top: Math.round(height * y), width: 1, height: 1 };
    expect(height).toBeGreaterThanOrEqual(least);
    expect([...(await sharp(Buffer.from(data, "base64")).extract(spot).raw().toBuffer())].slice(0, 3)).toEqual([0, 0, 255]);
  }
  expect((await app.invoke({ script: "[box.scrollTop, scrollY]" })).value).toEqual([40, 0]);
});
