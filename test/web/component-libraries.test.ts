// Controls as component libraries build them, where what takes the input is not what is drawn.
import { expect, test } from "vitest";
import { DATE_FIELD } from "../support/date-field.ts";
import { browsing } from "./browsing.ts";

const { show } = await browsing();
const NOW = { timeout_ms: 0 };
const UNSEEN = "opacity:0;pointer-events:none";

const shadow = (markup: string) => `<template shadowrootmode="open">${markup}</template>`;

test("a claim about a state means the tab or the button, and not the panel that is named after it", async () => {
  const app = await show(`<button role="tab" id="tab" aria-selected="true">Two</button><div role="tabpanel" aria-labelledby="tab">Body</div>
    <button id="more" aria-expanded="true">More</button><div role="region" aria-labelledby="more">Details</div>`);
  await expect.soft(app.expect("Two", { state: "selected", ...NOW })).resolves.toBeDefined();
  await app.expect("More", { state: "expanded", ...NOW });
});

test("the input that carries a drawn switch's value to its form is no second control", async () => {
  const app = await show(`<label><button role="switch" aria-checked="false" onclick="ariaChecked = 'true'; say('Turned on')">·</button
    ><input type="checkbox" aria-hidden="true" tabindex="-1" style="position:absolute;${UNSEEN}">Dark</label>`);
  await app.check("Dark", { expect: "Turned on" });
  await app.expect("checkbox", { count: 0, ...NOW });
});

test.each([
  ["shows its choice", "", "", "field.value = event.target.textContent"],
  ["is transparent", "", UNSEEN, "drawn.textContent = event.target.textContent"],
  ["lies in a transparent box", "opacity:0", "", "drawn.textContent = event.target.textContent"],
])("select chooses in a list whose read-only input %s", async (_, around, own, shows) => {
  const app = await show(`<label for="field">Fruit</label>
    <div style="border:1px solid;width:200px;height:30px;position:relative" onclick="list.hidden = false"><span id="drawn"></span>
      <div style="position:absolute;top:0;${around}"><input id="field" readonly aria-haspopup="listbox" style="border:0;${own}"></div></div>
    <div id="list" role="listbox" hidden onclick="${shows}; hidden = true; say('Chose ' + event.target.textContent)">
      <div role="option">Apple</div><div role="option">Cherry</div></div>`);
  await app.select("Fruit", "Cherry", { expect: "Chose Cherry" });
  await app.expect("Fruit", { value: "Cherry", ...NOW });
});

test("a label that floats in a combo box is no part of its value", async () => {
  const app = await show(`<div role="combobox" aria-label="Fruit"><div>Fruit</div><div>Apple</div></div>
    <div role="combobox" aria-label="Oslo"><div>Oslo</div></div>`);
  expect((await app.find("combobox")).matches.map(({ value }) => value)).toEqual(["Apple", "Oslo"]);
});

test("a tab that leaves its clicks to its shadow host is not covered by it", async () => {
  const tab = shadow('<button role="tab" style="pointer-events:none"><slot></slot></button>');
  const app = await show(`<x-tab style="display:inline-block;cursor:pointer" onclick="say('Switched')">${tab}Two</x-tab>`);
  await app.click('tab "Two"', { expect: "Switched" });
});

test("the label of a custom element names the one field in it", async () => {
  const app = await show(`<script>customElements.define("x-box", class extends HTMLElement { static formAssociated = true })</script>
    <label><x-box>${shadow('<input type="checkbox">')}</x-box>Agree</label>
    <label for="late">Notify</label><p>Or not</p><x-box id="late">${shadow('<input type="checkbox">')}</x-box>`);
  expect((await app.find("checkbox")).matches.map(({ name }) => name)).toEqual(["Agree", "Notify"]);
});

test("a combo box that shows its choice as a list of one option has that value", async () => {
  const app = await show(`<div role="combobox" aria-label="City" aria-expanded="false" onclick="list.hidden = !list.hidden">
    <div role="listbox"><div id="drawn" role="option" aria-selected="true">Oslo</div></div>
    <div id="list" role="listbox" hidden onclick="drawn.textContent = event.target.textContent">
      <div role="option">Oslo</div><div role="option">Paris</div></div></div>`);
  await expect.soft(app.expect("City", { value: "Oslo", ...NOW })).resolves.toBeDefined();
  expect(await app.select("City", "Paris")).toMatchObject({ value: "Paris" });
});

test("a combo box that parks its input off the page is reached by its box", async () => {
  const app = await show(`<div style="border:1px solid;width:200px" onclick="list.hidden = false"><span id="drawn">Oslo</span>
      <input role="combobox" aria-label="City" style="border:0;opacity:0;position:absolute;left:-10000px"></div>
    <div id="list" role="listbox" hidden onclick="drawn.textContent = event.target.textContent; hidden = true"><div role="option">Paris</div></div>`);
  expect(await app.select("combobox", "Paris", { timeout_ms: 500 })).toMatchObject({ value: "Paris" });
});

test("a framework's root, which hears every event, neither takes clicks nor scrolls what is in it", async () => {
  const app = await show(`<div id="root"><div style="overflow:hidden;width:200px"><div style="display:flex">
      <div style="flex:0 0 200px">First slide</div><div style="flex:0 0 200px">Second slide</div></div></div></div>
    <script>for (const type of ["click", "volumechange", "wheel"]) root.addEventListener(type, () => {}, true)</script>`);
  expect.soft((await app.snapshot()).text).not.toContain("clickable");
  await app.expect('"Second slide"', { state: "hidden", ...NOW });
});

test("a custom element's role and states are read from its internals", async () => {
  const app = await show(`<script>
    for (const [role, state] of [["radio", "ariaChecked"], ["tab", "ariaSelected"]])
      customElements.define("x-" + role, class extends HTMLElement {
        static formAssociated = true;
        #internals = Object.assign(this.attachInternals(), { role, [state]: "false" });
        connectedCallback() { this.#internals.ariaDisabled = this.getAttribute("off"); this.onclick = () => { this.#internals[state] = "true" } }
      })</script>
    <label><x-radio>◯</x-radio>Large</label> <x-tab>Two</x-tab> <x-tab off="true">Three</x-tab>`);
  await app.click("Two");
  await expect.soft(app.expect("Two", { state: "selected", not: true, ...NOW })).rejects.toMatchObject({ code: "expectation_failed" });
  await expect.soft(app.expect("Three", { state: "enabled", ...NOW })).rejects.toMatchObject({ code: "expectation_failed" });
  await app.check('radio "Large"', NOW);
  await app.expect("tab", { count: 2, ...NOW });
});

test("a date in segments is one field, which takes the date as it shows it, as ISO, or as typed digits", async () => {
  const app = await show(DATE_FIELD);
  const shown = async () => (await app.invoke({ script: "due.innerText.trim()" })).value;
  await expect(app.expect('group "Due"', { value: "09.01.2020", not: true, ...NOW })).rejects.toMatchObject({ code: "expectation_failed" });
  await app.fill("Due", "5.3.2024", NOW);
  expect(await shown()).toBe("05.03.2024");
  await app.fill("Due", "2025-11-02");
  expect(await shown()).toBe("02.11.2025");
  await app.expect("Due", { value: "2025-11-02", ...NOW });
  await app.clear("Due");
  expect(await shown()).toBe("--.--.--");
  await app.expect("Due", { value: "", ...NOW });
  await app.type("Due", "24122026");
  expect(await shown()).toBe("24.12.2026");
});

test.each(["text", "date"])("the %s input that carries the value of a date in segments lends its label, and is no field", async (type) => {
  const carrier = `<input id="carrier" type="${type}" aria-hidden="true" tabindex="-1" style="position:absolute;width:1px;padding:0;border:0;clip:rect(0 0 0 0)">`;
  const app = await show(
    `<label for="carrier">Due</label>${DATE_FIELD.replace(' aria-label="Due"', "").replace("<fieldset", `${carrier}<fieldset`)}`,
  );
  await app.fill("Due", "15.03.2024", NOW);
  expect((await app.invoke({ script: "[due.innerText.trim(), carrier.value]" })).value).toEqual(["15.03.2024", ""]);
});

test.each([
  ["5.3.24", /like 09\.01\.2020/],
  ["March 2024", /like 09\.01\.2020/],
  ["5.13.2024", /holds "05\.12\.2024"/],
])("a date in segments refuses %s, and keeps its value", async (value, why) => {
  const app = await show(DATE_FIELD);
  await expect(app.fill("Due", value, NOW)).rejects.toMatchObject({ code: "not_applied", message: expect.stringMatching(why) });
  expect((await app.invoke({ script: "due.innerText.trim()" })).value).toBe("09.01.2020");
});

test.each(["group", "radiogroup", "tablist", "form"])("a %s has no value, so a claim that it lacks one does not pass", async (role) => {
  const app = await show(`<div role="${role}" aria-label="Size"><label><input type="radio" checked>Large</label></div>`);
  await expect(app.expect("Size", { value: "Large", not: true, ...NOW })).rejects.toMatchObject({ code: "bad_input" });
});

/** The track takes its value from where the pointer is let go. */
const track = (input: string) => `<div id="rail" style="position:relative;width:400px;height:20px;margin-left:50px">${input}</div><script>
  window.committed = [];
  rail.onchange = ({ target }) => committed.push(Number(target.value));
  rail.onmouseup = ({ clientX }) => committed.push(Math.round((clientX - rail.offsetLeft) / 4));</script>`;

test.each([
  ["is cut away behind a drawn handle", "position:absolute;width:20px;clip:rect(0,0,0,0)", [69, 70]],
  ["fills the track", "width:400px;margin:0", [70, 70]],
])("a slider whose input %s commits the value as keys or a pointer would", async (_, style, committed) => {
  const app = await show(track(`<input type="range" aria-label="Heat" value="10" style="${style}">`));
  await app.fill("Heat", "70");
  expect((await app.invoke({ script: "committed" })).value).toEqual(committed);
});

test.each([
  ["its text", "<span>Docs</span><button>Rename</button>"],
  ["its check box", '<input type="checkbox" aria-label="Docs" onclick="event.stopPropagation()"> <i>Folder</i>'],
])("a branch is expanded by %s", async (_, face) => {
  const app =
    await show(`<ul role="tree"><li role="treeitem" aria-expanded="false" onclick="ariaExpanded = 'true'; lastChild.hidden = false"
    >${face}<ul role="group" hidden><li role="treeitem"><span>Plan</span><button>Share</button></li></ul></li></ul>`);
  await app.expand("Docs", NOW);
  await app.expect("Plan", NOW);
  await expect(app.collapse("Plan", NOW)).rejects.toMatchObject({ code: "bad_input" });
  await app.expect("checkbox [checked]", { count: 0, ...NOW });
});

test("a box in a branch that holds a control to expand stands for that control", async () => {
  const app = await show(`<div role="tree"><div role="treeitem" aria-expanded="false" onclick="ariaExpanded = 'true'">Docs
    <div id="notes"><button aria-expanded="false" onclick="ariaExpanded = 'true'; event.stopPropagation()">More</button></div></div></div>`);
  await app.expand("id=notes", NOW);
  await app.expect('button "More"', { state: "expanded", ...NOW });
  await app.expect("treeitem", { state: "collapsed", ...NOW });
});

test("a button is selected where its wrapper's class says so", async () => {
  const app = await show(`<a class="selected"><button>Bold</button></a><a><button>Italic</button></a>
    <div class="selected">Ada <button>Delete</button></div>`);
  expect((await app.find("button [selected]")).matches.map(({ name }) => name)).toEqual(["Bold"]);
});

test("a choice that leads to another page is made, though its box is empty there", async () => {
  const box = (onChoice) => `<input role="combobox" aria-label="Search" aria-expanded="false" onclick="offers.hidden = false">
    <div id="offers" role="listbox" hidden onclick="hidden = true; ${onChoice}"><div role="option">Lamp</div></div>`;
  const app = await show(box("history.pushState(0, '', '/lamp')"));
  expect((await app.select("Search", "Lamp")).note).toMatch(/another page/);
  await expect((await show(box(""))).select("Search", "Lamp")).rejects.toMatchObject({ code: "not_applied" });
});

test("a switch that is cut down to a pixel is worked through its label", async () => {
  const app = await show(`<button id="dark" role="switch" aria-checked="false" onclick="ariaChecked = true; say('Turned on')"
    style="position:absolute;width:1px;height:1px;padding:0;border:0;overflow:hidden;clip:rect(0,0,0,0)"></button><label for="dark">Dark</label>`);
  await app.check("Dark", { expect: "Turned on" });
});

test("a check box lies under the label that follows it, and is not tied to it", async () => {
  const app = await show(`<div style="position:relative" onclick="agree.checked = true"><input id="agree" type="checkbox"
    style="position:absolute;opacity:0;z-index:-1"><label style="display:block;padding-left:30px;cursor:pointer">Agree</label></div>`);
  await app.check("Agree");
  expect((await app.invoke({ script: "agree.checked" })).value).toBe(true);
});

test("the text of a disclosure stands for it, whatever that is named", async () => {
  const app = await show(`<div role="button" aria-label="Expand this" aria-expanded="false" onclick="ariaExpanded = true; say('Opened')">
    <div>More</div><i aria-hidden="true">keyboard_arrow_down</i></div>`);
  await app.expand("More", { expect: "Opened" });
});

const CODE = `<fieldset><legend>PIN</legend>${'<input maxlength="1" style="width:24px" oninput="nextElementSibling?.focus()">'.repeat(4)}</fieldset>`;

test("fill spreads a code over its boxes, and clear empties them", async () => {
  const app = await show(CODE);
  const held = async () => (await app.find("textbox")).matches.map(({ value }) => value).join();
  expect(await app.fill("PIN", "1234")).toMatchObject({ value: "1234" });
  expect(await held()).toBe("1,2,3,4");
  await expect(app.fill("PIN", "56789")).rejects.toThrow(/4 boxes/);
  await app.fill("PIN", "56");
  expect(await held()).toBe("5,6,,");
  await app.clear("PIN");
  expect(await held()).toBe(",,,");
});

test("fill fails where a spin button would take the number back to its limit on losing the focus", async () => {
  const field = (name: string, blur: string) =>
    `<input role="spinbutton" aria-label="${name}" aria-valuemin="1" aria-valuemax="50" value="3" onblur="${blur}">`;
  const app = await show(field("Clamped", "value = Math.min(value, 50)") + field("Checked", "ariaInvalid = value > 50"));
  await expect(app.fill("Clamped", "99")).rejects.toMatchObject({ code: "not_applied" });
  await app.expect("Clamped", { value: "3", ...NOW });
  await app.fill("Checked", "99");
  await app.expect("Checked", { state: "focused", ...NOW });
});

test("a branch opens by the arrow in its icon button", async () => {
  const app =
    await show(`<div role="treeitem" id="docs" aria-expanded="false" style="display:flex"><div><div><button onclick="docs.ariaExpanded = true">
    <span><i class="mdi-menu-right" style="display:inline-block;width:16px;height:16px"></i></span></button></div></div>Docs</div>`);
  await app.expand("Docs");
});
