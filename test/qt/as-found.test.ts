import { expect, onTestFinished, test } from "vitest";
import { Palpa } from "../../src/index.ts";
import { folderWith } from "../support/clients.ts";

const WIDGETS = `from PyQt6.QtWidgets import *
from PyQt6.QtGui import QCursor
app = QApplication([]); window = QWidget(); grid = QGridLayout(window); log = QLabel("log")
class Editor(QPlainTextEdit):
    # As KDE's editor does, which takes such a character only from an input method.
    def keyPressEvent(self, event):
        if not event.text() or ord(event.text()[0]) < 0x10000: super().keyPressEvent(event)
editor = Editor(); editor.setAccessibleName("Editor")
export = QPushButton("Export"); export.clicked.connect(lambda: log.setText("chose " + QFileDialog.getSaveFileName(window, "Save File")[0].split("/")[-1]))
where = QPushButton("Where"); where.clicked.connect(lambda: log.setText("inside: %s" % where.rect().contains(where.mapFromGlobal(QCursor.pos()))))
tree = QTreeWidget(); tree.setHeaderLabels(["Property", "Value"]); tree.setRootIsDecorated(False)
group = QTreeWidgetItem(tree, ["Group"]); QTreeWidgetItem(group, ["width", "1"]); QTreeWidgetItem(group, ["height", "2"]); tree.expandAll()
grid.addWidget(where, 0, 0); grid.addWidget(export, 0, 1); grid.addWidget(QLabel("Wrap lines:"), 1, 0); grid.addWidget(QCheckBox(), 1, 1)
class QG_Plan(QWidget): pass
plan = QG_Plan(minimumHeight=40); QScrollBar(plan)
mode = QPushButton("Insert mode"); mode.setFocusProxy(editor)
for row, widget in enumerate([tree, editor, plan, mode, log]): grid.addWidget(widget, row + 2, 0, 1, 2)
window.show(); app.exec()`;

const QML = `import QtQuick
import QtQuick.Controls
import QtQuick.Layouts
ApplicationWindow { width: 400; height: 300; visible: true
  ListView { x: 250; width: 140; height: 60; Label { text: "Playlist is empty" } }
  ListView { x: 250; y: 70; width: 140; height: 90; model: ListModel { ListElement { title: "Alpha"; album: "Evening" } }
    delegate: Label { text: title } section.property: "album"; section.delegate: Label { text: section } }
  Item { y: 240; GridLayout { Label { text: "Owner:"; Layout.preferredHeight: 30 } } TextField { x: 70; width: 100; height: 30 } }
  Column {
    Row { spacing: 5; Label { text: "Temperature"; y: 40 } Dial { to: 250; height: 100 } }
    Row { spacing: 5; Label { text: "Fan" } Switch {} }
    Row { spacing: 5; CheckBox {} Label { text: "Light" } } } }`;
const QML_HOST = `from PyQt6.QtGui import QGuiApplication
from PyQt6.QtQml import QQmlApplicationEngine
app = QGuiApplication([]); engine = QQmlApplicationEngine("main.qml"); app.exec()`;

test("widgets as programs really use them", async () => {
  await using palpa = new Palpa({ cwd: folderWith({ "app.py": WIDGETS }).cwd });
  const app = await palpa.open({ command: "/usr/bin/python3 app.py" });
  expect((await app.snapshot()).text).toMatch(/treeitem.*Group.*\n.*width.*\n.*height/);
  expect((await app.read("tree")).not_seen).toEqual([expect.stringMatching(/inside treeitem "Group/)]);
  await app.check('checkbox "Wrap lines"');
  await app.click("Where", { expect: '"inside: True"' });
  expect(await app.type("a😀b", { target: "Editor" })).toMatchObject({ value: "a😀b" });
  expect((await app.find("[focused]")).matches).toMatchObject([{ name: "Editor" }]);
  await app.expect("class=QG_Plan [pixels]");
  await app.click("Export");
  await app.accept("new-file.txt");
  await app.expect({ text: "chose new-file.txt" });
});

test("QML controls with no text take the label beside them", async () => {
  await using palpa = new Palpa({ cwd: folderWith({ "app.py": QML_HOST, "main.qml": QML }).cwd });
  const app = await palpa.open({ command: "/usr/bin/python3 app.py" });
  expect((await app.snapshot()).text).toMatch(/slider "Temperature"[\s\S]*switch "Fan"[\s\S]*checkbox "Light"/);
  await app.fill("Owner", "Ada");
  expect((await app.read()).text).toMatch(/Playlist is empty[\s\S]*Evening\nAlpha/);
});

test("a field in a Kirigami form takes the label that is attached to it", async () => {
  const qml = `import QtQuick.Controls 2.15
import org.kde.kirigami 2.19 as Kirigami
ApplicationWindow { width: 600; height: 300; visible: true; title: "Lives in " + town.text
  Kirigami.FormLayout { anchors.fill: parent
    TextField { Kirigami.FormData.label: "Street" }
    TextField { id: town; Kirigami.FormData.label: "&Town" } } }`;
  await using palpa = new Palpa({ cwd: folderWith({ "main.qml": qml }).cwd });
  const app = await palpa.open({ command: "/usr/lib/qt5/bin/qml main.qml" });
  await app.fill('textbox "Town"', "Oslo", { expect: 'window "Lives in Oslo"' });
  await app.expect('textbox "Street"', { value: "" });
});

test("an empty field and a button beside a list are reached, and a card with a button shows its text", async () => {
  const qml = `import QtQuick
import QtQuick.Controls
ApplicationWindow { width: 400; height: 300; visible: true
  TextField { objectName: "sum"; width: 400; height: 30 } Rectangle { width: 60; height: 30 }
  ListView { y: 50; width: 400; height: 100; model: 1; delegate: Item { height: 40; Label { text: "It is 42" } Button { x: 200; text: "Copy" } } }
  Button { y: 220; text: "Run"; onClicked: text = "Ran" } ListView { y: 120; width: 150; height: 30; model: 20; delegate: ItemDelegate { width: 150; height: 30 } } }`;
  await using palpa = new Palpa({ cwd: folderWith({ "app.py": QML_HOST, "main.qml": qml }).cwd });
  const app = await palpa.open({ command: "/usr/bin/python3 app.py" });
  await app.fill("id=sum", "6*7");
  expect((await app.snapshot()).text).toContain("It is 42");
  await app.click("Run", { expect: "Ran" });
});

test("an editor that paints its own text is marked, takes keys, and proves no text absent", async () => {
  const source = `from PyQt6.QtWidgets import *
from PyQt6.QtCore import Qt
class QEditor(QAbstractScrollArea):
    def keyPressEvent(self, event): log.setText(log.text() + "*")
app = QApplication([]); window = QWidget(); box = QVBoxLayout(window); log = QLabel("keys"); editor = QEditor()
editor.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled); box.addWidget(editor); box.addWidget(log); window.show(); app.exec()`;
  await using palpa = new Palpa({ cwd: folderWith({ "app.py": source }).cwd });
  const app = await palpa.open({ command: "/usr/bin/python3 app.py" });
  await app.type("sea", { target: "textbox [pixels]", expect: '"keys***"' });
  await expect(app.expect({ text: "sea", not: true, timeout_ms: 0 })).rejects.toMatchObject({ code: "inconclusive" });
  await app.expect('button "Save"', { state: "gone" });
});

test("a click goes through an unseen area that declines it, and is taken back from one that does not", async () => {
  const qml = `import QtQuick
import QtQuick.Controls
ApplicationWindow { width: 400; height: 200; visible: true
  Label { id: log; y: 150; text: "Ready" }
  Item { width: 200; height: 100; Button { text: "Free"; property int clicks; onClicked: log.text = "Went through " + ++clicks } MouseArea { anchors.fill: parent; onPressed: (mouse) => mouse.accepted = false } }
  Item { x: 200; width: 200; height: 100; Button { text: "Barred"; onClicked: log.text = "Wrong" } MouseArea { anchors.fill: parent; onPressed: z = 1; onClicked: log.text = "Wrong" } } }`;
  await using palpa = new Palpa({ cwd: folderWith({ "app.py": QML_HOST, "main.qml": qml }).cwd });
  const app = await palpa.open({ command: "/usr/bin/python3 app.py" });
  await app.click('button "Free"', { expect: '"Went through 1"' });
  await expect(app.click('button "Barred"')).rejects.toMatchObject({ code: "covered" });
  await app.click('button "Free"', { touch: true, expect: '"Went through 2"' });
  for (const how of [{ hold_ms: 50 }, { touch: true }, { touch: true, hold_ms: 50 }])
    await expect(app.click('button "Barred"', how)).rejects.toMatchObject({ code: "covered" });
  await app.expect({ text: "Wrong", not: true });
});

test("a label that is wrapped in a widget of the program's own stands for the control beside it", async () => {
  const source = `from PyQt6.QtWidgets import *
app = QApplication([]); window = QWidget(); grid = QGridLayout(window); box = QComboBox(); box.addItems(["solid", "dashed"])
for row, (text, control) in enumerate([("Title", QLineEdit()), ("Log", QCheckBox()), ("Style", box), ("Alone", QPushButton("Go")), ("Other", QLineEdit())]):
    wrapper = QWidget(); QHBoxLayout(wrapper).addWidget(QLabel(text)); grid.addWidget(wrapper, row, 0); grid.addWidget(control, row, 1)
window.show(); app.exec()`;
  await using palpa = new Palpa({ cwd: folderWith({ "app.py": source }).cwd });
  const app = await palpa.open({ command: "/usr/bin/python3 app.py" });
  await app.fill("Title", "Kiln");
  await app.check("Log");
  await app.select("Style", "dashed");
  await expect(app.fill("Alone", "x")).rejects.toMatchObject({ code: "not_editable" });
  expect((await app.snapshot()).text).toMatch(/value="Kiln"[\s\S]*checkbox .*checked[\s\S]*value="dashed"[\s\S]*value=""/);
});

test("a switch of a toolkit other than Qt Quick Controls is known by its type", async () => {
  const { cwd } = folderWith({
    "app.py": QML_HOST,
    "Switch.qml":
      "import QtQuick\nRectangle { property bool checked; width: 40; height: 20; MouseArea { anchors.fill: parent; onClicked: checked = !checked } }",
    "main.qml": 'import QtQuick\nWindow { width: 300; height: 99; visible: true; Text { text: "Hidden files" } Switch { x: 120 } }',
  });
  await using palpa = new Palpa({ cwd });
  const app = await palpa.open({ command: "/usr/bin/python3 app.py" });
  await app.check('switch "Hidden files"');
  await app.expect("switch", { state: "checked" });
});

async function openWidgets(source: string, files = {}) {
  const palpa = new Palpa({ cwd: folderWith({ "app.py": source, ...files }).cwd, settings: { open_timeout_ms: 80_000 } });
  onTestFinished(() => palpa.close());
  return palpa.open({ command: "/usr/bin/python3 app.py", driver: "qt" });
}

test("the text of an open branch, and of a row that holds a widget, is part of the app's text", async () => {
  const app = await openWidgets(`from PyQt6.QtWidgets import *
app = QApplication([]); tree = QTreeWidget(columnCount=2, headerHidden=True)
group = QTreeWidgetItem(tree, ["Basics"]); unit = QTreeWidgetItem(group, ["Animals"])
tree.setItemWidget(unit, 1, QPushButton("Practise")); tree.expandAll(); tree.show(); app.exec()`);
  for (const text of ["Basics", "Animals", "Practise"]) await app.expect({ text, timeout_ms: 0 });
});

test("a program is opened, and not a helper that it starts before its own event loop", async () => {
  const helper = `from PyQt6.QtCore import *; from PyQt6.QtWidgets import *
app = QApplication([]); QTimer.singleShot(9000, app.quit); QTimer.singleShot(500, lambda: open("ready", "w")); app.exec()`;
  const source = `import os, time; from PyQt6.QtCore import *; from PyQt6.QtWidgets import *
app = QApplication([]); QProcess.startDetached("/usr/bin/python3", ["helper.py"])
while not os.path.exists("ready"): time.sleep(0.05)
label = QLabel("My trips"); label.show(); app.exec()`;
  await (await openWidgets(source, { "helper.py": helper })).expect({ text: "My trips", timeout_ms: 0 });
});

test("a program that only starts another and waits for it stands for that one", async () => {
  const main = `from PyQt6.QtWidgets import *\napp = QApplication([]); label = QLabel("My trips"); label.show(); app.exec()`;
  const source = `import subprocess, PyQt6.QtWidgets\nsubprocess.run(["/usr/bin/python3", "main.py"])`;
  await (await openWidgets(source, { "main.py": main })).expect({ text: "My trips", timeout_ms: 0 });
});

test("the headers that a view draws are part of the app's text, also one that it is sorted by", async () => {
  const app = await openWidgets(`from PyQt6.QtWidgets import *
app = QApplication([]); window = QSplitter(); table = QTableWidget(2, 2, sortingEnabled=True); tree = QTreeWidget(headerHidden=True)
table.setHorizontalHeaderLabels(["Lap time", "Note"]); table.setVerticalHeaderLabels(["Best"]); tree.setHeaderLabels(["Secret", "Other"])
window.addWidget(table); window.addWidget(tree); window.resize(700, 200); window.show(); app.exec()`);
  for (const text of ["Lap time", "Note", "Best"]) for (const in_view of [false, true]) await app.expect({ text, in_view, timeout_ms: 0 });
  for (const text of ["Secret", "ending", "2"]) await app.expect({ text, not: true, timeout_ms: 0 });
  expect((await app.snapshot()).text).not.toContain("columnheader");
});

test.each(["Preferences [Changed]", "*Preferences"])("a ref outlasts the mark of unsaved changes in the title %s", async (title) => {
  const app = await openWidgets(`from PyQt6.QtWidgets import *
app = QApplication([]); dialog = QDialog(windowTitle="Preferences"); box = QCheckBox("Omit zeros", dialog)
box.toggled.connect(lambda: dialog.setWindowTitle("${title}")); dialog.show(); app.exec()`);
  const [{ ref }] = (await app.find("checkbox")).matches;
  await app.check(ref);
  await app.uncheck(ref);
  await app.expect("checkbox", { state: "unchecked", timeout_ms: 0 });
});

test("a row with a check box shows its editable cell's text once, and select reaches that cell", async () => {
  const app = await openWidgets(`from PyQt6.QtWidgets import *; from PyQt6.QtCore import Qt
class Genres(QStyledItemDelegate):
    def createEditor(self, parent, *_): box = QComboBox(parent); box.addItems(["Rock", "Jazz"]); return box
app = QApplication([]); table = QTableWidget(1, 2); table.setItemDelegateForColumn(1, genres := Genres())
name = QTableWidgetItem("Genre"); name.setFlags(name.flags() & ~Qt.ItemFlag.ItemIsEditable); name.setCheckState(Qt.CheckState.Checked)
table.setItem(0, 0, name); table.setItem(0, 1, QTableWidgetItem("Rock")); table.show(); app.exec()`);
  expect.soft((await app.read({ what: "text" })).text.match(/Rock|Genre/g)).toEqual(["Genre", "Rock"]);
  await app.select('row ~"Genre"', "Jazz", { expect: 'cell "Jazz"' });
});

test("a signal's name outlives the QML type that declared it", async () => {
  const source = `from PyQt6.QtWidgets import *; from PyQt6.QtQml import *; from PyQt6.QtCore import QUrl; from PyQt6 import sip
def ring():
    engine = QQmlEngine(); type = QQmlComponent(engine)
    type.setData(b"import QtQuick; QtObject { signal rang(); Component.onCompleted: rang() }", QUrl())
    for made in [type.create(), type, engine]: sip.delete(made)
app = QApplication([]); button = QPushButton("Ring", clicked=ring); button.show(); app.exec()`;
  await using palpa = new Palpa({ cwd: folderWith({ "app.py": source }).cwd });
  // The C library then overwrites what is freed.
  const app = await palpa.open({ command: "/usr/bin/python3 app.py", env: ["MALLOC_PERTURB_=165"] });
  await app.click("Ring");
  await app.expect({ event: "signal:rang", timeout_ms: 0 });
  await app.click("Ring");
});

test("a ref to a field outlasts an edit of the form that fills its row", async () => {
  const app = await openWidgets(`from PyQt6.QtWidgets import *
app = QApplication([]); tree = QTreeWidget(); form = QWidget(); rows = QFormLayout(form)
for name in ["Left:", "Top:", "Width:"]: rows.addRow(name, QSpinBox())
tree.setItemWidget(QTreeWidgetItem(tree), 0, form); tree.show(); app.exec()`);
  const [{ ref }] = (await app.find('spinbutton "Left"')).matches;
  for (const value of ["25", "31"]) await app.fill(ref, value);
  await app.expect({ text: "31", timeout_ms: 0 });
  expect((await app.find(ref, { props: ["maximum"] })).matches[0].line).toContain("maximum=99");
  await app.expect(`${ref} [maximum=99]`, { timeout_ms: 0 });
});

test("the name of a button that shows only an icon is no part of the app's text", async () => {
  const app = await openWidgets(`from PyQt6.QtWidgets import *
app = QApplication([]); window = QMainWindow(); icon = app.style().standardIcon(QStyle.StandardPixmap.SP_TrashIcon)
bar = window.addToolBar(""); bar.addAction(icon, "Erase"); bar.addAction("Undo"); bar.addWidget(QPushButton(icon=icon, toolTip="Purge")); window.show(); app.exec()`);
  expect((await app.read({ what: "text" })).text.match(/Erase|Undo|Purge/g)).toEqual(["Undo"]);
  for (const name of ["Erase", "Purge"]) await app.click(name);
  expect((await app.read("Erase")).text).toBe("Erase");
});

test("a scroll area that paints its own content blocks a claim of absence, and one that holds widgets does not", async () => {
  const app = await openWidgets(`from PyQt6.QtWidgets import *
class HexView(QAbstractScrollArea): pass
class Form(QScrollArea): pass
app = QApplication([]); tabs, form = QTabWidget(), Form(); form.setWidget(QLabel("Size")); tabs.addTab(form, "Facts"); tabs.addTab(HexView(), "Bytes")
tabs.show(); app.exec()`);
  const absent = () => app.expect({ text: "FWIMG", not: true, timeout_ms: 0 });
  await absent();
  await app.select('tab "Bytes"');
  await expect(absent()).rejects.toMatchObject({ code: "inconclusive" });
});

test("a clock or a reading names no control beside it", async () => {
  const app = await openWidgets(`from PyQt6.QtWidgets import *
app = QApplication([]); window = QWidget(); rows = QGridLayout(window)
for at, text in enumerate(["00:02 / 05:00", "Selection: none", "Time (hh:mm)", "3"]): rows.addWidget(QLabel(text), at, 0); rows.addWidget(QSpinBox(), at, 1)
window.show(); app.exec()`);
  expect((await app.find("spinbutton")).matches.map(({ name }) => name)).toEqual(["", "", "Time (hh:mm)", "3"]);
});

test.each([
  ["a native one", "gtk3", "", "1 of app.py"],
  ["none, as the platform has none", "none", "", "no URL"],
  ["none, as the program wants none", "gtk3", "dialog.setOption(QFileDialog.Option.DontUseNativeDialog)", "no URL"],
])("a file dialog tells of URLs as it would for a person, in place of %s", async (_, theme, option, told) => {
  const source = `from PyQt6.QtWidgets import *
app = QApplication([]); window = QWidget(); box = QVBoxLayout(window); heard = []; log = QLabel(); dialog = QFileDialog(window); ${option}
dialog.urlsSelected.connect(heard.extend); dialog.urlSelected.connect(heard.append)
def choose():
    heard.clear(); log.clear(); dialog.exec(); log.setText("%g of %s" % (len(heard) / 2, heard[0].fileName()) if heard else "no URL")
box.addWidget(QPushButton("Load", clicked=choose)); box.addWidget(log); window.show(); app.exec()`;
  await using palpa = new Palpa({ cwd: folderWith({ "app.py": source }).cwd });
  const app = await palpa.open({ command: "/usr/bin/python3 app.py", env: [`QT_QPA_PLATFORMTHEME=${theme}`] });
  for (const _ of [1, 2]) {
    await app.click("Load");
    await app.accept("app.py");
    await app.expect({ text: told });
  }
});

test.each([5, 6].flatMap((major) => ["QFileDialog", "QColorDialog", "QFontDialog"].map((type) => [type, major])))(
  "a %s of Qt %i that was built before the first action is not native",
  async (type, major) => {
    const source = `from PyQt${major}.QtWidgets import *
app = QApplication([]); button = QPushButton("Choose"); dialog = ${type}(button)
dialog.rejected.connect(lambda: button.setText("Given up")); button.clicked.connect(lambda: dialog.open()); button.show(); app.exec()`;
    await using palpa = new Palpa({ cwd: folderWith({ "app.py": source }).cwd });
    const app = await palpa.open({ command: "/usr/bin/python3 app.py", env: ["QT_QPA_PLATFORMTHEME=gtk3"] });
    await app.click("Choose");
    await app.click("Cancel");
    await app.expect("Given up");
  },
);

test("a drag that ends outside the window says so", async () => {
  await using palpa = new Palpa({ cwd: folderWith({ "app.py": WIDGETS }).cwd });
  const app = await palpa.open({ command: "/usr/bin/python3 app.py" });
  expect((await app.drag("Editor", "20,20")).note).toBe("released at 20,20 from its top left corner");
  expect((await app.drag("Editor", "2000,20")).note).toBe("released at 2000,20 from its top left corner, outside the app's windows");
});

test("a label in capitals counts as it is drawn", async () => {
  const source = `from PyQt6.QtWidgets import *
app = QApplication([]); label = QLabel("Goal reached"); font = label.font(); font.setCapitalization(font.Capitalization.AllUppercase)
window = QWidget(); label.setFont(font); QVBoxLayout(window).addWidget(label); window.show(); app.exec()`;
  await using palpa = new Palpa({ cwd: folderWith({ "app.py": source }).cwd });
  const app = await palpa.open({ command: "/usr/bin/python3 app.py" });
  for (const text of ["GOAL REACHED", "Goal reached"]) await app.expect({ text, timeout_ms: 0 });
});
