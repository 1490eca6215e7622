import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { findDll } from "../../src/drivers/accessibility/access-bridge/dll.ts";
import { socketIn } from "../../src/drivers/accessibility/atspi/dbus.ts";
import { plainText } from "../../src/drivers/accessibility/engine/naming.ts";
import { JsonLinesClient } from "../../src/platform/json-lines.ts";

const SEEDED = { seed: 5 };
const anyText = fc.string({ unit: "binary" });

test("a D-Bus address gives back any escaped path, and never a network address", () => {
  const escaped = (path: string) => [...Buffer.from(path)].map((byte) => `%${byte.toString(16).padStart(2, "0")}`).join("");
  fc.assert(
    fc.property(anyText.filter(Boolean), (path) => socketIn(`tcp:host=h,port=1;unix:guid=1,path=${escaped(path)},x=y`) === path),
    SEEDED,
  );
  expect(socketIn("tcp:host=h,port=1,path=/x")).toBeUndefined();
});

test("Swing's HTML labels lose their markup, and other text only its padding", () => {
  const words = fc.array(fc.stringMatching(/^\w+$/), { minLength: 1 });
  fc.assert(
    fc.property(words, (each) => plainText(`<html>${each.map((word) => `<b>${word}</b>`).join("<br>")}`) === each.join(" ")),
    SEEDED,
  );
  fc.assert(
    fc.property(anyText, (text) => plainText(`a${text}z  `) === `a${text}z`),
    SEEDED,
  );
});

test("replies reach their calls in any order, however the pipe cuts them", async () => {
  const matches = fc.asyncProperty(fc.array(anyText), fc.integer({ min: 1, max: 9 }), async (texts, size) => {
    const [calls, pipe] = [new JsonLinesClient("It"), new PassThrough()];
    calls.listen(pipe);
    const lines: string[] = [];
    const results = texts.map((result) => calls.make((id) => lines.unshift(`${JSON.stringify({ id, result })}\n`)));
    const bytes = Buffer.from(lines.join(""));
    for (let at = 0; at < bytes.length; at += size) pipe.write(bytes.subarray(at, at + size));
    expect(await Promise.all(results)).toEqual(texts);
  });
  await fc.assert(matches, SEEDED);
});

test("a line that is no reply fails the calls that wait", async () => {
  const [calls, pipe] = [new JsonLinesClient("It"), new PassThrough()];
  calls.listen(pipe);
  await expect(calls.make(() => pipe.write("{oops\n"))).rejects.toMatchObject({ code: "app_gone" });
});

test("no file but a 64-bit DLL passes for the bridge", () => {
  const path = join(process.env.PALPA_HOME ?? "", "bridge.dll");
  const refuses = fc.property(fc.uint8Array({ maxLength: 200 }), (bytes) => {
    writeFileSync(path, bytes);
    return /not for 64 bits/.test(findDll({ settings: { access_bridge: path }, env: {} }).detail);
  });
  fc.assert(refuses, SEEDED);
});
