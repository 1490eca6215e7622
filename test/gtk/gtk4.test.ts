import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { BRIEFLY, fails, lacks, only, shows } from "../contract/cases/case.ts";
import { describeContract } from "../contract/suite.ts";
import { FIXTURES } from "../support/java-fixtures.ts";

// The tier gtk-versions names the libraries of a later GTK.
const libraries = process.env.PALPA_TEST_GTK4;
const minor = Number(/libgtk-4\.so\.1\.(\d+)\d\d\./.exec(libraries ? readdirSync(libraries).join() : "")?.[1] ?? 8);

describeContract({
  name: "GTK 4",
  unlisted: libraries !== undefined,
  // A virtual screen has no GPU.
  open: () => ({ command: FIXTURES.gtk4, env: libraries ? [`LD_LIBRARY_PATH=${libraries}`] : [] }),
  unsupported: minor < 22 ? ["ids"] : [],
  // GTK 4 reports neither hidden widgets nor rows far from the screen, so palpa says what it could not see.
  variants: {
    async hidden(app) {
      assert.ok((await app.find('button "Ghost"', { hidden: true })).partial);
      await app.expect('button "Ghost"', { state: "hidden" });
      await fails(app, () => app.expect('button "Ghost"', { state: "gone", ...BRIEFLY }), "inconclusive", /does not report what is hidden/);
      await fails(app, () => app.click('button "Ghost"', BRIEFLY), "not_found");
    },
    async table(app) {
      const { text } = await app.snapshot();
      assert.match(text, /1 \| Ada \| 10[\s\S]*not seen: .*not rendered/);
      assert.ok(text.length < 10_000);
      assert.equal((await app.read('table "Orders"', { offset: 897, limit: 2 })).not_seen?.length, 1);
    },
    async rows(app) {
      await app.scroll('row ~"Customer 177"');
      await app.click('row ~"Customer 177" >> cell "1770"');
      await shows(app, "Selected: Customer 177");
      // The rows that were passed on the way are no longer where they were drawn.
      assert.doesNotMatch((await app.snapshot()).text, /Customer 1[0-4]\d/);
      await app.scroll('row ~"Customer 120"');
      await app.click('row ~"Customer 120" >> cell "1200"');
      await shows(app, "Selected: Customer 120");
    },
    async stale(app) {
      const [reused, destroyed] = [await only(app, 'button "Open Ada"'), await only(app, 'button "Temporary"')];
      await app.click("Reuse", { expect: "Open Bo" });
      await fails(app, () => app.click(reused.ref), "stale", /Open Ada.*Open Bo/);
      await lacks(app, "Opened");
      await app.click('button "Remove"');
      await app.expect('button "Temporary"', { state: "hidden" });
      await fails(app, () => app.click(destroyed.ref), "stale");
    },
  },
});
