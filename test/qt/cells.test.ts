import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { AppHandle } from "../../src/index.ts";
import { shows } from "../contract/cases/case.ts";
import { fixture, session } from "./fixture.ts";

describe.each([5, 6])("Qt %i widgets in cells", (major) => {
  const palpa = session();
  let app: AppHandle;
  beforeAll(async () => {
    app = await palpa.open({ command: fixture(major, "widgets", "--cells") });
  });
  afterAll(() => palpa.close());

  test("a signal is heard before any action", async () => {
    await app.expect({ event: "signal:triggered" });
  });

  test("a widget belongs to the row that shows it, and is scrolled to", async () => {
    expect(app.opened.text).toMatch(/Person 1 \| combobox @e\d+ value="User" \| button "Edit"/);
    await app.click('row ~"Person 44" >> button "Edit"');
    await shows(app, "Edited 44");
    await app.select('row ~"Person 12" >> combobox', "Admin");
    await shows(app, "Admin 12");
    expect((await app.read("People", { offset: 12, limit: 1 })).rows).toEqual([["Person 12", "Admin", ""]]);
    await app.click('option "Card 33" >> Open');
    await shows(app, "Opened 33");
  });

  test("rows that the view hides are neither counted nor paged through", async () => {
    await app.click("Filter");
    expect(await app.read("People", { offset: 2, limit: 1 })).toMatchObject({ total: 6, rows: [["Person 25", "User", ""]] });
    expect(await app.read("Cards", { offset: 2 })).toMatchObject({ total: 4, rows: [["Card 25"], ["Card 35"]] });
    expect((await app.snapshot()).text).not.toContain("…");
  });

  test("a window-modal dialog also blocks the other dialogs of its parent", async () => {
    await app.click("Ask");
    await expect(app.click("Poke", { timeout_ms: 200 })).rejects.toMatchObject({ code: "dialog_open" });
    await app.click("OK");
    await app.click("Poke");
    await shows(app, "Poked");
  });
});
