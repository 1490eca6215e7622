import { expect, test } from "vitest";
import { openProgram } from "./program.ts";

const gtk3 = (columns) => `import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
model = Gtk.TreeStore(str, str); tree = Gtk.TreeView(model=model)
for at in ${columns}: tree.append_column(Gtk.TreeViewColumn("", Gtk.CellRendererText(), text=at))
tree.set_expander_column(tree.get_columns()[-1])
for folder, file in [("Home", "Plan"), ("Work", "Memo")]: model.append(model.append(None, [folder, "folder"]), [file, "file"])
tree.expand_all(); Gtk.Window(title="Files", child=tree).show_all(); Gtk.main()`;

const GTK_4 = `import gi
gi.require_version("Gtk", "4.0")
from gi.repository import Gtk, GLib
under = {"Home": ["Plan"], "Work": ["Memo"]}
model = Gtk.TreeListModel.new(Gtk.StringList.new(list(under)), False, True, lambda item: Gtk.StringList.new(under[item.get_string()]) if item.get_string() in under else None)
factory = Gtk.SignalListItemFactory()
factory.connect("bind", lambda _, row: row.set_child(Gtk.TreeExpander(list_row=row.get_item(), child=Gtk.Label(label=row.get_item().get_item().get_string()))))
Gtk.Window(title="Files", child=Gtk.ListView(model=Gtk.SingleSelection(model=model), factory=factory), default_height=300).present(); GLib.MainLoop().run()`;

test.each([
  ["a GTK 3 tree", gtk3("[0]"), "tree", "treeitem"],
  ["a GTK 3 tree with columns", gtk3("[1, 0]"), "table", "row"],
  ["a GTK 4 tree", GTK_4, "tree", "treeitem"],
])("a path in %s goes on only under its branch", async (_, source, tree, item) => {
  const app = await openProgram(source);
  for (const path of ["Home > Work", "Home > Memo", "Work > Plan"])
    await expect.soft(app.select(tree, path, { timeout_ms: 200 })).rejects.toThrow(`no item "${path.split(" > ")[1]}"`);
  await app.select(tree, "Work > Memo");
  await app.expect(`${item} ~"Memo"`, { state: "selected" });
});

test("a path in a GTK 3 tree waits for a branch that fills late", async () => {
  const app = await openProgram(`import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk, GLib
model = Gtk.TreeStore(str); tree = Gtk.TreeView(model=model); tree.append_column(Gtk.TreeViewColumn("", Gtk.CellRendererText(), text=0))
home = model.append(None, ["Home"]); model.append(home, ["Loading"]); model.append(None, ["Work"])
tree.connect("row-expanded", lambda *_: GLib.timeout_add(2000, lambda: [model.append(home, [name]) for name in ["Memo", "Plan"]] and False))
Gtk.Window(title="Files", child=tree, default_height=300).show_all(); Gtk.main()`);
  await app.select("tree", "Home > Plan", { timeout_ms: 8000 });
  await app.expect("Plan", { state: "selected" });
});
