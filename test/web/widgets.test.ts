// Each page has the shape that some component library gives its controls.
import { expect, test } from "vitest";
import { BRIEFLY, browsing } from "./browsing.ts";

const { show, reply } = await browsing();

/** A box that draws its choices round a bare input, takes a choice back on a second click, and stays open. */
const tags = (input = "") => `<label>Fruit</label><div><span aria-live="polite">Ready</span>
  <div id="box" style="border:1px solid;display:flex;width:300px;min-height:24px" onclick="field.focus(); toggle(true)">
    <div id="chips" style="display:flex"></div><div id="hint" class="placeholder" style="color:gray">Choose</div>
    <input type="hidden"><input id="field" role="combobox" aria-expanded="false" autocomplete="new-password" style="border:0;width:20px" ${input}>
  </div></div><ul id="list" role="listbox" style="position:absolute;background:white;margin:0;width:300px" hidden></ul><button>Next</button>
  <script>
    const chosen = new Set();
    const toggle = (open) => { list.hidden = !open; field.ariaExpanded = open; };
    list.innerHTML = ["Apple", "Pear 1", "Pear 10"].map((name) => "<li role=option>" + name).join("");
    list.onmousedown = (event) => event.preventDefault();
    list.onclick = ({ target: { textContent: name } }) => {
      if (name === "Pear 1") return;
      chosen.delete(name) || chosen.add(name);
      chips.innerHTML = [...chosen].map((each) => "<div>" + each + "<button>×</button></div>").join("");
      hint.hidden = chosen.size > 0;
    };
    field.onkeydown = ({ key }) => key === "Escape" && toggle(false);
  </script>`;

test("a box of tags has its choices as its value, keeps them, and is shut afterwards", async () => {
  const app = await show(`<ul role="listbox"><li role="option" onclick="say('Wrong list')">Apple</ul>${tags()}`);
  expect((await app.snapshot()).text).toMatch(/combobox "Fruit" @e\d+ value="" collapsed\n/);
  expect((await app.select("Fruit", "Apple")).value).toBe("Apple");
  expect((await app.select("Fruit", "Pear 10")).value).toBe("Apple, Pear 10");
  expect(await app.select("Fruit", "Apple")).toMatchObject({ note: "already selected", value: "Apple, Pear 10" });
  await expect(app.select("Fruit", "Pear 1")).rejects.toMatchObject({ code: "not_applied" });
  await app.expect({ text: "Wrong list", not: true });
  await app.click("Next", BRIEFLY);
});

test("a combo box whose input is styled away is worked through its box", async () => {
  const app = await show(tags().replace("<label>", '<label for="field">').replace("width:20px", "width:1px;opacity:0;pointer-events:none"));
  expect((await app.select("Fruit", "Apple")).value).toBe("Apple");
});

test("items with no role are options beside a list box of no size, also where they are not rendered yet", async () => {
  const app = await show(`<div id="box" role="combobox" aria-label="Number" aria-expanded="false" onclick="popup.hidden = false">None</div>
    <div id="popup" hidden><div role="listbox" style="width:0;height:0;overflow:hidden"><div role="option">No. 0</div></div>
    <div><div id="port" style="height:100px;overflow:hidden"><div style="height:2000px;position:relative"><div id="rows" style="position:absolute"></div></div></div></div></div>
    <script>
      (port.onscroll = () => {
        const first = Math.floor(port.scrollTop / 20);
        rows.style.top = first * 20 + "px";
        rows.innerHTML = [0, 1, 2, 3, 4, 5].map((n) => '<div style="height:20px;cursor:pointer">No. ' + (first + n) + "</div>").join("");
      })();
      rows.onclick = ({ target }) => { box.textContent = target.textContent; popup.hidden = true; };
    </script>`);
  for (const name of ["No. 2", "No. 40"]) expect((await app.select("Number", name)).value).toBe(name);
});

test("a drawn combo box takes the label of the select that it stands for, and not its own value", async () => {
  const app =
    await show(`<label for="real">Land</label><select id="real" multiple style="width:1px;padding:0;border:0"><option>Peru</select>
    <span><span><span role="combobox" aria-labelledby="shown"><span id="shown">Chile</span></span></span></span>`);
  await app.expect('combobox "Land"', { value: "Chile" });
  await app.expect("option", { count: 0 });
});

test("a field is found with or without its star, and by a label some way off", async () => {
  const app = await show(`<style>.needed::before { content: "*" } .tab::after { content: "Code"; visibility: hidden }</style>
    <label class="needed" for="a">User:</label><input id="a"><label>City <b>*</b><input></label><a class="tab" href="/">Code</a><h2>Draft *</h2>
    <div><div><label>Age</label></div><div><div><span><input></span></div></div></div>
    <div><p>Some prose</p><div><div><span><input id="bare"></span></div></div></div>`);
  for (const name of ["User", "City", "City *", "Age"]) expect((await app.fill(name, "1")).value).toBe("1");
  expect((await app.snapshot()).text).toMatch(/link "Code" [\s\S]*textbox @e\d+ .*id="bare"/);
  await app.expect('heading "Draft"', { count: 0 });
});

test("a tree opens by its arrows, is clicked on its titles, and may mark its choice by a class", async () => {
  const item = (name, more = "") => `<div role="treeitem" id="${name}" ${more}><span class="tree-switcher" style="padding:8px"
    onclick="Leaf.hidden = false; Root.ariaExpanded = true"></span><span style="cursor:pointer" onclick="${name}.className = 'is-current'">${name}</span></div>`;
  const app = await show(`<div role="tree">${item("Root", 'aria-expanded="false"')}${item("Leaf", "hidden")}</div>`);
  await app.select("tree", "Root > Leaf");
  expect([...(await app.find("treeitem [selected]"))].map(({ name }) => name)).toEqual(["Leaf"]);
});

test("a switch's aria-checked counts only where the page keeps it up", async () => {
  const app = await show(`<input type="checkbox" role="switch" aria-label="Stale" aria-checked="false">
    <input type="checkbox" role="switch" aria-label="Kept" aria-checked="false" onclick="this.ariaChecked = true; return false">`);
  for (const name of ["Stale", "Kept"]) await app.check(name);
  await app.expect("switch [checked]", { count: 2 });
});

test("a menu's items are found by their text, and need no role", async () => {
  await show(`<div style="cursor:pointer" onclick="say('Wrong')">Copy</div><button onclick="items.hidden = false">More</button>
    <div id="items" hidden><div style="cursor:pointer" onclick="say('Copied')">Copy</div>
    <div role="menuitem" onclick="say('Exported')">Export<span role="img" aria-label="right"></span></div></div>`);
  expect(await reply("select", "More", "Copy")).toContain("Copied");
  expect(await reply("select", "More", "Export")).toContain("Exported");
});

test("a box is found by the text that it shows, and an item by its title where that is its own", async () => {
  const item = (title, more) => `<div role="option">${title}<br><i>${more}</i></div>`;
  const app =
    await show(`<div id="box" role="combobox" aria-expanded="false" onclick="list.hidden = false"><div>Plan</div><button>v</button></div>
    <div id="list" role="listbox" hidden onclick="box.firstChild.textContent = event.target.closest('div').firstChild.data; this.hidden = true">
    ${item("Free", "for all")}${item("Paid", "monthly")}${item("Paid", "yearly")}</div>`);
  await expect(app.select("Plan", "Paid")).rejects.toMatchObject({ code: "ambiguous" });
  expect((await app.select("Plan", "Free")).value).toMatch(/^Free/);
});

test("a menu that is its own button is opened first", async () => {
  await show(`<div role="menu" aria-label="Create" aria-expanded="false" onclick="item.hidden = false">+
    <div id="item" role="menuitem" hidden onclick="say('Made')">Note</div></div>`);
  expect(await reply("select", "Create", "Note")).toContain("Made");
});

test("a button that opens a list of several choices keeps one that is made", async () => {
  const app = await show(`<span id="tags" onclick="">Tags</span>
    <button id="own" aria-labelledby="own tags" aria-haspopup="listbox" aria-expanded="false" onclick="toggle(true)">Red</button>
    <div id="list" role="listbox" hidden><div role="option" aria-selected="true">Red</div><div role="option" aria-selected="false">Blue</div></div>
    <script>
      const [button] = document.getElementsByTagName("button");
      const toggle = (open) => { list.hidden = !open; button.ariaExpanded = open; };
      onkeydown = () => toggle(false);
      list.onclick = ({ target }) => {
        target.ariaSelected = target.ariaSelected !== "true";
        button.textContent = [...list.querySelectorAll("[aria-selected=true]")].map((each) => each.textContent).join(", ");
      };
    </script>`);
  for (const name of ["Blue", "Red"]) await app.select("Tags", name);
  await app.expect('button "Red, Blue" [collapsed]');
});

test("a mask that shows its blanks and a prefix is filled", async () => {
  const app = await show(`<input aria-label="Phone" value="+1 (___)" oninput="this.value = '+1 (' + this.value + ')'">`);
  expect((await app.fill("Phone", "555")).value).toBe("+1 (555)");
});

test.each([
  ["moved", "rows.append(rows.firstChild)"],
  ["drawn anew", "rows.innerHTML = '<tr><td>Bo<tr><td>Cy<tr><td>Ada'"],
])("a new order is told, where the rows are %s", async (_, sort) => {
  await show(`<button onclick="${sort}">Sort</button><button onclick="rows.innerHTML += ''">Again</button>
    <table aria-label="People"><tbody id="rows"><tr><td>Ada<tr><td>Bo<tr><td>Cy</table>`);
  expect(await reply("click", "Sort")).toMatch(/~ table "People" @e\d+ is in a new order: "Bo", "Cy", "Ada"$/);
  expect(await reply("click", "Again")).toContain("nothing changed");
});

test("a drag ends where it was aimed, in a list that heeds no move while an item slides", async () => {
  const app = await show(`<div id="list"><p>One</p><p>Two</p><p>Three</p></div><script>
    let held, sliding;
    onmousedown = (event) => { held = event.target; event.preventDefault(); };
    onmouseup = () => { held = undefined; };
    onmousemove = ({ target }) => {
      if (!held || target === held || target.parentNode !== list || sliding?.playState === "running") return;
      target.after(held);
      sliding = target.animate({ translate: ["9px", "0"] }, 700);
    };
  </script>`);
  await app.drag("One", { to: "Three" });
  expect((await app.read("id=list")).text).toBe("Two\nThree\nOne");
});

test("code in an editor keeps its indentation", async () => {
  const app = await show(`<div contenteditable aria-label="Code" style="white-space:pre"><div>if a:</div><div>  b</div></div>`);
  expect((await app.read("Code")).text).toBe("if a:\n  b");
});

test("an icon in a header that takes clicks is a control of its own, and its menu is chosen from", async () => {
  const app =
    await show(`<table><tr><th style="cursor:pointer"><a id="arrow" class="column-menu" style="display:inline-block;width:16px;height:16px"></a>city
    <tr><td>Oslo <a title="Edit this cell" href="javascript:{}">&nbsp;</a></table><div id="box"></div><p id="out"></p><script>
      arrow.removeAttribute("id");
      document.querySelector(".column-menu").addEventListener("click", () => { box.innerHTML = '<a href="javascript:{}" onclick="out.textContent = 7">Sort</a>' });
    </script>`);
  await app.select('columnheader "city"', "Sort", { expect: '"7"' });
  await app.expect('link "Edit this cell"');
});

test("a ref outlasts a script that turns a form's fields into widgets", async () => {
  const row = (label, field) => `<div class="row"><div><span><label>${label}</label></span><div><div>${field}</div></div></div></div>`;
  const app = await show(
    row("New title:", '<div id="space"><select><option>Main</select></div><div><input id="title"></div>') +
      row("Reason:", "<input>") +
      `<button onclick="title = document.getElementById('title'); document.querySelector('input').setAttribute('role', 'combobox'); space.firstChild.hidden = true;
        space.insertAdjacentHTML('beforeend', '<div><span role=combobox tabindex=0 aria-labelledby=own><span id=own>Main</span></span></div>')">Upgrade</button>`,
  );
  const { ref } = (await app.find("id=title")).matches[0];
  await app.click("Upgrade");
  await app.fill(ref, "Tea");
  await app.expect('combobox "New title"', { value: "Main" });
});

test("a field answers to its label without the link in that", async () => {
  const app = await show('<label for="word">Password <a href="/lost">Lost password</a></label><input id="word">');
  await app.fill("Password", "tea");
  await app.expect("id=word", { value: "tea" });
});

test("a menu path goes on where an item is drawn anew under the pointer", async () => {
  const open = "<span role=menuitem aria-expanded=true>Export</span> <span role=menuitem onclick=out.textContent=7>PDF</span>";
  const app = await show(
    `<div role="menu" onmouseenter="this.innerHTML = '${open}'"><span role="menuitem" aria-expanded="false">Export</span></div><p id="out"></p>`,
  );
  await app.select("Export > PDF", { expect: '"7"' });
});

test("a path with no target starts in the tree of an open popup", async () => {
  const app = await show(`<div role="menu"><ul role="tree"><li role="treeitem" aria-expanded="true">trees
    <ul role="group"><li role="treeitem" aria-selected="false" onclick="this.ariaSelected = true">J48</ul></ul></div>`);
  await app.select("trees > J48");
  await app.expect('treeitem "J48"', { state: "selected" });
});

test("select opens a button that is called Menu, and clicks none that only has that word in its name", async () => {
  const app = await show(`<button onclick="out.textContent = 'Deleted'">Delete menu</button><p id="out"></p>
    <button onclick="box.innerHTML = '<button onclick=out.textContent=7>Sort</button>'">Menu</button><div id="box"></div>`);
  await expect(app.select("Delete menu", "Sort", BRIEFLY)).rejects.toMatchObject({ code: "bad_input" });
  await app.expect({ text: "Deleted", not: true });
  await app.select("Menu", "Sort", { expect: '"7"' });
});

test.each([
  ["in a group after it", (level, inner) => `${level(1, "Users", "true")}<div role="group">${inner}</div>`],
  ["deeper items after it", (level, inner) => level(1, "Users", "true") + inner],
])("what is under a branch may be %s", async (_, branch) => {
  const item = (level, name, open?) =>
    `<div role="treeitem" aria-level="${level}" ${open ? 'aria-expanded="true"' : ""} onclick="ariaSelected = true">${name} <button>Edit</button></div>`;
  const app = await show(`<div role="tree">${branch(item, item(2, "Ada") + item(2, "Bob"))}${item(1, "Greeting")}</div>`);
  await expect.soft(app.expect('treeitem ~"Users" >> treeitem', { count: 2, ...BRIEFLY })).resolves.toBeDefined();
  await app.expect('treeitem ~"Users" >> button', { count: 1, ...BRIEFLY });
  await expect(app.select("tree", "Users Edit > Greeting Edit", BRIEFLY)).rejects.toMatchObject({ code: "not_found" });
  await app.select("tree", "Users Edit > Bob Edit", BRIEFLY);
});

test("a tab that is marked only by its colours tells no selection", async () => {
  const strip = (names, attributes) =>
    `<div>${names.map((name, at) => `<button ${attributes} class="${at ? "text-gray" : "text-blue"}">${name}</button>`).join("")}</div>`;
  const app = await show(`${strip(["HTML", "Text", "Source"], "")}<p><button class="big">Send</button></p>
    <div role="tablist">${strip(["Inbox", "Sent"], 'role="tab"')}</div>
    <div><button class="selected">Day</button><button class="plain">Week</button></div>`);
  const isNotSelected = (name) => app.expect(name, { state: "selected", not: true, timeout_ms: 0 });
  for (const name of ["HTML", "Inbox"]) await expect.soft(isNotSelected(name)).rejects.toThrow(/tells no such state/);
  for (const name of ["Text", "Send", "Week"]) await isNotSelected(name);
});
