// Boxes to choose from that a library draws itself, with too little markup or the wrong one.
import { expect, test } from "vitest";
import { browsing } from "./browsing.ts";

const { show } = await browsing();
const NOW = { timeout_ms: 0 };
const BOX = "border:1px solid;width:200px;min-height:30px;position:relative";
const POPUP = "position:absolute;top:32px;background:white;width:200px;cursor:pointer";
const CHOOSES = "drawn.textContent = event.target.textContent; say('Chose ' + event.target.textContent)";

test("a label that floats beside a combo box's input is no choice", async () => {
  const box = (label: string, choice: string) =>
    `<div style="${BOX}"><div class="field__label">${label}</div><span>${choice}</span><input role="combobox" aria-label="${label}" style="border:0;width:9px"></div>`;
  const app = await show(box("Fruit", "Apple") + box("City", ""));
  expect((await app.find("combobox")).matches.map(({ value }) => value)).toEqual(["Apple", ""]);
});

test("a list box that drops down its own options is a combo box", async () => {
  const app = await show(`<label>Fruit</label>
    <div role="listbox" aria-expanded="false" tabindex="0" style="${BOX}" onclick="ariaExpanded = list.hidden; list.hidden = !list.hidden">
      <div id="drawn" role="alert" aria-live="polite">Apple</div>
      <div id="list" hidden style="${POPUP}" onclick="${CHOOSES}"><div role="option">Apple</div><div role="option">Cherry</div></div></div>`);
  await app.click("Fruit");
  await expect.soft(app.expect("Fruit", { value: "Apple", ...NOW })).resolves.toBeDefined();
  expect(await app.select("Fruit", "Cherry", { expect: "Chose Cherry" })).toMatchObject({ value: "Cherry" });
});

test("the empty search field of a combo box has the choice that the box draws", async () => {
  const app = await show(`<label>Fruit</label><div role="combobox" aria-expanded="false" style="${BOX}">
    <input style="border:0;position:absolute;background:none"><div aria-live="polite">Apple</div></div>`);
  await app.expect("Fruit", { value: "Apple", ...NOW });
});

test("a box with no role that its class calls a select is a combo box, whose items are what it brings up", async () => {
  const app = await show(`<label>Fruit</label>
    <div class="ui-select" style="${BOX};cursor:pointer" onclick="list.hidden = !list.hidden"><div id="drawn" tabindex="0">Apple</div></div>
    <button onclick="say('Wrong one')">Cherry</button>
    <div id="list" hidden onclick="hidden = true; ${CHOOSES}"><div style="cursor:pointer">Apple</div><div style="cursor:pointer">Cherry</div></div>`);
  await expect.soft(app.expect("Fruit", { value: "Apple", ...NOW })).resolves.toBeDefined();
  expect(await app.select("Fruit", "Cherry", { expect: "Chose Cherry" })).toMatchObject({ value: "Cherry" });
  await app.click("Fruit");
  await app.select("Fruit", "Apple", { expect: "Chose Apple", timeout_ms: 2000 });
});

test.each([
  ["ul", "li"],
  ["div", "div"],
])("such a box may hold its own list: <%s>", async (list, item) => {
  const app = await show(`<label>Fruit</label><div class="custom-select" style="${BOX};cursor:pointer" onclick="list.hidden = !list.hidden">
    <div id="drawn" tabindex="0">Apple</div>
    <${list} id="list" hidden style="${POPUP}" onclick="${CHOOSES}"><${item}>Apple</${item}><${item}>Cherry</${item}></${list}></div>`);
  await app.click("combobox");
  await expect.soft(app.expect("Fruit", { value: "Apple", ...NOW })).resolves.toBeDefined();
  expect(await app.select("Fruit", "Cherry", { expect: "Chose Cherry", timeout_ms: 2000 })).toMatchObject({ value: "Cherry" });
});

const IN_DIALOG = `<label style="${BOX};display:block"><div>Fruit</div><div id="drawn" aria-hidden="true">Apple</div>
    <button aria-label="Fruit, Apple" aria-haspopup="dialog" style="position:absolute;inset:0;opacity:0;clip:rect(0 0 0 0)" onclick="sheet.showModal()"></button></label>
  <dialog id="sheet"><form method="dialog" onsubmit="if (event.submitter.value) drawn.textContent = fruit.value">
    <label><input type="radio" name="fruit" value="Apple" checked>Apple</label><label><input type="radio" name="fruit" value="Cherry">Cherry</label>
    <button>Cancel</button><button value="ok">OK</button></form></dialog>`;

test("select answers the dialog in which a box offers its choices", async () => {
  const app = await show(IN_DIALOG);
  expect(await app.select("Fruit", "Cherry")).toMatchObject({ value: "Cherry" });
  expect(await app.select("Fruit", "Cherry")).toMatchObject({ note: "already selected" });
  await app.expect("dialog", { count: 0, ...NOW });
});

test("select leaves no such dialog open where it lacks the item", async () => {
  const app = await show(IN_DIALOG);
  await expect(app.select("Fruit", "Plum", { timeout_ms: 300 })).rejects.toThrow(/no item "Plum".*"Cherry"/);
  await app.expect("dialog", { count: 0, ...NOW });
});

test("a box that only counts its choices is read back by the item's tick", async () => {
  const app = await show(`<button role="combobox" aria-label="Fruits" aria-expanded="false"
      onclick="ariaExpanded = true; list.append(items.content.cloneNode(true))">Pick</button>
    <div id="list" role="listbox"></div><template id="items"><div role="option" aria-checked="false" onclick="ariaChecked = true; document.querySelector('button').textContent = '1 item'">Cherry</div>
      <div role="option" aria-checked="false">Plum</div></template>
    <script>onkeydown = () => { list.replaceChildren(); document.querySelector("button").ariaExpanded = false }</script>`);
  await app.select("Fruits", "Cherry");
  await expect(app.select("Fruits", "Plum")).rejects.toMatchObject({ code: "not_applied" });
});

test.each([
  [
    "a tree",
    `<div role="tree"><div role="treeitem" aria-expanded="false" onclick="ariaExpanded = true; leaf.hidden = false">Docs</div>
      <div id="leaf" role="treeitem" hidden onclick="${CHOOSES}">Plan</div></div>`,
  ],
  [
    "columns",
    `<div role="menu"><div role="menuitemcheckbox" onclick="leaf.hidden = false"><div>Docs</div><div role="img" aria-label="right">›</div></div></div>
      <div id="leaf" role="menu" hidden onclick="${CHOOSES}"><div role="menuitemcheckbox">Plan</div></div>`,
  ],
])("select follows a path in a combo box that offers %s", async (_, popup) => {
  const app = await show(`<div id="drawn" role="combobox" aria-label="Folder" style="${BOX}" onclick="list.hidden = false"></div>
    <div id="list" hidden>${popup}</div>`);
  await app.select("Folder", "Docs > Plan", { expect: "Chose Plan" });
});

test("a combo box answers to what its label shows, where that tells screen readers more", async () => {
  const app =
    await show(`<label for="box">Fruits<span style="position:absolute;width:1px;height:1px;overflow:hidden">1 chosen</span></label>
    <button>Clear</button><button id="box" role="combobox">Cherry</button>`);
  await app.expect("Fruits", { value: "Cherry", ...NOW });
});
