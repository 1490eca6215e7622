import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test, vi } from "vitest";
import { Palpa, type PalpaError } from "../../src/index.ts";
import { project } from "../support/clients.ts";

let faults: string;
beforeAll(() => {
  faults = join(mkdtempSync(join(process.env.PALPA_HOME ?? "", "faults-")), "faults");
  execFileSync("cc", ["-g", "-pthread", "-o", faults, "test/diagnosis/fixtures/faults.c"]);
  execFileSync("cc", ["-g", "-pthread", "-fsanitize=address", "-o", `${faults}-asan`, "test/diagnosis/fixtures/faults.c"]);
});

async function endOf(command: string): Promise<PalpaError> {
  await using palpa = new Palpa();
  const app = await palpa.open({ command });
  await app.expect({ text: "ready" });
  await app.press("Enter").catch(() => {});
  await app.expect({ exit_code: 0 }).catch(() => {});
  return app.diagnose().then(
    () => expect.unreachable(),
    (error) => error,
  );
}

test.each([
  ["null", /SIGSEGV[\s\S]*ready, default action[\s\S]*#0 readJob at faults.c:9\n.*#1 main at faults.c:\d+/],
  ["thread", /#0 readJob at faults.c:9\n.*#1 worker at faults.c:11/],
  ["overflow", /descend at faults.c:10 \(6\d times\)/],
  ["assert", /SIGABRT[\s\S]*Assertion `count == 99' failed[\s\S]*main at faults.c/],
  ["raising-handler", /own handler got 11[\s\S]*#0 readJob at faults.c:9/],
  ["one-shot-handler", /own handler got 11[\s\S]*#0 readJob at faults.c:9/],
  ["abort-handler", /own handler got 6[\s\S]*main at faults.c/],
])("the crash %s gives its stack", async (fault, message) => {
  expect(await endOf(`${faults} ${fault}`)).toMatchObject({ code: "app_gone", message: expect.stringMatching(message) });
});

test("a crash behind a wrapper script gives its stack", async () => {
  const { message, details } = await endOf(`sh -c '${faults} null; exit $?'`);
  expect(message).toContain("exited with code 139");
  expect(details.thread_stack?.frames[0]).toMatchObject({ module: faults, function: "readJob", line: 9 });
});

test("a sanitizer's report is shown from its start", async () => {
  expect((await endOf(`${faults}-asan use-after-free`)).message).toMatch(/heap-use-after-free[\s\S]*in readJob/);
});

test("without elfutils there are modules, offsets and the command that installs it", async ({ onTestFinished }) => {
  vi.stubEnv("PATH", "/nonexistent");
  onTestFinished(() => void vi.unstubAllEnvs());
  expect((await endOf(`${faults} null`)).message).toMatch(/#0 faults\+0x\w+[\s\S]*apt-get install elfutils/);
});

const QT_APP = `from PyQt6.QtWidgets import *
from PyQt6.QtCore import qFatal
import ctypes, sys
sys.excepthook = sys.__excepthook__.__call__
app = QApplication([]); window = QWidget(); layout = QVBoxLayout(window)
for name, act in {"Crash": lambda: ctypes.string_at(0), "Fatal": lambda: qFatal("no ledger"), "Raise": lambda: {}["total"]}.items():
    button = QPushButton(name); button.clicked.connect(act); layout.addWidget(button)
window.show(); app.exec()`;

test("the step that crashes a Qt program is saved, and its report has the stack", async () => {
  const { cli, at } = project({ "app.py": QT_APP });
  await cli("open", "--command", "/usr/bin/python3 app.py");
  const raised = await cli("click", "Raise");
  expect(raised.stdout).toMatch(/KeyError: 'total' \(app.py:6\)/);
  const crashed = await cli("click", "Crash");
  expect(crashed.stdout + crashed.stderr).toMatch(/SIGSEGV[\s\S]*ffi_call/);
  await cli("scenario", "save", "crash");
  const run = await cli("run", "crash", "--report-dir", at("report"));
  expect(run.code).toBe(1);
  expect(readFileSync(at("report", "report.html"), "utf8")).toContain("ffi_call");
  await cli("open", "--command", "/usr/bin/python3 app.py");
  const fatal = await cli("click", "Fatal");
  expect(fatal.stdout + fatal.stderr).toMatch(/SIGABRT[\s\S]*no ledger[\s\S]*QMessageLogger::fatal/);
});

test("a GTK program's crash gives its stack", async () => {
  const { cli, at } = project({
    "app.c": `#include <gtk/gtk.h>
      static void export_job(GtkWidget *button, int *job) { *job = 1; }
      int main(void) {
        gtk_init(NULL, NULL);
        GtkWidget *window = gtk_window_new(GTK_WINDOW_TOPLEVEL), *button = gtk_button_new_with_label("Export");
        g_signal_connect(button, "clicked", G_CALLBACK(export_job), NULL);
        gtk_container_add(GTK_CONTAINER(window), button); gtk_widget_show_all(window); gtk_main();
      }`,
  });
  execFileSync("sh", ["-c", "cc -g app.c -o app $(pkg-config --cflags --libs gtk+-3.0)"], { cwd: at() });
  await cli("open", "--command", "./app");
  const { stdout, stderr } = await cli("click", "Export");
  expect(stdout + stderr).toMatch(/SIGSEGV[\s\S]*#0 export_job at app.c:2\n[\s\S]*g_signal_emit/);
});

test("an uncaught Java exception is in the reply to the step that caused it, and in the report", async () => {
  const { cli, at } = project({
    "App.java": `import javax.swing.*;
      public class App { public static void main(String[] args) { SwingUtilities.invokeLater(() -> {
        var frame = new JFrame("App"); var button = new JButton("Export");
        button.addActionListener(event -> { throw new IllegalStateException("no ledger"); });
        frame.add(button); frame.pack(); frame.setVisible(true); }); } }`,
    "export.yaml": JSON.stringify([
      { open: { command: "java -XX:TieredStopAtLevel=1 App.java" } },
      { click: "Export" },
      { expect: { event: "app_error" } },
    ]),
  });
  const { stdout } = await cli("run", "export.yaml", "--json", "--report-dir", at("report"));
  expect(JSON.parse(stdout).scenarios[0].status).toBe("passed");
  expect(JSON.parse(stdout).scenarios[0].steps[1].reply).toMatch(/IllegalStateException: no ledger/);
  expect(readFileSync(at("report", "report.html"), "utf8")).toContain("no ledger");
});

test("a crash inside the Qt probe is not laid to the program", async () => {
  // Only the probe goes through this object, whose table of methods is gone.
  const source = `from PyQt6.QtWidgets import *; from PyQt6 import sip; import ctypes
app = QApplication([]); button = QPushButton("Spoil"); part = QWidget(button); part.hide()
button.clicked.connect(lambda: ctypes.memset(sip.unwrapinstance(part), 0, 8)); button.show(); app.exec()`;
  const steps = (name, target) => `- open: { command: /usr/bin/python3 ${name}.py }\n- click: ${target}\n- expect: Nothing`;
  const { json } = project({ "a.py": source, "a.yaml": steps("a", "Spoil"), "b.py": QT_APP, "b.yaml": steps("b", "Crash") });
  const failures = (await json("run", "a.yaml", "b.yaml")).scenarios.map(({ steps }) => steps.find(({ error }) => error));
  expect(failures.map(({ cause, error }) => [cause.kind, error.message.includes("inside palpa's probe")])).toEqual([
    ["internal", true],
    ["crash", false],
  ]);
});
