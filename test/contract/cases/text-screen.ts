// The cases as they apply to a screen of text, whose words take clicks.
import assert from "node:assert/strict";
import sharp from "sharp";
import { BRIEFLY, type Case, fails, failsAfterInput, lacks, only, shows, told } from "./case.ts";

export const TEXT_SCREEN: Record<string, Case["run"]> = {
  async snapshot(app) {
    assert.match((await app.snapshot()).text, /terminal @e\d+.*\n *│ \[ Later \]\n *│ \[ Busy \]/);
  },
  async selectors(app) {
    const { ref } = await only(app, '"Later"');
    assert.equal((await only(app, "later")).ref, ref);
    assert.equal((await only(app, "/^\\[ La.er \\]$/")).name, "[ Later ]");
    assert.equal((await app.find("Ghost")).total, 0);
  },
  async keys(app) {
    assert.match(told(await app.type("x", { expect: '~"Got"' })), /Got "x"/);
    await app.press("Control+S");
    await shows(app, 'Got "\\u0013"');
  },
  async pointer(app) {
    await app.click("Wide [nth=1]");
    await shows(app, "Wide clicked at 10 by 0");
    await app.rightClick("Wide [nth=1]");
    await shows(app, "Wide clicked at 10 by 2");
  },
  async screenshot(app) {
    const { channels } = await sharp(Buffer.from((await app.screenshot()).data ?? "", "base64")).stats();
    assert.ok(channels[0].stdev > 3, "the picture is blank");
  },
  async pixels(app) {
    const { frame, width, height } = await app.screenshot();
    await app.click({ frame, x: Math.floor((width * 4.5) / 80), y: Math.floor((height * 3.5) / 24) });
    await shows(app, "Wide clicked at 5 by 0");
  },
  async resize(app) {
    const [{ bounds }] = (await app.window({ action: "resize", value: "100x30" })).windows;
    assert.deepEqual([bounds?.width, bounds?.height], [100, 30]);
  },
  async "long-text"(app, palpa) {
    const flood = await palpa.open({ command: "sh -c 'seq 5000; read _'", driver: "terminal" });
    await shows(flood, "5000");
    const page = await flood.read();
    assert.ok(page.text.length < 10_000 && page.next_offset, "the page is not bounded");
    assert.equal((await flood.read({ offset: 4998, limit: 1 })).text, "4999\n");
    await flood.close();
    await shows(app, "Later");
  },
  "not-found": (app) => fails(app, () => app.click("Lather", BRIEFLY), "not_found", /Later/),
  ambiguous: (app) => fails(app, () => app.click("Change", BRIEFLY), "ambiguous"),
  async stale(app) {
    const { ref } = await only(app, '"Open Ada"');
    await app.click("Reuse", { expect: "Open Bob" });
    await fails(app, () => app.click(ref), "stale");
    await lacks(app, "Bob clicked");
  },
  fill: (app) => app.fill("terminal", "text"),
  async quit(app) {
    await app.click("Quit");
    await app.expect({ exit_code: 0 });
    await failsAfterInput(app.click("Later"), "app_gone");
  },
};
