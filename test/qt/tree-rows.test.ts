// A person cannot tell a tree with columns from a table.
import { expect, test } from "vitest";
import { folderWith } from "../support/clients.ts";
import { session } from "./fixture.ts";

const APP = `from PyQt6.QtWidgets import *
app = QApplication([]); window = QWidget(); layout = QHBoxLayout(window)
files = QTreeWidget(); files.setHeaderLabels(["Name", "Size"])
for cells in (["notes.txt", "12"], ["plan.txt", "40"]): QTreeWidgetItem(files, cells)
places = QTreeWidget(); QTreeWidgetItem(places, ["Home"])
layout.addWidget(files); layout.addWidget(places); window.show()`;

test("where no table has such a row, an item of a tree with columns answers to it", async () => {
  await using palpa = session();
  const app = await palpa.open({ cwd: folderWith({ "app.py": `${APP}; app.exec()` }).cwd, command: "/usr/bin/python3 app.py" });
  for (const row of ['row ~"notes"', 'row [cell="40"]'])
    await expect.soft(app.expect(row, { state: "gone", timeout_ms: 0 })).rejects.toMatchObject({ code: "expectation_failed" });
  await app.expect("row", { count: 2, timeout_ms: 0 });
  await app.click('row ~"plan"');
  await app.expect('treeitem ~"plan"', { state: "selected", timeout_ms: 0 });
  await app.expect('row "Home"', { state: "gone", timeout_ms: 0 });
});

test("beside a table that is empty, a tree's item is not counted or clicked as its row", async () => {
  await using palpa = session();
  const { cwd } = folderWith({ "app.py": `${APP}; layout.addWidget(QTableWidget(0, 2)); app.exec()` });
  const app = await palpa.open({ cwd, command: "/usr/bin/python3 app.py" });
  await app.expect("row", { count: 0, timeout_ms: 0 });
  await expect(app.click('row ~"plan"', { timeout_ms: 0 })).rejects.toMatchObject({ code: "not_found" });
  await expect(app.expect('row ~"plan"', { state: "gone", timeout_ms: 0 })).rejects.toMatchObject({ code: "expectation_failed" });
});
