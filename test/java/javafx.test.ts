import { resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Palpa } from "../../src/index.ts";
import { describeContract } from "../contract/suite.ts";
import { FIXTURES, PATIENT } from "../support/java-fixtures.ts";
import { ownDesktop } from "../support/running.ts";

describeContract({ name: "JavaFX (agent)", open: () => ({ command: FIXTURES.javafx, inject: true }) });

test("a running JavaFX program needs inject, and then a cell off screen is edited", async () => {
  const { session, start } = await ownDesktop();
  const { pid } = await start(FIXTURES.javafx);
  await expect(session().open({ pid })).rejects.toThrow(/inject: true.*JavaFX/);
  const app = await session().open({ pid, inject: true });
  await app.select('tab "Table"');
  await app.fill('row ~"Customer 500" >> cell "5000"', "9");
  await app.expect({ text: "Total: 9" });
});

async function openControls(program = "FxControls") {
  const palpa = new Palpa({ settings: PATIENT });
  onTestFinished(() => palpa.close());
  const modules = "--module-path /usr/share/openjfx/lib --add-modules javafx.controls";
  return palpa.open({ command: `java -Dprism.order=sw ${modules} test/java/${program}.java` });
}

test("a split button's menu and a titled pane open, and a placeholder and a cell read as they are drawn", async () => {
  const app = await openControls();
  await app.select("Clear", "Clear all", { expect: "Ready, cleared all" });
  await app.expand("Advanced");
  await app.check("Compress");
  await app.collapse("Advanced");
  for (const text of ["Drop files here", "Waits in row 0"]) await app.expect({ text, timeout_ms: 0 });
  await app.expect({ text: "BLOCKED", not: true, timeout_ms: 0 });
});

test("what a control draws in a graphic, in a cell or in place of its accessible text is read", async () => {
  const app = await openControls("FxCaptions");
  for (const text of ["Ready", "to disk", "Unread", "Mail", "Drafts", "Small"])
    await expect.soft(app.expect({ text, timeout_ms: 0 })).resolves.toBeDefined();
  expect((await app.click("Save to disk")).changes.changed.join()).toMatch(/"Status".*Stored/);
  expect(await app.select("combobox", "Large")).toMatchObject({ value: "Large" });
});

test("a reply tells what follows a short animation", async () => {
  const app = await openControls();
  expect(JSON.stringify((await app.fill("textbox", "milk")).changes)).toContain("Found milk");
});

test("a native file dialog is a dialog that is not seen into, and takes keys", async () => {
  const app = await openControls();
  await app.click("Add", { expect: 'dialog "Choose a file"' });
  await expect(app.expect({ text: "Cancel", not: true, timeout_ms: 0 })).rejects.toMatchObject({ code: "inconclusive" });
  await expect(app.click("Clear")).rejects.toMatchObject({ code: "dialog_open" });
  expect((await app.screenshot()).label).toBe('dialog "Choose a file"');
  await app.press("Control+L");
  await app.submit({ value: resolve("README.md") });
  await app.expect({ text: `Chose ${resolve("README.md")}` });
});

test("a path does not go on at an item that is beside its branch", async () => {
  await using palpa = new Palpa({ settings: PATIENT });
  const app = await palpa.open({ command: FIXTURES.javafx, inject: true });
  await app.select('tab "Tree"');
  await expect(app.select('tree "Files"', "Documents > Pictures", { timeout_ms: 200 })).rejects.toMatchObject({ code: "not_found" });
});
