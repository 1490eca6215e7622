// States that a page shows by a class, a wrapper or a layer, and leaves out of its ARIA.
import { expect, onTestFinished, test } from "vitest";
import { Palpa } from "../../src/index.ts";
import { browsing } from "./browsing.ts";

const { site, show, reply } = await browsing();
const NOW = { timeout_ms: 0 };

test.each([
  ['<button role="tab" class="strip strip-active">Mail</button><button role="tab" class="strip strip-inactive">News</button>'],
  ['<ul><li class="active"><a href="#">Mail</a></li><li><a href="#">News</a></li></ul>'],
  ['<ul><li><a class="active" href="#">Mail</a></li><li><a href="#">News</a></li></ul>'],
  [
    '<div data-selected="true"><a href="#">Mail</a><a href="#" style="opacity:0">Skip</a></div><div data-selected="false"><a href="#">News</a></div>',
  ],
  ['<style>span { cursor: pointer }</style><ul><li class="active"><span>Mail</span></li><li><span>News</span></li></ul>'],
  ['<style>a { cursor: pointer }</style><a class="active">Mail</a><a>News</a>'],
  ['<div class="menu"><a class="active" href="#">Mail</a><a href="#">News</a></div>'],
  ['<div role="menuitem" class="menu-item-selected">Mail</div><div role="menuitem" class="menu-item-active">News</div>'],
  ['<div role="menuitem" class="is-active">Mail</div><div role="menuitem">News</div>'],
  ['<div role="menuitem"><div class="face--selected">Mail</div></div><div role="menuitem"><div class="face">News</div></div>'],
  ['<div role="listitem" class="item--active">Mail</div><div role="listitem" class="item--inactive">News</div>'],
  ['<ul style="cursor:pointer"><li class="pagination-item-active">Mail</li><li class="pagination-item">News</li></ul>'],
  ['<label><input type="radio" checked>Mail</label><label><input type="radio">News</label>'],
  [
    '<style>span { cursor: pointer }</style><div role="treeitem" aria-selected="true"><span>Mail</span></div><div role="treeitem"><span>News</span></div>',
  ],
  ['<button class="tab-x1 isActive-Y7k">Mail</button><button class="tab-x1">News</button>'],
  ['<a href="#" class="tab_pressed">Mail</a><a href="#" class="tab">News</a>'],
  ['<button data-state="active">Mail</button><button data-state="inactive">News</button>'],
  ['<span class="selected"><button>Mail</button></span><div class="active"><button>News</button></div>'],
])("the current item is selected in %s", async (html) => {
  const app = await show(html);
  await app.expect("Mail", { state: "selected", ...NOW });
  await app.expect("News", { state: "selected", not: true, ...NOW });
});

test("neither an option that the keys are at nor a utility class selects", async () => {
  const app = await show(`<div role="listbox"><div role="option" data-active="true">Plum</div></div>
    <button role="tab" class="hover:bg-active">Mail</button><button role="tab" class="not-active">News</button>`);
  await app.expect("[selected]", { count: 0, ...NOW });
});

test("a link with only an icon is disabled by its wrapper", async () => {
  const app = await show(`<style>a { display: block; width: 20px; height: 20px } .disabled a { color: #999; cursor: default }</style>
    <ul><li><a id="back" href="#"></a></li><li class="disabled"><a id="next" href="#"></a></li></ul>`);
  await app.expect("id=next", { state: "disabled", ...NOW });
  await app.expect("id=back", { state: "enabled", ...NOW });
});

test("an item is disabled by the one box in it", async () => {
  const app = await show('<div role="menuitem"><div class="face--disabled" style="cursor:not-allowed">Trash</div></div>');
  await app.expect("Trash", { state: "disabled", ...NOW });
});

test("a tick that only a class tells is not denied", async () => {
  const app = await show('<span class="tag tag-on" style="cursor:pointer">Blue</span>');
  await expect(app.expect("Blue", { state: "checked", not: true, ...NOW })).rejects.toThrow(/tells no such state/);
});

test("nor is the selection of the item that stands out of a column", async () => {
  const item = (name, more = "") => `<div role="menuitem" ${more}>${name}</div>`;
  const app = await show(item("Mail", 'class="blue"') + item("News") + item("Sent") + item("Trash", 'class="pale" aria-disabled="true"'));
  await expect(app.expect("Mail", { state: "selected", not: true, ...NOW })).rejects.toThrow(/tells no such state/);
  await app.expect("News", { state: "selected", not: true, ...NOW });
});

test("nor does a state in a selector deny it", async () => {
  const app = await show('<button class="blue">Mail</button><button>News</button><button>Sent</button>');
  await expect.soft(app.expect("Mail [selected]", { state: "gone", ...NOW })).rejects.toThrow(/tells no such state/);
  await expect(app.expect("Mail [checked]", { count: 0, ...NOW })).rejects.toThrow(/tells no such state/);
  await app.expect("News [selected]", { count: 0, ...NOW });
  const { ref } = (await app.find("Mail")).matches[0];
  await expect(app.expect(`${ref} [selected]`, { count: 0, ...NOW })).rejects.toThrow(/tells no such state/);
  await app.invoke({ script: "document.querySelector('.blue').remove()" });
  await app.expect(`${ref} [selected]`, { count: 0, ...NOW });
});

test("a plain menu item may draw a tick, so no claim denies that", async () => {
  const app = await show('<div role="menuitem"><img alt="" width="9" height="9">Toolbar</div>');
  await expect.soft(app.expect("Toolbar", { state: "checked", not: true, ...NOW })).rejects.toThrow(/tells no such state/);
  await expect(app.expect("Toolbar [!checked]", NOW)).rejects.toThrow(/tells no such state/);
});

test("a select answers to the choice that it shows", async () => {
  const app = await show('<select onchange="say(this.value)"><option>Maintenance<option>Pause</select>');
  await expect.soft(app.expect("Maintenance", { state: "hidden", ...NOW })).rejects.toMatchObject({ code: "expectation_failed" });
  await app.expect("Pause", { state: "hidden", ...NOW });
  await expect(app.expect("Maintenance", { state: "selected", not: true, ...NOW })).rejects.toThrow(/Expect its value/);
  await app.select("Maintenance", "Pause", NOW);
  await app.expect("combobox", { value: "Pause" });
});

test("select on a row goes to its one combo box", async () => {
  const app = await show("<table><tr><th>Name<th>Control<tr><td>size<td><select><option>small<option>large</select></table>");
  await app.select('row ~"size"', "large", NOW);
  await app.expect("combobox", { value: "large" });
});

test("what is parked above the start of a scroller is hidden", async () => {
  const pane = (style, inside) => `<div style="position:relative;overflow:auto;height:80px;margin-top:90px;${style}">${inside}</div>`;
  const app = await show(
    pane("", '<a href="#" style="position:absolute;transform:translateY(-60px)">Skip</a><p>First</p><p style="height:400px">Long</p>') +
      pane("display:flex;flex-direction:column-reverse", '<p style="flex:0 0 400px">Newest</p><p>Oldest</p>') +
      pane("transform:scaleY(-1)", '<p style="height:400px">Last</p><p>Flipped</p>') +
      "<script>document.querySelector('[style*=auto]').scrollTop = 300</script>",
  );
  await app.expect("Skip", { state: "hidden", ...NOW });
  for (const text of ["First", "Oldest", "Flipped"]) await app.expect(text, NOW);
});

test.each([
  ["", 'role="combobox" aria-label="Search"'],
  ['role="combobox" aria-label="Search"', ""],
])("a hint at the far end of a combo box is not its value: <div %s><input %s>", async (outer, inner) => {
  const app = await show(`<div ${outer} style="position:relative;border:1px solid;width:300px"><input ${inner} style="border:0;width:290px">
    <code style="position:absolute;right:4px;top:0">Ctrl K</code></div>`);
  await app.expect("combobox", { value: "", ...NOW });
  await app.type("css=input", "card");
  await app.expect("combobox", { value: "card", ...NOW });
});

test("a dialog in a layer that takes the whole window is modal", async () => {
  const app = await show(`<button>Upload</button><div role="dialog" aria-label="Tips" style="position:fixed;right:0;bottom:0">Hello</div>
    <div role="dialog" aria-label="Attach" style="position:fixed;inset:0"><button style="margin:200px" onclick="say('Sent')">Upload</button></div>`);
  await app.click("Upload", { expect: "Sent" });
  await app.expect("dialog [modal]", { count: 1, ...NOW });
});

test("an action outwaits its timeout for a toast that covers its target, and not for a panel", async () => {
  const palpa = new Palpa({ settings: { timeout_ms: 1000 } });
  onTestFinished(() => palpa.close());
  const page = (cover) => `<button onclick="say('Saved')">Save</button><div ${cover} style="position:fixed;inset:0 0 80% 0">Created</div>
    <button style="display:block;margin-top:300px" onclick="setTimeout(() => document.querySelector('[style*=fixed]').remove(), 6000)">Start</button>`;
  Object.assign(site.pages, { "/panel": page('class="panel"'), "/toast": page('id="notifications"') });
  await expect((await palpa.open(`${site.url}/panel`)).click("Save")).rejects.toMatchObject({ code: "covered" });
  const app = await palpa.open(`${site.url}/toast`);
  await app.click("Start");
  await expect(app.click("Save", { timeout_ms: 100 })).rejects.toMatchObject({ code: "covered" });
  await app.click("Save", { expect: "Saved" });
});

test("a code editor's selection is told by what it draws, and not by its unseen field", async () => {
  await show(`<div style="position:relative;height:99px" onclick="keys.focus(); keys.select()"><div id="marks"></div><div>let a</div>
    <textarea id="keys" style="position:absolute;opacity:0;width:1px;height:1px"
      onkeydown="event.key === 'a' && (marks.innerHTML = '<div class=selection style=width:40px></div>')"></textarea></div>
    <script>keys.value = "\\x01\\x01"</script>`);
  expect(await reply("click", "let a")).not.toContain("selected");
  expect(await reply("press", undefined, "Control+a")).not.toContain("nothing changed");
});

test("a change of the page's theme is a change", async () => {
  await show(
    `<style>.dark { background: black }</style><button onclick="document.documentElement.classList.toggle('dark')">Theme</button>`,
  );
  expect(await reply("click", "Theme")).toContain("the page was restyled");
});

test("a transparent check box with an empty label stays behind a dialog", async () => {
  const app = await show(`<main aria-hidden="true"><input id="a" type="checkbox" style="opacity:0"><label for="a" hidden></label></main>`);
  await app.expect("checkbox", { count: 1, ...NOW });
});

test("text that reaches only under the border of a box that clips is hidden", async () => {
  const app = await show(`<div style="position:relative;overflow:hidden;border:1px solid;width:40px;height:20px;margin:90px">
    <div style="position:absolute;left:-40px;width:40px">On</div><div style="position:absolute;left:0">Off</div></div>`);
  await app.expect("On", { state: "hidden", ...NOW });
  await app.expect("Off", NOW);
});

test("a claim about the text of a canvas itself is inconclusive", async () => {
  const app = await show('<p>Sum</p><canvas aria-label="Result"></canvas>');
  const absent = { text: "144", not: true, ...NOW };
  await app.expect(absent);
  await expect(app.expect("Result", absent)).rejects.toMatchObject({ code: "inconclusive" });
});
