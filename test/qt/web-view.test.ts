import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DATE_FIELD } from "../support/date-field.ts";
import { freePort } from "../support/free-port.ts";
import { descendantsOf } from "../support/processes.ts";
import { serve, TRAP_PAGE } from "../support/site.ts";
import { scratchFolder, session } from "./fixture.ts";
import { inWidgets, VIEW_ENV } from "./web-view.ts";

const site = await serve({
  "/": `<meta charset="utf-8"><label>Card <input id="card"></label><iframe title="Terms" src="/terms"></iframe><a href="/next">Next</a>
    <button onclick="out.textContent = confirm('Sure?') ? 'Yes' : 'No'">Ask</button><button onclick="console.log('noted'); missing()">Fail</button>
    <div style="height:900px"></div><button onclick="out.textContent = event.isTrusted + ' ' + card.value">Pay</button><p id="out">Card declined</p>`,
  "/closed": `<p>Open</p><div style="height:20px"></div><div id="host"></div><script>host.attachShadow({ mode: "closed" }).innerHTML = "Shut in"</script>`,
  "/keys": `<label>Word <input onkeyup="out.textContent = 'Took ' + this.value"></label><p id="out"></p><div style="height:20px"></div>`,
  "/trap": TRAP_PAGE,
  "/date": DATE_FIELD,
  "/title": `<button onclick="document.title = 'Counted ' + ++window.count">Count</button><script>window.count = 0</script>`,
  "/terms": `<label><input type="checkbox"> I agree</label>`,
  "/next": `<h1>Thanks</h1><iframe sandbox srcdoc="Hidden away"></iframe>`,
});

async function pay(app) {
  await app.expect({ text: "Card declined" });
  await expect(app.expect({ text: "Card declined", not: true, timeout_ms: 0 })).rejects.toMatchObject({ code: "expectation_failed" });
  expect((await app.snapshot()).text).toMatch(/document[\s\S]*textbox "Card"/);
  await app.fill("document >> Card", "4242 ä");
  await app.check("I agree");
  expect((await app.click("Pay")).changes.changed.concat((await app.snapshot()).text).join()).toContain("true 4242 ä");
  await app.expect("css=#out", { text: "true 4242 ä" });
  await app.expect({ text: "Card declined", not: true });
}

test("a page is part of the program's tree, at any zoom, with its frames, dialogs and console", async () => {
  await using palpa = session();
  const app = await palpa.open(inWidgets(6, site.url, "1.5"));
  await pay(app);
  expect((await app.invoke({ target: "Card", script: "element.value.length" })).value).toBe(6);
  await app.click("Ask", { expect: "dialog" });
  await app.accept();
  await app.expect("css=#out", { text: "Yes" });
  await app.click("Fail");
  await app.expect({ event: "app_error", text: "missing is not defined" });
  expect(JSON.stringify((await app.logs()).entries)).toContain("noted");

  await app.expect({ text: "Seek", not: true });
  await app.select('tab "Second"');
  await app.click("Seek", { expect: "Found" });

  await app.click("Next", { expect: 'heading "Thanks"' });
  await expect(app.expect({ text: "Hidden away", not: true, timeout_ms: 0 })).rejects.toMatchObject({ code: "inconclusive" });

  await app.click("Break");
  await app.expect({ event: "app_error", text: "has ended" });
  await expect(app.expect({ text: "Thanks", not: true, timeout_ms: 0 })).rejects.toThrow(/cannot tell.*page has ended/);
  await app.click("Poke", { expect: "Poked" });
  await app.click("Mend", { expect: "Card" });
});

test("a click is held back if something comes over its target as the pointer arrives", async () => {
  await using palpa = session();
  const app = await palpa.open(inWidgets(6, `${site.url}/trap`));
  await expect(app.click("Keep")).rejects.toMatchObject({ code: "covered" });
  await app.expect("css=#out", { text: "Untouched", timeout_ms: 0 });
});

test("a closed shadow root that was made before palpa came is a blind spot", async () => {
  await using palpa = session();
  const app = await palpa.open(inWidgets(6, `${site.url}/closed`));
  await app.expect({ text: "Open" });
  for (const claim of [
    { text: "Shut in", not: true },
    { target: "Shut in", state: "gone" },
  ])
    await expect(app.expect({ ...claim, timeout_ms: 0 })).rejects.toThrow(/cannot tell.*closed shadow root/);
});

test.for([5, 6])("a page that reads its field on a key's event gets what was filled in, in Qt %i", async (major) => {
  await using palpa = session();
  const app = await palpa.open(inWidgets(major, `${site.url}/keys`));
  await app.fill("Word", "this", { expect: "Took this" });
  await app.expect({ text: "Took that", not: true });
});

test.for([5, 6])("a WebEngineView in QML %i is entered", async (major) => {
  const path = join(scratchFolder(), "Main.qml");
  writeFileSync(
    path,
    `import QtQuick 2.15; import QtQuick.Window 2.15; import QtWebEngine 1.10
    Window { visible: true; width: 700; height: 400; WebEngineView { x: 30; y: 50; width: 600; height: 300; url: "${site.url}" } }`,
  );
  await using palpa = session();
  await pay(await palpa.open({ command: `/usr/lib/qt${major}/bin/qml "${path}"`, env: VIEW_ENV }));
});

test("what the program does in answer to a click in its page is in the reply", async () => {
  const path = join(scratchFolder(), "Main.qml");
  writeFileSync(
    path,
    `import QtQuick; import QtWebEngine
    Window { visible: true; width: 400; height: 300; Text { text: "Title: " + view.title }
      WebEngineView { id: view; y: 50; width: 400; height: 250; url: "${site.url}/title" } }`,
  );
  await using palpa = session();
  const app = await palpa.open({ command: `/usr/lib/qt6/bin/qml "${path}"`, env: VIEW_ENV });
  for (let count = 1; count <= 10; count++) expect((await app.click("Count")).changes.changed.join()).toContain(`Title: Counted ${count}`);
});

test("a view that has opened its own port takes connect", async () => {
  const port = await freePort();
  await using palpa = session();
  const program = await palpa.open({ ...inWidgets(6, site.url), env: [...VIEW_ENV, `QTWEBENGINE_REMOTE_DEBUGGING=${port}`] });
  await program.expect({ text: "Card declined" });
  await (await palpa.open({ connect: String(port) })).fill("Card", "42");
  await program.expect("Card", { value: "42" });
});

test("a search of what is hidden does not start the web engine for a view that was never used", async () => {
  const path = join(scratchFolder(), "app.py");
  writeFileSync(
    path,
    `from PyQt6.QtWebEngineWidgets import QWebEngineView; from PyQt6.QtWidgets import *
app = QApplication(["app"]); tabs = QTabWidget(); tabs.addTab(QLabel("Words"), "Edit"); tabs.addTab(QWebEngineView(), "Help"); tabs.show(); app.exec()`,
  );
  await using palpa = session();
  const app = await palpa.open({ command: `/usr/bin/python3 "${path}"`, env: VIEW_ENV });
  const before = descendantsOf(app.opened.pid);
  await app.expect("Zebra", { state: "gone" });
  expect(descendantsOf(app.opened.pid)).toEqual(before);
});

test("a view that lies wholly under another, as a tab in the background may, is hidden", async () => {
  const path = join(scratchFolder(), "Main.qml");
  writeFileSync(
    path,
    `import QtQuick; import QtWebEngine
    Window { visible: true; width: 400; height: 300
      WebEngineView { z: 1; anchors.fill: parent; url: "${site.url}/title" } WebEngineView { anchors.fill: parent; url: "${site.url}/terms" } }`,
  );
  await using palpa = session();
  const app = await palpa.open({ command: `/usr/lib/qt6/bin/qml "${path}"`, env: VIEW_ENV });
  await app.expect("Count");
  await app.expect("I agree", { hidden: true, count: 1 });
  await app.expect({ text: "I agree", not: true, timeout_ms: 0 });
});

test("a date in segments is filled in a view too", async () => {
  await using palpa = session();
  const app = await palpa.open(inWidgets(6, `${site.url}/date`));
  await app.fill("Due", "2025-11-02");
  expect((await app.invoke({ target: "Due", script: "element.innerText.trim()" })).value).toBe("02.11.2025");
});
