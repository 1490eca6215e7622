import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { scratchFolder, session } from "./fixture.ts";

const palpa = session();
afterAll(() => palpa.close());
const BRIEFLY = { timeout_ms: 300 };

function run(source: string, by = palpa) {
  const path = join(scratchFolder(), "app.py");
  writeFileSync(path, source);
  return by.open({ command: `/usr/bin/python3 "${path}"`, as: "app" });
}

/** `add` puts a widget in the window, and `log` is a label. */
const widgets = (body: string) =>
  run(`from PyQt6.QtCore import *
from PyQt6.QtWidgets import *
app = QApplication([]); window = QWidget(); box = QVBoxLayout(window)
def add(widget, name=""):
    box.addWidget(widget); widget.setAccessibleName(name); return widget
log = add(QLabel("Ready"))
${body}
window.show(); app.exec()`);

const quick = (body: string) =>
  run(`from PyQt6.QtGui import QGuiApplication
from PyQt6.QtQml import QQmlApplicationEngine
app = QGuiApplication([]); engine = QQmlApplicationEngine()
engine.loadData(b'''import QtQuick
import QtQuick.Controls
ApplicationWindow { width: 600; height: 400; visible: true; header: Label { id: log; text: "Ready" }
${body} }''')
app.exec()`);

test("widgets that are transparent, folded or parked outside are hidden", async () => {
  const app = await widgets(`
faded = add(QLabel("Faded")); effect = QGraphicsOpacityEffect(); effect.setOpacity(0); faded.setGraphicsEffect(effect)
panel = add(QWidget()); panel.setFixedHeight(0); QLabel("Folded", panel)
QLabel("Parked", window).move(-500, 0)`);
  for (const name of ["Faded", "Folded", "Parked"]) await app.expect(name, { state: "hidden", ...BRIEFLY });
  expect((await app.read()).text).not.toMatch(/Faded|Folded|Parked/);
});

test("items that are swiped away, clipped or parked are hidden, and those that scroll are not", async () => {
  const app = await quick(`SwipeView { anchors.fill: parent
    Item { Item { width: 50; height: 20; clip: true; Text { x: 99; text: "Clipped" } }
      Text { x: -300; text: "Parked" }
      Flickable { y: 40; width: 200; height: 50; contentHeight: 900; clip: true; Text { y: 800; text: "Below" } } }
    Item { Text { text: "Swiped" } } }`);
  for (const name of ["Clipped", "Parked", "Swiped"]) await app.expect(name, { state: "hidden", ...BRIEFLY });
  await app.expect("Below");
});

test("a claim about a ListView sweeps it, and puts it back", async () => {
  const app =
    await quick(`ListView { objectName: "rows"; anchors.fill: parent; model: 300; delegate: Text { height: 20; text: "Row " + index }
    Component.onCompleted: contentY = 130 }`);
  await expect(app.expect("Row 250", { state: "gone", timeout_ms: 0 })).rejects.toMatchObject({ code: "expectation_failed" });
  await expect(app.expect({ text: "Row 250", not: true, timeout_ms: 0 })).rejects.toMatchObject({ code: "expectation_failed" });
  await app.expect("listitem", { count: 300 });
  expect((await app.read("id=rows", { what: "props" })).props?.contentY).toBe(130);
});

test("a QML slider is pressed and released", async () => {
  const app = await quick('Slider { objectName: "level"; to: 10; onPressedChanged: if (!pressed) log.text = "let go at " + value }');
  await app.fill("id=level", "4");
  await app.expect({ text: "let go at 4" });
});

test("choosing takes the focus, and a split button's main action does not fire", async () => {
  const app = await widgets(`
title = add(QLineEdit(), "Title"); title.editingFinished.connect(lambda: log.setText("committed"))
add(QComboBox(), "Kind").addItems(["Draft", "Final"])
send = add(QToolButton(), "Send"); send.clicked.connect(lambda: title.setText("sent"))
menu = QMenu(send); menu.addAction("Keep", lambda: log.setText("kept")); send.setMenu(menu)
send.setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)`);
  await app.fill("Title", "new");
  await app.select("Kind", "Final");
  await app.expect({ text: "committed" });
  await app.select("Send", "Keep");
  await app.expect({ text: "kept" });
  await app.expect("Title", { value: "new" });
});

test("what comes a moment after the input is in the reply", async () => {
  const app = await widgets(`
more = add(QPushButton("More")); more.setShortcut("Ctrl+Up"); more.clicked.connect(lambda: log.setText("counted"))
name = add(QLineEdit(), "Name"); name.textEdited.connect(lambda: QTimer.singleShot(200, name.clear))`);
  expect((await app.press("Control+Up")).changes.changed.join()).toContain("counted");
  await expect(app.fill("Name", "Ada")).rejects.toMatchObject({ code: "not_applied" });
});

test("a label is left out of a snapshot only where its field has that name", async () => {
  const app = await widgets(`add(QLineEdit(), "Search"); add(QLabel("Owner:")); add(QLineEdit(), "Owner")`);
  expect((await app.snapshot()).text.match(/text "\w+/g)).toEqual(['text "Ready']);
});

test("a search that waits for a pause in the typing is in the reply", async () => {
  const filtered = async (app) => (await app.fill("Search", "Ada")).changes.changed.join();
  const withWidgets = await widgets(`
pause = QTimer(singleShot=True, interval=300, timeout=lambda: log.setText("filtered by " + search.text()))
search = add(QLineEdit(), "Search"); search.textEdited.connect(lambda: pause.start())`);
  expect(await filtered(withWidgets)).toContain("filtered by Ada");
  expect((await withWidgets.press("m s")).changes.changed.join()).toContain("filtered by Adams");
  await withWidgets.close();
  const withQuick = await quick(`Timer { id: pause; interval: 300; onTriggered: log.text = "filtered" }
TextField { Accessible.name: "Search"; onTextEdited: pause.restart() }`);
  expect(await filtered(withQuick)).toContain("filtered");
});

test("a poll, a clock and a timer that nothing listens to are not waited for", async () => {
  await using brief = session({ settings: { settle_ms: 300 } });
  const app = await run(
    `from PyQt6.QtCore import QTimer
from PyQt6.QtWidgets import *
app = QApplication([]); button = QPushButton("Go")
poll = QTimer(singleShot=True, interval=50); poll.timeout.connect(poll.start); poll.start()
clock, guard = QTimer(interval=50, timeout=lambda: None), QTimer(singleShot=True, interval=350)
button.pressed.connect(clock.stop); button.clicked.connect(lambda: (clock.start(), guard.start()))
button.show(); app.exec()`,
    brief,
  );
  await expect.poll(async () => (await app.click("Go")).settled, { timeout: 10_000 }).toBe(true);
});

test("a button that stays down, as in a file dialog, is not waited for", async () => {
  // A button that is about to come up is waited for longer than this.
  await using brief = session({ settings: { settle_ms: 300 } });
  const app = await run("from PyQt6.QtWidgets import *\napp = QApplication([]); QFileDialog.getOpenFileName()", brief);
  await expect.poll(async () => (await app.click("id=listModeButton")).settled, { timeout: 10_000 }).toBe(true);
});

test("a spin box and a date are compared by value, and keep it over one out of range", async () => {
  const app = await widgets(`
width = add(QDoubleSpinBox(), "Width"); width.setSuffix(" mm")
add(QDateEdit(), "Day").setDisplayFormat("d MMM yyyy")`);
  expect((await app.fill("Width", "7")).value).toBe("7.00 mm");
  await expect(app.fill("Width", "500")).rejects.toMatchObject({ code: "bad_input" });
  await app.expect("Width", { value: "7" });
  expect((await app.fill("Day", "2024-02-29")).value).toBe("29 Feb 2024");
});

test("typing stops when the app takes the focus away", async () => {
  const app = await widgets(`
user = add(QLineEdit(), "User")
add(QLineEdit(), "Phrase").textEdited.connect(lambda text: len(text) == 2 and user.setFocus())`);
  await expect(app.type("Phrase", "plum-river")).rejects.toMatchObject({ code: "not_applied", details: { delivered: true } });
  await app.expect("User", { value: "" });
});

test("a drag scrolls to a row that is out of view", async () => {
  const app = await widgets(`
files = add(QListWidget()); files.addItems([f"file {n}" for n in range(60)]); files.setFixedHeight(120)
files.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
files.model().rowsMoved.connect(lambda: log.setText(f"at row {[files.item(n).text() for n in range(60)].index('file 1')}"))`);
  await app.drag('option "file 1"', 'option "file 40"', { position: "before" });
  await app.expect({ text: "at row 39" });
});

test("a window of another toolkit is a blind spot", async () => {
  const app = await widgets("from PyQt6.QtGui import QWindow\nadd(QWidget.createWindowContainer(QWindow())).setMinimumHeight(50)");
  await expect(app.expect({ text: "Error", not: true })).rejects.toMatchObject({ code: "inconclusive" });
});
