import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BRIEFLY, browsing } from "./browsing.ts";

const { show, site } = await browsing({ "/slow": (_, response) => void setTimeout(() => response.end("late"), 200) });

test.each([
  ["gives arrays a toJSON", "Array.prototype.toJSON = Object.prototype.toJSON = function () { return 'old' }"],
  [
    "has globals of its own",
    "function Node() {} function Text() {} function Map() {} function Symbol() {} var Element = 1, Reflect = 2, JSON = 3, Number = 4, performance = 5",
  ],
  [
    "breaks iteration",
    "Array.prototype[Symbol.iterator] = Array.prototype.map = Array.prototype.includes = Set.prototype.add = function () { throw Error('no') }",
  ],
  ["fakes the DOM", "Element.prototype.getBoundingClientRect = Element.prototype.checkVisibility = document.elementFromPoint = () => null"],
])("a page that %s is driven, waited for, and scripted", async (_, script) => {
  const app = await show(
    `<script>${script}</script><input aria-label="Name"><button onclick="fetch('/slow').then(() => say('Saved'))">Save</button>`,
  );
  await app.fill("Name", "Ada");
  const { events, logged_errors } = await app.click("Save");
  expect([events, logged_errors]).toEqual([[], {}]);
  await app.expect({ text: "Saved", timeout_ms: 0 });
  expect((await app.invoke({ script: "[1, { a: 'b' }]" })).value).toEqual([1, { a: "b" }]);
});

test("fields may be named like the DOM's own properties", async () => {
  const names =
    "id children parentNode parentElement firstChild getAttribute localName classList matches querySelector textContent attributes".split(
      " ",
    );
  const app = await show(
    `<form aria-label="Odd" onsubmit="say('Sent'); return false">${names.map((name) => `<label>${name} <input name="${name}"></label>`).join("")}<button>Send</button></form><img name="body">`,
  );
  await app.fill('form "Odd" >> parentNode', "x");
  await app.click("Send", { expect: "Sent" });
  await app.expect("textbox", { count: names.length });
});

test.each([
  ["const a = 1; a + 1", 2],
  ["const a = await Promise.resolve(2)\nif (a > 1) { 'big' } else { 'small' } // done", "big"],
  ["let a = 1\n+ 2\nreturn a", 3],
  ["{ a: typeof say }", { a: "function" }],
])("a script gives its last value: %s", async (script, value) => {
  expect((await (await show("")).invoke({ script })).value).toEqual(value);
});

test("many frames are all seen, and a scaled one takes clicks", async () => {
  const frames = Array.from({ length: 60 }, (_, n) => `<iframe height="40" srcdoc="<button>F${n}</button>"></iframe>`).join("");
  site.pages["/inner"] = `<p style="height:200px"></p><button style="margin-left:300px" onclick="say('Hit')">Far</button>`;
  const app = await show(
    `<iframe src="${site.other}/inner" style="width:600px;height:400px;border:10px solid;transform:scale(.5)"></iframe>${frames}`,
  );
  await app.click("Far", { expect: "Hit" });
  await app.expect('button ~"F"', { count: 61 });
});

const hit = `onclick="say('Hit')"`;
test.each([
  [
    "the text in a padded header",
    'columnheader "Price"',
    `<table><tr><th style="width:300px;text-align:left"><span ${hit}>Price</span><tr><td>1</table>`,
  ],
  ["an SVG label", "Step", `<svg><rect width="99" height="40" ${hit} /><text x="9" y="25" pointer-events="none">Step</text></svg>`],
  ["a flat line", "id=wire", `<svg><line id="wire" x1="9" y1="20" x2="200" y2="20" stroke="red" stroke-width="3" ${hit} /></svg>`],
  [
    "a bent line",
    "id=wire",
    `<svg><path id="wire" d="M 9 9 C 290 9 290 9 290 140" fill="none" stroke="red" stroke-width="2" ${hit} /></svg>`,
  ],
  [
    "an area",
    "Porch",
    `<div style="height:2000px"></div><img usemap="#m" width="200" height="99" src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>"><map name="m"><area shape="poly" coords="0,0,99,0,99,9,9,9,9,99,0,99" alt="Porch" href="#" ${hit}></map>`,
  ],
  [
    "a child that overflows",
    "Menu",
    `<div role="button" style="height:0" ${hit}><div style="height:0"><span style="float:left">Menu</span></div></div><br>`,
  ],
])("a click hits %s", async (_, target, body) => {
  const app = await show(body);
  await app.click(target);
  await app.expect({ text: "Hit", ...BRIEFLY });
});

test("a table keeps its columns across spans, and its header beside filters", async () => {
  const app =
    await show(`<table><thead><tr><th rowspan="2">Shop<th colspan="2">Stock<tr><th>Item<th>Left<tr><td><input><td><input><td><button>Go</button></thead>
    <tr><td rowspan="2">North<td>Nails<td>5<tr><td>Screws<td><button>8</button><tr><td colspan="2">Total<td>13</table>`);
  const { text } = await app.snapshot();
  expect(text).toContain("Shop | Item | Left");
  await app.expect('row ~"Screws" >> cell [column="Left"]', { text: "8", ...BRIEFLY });
  await app.expect('row ~"Total" >> cell [column="Left"]', { text: "13", ...BRIEFLY });
});

test("keys come as from a keyboard", async () => {
  const app = await show(
    `<input aria-label="Box" onkeydown="event.key == 'Shift' || say(self.log = (self.log ?? '') + (event.shiftKey ? '+' : '-') + event.key)">`,
  );
  await app.type("Box", "aA!é");
  await app.press("Shift+b Shift+1 ü");
  await app.expect("Box", { value: "aA!éB!ü", ...BRIEFLY });
  await app.expect({ text: "-a+A+!-é+B+!-ü", ...BRIEFLY });
});

test("upload answers showOpenFilePicker, and takes a folder", async () => {
  const folder = join(mkdtempSync(join(process.env.PALPA_HOME ?? "", "up-")), "docs");
  mkdirSync(folder);
  writeFileSync(join(folder, "a.txt"), "draft");
  const app =
    await show(`<button onclick="showOpenFilePicker().then(async ([handle]) => say(await (await handle.getFile()).text() + ' in ' + handle.name))">Open</button>
    <label>Folder <input type="file" webkitdirectory onchange="say(files[0].webkitRelativePath)"></label><label>File <input type="file"></label>`);
  await app.upload("Open", join(folder, "a.txt"), { expect: "draft in a.txt" });
  await app.upload("Folder", folder, { expect: "docs/a.txt" });
  await expect(app.upload("File", folder)).rejects.toMatchObject({ code: "bad_input" });
});

test("a control answers to its tooltip without the access key", async () => {
  const app = await show(`<b>Edit page</b> <a href="#" accesskey="e" title="Edit page [e]" ${hit}><svg width="20" height="20"></svg></a>`);
  await app.click("Edit page");
  await app.expect({ text: "Hit", ...BRIEFLY });
});

test("names follow the accessible-name computation", async () => {
  const cases = {
    "Flash 3 times": '<label><input type="checkbox" class="x">Flash <input value="3" aria-label="count"> times</label>',
    "Every Monday": '<label><input type="checkbox" class="x">Every <select><option>Sunday<option selected>Monday</select></label>',
    "At high speed":
      '<label><input type="checkbox" class="x">At <span role="slider" aria-valuenow="3" aria-valuetext="high"></span> speed</label>',
    "Key is": '<label><input type="checkbox" class="x">Key <input type="password" value="hush"> is</label>',
    "New order now":
      '<style>#a::before { content: "New " } #a::after { content: " " attr(data-when) }</style><button id="a" data-when="now" class="x">order</button>',
    "star Rate 7":
      '<style>#b::before { content: "*" / "star" } #b::after { counter-set: n 7; content: "" / counter(n) }</style><button id="b" class="x">Rate</button>',
    "far away": '<button class="x" aria-labelledby="c">x</button><p id="c" hidden>far <b hidden>away</b></p>',
    near: '<button class="x" aria-labelledby="d">x</button><p id="d">near <b hidden>by</b></p>',
    "Delete file": '<button class="x" id="e" aria-label="Delete" aria-labelledby="e f"></button><p id="f" aria-labelledby="d">file</p>',
    "one three":
      '<a href="#" class="x">one <i style="visibility:hidden">two <i style="visibility:visible">three</i></i><i aria-hidden="true">four</i></a>',
    "top bottom": '<button class="x"><div>top</div><div>bottom</div></button>',
    joined: '<button class="x"><b>join</b>ed</button>',
    "Unseen label": '<label for="g" hidden>Unseen label</label><input id="g" class="x">',
    "Go home": '<a href="#" class="x">Go <svg width="9" height="9"><title>home</title><desc>a house</desc></svg></a>',
    Tip: '<input class="x" title="Tip" placeholder="Hint">',
    Reset: '<input class="x" type="reset">',
    "before slotted after":
      '<div role="button" class="x"><span><template shadowrootmode="open">before <slot aria-label="no"></slot> after</template>slotted</span></div>',
    "3 March": '<div role="grid"><div role="row"><div role="gridcell" class="x" aria-label="3 March">3</div></div></div>',
  };
  const app = await show(Object.values(cases).join("<hr>"));
  expect([...(await app.find("css=.x", { limit: 50 }))].map(({ name }) => name)).toEqual(Object.keys(cases));
});
