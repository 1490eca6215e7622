import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { analyse } from "../../src/diagnosis/graph/analyse.ts";
import { readJournal, readSyslog } from "../../src/diagnosis/linux/logs.ts";
import { readPidin } from "../../src/diagnosis/qnx/pidin.ts";
import { readSlog2info } from "../../src/diagnosis/qnx/slog2info.ts";
import { Palpa } from "../../src/frontends/library/palpa.ts";
import { waitGraphSvg } from "../../src/report/wait-graph.ts";
import { HEADER, HEALTHY, row, SEND_SEND } from "./qnx-output.ts";

const palpa = new Palpa({ only: ["host"] });
const diagnose = (rows: string[], filter = {}) => palpa.call("diagnose", { capture: `${rows.join("\n")}\n`, ...filter });
const verdicts = async (rows: string[]) => (await diagnose(rows)).findings.map(({ basis, kind }) => `${basis} ${kind}`);
const ABBA = [
  row(700, 1, "bin/db", "10r", "JOIN", "2"),
  row(700, 2, "bin/db", "10r", "MUTEX", "(0x1000) 700-03 #0"),
  row(700, 3, "bin/db", "10r", "MUTEX", "(0x1008) 700-02 #0"),
];
const CALLS = ["5 1 a 10r REPLY 6", "6 1 b 10r SEND 5"];

describe("findings", () => {
  test.for<[string, string[], string[]]>([
    ["a healthy system", HEALTHY, []],
    ["two mutexes", ABBA, ["observed deadlock", "observed stuck"]],
    ["a mutex taken twice", ["5 1 a 10r MUTEX 5-01 #1"], ["observed deadlock"]],
    ["two calls", CALLS, ["inferred deadlock"]],
    ["two calls, and a thread that joins", [...CALLS, "5 2 a 10r JOIN 1"], ["inferred deadlock", "inferred stuck"]],
    ["two calls, and a thread that could answer", [...CALLS, "5 2 a 10r NANOSLEEP"], []],
    ["two calls, and a receiver on an unknown channel", [...CALLS, "5 2 a 10r RECEIVE 3"], ["possible deadlock"]],
    [
      "a receiver on another channel",
      ["5|1|10r|REPLY|b(6) 2s-1-4s|a", "6|1|10r|SEND|a(5) 3-1-2s|b", "5|2|10r|RECEIVE|3|a"],
      ["inferred deadlock"],
    ],
    ["a receiver on that channel", ["5|1|10r|REPLY|b(6) 2s-1-4s|a", "6|1|10r|REPLY|a(5) 3-3-2s|b", "5|2|10r|RECEIVE|3|a"], []],
    ["a pid on another node", ["5 1 a 10r REPLY 6@far", "6 1 b 10r SEND 5"], []],
    ["a mutex without an owner", ["5 1 a 10r MUTEX? (0x10)", "5 2 a 10r MUTEX 5-01 #1"], []],
    ["a stopped server", ["5 1 a 10r STOPPED", "6 1 b 10r REPLY 5"], ["observed stopped_server"]],
    [
      "a starved server",
      ["5 1 a 12r READY", "6 1 hog 20r RUNNING", "7 1 c 30r REPLY 5"],
      ["inferred starved_server", "inferred priority_inversion"],
    ],
    ["a server that merely waits for a CPU", ["5 1 a 10r READY", "6 1 b 10r RUNNING", "7 1 c 10r REPLY 5"], []],
    ["a mutex held at a low priority", ["5 1 a 40f MUTEX 5-02 #1", "5 2 a 9r NANOSLEEP"], ["observed priority_inversion"]],
    ["a cycle at the end of a cut capture", [...CALLS, "6"], ["possible deadlock"]],
  ])("%s", async ([, rows, expected]) => expect(await verdicts(rows)).toEqual(expected));

  test("a filter keeps the cause of what it shows, and no thread id is made up", async () => {
    const { cycles, edges, threads } = await diagnose([...HEALTHY, ...ABBA, ...SEND_SEND], { name: "panel" });
    expect(threads).toMatchObject([{ pid: 9003, tid: 1, state: "SEND", priority: 10, peer: 9002 }]);
    expect(cycles.map((cycle) => cycle.threads.map(({ pid }) => pid))).toEqual([[9001, 9002]]);
    expect(edges.map(({ to }) => to)).toEqual([{ pid: 9002 }, { pid: 9001 }, { pid: 9002 }]);
  });

  test("a cycle is found exactly where no thread can ever run", () => {
    const graphs = fc.array(fc.record({ pid: fc.integer({ min: 2, max: 6 }), on: fc.integer({ min: 1, max: 6 }) }), { maxLength: 10 });
    const agrees = fc.property(graphs, (threads) => {
      const free = new Set([1, ...threads.map(({ on }) => on).filter((on) => !threads.some(({ pid }) => pid === on))]);
      for (const _ of threads) for (const { pid, on } of threads) if (free.has(on)) free.add(pid);
      const { findings } = analyse("x", readPidin(threads.map(({ pid, on }, tid) => `${pid} ${tid + 1} p 10r SEND ${on}\n`).join("")));
      const stuck = findings.flatMap((finding) => finding.threads.map(({ tid }) => tid)).sort();
      expect(stuck).toEqual(threads.flatMap(({ on }, tid) => (free.has(on) ? [] : tid + 1)).sort());
    });
    fc.assert(agrees, { seed: 2, numRuns: 2000 });
  });

  test("a ring of 50,000 threads is one cycle in a small reply", async () => {
    const notify = Array.from({ length: 50_000 }, (_, index) => `${index + 2} 1 p 9r SEND ${((index + 1) % 50_000) + 2}\n`).join("");
    expect(analyse("x", readPidin(notify)).cycles.map(({ threads }) => threads.length)).toEqual([50_000]);
    const { text } = await palpa.reply("diagnose", { capture: notify.slice(0, 900_000) });
    expect(text.length).toBeLessThan(10_000);
  });
});

describe("a paste", () => {
  const ROWS = [...HEALTHY, ...ABBA, ...SEND_SEND];
  const WHOLE = `${[HEADER, ...ROWS].join("\n")}\n`;

  test("reads the same however it was mangled", () => {
    const manglings: ((text: string) => string)[] = [
      (text) => `root@board:/# pidin\n${text}root@board:/# `,
      (text) => text.replace(/\r?\n/g, "\r\n"),
      (text) => text.replace(HEADER, ""),
      (text) => text.replace(/ +/g, " "),
      (text) => text.replace(/ {2,}/g, "\t"),
      (text) => text.replaceAll(" ", "\u00a0"),
      (text) => text.replace(/^/gm, "> "),
      (text) => `\ufeff\`\`\`\n\x1b[0m${text}\n\`\`\``,
    ];
    const same = fc.property(fc.shuffledSubarray(manglings), (chosen) => {
      expect(readPidin(chosen.reduce((text, mangle) => mangle(text), WHOLE))).toEqual(readPidin(WHOLE));
    });
    fc.assert(same, { seed: 3, numRuns: 300 });
    expect(readPidin(WHOLE).threads).toHaveLength(ROWS.length);
  });

  test("that is cut anywhere gives no thread and no mutex owner that the whole has not", () => {
    const whole = readPidin(WHOLE);
    for (let end = 0; end < WHOLE.length; end++) {
      const { threads, waits } = readPidin(WHOLE.slice(0, end));
      expect(threads.map(({ pid, tid }) => [pid, tid])).toEqual(whole.threads.slice(0, threads.length).map(({ pid, tid }) => [pid, tid]));
      for (const { on } of waits.filter(({ kind }) => kind === "mutex")) expect([2, 3]).toContain(on[0]?.tid);
    }
  });

  test.for(["7 1 c 10r REP", "7 1 c 10r REPLY", "7 1 c 10r MUTEX (0x8) 7-0"])("that ends with %s is cut short", async (last) => {
    expect(await palpa.call("diagnose", { capture: `5 1 a 10r RECEIVE 1\n${last}` })).toMatchObject({ status: "partial", truncated: true });
  });

  test("in another form gives what it holds, and leaves the rest empty", async () => {
    const named = await diagnose(["44 2 bin/hmi render loop RECEIVE 4", "44 3 bin/hmi MUTEX (0x8) 44-02 #1"]);
    expect(named.threads).toMatchObject([{ thread_name: "render loop", channel: 4, priority: undefined }, { peer: 44 }]);
    const processes = await diagnose(["90017|nap      |usr/bin/nap    |nap 9"]);
    expect(processes).toMatchObject({ status: "partial", threads: [{ pid: 90017, name: "usr/bin/nap", state: "" }] });
    expect(processes.threads[0]?.tid).toBeUndefined();
    expect(await diagnose([...HEALTHY, "77 4 bin/x 18f"])).toMatchObject({ status: "partial", truncated: true });
    await expect(diagnose(["total 4", "hello"])).rejects.toMatchObject({ code: "bad_input" });
  });

  test("of noise makes no parser throw", () => {
    const pieces = fc.constantFrom(
      "1",
      "22",
      "|",
      " ",
      "\n",
      "10r",
      "SEND",
      "MUTEX",
      "-",
      "#",
      "(",
      ")",
      "@",
      ".000",
      "{",
      "}",
      "Dec ",
      ":",
      "\0",
    );
    const survives = fc.property(fc.array(pieces, { maxLength: 80, size: "max" }), (parts) => {
      const text = parts.join("");
      for (const { pid } of analyse("x", readPidin(text)).threads) expect(Number.isSafeInteger(pid)).toBe(true);
      for (const { time } of [...readSlog2info(text), ...readJournal(text), ...readSyslog(text, { now: 0, zoneMs: 0 })])
        expect(time).not.toBeNaN();
    });
    fc.assert(survives, { seed: 4, numRuns: 3000 });
  });

  test("is a file on the command line", () => {
    const file = join(process.env.PALPA_HOME ?? "", "pidin.txt");
    writeFileSync(file, `\ufeff${WHOLE}`, "utf16le");
    const { cycles } = JSON.parse(
      execFileSync(process.execPath, ["dist/palpa.js", "diagnose", "--json", "--capture", file], { encoding: "utf8" }),
    );
    expect(cycles).toHaveLength(2);
  });
});

test("the wait graph is well-formed SVG, in which a name stays text", async () => {
  const svg = waitGraphSvg(await diagnose([...HEALTHY, ...SEND_SEND.map((line) => line.replace("radio", '<b>&"x'))]));
  expect(svg).toContain("&#60;b&#62;&#38;&#34;x");
  expect(svg.match(/<rect /g)?.length).toBe(3);
  expect((await sharp(Buffer.from(svg)).png().toBuffer()).length).toBeGreaterThan(1000);
  expect(waitGraphSvg(await diagnose(["5 1 a 10r RECEIVE 1"]))).toBe("");
});

test("a mutex whose owner is not told gives no all-clear", () => {
  const { warnings } = readPidin("7 1 bin/meter 10r MUTEX? 0x2f1c5a40\n7 2 bin/meter 10r MUTEX? 0x2f1c5a48\n");
  expect(warnings.join()).toMatch(/owners of the mutexes that 2 threads wait for were not told/);
});
