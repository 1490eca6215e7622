// What every route must do with Swing beyond the contract. Free of any test framework, so that it also runs on Windows Node.
import assert from "node:assert/strict";
import type { AppHandle } from "../../src/index.ts";
import { BRIEFLY, fails, failsAfterInput, only, shows } from "../contract/cases/case.ts";

export const SWING_CASES: Record<string, (app: AppHandle) => Promise<void>> = {
  async "a cell far down a table of 100,000 rows is read and edited"(app) {
    await app.select('tab "Ledger"');
    await app.click('columnheader "Memo"');
    await shows(app, "Column: Memo");
    const page = await app.read('table "Entries"', { offset: 76_543, limit: 1 });
    assert.deepEqual([page.total, page.headers, page.rows], [100_000, ["Entry", "Memo"], [["Entry 76543", "memo 76543"]]]);
    const [ref] = /@e\d+(?=.*$)/.exec(page.text.split("\n").find((line) => line.includes("76543 |")) ?? "") ?? [];
    await app.fill(`${ref} >> cell "memo 76543"`, "paid");
    await shows(app, "Memo 76543: paid");
    await failsAfterInput(app.fill('cell "Entry 76544"', "lost", BRIEFLY), "not_editable");
  },
  async "a button is named by its tooltip, and Alt+Y is a real key"(app) {
    await app.select('tab "Extras"');
    await app.click('button "Print"');
    await shows(app, "Printed");
    await app.press("Alt+Y");
    await shows(app, "Yes pressed");
  },
  async "text beyond the bridges' limits is read whole"(app) {
    await app.select('tab "Extras"');
    const story = Array.from({ length: 400 }, (_, line) => `Line ${line + 1} of the story\n`).join("");
    assert.equal((await app.read("Story", { limit: 20_000 })).text, story);
  },
  async "context menus work, inside the window and beyond its edge"(app) {
    await app.select('tab "Extras"');
    await app.rightClick("Story");
    await app.click('menuitem "Shout"');
    await app.rightClick('text "Menu: Shout"');
    await app.select({ value: "More > Whisper" });
    await shows(app, "Menu: Whisper");
  },
  async "a combo box is scrolled to its item"(app) {
    await app.select('tab "Extras"');
    await app.select("Town", "Town 55");
    await shows(app, "Town: Town 55");
  },
  async "an internal frame covers another until that is raised"(app) {
    await app.select('tab "Extras"');
    await fails(app, () => app.click('window "Back" >> button "Ping"', BRIEFLY), "covered", /Front/);
    await app.focus('window "Back"');
    await app.click('window "Back" >> button "Ping"');
    await shows(app, "Ping: Back");
  },
  async "a window of plain AWT that opens later is filled in"(app) {
    await app.select('tab "Extras"');
    await app.click('button "AWT"');
    await app.fill("City", "Oslo");
    await app.check("checkbox");
    assert.equal((await only(app, "City")).value, "Oslo");
    await app.click('button "Send"');
    await shows(app, "Sent: Oslo, true");
  },
};

/** For the fixture on a display with this scale. */
export async function hitsWhenScaled(app: AppHandle, scale: number) {
  await app.select({ value: "File > Export > PDF" });
  await shows(app, "Menu: PDF");
  await app.select('tab "Trouble"');
  const { frame, width } = await app.screenshot("Pad");
  assert.ok(Math.abs(width - 200 * scale) <= 3, `the pad is ${width} wide`);
  await app.click({ frame, x: 150 * scale, y: 70 * scale });
  await app.expect("/^Pad: click at (14[89]|15[012]),(6[89]|7[012])$/");
}
