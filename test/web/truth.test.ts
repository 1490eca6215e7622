import { expect, test } from "vitest";
import { BRIEFLY, browsing } from "./browsing.ts";

const { site, palpa, show, reply } = await browsing({
  "/busy": "<p>Payment failed</p><script>onmessage = () => { for (const end = Date.now() + 7000; Date.now() < end; ); }</script>",
  "/broken": (_, response) => response.writeHead(503, { "content-type": "text/html" }).end("<h1>Down</h1>"),
});
const code = (code: string) => ({ code });

test.each([
  ["transparent", '<p style="opacity:0">Saved</p>'],
  ["clipped away", '<div style="width:99px;overflow:hidden"><p style="margin-left:200px;width:99px">Saved</p></div>'],
  ["parked off the page", '<p style="position:absolute;left:-999px">Saved</p>'],
  ["slid out of the window", '<p style="position:fixed;top:0;left:100%">Saved</p>'],
  ["cut to a speck", '<p style="position:absolute;width:1px;height:1px;overflow:hidden">Saved</p>'],
  ["folded", '<div style="height:0;overflow:hidden"><p>Saved</p></div>'],
  [
    "in a scroller in a side bar of no width",
    '<div style="width:0;overflow:hidden"><div style="overflow-y:auto"><button><p>Saved</p></button></div></div>',
  ],
  ["shrunk to nothing", '<p style="transform:scale(0)">Saved</p>'],
  ["in a menu that is squashed flat", '<ul style="transform:scaleY(0)"><li><a href="#">Saved</a></li></ul>'],
  ["a tool tip from CSS that is shrunk to nothing", "<style>p::after { content: 'Saved'; display: block; scale: 0 }</style><p></p>"],
])("what is %s is hidden, and in no snapshot or text", async (_, body) => {
  const app = await show(body);
  await app.expect("Saved", { state: "hidden", ...BRIEFLY });
  await app.expect({ text: "Saved", not: true, ...BRIEFLY });
  expect((await app.snapshot()).text).not.toContain("Saved");
});

test.each([
  ["scrolled away", '<div style="height:40px;overflow:auto"><p style="margin-top:900px">Saved</p></div>'],
  ["escaping a clip", '<div style="height:0;overflow:hidden"><p style="position:fixed;top:40px">Saved</p></div>'],
])("what is %s is visible", async (_, body) => {
  const app = await show(body);
  await app.expect("Saved", { text: "Saved", state: "visible", ...BRIEFLY });
  await app.expect({ text: "Saved", ...BRIEFLY });
  expect((await app.snapshot()).text).toContain("Saved");
});

test("a frame that does not answer proves no absence", async () => {
  const app = await show(
    `<iframe title="Pay" src="${site.other}/busy"></iframe><button onclick="frames[0].postMessage(0, '*')">Go</button>`,
  );
  await app.expect({ text: "Payment failed" });
  expect(await app.click("Go")).toMatchObject({ not_seen: [expect.stringContaining("did not answer")], changes: { went: [] } });
  await expect(app.expect({ text: "Payment failed", not: true, timeout_ms: 0 })).rejects.toMatchObject(code("inconclusive"));
});

test("a claim about a virtual list sweeps it, and puts it back", async () => {
  const app =
    await show(`<div id="port" style="height:300px;overflow:auto"><div id="rows" style="height:4000px;position:relative"></div></div><script>
    (port.onscroll = () => { const first = Math.floor(port.scrollTop / 20);
      rows.innerHTML = Array.from({ length: Math.min(18, 200 - first) }, (_, n) => '<div style="position:absolute;height:20px;top:' + 20 * (first + n) + 'px">Row ' + (first + n) + ' <button>Edit</button></div>').join("") })();
    port.scrollTop = 130</script>`);
  await expect(app.expect({ text: "Row 150", not: true, timeout_ms: 0 })).rejects.toMatchObject(code("expectation_failed"));
  await app.expect('~"Row 999"', { state: "gone" });
  await app.expect("Edit", { count: 200 });
  expect((await app.invoke({ script: "port.scrollTop" })).value).toBe(130);
});

test("a click that leads to a server's error fails, unless it expects that", async () => {
  const link = '<a href="/broken">Save</a>';
  await expect((await show(link)).click("Save")).rejects.toMatchObject({ details: { status: 503, delivered: true } });
  await (await show(link)).click("Save", { expect_status: 503 });
});

test("a drag ends at the side or the point that is asked for, beyond the fold too", async () => {
  const app = await show(
    `<p>Card</p><p style="margin-top:3000px;height:100px" onmouseup="say('at ' + Math.round(event.offsetY))">Bin</p><style>p { user-select: none }</style>`,
  );
  expect((await app.drag("Card", "Bin", { position: "after" })).note).toBe('released after text "Bin"');
  await app.expect({ matches: "at 8[789]" });
  await app.drag("Card", "Bin", { to_x: 5, to_y: 30 });
  await app.expect({ matches: "at (29|3[01])" });
});

test("keys do not follow a focus that the page takes away", async () => {
  const app = await show(`<input aria-label="User" id="user"><input aria-label="Phrase" oninput="value.length == 2 && user.focus()">`);
  await expect(app.type("Phrase", "plum-river")).rejects.toMatchObject(code("not_applied"));
  await app.expect("User", { value: "" });
});

test("a date takes typed digits, and keeps its value over one that it cannot hold", async () => {
  const app = await show('<input type="date" aria-label="Day"><input type="number" aria-label="Age" value="7">');
  expect((await app.type("Day", "03032019")).value).toBe("2019-03-03");
  for (const [name, value] of [
    ["Day", "2019-03-03"],
    ["Age", "7"],
  ]) {
    await expect(app.fill(name, "soon")).rejects.toMatchObject(code("not_applied"));
    await app.expect(name, { value });
  }
});

test("a list shows its groups, and offers no hidden option", async () => {
  const app = await show(
    `<select aria-label="Town" onchange="say(value)"><option>None<option hidden>Lost<optgroup label="Maine"><option value="me">Portland</optgroup><optgroup label="Oregon"><option value="or">Portland</optgroup></select>`,
  );
  expect((await app.snapshot()).text).toContain("None | Maine > Portland | Oregon > Portland");
  await expect(app.select("Town", "Lost", BRIEFLY)).rejects.toMatchObject(code("not_found"));
  await expect(app.select("Town", "Portland")).rejects.toMatchObject(code("ambiguous"));
  await app.select("Town", "Oregon > Portland");
  await app.expect("id=status", { text: "or" });
});

test("a submenu's parent that is a link is hovered, and not followed", async () => {
  const app = await show(
    `<style>.sub { display: none } li:hover .sub { display: block }</style><ul role="menubar"><li><a role="menuitem" href="/broken">Shop</a><div class="sub" role="menu"><a role="menuitem" onclick="say('Lamps chosen')">Lamps</a></div></li></ul>`,
  );
  await app.select({ value: "Shop > Lamps" });
  await app.expect({ text: "Lamps chosen" });
});

test("every property that read prints can be selected on", async () => {
  const app = await show('<input aria-label="Mail" name="mail" class="a b" required style="color:rgb(1, 2, 3)">');
  const { props = {} } = await app.read("Mail", { what: "props" });
  for (const [name, value] of Object.entries(props)) await app.expect(`textbox [${name}=${JSON.stringify(String(value))}]`, BRIEFLY);
  expect(Object.keys(props)).toContain("style.color");
});

test("a selection, a scroll, a canvas and the end of a long value are changes", async () => {
  await show(`<textarea aria-label="Log" id="log">${"word ".repeat(300)}</textarea><button onclick="log.value += 'THE END'">Add</button>
    <canvas aria-label="Pad" onclick="getContext('2d').fillRect(0, 0, 50, 50)"></canvas><p>Pick</p><div style="height:4000px"></div>`);
  expect(await reply("click", "Add")).toContain("THE END");
  expect(await reply("click", "Pad")).toContain("its picture changed");
  expect(await reply("press", undefined, "Control+A")).toMatch(/selected ".*Pick/);
  expect(await reply("scroll", undefined, "down 3")).toContain("scrolled");
});

test("a text is there in the case that is drawn, and in the case that is written", async () => {
  const app = await show(
    '<p>State: <span style="text-transform:uppercase">up</span></p><iframe srcdoc="<i style=text-transform:capitalize>all well"></iframe>',
  );
  for (const text of ["State: UP", "State: up", "All Well"])
    for (const in_view of [false, true]) {
      await app.expect({ text, in_view, timeout_ms: 2000 });
      await expect(app.expect({ text, in_view, not: true, timeout_ms: 0 })).rejects.toMatchObject({ code: "expectation_failed" });
    }
});

test("a row that only a sweep brings up is there in the case that is drawn", async () => {
  const app =
    await show(`<div id="port" style="height:200px;overflow:auto;text-transform:uppercase"><div id="rows" style="height:2000px;position:relative"></div></div>
    <script>(port.onscroll = () => { const first = Math.min(88, Math.floor(port.scrollTop / 20));
      rows.innerHTML = Array.from({ length: 12 }, (_, n) => \`<div style="position:absolute;height:20px;top:\${(first + n) * 20}px">order \${first + n}</div>\`).join("") })()</script>`);
  await expect(app.expect({ text: "ORDER 77", not: true, timeout_ms: 0 })).rejects.toMatchObject(code("expectation_failed"));
});

test("a terminal that paints on a canvas proves no text absent", async () => {
  const app = await show(
    '<h1>Editor</h1><div style="position:relative"><textarea style="position:absolute;opacity:0"></textarea><canvas></canvas></div>',
  );
  await expect(app.expect({ text: "error", not: true, timeout_ms: 0 })).rejects.toMatchObject({ code: "inconclusive" });
  await app.expect("heading", { text: "error", not: true });
});

test("a ref outlasts its dialog getting a title", async () => {
  const app = await show(
    `<div role="dialog"><input aria-label="Search"><button onclick="parentNode.ariaLabel = 'Settings'">Load</button></div>`,
  );
  const { ref } = (await app.find("Search")).matches[0];
  await app.click("Load");
  expect((await app.fill(ref, "tabs")).value).toBe("tabs");
});

test("open waits for a page that stays blank at first", async () => {
  site.pages["/late"] = (_, response) =>
    response
      .writeHead(200, { "content-type": "text/html" })
      .end('<body><script>setTimeout(() => document.body.append("Drawn"), 2500)</script>');
  await using app = await palpa.open(`${site.url}/late`);
  expect(app.opened.text).toContain("Drawn");
});

test("an error status with no body is told as that status", async () => {
  site.pages["/fatal"] = (_, response) => response.writeHead(500).end();
  const app = await show("");
  await expect(app.browser("goto", `${site.url}/fatal`)).rejects.toThrow(/answered 500/);
  await app.browser("goto", `${site.url}/fatal`, { expect_status: 500 });
});

test("a drag is called off if its target keeps away, though a group like that target holds both", async () => {
  const app = await show(`<div role="group" aria-label="Board" style="height:600px"><p id="card" style="user-select:none">Card</p>
    <div role="group" aria-label="Bin" id="bin" style="position:absolute;left:300px;top:100px;width:60px;height:60px"
      onpointermove="if (event.buttons) style.top = style.top === '100px' ? '400px' : '100px'">Drop</div></div>`);
  await expect(app.act({ action: "drag", target: "Card", to: 'group "Bin"' })).rejects.toThrow("kept moving away");
});

test("a selection, a caret and a format in an editor in a frame are changes", async () => {
  await show(`<button onmousedown="return false" onclick="frames[0].document.execCommand('bold')">Bold</button>
    <iframe srcdoc="<div contenteditable aria-label=Notes></div>"></iframe>`);
  await reply("type", "Notes", "Call Bob");
  expect.soft(await reply("press", undefined, "ArrowLeft")).toContain("the caret is now at 7");
  expect.soft(await reply("press", undefined, "Shift+Home")).toContain('selected "Call Bo"');
  expect.soft(await reply("click", "Bold")).toMatch(/textbox "Notes" @e\d+ was restyled/);
  expect(await reply("press", undefined, "Shift")).toContain("nothing changed");
});
