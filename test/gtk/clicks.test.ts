import { expect, test } from "vitest";
import { openProgram } from "./program.ts";

test("two clicks at one place are no double click, and a canvas that took typed text blocks a claim of absence", async () => {
  const source = `import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk, Gdk
box, log, pad = Gtk.VBox(), Gtk.Label(label="Presses:"), Gtk.DrawingArea(can_focus=True, height_request=100, width_request=300)
pad.add_events(Gdk.EventMask.BUTTON_PRESS_MASK)
pad.connect("button-press-event", lambda _, event: log.set_text(log.get_text() + (" 1" if event.type == Gdk.EventType.BUTTON_PRESS else " 2")))
box.add(pad); box.add(log); Gtk.Window(title="Pad", child=box).show_all(); Gtk.main()`;
  const app = await openProgram(source);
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
  const app = await openProgram(source);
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
  const app = await openProgram(source);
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
  const app = await openProgram(source);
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
area.connect("button-press-event", lambda *_: GLib.timeout_add(500, dialog.show))
window.show_all(); Gtk.main()`;
  const app = await openProgram(source);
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
  const app = await openProgram(source);
  await app.click("Start");
  await app.click("Target", { expect: "Hit at 300", timeout_ms: 3000 });
});
