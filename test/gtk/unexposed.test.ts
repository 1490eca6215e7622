// What GTK 4 draws and leaves out of its tree. The tier gtk-versions names the libraries of a later GTK.
import { expect, test } from "vitest";
import { openProgram } from "./program.ts";

const NOW = { timeout_ms: 0 };
const libraries = process.env.PALPA_TEST_GTK4;
const withWidget = (widget: string) =>
  openProgram(
    `import gi
gi.require_version("Gtk", "4.0")
from gi.repository import Gtk, GLib
model = Gtk.ListStore(str); model.append(["Ada"])
def tree():
    view = Gtk.TreeView(model=model); view.append_column(Gtk.TreeViewColumn("Name", Gtk.CellRendererText(), text=0)); return view
def named(widget):
    widget.update_property([Gtk.AccessibleProperty.LABEL], ["Status"]); return widget
def bare_text(): return Gtk.Text(text="Ada", hexpand=True)
def holding(box, *parts):
    for part in parts: box.append(part)
    return box
def combo():
    box = Gtk.ComboBoxText(); box.append_text("Ada"); box.set_active(0); return box
Gtk.Window(title="People", default_width=300, child=${widget}).present(); GLib.MainLoop().run()`,
    libraries ? [`LD_LIBRARY_PATH=${libraries}`] : [],
  );

test.each(["tree()", "Gtk.IconView(model=model, text_column=0)"])("nothing is said to be absent from %s", async (view) => {
  const app = await withWidget(`Gtk.ScrolledWindow(child=${view}, min_content_height=100)`);
  expect.soft((await app.snapshot()).text).toMatch(/not seen: .*does not expose/);
  for (const claim of [
    { text: "Ada", not: true },
    { target: "row", count: 0 },
  ])
    await expect.soft(app.expect({ ...claim, ...NOW })).rejects.toMatchObject({ code: "inconclusive" });
});

test.each([
  "Gtk.ScrolledWindow(child=tree(), min_content_height=100)",
  "Gtk.ScrolledWindow(child=Gtk.IconView(model=model, text_column=0), min_content_height=100)",
  "holding(Gtk.ListBox(), holding(Gtk.Box(), Gtk.CheckButton(), bare_text()))",
  "holding(Gtk.ListBox(), holding(Gtk.Box(), bare_text()))",
  "holding(Gtk.ListBox(), bare_text())",
])("the cells of %s may hide text, but no dialog and no tab", async (view) => {
  const app = await withWidget(view);
  for (const target of ['dialog "Save"', 'tab "Ada"']) await app.expect(target, { state: "hidden", ...NOW });
  await expect(app.expect("Ada", { state: "hidden", ...NOW })).rejects.toMatchObject({ code: "inconclusive" });
});

test("the choice of an older combo box is not denied", async () => {
  const app = await withWidget("combo()");
  for (const claim of [{ text: "Ada" }, { target: "combobox", value: "Ada" }])
    await expect.soft(app.expect({ ...claim, not: true, ...NOW })).rejects.toMatchObject({ code: "inconclusive" });
  await app.expect("slider", { count: 0, ...NOW });
});

test("a drop-down and an empty list hide nothing", async () => {
  for (const widget of ['Gtk.DropDown.new_from_strings(["Bo"])', 'Gtk.Frame(label="None", child=Gtk.ScrolledWindow(child=Gtk.ListBox()))'])
    await (await withWidget(widget)).expect({ text: "Ada", not: true, ...NOW });
});

test("a toggle button that is on says so", async () => {
  const app = await withWidget('Gtk.ToggleButton(label="Bold", active=True)');
  await app.expect("Bold", { state: "checked", ...NOW });
  await app.uncheck("Bold");
  expect((await app.find("Bold")).matches[0].states).not.toContain("checked");
});

test("a field with no label goes by its placeholder", async () => {
  const app = await withWidget('Gtk.Entry(placeholder_text="Find people")');
  expect(await app.fill("Find people", "Ada", NOW)).toMatchObject({ value: "Ada" });
});

test("what a label or a button draws in place of its accessible name is read", async () => {
  for (const widget of ["Label", "CheckButton"]) {
    const app = await withWidget(`named(Gtk.${widget}(label="Ready"))`);
    await expect.soft(app.expect({ text: "Ready", ...NOW })).resolves.toBeDefined();
    await app.expect("Status", NOW);
  }
});

test("so is that of a GTK 3 label", async () => {
  const app = await openProgram(`import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
label = Gtk.Label(label="Ready"); label.get_accessible().set_name("Status"); Gtk.Window(title="Job", child=label).show_all(); Gtk.main()`);
  await app.expect("Status", { value: "Ready", ...NOW });
  await app.expect({ text: "Ready", ...NOW });
});
