// What a page does a moment after the input, or between a press and its release.
import { expect, test } from "vitest";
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
