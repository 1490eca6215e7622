import fc from "fast-check";
import { expect, test } from "vitest";
import { gainedDate, gainedText, hasValue, holdsText } from "../../src/core/model/read-back.ts";
import { compareIdentities, identityOf } from "../../src/core/refs/identity.ts";

test.each([
  ["1234.5", "$1,234.50"],
  ["1234,5", "1.234,50 €"],
  ["1,50", "1.50"],
  ["12", "12 kg"],
  ["-5", "−5 °C"],
  ["5551234567", "(555) 123-4567"],
  ["555-123-4567", "555 123 4567"],
  ["01022020", "01.02.2020"],
  ["4111111111111111", "4111 1111 1111 1111"],
  ["de89370400440532013000", "DE89 3704 0044 0532 0130 00"],
  ["sw1a 1aa", "SW1A1AA"],
  [" Ada ", "ADA"],
  ["", "__/__/____"],
])("%j may become %j", (wanted, actual) => expect(holdsText(wanted, actual, "")).toBe(true));

test.each([
  ["1,50", "150"],
  ["1.50", "15.0"],
  ["1234", "12.34"],
  ["5", "5,000"],
  ["5", "50"],
  ["7-7", "77"],
  ["01234", "1234"],
  ["7", "007"],
  ["-5", "5"],
  ["5", "-5"],
  ["5", "(5)"],
  ["5 kg", "5"],
  ["5551234567", "+1 555 123 4567"],
  ["f(", "f()"],
  ["<b>", "<b></b>"],
  ["a.b@c.de", "ab@c.de"],
  ["Ada Lovelace", "AdaLovelace"],
  ["Ada", "Adam"],
  ["version 15", "version 1.5"],
])("%j may not become %j", (wanted, actual) => expect(holdsText(wanted, actual, "")).toBe(false));

const digits = fc.stringMatching(/^[1-9]\d{0,8}$/);

test("grouping, a currency and trailing zeros keep a number", () => {
  const formats = fc.constantFrom("en-US", "de-DE", "fr-FR", "de-CH", "en-IN");
  fc.assert(
    fc.property(digits, fc.integer({ min: 0, max: 99 }), formats, (whole, cents, locale) => {
      const wanted = `${whole}.${String(cents).padStart(2, "0")}`;
      return holdsText(wanted, Number(wanted).toLocaleString(locale, { style: "currency", currency: "EUR" }), "");
    }),
  );
});

test("no digit may be dropped, added or changed, and no point moved", () => {
  fc.assert(
    fc.property(digits, fc.nat(), fc.constantFrom(..."0123456789"), (wanted, place, digit) => {
      const at = place % wanted.length;
      const [head, tail] = [wanted.slice(0, at), wanted.slice(at + 1)];
      const others = [head + tail, head + digit + tail, head + digit + wanted.slice(at), wanted + digit, `-${wanted}`];
      return others.every((other) => other === wanted || !holdsText(wanted, other, "")) && !holdsText(`${wanted}.5`, `${wanted}5`, "");
    }),
  );
});

test("text typed at any caret has arrived, and text that lost a letter has not", () => {
  const word = fc.stringMatching(/^[a-z]{2,8}$/);
  fc.assert(
    fc.property(
      word,
      word,
      word,
      (a, b, typed) => gainedText(typed, a + typed + b, a + b) && !gainedText(`${typed}Q`, a + typed + b, a + b),
    ),
  );
});

test("a spin box, a slider or a date is compared by its value", () => {
  expect(hasValue("7", { value: "007 px" }) && hasValue("0.3", { value: "0.30000000000000004" })).toBe(true);
  expect(hasValue("2020-01-02", { value: "1/2/20", rawValue: "2020-01-02" }) && hasValue("01/02/20", { value: "1/2/20" })).toBe(true);
  expect(hasValue("1.5", { value: "1.500", rawValue: "1500" }) || hasValue("7", { value: "-7" })).toBe(false);
  expect([gainedDate("03042019", "2019-03-04"), gainedDate("0230P", "14:30"), gainedDate("03042019", "2019-03-05")]).toEqual([
    true,
    true,
    false,
  ]);
});

test("a row is never the same as one whose first cell differs at all", () => {
  const cell = fc.oneof(
    fc.stringMatching(/^\d\d:\d\d$/),
    fc.stringMatching(/^\d{1,2}%$/),
    fc.stringMatching(/^[A-Z][a-z]{1,5}( \d:\d\d)?$/),
  );
  const identity = (cells: string[]) => identityOf({ key: "1", role: "row", name: "", states: [], cells });
  fc.assert(
    fc.property(
      cell,
      cell,
      fc.array(cell),
      (a, b, rest) => a === b || compareIdentities(identity([a, ...rest]), identity([b, ...rest])) === "different",
    ),
  );
});

test("a minus that a field of digits drops has not arrived, however long the number", () => {
  expect(gainedText("-7", "0121507", "012150", false)).toBe(false);
});
