// Widgets that a person knows by their look, and whose markup does not say what they are.
import { expect, test } from "vitest";
import { BRIEFLY, browsing } from "./browsing.ts";

const { show, reply, palpa } = await browsing({
  "/shared.js": (_, response) => response.writeHead(200, { "content-type": "text/javascript" }).end(""),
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

test("so is a box after a backdrop whose class holds that word", async () => {
  const app = await show(`<div style="position:fixed;inset:0"><div class="backdrop-ux"></div>
    <div class="modal-ux"><div class="modal-ux-header">Sign in</div><button>Close</button></div></div>`);
  await app.expect("dialog", { count: 1, ...BRIEFLY });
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

test("an icon that floats out of an element with no size is clicked", async () => {
  const app = await show(`<style>.flag::before { content: "F"; float: left; width: 20px }</style>
    <div style="width:20px;height:20px"><span class="flag" title="Not flagged" role="button" onclick="say('Flagged')"></span></div>`);
  await app.click("button", { expect: "Flagged", ...BRIEFLY });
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

test("of two like controls in one place, an action takes the one on top", async () => {
  const app = await show(`<div style="position:fixed;top:50px;left:0;z-index:1"><button onclick="say('Searched')">Search</button></div>
    <div style="position:absolute;top:50px;left:0"><button>Search</button></div>`);
  await app.click("Search", { expect: "Searched", ...BRIEFLY });
});

test("text is not typed at a cell that takes no focus", async () => {
  const app = await show(`<div style="cursor:pointer" onclick="this.innerHTML = '<input>'; this.firstChild.focus()">Notes</div>`);
  for (const action of ["type", "fill"])
    await expect.soft(app[action]("Notes", "milk", BRIEFLY)).rejects.toMatchObject({ code: "not_editable", message: /click it/i });
  await app.click("Notes");
  expect((await app.type({ value: "milk" })).value).toBe("milk");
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

test("a button that is drawn anew as the pointer reaches it still gets its click", async () => {
  const app = await show(`<div id="bar"><button onmousemove="bar.innerHTML = fresh.innerHTML">Settings</button></div>
    <template id="fresh"><button onclick="say('Opened')">Settings</button></template>`);
  await app.click("Settings", { expect: "Opened" });
});

test("an id that may be random letters is saved only where no name will do", async () => {
  const app = await show(`<a href="#">Update</a><button id="submit-zqmopruiwkag_qgkxbm">Update</button>`);
  await expect(app.click("Update", BRIEFLY)).rejects.toMatchObject({ message: expect.not.stringContaining("id=submit-") });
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

test("the controls of a panel that a class has switched off are disabled, but for one that still takes the pointer", async () => {
  const app = await show(`<div class="panel-disabled" style="opacity:.5;pointer-events:none"><h2>Proxy</h2><label>Host <input></label>
    <button class="not-disabled">Test</button><button style="pointer-events:auto">Unlock</button></div>`);
  await app.expect("Host", { state: "disabled", ...BRIEFLY });
  await app.expect("Test", { state: "disabled", ...BRIEFLY });
  await app.expect("Unlock", { state: "enabled", ...BRIEFLY });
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

test("a cover's nameless button is not offered as the way to close it", async () => {
  const app = await show(`<button>Save</button><div style="position:fixed;top:0;width:300px;height:99px">A tip <button></button></div>`);
  await expect(app.click("Save", BRIEFLY)).rejects.toMatchObject({ code: "covered", message: expect.not.stringContaining("click @") });
});

test("a new order is told of items that were drawn anew and hold several texts", async () => {
  await show(`<ul id="files"><li><p>Alpha<p>1 kB<li><p>Bravo<p>2 kB</ul>
    <button onclick="files.innerHTML = [...files.children].reverse().map((item) => item.outerHTML).join('')">Sort</button>`);
  expect(await reply("click", "Sort")).toMatch(/new order: "Bravo 2 kB", "Alpha 1 kB"/);
});

test("a tab that is only an item of a list is selected by its class", async () => {
  const app = await show(`<ul><li class="p-tab p-tab__active">Runs<li class="p-tab">Queues</ul>`);
  await app.expect('listitem "Runs"', { state: "selected", ...BRIEFLY });
});

test("an empty link that is not displayed is still the control of its box", async () => {
  const app = await show(`<style>.edit { display: none; width: 20px; height: 20px } div:hover > .edit { display: block }</style>
    <div onclick="void 0">Lamp<a class="edit" href="#" title="Edit" onclick="say('Editing')"></a></div>`);
  await app.hover("Ready");
  expect((await app.snapshot()).text).not.toContain("clickable");
  await app.click("Edit", { expect: "Editing", timeout_ms: 3000 });
});

test("a button or a link that only its class or aria-current marks is selected", async () => {
  const app = await show(`<button class="btn active">Table</button><button class="btn">Chart</button>
    <button class="active" aria-pressed="false">Bold</button><button class="active" aria-expanded="true">Tools</button>
    <nav><a href="#a" class="active">Home</a> <a href="#b" aria-current="page">Runs</a> <a href="#c">Help</a></nav><a href="#d" class="active">Hint</a>`);
  expect((await app.find("[selected]")).matches.map(({ name }) => name)).toEqual(["Table", "Home", "Runs"]);
});

test("a first row of plain cells is the headers if their class says so, and else no column is denied", async () => {
  const table = (head) => `<table><tr><td ${head}>name<td ${head}>city<tr><td>Ada<td>London</table>`;
  const claim = (app, state) => app.expect('cell "London" [column="city"]', { state, timeout_ms: 0 });
  await expect.soft(claim(await show(table('class="tdheader"')), "visible")).resolves.toBeDefined();
  await expect(claim(await show(table("")), "gone")).rejects.toThrow(/under no header/);
});

test("a table of one row that holds a page's title lays it out", async () => {
  const app = await show("<table><tr><td><h1>Shop</h1><td><p>Welcome</p></table>");
  await app.expect("row", { count: 0, timeout_ms: 0 });
});

test("a button with only an icon goes by the tool tip of its wrapper, and still by its icon", async () => {
  const app = await show(`<span data-title="Retry"><button onclick="say('Again')"><i class="icon-redo"></i></button></span>`);
  await app.click("Retry", { expect: "Again", timeout_ms: 2000 });
  await app.expect('button [icon="redo"]', { timeout_ms: 0 });
});

test("an editor under a tool bar has the label above them, whose field does not exist", async () => {
  const app = await show(`<div><div><label for="gone">Body</label></div>
    <div><div style="height:90px"><button>Bold</button></div><div><div contenteditable></div></div></div></div>`);
  await app.fill("Body", "Hello", { timeout_ms: 0 });
});

test("a column that no table has denies no cell", async () => {
  const app = await show("<table><tr><th>Name<th>City<tr><td>Ada<td>London</table>");
  const gone = (target) => app.expect(target, { state: "gone", timeout_ms: 0 });
  await expect.soft(gone('cell "London" [column="Citty"]')).rejects.toThrow(/no column "Citty".*"Name", "City"/);
  await expect.soft(gone('row ~"Ada" >> cell [column="Citty"]')).rejects.toThrow(/no column "Citty"/);
  await gone('cell "London" [column="Name"]');
  await gone('row ~"Bob" >> cell [column="City"]');
});

test.each(["class=spinner", "class=.spinner", 'class="spinner big"'])("%s is not gone while an element has that class", async (target) => {
  const app = await show('<p class="big spinner">Wait</p>');
  await expect(app.expect(target, { state: "gone", timeout_ms: 0 })).rejects.toThrow(/Write css=\.spinner/);
});
