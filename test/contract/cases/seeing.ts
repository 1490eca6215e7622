import assert from "node:assert/strict";
import sharp from "sharp";
import { BRIEFLY, fails, on, only, shows } from "./case.ts";

export const SEEING = [
  on("Form", "snapshot", "a snapshot has roles, names, values and states", async (app) => {
    const { text } = await app.snapshot();
    for (const line of [
      /textbox "Name:?" @e\d+ value=""/,
      /textbox "Serial:?" @e\d+ value="A-007".* readonly/,
      /checkbox "Remember" @e\d+/,
      /radio "Small" @e\d+.* checked/,
      /combobox "Colour:?" @e\d+ value="Red"/,
      /button "Locked" @e\d+ disabled/,
      /tab "Form" @e\d+.* selected/,
    ]) {
      assert.match(text, line);
    }
    assert.doesNotMatch(text, /Ghost|Customer 4/);
    assert.ok(text.length < 4000, text);
  }),
  on("Form", "selectors", "selectors by name, role, pattern, state and place", async (app) => {
    const { ref } = await only(app, 'button "Save"');
    for (const selector of ["save", 'button ~"sav"', "button /^Sa.e$/", 'button "&Save…" [enabled]'])
      assert.equal((await only(app, selector)).ref, ref);
    assert.equal((await only(app, "Name")).role, "textbox");
    assert.equal((await only(app, 'button "Change" [nth=2]')).ref, (await only(app, 'group "Shipping" >> button "Change"')).ref);
    assert.equal((await app.find("Ghost")).total, 0);
  }),
  on("Form", "ids", "the app's own ids", async (app) => {
    assert.equal((await only(app, "id=save")).name, "Save");
    assert.equal((await only(app, "id=nam*")).role, "textbox");
  }),
  on("Form", "hidden", "a hidden control is found on request, and refuses input", async (app) => {
    assert.ok((await app.find('button "Ghost"', { hidden: true })).matches[0].states.includes("hidden"));
    await app.expect('button "Ghost"', { state: "hidden" });
    await fails(app, () => app.click('button "Ghost"', BRIEFLY), "hidden");
  }),
  on("Table", "table", "a large table is bounded in a snapshot and read in pages", async (app) => {
    const { text } = await app.snapshot();
    assert.match(text, /"Orders" @e\d+.* 1000 rows: ID \| Customer \| Total\n/);
    assert.match(text, /1 \| Ada \| 10/);
    assert.match(text, /more rows: read @e\d+ offset=\d+/);
    assert.ok(text.length < 10_000);
    const page = await app.read('table "Orders"', { offset: 897, limit: 2 });
    assert.deepEqual([page.total, page.next_offset, page.headers], [1000, 899, ["ID", "Customer", "Total"]]);
    assert.deepEqual(page.rows, [
      ["898", "Customer 898", "8980"],
      ["899", "Customer 899", "8990"],
    ]);
  }),
  on("Form", "long-text", "long text is read whole", async (app) => {
    const text = Array.from({ length: 60 }, (_, line) => `Line ${line} of a long note, żółć 日本語`).join("\n");
    await app.fill("Notes", text);
    assert.equal((await app.read("Notes")).text, text);
    await app.clear("Notes");
  }),
  on("Trouble", "screenshot", "screenshots of the window and of an element", async (app) => {
    const whole = await app.screenshot();
    const { channels } = await sharp(Buffer.from(whole.data ?? "", "base64")).stats();
    assert.ok(whole.width >= 600 && channels[0].stdev > 3, "the picture is blank");
    const pad = await app.screenshot("Pad");
    assert.ok(Math.abs(pad.width - 200) <= 2 && Math.abs(pad.height - 100) <= 2, `${pad.width}×${pad.height}`);
  }),
  on("Trouble", "pixels", "a click on a screenshot's pixel", async (app) => {
    const { frame } = await app.screenshot("Pad");
    await app.click({ frame, x: 150, y: 70 });
    await app.expect("/^Pad: click at (149|15[01]),(69|7[01])$/");
    await fails(app, () => app.click({ x: 5, y: 5 }), "bad_input", /frame/);
  }),
  on("Form", "windows", "windows are listed", async (app) => {
    assert.deepEqual(
      (await app.window("list")).windows.map(({ name }) => name),
      ["Palpa fixture"],
    );
  }),
  on("Form", "resize", "a window is resized", async (app) => {
    const [{ bounds }] = (await app.window({ action: "resize", value: "900x700" })).windows;
    assert.deepEqual([bounds?.width, bounds?.height], [900, 700]);
  }),
  on("Trouble", "logs", "what the app prints is in its logs", async (app) => {
    await app.click("Complain");
    const deadline = Date.now() + 20_000;
    while (!(await app.logs()).entries.some(({ text }) => text.includes("fixture complaint"))) {
      assert.ok(Date.now() < deadline, "nothing was logged");
      await shows(app, "Complain");
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  }),
];
