import { writeFileSync } from "node:fs";
import fc from "fast-check";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { pageOf } from "../../src/diagnosis/files.ts";
import type { Palpa } from "../../src/frontends/library/palpa.ts";
import { startTarget, type Target } from "./target.ts";

let target: Target;
let palpa: Palpa;
const TEXT = "\ufeffaé€😀\n".repeat(6000);
const read = (path: string, more = {}) => palpa.call("readFile", { host: "board", path: `${target.at("")}/${path}`, ...more });

beforeAll(async () => {
  target = await startTarget();
  await target.run(`mkdir -p real/sub real-too; ln -s real root; echo outside > real-too/file; cd real; mkfifo fifo; printf 'a\\0b' > binary
    printf 'caf\\351' > latin; ln -s ../real-too out; ln -s ../real-too/file leak; ln -s text inside; : > locked; chmod 0 locked; cd ..`);
  writeFileSync(target.at("real/text"), TEXT);
  palpa = target.palpa({ os: "linux", read_roots: [target.at("root"), "/dev"] });
});
afterAll(async () => {
  await palpa.close();
  await target.stop();
});

test("pages under a root that is a symlink join up to the file", async () => {
  let text = "";
  for (let offset: number | undefined = 0; offset !== undefined; ) {
    const page = await read("root/inside", { offset, max_bytes: 40_003 });
    expect(page).toMatchObject({ status: "ok", size: Buffer.byteLength(TEXT), truncated: page.next_offset !== undefined });
    [text, offset] = [text + page.text, page.next_offset];
  }
  expect(text).toBe(TEXT);
  expect(await read("real/text", { offset: 7, max_bytes: 1 })).toMatchObject({ offset: 9, text: "😀", next_offset: 13 });
  expect(await read("root/text", { offset: 10 ** 12 })).toMatchObject({ text: "", truncated: false });
});

test("no page splits a character, whatever its size", () => {
  const joinsUp = fc.property(fc.string({ unit: "binary" }), fc.integer({ min: 1, max: 9 }), (text, most) => {
    const [bytes, pages] = [Buffer.from(text), [] as string[]];
    for (let at = 0; at < bytes.length; ) {
      const { start, end } = pageOf(bytes.subarray(at, at + most + 8), most, at === 0);
      expect(end - start).toBeLessThanOrEqual(Math.max(most, 4));
      pages.push(bytes.toString("utf8", at + start, at + end));
      at += end;
    }
    expect(pages.join("")).toBe(text);
  });
  fc.assert(joinsUp, { seed: 1, numRuns: 1000 });
});

test("a folder is listed, a page at a time", async () => {
  const { entries = [] } = await read("root");
  expect(entries.map(({ name, kind }) => `${name} ${kind}`)).toEqual([
    "binary file",
    "fifo special",
    "inside link",
    "latin file",
    "leak link",
    "locked file",
    "out link",
    "sub folder",
    "text file",
  ]);
  expect(await read("root/", { offset: 1, max_bytes: 1 })).toMatchObject({ entries: [{ name: "fifo" }], next_offset: 2 });
});

test.for([
  "root/../real-too/file",
  "root/sub/../text",
  "real-too/file",
  "root/leak",
  "root/out/file",
  "root/out/none/there",
  "none",
  "root/fifo",
  "root/locked",
])("%s is denied", async (path) => {
  await expect(read(path)).rejects.toMatchObject({ code: "denied" });
  expect((await read("root/sub")).entries).toEqual([]);
});

test("a link out of the roots is denied also where it lies too deep for the host to resolve", async () => {
  const deep = Array(15).fill("d".repeat(200)).join("/");
  await target.run(`(mkdir -p maze/${deep}; cd maze/${deep}; mkdir -p ${deep}; ln -s ${deep} on; ln -s ${target.at("real-too")} on/out)`);
  onTestFinished(async () => void (await target.run("rm -r maze")));
  expect(await target.run(`cat maze/${deep}/on/out/file`)).toBe("outside");
  await using own = target.palpa({ os: "linux", read_roots: [target.at("maze")] });
  await expect(own.call("readFile", { host: "board", path: target.at(`maze/${deep}/on/out/file`) })).rejects.toMatchObject({
    code: "denied",
  });
});

test("what is no text, or is not there, says so", async () => {
  await expect(palpa.call("readFile", { host: "board", path: "/dev/zero" })).rejects.toMatchObject({ code: "denied" });
  await expect(palpa.call("readFile", { host: "board", path: "text" })).rejects.toMatchObject({ code: "bad_input" });
  await expect(read("root/none/there")).rejects.toMatchObject({ code: "not_found" });
  await expect(read("root/binary")).rejects.toThrow(/binary/);
  expect(await read("root/latin")).toMatchObject({ status: "partial", text: "caf\ufffd" });
});
