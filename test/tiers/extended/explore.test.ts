import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "../../support/clients.ts";
import { serve } from "../../support/site.ts";

const site = await serve({});

// A program of the usual shape. Its file and font dialogs could take all the time, and each fault needs several steps.
const EDITOR = `
import os, subprocess, sys
from PyQt6.QtWidgets import *
app = QApplication([]); sys.excepthook = sys.__excepthook__.__call__
helper = subprocess.Popen(["sh", "-c", "cat; echo the editor has gone >&2"], stdin=subprocess.PIPE)
window = QMainWindow(); window.setWindowTitle("Editor")
def fail(message): raise ValueError(message)
def dialog(title, content, accepted):
    box = QDialog(window); box.setWindowTitle(title); QVBoxLayout(box).addWidget(content)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
    buttons.accepted.connect(box.accept); buttons.rejected.connect(box.reject); box.layout().addWidget(buttons)
    if box.exec(): accepted()
def preferences():
    tabs = QTabWidget(); boxes = {}
    for name in ("General", "Text", "View"):
        page = QWidget(); QVBoxLayout(page); tabs.addTab(page, name)
        for letter in "ABCD": page.layout().addWidget(boxes.setdefault(f"{name} {letter}", QCheckBox(f"{name} {letter}")))
    def accepted():
        if boxes["View C"].isChecked(): print("no view", file=sys.stderr, flush=True); os.abort()
    dialog("Preferences", tabs, accepted)
def table():
    rows = QSpinBox(); rows.setAccessibleName("Rows"); rows.setRange(1, 10)
    dialog("Table", rows, lambda: rows.value() == 10 and fail("too many rows"))
file, edit = window.menuBar().addMenu("File"), window.menuBar().addMenu("Edit")
for name in ("Open", "Import", "Insert"): file.addAction(name, lambda name=name: QFileDialog.getOpenFileName(window, name))
file.addAction("Export", lambda: wrap.isChecked() and fail("wrapped export"))
edit.addAction("Font", lambda: QFontDialog.getFont(window)); edit.addAction("Table", table); edit.addAction("Preferences", preferences)
wrap = edit.addAction("Wrap"); wrap.setCheckable(True)
window.show(); app.exec()`;

test("faults behind a dialog's tab, a number's limit and a menu's setting are found among large dialogs, and shrunk", async () => {
  const { json } = project({ "editor.py": EDITOR });
  const { findings } = await json("explore", "--command", "/usr/bin/python3 editor.py", "--driver", "qt", "--budget", "150s");
  const stepsFor = (words) => {
    const found = findings.filter(({ summary }) => summary.includes(words));
    expect(found, JSON.stringify(findings)).toHaveLength(1);
    return readFileSync(found[0].scenario, "utf8").match(/- (click|fill): .*/g);
  };
  expect(stepsFor("no view")).toEqual(["Edit", "Preferences", "View", "View C", "OK"].map((name) => expect.stringContaining(`"${name}"`)));
  expect(stepsFor("too many rows")).toHaveLength(4);
  expect(stepsFor("wrapped export")).toHaveLength(4);
}, 240_000);

test("a fault is shrunk to the end in an app that is slow to start", async () => {
  const page = `${[..."ABCDEF"].map((name) => `<label><input type="checkbox" id="${name}">${name}</label>`).join("")}
    <button onclick="B.checked && E.checked && null.boom">Print</button>`;
  site.pages["/"] = (_, response) => setTimeout(() => response.setHeader("content-type", "text/html").end(page), 2500);
  const { findings } = await project().json("explore", site.url, "--budget", "120s");
  expect(findings).toMatchObject([{ kind: "app_error", minimal: true }]);
  expect(readFileSync(findings[0].scenario, "utf8").match(/- click: /g)).toHaveLength(3);
}, 180_000);
