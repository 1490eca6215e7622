import sharp from "sharp";
import { expect, test } from "vitest";
import { project } from "../support/clients.ts";

// Each program has the password in its field from the start, so palpa never learns it by typing it.
const PASSWORD = "Hunter2Hunter2";
const SWING = `import javax.swing.*;
  public class P { public static void main(String[] args) { SwingUtilities.invokeLater(() -> {
    var frame = new JFrame("P"); var field = new JPasswordField("${PASSWORD}"); var show = new JButton("Show");
    show.addActionListener(event -> field.setEchoChar((char) 0));
    frame.add(field); frame.add(show, "East"); frame.pack(); frame.setVisible(true); }); } }`;
const QT = `from PyQt6.QtWidgets import *
app = QApplication([]); window = QWidget(); layout = QHBoxLayout(window)
field = QLineEdit("${PASSWORD}", echoMode=QLineEdit.EchoMode.Password); layout.addWidget(field)
layout.addWidget(QPushButton("Show", clicked=lambda: field.setEchoMode(QLineEdit.EchoMode.Normal)))
window.show(); app.exec()`;
const gtk = (version: number) => `import gi; gi.require_version("Gtk", "${version}.0")
from gi.repository import Gtk, GLib
field = Gtk.Entry(text="${PASSWORD}", visibility=False); show = Gtk.Button(label="Show"); grid = Gtk.Grid()
show.connect("clicked", lambda _: field.set_visibility(True)); grid.attach(field, 0, 0, 1, 1); grid.attach(show, 1, 0, 1, 1)
window = Gtk.Window(title="P", child=grid); window.${version === 3 ? "show_all" : "present"}(); GLib.MainLoop().run()`;
const PYTHON = "/usr/bin/python3 p.py";

test.each([
  ["Swing with the agent", { "P.java": SWING }, { command: "java -XX:TieredStopAtLevel=1 P.java" }],
  ["Swing over AT-SPI", { "P.java": SWING }, { command: "java -XX:TieredStopAtLevel=1 P.java", inject: false }],
  ["Qt", { "p.py": QT }, { command: PYTHON }],
  ["GTK 3", { "p.py": gtk(3) }, { command: PYTHON, driver: "atspi" }],
  ["GTK 4", { "p.py": gtk(4) }, { command: PYTHON, driver: "atspi" }],
])("a password that %s shows is in no reply and no picture", async (_, files, opening) => {
  const { ok, call } = await project(files).mcp();
  const replies = [await ok("open", opening)];
  await ok("act", { action: "focus", target: "textbox" });
  replies.push(await ok("act", { action: "click", target: "Show" }), await ok("read"), await ok("snapshot"));
  expect(replies.join("\n")).not.toMatch(/Hunter|emptied|value=""/);
  const { text, content } = await call("screenshot", { target: "textbox" });
  expect(text).toContain("with secrets masked");
  const { channels } = await sharp(Buffer.from(content[1].data, "base64")).stats();
  expect(channels[0].max - channels[0].min).toBeLessThan(8);
});

test("what is typed into an empty GTK 4 entry that hides it is in no reply and no scenario", async () => {
  const { ok } = await project({ "p.py": gtk(4).replace(PASSWORD, "") }).mcp();
  await ok("open", { command: PYTHON, driver: "atspi" });
  expect(await ok("act", { action: "fill", target: "textbox", value: PASSWORD })).not.toContain("Hunter");
  expect(await ok("scenario", { action: "save", name: "login" })).toContain("${PASSWORD}");
});
