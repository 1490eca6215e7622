import fc from "fast-check";
import { expect, test } from "vitest";
import { fromApp, Secrets } from "../../src/core/text/secrets.ts";

const knowing = (...values: string[]) => {
  const secrets = new Secrets();
  for (const value of values) secrets.add(value);
  return secrets;
};
const anySecret = fc.string({ unit: "grapheme", minLength: 6, maxLength: 60 }).map((text) => `k3${text}Z9`);

test("a secret is masked in base64 at any alignment", () => {
  fc.assert(
    fc.property(anySecret, fc.nat(5), fc.nat(2), fc.constantFrom("base64", "base64url"), (secret, before, after, alphabet) => {
      const encoded = Buffer.from(`${"u".repeat(before)}${secret}${"v".repeat(after)}`).toString(alphabet);
      const [head, tail, more] = knowing(secret).mask(`<${encoded}>`).replace(/=*>$/, "").slice(1).split("••••");
      expect(more).toBeUndefined();
      expect(head.length).toBeLessThanOrEqual(Math.ceil((before * 4) / 3));
      expect(tail.length).toBeLessThanOrEqual(Math.ceil((after * 4) / 3));
    }),
  );
});

test("a secret is masked in \\u escapes, as escaped bytes, in entities, and in several layers of escapes", () => {
  const units = (text) => text.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const inJson = (text) => JSON.stringify(text).slice(1, -1);
  fc.assert(
    fc.property(anySecret, (secret) => {
      const entities = [...secret].map((each) => `&#${each.codePointAt(0)};`).join("");
      const bytes = inJson(secret).replace(/[^ -~]+/g, (run) => Buffer.from(run).toString("hex").replace(/../g, "\\x$&"));
      const octal = bytes.replace(/\\x([89a-f].)/g, (_, hex) => `\\${Number.parseInt(hex, 16).toString(8)}`);
      for (const spelling of [units(inJson(secret)), bytes, octal, entities, inJson(inJson(secret)), encodeURIComponent(inJson(secret))])
        expect(knowing(secret).mask(`<${spelling}>`)).toBe("<••••>");
    }),
  );
});

test("a secret is masked where a text is cut short or wrapped", () => {
  const secrets = knowing("ghp_ABCDEFGHIJ0123456789klmnopqrst", "password123");
  expect(secrets.mask("token ghp_ABCDE…")).toBe("token ••••…");
  expect(secrets.mask("…789klmnopqrst is it")).toBe("…•••• is it");
  expect(secrets.mask("token ghp_ABCDEFGHIJ0123")).toBe("token ••••");
  expect(secrets.mask("a ghp_AB\nCDEFGHIJ0123456789klmnopqrst b")).toBe("a ••••\n•••• b");
  expect(secrets.mask("st b", { before: "a ghp_ABCDEFGHIJ0123456789klmnopqr" })).toBe("•••• b");
  expect(secrets.mask("Change password…")).toBe("Change password…");
});

test("a secret of 1 MB, and 1,000 secrets with one prefix, are masked in a long text", () => {
  const huge = Array.from({ length: 150_000 }, (_, at) => (at * 7919).toString(36))
    .join("-")
    .slice(0, 1 << 20);
  const many = Array.from({ length: 1000 }, (_, at) => `tok_live_${at}_x`);
  const secrets = knowing(huge, "a".repeat(100_000), ...many);
  expect(secrets.mask(`<${huge}> <${huge.slice(5000, 9000)}>`)).toBe("<••••> <••••>");
  expect(secrets.mask(`${"a".repeat(99_999)}|`.repeat(10))).toBe("••••|".repeat(10));
  expect(secrets.mask(`${many.join(" tok_live_ ")}\n`.repeat(20))).toBe(`${many.map(() => "••••").join(" tok_live_ ")}\n`.repeat(20));
});

test("switches are no secrets, and a word is masked only as a word", () => {
  const text = "true 1 Administration administration hostname ${ADMIN} Admin";
  expect(knowing("true", "1", "admin", "name").mask(`${text} admin:ADMIN`)).toBe(`${text} ••••:••••`);
});

test("palpa's own words stay, and an app's are masked under any key", () => {
  const secrets = knowing("failed", "4711", "long_secret");
  const line = secrets.ownWords('step 4711 failed: text "failed" long_secret');
  const value = fromApp({ status: "failed", kind: "long_secret", failed: 4711 });
  expect(secrets.maskAll({ status: "failed", name: "failed", line, value })).toEqual({
    status: "failed",
    name: "••••",
    line: 'step 4711 failed: text "••••" ••••',
    value: { status: "••••", kind: "••••", "••••": "••••" },
  });
});
