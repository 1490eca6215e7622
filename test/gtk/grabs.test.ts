// An open popover or menu grabs the pointer, so a click beside it only closes it.
import { expect, test } from "vitest";
import { openProgram } from "./program.ts";

const program = (version, popup) => `import gi
gi.require_version("Gtk", "${version}")
from gi.repository import Gtk, Gio, GLib
items = Gio.Menu(); items.append("About", "app.about")
box, star = Gtk.Box(spacing=200, valign=Gtk.Align.START), Gtk.CheckButton(label="Star")
opener = Gtk.MenuButton(label="More", ${popup}); opener.set_menu_model(items)
about, actions = Gio.SimpleAction(name="about"), Gio.SimpleActionGroup(); about.connect("activate", lambda *_: star.set_label("Told"))
actions.add_action(about); box.insert_action_group("app", actions)
window = Gtk.Window(title="Diary", child=box, default_height=300)
${version === "3.0" ? "box.add(opener); box.add(star); window.show_all()" : "box.append(opener); box.append(star); window.present()"}
GLib.MainLoop().run()`;

test.each([
  ["a GTK 3 popover", program("3.0", "use_popover=True")],
  ["a GTK 3 menu", program("3.0", "use_popover=False")],
  ["a GTK 4 popover", program("4.0", "")],
])("a click beside %s reaches its target, and one on its opener shuts it", async (_, source) => {
  const app = await openProgram(source);
  const BRIEFLY = { timeout_ms: 2000 };
  await app.click("More", { expect: "About" });
  await app.click("More");
  await app.expect("About", { state: "hidden", ...BRIEFLY });
  await app.click("More", { expect: "About" });
  await app.click("Star");
  await app.expect("Star", { state: "checked", ...BRIEFLY });
  await app.click("More", { expect: "About" });
  await app.click("About", { expect: "Told" });
});

test("a GTK 3 menu that hangs on a plain button is a blind spot while it is open, and swallows no click", async () => {
  const app = await openProgram(`import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk, Gdk
button, menu = Gtk.Button(label="More"), Gtk.Menu(); menu.append(Gtk.MenuItem(label="About")); menu.show_all(); menu.attach_to_widget(button)
button.connect("clicked", lambda _: menu.popup_at_widget(button, Gdk.Gravity.SOUTH_WEST, Gdk.Gravity.NORTH_WEST, None))
box = Gtk.Box(spacing=200); box.add(button); box.add(Gtk.ToggleButton(label="Star"))
Gtk.Window(title="Diary", child=box).show_all(); Gtk.main()`);
  const absent = () => app.expect({ text: "About", not: true, timeout_ms: 0 });
  expect.soft((await app.click("More")).not_seen).toEqual([expect.stringContaining("a menu is open")]);
  await expect(absent()).rejects.toMatchObject({ code: "inconclusive" });
  await app.press("Escape");
  await absent();
  await app.click("More");
  await app.click("Star");
  await app.expect("Star", { state: "checked", timeout_ms: 2000 });
});

test("a menu path does not go back to a title of the bar", async () => {
  const app = await openProgram(`import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
bar, box, out = Gtk.MenuBar(), Gtk.VBox(), Gtk.Label(label="Ready")
for title, name in [("Edit", "Variables"), ("Variables", "Pi")]:
    bar.append(menu := Gtk.MenuItem(label=title, submenu=Gtk.Menu())); menu.get_submenu().append(item := Gtk.MenuItem(label=name))
    item.connect("activate", lambda item: out.set_text("Chose " + item.get_label()))
box.add(bar); box.add(out); Gtk.Window(title="Sums", child=box, default_width=300).show_all(); Gtk.main()`);
  await app.select({ value: "Edit > Variables", expect: "Chose Variables", timeout_ms: 3000 });
});
