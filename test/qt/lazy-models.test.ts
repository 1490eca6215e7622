// Rows that a model has not loaded yet are not absent.
import { expect, test } from "vitest";
import { folderWith } from "../support/clients.ts";
import { session } from "./fixture.ts";

const MODELS = `from PyQt6.QtCore import *
from PyQt6.QtGui import *
from PyQt6.QtQml import QQmlApplicationEngine
from PyQt6.QtWidgets import *
app = QApplication([])
class Lazy(QAbstractListModel):
    loaded = 0
    def rowCount(self, parent=QModelIndex()): return self.loaded
    def data(self, index, role): return f"Order {index.row()}" if role == 0 else None
    def canFetchMore(self, parent): return self.loaded < 90
    def fetchMore(self, parent): self.load()
    def load(self): self.beginInsertRows(QModelIndex(), self.loaded, self.loaded + 9); self.loaded += 10; self.endInsertRows()
class Late(Lazy):
    def __init__(self): super().__init__(); self.timer = QTimer(singleShot=True, interval=50, timeout=self.load); self.load()
    def fetchMore(self, parent): self.timer.isActive() or self.timer.start()
class Stuck(Late):
    def fetchMore(self, parent): pass
class Branch(QStandardItemModel):
    def __init__(self): super().__init__(); self.top = QStandardItem("Shelf"); self.appendRow(self.top); self.appendRow(QStandardItem("Other")); self.fetchMore(self.top.index())
    def canFetchMore(self, parent): return parent == self.top.index() and self.top.rowCount() < 90
    def fetchMore(self, parent):
        if self.canFetchMore(parent): self.top.appendRows([QStandardItem(f"Order {self.top.rowCount() + row}") for row in range(10)])
def widget(kind, model): view = kind(); view.setModel(model); view.setFixedSize(200, 100); view.show(); return view
def tree(model): view = widget(QTreeView, model); view.expandAll(); return view
def quick(kind, model):
    engine = QQmlApplicationEngine(); engine.rootContext().setContextProperty("orders", model)
    engine.loadData(b"import QtQuick; Window { width: 200; height: 100; visible: true; %s { anchors.fill: parent; model: orders; delegate: Text { text: display } } }" % kind.encode())
    return engine
`;

const opening = (view, model) => ({
  cwd: folderWith({ "app.py": `${MODELS}model = ${model}(); view = ${view}; app.exec()` }).cwd,
  command: "/usr/bin/python3 app.py",
});

const LIST = "widget(QListView, model)";

test.each([
  ["a list view", LIST, "Lazy", "option"],
  ["a list view whose rows come later", LIST, "Late", "option"],
  ["an open branch of a tree", "tree(model)", "Branch", 'treeitem ~"Order "'],
  ["a ListView", 'quick("ListView", model)', "Lazy", "listitem"],
  ["a ListView whose rows come later", 'quick("ListView", model)', "Late", "listitem"],
  ["a TableView", 'quick("TableView", model)', "Lazy", "row"],
])("%s is loaded to its end for a claim of absence or number", async (_, view, model, row) => {
  await using palpa = session();
  // Each claim gets an app of its own, in which nothing has been loaded for an earlier one.
  const open = () => palpa.open(opening(view, model));
  const failed = { code: "expectation_failed" };
  const [first, second, third, fourth] = [await open(), await open(), await open(), await open()];
  await expect.soft(first.expect({ text: "Order 85", not: true, timeout_ms: 0 })).rejects.toMatchObject(failed);
  await expect.soft(second.expect("Order 85", { state: "gone", timeout_ms: 0 })).rejects.toMatchObject(failed);
  await third.expect(row, { count: 90 });
  await fourth.expect({ text: "Order 95", not: true });
});

test("a model that has more rows and does not give them leaves the claim open", async () => {
  await using palpa = session();
  const app = await palpa.open(opening(LIST, "Stuck"));
  const inconclusive = { code: "inconclusive" };
  await expect.soft(app.expect({ text: "Order 85", not: true, timeout_ms: 0 })).rejects.toMatchObject(inconclusive);
  await expect.soft(app.expect("Order 85", { state: "gone", timeout_ms: 0 })).rejects.toMatchObject(inconclusive);
});

test("an open branch far down a long tree is read for a claim of absence", async () => {
  await using palpa = session();
  const fill = `(lambda model: ([model.appendRow(QStandardItem(f"Shelf {row}")) for row in range(6000)], model.item(5900).appendRow(QStandardItem("Needle")), model)[2])`;
  const app = await palpa.open(opening(`tree(${fill}(model))`, "QStandardItemModel"));
  await expect(app.expect({ text: "Needle", not: true, timeout_ms: 0 })).rejects.toMatchObject({ code: "expectation_failed" });
});
