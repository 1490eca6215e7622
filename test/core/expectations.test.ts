import { expect, test } from "vitest";
import { open, refused } from "./memory/open.ts";
import { button, checkbox, dialog, el, field, text } from "./memory/widget.ts";

const page = () => [
  text("Total:  12 items"),
  field("Name", { value: "Ada" }),
  checkbox("Mail", { states: ["checked"] }),
  button("Pay", undefined, { states: ["disabled"] }),
  button("Ghost", undefined, { states: ["hidden"] }),
  button("Edit"),
  button("Edit"),
];

test.each([
  [{ target: "Pay" }, true],
  [{ target: "Ghost" }, false],
  [{ target: "Ghost", state: "hidden" }, true],
  [{ target: "Ghost", state: "gone" }, false],
  [{ target: "Nobody", state: "gone" }, true],
  [{ target: "Pay", state: "disabled" }, true],
  [{ target: "Pay", state: "enabled" }, false],
  [{ target: "Mail", state: "checked" }, true],
  [{ target: "Mail", state: "unchecked" }, false],
  [{ target: "Name", value: "Ada" }, true],
  [{ target: "Name", value: "Ad" }, false],
  [{ text: "Total: 12" }, true],
  [{ text: "total" }, false],
  [{ text: "Ghost" }, false],
  [{ target: "Edit", count: 2 }, true],
  [{ target: "Edit", count: 1 }, false],
  [{ target: "Ghost", count: 1, hidden: true }, true],
  [{ target: "Ghost", state: "enabled", hidden: true }, true],
  [{ target: "Ghost", value: "Boo", hidden: true }, false],
])("%j is %s, and not turns it round", async (claim, holds) => {
  const { app } = await open(page);
  await app.expect({ ...claim, not: !holds });
  await refused(app.expect({ ...claim, not: holds }), "expectation_failed");
});

test.each([{ target: "Pay" }, { target: "Pay", state: "visible" }, { text: "Ghost", not: true }])(
  "hidden is refused beside %j, which would pass without it",
  async (claim) => {
    const { app } = await open(page);
    await refused(app.expect({ ...claim, hidden: true }), "bad_input", /state: hidden/);
  },
);

test("not stands after the subject of a claim, in a reply and in an error", async () => {
  const { app } = await open(page);
  expect((await app.expect({ target: "Name", value: "Bob", not: true })).held).toEqual(['Name not to have the value "Bob"']);
  await refused(app.expect({ target: "Pay", not: true }), "expectation_failed", /^Expected Pay not to be visible\./);
});

test("a claim about an element that is missing fails either way", async () => {
  const { app } = await open(page);
  await refused(app.expect({ target: "Nobody", state: "checked", not: true }), "expectation_failed");
});

test("matches that disagree are ambiguous", async () => {
  const { app } = await open(() => [checkbox("Mail"), checkbox("Mail", { states: ["checked"] })]);
  await refused(app.expect("Mail", { state: "checked" }), "ambiguous");
});

test("an expectation waits, and its failure gives expected and actual", async () => {
  const { app, ui } = await open(page);
  setTimeout(() => ui.say("Saved"), 4000);
  await app.expect({ text: "Saved" });
  await refused(app.expect("Name", { value: "Bo" }), "expectation_failed", /"Bo".*Actual: "Ada"/);
});

test("an event counts only since the last action", async () => {
  const { app } = await open(() => [button("Ask", (ui) => ui.add(dialog("Sure?", button("Wait"))))]);
  await app.click("Ask");
  await app.expect({ event: "dialog", text: "Sure?" });
  await app.click("Wait");
  await app.expect({ event: "dialog", not: true });
});

test("a dialog that comes after the action's reply is an event too", async () => {
  const { app, ui } = await open(() => [button("Send")]);
  await app.click("Send");
  setTimeout(() => ui.add(dialog("Failed", button("OK"))), 2000);
  await expect.soft(app.expect({ event: "dialog", text: "Failed" })).resolves.toBeDefined();
  await app.click("OK");
  ui.add(dialog("Failed again", button("Close")));
  await refused(app.expect({ event: "dialog", not: true }), "expectation_failed", /Failed again/);
});

test.each(["download", "app_error"])("an app that cannot tell of a %s does not deny one", async (event) => {
  const { app } = await open(page);
  await refused(app.expect({ event, not: true }), "unsupported");
});

test("a baseline that lets every pixel differ is refused", async () => {
  const { app } = await open(page);
  await refused(app.expect({ baseline: "any", tolerance: 1 }), "bad_input", /0\.01/);
});

test("what tells nothing of being expanded does not deny it, and a branch's text answers for the branch", async () => {
  const { app } = await open(() => [
    button("More"),
    el("treeitem", "Docs 3", { states: ["expanded"] }, text("Docs")),
    el("treeitem", "Leaf"),
  ]);
  await expect.soft(app.expect("More", { state: "expanded", not: true })).rejects.toThrow(/tells no such state/);
  await refused(app.expect("Docs", { state: "expanded", not: true }), "expectation_failed");
  await app.expect("Leaf", { state: "expanded", not: true });
});

test("an exit code is neither true nor false while the app runs", async () => {
  const { app, ui } = await open(page);
  await refused(app.expect({ exit_code: 1, not: true }), "expectation_failed", /still running/);
  ui.exit({ exit_code: 3 });
  await app.expect({ exit_code: 3 });
  await refused(app.expect({ exit_code: 0 }), "expectation_failed");
});

test("a baseline must exist, and matches only the same picture", async () => {
  const { app, ui } = await open(page);
  const claim = { target: "Pay", baseline: "pay", timeout_ms: 0 };
  await refused(app.expect(claim), "expectation_failed", /no baseline/);
  await app.expect({ ...claim, update: true });
  expect((await app.expect(claim)).held).toContain("the screen to match the baseline pay");
  ui.named("Pay").bounds = { x: 0, y: 0, width: 90, height: 20 };
  await refused(app.expect(claim), "expectation_failed", /90×20/);
});
