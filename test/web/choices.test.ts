// Menus, drop-downs and suggestions whose markup does not say what they are.
import { expect, test } from "vitest";
import { BRIEFLY, browsing } from "./browsing.ts";

const { show } = await browsing();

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

test("a menu item that holds a button of its name is one item", async () => {
  const app = await show(`<button aria-haspopup="true" onclick="marks.hidden = false">Mark</button>
    <ul id="marks" role="menu" hidden><li role="menuitem"><a role="button" href="#" onclick="say('Flagged')">As flagged</a></li></ul>`);
  await app.select("Mark", "As flagged", { expect: "Flagged" });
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

test("select opens a home-made drop-down that keeps its value in a hidden field", async () => {
  const app = await show(`<button onclick="kinds.hidden = false">Type</button><input type="hidden">
    <ul id="kinds" hidden><li style="cursor:pointer" onclick="say('Chose trapper')">Trapper</ul>`);
  await app.select("Type", "Trapper", { expect: "Chose trapper" });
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

test("select opens a control that is named like a menu of settings", async () => {
  const app = await show(`<button onclick="more.hidden = false">Settings Menu</button><p>Files</p>
    <div role="menu" id="more" hidden><div role="menuitem" onclick="say('Sorted')">Sort</div></div>`);
  await app.select("Settings Menu", "Sort", { expect: "Sorted", timeout_ms: 3000 });
});

test("select finds a drawn option by one of its texts, also where the whole list has a pointer", async () => {
  const app = await show(`<input role="combobox" aria-label="Database" readonly onclick="offers.hidden = false">
    <div id="offers" hidden style="cursor:pointer"><div role="listbox" style="width:0;height:0;overflow:hidden"><div role="option">1</div></div>
      <div><div aria-selected="false" onclick="offers.previousElementSibling.value = 'sqlite shop'; offers.hidden = true"><b style="display:inline-block">sqlite</b>
        <span style="display:inline-block">shop</span></div></div></div>`);
  expect((await app.select("Database", "shop", { timeout_ms: 2000 })).value).toBe("sqlite shop");
});
