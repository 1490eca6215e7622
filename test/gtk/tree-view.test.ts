import { expect, test } from "vitest";
import { openProgram } from "./program.ts";

const PLAN = `import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk, Atk
model = Gtk.TreeStore(str, str)
model.append(model.append(None, ["1", "Survey"]), ["1.1", "Pack"]); model.append(None, ["2", "Move"])
view, name = Gtk.TreeView(model=model), Gtk.CellRendererText(editable=True)
name.connect("edited", lambda _, path, text: model.set_value(model.get_iter(path), 1, text))
view.append_column(Gtk.TreeViewColumn("No", Gtk.CellRendererText(), text=0)); view.append_column(Gtk.TreeViewColumn("Name", name, text=1))
view.set_expander_column(view.get_column(1)); view.expand_all(); view.get_selection().set_mode(Gtk.SelectionMode.MULTIPLE)
keys, bar, edit, every = Gtk.AccelGroup(), Gtk.MenuBar(), Gtk.MenuItem(label="Edit", submenu=Gtk.Menu()), Gtk.MenuItem(label="Select All")
every.connect("activate", lambda _: view.get_selection().select_all()); every.add_accelerator("activate", keys, *Gtk.accelerator_parse("<Control>a"), Gtk.AccelFlags.VISIBLE)
edit.get_submenu().append(every); bar.append(edit)
chart = Gtk.DrawingArea(height_request=80); chart.get_accessible().set_role(Atk.Role.UNKNOWN)
box = Gtk.VBox(); [box.add(each) for each in (bar, view, chart)]
window = Gtk.Window(title="Plan", child=box, default_width=300); window.add_accel_group(keys); window.show_all(); Gtk.main()`;

test("a row folds whichever column has the arrow", async () => {
  const app = await openProgram(PLAN);
  await app.expect('row ~"Survey"', { state: "expanded" });
  await app.collapse('row ~"Survey"');
  await app.expect("row", { count: 2 });
  await app.expand('row ~"Survey"');
  await app.expect("row", { count: 3 });
});

test("filling a cell fires no shortcut of the window", async () => {
  const app = await openProgram(PLAN);
  expect((await app.fill('cell "Pack"', "Boxes")).value).toBe("Boxes");
  await app.expect("row [selected]", { count: 1, timeout_ms: 0 });
});

test("a cell's editor, which GTK does not expose, is a blind spot while it is open", async () => {
  const app = await openProgram(PLAN);
  const absent = () => app.expect({ text: "Boxes", not: true, timeout_ms: 0 });
  await app.click('cell "Pack"');
  await app.click("Edit");
  await absent();
  await app.press({ value: "Escape" });
  await app.click('cell "Pack"');
  expect((await app.type({ value: "Boxes" })).not_seen).toEqual([expect.stringMatching(/editor/), expect.stringMatching(/pixels/)]);
  await expect(absent()).rejects.toMatchObject({ code: "inconclusive" });
  await app.press({ value: "Escape" });
  await absent();
});

test("a widget that tells nothing of itself is marked as pixels", async () => {
  await (await openProgram(PLAN)).expect("generic [pixels]", { count: 1, timeout_ms: 0 });
});

test("a row that is put in or taken out is told as that, and not as a change of those after it", async () => {
  const app = await openProgram(`import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
model, add, remove, box = Gtk.ListStore(str, str), Gtk.Button(label="Add"), Gtk.Button(label="Remove"), Gtk.VBox(); view = Gtk.TreeView(model=model)
for name in ["Bob", "Cy", "Dee"]: model.append([name, "staff"])
for at, title in enumerate(["Name", "Kind"]): view.append_column(Gtk.TreeViewColumn(title, Gtk.CellRendererText(), text=at))
add.connect("clicked", lambda _: view.get_selection().select_iter(model.insert(0, ["Ada", "guest"]))); remove.connect("clicked", lambda _: model.remove(model.get_iter(1)))
[box.add(each) for each in (add, remove, view)]; Gtk.Window(title="People", child=box, default_height=500).show_all(); Gtk.main()`);
  const named = async (button) => JSON.stringify((await app.click(button)).changes).match(/Ada|Bob|Cy|Dee/g);
  expect.soft(await named("Add")).toEqual(["Ada"]);
  expect(await named("Remove")).toEqual(["Bob"]);
  await app.click("Dee");
  expect((await app.click("Add")).changes.went).toEqual([]);
});
