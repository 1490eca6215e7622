import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { PalpaError } from "../../src/core/errors.ts";
import { diffLines } from "../../src/core/format/diff.ts";
import { outline } from "../../src/core/format/outline.ts";
import { NAMED_KEYS, parseChords } from "../../src/core/model/keys.ts";
import { ROLES } from "../../src/core/model/node.ts";
import { filterFor, matching } from "../../src/core/selector/match.ts";
import { parseSelector, selectorText } from "../../src/core/selector/parse.ts";
import { quote } from "../../src/core/text/quoting.ts";
import { Secrets } from "../../src/core/text/secrets.ts";

fc.configureGlobal({ seed: 20261225, numRuns: 1000 });
const text = fc.string({
  unit: fc.oneof(fc.constantFrom(...'"\\[]/>~=@ &:…\nİσé'), fc.string({ unit: "grapheme", minLength: 1, maxLength: 1 })),
  maxLength: 20,
});
const role = fc.constantFrom(...ROLES);

/** Anything but our own bad_input is a crash. */
function parsesOrExplains(parse, written) {
  try {
    parse(written);
  } catch (error) {
    expect(error).toBeInstanceOf(PalpaError);
    expect(error.code).toBe("bad_input");
  }
}

describe("selectors", () => {
  test("any role, name, id and place that is written out reads back the same", () => {
    const part = fc.record({ role, name: text, kind: fc.constantFrom("whole", "part"), id: text, nth: fc.integer({ min: 1, max: 99 }) });
    fc.assert(
      fc.property(fc.array(part, { minLength: 1, maxLength: 4 }), (parts) => {
        const written = parts.map(
          (each) =>
            `${each.role} ${each.kind === "part" ? "~" : ""}${selectorText(each.name)} id=${selectorText(each.id)} [nth=${each.nth}]`,
        );
        const expected = parts.map(({ name, kind, ...rest }) => ({ ...rest, name: { kind, text: name }, conditions: [] }));
        expect(parseSelector(written.join(" >> ")).parts).toEqual(expected);
      }),
    );
  });

  test("any text is a selector or a clear error", () => {
    const pieces = fc.constantFrom(
      "button",
      " ",
      '"',
      "\\",
      "[",
      "]",
      "/",
      ">>",
      "~",
      "=",
      "id",
      "css",
      "nth",
      "@e1",
      "!",
      "(",
      "x",
      "name",
    );
    fc.assert(fc.property(fc.oneof(text, fc.string({ unit: pieces })), (written) => parsesOrExplains(parseSelector, written)));
  });

  test("a node matches its own name, and the filter for drivers never loses it", () => {
    fc.assert(
      fc.property(text, fc.constantFrom("NFC", "NFD"), (name, form) => {
        const node = { key: "1", role: "button", name: name.normalize(form), states: [] };
        const [part] = parseSelector(`button ${selectorText(name)}`).parts;
        expect(matching([node], part, false)).toEqual([node]);
        const { words } = filterFor(part, { hidden: false, props: [], limit: 1 });
        expect(words.filter((word) => !node.name.toLowerCase().replaceAll("&", "").includes(word))).toEqual([]);
      }),
    );
  });

  test("a regular expression that would run for ever is refused", () => {
    const [part] = parseSelector("button /^(a+)+$/").parts;
    expect(() => matching([{ key: "1", role: "button", name: `${"a".repeat(60)}!`, states: [] }], part, false)).toThrow(PalpaError);
  });
});

describe("keys", () => {
  test("a chord reads the same in any case and with either separator", () => {
    const modifiers = fc.subarray(["Control", "Alt", "Shift", "Meta"], { minLength: 1 });
    const key = fc.constantFrom(...NAMED_KEYS.slice(0, -4), ..."abz19");
    fc.assert(
      fc.property(modifiers, key, fc.constantFrom("+", "-"), (held, name, separator) => {
        const expected = [{ modifiers: held, ...(name.length > 1 ? { named: name } : { character: name }) }];
        expect(parseChords([...held, name].join("+"))).toEqual(expected);
        expect(parseChords([...held, name].join(separator).toUpperCase())).toEqual(expected);
        expect(parseChords([...held, name].join(separator).toLowerCase().replace("control", "ctrl"))).toEqual(expected);
      }),
    );
  });

  test("any text is keys or a clear error", () => {
    fc.assert(
      fc.property(fc.oneof(text, fc.string({ unit: fc.constantFrom("ctrl", "+", "-", " ", "a", "F1", "constructor") })), (written) =>
        parsesOrExplains(parseChords, written),
      ),
    );
  });
});

describe("the diff", () => {
  const screen = fc.uniqueArray(fc.record({ key: fc.constantFrom(..."abcdefgh"), name: fc.constantFrom("x", "y", "z") }), {
    selector: ({ key }) => key,
  });
  const linesOf = (nodes) => outline(nodes.map((node) => ({ ...node, role: "button", states: [] })));
  const words = ({ node }) => node.name;
  const names = (lines) => lines.map(words).sort();

  test("applied to the old screen, it gives the new one", () => {
    fc.assert(
      fc.property(screen, screen, (first, second) => {
        const [before, after] = [linesOf(first), linesOf(second)];
        const { appeared, changed, went } = diffLines(before, after, words);
        const kept = before
          .filter((line) => !went.includes(line))
          .map((line) => changed.find((pair) => pair.before === line)?.after ?? line);
        expect(names([...kept, ...appeared])).toEqual(names(after));
        expect(names(appeared).filter((name) => names(went).includes(name))).toEqual([]);
      }),
    );
  });

  test("a screen that is drawn anew as it was is no change", () => {
    fc.assert(
      fc.property(screen, (nodes) => {
        const again = nodes.map((node) => ({ ...node, key: `new ${node.key}` }));
        expect(diffLines(linesOf(nodes), linesOf(again), words)).toEqual({ appeared: [], changed: [], went: [] });
      }),
    );
  });
});

test("quoted text stays on its line, and reads back", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (any) => !/[\p{Cc}\u2028\u2029]/u.test(quote(any)) && JSON.parse(quote(any)) === any),
  );
});

test("a secret is masked however it is encoded", () => {
  fc.assert(
    fc.property(text, (tail) => {
      const secret = `s3cr${tail}et`;
      const secrets = new Secrets();
      secrets.add(secret);
      const spellings = [
        secret,
        encodeURIComponent(secret),
        new URLSearchParams({ "": secret }).toString().slice(1),
        JSON.stringify(secret).slice(1, -1),
      ];
      expect(spellings.map((each) => secrets.mask(`<${each}>`))).toEqual(spellings.map(() => "<••••>"));
    }),
  );
});
