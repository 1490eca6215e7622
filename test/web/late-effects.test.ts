// What a page does a moment after the input, or between a press and its release.
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { WebSocketServer } from "ws";
import { BRIEFLY, browsing } from "./browsing.ts";

const { show, reply } = await browsing({
  // The delay stands for the time that a large module takes to compile, which no timer tells of.
  "/route.js": (_, response) =>
    void response.writeHead(200, { "content-type": "text/javascript" }).end("scheduler.postTask(() => say('Schedules'), { delay: 150 })"),
  "/slow": (_, response) =>
    void response
      .writeHead(200, { "content-type": "text/html" })
      .end("<body><script>scheduler.postTask(() => { document.body.innerHTML = '<h1>Orders</h1>' }, { delay: 800 })</script>"),
});

test("a click whose button moves away before the release is not done", async () => {
  const app =
    await show(`<input aria-label="Note" onblur="pad.style.height = '60px'"><div id="pad"></div><button onclick="say('Sent')">Submit</button>
    <button onpointerdown="veil.hidden = false">Open</button><div id="veil" hidden style="position:fixed;inset:0">Menu</div>`);
  await app.fill("Note", "x");
  await expect(app.click("Submit")).rejects.toMatchObject({ code: "not_applied", details: { delivered: true } });
  await app.click("Submit", { expect: "Sent" });
  await app.click("Open", { expect: "Menu" });
});

test("a reply waits for what a script does once it has loaded", async () => {
  await show(`<button onclick="import('/route.js')">Go</button>`);
  expect(await reply("click", "Go")).toContain("Schedules");
});

test("so it does for a script that has loaded by the time the page's answer is read", async () => {
  for (let lines = 0; lines < 600; lines += 50) {
    await show(`<button onclick="import('/route.js')">Go</button>${"<span>Line</span>".repeat(lines)}`);
    expect(await reply("click", "Go"), `${lines} lines`).toContain("Schedules");
  }
});

test("a new title is not yet what a script has drawn", async () => {
  await show(`<button onclick="import('/route.js').then(() => { document.title = 'Loading' })">Go</button>`);
  expect(await reply("click", "Go")).toContain("Schedules");
});

test("goto waits for a page that stays blank at first", async () => {
  const app = await show("");
  await app.browser("goto", "/slow");
  await expect(app.expect("Orders", { state: "gone", timeout_ms: 0 })).rejects.toMatchObject({ code: "expectation_failed" });
});

test("an editor goes by the label that is for its wrapper", async () => {
  const app = await show(`<div><label for="box" style="cursor:pointer">Data</label><button>Upload</button></div>
    <div id="box"><div><div contenteditable role="textbox" aria-label=""></div></div></div>`);
  expect((await app.fill("Data", "{}", BRIEFLY)).value).toBe("{}");
});

const ANSWERS_LATE = "(port) => port.onmessage = () => setTimeout(() => { port.postMessage('Saving'); port.postMessage('Saved') }, 100)";

test.each([
  ["a worker", `new Worker(URL.createObjectURL(new Blob(["(${ANSWERS_LATE})(self)"])))`],
  ["a shared worker", `new SharedWorker(URL.createObjectURL(new Blob(["onconnect = ({ ports }) => (${ANSWERS_LATE})(ports[0])"]))).port`],
  ["a WebSocket", 'Object.assign(new WebSocket(SOCKET), { postMessage(text) { this.send(text) }, onopen: () => say("Online") })'],
])("a reply waits for the answer from %s", async (kind, channel) => {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  onTestFinished(() => server.close());
  server.on("connection", (socket) => socket.on("message", () => setTimeout(() => socket.send("Saved"), 100)));
  await once(server, "listening");
  const app = await show(`<button onclick="backEnd.postMessage('save')">Save</button><button onclick="say('Ready')">Reset</button>
    <script>SOCKET = "ws://127.0.0.1:${server.address().port}"; backEnd = ${channel}; backEnd.onmessage = ({ data }) => say(data)</script>`);
  // The first answer also has to wait for the back end to start.
  if (kind === "a WebSocket") await app.expect("Online");
  await app.click("Save", { expect: "Saved" });
  await app.click("Reset");
  expect(await reply("click", "Save")).toContain("Saved");
});

test("neither a message that gets no answer nor a stream holds a reply up for good", async () => {
  const app = await show(`<button onclick="worker('').postMessage('log')">Log</button>
    <button onclick="feed = worker('onmessage = () => setTimeout(postMessage, 30, 1)'); (feed.onmessage = () => feed.postMessage(1))()">Watch</button>
    <script>worker = (source) => new Worker(URL.createObjectURL(new Blob([source])))</script>`);
  for (const button of ["Log", "Watch"]) expect((await app.click(button)).settled).toBe(true);
});

test("a timer that starts as the pointer enters is waited for, beside a poll", async () => {
  await show(`<button onmouseover="setTimeout(say, 200, 'Submenu')">Queue</button><script>setInterval(() => {}, 1)</script>`);
  expect(await reply("hover", "Queue")).toContain("Submenu");
});
