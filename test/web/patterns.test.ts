// The patterns of the ARIA Authoring Practices, each by one call.
import { expect, test } from "vitest";
import { project } from "../support/clients.ts";
import { BRIEFLY, browsing } from "./browsing.ts";

const { show, site } = await browsing();

const STEPPER = `<script>function step(event, size, keys = { ArrowUp: 1, ArrowDown: -1, PageUp: 10, PageDown: -10 }) {
  const { target } = event, next = +(+target.ariaValueNow + size * (keys[event.key] ?? 0)).toFixed(2);
  if (next >= target.ariaValueMin && next <= target.ariaValueMax) say("At " + (target.ariaValueNow = next));
}</script>`;
const range = (min: number, now: number, max: number) =>
  `tabindex="0" aria-label="Level" aria-valuemin="${min}" aria-valuenow="${now}" aria-valuemax="${max}"`;

test.each([
  ["a spin button that is a div", "4", `<div role="spinbutton" ${range(1, 9, 31)} onkeydown="step(event, 1)">day</div>`],
  [
    "an SVG slider with a fractional step",
    "25.3",
    `<svg><g role="slider" ${range(10, 20, 38)} onkeydown="step(event, 0.1)"><rect width="20" height="20" /></g></svg>`,
  ],
  [
    "a slider that takes only left and right",
    "3",
    `<div role="slider" ${range(0, 0, 9)} onkeydown="step(event, 1, { ArrowRight: 1, ArrowLeft: -1 })">o</div>`,
  ],
])("fill steps %s, and refuses what is beyond its limits", async (_, value, body) => {
  const app = await show(STEPPER + body);
  await app.fill("Level", value);
  await expect(app.fill("Level", "400")).rejects.toMatchObject({ code: "not_applied" });
  await app.expect("id=status", { matches: `^At ${value}$`, ...BRIEFLY });
});

test("fill takes a value in words, and puts back one that is between two steps", async () => {
  const app = await show(
    `${STEPPER}<div role="spinbutton" ${range(0, 2, 2)} aria-valuetext="June" onkeydown="step(event, 1); ariaValueText = ['April', 'May', 'June'][ariaValueNow]">month</div>`,
  );
  await app.fill("Level", "April");
  await expect(app.fill("Level", "1.5")).rejects.toMatchObject({ code: "not_applied" });
  await app.expect({ text: "At 0", ...BRIEFLY });
});

test("check works a toggle button", async () => {
  const app = await show(`<button aria-pressed="false" onclick="say('Muted ' + (ariaPressed = ariaPressed != 'true'))">Mute</button>`);
  await app.check("Mute", { expect: "Muted true" });
  await app.expect("Mute", { state: "checked", ...BRIEFLY });
  await app.uncheck("Mute", { expect: "Muted false" });
  expect((await app.uncheck("Mute")).note).toBe("already unchecked");
});

test("select chooses in a combo box with a grid, with inline completion, and with a datalist", async () => {
  const app = await show(`<input id="veg" role="combobox" aria-label="Veg" aria-haspopup="grid" aria-expanded="false" aria-controls="grid"
      onkeyup="ariaExpanded = !(grid.hidden = !'leek'.startsWith(value.toLowerCase()))"><table><tr><td>Leek<td>Other</table>
    <div id="grid" role="grid" hidden><div role="row" onclick="say('Chose ' + (veg.value = 'Leek')); veg.ariaExpanded = !(grid.hidden = true)"><span role="gridcell">Leek</span> <span role="gridcell">Green</span></div></div>
    <input role="combobox" aria-label="State" aria-autocomplete="inline"><input aria-label="Town" list="towns"><datalist id="towns"><option value="Oslo"></datalist>`);
  await app.select("Veg", "Leek", { expect: "Chose Leek" });
  expect((await app.select("State", "Ohio")).value).toBe("Ohio");
  expect((await app.select("Town", "oslo")).value).toBe("Oslo");
  await expect(app.select("Town", "Rome")).rejects.toMatchObject({ code: "not_found" });
});

test("a row of a tree grid and a branch that is a link open by their keys", async () => {
  const keys = `tabindex="0" aria-expanded="false" onkeydown="say(textContent + (ariaExpanded = event.key == 'ArrowRight'))"`;
  const app = await show(
    `<table role="treegrid"><tr ${keys}><td>Mail</table><div role="tree"><a role="treeitem" href="/away" ${keys}>About</a></div>`,
  );
  await app.expand('row "Mail"', { expect: "Mailtrue" });
  await app.collapse('row "Mail"', { expect: "Mailfalse" });
  await app.expand("About", { expect: "Abouttrue" });
});

test("select follows a path through items with no role, and menus that open under the pointer", async () => {
  const app = await show(`<style>.drop ul { display: none } .drop:hover > ul { display: block }</style>
    <ul role="menubar"><li aria-haspopup="true" onclick="sub.hidden = false">File</li></ul><ul role="menu" id="sub" hidden><li tabindex="0" onclick="say('Noted')">Note</li></ul>
    <div class="drop"><span>Shop</span><ul><li class="drop"><a href="/away">Lamps</a><ul><li><a href="#" onclick="say('Lit')">Desk</a></ul></ul></div>`);
  await app.select({ value: "File > Note", expect: "Noted" });
  await app.select({ value: "Shop > Lamps > Desk", expect: "Lit" });
});

test("select follows a path through items that the pointer opens, and that a click would then shut", async () => {
  const item = (name: string, inside: string) => `<li role="none"><a role="menuitem" href="#" aria-haspopup="true" aria-expanded="false"
    onpointerover="bar.matches(':focus-within') && turn(this, true)" onclick="turn(this, ariaExpanded != 'true')">${name}</a>
    <ul role="menu" hidden>${inside}</ul></li>`;
  const app = await show(`<script>turn = (item, open) => { item.ariaExpanded = open; item.nextElementSibling.hidden = !open }</script>
    <ul role="menubar" id="bar">${item("About", item("Facts", `<li role="menuitem" onclick="say('Old')">History</li>`))}</ul>`);
  await app.select({ value: "About > Facts > History", expect: "Old", timeout_ms: 3000 });
});

test("an option of a native select is clicked once its list is open", async () => {
  const app = await show(`<label>Plan <select onchange="say('Chose ' + value)"><option>Basic<option>Plus</select></label>`);
  await expect(app.click('option "Plus"', BRIEFLY)).rejects.toMatchObject({ code: "hidden" });
  await app.click("Plan");
  await app.click('option "Plus"', { expect: "Chose Plus" });
  await app.expect('option "Basic"', { state: "hidden", ...BRIEFLY });
});

test("a code editor gets pasted text, which it does not close or indent", async () => {
  const app =
    await show(`<div style="position:relative;height:99px"><textarea aria-label="Code" style="position:absolute;width:2px;padding:0;border:0"
    oninput="drawn.textContent = value" onkeydown="event.key == '{' && setRangeText('}')"></textarea><pre id="drawn" style="position:absolute;inset:0;margin:0"></pre></div>`);
  for (const value of ["old", "if (a) {\n\n\tb();\n}", ""]) {
    await app.fill("Code", value);
    await app.expect("Code", { value, ...BRIEFLY });
  }
});

const HOVER_ROWS = (hiding: string, showing: string) => `<style>.acts { ${hiding} } tr:hover .acts { ${showing} }</style><table>
  ${["Lamp", "Desk"].map((name) => `<tr><td>${name}<td><div class="acts"><button onclick="say('${name} binned')">Trash</button></div>`).join("")}</table>`;

test.each([
  ["display: none", "display: block"],
  ["visibility: hidden", "visibility: visible"],
  ["position: relative; left: -9999em", "position: static"],
])("a control that has %s until the pointer is over its row is hidden, and takes a click", async (hiding, showing) => {
  const app = await show(HOVER_ROWS(hiding, showing));
  await app.hover("Ready");
  await app.expect('row ~"Desk" >> button "Trash"', { state: "hidden" });
  await expect(app.click('button "Trash"', BRIEFLY)).rejects.toMatchObject({ code: "hidden" });
  await app.click('row ~"Desk" >> Trash', { expect: "Desk binned" });
});

test("the pointer opens one box after another on its way, and a box that it does not open stays refused", async () => {
  const app = await show(`<style>.more, .never { display: none } .opener:hover + .more, .more:hover, .way:hover > .more { display: block }
    .way:hover .never { top: 1px }</style>
    <div><div class="opener">Share</div><div class="more"><div class="way">By mail<div class="more"><button onclick="say('Sent')">Send</button></div></div></div></div>
    <div class="way">Other<button class="never">Never</button></div>`);
  await app.click("Send", { expect: "Sent" });
  await expect(app.click("Never", BRIEFLY)).rejects.toMatchObject({ code: "hidden" });
});

test("a control that came out under the pointer is recorded apart from its hidden like", async () => {
  const { ok } = await project({ "rows.html": HOVER_ROWS("display: none", "display: block") }).mcp();
  await ok("open", { url: "rows.html" });
  const row = /@e\d+/.exec(await ok("find", { target: 'row ~"Desk"' }))[0];
  await ok("act", { action: "click", target: `${row} >> Trash` });
  expect(await ok("scenario", { action: "save", name: "rows" })).toContain('row ~"Desk" >> button "Trash"');
});

test("hover rules that cannot be tested, or be read, keep no other from working", async () => {
  site.pages["/far.css"] = (_, response) => response.writeHead(200, { "content-type": "text/css" }).end("p { margin: 0 }");
  const odd = `<style>input::-webkit-slider-thumb:hover { transform: scale(2); opacity: 1 }</style><p style="opacity: 0">Faded</p>`;
  for (const more of [odd, `<link rel="stylesheet" href="${site.other}/far.css">`]) {
    const app = await show(more + HOVER_ROWS("display: none", "display: block"));
    await app.hover("Ready");
    await expect.soft(app.click('row ~"Desk" >> Trash', { expect: "Desk binned", timeout_ms: 3000 })).resolves.toBeDefined();
  }
});
