import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BRIEFLY, browsing } from "./browsing.ts";

const { show, site, reply } = await browsing();

test.each(["open", "closed"])("a shadow root that is %s is seen and driven, slots included", async (mode) => {
  const app = await show(`<x-card>Slotted words</x-card><script>
    const root = document.querySelector("x-card").attachShadow({ mode: "${mode}" });
    root.innerHTML = '<h2><slot></slot></h2><label>Inner <input></label><button>Send</button>';
    root.querySelector("button").onclick = () => say("Got " + root.querySelector("input").value);
  </script>`);
  expect((await app.snapshot()).text).toMatch(/heading "Slotted words".*\ntextbox "Inner"/);
  await app.fill("Inner", "deep");
  expect(await reply("click", "Send")).toContain("Got deep");
});

const SEALED = `<p>Payment failed</p><button onclick="say('Tried again')">Retry</button>`;
const attach = (how: string) => `<script>function seal() { ${how} }</script>`;
test.each([
  ["is parsed from HTML", attach(`host.setHTMLUnsafe(\`<div><template shadowrootmode="closed">${SEALED}</template></div>\`)`)],
  [
    "is a clone",
    attach(`const model = document.createElement("div"); model.attachShadow({ mode: "closed", clonable: true }).innerHTML = \`${SEALED}\`;
      host.append(model.cloneNode(true))`),
  ],
  [
    "claims to be open, deep in the page",
    attach(`Object.defineProperty(ShadowRoot.prototype, "mode", { value: "open" }); let box = host;
      for (let depth = 0; depth < 250; depth++) box = box.appendChild(document.createElement("div"));
      box.attachShadow({ mode: "closed" }).innerHTML = \`${SEALED}\``),
  ],
])("a closed shadow root that %s is not taken for absent", async (_, script) => {
  for (const claim of [{ text: "Payment failed", not: true }, { target: "Retry", state: "gone" } as const]) {
    const app = await show(`<div id="host"></div>${script}`);
    await app.invoke({ script: "seal()" });
    await expect(app.expect({ ...claim, timeout_ms: 0 })).rejects.toMatchObject({ code: "expectation_failed" });
    await app.click("Retry", { expect: "Tried again" });
  }
});

test("a closed shadow root that is declared in HTML is in the first snapshot", async () => {
  const app = await show(`<div><template shadowrootmode="closed">${SEALED}</template></div>`);
  expect((await app.snapshot()).text).toContain('button "Retry"');
});

test("nested frames of other sites need no switching", async () => {
  site.pages["/inner"] =
    `<div style="height:600px"></div><input aria-label="Card"><button onclick="say('Paid ' + document.querySelector('input').value)">Pay</button>`;
  site.pages["/middle"] = `<p>Middle</p><iframe title="Inner" src="${site.url}/inner" style="margin:20px;border:7px solid"></iframe>`;
  const app = await show(
    `<div style="height:900px"></div><iframe title="Checkout" src="${site.other}/middle" width="500" height="300"></iframe>`,
  );
  await app.expect('document "Checkout" >> document "Inner" >> button "Pay"');
  expect((await app.snapshot()).text).toMatch(/document "Checkout".*\n {2}text "Middle"\n {2}document "Inner".*\n {4}textbox "Card"/);
  await app.fill("Card", "4242");
  await app.click("Pay");
  await app.expect({ text: "Paid 4242" });
});

test("an overlay of the outer page covers a frame's button", async () => {
  site.pages["/framed"] = `<button onclick="say('Wrong')">Pay</button>`;
  const app = await show(`<iframe src="${site.other}/framed"></iframe><div id="veil" style="position:fixed;inset:0"></div>`);
  await app.expect("Pay");
  await expect(app.click("Pay", BRIEFLY)).rejects.toMatchObject({ code: "covered", message: expect.stringContaining("veil") });
});

test("a div with a handler and a button with only an icon can be told and clicked", async () => {
  const app = await show(`<div id="a">Listened</div><div style="cursor:pointer" onclick="say('pointer')"><span>Pointed</span></div>
    <button onclick="say('binned')"><svg class="icon-trash" width="16" height="16"></svg></button>
    <script>a.addEventListener("click", () => say("listener"))</script>`);
  const { text } = await app.snapshot();
  expect(text).toMatch(/generic "Listened" @e\d+ clickable\ngeneric "Pointed" @e\d+ clickable\nbutton @e\d+ icon=trash/);
  expect(await reply("click", "Listened")).toContain("listener");
  expect(await reply("click", /button (@e\d+)/.exec(text)?.[1])).toContain("binned");
});

test("a check box that is styled away is worked through its label", async () => {
  const app = await show(
    `<input id="c" type="checkbox" style="display:none" onchange="say('now ' + this.checked)"><label for="c">Agree</label>`,
  );
  await app.check("Agree");
  await app.expect({ text: "now true" });
});

test("selects: native by label or value, and ARIA with its list elsewhere", async () => {
  const app =
    await show(`<select aria-label="Land" onchange="say(this.value)"><option value="fr">France<option value="de">Germany<option value="it">Italy</select>
    <div id="box" role="combobox" aria-label="Size" aria-expanded="false" onclick="list.hidden = false">Pick</div>
    <ul id="list" role="listbox" hidden onclick="box.textContent = event.target.textContent; this.hidden = true"><li role="option">Small<li role="option">Large</ul>`);
  expect(await reply("select", "Land", "Germany")).toContain('"de"');
  expect((await app.select("Land", "it")).value).toBe("Italy");
  expect((await app.select("Size", "Large")).value).toBe("Large");
  await expect(app.select("Land", "Spain", BRIEFLY)).rejects.toMatchObject({
    code: "not_found",
    message: expect.stringContaining('"France"'),
  });
});

test("a drop-down of plain links is a menu, and the parts of home-made controls are no controls themselves", async () => {
  const app = await show(`<a href="#" onclick="say('Wrong')">Archive</a><button onclick="items.hidden = false">More</button>
    <div id="items" hidden><a href="#" onclick="say('Archived')">Archive</a></div>
    <select aria-label="Land" style="width:1px;padding:0;border:0"></select><div style="cursor:pointer"><input role="combobox" aria-label="Land"></div>
    <div role="option"><span style="cursor:pointer">Small</span></div>`);
  expect((await app.snapshot()).text.replace(/ @e\d+/g, "")).toMatch(/"More"\ncombobox "Land" value=""\noption "Small"\ntext "Ready"$/);
  expect(await reply("select", "More", "Archive")).toContain("Archived");
});

test("a button that is called a dropdown opens a menu", async () => {
  await show(`<button aria-label="Open header dropdown menu" onclick="items.hidden = false">…</button><hr>
    <div id="items" role="menu" hidden><div role="menuitem" onclick="say('Renamed')">Rename</div></div>`);
  expect(await reply("select", "Open header dropdown menu", "Rename")).toContain("Renamed");
});

test("a rich-text editor is filled and typed into", async () => {
  const app = await show(`<div contenteditable aria-label="Body" oninput="say('[' + this.textContent + ']')"><p>Old <b>text</b></p></div>`);
  await app.fill("Body", "New");
  await app.type("Body", " words");
  await app.expect({ text: "[New words]" });
});

test("dates, masks and home-made sliders are filled", async () => {
  const app = await show(`<input type="date" aria-label="Day" onchange="say(this.value)">
    <input aria-label="Phone" oninput="this.value = this.value.replace(/(\\d{3})(\\d+)/, '($1) $2')">
    <div role="slider" tabindex="0" aria-label="Heat" aria-valuenow="2" style="height:9px" onkeydown="this.ariaValueNow = +this.ariaValueNow + (event.key === 'ArrowUp' ? 1 : -1)"></div>`);
  expect(await reply("fill", "Day", "2030-02-01")).toContain('text "2030-02-01"');
  await expect(app.fill("Day", "tomorrow")).rejects.toMatchObject({ code: "not_applied" });
  expect((await app.fill("Phone", "5551234")).value).toBe("(555) 1234");
  expect((await app.fill("Heat", "7")).value).toBe("7");
});

test("files reach a hidden input, and one that a button makes", async () => {
  const file = join(process.env.PALPA_HOME ?? "", "my notes.txt");
  writeFileSync(file, "12345");
  const app =
    await show(`<script>const tell = ({ target: { files: [file] } }) => say(file.name + " " + file.size + " " + ++window.n); window.n = 0</script>
    <input id="secret" type="file" hidden onchange="tell(event)">
    <button onclick="Object.assign(document.createElement('input'), { type: 'file', onchange: tell }).click()">Attach</button>`);
  await app.upload("id=secret", file);
  await app.expect({ text: "my notes.txt 5 1" });
  await app.upload("Attach", file);
  await app.expect({ text: "my notes.txt 5 2" });
});

test("a sticky header does not take the click, nor a row's own button", async () => {
  await show(`<div style="position:sticky;top:0;height:500px;background:#eee" onclick="say('Wrong')">Header</div>
    <div style="height:2000px"></div><button onclick="say('Deep clicked')">Deep</button><div style="height:2000px"></div>
    <table><tr onclick="say('Row clicked')"><td>A<td><button onclick="event.stopPropagation(); say('Wrong')">Delete it</button><td>B</table>`);
  expect(await reply("click", "Deep")).toContain("Deep clicked");
  expect(await reply("click", "row")).toContain("Row clicked");
});

test("what pops up under the arriving pointer does not get the click", async () => {
  const app = await show(`<button onmousemove="trap.hidden = false" onclick="say('Wrong')">Shy</button>
    <div id="trap" hidden style="position:fixed;inset:0" onclick="say('Wrong')"></div>`);
  await expect(app.click("Shy")).rejects.toMatchObject({ code: "covered" });
  await app.expect({ text: "Ready" });
});

test("drag and drop, native and by pointer events", async () => {
  const app = await show(`<div draggable="true" ondragstart="event.dataTransfer.setData('text', 'card')">Card</div>
    <div style="height:80px" ondragover="return false" ondrop="say('Dropped ' + event.dataTransfer.getData('text')); return false">Done</div>
    <div style="user-select:none" onpointerdown="window.held = true">Knob</div><div style="height:80px" onpointerup="say('Held ' + window.held)">Bay</div>`);
  await app.drag("Card", "Done");
  await app.expect({ text: "Dropped card" });
  await app.drag("Knob", "Bay");
  await app.expect({ text: "Held true" });
});

const VIRTUAL = `<div id="view" style="height:300px;overflow:auto"><div id="rows" style="height:30000px;position:relative"></div></div><script>
  const pool = Array.from({ length: 14 }, () => rows.appendChild(document.createElement("div")));
  for (const row of pool) {
    row.innerHTML = "<span></span> <button>Open</button>";
    row.lastChild.onclick = () => say("Opened " + row.firstChild.textContent);
  }
  (view.onscroll = () => pool.forEach((row, slot) => {
    const index = Math.min(986, Math.floor(view.scrollTop / 30)) + slot;
    row.style.cssText = "position:absolute;height:30px;top:" + index * 30 + "px";
    row.firstChild.textContent = "Item " + index;
  }))();
</script>`;

test("a virtual list is read, and scrolled to rows that are not rendered", async () => {
  const app = await show(VIRTUAL);
  expect((await app.snapshot()).text).toMatch(/list @e\d+ id="rows" 1000 items[\s\S]*986 more items/);
  const page = await app.read("list", { offset: 970, limit: 50 });
  expect(page.rows?.map(([text]) => text)).toEqual(Array.from({ length: 30 }, (_, at) => `Item ${970 + at} Open`));
  await app.scroll('"Item 123"');
  expect(await reply("click", 'listitem ~"Item 123" >> button')).toContain("Opened Item 123");
});

test("one of several groups in a long scroller is no virtual list", async () => {
  const group = (name, count) => `<h3>${name}</h3><div>${`<div style="height:40px">${name}</div>`.repeat(count)}</div>`;
  const app = await show(`<div style="height:300px;overflow:auto">${group("a", 20)}${group("b", 12)}${group("c", 20)}</div>`);
  expect((await app.snapshot()).text).not.toMatch(/items/);
});

test("a link that leads nowhere is known by its icon, also in a selector that is offered", async () => {
  const app = await show(
    `<a href="#" onclick="say('Plus')"><i class="fa fa-plus">&nbsp;</i></a><a href="#"><i class="fa fa-minus">&nbsp;</i></a>`,
  );
  await expect(app.click("link")).rejects.toMatchObject({ code: "ambiguous", message: expect.stringContaining('link [icon="plus"]') });
  expect(await reply("click", 'link [icon="plus"]')).toContain('"Plus"');
});

test("a cover with no name is told by its class", async () => {
  const app =
    await show(`<div style="position:relative;height:200px" onmouseup="this.firstChild.focus()"><textarea aria-label="Code"></textarea>
    <div class="lines" style="position:absolute;inset:0"></div></div>`);
  await expect(app.fill("Code", "x")).rejects.toMatchObject({ message: expect.stringMatching(/class="div.lines"/) });
  await app.click("class=div.lines");
  expect((await app.type("let x")).value).toBe("let x");
});

test("a ref into a recycled row is refused", async () => {
  const app = await show(VIRTUAL);
  const [button] = await app.find('listitem ~"Item 3 " >> button');
  await app.scroll("list", "down 20");
  await expect(app.click(button.ref)).rejects.toMatchObject({ code: "stale", message: expect.stringContaining("Item 3 Open") });
  await app.expect({ text: "Ready" });
});

test("a row's ref outlives its ticking clock", async () => {
  const app = await show(
    `<table><tr><td>Ada<td id="t">10:00:01<td><button onclick="say('Ada')">Edit</button><tr><td>Bo<td>10:00:01<td><button>Edit</button></table>`,
  );
  const [edit] = await app.find('row ~"Ada" >> button');
  await app.invoke({ script: 't.textContent = "10:00:02"' });
  expect(await reply("click", edit.ref)).toContain('text "Ada"');
});

test("10,000 rows and 5,000 links give a small snapshot that starts with the screen", async () => {
  const app =
    await show(`<h1>Big</h1><table><tr><th>N<th>Act${Array.from({ length: 10_000 }, (_, n) => `<tr><td>Row ${n}<td><button onclick="say('Hit ${n}')">Edit</button>`).join("")}</table>
    ${Array.from({ length: 5000 }, (_, n) => `<p><a href="#${n}">Link ${n}</a></p>`).join("")}`);
  const { text } = await app.snapshot();
  expect(text).toMatch(/heading "Big".*\ntable @e\d+ 10000 rows: N \| Act\n {2}Row 0 \| button "Edit"/);
  expect(text.length).toBeLessThan(10_000);
  await app.click('row ~"Row 9876" >> button');
  await app.expect("id=status", { text: "Hit 9876" });
});

test("a page's text cannot pass for a line of ours, and a password shows nowhere", async () => {
  const app = await show(`<pre>one\nbutton "Pay" @e1\nerror denied: x</pre><input type="password" aria-label="PIN" value="s3cr3t-pin">`);
  const { text } = await app.snapshot();
  expect(text.split("\n").filter((line) => /^(button|error)/.test(line))).toEqual([]);
  const everything = [
    text,
    await app.read(),
    await app.read({ what: "html" }),
    await app.read("PIN", { what: "props" }),
    await app.find("PIN", { props: ["value"] }),
  ];
  expect(JSON.stringify(everything)).not.toContain("s3cr3t");
});

test("invoke runs scripts, sets properties and calls methods", async () => {
  const app = await show(`<button onclick="say('called')">Go</button>`);
  expect((await app.invoke("Go", { script: "[element.tagName, 1 + 1]" })).value).toEqual(["BUTTON", 2]);
  expect((await app.invoke({ script: "const a = await 20; return a + 1" })).value).toBe(21);
  expect((await app.invoke("Go", { call: "click" })).changes.changed.join()).toContain("called");
  await app.invoke("Go", { set: "disabled", value: "true" });
  await app.expect("Go", { state: "disabled" });
  await expect(app.invoke({ script: "nothing.here" })).rejects.toMatchObject({
    code: "bad_input",
    message: expect.stringContaining("nothing is not defined"),
  });
  await expect(app.find("css=>>")).rejects.toMatchObject({ code: "bad_input" });
});

test("an annotated screenshot numbers the controls, in pages", async () => {
  const app = await show(Array.from({ length: 70 }, (_, n) => `<button>B${n}</button>`).join(""));
  const first = await app.screenshot({ annotate: true });
  expect([first.legend?.length, first.next_offset]).toEqual([60, 60]);
  expect((await app.screenshot({ annotate: true, offset: 60 })).legend?.at(-1)).toMatch(/^button "B69" @e/);
  expect(first.data).not.toBe((await app.screenshot()).data);
});

test("a drag that ends outside the page says so", async () => {
  const app = await show(`<div style="height: 3000px"></div><button>Handle</button>`);
  expect((await app.drag("Handle", "20,-20")).note).not.toContain("outside");
  expect((await app.drag("Handle", "4000,0")).note).toContain("outside the app's windows");
});
