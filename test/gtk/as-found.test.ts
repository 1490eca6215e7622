import { expect, test } from "vitest";
import { openProgram } from "./program.ts";

const APP = `import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
def store(*rows):
    model = Gtk.ListStore(*[str] * len(rows[0]))
    for row in rows: model.append(row)
    return model
entry = Gtk.Entry(completion=Gtk.EntryCompletion(model=store(["Home"], ["Homework"]))); entry.get_completion().set_text_column(0)
payment = Gtk.ComboBox(model=store(["pm-none", "None"], ["pm-cash", "Cash"]), active=0)
payment.pack_start(cell := Gtk.CellRendererText(), True); payment.add_attribute(cell, "text", 1)
status, grid, dialog = Gtk.Label(label="Ready"), Gtk.Grid(row_spacing=8), Gtk.Dialog(title="Insert", default_height=400)
(browse := Gtk.Button(label="Browse")).connect("clicked", lambda _: status.set_text("Browsed"))
for y, row in enumerate([(Gtk.Label(label="Payment:"), payment, browse), (Gtk.Label(label="Link to:"), entry, status)]):
    for x, widget in enumerate(row): grid.attach(widget, x, y, 1, 1)
dialog.get_content_area().add(grid); dialog.add_buttons("Cancel", 0, "Link", 1)
dialog.connect("response", lambda _, answer: print("answer", answer, flush=True) or answer == 1 and Gtk.main_quit())
dialog.show_all(); Gtk.main()`;

test("a click lands under an open completion list, a combo box goes by its label, and accept finds its button", async () => {
  const app = await openProgram(APP);
  await app.type("Link to", "Hom");
  await app.expect('~"Homework"');
  await app.click("Browse");
  await app.expect({ text: "Browsed" });
  await app.expect('combobox "Payment"');
  await app.accept();
  await app.expect({ exit_code: 0 });
  expect(JSON.stringify((await app.logs()).entries)).toContain("answer 1");
});

test.each(["3.0", "4.0"])("an expander of GTK %s opens, and what it holds is seen", async (version) => {
  const source = `import gi
gi.require_version("Gtk", "${version}")
from gi.repository import Gtk, GLib
(inner := Gtk.Button(label="In Document")).connect("clicked", lambda _: inner.set_label("Replaced"))
window = Gtk.Window(title="Replace", default_width=600, child=Gtk.Expander(label="Replace All", child=inner))
getattr(window, "show_all", window.present)(); GLib.MainLoop().run()`;
  const app = await openProgram(source);
  await app.expect('button "In Document"', { state: "hidden" });
  await app.expand("Replace All");
  await expect(app.expect({ text: "In Document", not: true, timeout_ms: 0 })).rejects.toMatchObject({ code: "expectation_failed" });
  await app.click("In Document", { expect: "Replaced" });
  await app.collapse("Replace All");
  await app.expect("Replaced", { state: "hidden" });
});

test("a frame's caption stands for its one field, and a menu path works while that menu is open", async () => {
  const source = `import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
def menu(label, child):
    item = Gtk.MenuItem(label=label, submenu=Gtk.Menu()); item.get_submenu().append(child); return item
(leaf := Gtk.MenuItem(label="Preferences")).connect("activate", lambda _: entry.set_text("Chosen"))
box, bar, entry = Gtk.VBox(), Gtk.MenuBar(), Gtk.Entry(); bar.append(menu("File", menu("Preferences", leaf)))
box.add(bar); box.add(Gtk.Frame(label="Node Name", child=entry)); Gtk.Window(title="Notes", child=box).show_all(); Gtk.main()`;
  const app = await openProgram(source);
  expect((await app.fill("Node Name", "Recipes")).value).toBe("Recipes");
  expect((await app.select("File > Preferences")).note).toMatch(/^opened the submenu/);
  await app.select("File > Preferences > Preferences");
  await app.expect("textbox", { value: "Chosen" });
});

test("a GTK 4 text box that tells no text blocks a claim of absence", async () => {
  const source = `import gi
gi.require_version("Gtk", "4.0")
from gi.repository import Gtk, GLib
box = Gtk.Box(); box.append(Gtk.Label(label="Ready")); box.append(Gtk.Entry())
box.append(Gtk.DrawingArea(accessible_role=Gtk.AccessibleRole.TEXT_BOX, focusable=True, content_width=200, content_height=100))
Gtk.Window(title="Editor", child=box).present(); GLib.MainLoop().run()`;
  const app = await openProgram(source);
  await expect(app.expect({ text: "drawn", not: true, timeout_ms: 0 })).rejects.toMatchObject({ code: "inconclusive" });
  await app.expect("textbox [pixels]", { count: 1 });
});

test("a GTK 4 row whose text is not exposed blocks a claim of absence, and a click that only redraws is told", async () => {
  const source = `import gi
gi.require_version("Gtk", "4.0")
from gi.repository import Gtk, GLib
class Star(Gtk.Box):
    __gtype_name__ = "Star"
    def __init__(self):
        super().__init__(width_request=40, accessible_role=Gtk.AccessibleRole.IMG); self.add_controller(click := Gtk.GestureClick())
        click.connect("pressed", lambda *_: (self.set_opacity(1.2 - self.get_opacity()))); self.add_css_class("osd")
row = Gtk.Box(); row.append(Gtk.CheckButton()); row.append(Gtk.Text(text="Renew passport", hexpand=True))
tasks = Gtk.ListBox(hexpand=True); tasks.append(row)
box = Gtk.Box(); box.append(Gtk.Label(label="Tasks")); box.append(tasks); box.append(Star())
Gtk.Window(title="Tasks", child=box, default_width=400).present(); GLib.MainLoop().run()`;
  const app = await openProgram(source);
  await expect.soft(app.expect({ text: "Renew passport", not: true, timeout_ms: 0 })).rejects.toMatchObject({ code: "inconclusive" });
  expect((await app.click("img")).note).toContain("picture changed");
});

test("an expander with a title of its own making shows what it holds, and says that its title is not seen", async () => {
  const app = await openProgram(`import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
title, form = Gtk.HBox(), Gtk.HBox()
title.add(Gtk.Label(label="Last statement")); form.add(Gtk.Label(label="Payee:")); form.add(Gtk.Entry())
Gtk.Window(title="Accounts", child=Gtk.Expander(label_widget=title, child=form, expanded=True)).show_all(); Gtk.main()`);
  expect((await app.fill("Payee", "Bakery")).value).toBe("Bakery");
  expect((await app.snapshot()).text).toMatch(/button @e\d+ checked expanded/);
  await expect(app.expect({ text: "Last statement", not: true, timeout_ms: 0 })).rejects.toMatchObject({ code: "inconclusive" });
  await app.expect("checkbox", { count: 0, timeout_ms: 0 });
});

test("a notebook that draws no tabs has none", async () => {
  const app = await openProgram(`import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
book = Gtk.Notebook(show_tabs=False)
for name in ["Welcome", "Payees"]: book.append_page(Gtk.Label(label=name), Gtk.Label(label="Page " + name))
Gtk.Window(title="Accounts", child=book).show_all(); Gtk.main()`);
  await app.expect("tab", { count: 0, timeout_ms: 0 });
  expect((await app.read()).text).toBe("Accounts\nWelcome");
});

test("a combo box that lacks an item offers its own and shuts again, and a spin box that takes no focus is filled", async () => {
  const app = await openProgram(`import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
box, bar, zoom, size = Gtk.VBox(), Gtk.MenuBar(), Gtk.ComboBoxText.new_with_entry(), Gtk.SpinButton.new_with_range(1, 99, 1)
bar.append(Gtk.MenuItem(label="File")); zoom.append_text("100%"); size.set_can_focus(False)
for widget in [bar, zoom, size]: box.add(widget)
Gtk.Window(title="Sheet", child=box).show_all(); Gtk.main()`);
  await expect(app.select("combobox", "Huge", { timeout_ms: 100 })).rejects.toThrow('Choose from "100%".');
  await app.expect("combobox", { state: "collapsed", timeout_ms: 0 });
  expect((await app.fill("spinbutton", "20")).value).toBe("20");
});

test("accept names its button, and does not take a default that declines", async () => {
  const app = await openProgram(`import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
def ask(*buttons):
    dialog = Gtk.Dialog(title="Question"); dialog.add_buttons(*buttons); dialog.set_default_response(1); dialog.run(); dialog.destroy()
ask("Cancel", 0, "Archive", 1, "Remove", 2); ask("Keep the task", 1, "Remove the task", 2)`);
  expect((await app.accept()).note).toBe('"Archive" in dialog "Question"');
  await app.expect("Keep the task");
  await expect(app.accept()).rejects.toMatchObject({ code: "ambiguous" });
});

test("what GTK 3 keeps to itself is not guessed: a calendar's days, and the tick of a popover's item", async () => {
  const app = await openProgram(`import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
box, items, calendar = Gtk.VBox(), Gtk.Box(orientation=Gtk.Orientation.VERTICAL), Gtk.Calendar()
for item in [Gtk.ModelButton(text="Sidebar", role=Gtk.ButtonRole.CHECK, active=True), Gtk.ModelButton(text="About"), Gtk.CheckButton(label="Wrap")]: items.add(item)
items.show_all(); (later := Gtk.Button(label="Later")).connect("clicked", lambda _: calendar.select_day(calendar.props.day % 28 + 1))
for widget in [Gtk.MenuButton(label="Menu", popover=Gtk.Popover(child=items)), later, calendar]: box.add(widget)
Gtk.Window(title="Tasks", child=box).show_all(); Gtk.main()`);
  expect((await app.snapshot()).text).toContain("pixels");
  expect((await app.click("Later")).not_seen?.join()).toContain("pixels");
  await app.click("Menu", { expect: "Sidebar" });
  await expect(app.expect("Sidebar", { state: "unchecked", timeout_ms: 0 })).rejects.toThrow();
  await expect(app.expect("Sidebar", { state: "checked", not: true, timeout_ms: 0 })).rejects.toThrow(/tells no/);
  await expect(app.uncheck("Sidebar")).rejects.toThrow(/Click it/);
  await app.check("Wrap");
});

test("a popover's radio items with no tick show that it tells none, and a click on one is a change", async () => {
  const app = await openProgram(`import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
items = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
for text, role in [("Bold", "CHECK"), ("Small", "RADIO"), ("Large", "RADIO")]:
    items.add(item := Gtk.ModelButton(text=text, role=getattr(Gtk.ButtonRole, role), active=text != "Large"))
    item.connect("button-release-event", lambda item, _: item.set_property("active", not item.props.active) or True)
items.show_all(); box = Gtk.VBox(); box.pack_start(Gtk.MenuButton(label="Menu", popover=Gtk.Popover(child=items)), False, False, 0)
Gtk.Window(title="Note", child=box, default_height=300).show_all(); Gtk.main()`);
  await app.click("Menu", { expect: "Bold" });
  await expect.soft(app.expect("Bold", { state: "unchecked", timeout_ms: 0 })).rejects.toThrow();
  await app.click("Bold");
  expect(JSON.stringify(await app.click("Bold"))).toMatch(/picture|pixels/);
});

test("an item of a GTK 3 tree answers to each of its texts", async () => {
  const app = await openProgram(`import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
model, column = Gtk.TreeStore(str, str), Gtk.TreeViewColumn()
for row in [["Home", "3"], ["All tasks", "12"]]: model.append(None, row)
for place in [0, 1]: column.pack_start(cell := Gtk.CellRendererText(), True); column.add_attribute(cell, "text", place)
(tree := Gtk.TreeView(model=model)).append_column(column); Gtk.Window(title="Tags", child=tree).show_all(); Gtk.main()`);
  await app.select({ target: "All tasks", timeout_ms: 500 });
  await app.expect('treeitem "All tasks 12"', { state: "selected", timeout_ms: 0 });
});

test("a window that asks before it closes has heard, and the reply has its question", async () => {
  const app = await openProgram(`import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
window = Gtk.Window(title="Notes"); window.add(Gtk.Entry())
ask = lambda *_: Gtk.MessageDialog(transient_for=window, modal=True, text="Discard?", buttons=Gtk.ButtonsType.YES_NO).run() != Gtk.ResponseType.YES
window.connect("delete-event", ask); window.connect("destroy", Gtk.main_quit)
window.show_all(); Gtk.main()`);
  const { windows, changes } = await app.window("close", "Notes");
  expect([windows, changes.appeared.join()]).toMatchObject([[{ name: "Notes" }], expect.stringContaining("Discard?")]);
  await app.accept();
  await app.expect({ exit_code: 0 });
});

test("a file dialog takes a submitted name, and has gone by the reply", async () => {
  const app = await openProgram(`import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
window, button = Gtk.Window(title="Labels"), Gtk.Button(label="Export")
def export(_):
    dialog = Gtk.FileChooserDialog(title="Export as", transient_for=window, action=Gtk.FileChooserAction.SAVE)
    dialog.add_buttons("Cancel", Gtk.ResponseType.CANCEL, "Save", Gtk.ResponseType.ACCEPT); dialog.set_default_response(Gtk.ResponseType.ACCEPT)
    if dialog.run() == Gtk.ResponseType.ACCEPT: button.set_label("Saved " + dialog.get_filename().split("/")[-1])
    dialog.destroy()
button.connect("clicked", export); window.add(button); window.show_all(); Gtk.main()`);
  await app.click("Export", { expect: 'dialog "Export as"' });
  await app.submit("Name", "people.csv");
  await app.expect("Saved people.csv", { timeout_ms: 0 });
});

const CONTACT = `import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
grid, ok = Gtk.Grid(row_spacing=8), Gtk.Button(label="OK", sensitive=False)
for y in range(30):
    grid.attach(Gtk.Label(label=f"Line {y}:"), 0, y, 1, 1); grid.attach(entry := Gtk.Entry(text=f"value {y}"), 1, y, 1, 1)
    entry.connect("key-release-event", lambda entry, _: ok.set_sensitive(entry.get_text() == "Ada"))
box = Gtk.VBox(); box.pack_start(Gtk.ScrolledWindow(child=grid), True, True, 0); box.pack_start(ok, False, False, 0)
Gtk.Window(title="Contact", default_width=400, default_height=300, child=box).show_all(); Gtk.main()`;

test("a field that is scrolled out of a grid keeps its own label", async () => {
  const app = await openProgram(CONTACT);
  for (const line of [0, 20, 29]) await app.expect(`textbox "Line ${line}"`, { value: `value ${line}`, timeout_ms: 0 });
  await app.scroll('textbox "Line 29"');
  for (const line of [0, 5, 29]) await app.expect(`textbox "Line ${line}"`, { value: `value ${line}`, timeout_ms: 0 });
});

test("a filled field has had a key, at which a program may judge it", async () => {
  const app = await openProgram(CONTACT);
  await app.fill("Line 1", "Ada");
  await app.expect("OK", { state: "enabled", timeout_ms: 0 });
});

test("fill goes by a field's label, though a column has the same name", async () => {
  const app = await openProgram(`import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
box, form, entry, view = Gtk.VBox(), Gtk.HBox(), Gtk.Entry(), Gtk.TreeView(model=Gtk.ListStore(str))
entry.get_accessible().set_name("Main entry"); view.append_column(Gtk.TreeViewColumn("Title", Gtk.CellRendererText(), text=0))
form.add(Gtk.Label(label="Title:")); form.add(entry); box.add(view); box.add(form); Gtk.Window(title="Recipes", child=box).show_all(); Gtk.main()`);
  expect((await app.fill("Title:", "Pancakes")).value).toBe("Pancakes");
});

const GTK3 = `import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk`;
const ABSENT = { text: "Payday", not: true, timeout_ms: 0 };

test("a box that stands beside a label and exposes nothing is a blind spot, and a mere gap is none", async () => {
  const app = await openProgram(`${GTK3}
grid, date, more = Gtk.Grid(), Gtk.Box(width_request=200, height_request=34, no_show_all=True), Gtk.Button(label="More")
label = Gtk.Label(label="Date", no_show_all=True); more.connect("clicked", lambda _: (label.show(), date.show()))
grid.attach(more, 0, 0, 1, 1); grid.attach(Gtk.Box(width_request=200), 1, 0, 1, 1); grid.attach(label, 0, 1, 1, 1); grid.attach(date, 1, 1, 1, 1)
Gtk.Window(title="Transfer", child=grid).show_all(); Gtk.main()`);
  await app.expect(ABSENT);
  await app.click("More");
  await expect(app.expect(ABSENT)).rejects.toMatchObject({ code: "inconclusive", message: expect.stringContaining('"Date"') });
  await app.click("Date");
});

test("a sheet that paints its cells around one editor is a blind spot", async () => {
  const app = await openProgram(`${GTK3}
sheet, box = Gtk.Layout(hexpand=True), Gtk.HBox(); sheet.put(Gtk.Entry(), 0, 0); box.add(sheet); box.pack_start(Gtk.VScrollbar(), False, False, 0)
Gtk.Window(title="Register", default_width=500, default_height=300, child=box).show_all(); Gtk.main()`);
  await expect(app.expect(ABSENT)).rejects.toMatchObject({ code: "inconclusive" });
  await app.fill("textbox", "Atlas");
});

test("a blank label covers nothing, and a cell stands for its branch", async () => {
  const app = await openProgram(`${GTK3}
store, grid = Gtk.TreeStore(str, str), Gtk.Grid(); store.append(store.append(None, ["Expenses", "5"]), ["Books", "5"]); view = Gtk.TreeView(model=store)
for at, title in enumerate(["Name", "Total"]): view.append_column(Gtk.TreeViewColumn(title, Gtk.CellRendererText(), text=at))
grid.attach(Gtk.Label(label="    "), 0, 0, 1, 1); grid.attach(view, 0, 0, 1, 1); Gtk.Window(title="Accounts", child=grid).show_all(); Gtk.main()`);
  await expect.soft(app.click("Expenses", { timeout_ms: 0 })).resolves.toBeDefined();
  await app.expand("Expenses", { expect: "Books" });
});

test("a picture of a dialog numbers none of the controls behind it", async () => {
  const app = await openProgram(`${GTK3}
main = Gtk.Window(title="Main", default_width=500, default_height=400, child=Gtk.Button(label="Transfer")); dialog = Gtk.Dialog(title="Funds", transient_for=main)
dialog.add_button("OK", 1); main.get_child().connect("clicked", lambda _: dialog.show_all()); main.show_all(); Gtk.main()`);
  await app.click("Transfer", { expect: "OK" });
  expect((await app.screenshot({ annotate: true })).legend).toEqual([expect.stringContaining("OK")]);
});

test("a tool tip that names a button is no part of the app's text", async () => {
  const app = await openProgram(`${GTK3}
box = Gtk.VBox(); box.add(Gtk.Label(label="Ready")); box.add(Gtk.Button(tooltip_text="Purge")); Gtk.Window(title="Bin", child=box).show_all(); Gtk.main()`);
  await app.click("Purge");
  await app.expect({ text: "Purge", not: true, timeout_ms: 0 });
});

test("a GTK 4 program's own classes name nothing, and its own popover is clicked where it is", async () => {
  const app = await openProgram(`import gi
gi.require_version("Gtk", "4.0")
from gi.repository import Gtk, GLib
class Day(Gtk.Button): __gtype_name__ = "PlanDay"
class QuickAdd(Gtk.Popover): __gtype_name__ = "PlanQuickAdd"
box, status, add = Gtk.Box(spacing=400), Gtk.Label(label="Ready"), Gtk.Button(label="Add")
day, popover = Day(child=Gtk.Label(label="21")), QuickAdd(child=add); popover.set_parent(box)
day.connect("clicked", lambda _: popover.popup()); add.connect("clicked", lambda _: status.set_label("Added"))
for each in [day, Gtk.Button(label="PayPal"), status]: box.append(each)
Gtk.Window(title="Plan", child=box, default_height=300).present(); GLib.MainLoop().run()`);
  expect.soft((await app.find("button")).matches.map(({ name }) => name)).toEqual(["21", "PayPal"]);
  await app.click("button [nth=1]");
  await app.click("Add", { expect: "Added", timeout_ms: 3000 });
  await app.expect({ text: "PlanQuickAdd", not: true, timeout_ms: 0 });
});

test("a popover's menu of check items alone is not taken for unchecked boxes", async () => {
  const app = await openProgram(`import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk, Gio, GLib
menu, actions, box = Gio.Menu(), Gio.SimpleActionGroup(), Gtk.VBox()
for name in ["Same", "New"]: menu.append(name, "view." + name); actions.add_action(Gio.SimpleAction.new_stateful(name, None, GLib.Variant("b", True)))
form = Gtk.Grid(); form.add(row := Gtk.Box()); row.add(Gtk.CheckButton(label="Wrap")); form.show_all()
for button in [Gtk.MenuButton(label="Filters", menu_model=menu), Gtk.MenuButton(label="Options", popover=Gtk.Popover(child=form))]: box.pack_start(button, False, False, 0)
box.insert_action_group("view", actions); Gtk.Window(title="Diff", child=box, default_height=300).show_all(); Gtk.main()`);
  await app.click("Filters", { expect: "Same" });
  await expect(app.expect("Same", { state: "unchecked", timeout_ms: 0 })).rejects.toThrow(/tells no/);
  await app.press("Escape");
  await app.click("Options", { expect: "Wrap" });
  await app.check("Wrap");
});
