import assert from "node:assert/strict";
import { fails, lacks, on, only, shows, told } from "./case.ts";

export const ACTING = [
  on("Form", "fill", "fill replaces text, and a click's reply says what changed", async (app) => {
    await app.fill("Name", "to be replaced");
    assert.equal((await app.fill("Name", "Zoë 日本 ✓")).value, "Zoë 日本 ✓");
    assert.match(told(await app.click("Save", { expect: '~"Saved:"' })), /Saved: Zoë 日本 ✓, 0/);
    await app.clear("Name");
    await app.expect("Name", { value: "" });
  }),
  on("Form", "keys", "typing, keys and shortcuts", async (app) => {
    await app.clear("Name");
    await app.type("Name", "Adax");
    await app.press("Backspace");
    await app.press("Enter");
    await shows(app, "Submitted: Ada");
    await fails(app, () => app.type("Submitted: Ada", "x"), "not_editable");
    await app.expect("Name", { state: "focused", value: "Ada" });
    await app.press("Control+S");
    await shows(app, "Saved: Ada, 0");
    await app.focus("Name");
    await app.press("End");
    assert.match(told(await app.press("Shift+Home")), /selected "Ada"/);
  }),
  on("Form", "password", "a password goes in and is never shown", async (app) => {
    const replies = [
      await app.fill("Name", "Bo"),
      await app.fill("Password", "hunter2!x"),
      await app.click("Save"),
      await app.snapshot(),
      await app.find("Password"),
      await app.read(),
    ];
    await shows(app, "Saved: Bo, 9");
    assert.doesNotMatch(JSON.stringify(replies), /hunter2/);
    await app.clear("Password");
  }),
  on("Form", "check", "check boxes and radio buttons", async (app) => {
    await app.check("Remember");
    await shows(app, "Remember: on");
    assert.equal((await app.check("Remember")).note, "already checked");
    await app.uncheck("Remember");
    await shows(app, "Remember: off");
    await app.check("Large");
    await shows(app, "Size: Large");
    await app.expect("Small", { state: "unchecked" });
  }),
  on("Form", "combo", "choosing in a combo box", async (app) => {
    assert.equal((await app.select("Colour", "Blue")).value, "Blue");
    await shows(app, "Colour: Blue");
  }),
  on("Form", "range", "sliders and spin boxes", async (app) => {
    await app.fill("Volume", "40");
    await shows(app, "Volume: 40");
    await app.fill("Count", "7");
    await shows(app, "Count: 7");
  }),
  on("Form", "menu", "a menu path", async (app) => {
    await app.select({ value: "File > Export > PDF" });
    await shows(app, "Menu: PDF");
    await app.select("menubar", "File > New");
    await shows(app, "Menu: New");
  }),
  on("Form", "dialog", "a modal dialog shows in the reply, blocks the rest, and is answered", async (app) => {
    const { ref } = await only(app, 'button "Save"');
    assert.match(told(await app.click("Delete…", { expect: "dialog" })), /dialog "Confirm"[\s\S]*Delete the note\?/);
    await app.expect({ event: "dialog", text: "Delete the note?" });
    await fails(app, () => app.click(ref), "dialog_open", /Confirm/);
    await app.dismiss();
    await shows(app, "Kept");
    await app.click("Delete…");
    await app.accept();
    await shows(app, "Deleted");
    await app.expect("dialog", { state: "hidden" });
  }),
  on("Table", "rows", "a row far off screen is found and clicked", async (app) => {
    assert.equal((await only(app, 'row ~"Customer 777"')).name, "777 Customer 777 7770");
    await app.click('row ~"Customer 777" >> cell "7770"');
    await shows(app, "Selected: Customer 777");
    await app.click('row ~"Ada"');
    await shows(app, "Selected: Ada");
  }),
  on("Tree", "tree", "a tree is expanded, chosen from and collapsed", async (app) => {
    assert.match(told(await app.expand('treeitem "Documents"')), /Letters/);
    await app.select('tree "Files"', "Documents > Letters > To Ada");
    await shows(app, "File: To Ada");
    await app.collapse('treeitem "Documents"');
    await app.expect('treeitem "To Ada"', { state: "hidden" });
    await app.expand("Documents");
    await app.expect('treeitem "Letters"');
  }),
  on("Tree", "list", "choosing in a list", async (app) => {
    await app.select("Fruit", "Banana");
    await shows(app, "Fruit: Banana");
    assert.deepEqual((await app.read("Fruit")).rows, [["Apple"], ["Banana"], ["Cherry"]]);
  }),
  on("Trouble", "pointer", "clicks at a place, double clicks and right clicks", async (app) => {
    await app.click("Pad", { x: 20, y: 30 });
    await app.expect("/^Pad: click at (19|2[01]),(29|3[01])$/");
    await app.rightClick("Pad");
    await shows(app, "Pad: right");
    await app.doubleClick("Pad", { x: 120, y: 60 });
    await shows(app, "Pad: double");
  }),
  on("Trouble", "scroll", "a control out of view is scrolled to", async (app) => {
    await app.click("Far");
    await shows(app, "Far clicked");
  }),
  on("Trouble", "late", "a selector waits for its element", async (app) => {
    await app.click("Later");
    await app.click("Arrived");
    await shows(app, "Arrived clicked");
  }),
  on("Trouble", "busy", "a slow handler is waited for", async (app) => {
    await lacks(app, "Busy done");
    await app.click("Busy");
    await shows(app, "Busy done");
  }),
  on("Trouble", "follow", "a ref follows an element that was replaced by its like", async (app) => {
    const { ref } = await only(app, 'button "Twin"');
    await app.click("Rebuild");
    await app.click(ref);
    await shows(app, "Twin clicked");
  }),
];
