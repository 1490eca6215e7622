import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../qt/fixture.ts";
import { browsing } from "../web/browsing.ts";

const { show, palpa } = await browsing();
const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);

test.each([
  ["clipped-text", '<button style="width:50px;overflow:hidden;white-space:nowrap">Save all changes</button>'],
  ["overlap", '<button style="width:99px">Save</button><button style="width:99px;margin-left:-40px">Cancel</button>'],
  ["outside-window", '<button style="position:fixed;right:-30px;width:99px">Save</button>'],
  ["untranslated", "<button>checkout.submit_label</button>"],
  ["untranslated", "<p>Hello, {{name}}</p>"],
  ["unnamed-control", '<button style="width:20px;height:20px"></button>'],
  ["image-alt", '<img src="data:," width="20" height="20">'],
])("%s is found in %s", async (rule, body) => {
  const app = await show(body);
  expect(rulesOf(await app.audit())).toEqual([rule]);
  await expect(app.run({ steps: "- audit" })).rejects.toThrow(rule);
  await app.run({ steps: `- audit: { ignore: ${rule} }` });
});

test("what is by design is no finding", async () => {
  const app =
    await show(`<div style="position:relative;width:90px"><button style="width:90px">Inbox</button><span style="position:absolute;right:-5px;top:-5px">12</span></div>
    <span style="position:absolute;width:1px;height:1px;overflow:hidden;white-space:nowrap">Only for screen readers</span>
    <div style="width:99px;overflow:auto;white-space:nowrap">A line that is long and scrolls sideways</div>
    <button>Under</button><div style="position:absolute;margin-top:-12px;background:white"><button>In a popup</button></div>
    <table style="table-layout:fixed;width:60px;margin-top:40px"><tr><td style="overflow:hidden;white-space:nowrap;text-overflow:ellipsis">A cell that is elided</table>
    <p>example.com</p><a href="#">report.final.pdf</a><p style="width:200px">Text that wraps round <a href="#">a link in its middle</a> and goes on for a line or two more.</p>
    <button style="margin-top:400px;height:200px">Across the fold</button>`);
  expect((await app.audit()).findings).toEqual([]);
});

test.each([
  [
    "a popup whose wrapper has no background",
    '<div style="position:absolute;margin-top:-22px"><div style="background:white"><button>Copy</button></div></div>',
  ],
  [
    "an unseen file field over its button",
    '<input type="file" aria-label="Pick" style="position:absolute;left:30px;width:70px;height:20px;opacity:0">',
  ],
])("%s is no overlap", async (_, over) => {
  expect((await (await show(`<button>Import</button>${over}`)).audit()).findings).toEqual([]);
});

test("what a scroll area has cut off lies over nothing, on a page, in Qt and in GTK", async () => {
  const tall = '<button style="width:150px;height:90px">Long credits</button>';
  const page = await show(`<div style="height:40px;overflow:auto">${tall}</div><button style="width:150px;height:50px">Close</button>`);
  expect.soft((await page.audit()).findings).toEqual([]);
  const programs = {
    qt: `from PyQt6.QtWidgets import *
app = QApplication([]); window = QWidget(); layout = QVBoxLayout(window); pane = QScrollArea()
pane.setWidget(QLabel("A line of the credits\\n" * 60)); layout.addWidget(pane); layout.addWidget(QPushButton("Close"))
window.resize(260, 200); window.show(); app.exec()`,
    atspi: `import gi; gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
box, pane = Gtk.VBox(), Gtk.ScrolledWindow(height_request=60)
pane.add(Gtk.Button(label="Long credits", height_request=100)); box.add(pane); box.add(Gtk.Button(label="Close", height_request=60))
Gtk.Window(title="About", child=box, default_height=120).show_all(); Gtk.main()`,
  };
  for (const [driver, source] of Object.entries(programs)) {
    const path = join(scratchFolder(), "app.py");
    writeFileSync(path, source);
    await using app = await palpa.open({ command: `/usr/bin/python3 "${path}"`, driver, display: "private" });
    await app.expect("Close");
    expect.soft((await app.audit()).findings, driver).toEqual([]);
  }
});

test("sizes finds what only a narrow window cuts, and puts the window back", async () => {
  const app = await show('<button style="width:20vw;overflow:hidden;white-space:nowrap">Save all the changes</button>');
  expect((await app.audit({ sizes: ["320x600"] })).findings).toMatchObject([
    { rule: "clipped-text", summary: expect.stringContaining("320x600") },
  ]);
  expect((await app.window("list")).windows[0].bounds?.width).toBe(1280);
});

test("each layout rule finds its fault in a Qt program, and nothing else", async () => {
  const path = join(scratchFolder(), "app.py");
  writeFileSync(
    path,
    `from PyQt6.QtWidgets import *
app = QApplication([]); window = QWidget(); window.setFixedSize(400, 300)
for text, box in [("Save all the changes", (10, 10, 60, 30)), ("Left", (10, 60, 90, 30)), ("Right", (70, 60, 90, 30)), ("Edge", (350, 110, 90, 30)), ("menu.file.open", (10, 160, 200, 30)), ("OK", (10, 210, 50, 30))]:
    QPushButton(text, window).setGeometry(*box)
window.show(); app.exec()`,
  );
  const app = await palpa.open({ command: `/usr/bin/python3 "${path}"` });
  const { findings } = await app.audit();
  expect(findings.map(({ rule, elements }) => [rule, elements.length])).toEqual([
    ["clipped-text", 1],
    ["overlap", 1],
    ["outside-window", 1],
    ["untranslated", 1],
  ]);
  await app.close();
});

test("a GTK list that scrolls is not cut by its window", async () => {
  const path = join(scratchFolder(), "app.py");
  writeFileSync(
    path,
    `import gi; gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
window, pane, rows = Gtk.Window(title="Rows", default_height=200), Gtk.ScrolledWindow(), Gtk.ListBox()
for number in range(50): rows.add(Gtk.Label(label=f"Row {number}"))
pane.add(rows); window.add(pane); window.show_all(); Gtk.main()`,
  );
  await using app = await palpa.open({ command: `/usr/bin/python3 "${path}"`, driver: "atspi", display: "private" });
  await app.expect("Row 1");
  expect(rulesOf(await app.audit())).not.toContain("outside-window");
});

test("a GTK 3 popover is no overlap, but two buttons at one place are", async () => {
  const path = join(scratchFolder(), "app.py");
  writeFileSync(
    path,
    `import gi; gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
window, fixed = Gtk.Window(title="Layers", default_width=400, default_height=300), Gtk.Fixed()
buttons = {name: Gtk.Button(label=name, width_request=100) for name in ["More", "Under", "Save", "Cancel"]}
for button, place in zip(buttons.values(), [(150, 0), (150, 55), (0, 200), (50, 200)]): fixed.put(button, *place)
popover = Gtk.Popover(relative_to=buttons["More"], position=Gtk.PositionType.BOTTOM)
popover.add(Gtk.Button(label="Rename", width_request=100, visible=True))
buttons["More"].connect("clicked", lambda _: popover.show())
window.add(fixed); window.show_all(); Gtk.main()`,
  );
  await using app = await palpa.open({ command: `/usr/bin/python3 "${path}"`, driver: "atspi", display: "private" });
  await app.click("More", { expect: "Rename" });
  expect((await app.audit()).findings).toMatchObject([{ rule: "overlap", elements: ['button "Save" and button "Cancel"'] }]);
});
