import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { AppHandle } from "../../src/index.ts";
import { only, shows } from "../contract/cases/case.ts";
import { fixture, session } from "./fixture.ts";

describe.each([
  [5, ""],
  [6, ""],
  [5, "--in-widget"],
  [6, "--in-widget"],
])("Qt %i QML %s", (major, mode) => {
  const palpa = session();
  let app: AppHandle;
  beforeAll(async () => {
    app = await palpa.open({ command: fixture(major, "quick", mode) });
    await app.select('tab "More"');
  });
  afterAll(() => palpa.close());

  test("an item with a tap handler is a button, with its id, type and source", async () => {
    expect(await only(app, "class=Rectangle id=tile")).toMatchObject({ role: "button", name: "Tap me" });
    await app.click("Tap me");
    await shows(app, "Taps: 1");
    expect((await app.read("id=tile", { what: "source" })).text).toMatch(/MorePage\.qml:15\n\s*Rectangle \{\n\s*id: tile/);
    expect(await app.screenshot("id=tile")).toMatchObject({ width: 100, height: 30 });
  });

  test("a field is named by its placeholder, and takes keys", async () => {
    await app.type("Search", "Grüße");
    await app.expect("Search", { value: "Grüße" });
  });

  test("properties, functions and scripts", async () => {
    await app.invoke("id=more", { set: "taps", value: "7" });
    await shows(app, "Taps: 7");
    expect((await app.invoke("id=more", { call: "add", args: [2, 3] })).value).toBe(5);
    expect((await app.invoke("id=tile", { script: "[width, more.taps]" })).value).toEqual([100, 7]);
  });

  test("a long list is read in pages, and searched by scrolling", async () => {
    expect(await app.read("Songs", { offset: 200, limit: 2 })).toMatchObject({ total: 500, rows: [["Song 200"], ["Song 201"]] });
    await app.scroll('listitem "Song 77"');
    await app.click('listitem "Song 77"');
    await shows(app, "Playing 77");
  });

  test("an error in a handler is told", async () => {
    await app.click("Throw");
    await app.expect({ event: "app_error" });
    expect((await app.logs({ source: "qt", level: "error" })).entries.at(-1)?.text).toMatch(/MorePage\.qml:\d+: ReferenceError/);
  });
});

test.each([5, 6])("Qt %i QML: delegates that are controls themselves, in a table and in a list", async (major) => {
  await using palpa = session();
  const app = await palpa.open({ command: fixture(major, "quick", "Cells.qml") });
  await app.click('row ~"Bo" >> button "20"');
  await shows(app, "Pressed 1,2");
  expect((await app.snapshot("Extras")).text).toMatch(/checkbox "Salt".*\n.*checkbox "Lime".*$/);
});

test("Qt 6 QML: a TreeView's branches open and close", async () => {
  await using palpa = session();
  const app = await palpa.open({ command: fixture(6, "quick", "Tree.qml") });
  await app.expand('tree "Files" >> treeitem "Documents"');
  await app.expect('treeitem "Letters"');
  await app.collapse('treeitem "Documents"');
  await app.expect('treeitem "Letters"', { state: "hidden" });
});
