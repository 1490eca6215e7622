// Negative claims that must not pass merely because they are aimed beside what tells the state, or are worded a little otherwise.
import { expect, test } from "vitest";
import { browsing } from "./browsing.ts";

const { show } = await browsing();
const NOW = { timeout_ms: 0 };
const PAGE = `<table><tr><th>On<th>Name<th>Age<tr><td><input type="checkbox" checked><td>Ada<td>36<tr><td><input type="checkbox"><td>Bob<td>7</table>
  <ul><li><input type="checkbox" checked> Milk</ul>
  <div role="tablist"><div role="tab" aria-selected="true">One</div></div>
  <fieldset disabled><legend>Billing</legend><input aria-label="IBAN"></fieldset>
  <div id="pay"><button disabled><span id="words">Pay now</span></button></div>
  <div id="word"><input autofocus aria-label="Word"></div>
  <button aria-pressed="true">Bold</button><label><input type="checkbox" checked>Agree</label>
  <details id="more" open><summary>More</summary>Body</details>
  <p>It’s “done” – nearly…</p><select size="3"><optgroup label="Fruit"><option>Pear<option hidden>Plum</select><p>hy&shy;phen</p><p>⚠️ Wrong password.</p><div role="switch" aria-checked="true">Dark</div>`;

test.each([
  ['row ~"Ada"', "checked"],
  ['listitem ~"Milk"', "checked"],
  ["Billing", "disabled"],
  ["id=pay", "disabled"],
  ["id=words", "disabled"],
  ["id=word", "focused"],
  ["Bold", "selected"],
  ["id=more", "expanded"],
])("%s is %s", async (target, state) => {
  const app = await show(PAGE);
  await expect.soft(app.expect(target, { state, not: true, ...NOW })).rejects.toMatchObject({ code: "expectation_failed" });
  await app.expect(target, { state, ...NOW });
});

test.each([
  [{ target: 'tab "One"', state: "checked", not: true }, /tells no such state/],
  [{ target: 'row ~"Ada" [checked]', state: "gone" }, /tells no such state/],
  [{ target: "row [checked]", count: 0 }, /tells no such state/],
  [{ target: "Agree", value: "true", not: true }, /has no value. Expect its state/],
  [{ text: "It's", not: true }, /It’s/],
  [{ text: '"done" - nearly...', not: true }, /“done” – nearly…/],
  [{ target: `It's "done" - nearly`, state: "gone" }, /It’s “done”/],
  [{ target: "Wrong password", state: "gone" }, /Write ~"Wrong password"/],
  [{ target: "switch [checked=True]", count: 0 }, /Write \[checked\]/],
  [{ text: "Ada | 36", not: true }, /Write text: "Ada 36"/],
  [{ file: "$HOME/.profile", not: true }, /no wildcard/],
  [{ text: "Fruit Pear", not: true }, /Expected web not to show/],
  [{ text: "hyphen", not: true }, /Expected web not to show/],
])("%j does not pass", async (claim, message) => {
  await expect((await show(PAGE)).expect({ ...claim, ...NOW })).rejects.toThrow(message);
});

test("true denials still pass", async () => {
  const app = await show(PAGE);
  await app.expect('row ~"Bob"', { state: "unchecked", ...NOW });
  await app.expect("password", { state: "gone", ...NOW });
  await app.expect({ text: "Plum", not: true, ...NOW });
  await app.expect("radio [checked]", { count: 0, ...NOW });
  await app.expect({ text: "isn't", not: true, ...NOW });
});
