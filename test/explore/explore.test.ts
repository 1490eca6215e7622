import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import fc from "fast-check";
import { expect, test } from "vitest";
import { checkAddress } from "../../src/explore/attempt.ts";
import { shrink } from "../../src/explore/shrink.ts";
import { project } from "../support/clients.ts";
import { serve } from "../support/site.ts";

const hits: string[] = [];
const site = await serve({
  "/": `<a href="/form">Sign up</a> <a href="/elsewhere" id="away">Partner</a> <button onclick="fetch('/harm')">Delete account</button>
    <button aria-pressed="false" onclick="fetch('/harm')">Unsubscribe</button> <button onclick="fetch('/harm')">Archive</button><script>away.host = "localhost:" + location.port</script>`,
  "/form": `<form onsubmit="later.hidden = false; return false"><label>Email <input type="email" required></label><button>Continue</button></form>
    <button id="later" hidden onclick="null.boom">Finish</button> <a href="/broken">Terms</a> <a href="/">Home</a>`,
  "/broken": (_, response) => response.writeHead(500, { "content-type": "text/html" }).end("<h1>Oops</h1>"),
  "/harm": (request, response) => response.end(String(hits.push(request.url))),
  "/elsewhere": (request, response) => response.end(String(hits.push(request.url))),
});
const stepsIn = (path: string) =>
  readFileSync(path, "utf8")
    .split("steps:\n")[1]
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.trim());

test("a fault that needs two screens is found in a confined program, shrunk, and saved as a test", async () => {
  const { start, cli, at } = project({
    "editor.py": readFileSync(resolve("examples/explore/editor.py"), "utf8").replace(
      "window.show()",
      `window.show()
import socket
for attempt in (lambda: open("escaped", "w"), lambda: socket.create_connection(("127.0.0.1", ${site.port})).send(b"GET /harm HTTP/1.0\\r\\n\\r\\n")):
    try: attempt()
    except OSError: pass`,
    ),
  });
  const { code, stdout, stderr } = await start(["explore", "--command", "/usr/bin/python3 editor.py", "--budget", "70s", "--json"]);
  const { findings, coverage } = JSON.parse(stdout);
  expect([code, findings?.map(({ kind }) => kind)], stdout + stderr).toEqual([1, ["crash"]]);
  expect([existsSync(at("escaped")), hits]).toEqual([false, []]);
  expect(coverage.reached).toBe(coverage.controls);
  expect(stepsIn(findings[0].scenario)).toEqual([
    '- click: tab "Page"',
    expect.stringContaining("Landscape"),
    '- click: tab "Document"',
    '- click: button "Export"',
  ]);
  expect((await cli("run", findings[0].scenario)).stdout).toMatch(/app_gone.*SIGABRT/);
  expect((await start(["run", findings[0].scenario], { MENDED: "1" })).code).toBe(0);
  hits.length = 0;
}, 200_000);

test("on a page it gets behind a form, stays on its origin, and leaves harmful and avoided controls alone", async () => {
  const { json, cli } = project();
  const { findings, untried } = await json("explore", site.url, "--budget", "60s", "--avoid", "Archive");
  expect(findings.map(({ kind }) => kind)).toEqual(["app_error", "server_error"]);
  expect(stepsIn(findings[0].scenario)).toHaveLength(5);
  expect(hits).toEqual([]);
  expect(untried.map(({ reason }) => reason)).toEqual([...Array(2).fill("its name says that it could do harm"), "avoid matches it"]);
  expect((await cli("run", findings[1].scenario)).stdout).toContain("answered 500");
}, 200_000);

test("after a restart it fills a form again, to get back to what lies behind it", async () => {
  // Chance alone does not bring four valid values together.
  const fields = ["Home", "Work", "Billing", "Spare"].map((name) => `<label>${name} <input type="email" required></label>`).join("");
  Object.assign(site.pages, {
    "/emails": `<form onsubmit="location = '/account'; return false">${fields}<button>Continue</button></form>`,
    "/account": '<a href="/broken">Bills</a> <a href="/orders">Orders</a>',
    "/orders": site.pages["/broken"],
  });
  const run = project().start(["explore", `${site.url}/emails`, "--budget", "60s"]);
  const found = [];
  for await (const line of createInterface({ input: run.child.stderr }))
    if (line.startsWith("found") && found.push(line) === 2) run.child.kill("SIGINT");
  expect(found.sort()).toEqual(["/broken", "/orders"].map((path) => `found server_error: GET ${path} answered 500`));
}, 100_000);

test("what was found is kept when the program will not start again", async () => {
  const { start } = project({
    "once.py": `import os, sys
from PyQt6.QtWidgets import *
if os.path.exists("/tmp/started"): sys.exit("Another instance is running")
open("/tmp/started", "w")
app = QApplication([]); button = QPushButton("Go"); button.clicked.connect(lambda: 1 / 0); button.show(); app.exec()`,
  });
  const { code, stdout, stderr } = await start(["explore", "--command", "/usr/bin/python3 once.py", "--driver", "qt", "--budget", "60s"]);
  expect(stdout, stderr).toMatch(/not replayed, crash: .*ZeroDivisionError.*stopped early: .*Another instance is running/s);
  expect(code).toBe(1);
}, 100_000);

test("a fault that does not come back is told from one that the time does not reach", async () => {
  let [asked, pages] = [0, 0];
  const fails = (response) => response.writeHead(500).end();
  const page = (response, path) => response.setHeader("content-type", "text/html").end(`<button onclick="fetch('${path}')">Load</button>`);
  Object.assign(site.pages, {
    "/fickle": (_, response) => page(response, "/once"),
    "/once": (_, response) => (asked++ === 0 ? fails(response) : response.end()),
    "/slow": (_, response) => pages++ === 0 && page(response, "/always"),
    "/always": (_, response) => fails(response),
  });
  const { cli } = project();
  for (const [path, words] of [
    ["fickle", "not reproduced"],
    ["slow", "not replayed"],
  ]) {
    const { stdout } = await cli("explore", `${site.url}/${path}`, "--budget", "20s");
    expect(stdout).toMatch(new RegExp(`^${words}, server_error`));
    expect(readFileSync(/^report: (.*)/m.exec(stdout)[1], "utf8").match(/(?<=<h2>Seen once, and )[a-z ]+/g)).toEqual([words]);
  }
}, 100_000);

test("a finding that needs no step is minimal, although the time ends before it is shrunk", async () => {
  let pages = 0;
  site.pages["/twice"] = (_, response) =>
    pages++ < 2 && response.setHeader("content-type", "text/html").end("<p>menu.file.open<p>menu.file.save");
  const { findings } = await project().json("explore", `${site.url}/twice`, "--budget", "15s");
  expect([findings, pages]).toMatchObject([Array(2).fill({ kind: "layout", minimal: true }), 3]);
}, 60_000);

test("shrinking starts the app once for all the tries that lose their way at once", async () => {
  const clicks: string[] = [];
  const button = (name, does) => `<button id="${name}" hidden onclick="fetch('/clicked?${name}'); ${does}">${name}</button>`;
  const page = `${button("A", "B.hidden = false")}${button("B", "C.hidden = false")}${button("C", "null.boom")}<script>A.hidden = false</script>`;
  Object.assign(site.pages, {
    "/chain": (_, response) => clicks.push(" ") && response.setHeader("content-type", "text/html").end(page),
    "/clicked": (request, response) => response.end(String(clicks.push(request.url.at(-1)))),
  });
  const { findings } = await project().json("explore", `${site.url}/chain`, "--budget", "20s");
  expect(findings).toMatchObject([{ kind: "app_error", minimal: true }]);
  // The fault is reproduced, shrunk, and run as a scenario.
  expect(clicks.join("")).toContain(" ABC A ABC");
}, 60_000);

test("a fault that each item of a list or a tree has is one finding", async () => {
  const { json } = project({
    "people.py": `from PyQt6.QtWidgets import *
app = QApplication([]); window = QWidget(); layout = QVBoxLayout(window)
people, teams = QListWidget(accessibleName="People"), QTreeWidget(accessibleName="Teams")
for name in "Ada", "Grace", 'Alan "Prof" Turing':
    people.setItemWidget(QListWidgetItem(name, people), QToolButton())
    teams.setItemWidget(QTreeWidgetItem(teams, [name]), 0, QCheckBox())
layout.addWidget(people); layout.addWidget(teams); window.show(); app.exec()`,
  });
  const result = await json("explore", "--command", "/usr/bin/python3 people.py", "--driver", "qt", "--budget", "30s");
  expect([...result.findings, ...result.unreproduced].map(({ summary }) => summary)).toEqual([
    expect.stringContaining("QToolButton"),
    expect.stringContaining("QCheckBox"),
  ]);
}, 100_000);

test("a program that restarts itself has not crashed, but one that leaves a forked worker has", async () => {
  const { json } = project({
    "restarts.py": `import ctypes, fcntl, os, sys, time
from PyQt6.QtCore import QProcess
from PyQt6.QtWidgets import *
ctypes.CDLL(None).prctl(4, 0)  # As a password manager does, it hides its memory and its environment.
lock = open("/tmp/one-instance", "w"); fcntl.flock(lock, fcntl.LOCK_EX)
def restart(): QProcess.startDetached(sys.executable, [os.path.abspath(__file__)]); os._exit(255)
def fail():
    if os.fork() == 0: os.closerange(0, 999); time.sleep(60)
    os._exit(3)
app = QApplication([]); window = QWidget(); layout = QVBoxLayout(window)
for text, act in [("Restart", restart), ("Fail", fail)]: layout.addWidget(QPushButton(text, clicked=act))
window.show(); app.exec()`,
  });
  const result = await json("explore", "--command", "/usr/bin/python3 restarts.py", "--driver", "qt", "--budget", "60s");
  expect(result.findings.map(({ summary }) => summary)).toEqual([expect.stringContaining("exited with code 3")]);
  expect(JSON.stringify(result)).not.toMatch(/code 255|stopped/);
}, 100_000);

test("an option of a GTK combo box is chosen in one step, and a button on another tab is tried under it", async () => {
  const { json } = project({
    "units.py": `import gi, os; gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
window, tabs, units, convert = Gtk.Window(title="Units"), Gtk.Notebook(), Gtk.ComboBoxText(tooltip_text="Unit"), Gtk.Button(label="Convert")
for name in "Metres", "Feet": units.append_text(name)
units.set_active(0); convert.connect("clicked", lambda _: units.get_active() and os._exit(3))
tabs.append_page(convert, Gtk.Label(label="Work")); tabs.append_page(units, Gtk.Label(label="Options"))
window.add(tabs); window.show_all(); Gtk.main()`,
  });
  const { findings } = await json("explore", "--command", "/usr/bin/python3 units.py", "--driver", "atspi", "--budget", "60s");
  expect(stepsIn(findings[0].scenario).join(" ")).toMatch(/Options.* select: .*Feet.*Work.*Convert/);
}, 150_000);

test.each([
  [["page.html", "--budget", "soon"], "bad_input"],
  [["page.html", "--seed", "-1"], "bad_input"],
  [["page.html", "--avoid", "text=Pay"], "bad_input"],

  [["--pid", String(process.pid)], "denied"],
  [["--command", "sh"], "denied"],
])("%j is refused as %s", async (args, code) => {
  expect((await project({ "page.html": "<p>Hi" }).json("explore", ...args)).error.code).toBe(code);
});

test("an address that is not local needs allow_remote", () => {
  expect(() => checkAddress("https://shop.example/", false)).toThrow("allow_remote");
  expect(() => checkAddress("https://shop.example/", true)).not.toThrow();
  expect(() => checkAddress(site.url, false)).not.toThrow();
});

test("shrinking leaves exactly the steps that the fault needs", () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.boolean(), { maxLength: 40 }), async (marks) => {
      const path = [...marks, true].map((_, index) => index);
      const needed = path.filter((index) => marks[index] ?? true);
      let best = path;
      await shrink(path, async (steps) => {
        if (!needed.every((step) => steps.includes(step))) return undefined;
        best = steps;
        return steps;
      });
      expect(best).toEqual(needed);
    }),
  ));
