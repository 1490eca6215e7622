// Widgets that a person knows by their look, and whose markup does not say what they are.
import { expect, test } from "vitest";
import { BRIEFLY, browsing } from "./browsing.ts";

const { show, reply, palpa } = await browsing({
  "/shared.js": (_, response) => response.writeHead(200, { "content-type": "text/javascript" }).end(""),
});

const LABELS = `<div role="combobox" aria-label="Labels" aria-controls="list" aria-expanded="false" tabindex="0"
    onclick="list.contains(event.target) || turn(list.hidden)"><b>Labels</b>
  <div id="list" role="listbox" hidden onclick="event.preventDefault(); event.target.closest('a').classList.toggle('checked');
      say('Has ' + [...list.querySelectorAll('.checked')].map((each) => each.dataset.name))">
    <a href="/broken" data-name="bug" style="display:block"><span>bug</span><div>Does not work</div></a>
    <a href="/broken" data-name="idea" style="display:block"><svg width="9" height="9"></svg> idea</a></div></div>
  <script>turn = (open) => { list.hidden = !open; list.parentNode.ariaExpanded = open }</script>`;

test("select chooses among links in a combo box's list, and takes no choice back", async () => {
  const app = await show(LABELS);
  await app.select("Labels", "bug", { expect: "Has bug" });
  await app.select("Labels", "idea", { expect: "Has bug,idea" });
  await app.expect("combobox", { state: "collapsed", ...BRIEFLY });
  expect((await app.select("Labels", "bug")).note).toBe("already selected");
  await expect(app.select("Labels", "wish", BRIEFLY)).rejects.toThrow(/Choose from .*"idea"/);
});

test("the open list of a combo box is no part of its value", async () => {
  const app = await show(LABELS);
  await app.click("combobox");
  await app.expect("combobox", { value: "Labels", ...BRIEFLY });
});

test("a control whose class or icon changes is not said to be unchanged", async () => {
  await show(`<button onclick="classList.add('lit')">Lamp</button><button onclick="classList.add('focus-visible', 'is-hovered')">Dead</button>
    <button aria-label="Star" onclick="firstChild.firstChild.setAttribute('d', 'M0 0H9V9')"><svg width="9" height="9"><path d="M0 0H5V5"/></svg></button>`);
  expect(await reply("click", "Lamp")).toMatch(/~ button "Lamp" @e\d+ was restyled/);
  expect(await reply("click", "Star")).toMatch(/~ button "Star" @e\d+ was restyled/);
  expect(await reply("click", "Dead")).toContain("nothing changed");
});

test("a modal box with no role is a dialog", async () => {
  const app = await show(`<div class="modal">In the flow</div><div id="dimmer" style="position:fixed;inset:0;background:#0008">
    <div class="ui modal" style="background:white"><p>Delete all?</p><button>Cancel</button>
    <button onclick="dimmer.hidden = true; say('Deleted')">Confirm</button></div></div>`);
  await app.expect("dialog", { count: 1, ...BRIEFLY });
  await app.accept({ expect: "Deleted" });
});

test("the lines of a code editor are no list", async () => {
  const lines = [0, 1, 2, 3, 4].map((n) => `<div style="position:absolute;top:${n * 20}px;height:20px">line ${n}</div>`).join("");
  const app = await show(`<div style="position:relative;height:300px;width:400px">
    <div style="overflow:hidden;height:300px;position:relative"><div style="position:absolute;height:1000000px;width:400px">${lines}</div></div>
    <textarea aria-label="Code" style="position:absolute;top:0;width:1px;height:1px;padding:0;border:0"></textarea></div>`);
  expect((await app.snapshot()).text).not.toMatch(/\d+ items/);
});

test("a shared worker's script, whose end the page never hears of, is not waited for", async () => {
  const app = await show(`<button onclick="new SharedWorker('/shared.js'); setTimeout(() => say('Started'), 200)">Start</button>`);
  expect((await app.click("Start")).settled).toBe(true);
});

test("a long run of like controls with no name leaves room for the rest of a snapshot", async () => {
  const day = '<i class="day" style="cursor:pointer;display:inline-block;width:9px;height:9px"></i>';
  const app = await show(`<div>${day.repeat(365)}</div><a href="/shop">Shop</a>`);
  const { text } = await palpa.reply("snapshot", { app: app.name });
  expect(text).toMatch(/… 360 more like it: find them\n\s*link "Shop"/);
});

test("fill waits until a busy editor has heard of the selection", async () => {
  const app = await show(`<div id="body" contenteditable aria-label="Body">old words</div><script>
    let heard = "nothing";
    document.onselectionchange = () => { heard = getSelection().isCollapsed ? "caret" : "all" };
    body.onbeforeinput = () => { say("Heard " + heard); body.onbeforeinput = null };
    onmessage = () => { for (const end = Date.now() + 10; Date.now() < end; ); };
    body.onfocus = () => { for (let n = 0; n < 20; n++) postMessage(0) }</script>`);
  await app.fill("Body", "new");
  await app.expect({ text: "Heard all", ...BRIEFLY });
});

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

test("a menu item that holds a button of its name is one item", async () => {
  const app = await show(`<button aria-haspopup="true" onclick="marks.hidden = false">Mark</button>
    <ul id="marks" role="menu" hidden><li role="menuitem"><a role="button" href="#" onclick="say('Flagged')">As flagged</a></li></ul>`);
  await app.select("Mark", "As flagged", { expect: "Flagged" });
});

test("the label of a parked field names the one that stands in for it", async () => {
  const app = await show(`<label for="to">To</label><div style="position:relative">
    <textarea id="to" tabindex="-1" style="position:absolute;opacity:0;left:-5000px;width:10px"></textarea>
    <ul><li><input oninput="say('For ' + value)"></li></ul></div>`);
  await app.fill("To", "Bob", { expect: "For Bob" });
});

test("an icon that floats out of an element with no size is clicked", async () => {
  const app = await show(`<style>.flag::before { content: "F"; float: left; width: 20px }</style>
    <div style="width:20px;height:20px"><span class="flag" title="Not flagged" role="button" onclick="say('Flagged')"></span></div>`);
  await app.click("button", { expect: "Flagged", ...BRIEFLY });
});

test("a text that ends in a colon stands for the field beside it, whatever that is called", async () => {
  const app = await show(`<p><span>Filter rows:</span> <input placeholder="Search this table" oninput="say('By ' + value)"></p>
    <div>Format:</div><div><select aria-label="File format" onchange="say('As ' + value)"><option>SQL<option>CSV</select></div>`);
  await app.fill("Filter rows", "two", { expect: "By two" });
  await app.select("Format", "CSV", { expect: "As CSV" });
});

test("a frame stands for the editor that is all of it", async () => {
  const app = await show(`<input aria-label="Subject"><iframe title="Rich text" srcdoc="<body contenteditable>Old</body>"></iframe>`);
  await app.expect("textbox", { count: 2, ...BRIEFLY });
  await app.fill("Subject", "Hello");
  expect((await app.fill("Rich text", "Dear Bob")).value).toBe("Dear Bob");
  await app.expect("Subject", { value: "Hello", ...BRIEFLY });
});

test("an upload does not ask for the chooser that it has answered", async () => {
  await show(`<input id="file" type="file" hidden onchange="say('Attached')"><p><button onclick="file.click()">Attach</button></p>`);
  const told = await reply("upload", "Attach", "README.md");
  expect(told).toContain("Attached");
  expect(told).not.toContain("chooser");
});

test("a list box that has a popup is a combo box, and one that has none has no value", async () => {
  const app =
    await show(`<div role="listbox" aria-haspopup="true" aria-expanded="false" title="Show" tabindex="0" onclick="modes.hidden = false">
      <span role="option" aria-selected="true" id="shown">Adaptive</span></div>
    <div id="modes" role="listbox" hidden onclick="shown.textContent = event.target.textContent; hidden = true">
      <div role="option">Adaptive</div><div role="option">Starred</div></div>
    <div role="listbox" aria-label="Feeds" aria-haspopup="menu"><div role="option" aria-selected="true">News</div></div>`);
  await app.expect("Show", { value: "Adaptive", ...BRIEFLY });
  expect((await app.select("Show", "Starred", BRIEFLY)).value).toBe("Starred");
  await expect(app.expect("Feeds", { value: "News", not: true, ...BRIEFLY })).rejects.toMatchObject({ code: "bad_input" });
});

test("an icon that is restyled through its row is a change", async () => {
  await show(`<style>.marked i { color: orange }</style>
    <div><span><i style="cursor:pointer" onclick="closest('div').classList.add('marked')">star</i></span> Seed swap</div>`);
  expect(await reply("click", "star")).toContain("restyled");
});

test("a branch is opened by an arrow that stands before its item", async () => {
  const app = await show(`<div role="tree"><div role="presentation">
    <span class="treeExpando" style="display:inline-block;width:16px" onclick="item.ariaExpanded = true">+</span>
    <span role="presentation"><span id="item" role="treeitem" aria-expanded="false" onclick="say('Opened')">Hobbies</span></span></div></div>`);
  await app.expand("Hobbies", BRIEFLY);
  await app.expect({ text: "Opened", not: true, ...BRIEFLY });
});

test("a text or a link in the row above a field stands for it", async () => {
  const app = await show(`<table><tr><td><b>Password:</b></td></tr><tr><td><input id="one"></td></tr>
    <tr><td><a href="/schema">First name</a></td></tr><tr><td><input id="two"></td></tr></table>`);
  expect((await app.fill("Password", "x", BRIEFLY)).target.id).toBe("one");
  expect((await app.fill("First name", "Ada", BRIEFLY)).target.id).toBe("two");
});

test("of two like controls in one place, an action takes the one on top", async () => {
  const app = await show(`<div style="position:fixed;top:50px;left:0;z-index:1"><button onclick="say('Searched')">Search</button></div>
    <div style="position:absolute;top:50px;left:0"><button>Search</button></div>`);
  await app.click("Search", { expect: "Searched", ...BRIEFLY });
});

test("an option that is laid out as a table's row is not passed over for its cell", async () => {
  const app = await show(`<button onclick="say('Feed')">All articles</button>
    <table role="listbox"><tr role="option" onclick="say('Mode')"><td>All Articles</td></tr></table>`);
  await app.click("All Articles", { expect: "Mode", ...BRIEFLY });
});

test("a button that is called the application's menu opens one", async () => {
  const app = await show(`<p><button aria-label="application-menu" onclick="items.hidden = false">=</button></p>
    <div id="items" role="menu" hidden><div role="menuitem" onclick="say('Visited')">History</div></div>`);
  await app.select("application-menu", "History", { expect: "Visited" });
});

test("text is not typed at a cell that takes no focus", async () => {
  const app = await show(`<div style="cursor:pointer" onclick="this.innerHTML = '<input>'; this.firstChild.focus()">Notes</div>`);
  for (const action of ["type", "fill"])
    await expect.soft(app[action]("Notes", "milk", BRIEFLY)).rejects.toMatchObject({ code: "not_editable", message: /click it/i });
  await app.click("Notes");
  expect((await app.type({ value: "milk" })).value).toBe("milk");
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

test("a branch whose items show is expanded whatever it says, and is worked by the arrow before it", async () => {
  const app = await show(`<ul role="tree"><li role="none"><i style="display:inline-block;width:16px;height:16px" class="jstree-ocl"
      onclick="sites.hidden = !sites.hidden"></i><a role="treeitem" aria-expanded="false" href="#">Europe</a>
    <ul role="group" id="sites"><li role="none"><a role="treeitem">Berlin</a></li></ul></li></ul>`);
  await app.collapse("Europe", BRIEFLY);
  await app.expect("Berlin", { state: "hidden", ...BRIEFLY });
  await app.expand("Europe", BRIEFLY);
  await app.expect("Berlin", BRIEFLY);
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

test("pieces of text that touch are one text", async () => {
  const app =
    await show(`<label for="box" style="display:flex"><em>app</em>/&#8203;<span>news</span></label><input type="checkbox" id="box">
    <label for="log"><em style="display:inline-block">app</em>/log</label><input type="checkbox" id="log">
    <p style="display:flex"><b style="padding:4px">3</b>Inbox`);
  for (const text of ["app/news", "app/log"]) {
    await app.expect({ text, ...BRIEFLY });
    await app.check(`"${text}"`, BRIEFLY);
  }
  await app.expect({ text: "3 Inbox", ...BRIEFLY });
});

test("a message that a style sheet puts into an empty element is text, and an icon's name is not", async () => {
  const app = await show(`<style>ul:empty::before { content: "No people yet" } p::after { content: attr(data-hint) }
      .icon::before { content: "menu"; font-family: "Material Icons" } .tip::after { opacity: 0 }</style>
    <ul></ul><p data-hint="Empty"></p><div class="icon"></div><p class="tip" data-hint="Faded tip"></p><p contenteditable data-hint="Write here"></p>`);
  await app.expect({ text: "No people yet Empty", ...BRIEFLY });
  await app.expect("No people yet", BRIEFLY);
  for (const text of ["menu", "Write here", "Faded tip"]) await app.expect({ text, not: true, ...BRIEFLY });
});

test("a button that a label names has what it shows as its value", async () => {
  const app = await show(`<label for="type">Type</label><button id="type" onclick="textContent = 'trapper'">all</button>`);
  await app.expect('button "Type"', { value: "all", ...BRIEFLY });
  expect(await reply("click", "Type")).toContain('value="trapper"');
});

test("select takes a suggestion of a plain field, and never a link of that name that was there before", async () => {
  const app = await show(`<a href="#" onclick="say('Wrong')">Linux</a> <a href="#" onclick="say('Wrong')">Mac</a>
    <input aria-label="Groups" onkeyup="setTimeout(() => offers.hidden = !'Linux'.startsWith(value), 600)">
    <ul id="offers" hidden><li style="cursor:pointer" onclick="say('Chose Linux'); offers.hidden = true">Linux</ul>`);
  await expect(app.select("Groups", "Mac", { timeout_ms: 300 })).rejects.toMatchObject({ code: "not_found" });
  await app.expect("Groups", { value: "", ...BRIEFLY });
  await app.select("Groups", "Linux", { expect: "Chose Linux" });
});

test("select takes a suggestion that is showing already", async () => {
  const app = await show(`<input aria-label="Groups" oninput="offers.hidden = false">
    <ul id="offers" hidden><li>Recent<li><a href="#" onclick="say('Chose Linux')">Linux</a></ul><ul><li><a href="#">Mac</a></ul>`);
  await app.type("Groups", "Li");
  await expect(app.select("Groups", "Mac", BRIEFLY)).rejects.toMatchObject({ code: "not_found" });
  await app.select("Groups", "Linux", { expect: "Chose Linux", timeout_ms: 3000 });
});

test("a button that is drawn anew as the pointer reaches it still gets its click", async () => {
  const app = await show(`<div id="bar"><button onmousemove="bar.innerHTML = fresh.innerHTML">Settings</button></div>
    <template id="fresh"><button onclick="say('Opened')">Settings</button></template>`);
  await app.click("Settings", { expect: "Opened" });
});

test("an id that may be random letters is saved only where no name will do", async () => {
  const app = await show(`<a href="#">Update</a><button id="submit-zqmopruiwkag_qgkxbm">Update</button>`);
  await expect(app.click("Update", BRIEFLY)).rejects.toMatchObject({ message: expect.not.stringContaining("id=submit-") });
});

test("select opens a home-made drop-down that keeps its value in a hidden field", async () => {
  const app = await show(`<button onclick="kinds.hidden = false">Type</button><input type="hidden">
    <ul id="kinds" hidden><li style="cursor:pointer" onclick="say('Chose trapper')">Trapper</ul>`);
  await app.select("Type", "Trapper", { expect: "Chose trapper" });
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

test("a control that is greyed by a class is disabled, and one in a greyed row or with such a class alone is not", async () => {
  const app = await show(`<style>.item-disabled, tr.disabled, .icon-disabled { opacity: .5 }</style><body class="motion-disabled">
    <table class="item-disabled"><tr><td><button>Remove</button></table><a href="#" class="disabled" style="pointer-events:none">Next</a>
    <table><tr class="disabled"><td>Ada<td><button>Enable</button></table>
    <button class="sync-disabled">Sync</button><button class="icon-disabled" style="cursor:pointer">Sound</button>`);
  expect((await app.find("[disabled]")).matches.filter(({ role }) => /button|link/.test(role)).map(({ name }) => name)).toEqual([
    "Remove",
    "Next",
  ]);
});

test("upload takes a button that lies under its transparent file input", async () => {
  const app = await show(`<div style="position:relative"><button>File</button>
    <input type="file" style="position:absolute;inset:0;opacity:0" onchange="say('Got ' + files[0].name)"></div>`);
  await app.act({ action: "upload", target: 'button "File"', value: "package.json", expect: "Got package.json", ...BRIEFLY });
});

test("upload passes over a file input that only lies behind its button", async () => {
  const app = await show(`<input type="file" style="position:absolute;inset:0;width:300px;height:99px" onchange="say('Behind')">
    <div style="position:fixed;top:0;background:white"><button onclick="own.click()">Attach</button></div>
    <input type="file" id="own" hidden onchange="say('Attached')">`);
  await app.act({ action: "upload", target: "Attach", value: "package.json", expect: "Attached", timeout_ms: 3000 });
});

test.each(["fill", "type", "submit"])("%s takes a label with a colon, and not a column of that name", async (action) => {
  const app = await show(`<table><thead><tr><th onclick="say('Sorted')">Name<tbody><tr><td>Bo</table>
    <div style="display:flex"><div><div>Name:</div><div style="float:right"></div></div><div><input id="who" placeholder="Such as Bo"></div></div>`);
  await app.act({ action, target: "Name", value: "Ada", ...BRIEFLY });
  await app.expect("id=who", { value: "Ada", ...BRIEFLY });
});

test("the controls of a panel that a class has switched off are disabled, but for one that still takes the pointer", async () => {
  const app = await show(`<div class="panel-disabled" style="opacity:.5;pointer-events:none"><h2>Proxy</h2><label>Host <input></label>
    <button class="not-disabled">Test</button><button style="pointer-events:auto">Unlock</button></div>`);
  await app.expect("Host", { state: "disabled", ...BRIEFLY });
  await app.expect("Test", { state: "disabled", ...BRIEFLY });
  await app.expect("Unlock", { state: "enabled", ...BRIEFLY });
});

test.each([
  ["says nothing of itself", ""],
  ["says that it is open", 'aria-haspopup="true" aria-expanded="true"'],
])("select follows a path through an open menu of plain links that %s", async (_, marks) => {
  const app =
    await show(`<ul><li><a href="#" ${marks} onclick="say('Wrong')">Admin</a><ul><li><a href="#" onclick="say('Menu')">Queues</a></ul>
    <li><a href="#">Help</a></ul><a href="#" onclick="say('Wrong')">Queues</a><a href="#" onclick="say('Wrong')">Users</a>`);
  await app.select({ value: "Admin > Queues", expect: "Menu", timeout_ms: 3000 });
  await expect(app.select({ value: "Admin > Users", ...BRIEFLY })).rejects.toThrow();
  await app.expect({ text: "Wrong", not: true, ...BRIEFLY });
});

test("a pale control whose class is disabled is so, whatever its cursor", async () => {
  const app = await show(`<div title="Remove" class="disabled" style="width:30px;height:30px;opacity:.25;cursor:pointer"></div>`);
  await app.expect("Remove", { state: "disabled", ...BRIEFLY });
});

test("a list's item is selected by its class, and a tab by that of the link in it", async () => {
  const app = await show(`<ul><li class="file selected">Alpha<li class="file active">Bravo</ul>
    <ul role="tablist"><li role="tab"><a href="#" class="nav-link">General</a><li role="tab"><a href="#" class="nav-link active">Members</a></ul>`);
  expect((await app.find("[selected]")).matches.map(({ name }) => name)).toEqual(["Alpha", "Members"]);
});

test("an empty link of no size is hidden, and the icon around it takes the click", async () => {
  const app =
    await show(`<div title="Files" style="width:30px;height:30px;cursor:pointer" onclick="say('Opened')"><a href="#files"></a></div>
    <style>.next::before { content: ">" }</style><a class="next" href="#next" style="display:inline-block;width:0"></a>`);
  expect((await app.find("link")).matches).toHaveLength(1);
  await app.click("Files", { expect: "Opened", timeout_ms: 3000 });
});

test("an anchor that holds only an icon is a control of its own in a list that takes clicks", async () => {
  const app = await show(`<ul style="cursor:pointer" onclick="say(event.target.className || 'Row')">
    <li><div>Alpha</div><a style="float:right"><div class="pause" style="width:14px;height:14px;background:red"></div></a></ul>`);
  await app.click('listitem ~"Alpha" >> [clickable]', { expect: "pause", timeout_ms: 3000 });
});

test("a click on a card that is a button goes to the nameless button in its middle", async () => {
  const app = await show(`<div role="button" style="width:100px"><button style="width:100px;height:100px" onclick="say('Added')"></button>
    <p style="margin:0">Add step</p></div>`);
  await app.click("Add step", { expect: "Added", timeout_ms: 3000 });
});

test("select opens a control that is named like a menu of settings", async () => {
  const app = await show(`<button onclick="more.hidden = false">Settings Menu</button><p>Files</p>
    <div role="menu" id="more" hidden><div role="menuitem" onclick="say('Sorted')">Sort</div></div>`);
  await app.select("Settings Menu", "Sort", { expect: "Sorted", timeout_ms: 3000 });
});

test("a cover's nameless button is not offered as the way to close it", async () => {
  const app = await show(`<button>Save</button><div style="position:fixed;top:0;width:300px;height:99px">A tip <button></button></div>`);
  await expect(app.click("Save", BRIEFLY)).rejects.toMatchObject({ code: "covered", message: expect.not.stringContaining("click @") });
});

test("a new order is told of items that were drawn anew and hold several texts", async () => {
  await show(`<ul id="files"><li><p>Alpha<p>1 kB<li><p>Bravo<p>2 kB</ul>
    <button onclick="files.innerHTML = [...files.children].reverse().map((item) => item.outerHTML).join('')">Sort</button>`);
  expect(await reply("click", "Sort")).toMatch(/new order: "Bravo 2 kB", "Alpha 1 kB"/);
});
