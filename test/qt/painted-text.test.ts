// Text that is drawn, and that no model or plain property holds.
import { expect, test } from "vitest";
import { folderWith } from "../support/clients.ts";
import { session } from "./fixture.ts";

const LEDGER = `from PyQt6.QtCore import *
from PyQt6.QtGui import *
from PyQt6.QtWidgets import *
app = QApplication([]); window = QWidget(); grid = QGridLayout(window)
class Painter(QStyledItemDelegate):
    def paint(self, painter, option, index):
        if index.column() == 0: return super().paint(painter, option, index)
        if index.column() == 1:
            name = option.fontMetrics.elidedText(f"Corner Shop number {index.row()}", Qt.TextElideMode.ElideRight, option.rect.width())
            for shadow in (1, 0): painter.drawText(option.rect.translated(shadow, shadow), 0, name)
        elif index.row() % 2 == 0:
            note = QTextDocument(); note.setHtml("<b>week</b>ly shop<br>paid")
            painter.save(); painter.translate(QPointF(option.rect.topLeft())); note.drawContents(painter); painter.restore()
table = QTableWidget(200, 3); table.setItemDelegate(Painter(table)); table.setHorizontalHeaderLabels(["No", "Payee", "Memo"])
for row in range(200): table.setItem(row, 0, QTableWidgetItem(str(row)))
for column, widget in enumerate([QLabel("Opening balance"), QLabel("€"), QLineEdit()]): grid.addWidget(widget, 0, column)
grid.addWidget(table, 1, 0, 1, 3); grid.addWidget(QLabel("Net&nbsp;Worth &gt; 5", textFormat=Qt.TextFormat.RichText), 2, 0)
grid.addWidget(QLabel("<b>is</b> bold", textFormat=Qt.TextFormat.PlainText), 3, 0)
window.show(); app.exec()`;

const opening = () => ({ cwd: folderWith({ "app.py": LEDGER }).cwd, command: "/usr/bin/python3 app.py" });

test("a cell that its delegate paints is read, also off the screen", async () => {
  await using palpa = session();
  const app = await palpa.open(opening());
  await expect(app.expect({ text: "number 150", not: true, timeout_ms: 0 })).rejects.toMatchObject({ code: "expectation_failed" });
  expect((await app.read("table", { offset: 150, limit: 2 })).rows).toEqual([
    ["150", "Corner Shop number 150", "weekly shop paid"],
    ["151", "Corner Shop number 151", ""],
  ]);
});

test("a label is read in its own text format, and a unit's sign names no field", async () => {
  await using palpa = session();
  const app = await palpa.open(opening());
  for (const text of ["Net Worth > 5", "<b>is</b> bold"]) await expect.soft(app.expect({ text, timeout_ms: 0 })).resolves.toBeDefined();
  expect((await app.fill("Opening balance", "1500", { timeout_ms: 0 })).value).toBe("1500");
});

test("an item of a scene that paints itself is marked as pixels", async () => {
  const source = `from PyQt6.QtCore import *
from PyQt6.QtWidgets import *
class Axis(QGraphicsItem):
    def boundingRect(self): return QRectF(0, 0, 99, 30)
    def paint(self, painter, option, widget): painter.drawText(0, 20, "100")
app = QApplication([]); scene = QGraphicsScene(); axis = Axis(); axis.setToolTip("Axis"); scene.addItem(axis); scene.addRect(0, 40, 9, 9).setToolTip("Box")
view = QGraphicsView(scene); view.show(); app.exec()`;
  await using palpa = session();
  const app = await palpa.open({ cwd: folderWith({ "app.py": source }).cwd, command: "/usr/bin/python3 app.py" });
  expect((await app.find("img [pixels]")).matches).toMatchObject([{ name: "Axis" }]);
});

test("a QML scene in a window container is no blind spot, and what paints itself there is marked", async () => {
  const source = `from PyQt6.QtCore import *
from PyQt6.QtQml import qmlRegisterType
from PyQt6.QtQuick import *
from PyQt6.QtWidgets import *
class Sheet(QQuickPaintedItem):
    def paint(self, painter): painter.drawText(0, 20, "ffj ffj")
app = QApplication([]); qmlRegisterType(Sheet, "Lesson", 1, 0, "Sheet"); view = QQuickView(QUrl.fromLocalFile("main.qml"))
window = QMainWindow(); window.setCentralWidget(QWidget.createWindowContainer(view)); window.resize(300, 200); window.show(); app.exec()`;
  const qml =
    'import QtQuick\nimport Lesson\nColumn { Text { text: "Lesson" } Sheet { width: 99; height: 40 } Sheet { width: 200; height: 99; TapHandler {} } }';
  await using palpa = session();
  const app = await palpa.open({ cwd: folderWith({ "app.py": source, "main.qml": qml }).cwd, command: "/usr/bin/python3 app.py" });
  await app.expect({ text: "Lesson" });
  await expect.soft(app.expect({ text: "Banana", not: true, timeout_ms: 0 })).resolves.toBeDefined();
  await app.expect("[pixels]", { count: 2, timeout_ms: 0 });
});

test("a QML item that paints what is typed into it blocks a claim that a text is absent", async () => {
  const source = `from PyQt6.QtCore import *
from PyQt6.QtGui import *
from PyQt6.QtQuick import *
class Terminal(QQuickPaintedItem):
    def paint(self, painter): painter.drawText(0, 20, "ready")
app = QGuiApplication([]); view = QQuickView(QUrl.fromLocalFile("main.qml")); terminal = Terminal(view.rootObject())
terminal.setSize(QSizeF(200, 99)); terminal.setFlag(QQuickItem.Flag.ItemAcceptsInputMethod); view.show(); app.exec()`;
  const qml = 'import QtQuick\nItem { width: 300; height: 200; Text { y: 150; text: "Tab 1" } }';
  await using palpa = session();
  const app = await palpa.open({ cwd: folderWith({ "app.py": source, "main.qml": qml }).cwd, command: "/usr/bin/python3 app.py" });
  await app.expect({ text: "Tab 1" });
  await expect(app.expect({ text: "ready", not: true, timeout_ms: 0 })).rejects.toMatchObject({ code: "inconclusive" });
});

test("a command link's description is part of the app's text", async () => {
  await using palpa = session();
  const source = `from PyQt6.QtWidgets import *
app = QApplication([]); link = QCommandLinkButton("Install", "Downloads the packages"); link.show(); app.exec()`;
  const app = await palpa.open({ cwd: folderWith({ "app.py": source }).cwd, command: "/usr/bin/python3 app.py" });
  await app.expect('button "Install"', { text: "Downloads the packages", timeout_ms: 0 });
  await app.expect({ text: "Downloads the packages", timeout_ms: 0 });
});
