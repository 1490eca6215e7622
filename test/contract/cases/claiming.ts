// What "done" and "passed" mean, on every toolkit.
import assert from "node:assert/strict";
import { BRIEFLY, fails, failsAfterInput, on, only, shows } from "./case.ts";

export const CLAIMING = [
  on("Table", "absence", "a row that is out of view is not absent", async (app) => {
    const rowsShown = async () =>
      (await app.snapshot()).text
        .match(/Customer \d+/g)
        ?.slice(0, 10)
        .join();
    const before = await rowsShown();
    const isNoPass = ({ code }) => code === "expectation_failed" || code === "inconclusive";
    for (const claim of [
      { target: 'row ~"Customer 177"', state: "hidden" },
      { text: "Customer 199", not: true },
      { target: 'row ~"Customer 15"', count: 0 },
    ])
      await assert.rejects(app.expect({ ...claim, timeout_ms: 0 }), isNoPass, JSON.stringify(claim));
    assert.equal(await rowsShown(), before, "the table has not been left where it was");
  }),
  on("Form", "vacuous", "a check that cannot fail is refused", async (app) => {
    for (const target of ['buton "Save"', "text=Save", "button [colour=red]"])
      await fails(app, () => app.expect({ target, state: "hidden", ...BRIEFLY }), "bad_input");
    await fails(app, () => app.expect({ text: "/Sa.e/", not: true, ...BRIEFLY }), "bad_input", /matches/);
  }),
  on("Form", "delivery", "an error after input says what was sent and what changed", async (app) => {
    await app.fill("Name", "Eve");
    await failsAfterInput(
      app.click("Save", { expect: "never there", timeout_ms: 1000 }),
      "expectation_failed",
      /already sent: click on button "Save"[\s\S]*Saved: Eve/,
    );
    await app.clear("Name");
  }),
  on("Form", "limits", "a value that a control cannot hold leaves the old one", async (app) => {
    await app.fill("Volume", "35");
    await assert.rejects(app.fill("Volume", "500"));
    await app.expect("Volume", { value: "35" });
  }),
  on("Form", "drawn-text", "a slider's value is no part of the app's text", async (app) => {
    await app.fill("Volume", "63");
    await app.click('group "Billing" >> button');
    await shows(app, "Changed: Billing");
    await app.expect({ text: "63", not: true, ...BRIEFLY });
    await app.click('button "Save"');
  }),
  on("Form", "no-guessing", "select clicks nothing just to see whether it opens", async (app) => {
    const { ref } = await only(app, 'group "Shipping" >> button');
    await assert.rejects(app.select(ref, "Anything", BRIEFLY), { code: "bad_input" });
    await app.expect({ text: "Changed: Shipping", not: true, ...BRIEFLY });
  }),
];
