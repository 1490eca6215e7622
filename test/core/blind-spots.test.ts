import { expect, test } from "vitest";
import { open, refOf, refused } from "./memory/open.ts";
import { button, el, group, row, table, text } from "./memory/widget.ts";

const withFrame = () => [group("Own", button("Go")), el("document", "Payment", { silent: true }, text("Payment failed"))];
const rows = (length: number) => Array.from({ length }, (_, n) => row([`Row ${n}`], {}, button("Edit")));
const virtual = (length: number) => () => [table("Rows", [], rows(length), { pageSize: 10, scroll: 20 })];

test.each([
  { text: "Payment failed", not: true },
  { text: "Payment failed" },
  { target: "Payment failed", state: "gone" },
  { target: "Payment failed", state: "hidden" },
  { target: "button", count: 1 },
])("%j is inconclusive while a frame does not answer", async (claim) => {
  const { app } = await open(withFrame);
  await refused(app.expect(claim), "inconclusive", /document "Payment" @e\d+ did not answer/);
});

test("a narrower claim passes, and a frame that answers in time is waited for", async () => {
  const { app, ui } = await open(withFrame);
  await app.expect("Own >> button", { count: 1 });
  await app.expect("Own", { text: "failed", not: true });
  setTimeout(() => Object.assign(ui.named("Payment"), { silent: false }), 2000);
  await app.expect({ text: "Paid", not: true });
});

test("a snapshot, a search, a text and an action's reply name the blind spot", async () => {
  const { app } = await open(withFrame);
  expect((await app.snapshot()).text).toMatch(/… not seen: document "Payment"/);
  for (const result of [await app.find("button"), await app.read(), await app.click("Go")]) expect(result.not_seen).toHaveLength(1);
});

test.each([
  [{ target: 'row "Row 190"', state: "gone" }, false],
  [{ target: 'row "Row 190"' }, true],
  [{ target: 'row "Row 999"', state: "gone" }, true],
  [{ target: "Edit", count: 200 }, true],
  [{ target: "row >> Edit", count: 10 }, false],
  [{ text: "Row 3", not: true }, false],
  [{ text: "Row 999", not: true }, true],
])("%j is %s of a virtual list, which stays where it was", async (claim, holds) => {
  const { app, ui } = await open(virtual(200));
  await (holds ? app.expect(claim) : refused(app.expect(claim), "expectation_failed"));
  expect(ui.named("Rows").scroll).toBe(20);
});

test("a row that has only been scrolled away is not gone", async () => {
  const { app, ui } = await open(virtual(200));
  const ref = await refOf(app, 'row "Row 21"');
  ui.named("Rows").scroll = 100;
  await refused(app.expect(ref, { state: "gone" }), "expectation_failed");
});

test("a list too long to sweep in time is inconclusive, but holds no dialog", async () => {
  const { app } = await open(virtual(2000), { timeout_ms: 200 });
  await refused(app.expect('row "Row 9999"', { state: "gone" }), "inconclusive", /not rendered/);
  await app.expect("dialog", { state: "gone" });
});

test("a count goes on past the cap of one search", async () => {
  const { app } = await open(() => [group("Many", ...Array.from({ length: 20_500 }, () => button("One")))]);
  await app.expect("button", { count: 20_500 });
  await refused(app.expect("button", { count: 20_000, timeout_ms: 0 }), "expectation_failed");
});

test("a slider's value is no part of the app's text", async () => {
  const { app } = await open(() => [text("sent"), el("slider", "Level", { value: "7" })]);
  await app.expect({ text: "sent 7", not: true });
});

test("a claim about text is inconclusive in a window that is nothing but pixels", async () => {
  const { app, ui } = await open(() => [el("img", "", { states: ["pixels"] })]);
  await app.expect({ text: "Error", not: true });
  ui.replace(ui.status);
  await refused(app.expect({ text: "Error", not: true }), "inconclusive", /nothing but pixels/);
});
