import { once } from "node:events";
import { connect } from "node:net";
import { createInterface } from "node:readline";
import fc from "fast-check";
import { expect } from "vitest";
import type { AppHandle } from "../../src/index.ts";

export async function rawClient(app: AppHandle) {
  const socket = connect(`/tmp/palpa-qt-${process.geteuid?.()}/${app.opened.pid}`).on("error", () => {});
  await once(socket, "connect");
  return socket;
}

const LOOKING = [
  "hello",
  "windows",
  "tree",
  "find",
  "inspect",
  "rows",
  "page",
  "reach",
  "capture",
  "props",
  "methods",
  "origin",
  "emitted",
  "visible",
];
// These get broken keys alone: on a real element they would rightly do anything, such as quit.
const ACTING = ["pointer", "drag", "wheel", "keys", "fill", "native", "window", "set", "call", "script"];
const FIELDS =
  "offset limit maxNodes maxRows hidden roles words objectId class props region restart name value args point from to dx dy text action item".split(
    " ",
  );

/** Sends the app's probe random bytes, and requests with real, bent and random arguments. Each line must be answered. */
export async function fuzz(app: AppHandle, numRuns: number) {
  const socket = await rawClient(app);
  const lines = createInterface({ input: socket })[Symbol.asyncIterator]();
  const exchange = async (line: string | Uint8Array) => {
    socket.write(Buffer.concat([Buffer.from(line), Buffer.from("\n")]));
    for (;;) {
      const { value, done } = await lines.next();
      expect(done, "the probe hung up").toBeFalsy();
      if ("id" in JSON.parse(value)) return value;
    }
  };
  const everything = await exchange(JSON.stringify({ method: "find", hidden: true, limit: 100_000, words: [] }));
  const keys = [...everything.matchAll(/"key":"([^"]+)"/g)].map(([, key]) => key);
  const kinds = [...new Set(keys.map(([tag]) => tag))];
  const real = fc.oneof(...kinds.map((tag) => fc.constantFrom(...keys.filter((key) => key[0] === tag).slice(0, 300))));
  const number = fc.oneof(fc.integer({ min: -3, max: 30 }), fc.constantFrom(2 ** 31 - 1, -(2 ** 31), 2 ** 53, 1e300, 0.5));
  const token = fc.oneof(number.map(String), fc.stringMatching(/^[0-9:/-]{0,8}$/));
  const bent = fc
    .tuple(fc.constantFrom(..."wathprcgqQPRon"), real, token)
    .map(([tag, key, end]) => `${tag}${key.slice(1).split(".")[0]}.${end}`);
  const key = fc.oneof(real, bent, fc.string());
  const value = fc.oneof(number, fc.jsonValue({ maxDepth: 2 }), fc.record({ x: number, y: number, width: number, height: number }));
  const args = fc.dictionary(fc.constantFrom(...FIELDS), value, { maxKeys: 6 });
  const looking = fc.record({
    method: fc.constantFrom(...LOOKING),
    key,
    keys: fc.array(key, { maxLength: 3 }),
    scope: fc.array(key, { maxLength: 2 }),
  });
  const acting = fc.record({ method: fc.constantFrom(...ACTING), key: fc.string().map((text) => `?${text}`) });
  const request = fc
    .tuple(args, fc.oneof({ arbitrary: looking, weight: 5 }, acting))
    .map((parts) => JSON.stringify(Object.assign({}, ...parts)));
  const noise = fc.oneof(
    fc.uint8Array().map((bytes) => bytes.filter((byte) => byte !== 10)),
    fc.tuple(request, fc.nat(200)).map(([text, end]) => text.slice(0, Math.min(end, text.length - 1))),
    fc.constant("[".repeat(100_000)),
  );
  await fc.assert(
    fc.asyncProperty(fc.oneof({ arbitrary: request, weight: 4 }, noise), async (line) => void (await exchange(line))),
    { numRuns, seed: 4, endOnFailure: true },
  );
  socket.destroy();
}
