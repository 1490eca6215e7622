// A menu path with no target, in a program whose windows each have a menu bar.
import { test } from "vitest";
import { Palpa } from "../../src/index.ts";
import { folderWith } from "../support/clients.ts";

const QT = `from PyQt6.QtWidgets import *
app = QApplication([]); windows = []
for title in ["First", "Second"]:
    window = QMainWindow(windowTitle=title); window.setCentralWidget(QLabel("idle")); windows.append(window)
    window.menuBar().addMenu("File").addAction("Save", lambda w=window: w.centralWidget().setText("saved " + w.windowTitle())); window.show()
app.exec()`;
const SWING = `import javax.swing.*;
  public class P { public static void main(String[] args) { SwingUtilities.invokeLater(() -> { for (var title : new String[] {"First", "Second"}) {
    var frame = new JFrame(title); var label = new JLabel("idle"); var bar = new JMenuBar();
    bar.add(new JMenu("File")).add("Save").addActionListener(event -> label.setText("saved " + title));
    frame.setJMenuBar(bar); frame.add(label); frame.setSize(200, 150); frame.setVisible(true); } }); } }`;

test.each([
  ["Qt", { "p.py": QT }, "/usr/bin/python3 p.py"],
  ["Swing", { "P.java": SWING }, "java -XX:TieredStopAtLevel=1 P.java"],
])("in %s, it is that of the active window", async (_, files, command) => {
  await using palpa = new Palpa({ cwd: folderWith(files).cwd });
  const app = await palpa.open({ command });
  for (const title of ["Second", "First"]) {
    await app.window({ action: "focus", window: `window "${title}"` });
    await app.act({ action: "select", value: "File > Save", expect: `saved ${title}` });
  }
});
