import { expect, test } from "vitest";
import { Palpa } from "../../src/index.ts";
import { folderWith } from "../support/clients.ts";
import { PATIENT } from "../support/java-fixtures.ts";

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
  await using palpa = new Palpa({ cwd: folderWith({ "app.py": APP }).cwd, settings: PATIENT });
  const app = await palpa.open({ command: "/usr/bin/python3 app.py", driver: "atspi" });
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
  await using palpa = new Palpa({ cwd: folderWith({ "app.py": source }).cwd, settings: PATIENT });
  const app = await palpa.open({ command: "/usr/bin/python3 app.py", driver: "atspi" });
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
  await using palpa = new Palpa({ cwd: folderWith({ "app.py": source }).cwd, settings: PATIENT });
  const app = await palpa.open({ command: "/usr/bin/python3 app.py", driver: "atspi" });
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
  await using palpa = new Palpa({ cwd: folderWith({ "app.py": source }).cwd, settings: PATIENT });
  const app = await palpa.open({ command: "/usr/bin/python3 app.py", driver: "atspi" });
  await expect(app.expect({ text: "drawn", not: true, timeout_ms: 0 })).rejects.toMatchObject({ code: "inconclusive" });
  await app.expect("textbox [pixels]", { count: 1 });
});

test("two clicks at one place are no double click, and a canvas that took typed text blocks a claim of absence", async () => {
  const source = `import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk, Gdk
box, log, pad = Gtk.VBox(), Gtk.Label(label="Presses:"), Gtk.DrawingArea(can_focus=True, height_request=100, width_request=300)
pad.add_events(Gdk.EventMask.BUTTON_PRESS_MASK)
pad.connect("button-press-event", lambda _, event: log.set_text(log.get_text() + (" 1" if event.type == Gdk.EventType.BUTTON_PRESS else " 2")))
box.add(pad); box.add(log); Gtk.Window(title="Pad", child=box).show_all(); Gtk.main()`;
  await using palpa = new Palpa({ cwd: folderWith({ "app.py": source }).cwd, settings: PATIENT });
  const app = await palpa.open({ command: "/usr/bin/python3 app.py", driver: "atspi" });
  await app.click("[pixels]");
  await app.click("[pixels]");
  await app.doubleClick("[pixels]");
  expect((await app.read('~"Presses"')).text).toBe("Presses: 1 1 1 1 2");
  const absent = { text: "words", not: true, timeout_ms: 0 };
  await app.expect(absent);
  await app.type("[pixels]", "words");
  await expect(app.expect(absent)).rejects.toMatchObject({ code: "inconclusive" });
});

test("a button that is clicked again is hit at another place, so that the click need not wait", async () => {
  const source = `import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
box, log, more = Gtk.VBox(), Gtk.Label(label="At"), Gtk.Button(label="More", width_request=400)
more.connect("button-press-event", lambda _, event: log.set_text(f"{log.get_text()} {round(event.x / 100)}"))
box.add(more); box.add(log); Gtk.Window(title="Again", child=box).show_all(); Gtk.main()`;
  await using palpa = new Palpa({ cwd: folderWith({ "app.py": source }).cwd, settings: PATIENT });
  const app = await palpa.open({ command: "/usr/bin/python3 app.py", driver: "atspi" });
  for (let count = 0; count < 3; count++) await app.click("More");
  await app.expect('"At 2 1 2"');
});

test("a click lands where a popover of GTK 4 has just closed", async () => {
  const source = `import gi
gi.require_version("Gtk", "4.0")
from gi.repository import Gtk, GLib
box, count = Gtk.Box(orientation=Gtk.Orientation.VERTICAL), Gtk.Label(label="0")
(button := Gtk.Button(label="Add", margin_top=30)).connect("clicked", lambda _: count.set_text(str(int(count.get_text()) + 1)))
for widget in Gtk.DropDown.new_from_strings(["Red", "Green", "Blue"]), button, count: box.append(widget)
Gtk.Window(title="Colours", default_width=500, default_height=400, child=box).present(); GLib.MainLoop().run()`;
  await using palpa = new Palpa({ cwd: folderWith({ "app.py": source }).cwd, settings: PATIENT });
  const app = await palpa.open({ command: "/usr/bin/python3 app.py", driver: "atspi", env: ["GSK_RENDERER=cairo"] });
  // It is a race, which a pointer that does not rest loses about one time in three.
  for (let round = 1; round <= 12; round++) {
    await app.select("combobox", round % 2 ? "Green" : "Blue");
    await app.click("Add", { expect: `text "${round}"` });
  }
});

test.each(["3.0", "4.0"])("a click on a narrow spin box of GTK %s focuses it, and does not step it", async (version) => {
  const source = `import gi
gi.require_version("Gtk", "${version}")
from gi.repository import Gtk, GLib
box, spin = Gtk.Box(), Gtk.SpinButton.new_with_range(0, 9, 1); spin.set_value(5)
for widget in Gtk.Entry(), spin: (getattr(box, "append", None) or box.add)(widget)
window = Gtk.Window(title="Count", child=box); getattr(window, "show_all", window.present)(); GLib.MainLoop().run()`;
  await using palpa = new Palpa({ cwd: folderWith({ "app.py": source }).cwd, settings: PATIENT });
  const app = await palpa.open({ command: "/usr/bin/python3 app.py", driver: "atspi" });
  await app.click("spinbutton");
  await app.expect("spinbutton", { state: "focused" });
  await app.expect("spinbutton", { value: "5", timeout_ms: 0 });
});

test("a second click at one place sees a dialog that opened while it waited not to be a double click", async () => {
  const source = `import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk, GLib
window = Gtk.Window(title="Drawing", child=(area := Gtk.EventBox(child=Gtk.Label(label="Canvas"))))
dialog = Gtk.MessageDialog(transient_for=window, modal=True, text="Disk full", buttons=Gtk.ButtonsType.OK)
area.connect("button-press-event", lambda *_: GLib.timeout_add(300, dialog.show))
window.show_all(); Gtk.main()`;
  await using palpa = new Palpa({ cwd: folderWith({ "app.py": source }).cwd, settings: PATIENT });
  const app = await palpa.open({ command: "/usr/bin/python3 app.py", driver: "atspi" });
  await app.click("Canvas", { x: 5, y: 5 });
  await expect(app.click("Canvas", { x: 5, y: 5 })).rejects.toMatchObject({ code: "dialog_open" });
});

test.each(["3.0", "4.0"])("a click waits for a control of GTK %s that is sliding into place", async (version) => {
  const source = `import gi
gi.require_version("Gtk", "${version}")
from gi.repository import Gtk, GLib
box, start, target = Gtk.Box(), Gtk.Button(label="Start"), Gtk.Button(label="Target")
def slide(*_):
    target.set_margin_start(target.get_margin_start() + 10)
    return target.get_margin_start() < 300
start.connect("clicked", lambda _: target.add_tick_callback(slide))
target.connect("clicked", lambda _: start.set_label(f"Hit at {target.get_margin_start()}"))
for widget in start, target: (getattr(box, "append", None) or box.add)(widget)
window = Gtk.Window(title="Slide", default_width=600, child=box); getattr(window, "show_all", window.present)(); GLib.MainLoop().run()`;
  await using palpa = new Palpa({ cwd: folderWith({ "app.py": source }).cwd, settings: PATIENT });
  const app = await palpa.open({ command: "/usr/bin/python3 app.py", driver: "atspi", env: ["GSK_RENDERER=cairo"] });
  await app.click("Start");
  await app.click("Target", { expect: "Hit at 300", timeout_ms: 3000 });
});
