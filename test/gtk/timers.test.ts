import { expect, test } from "vitest";
import { openProgram } from "./program.ts";

const program = (version: string, extra = "") => `import gi
gi.require_version("Gtk", "${version}")
from gi.repository import Gtk, GLib
box, search, save, status = Gtk.Box(), Gtk.SearchEntry(), Gtk.Button(label="Save"), Gtk.Label(label="Ready")
search.connect("search-changed", lambda _: status.set_text(f"Found {search.get_text()}"))
save.connect("clicked", lambda _: GLib.timeout_add(250, status.set_text, "Saved"))
for widget in search, save, status: (getattr(box, "append", None) or box.add)(widget)
${extra}
window = Gtk.Window(title="Notes", child=box); getattr(window, "show_all", window.present)(); GLib.MainLoop().run()`;

test.each(["3.0", "4.0"])("a reply tells what a timer of GTK %s does a moment after the input", async (version) => {
  const app = await openProgram(program(version));
  expect(JSON.stringify((await app.type("textbox", "milk")).changes)).toContain("Found milk");
  expect(JSON.stringify((await app.fill("textbox", "tea")).changes)).toContain("Found tea");
  expect(JSON.stringify((await app.click("Save")).changes)).toContain("Saved");
});

test("a timer that repeats for good neither hides that one nor holds the reply up", async () => {
  const app = await openProgram(program("3.0", "GLib.timeout_add(60, lambda: True)"));
  const reply = await app.click("Save");
  expect(reply.settled).toBe(true);
  expect(JSON.stringify(reply.changes)).toContain("Saved");
});
