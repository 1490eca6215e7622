// Texts that stand for a control, though no markup ties them to it.
import { expect, test } from "vitest";
import { BRIEFLY, browsing } from "./browsing.ts";

const { show, reply } = await browsing();

test("a region's heading stands for its one field", async () => {
  const app = await show(`<section aria-labelledby="head"><a href="#head" aria-labelledby="head">#</a><h2 id="head">Body</h2>
    <div><div contenteditable role="textbox"></div></div></section>`);
  expect((await app.fill("Body", "words", BRIEFLY)).value).toBe("words");
});

test("a claim about a state is about the control that a label stands for", async () => {
  const app = await show('<div><label>Active</label><div><input type="checkbox" checked></div></div><p>Other</p>');
  const now = { state: "checked", timeout_ms: 0 };
  await app.expect("Active", now);
  await expect(app.expect("Active", { ...now, not: true })).rejects.toMatchObject({ code: "expectation_failed" });
  await expect(app.expect("Other", { ...now, not: true })).rejects.toThrow(/only text, which is never checked/);
});

test("the label of a parked field names the one that stands in for it", async () => {
  const app = await show(`<label for="to">To</label><div style="position:relative">
    <textarea id="to" tabindex="-1" style="position:absolute;opacity:0;left:-5000px;width:10px"></textarea>
    <ul><li><input oninput="say('For ' + value)"></li></ul></div>`);
  await app.fill("To", "Bob", { expect: "For Bob" });
});

test("a text that ends in a colon stands for the field beside it, whatever that is called", async () => {
  const app = await show(`<p><span>Filter rows:</span> <input placeholder="Search this table" oninput="say('By ' + value)"></p>
    <div>Format:</div><div><select aria-label="File format" onchange="say('As ' + value)"><option>SQL<option>CSV</select></div>`);
  await app.fill("Filter rows", "two", { expect: "By two" });
  await app.select("Format", "CSV", { expect: "As CSV" });
});

test("a text or a link in the row above a field stands for it", async () => {
  const app = await show(`<table><tr><td><b>Password:</b></td></tr><tr><td><input id="one"></td></tr>
    <tr><td><a href="/schema">First name</a></td></tr><tr><td><input id="two"></td></tr></table>`);
  expect((await app.fill("Password", "x", BRIEFLY)).target.id).toBe("one");
  expect((await app.fill("First name", "Ada", BRIEFLY)).target.id).toBe("two");
});

test("a text in a wide column stands for the field on its line, and a label for its box of a longer name", async () => {
  const row = (label, field) =>
    `<div style="display:flex"><div style="width:450px"><div>${label}<div style="float:right;width:9px"></div></div></div><div><div>${field}</div></div></div>`;
  const app = await show(`${row("Name", '<input id="site">')}${row("City", '<input id="city" placeholder="Such as Berlin">')}
    <label title="Disable"><input title="Disable" type="checkbox" id="off"></label><label for="off">Disable</label>`);
  for (const [label, id] of [
    ["Name", "id=site"],
    ["City", "id=city"],
  ])
    await expect.soft(app.fill(label, label, BRIEFLY).then(() => app.expect(id, { value: label, ...BRIEFLY }))).resolves.toBeDefined();
  await app.check("Disable", BRIEFLY);
  await app.expect("id=off", { state: "checked", ...BRIEFLY });
});

test("a text after a field names it where its id says so, and not the next field", async () => {
  const options = "<option>1<option selected>3";
  const app = await show(`<select id="rows">${options}</select> rows <select name="_cols">${options}</select> cols
    <p><input id="least" value="5"> to <input value="9"> days`);
  await app.select("rows", "1");
  await app.expect("id=rows", { value: "1", ...BRIEFLY });
  await app.expect('combobox "cols"', { value: "3", ...BRIEFLY });
  await app.expect('textbox "to"', { value: "9", ...BRIEFLY });
});

test("a button that a label names has what it shows as its value", async () => {
  const app = await show(`<label for="type">Type</label><button id="type" onclick="textContent = 'trapper'">all</button>`);
  await app.expect('button "Type"', { value: "all", ...BRIEFLY });
  expect(await reply("click", "Type")).toContain('value="trapper"');
});

test.each(["type", "submit"])("%s refuses a text that names no field", async (action) => {
  const app = await show("<p>Nothing here takes text</p>");
  await expect(app.act({ action, target: "Nothing here takes text", value: "ada" })).rejects.toMatchObject({ code: "not_editable" });
});

test("a label with a star and a link to help names its field, and a sentence with a link does not", async () => {
  const app = await show(`<div style="display:flex"><div>Last name<b>*</b> <a href="#">?</a></div><div><input></div></div>
    <div style="display:flex"><div>No account? <a href="#">Sign up</a></div><div><input></div></div>`);
  expect((await app.find("textbox")).matches.map(({ name }) => name)).toEqual(["Last name*", ""]);
  await app.fill("Last name", "Lovelace", BRIEFLY);
});

test.each(["fill", "type", "submit"])("%s takes a label with a colon, and not a column of that name", async (action) => {
  const app = await show(`<table><thead><tr><th onclick="say('Sorted')">Name<tbody><tr><td>Bo</table>
    <div style="display:flex"><div><div>Name:</div><div style="float:right"></div></div><div><input id="who" placeholder="Such as Bo"></div></div>`);
  await app.act({ action, target: "Name", value: "Ada", ...BRIEFLY });
  await app.expect("id=who", { value: "Ada", ...BRIEFLY });
});

const field = (label: string, control: string) =>
  `<div style="display:flex;gap:8px"><div>${label}</div><div><div><div>${control}</div></div></div></div>`;

test("a text that is wrapped by itself stands for the control beside it, in every call", async () => {
  const app = await show(
    field("<span>Worked:</span>", "<input title=\"Time\" onkeydown=\"event.key === 'Enter' && say('Sent ' + value)\">") +
      field("<span>Status:</span>", '<select aria-label="new"><option>new<option>open</select>') +
      field("Cc:", "<input title=\"Copy\" onkeydown=\"event.key === 'Enter' && say('Copied ' + value)\">"),
  );
  await expect.soft(app.select("Status", "open", BRIEFLY)).resolves.toMatchObject({ value: "open" });
  await expect.soft(app.fill("Worked", "1", BRIEFLY)).resolves.toMatchObject({ value: "1" });
  await expect.soft(app.type("Cc", "ada")).resolves.toMatchObject({ value: "ada" });
  await expect.soft(app.submit("Cc", "bob", { expect: "Copied bob", ...BRIEFLY })).resolves.toBeDefined();
  await app.fill("Copy", "eve");
  await app.expect("Cc", { value: "eve", ...BRIEFLY });
});

test("a row's header that ends in a colon stands for the field beside it", async () => {
  const app = await show(`<table><tr><th>Path:<td>/calendars/ <input id="path"></tr><tr><th>Owner:<td>Ada</table>`);
  await app.fill("Path", "work", BRIEFLY);
  await app.expect("id=path", { value: "work", ...BRIEFLY });
});

test("a cell stands for the control in the next, also past the tags that style that", async () => {
  const app = await show(`<table><tr><td>Host</td><td><b><input value="db01"></b></td>
    <tr><td>Notify:</td><td><b><input type="checkbox" checked></b></td>
    <tr><td>Author:</td><td><div><div><input value="Ada" disabled></div></div></td><tr><td>Note:</td><td>none</td></table>`);
  const NOW = { timeout_ms: 0 };
  await expect.soft(app.expect("Host", { value: "db01", ...NOW })).resolves.toBeDefined();
  await expect.soft(app.expect("Author", { value: "Ada", ...NOW })).resolves.toBeDefined();
  await expect.soft(app.expect("Author", { state: "enabled", ...NOW })).rejects.toMatchObject({ code: "expectation_failed" });
  await expect.soft(app.expect("Notify", { state: "checked", not: true, ...NOW })).rejects.toMatchObject({ code: "expectation_failed" });
  await expect.soft(app.expect("Note", { state: "checked", not: true, ...NOW })).rejects.toThrow(/tells no such state/);
  await app.uncheck("Notify", NOW);
  await app.expect("checkbox", { state: "unchecked", ...NOW });
});

test("a unit in the cell after a field names that field, and not the next", async () => {
  const app = await show(`<table><tr><td><input name="hours" value="2"></td>
    <td>Hours</td>
    <td><input name="minutes" value="0"></td><td>Minutes</td></table>`);
  await app.fill("Hours", "5", BRIEFLY);
  expect((await app.find("textbox")).matches.map(({ name, value }) => `${name} ${value}`)).toEqual(["Hours 5", "Minutes 0"]);
});

test("a box that is drawn in place of a hidden select has its label, its value and its options", async () => {
  const app = await show(`<label for="font">Font</label><select id="font" hidden><option>Normal<option>Serif</select>
    <div style="cursor:pointer" onclick="list.hidden = !list.hidden"><span id="now">Normal</span>
      <ul id="list" hidden onclick="now.textContent = font.value = event.target.textContent"><li>Normal<li>Serif</ul></div>
    <select hidden><option>Milk</select><div><ul><li>Milk</ul></div>`);
  await expect.soft(app.expect("Font", { value: "Normal", not: true, ...BRIEFLY })).rejects.toMatchObject({ code: "expectation_failed" });
  expect((await app.select("Font", "Serif", BRIEFLY)).value).toBe("Serif");
  expect((await app.invoke({ script: "font.value" })).value).toBe("Serif");
  await app.expect("combobox", { count: 1, ...BRIEFLY });
});

test("a label whose field is not found has no value, so a claim that it lacks one is refused", async () => {
  const app = await show('<label for="size">Size</label><select id="size" hidden><option>Large</select><p>Large ▾</p>');
  await expect(app.expect("Size", { value: "Large", not: true, timeout_ms: 0 })).rejects.toThrow(/only text, and no field/);
});

test("a radio button that announces a field stands for it in fill", async () => {
  const app = await show(
    '<label><input type="radio">Go to line:</label> <input id="line"><p><label><input type="checkbox">Wrap</label> <input>',
  );
  await app.fill("Go to line", "900", BRIEFLY);
  await app.expect("id=line", { value: "900", ...BRIEFLY });
  await expect(app.fill("Wrap", "1", BRIEFLY)).rejects.toMatchObject({ code: "not_editable" });
});
