import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BRIEFLY, browsing } from "./browsing.ts";

const { show, site, reply, palpa } = await browsing({
  "/next": "<h1>Next page</h1><button onclick='window.close()'>Leave</button>",
  "/slow": (_, response) => void setTimeout(() => response.end("late answer"), 600),
  "/never": () => {},
  "/file": (_, response) => void response.writeHead(200, { "content-disposition": 'attachment; filename="report.csv"' }).end("a,b\n"),
});

test("a click's reply waits for its request, its debounce and its navigation", async () => {
  await show(`<button onclick="setTimeout(async () => say(await (await fetch('/slow')).text()), 200)">Load</button><a href="/next">On</a>`);
  expect(await reply("click", "Load")).toMatch(/~ text "late answer" \(was "Ready"\)$/);
  expect(await reply("click", "On")).toMatch(/\/next\nheading "Next page"/);
});

test.each(["request.onload = handle", "request.onreadystatechange = handle", "request.addEventListener('readystatechange', handle)"])(
  "a request that follows an XMLHttpRequest is waited for, beside a poll: %s",
  async (listening) => {
    await show(`<button onclick="get(() => get(say))">Log in</button><script>setInterval(() => {}, 20);
    function get(then) { const request = new XMLHttpRequest(), handle = () => request.readyState === 4 && then(request.response);
      ${listening}; request.open("GET", "/slow"); request.send() }</script>`);
    expect(await reply("click", "Log in")).toContain("late answer");
  },
);

test("a poll that was running before is not waited for, and an endless change is told", async () => {
  const app = await show(`<button onclick="say('Done')">Quick</button><button onclick="setInterval(() => say(++window.n), 30)">Spin</button>
    <script>window.n = 0; fetch("/never"); (function tick() { setTimeout(tick, 50) })()</script>`);
  expect((await app.click("Quick")).settled).toBe(true);
  expect(await reply("click", "Spin")).toContain("still changing");
});

test("a page that is still loading its parts when it is first shown says so", async () => {
  site.pages["/parts"] = `<script>let n = 0; setInterval(() => say("Part " + ++n), 30)</script>`;
  const { text } = await palpa.reply("open", { url: `${site.url}/parts`, as: "parts" });
  await palpa.call("close", { app: "parts" });
  expect(text).toContain("still changing");
});

test("a handler that throws, a console error and a failed request are counted and logged", async () => {
  const app = await show(
    `<button onclick="console.error('bad state'); fetch('/missing'); fetch('${site.other}/ad', { mode: 'no-cors' }); null.x">Break</button>`,
  );
  const text = await reply("click", "Break");
  expect(text).toMatch(/app error: "TypeError: Cannot read properties of null/);
  expect(text).toMatch(/1 console error, .*2 network errors/);
  await app.expect({ event: "app_error" });
  expect((await app.logs({ source: "network", same_origin: true })).entries.map((entry) => entry.text)).toEqual([
    `404 GET ${site.url}/missing`,
  ]);
});

test("native dialogs show as nodes, block the page, and are answered", async () => {
  const app = await show(
    `<button onclick="say('Sure: ' + confirm('Really?'))">Ask</button><button onclick="say('Hi ' + prompt('Who?'))">Greet</button>`,
  );
  expect(await reply("click", "Ask")).toMatch(/\+ dialog "Really\?" @e\d+ modal\n\+ {3}button "OK"/);
  await expect(app.click("Greet", BRIEFLY)).rejects.toMatchObject({ code: "dialog_open" });
  await expect(app.screenshot()).rejects.toMatchObject({ code: "dialog_open" });
  await app.click("Cancel");
  await app.expect({ text: "Sure: false" });
  await app.click("Greet");
  await app.accept("Ada");
  await app.expect({ text: "Hi Ada" });
});

test("a dialog from a timer, or from loading, freezes nothing", async () => {
  const app = await show(`<script>alert("At once"); setTimeout(() => { alert("Later"); say("Went on") }, 700)</script>`);
  expect((await app.snapshot()).text).toContain('alertdialog "At once"');
  await app.accept();
  await app.expect('dialog "Later"');
  await app.accept();
  await app.expect({ text: "Went on" });
});

test("a popup is followed, and left when it closes", async () => {
  const app = await show(`<button onclick="window.open('/next')">Pop</button><a href="/next" target="_blank">Tab</a>`);
  expect(await reply("click", "Pop")).toMatch(/popup: ".*\/next"[\s\S]*heading "Next page"/);
  await app.expect({ event: "popup", url: "/next" });
  expect(await reply("click", "Leave")).toContain('button "Pop"');
  await app.click("Tab");
  const { windows } = await app.window("list");
  expect(windows.map(({ states }) => states)).toEqual([[], ["active"]]);
  await app.window("focus", windows[0].ref);
  await app.expect("Pop");
  await app.window("close", windows[1].ref);
  expect((await app.window("list")).windows).toHaveLength(1);
});

test("a URL may be a glob or have letters that the browser escapes, and a regular expression is refused", async () => {
  const app = await show(`<a href="/next" target="_blank">Tab</a><script>history.replaceState(0, "", "/städte/7?tab=2#top")</script>`);
  for (const url of ["**/städte/*", "/städte/7"])
    await expect.soft(app.expect({ url, not: true, ...BRIEFLY })).rejects.toMatchObject({ code: "expectation_failed" });
  await app.expect({ url: "**/städte", not: true });
  for (const url of ["/7\\?", ".*tab", "/top$/", "^http"])
    await expect.soft(app.expect({ url, not: true, ...BRIEFLY })).rejects.toThrow(/no regular expression/);
  await app.click("Tab");
  await app.expect({ event: "popup", url: "**/next", ...BRIEFLY });
  await app.window("close");
});

test("downloads are saved and told", async () => {
  const app = await show(`<a href="/file">Served</a>
    <button onclick="Object.assign(document.createElement('a'), { href: window.URL.createObjectURL(new Blob(['made here'])), download: 'own.txt' }).click()">Made</button>`);
  const [served] = (await app.click("Served")).events;
  expect([served.text, served.bytes, readFileSync(served.path ?? "", "utf8")]).toEqual(["report.csv", 4, "a,b\n"]);
  expect(await reply("click", "Made")).toContain('download: "own.txt", 9 bytes');
  await expect(app.expect({ event: "download", min_bytes: 10, ...BRIEFLY })).rejects.toMatchObject({ code: "expectation_failed" });
});

test("back, forward and reload; a bad status fails unless expected; a page that never idles does not", async () => {
  const app = await show(`<h1>First</h1><script>fetch("/never")</script>`);
  const first = (await app.snapshot()).url;
  await app.browser("goto", "/next");
  expect((await app.browser("back")).changes.snapshot).toContain("First");
  await app.browser("forward");
  await app.browser("reload");
  await app.expect({ url: "/next" });
  await expect(app.browser("goto", "/gone")).rejects.toMatchObject({ code: "expectation_failed", message: expect.stringContaining("404") });
  await app.browser("goto", "/gone", { expect_status: 404 });
  await expect(app.browser("goto", "/next", { expect_status: 404 })).rejects.toMatchObject({ code: "expectation_failed" });
  await app.browser("goto", first ?? "", { wait_until: "networkidle" });
  await app.expect("First");
});

test("a mock answers until it is removed", async () => {
  const app = await show(`<button onclick="fetch('/slow').then((reply) => reply.text()).then(say)">Load</button>`);
  await app.browser("mock", "**/slow", { body: "mocked answer" });
  expect(await reply("click", "Load")).toContain("mocked answer");
  await app.browser("unmock");
  expect(await reply("click", "Load")).toContain('text "late answer"');
});

test("a cookie banner is named when it covers a target, and dismissed", async () => {
  const app = await show(`<button onclick="say('Bought')">Buy</button>
    <div class="cookie-wall" style="position:fixed;inset:0;background:#fff">We use cookies <button>Accept all</button><button onclick="this.parentNode.remove()">Reject all</button></div>`);
  await expect(app.click("Buy", BRIEFLY)).rejects.toMatchObject({
    code: "covered",
    message: expect.stringMatching(/Reject all.*dismiss_banners/),
  });
  await app.browser("dismiss_banners");
  expect(await reply("click", "Buy")).toContain("Bought");
});

test("an address that does not answer is told, and leaves no app behind", async () => {
  site.pages["/drop"] = (request) => void request.socket.destroy();
  await expect(palpa.open({ url: `${site.url}/drop`, as: "dropped" })).rejects.toMatchObject({
    code: "not_found",
    message: expect.stringContaining("ERR_EMPTY_RESPONSE"),
  });
  await expect(palpa.call("snapshot", { app: "dropped" })).rejects.toMatchObject({ code: "bad_input" });
});
