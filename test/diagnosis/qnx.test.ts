import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import type { Palpa } from "../../src/frontends/library/palpa.ts";
import { HEADER, HEALTHY, INFO, SEND_SEND, SLOG } from "./qnx-output.ts";
import { startTarget, type Target } from "./target.ts";

let target: Target;
let palpa: Palpa;
const host = "board";
const pidin = (script: string) => target.standIn("my pidin", `[ "$1" = info ] && exec cat info; ${script}`);

beforeAll(async () => {
  target = await startTarget();
  writeFileSync(target.at("info"), INFO);
  writeFileSync(target.at("threads"), [HEADER, ...HEALTHY, ...SEND_SEND, ""].join("\n"));
  palpa = target.palpa({ os: "qnx", utilities: { pidin: target.at("bin/my pidin") } }, { only: ["host"], readOnly: true });
});
beforeEach(() => {
  pidin('[ $# = 0 ] || { echo "pidin: illegal option" >&2; exit 1; }; cat threads');
  writeFileSync(target.at("slog"), SLOG);
  target.standIn("slog2info", 'echo "$@" > asked; cat slog');
});
afterAll(async () => {
  await palpa.close();
  await target.stop();
});

test("the findings come first, then the system and the threads", async () => {
  const { result, text } = await palpa.reply("diagnose", { host });
  expect(result).toMatchObject({
    host,
    status: "ok",
    truncated: false,
    system: { release: "8.0.0", machine: "AARCH64", cpus: 2, memory_bytes: 2 ** 31, free_bytes: 1.5 * 2 ** 30, sftp: true },
  });
  expect(Date.now() - Date.parse(result.observed_at)).toBeLessThan(60_000);
  expect(text.split("\n").slice(0, 2)).toEqual([
    'inferred: Deadlock: "radio" 9001/1 has sent a message to "mixer" 9002; "mixer" 9002/1 has sent a message to "radio" 9001.',
    'inferred: 1 thread stuck behind that: "panel" 9003/1 has sent a message to "mixer" 9002.',
  ]);
});

test("a cycle that is gone at the second look is no deadlock", async () => {
  pidin("if [ -e seen ]; then sed '/mixer/s/SEND.*/RUNNING/' threads; else touch seen; cat threads; fi");
  expect(await palpa.call("diagnose", { host })).toMatchObject({ cycles: [], findings: [] });
});

test("a server that has answered between two looks is not starved", async () => {
  const rows = (server: string, client: string) => `printf '%s\\n' '5 1 a 12r ${server}' '6 1 hog 20r RUNNING' '7 1 c 12r ${client}'`;
  pidin(rows("READY", "REPLY 5"));
  expect((await palpa.call("diagnose", { host })).findings).toMatchObject([{ kind: "starved_server" }]);
  pidin(`if [ -e starved ]; then ${rows("READY", "SEND 5")}; else touch starved; ${rows("READY", "REPLY 5")}; fi`);
  expect((await palpa.call("diagnose", { host })).findings).toEqual([]);
});

test("denials on stderr make the result partial", async () => {
  pidin("cat threads; echo 'pidin: /proc/77/ctl: Permission denied' >&2");
  expect(await palpa.call("diagnose", { host })).toMatchObject({
    status: "partial",
    warnings: [expect.stringContaining("Permission denied")],
  });
});

test("an output without end is cut, and a utility that hangs or is missing says so", async () => {
  pidin(`yes '${HEALTHY[0]}' | head -c 20000000`);
  expect(await palpa.call("diagnose", { host })).toMatchObject({ status: "partial", truncated: true });
  target.standIn("pidin", "sleep 20");
  await using hasty = target.palpa({ os: "qnx", timeout_ms: 2500 });
  await expect(hasty.call("diagnose", { host })).rejects.toMatchObject({ code: "timeout" });
  await using lacking = target.palpa({ os: "qnx", utilities: { pidin: "/nowhere/pidin" } });
  await expect(lacking.call("diagnose", { host })).rejects.toMatchObject({ code: "missing_dependency" });
});

test("the log is filtered by buffer set, pid, severity and time, and keeps its newest entries", async () => {
  const texts = async (filter: object) => (await palpa.call("logs", { host, ...filter })).entries.map(({ text }) => text);
  expect(await texts({ source: "canbus" })).toEqual(["bus off"]);
  expect(await texts({ pid: 8202, until: "200000" })).toEqual(["needle at 40\n   and rising"]);
  expect(await texts({ level: "warning" })).toEqual(["bus off", "needle stuck"]);
  expect(await palpa.call("logs", { host, limit: 1 })).toMatchObject({
    host,
    total: 3,
    truncated: true,
    entries: [{ text: "needle stuck" }],
  });
  target.standIn("date", "echo 420");
  expect(await texts({ since: "1m" })).toEqual(["needle stuck"]);
  target.standIn("slog2info", `yes '1.000 a.1 b 1 0 5 ${"x".repeat(500)}' | head -n 20000; cat slog`);
  expect(await palpa.call("logs", { host, limit: 1 })).toMatchObject({ status: "partial", entries: [{ text: "needle stuck" }] });
});

test("since: last gives each entry once", async () => {
  const fresh = async () => (await palpa.call("logs", { host, since: "last" })).entries.map(({ text }) => text);
  expect(await fresh()).toHaveLength(3);
  expect(await fresh()).toEqual([]);
  appendFileSync(target.at("slog"), "400.000 gauge.8202 main 1 0 5 same moment\n401.000 gauge.8202 main 1 0 5 later\n");
  expect(await fresh()).toEqual(["same moment", "later"]);
  writeFileSync(target.at("slog"), "2.000 gauge.8202 main 1 0 5 restarted\n");
  expect(await fresh()).toEqual(["restarted"]);
});

test("a caller's text never reaches the remote shell", async () => {
  const text = "x'; touch reached; echo $(touch reached) -c";
  await palpa.call("logs", { host, source: text });
  await palpa.call("diagnose", { host, name: text });
  await expect(palpa.call("logs", { host, since: text })).rejects.toMatchObject({ code: "bad_input" });
  expect(readFileSync(target.at("asked"), "utf8")).toBe("-f -s -t\n");
  expect(existsSync(target.at("reached"))).toBe(false);
});
