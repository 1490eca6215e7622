import sharp from "sharp";
import { expect, test } from "vitest";
import { Palpa } from "../../src/index.ts";
import { PATIENT } from "../support/java-fixtures.ts";

const java = (program: string, flags = "") => `java -XX:TieredStopAtLevel=1 ${flags} test/java/${program}.java`;

test("the agent works in a program that installs a security manager", async () => {
  await using palpa = new Palpa({ settings: { ...PATIENT, open_timeout_ms: 30_000 } });
  const app = await palpa.open({ command: java("Guarded") });
  expect(app.opened.route).toBe("agent");
  await app.click("Lock", { expect: "Locked" });
});

test("a JVM that has a security manager from its start is opened over the bridge", async () => {
  await using palpa = new Palpa({ settings: PATIENT });
  const app = await palpa.open({ command: java("Options", "-Djava.security.manager -Djava.security.policy=test/java/all.policy") });
  expect(app.opened.route).toBe("AT-SPI");
});

test.each([false, undefined])("a check box answers to the label beside it, and to its tool tip (inject: %s)", async (inject) => {
  await using palpa = new Palpa({ settings: PATIENT });
  const app = await palpa.open({ command: java("Options"), inject });
  await app.check("Unfold on paste", { timeout_ms: 0 });
  await app.expect("Unfolds a node on paste or drop", { state: "checked", timeout_ms: 0 });
});

test("a reply tells what a Swing timer does a moment after the input, also beside one that starts itself anew", async () => {
  await using palpa = new Palpa({ settings: PATIENT });
  const app = await palpa.open({ command: java("Timers") });
  expect(JSON.stringify((await app.type("Search", "milk")).changes)).toContain("Found milk");
  expect(JSON.stringify((await app.click("More")).changes)).toContain("Opened");
  expect((await app.click("Watch")).settled).toBe(true);
  expect(JSON.stringify((await app.fill("Search", "tea")).changes)).toContain("Found tea");
});

test.each([false, undefined])("a closed popup menu that was added to a panel is hidden (inject: %s)", async (inject) => {
  await using palpa = new Palpa({ settings: PATIENT });
  const app = await palpa.open({ command: java("Search"), inject });
  await app.expect("Match case", { state: "hidden", timeout_ms: 0 });
  await app.expect({ text: "Match case", not: true, timeout_ms: 0 });
});

test("a scrolled view that tells the bridge nothing is marked as pixels", async () => {
  await using palpa = new Palpa({ settings: PATIENT });
  await (await palpa.open({ command: java("Options"), inject: false })).expect("[pixels]", { count: 1, timeout_ms: 0 });
});

test("a combo box with a text field's methods, a name with direction marks, and a map with a control on it", async () => {
  await using palpa = new Palpa({ settings: PATIENT });
  const app = await palpa.open({ command: java("Search") });
  for (const target of ['combobox "Search"', 'text "Mill Road (2 nodes)"', "[pixels] >> Zoom"])
    await expect.soft(app.expect(target, { timeout_ms: 0 })).resolves.toBeDefined();
  await app.expect({ text: "Mill Road (2 nodes)", timeout_ms: 0 });
  expect((await app.fill("combobox", "cafe")).value).toBe("cafe");
});

test.each([false, undefined])("a filled field has had a key, at which a program may judge it (inject: %s)", async (inject) => {
  await using palpa = new Palpa({ settings: PATIENT });
  const app = await palpa.open({ command: java("Search"), inject });
  await app.fill("Place", "Hut");
  await app.expect("Add", { state: "enabled", timeout_ms: 0 });
});

test("AWT's file dialog has its size, keeps its owner from closing, and has gone once it is answered", async () => {
  await using palpa = new Palpa({ settings: PATIENT });
  const app = await palpa.open({ command: java("AwtFileDialog", "-Djdk.gtk.version=3") });
  await app.click("Save", { expect: 'dialog "Save as"' });
  await expect(app.expect({ text: "Cancel", not: true, timeout_ms: 0 })).rejects.toMatchObject({ code: "inconclusive" });
  await expect.poll(async () => (await app.find("dialog")).matches[0].bounds.width).toBeGreaterThan(300);
  await expect(app.window("close", "Images")).rejects.toMatchObject({ code: "dialog_open" });
  await app.submit({ value: "areas.csv" });
  await app.expect("Saved areas.csv", { timeout_ms: 0 });
});

test("a component that paints for a panel that takes the mouse is marked as pixels", async () => {
  await using palpa = new Palpa({ settings: PATIENT });
  const app = await palpa.open({ command: java("Alignment") });
  await app.expect("[pixels]", { count: 1, timeout_ms: 0 });
  expect((await app.click("Select all")).not_seen).toEqual([expect.stringMatching(/pixels/)]);
});

test("a control answers to the text that it draws, and a painted status line is told as not seen", async () => {
  await using palpa = new Palpa({ settings: PATIENT });
  const app = await palpa.open({ command: java("Options") });
  await expect.soft(app.check("upload", { timeout_ms: 0 })).resolves.toBeDefined();
  await expect.soft(app.expect({ text: "Verbose output", not: true, timeout_ms: 0 })).resolves.toBeDefined();
  await app.expect("class=*Status [pixels]", { timeout_ms: 0 });
  expect((await app.press("F5")).not_seen).toHaveLength(1);
});

test("a button that lies wholly past its window's edge, where nothing scrolls, is hidden", async () => {
  await using palpa = new Palpa({ settings: PATIENT });
  const app = await palpa.open({ command: java("Toolbar") });
  await app.expect('"Tool 1"');
  await app.expect('"Tool 12"', { state: "hidden", timeout_ms: 0 });
});

test.each([false, undefined])("a screenshot right after an action shows what that painted (inject: %s)", async (inject) => {
  await using palpa = new Palpa({ settings: PATIENT });
  const app = await palpa.open({ command: java("Lamp"), inject });
  for (let round = 0; round < 12; round++) {
    await app.submit("textbox", "5");
    const { data } = await app.screenshot();
    const { dominant } = await sharp(Buffer.from(data, "base64")).stats();
    expect(dominant.b > dominant.r).toBe(round % 2 === 0);
  }
});

test("open waits out a splash screen that is a frame", async () => {
  await using palpa = new Palpa({ settings: PATIENT });
  const app = await palpa.open({ command: java("Splash") });
  await app.expect("Draw", { timeout_ms: 0 });
});

test("what a component draws beside its name and its value is part of the app's text", async () => {
  await using palpa = new Palpa({ settings: PATIENT });
  const app = await palpa.open({ command: java("Captions") });
  for (const text of ["Copying", "Slow", "City", "Ready"]) await expect.soft(app.expect({ text, timeout_ms: 0 })).resolves.toBeDefined();
  expect((await app.click("Save")).changes.changed.join()).toMatch(/"Status".*Stored/);
  await app.expect("Status", { text: "Stored", timeout_ms: 0 });
  await app.expect("Stored", { timeout_ms: 0 });
  await app.expect("progressbar", { text: "Copying", value: "0", timeout_ms: 0 });
  await app.expect("textbox", { text: "City", not: true, timeout_ms: 0 });
});
