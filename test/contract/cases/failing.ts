import assert from "node:assert/strict";
import { BRIEFLY, fails, failsAfterInput, lacks, on, only, shows } from "./case.ts";

export const FAILING = [
  on("Form", "not-found", "a miss names what is near", async (app) => {
    await fails(app, () => app.click('button "Sove"', BRIEFLY), "not_found", /button "Save"/);
    await fails(app, () => app.expect({ target: "Serial", value: "B-1", ...BRIEFLY }), "expectation_failed", /"B-1".*"A-007"/);
  }),
  on("Form", "ambiguous", "two matches are refused, with a selector for each", async (app) => {
    const error = await app.click('button "Change"', BRIEFLY).catch((thrown) => thrown);
    assert.equal(error.code, "ambiguous");
    await lacks(app, "Changed");
    await app.click(error.details.suggestions[1]);
    await shows(app, "Changed: Shipping");
  }),
  on("Form", "disabled", "disabled and read-only controls are refused", async (app) => {
    await fails(app, () => app.click("Locked", BRIEFLY), "disabled");
    await fails(app, () => app.fill("Serial", "B-1", BRIEFLY), "not_editable");
    await app.expect("Serial", { value: "A-007" });
    await lacks(app, "Wrong");
  }),
  on("Form", "not-applied", "input that the app drops is no success", async (app) => {
    await failsAfterInput(app.fill("Stubborn", "lost"), "not_applied");
    await failsAfterInput(app.fill("Code", "123456"), "not_applied");
    await failsAfterInput(app.check("Stuck"), "not_applied");
  }),
  on("Trouble", "covered", "a covered control is refused", async (app) => {
    await fails(app, () => app.click('button "Covered"', BRIEFLY), "covered");
    await lacks(app, "Wrong");
  }),
  on("Trouble", "stale", "a ref to a reused or destroyed element is refused", async (app) => {
    const [reused, destroyed] = [await only(app, 'button "Open Ada"'), await only(app, 'button "Temporary"')];
    await app.click("Reuse", { expect: "Open Bo" });
    await fails(app, () => app.click(reused.ref), "stale", /Open Ada.*Open Bo/);
    await lacks(app, "Opened");
    await app.click('button "Remove"');
    await app.expect('button "Temporary"', { state: "gone" });
    await fails(app, () => app.click(destroyed.ref), "stale");
  }),
  on(
    "Form",
    "quit",
    "an action that ends the app cleanly succeeds",
    async (app) => {
      await app.select({ value: "File > Quit" });
      await app.expect({ exit_code: 0 });
      await failsAfterInput(app.snapshot(), "app_gone");
    },
    true,
  ),
  on(
    "Trouble",
    "crash",
    "a crash is told, with the app's last words",
    async (app) => {
      await failsAfterInput(app.click("Crash", { expect: "never there" }), "app_gone", /code 3[\s\S]*fixture crash/);
    },
    true,
  ),
  on(
    "Trouble",
    "hang",
    "a frozen app is told, and can be closed",
    async (app) => {
      await failsAfterInput(app.click("Freeze", { expect: "never there" }), "app_hung");
    },
    true,
  ),
];
