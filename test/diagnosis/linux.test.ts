import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import type { Diagnosis } from "../../src/diagnosis/model/diagnosis.ts";
import { Palpa } from "../../src/frontends/library/palpa.ts";
import { startTarget, type Target } from "./target.ts";

let target: Target;
let palpa: Palpa;
beforeAll(async () => {
  target = await startTarget();
  palpa = target.palpa({ os: "linux" });
});
afterAll(async () => {
  await palpa.close();
  await target.stop();
});

const soon = (check: () => Promise<void>) => vi.waitFor(check, { timeout: 20_000, interval: 50 });
const overSsh = (pid: number) => palpa.call("diagnose", { host: "board", pid });
const byCli = async (pid: number): Promise<Diagnosis> =>
  JSON.parse(await target.run(`'${process.execPath}' '${resolve("dist/palpa.js")}' diagnose --json --pid ${pid}`));

describe.for([
  ["on a host", overSsh],
  ["on this machine", byCli],
] as const)("%s", ([, diagnose]) => {
  test("two mutexes: the cycle is observed, and the thread that joins it is only stuck behind", async () => {
    const pid = await target.start("bin/two-mutexes");
    await soon(async () => {
      const { cycles, findings, threads, status, system } = await diagnose(pid);
      const workers = threads.filter(({ tid }) => tid !== pid).map(({ tid }) => ({ pid, tid }));
      expect(workers).toHaveLength(2);
      expect(cycles).toEqual([{ basis: "observed", threads: workers }]);
      expect(findings).toMatchObject([{ kind: "deadlock" }, { kind: "stuck", threads: [{ pid, tid: pid }] }]);
      expect([status, system.os, Number(system.cpus) > 0, Number(system.memory_bytes) > 0]).toEqual(["ok", "linux", true, true]);
    });
  });

  test("two processes that call each other: one pid leads to both", async () => {
    const pid = await target.start("bin/call-each-other");
    await soon(async () => {
      const { cycles, edges } = await diagnose(pid);
      // Another process may take the next pid, and pids wrap round.
      const child = Number(await target.run(`cat /proc/${pid}/task/${pid}/children`));
      expect(cycles).toMatchObject([{ basis: "inferred", threads: [pid, child].sort((a, b) => a - b).map((each) => ({ pid: each })) }]);
      expect(edges).toContainEqual(expect.objectContaining({ kind: "socket", to: { pid } }));
    });
  });

  test.for(["two-mutexes --fixed", "call-each-other --fixed"])("%s is no finding", async (program) => {
    const pid = await target.start(`bin/${program}`);
    for (let look = 0; look < 4; look++) expect(await diagnose(pid)).toMatchObject({ cycles: [], findings: [], status: "ok" });
    await target.run(`kill ${pid}`);
  });
});

test.for([
  ["robust", "observed", ["mutex", "mutex"]],
  ["recursive", "observed", ["mutex", "mutex"]],
  ["shared", "observed", ["mutex", "mutex"]],
  ["timed", "possible", ["mutex", "mutex"]],
  ["flock", "inferred", ["file_lock", "file_lock"]],
  ["ofd", "inferred", ["file_lock", "file_lock"]],
  ["pipe", "inferred", ["child", "pipe"]],
  ["tcp", "inferred", ["socket", "socket"]],
] as const)("a deadlock of the kind %s is %s", async ([kind, basis, waits]) => {
  const pid = await target.start(`bin/waits ${kind}`);
  await soon(async () => {
    const { cycles, edges } = await overSsh(pid);
    expect(cycles).toMatchObject([{ basis, threads: [{ pid }, {}] }]);
    expect(edges.map((edge) => edge.kind)).toEqual(waits);
  });
});

test.for([
  ["abandoned", "abandoned_mutex"],
  ["stopped", "stopped_server"],
])("the program that is %s gives %s and no cycle", async ([kind, finding]) => {
  const pid = await target.start(`bin/waits ${kind}`);
  await soon(async () => expect(await overSsh(pid)).toMatchObject({ cycles: [], findings: [{ kind: finding }] }));
});

test.for([
  ["own-pipe", "inferred"],
  ["self-pipe", "possible"],
])("a read of the kind %s, which only the reader could end, is %s", async ([kind, basis]) => {
  const pid = await target.start(`bin/waits ${kind}`);
  await soon(async () => expect((await overSsh(pid)).cycles).toMatchObject([{ basis, threads: [{ pid }] }]));
});

test.for(["idle", "busy", "fifo"])("a program of the kind %s is never a finding", async (kind) => {
  const pid = await target.start(`bin/waits ${kind}`);
  for (let look = 0; look < 15; look++) expect((await overSsh(pid)).findings).toEqual([]);
  await target.run(`kill ${pid}`);
});

test("what permissions hide is reported as hidden", async () => {
  const pid = await target.start("bin/waits hidden");
  await soon(async () => {
    const { result, text } = await palpa.reply("diagnose", { host: "board", pid });
    expect(result).toMatchObject({ status: "partial", cycles: [], threads: [{ blocked: "hidden" }, { blocked: "hidden" }] });
    expect(text).toMatch(/^No deadlock .* in what could be read[\s\S]*Permissions hide/);
  });
});

test("a whole host is analysed, filtered by name, and expected to be free of deadlocks", async () => {
  await target.run("cp bin/two-mutexes bin/ledger");
  await target.start("bin/ledger");
  await palpa.call("expect", { host: "board", event: "deadlock", text: "ledger", timeout_ms: 20_000 });
  expect(await palpa.call("diagnose", { host: "board", name: "LEDG", limit: 2 })).toMatchObject({
    total: 3,
    truncated: true,
    cycles: [{}],
    threads: [{ state: "MUTEX" }, { state: "MUTEX" }],
    system: { sftp: true },
  });
  await target.start("sleep 600");
  await palpa.call("expect", { host: "board", event: "deadlock", text: "sleep", not: true });
  // One of its processes is root's, whose waits this account cannot read.
  await expect(palpa.call("expect", { host: "board", event: "deadlock", text: "sshd", not: true })).rejects.toMatchObject({
    code: "inconclusive",
  });
  await expect(palpa.call("expect", { host: "board", event: "deadlock", not: true })).rejects.toThrow(
    /Expected no deadlock on board.*Deadlock:/,
  );
  await expect(palpa.call("expect", { host: "board", event: "deadlock", text: "nobody", not: true })).rejects.toThrow(
    /no process has that name/,
  );
  await expect(overSsh(999_999)).rejects.toMatchObject({ code: "not_found" });
});

test("a server for hosts alone does not look at this machine", async () => {
  await using limited = new Palpa({ only: ["host"] });
  await expect(limited.call("diagnose", { pid: process.pid })).rejects.toMatchObject({ code: "denied" });
  expect(readFileSync(join(process.env.PALPA_HOME ?? "", "state/audit.log"), "utf8")).toContain(
    `{"pid":${process.pid}},"outcome":"denied"`,
  );
});

describe("logs", () => {
  test("come from the real journalctl, which is asked with numbers alone", async () => {
    const records = [
      [1, "pump", 4, "too early"],
      [2, "pump", 3, "h\x1bi"],
      [3, "pump", 6, "chatter"],
      [4, "valve", 4, "another"],
      [5, "pump", 4, "warm"],
      [9, "pump", 4, "too late"],
    ].map(([second, name, priority, text]) =>
      [`__REALTIME_TIMESTAMP=170000000${second}000000`, `__MONOTONIC_TIMESTAMP=${second}`, `_BOOT_ID=${"a".repeat(32)}`]
        .concat(`_PID=7`, `_COMM=${name}`, `PRIORITY=${priority}`, `MESSAGE=${text}\n\n`)
        .join("\n"),
    );
    execFileSync("/lib/systemd/systemd-journal-remote", ["-o", target.at("test.journal"), "-"], { input: records.join(""), stdio: "pipe" });
    chmodSync(target.at("test.journal"), 0o644);
    target.standIn("journalctl", 'echo "$@" > asked; exec /bin/journalctl --file test.journal "$@"');
    const filter = { level: "warning", since: "1700000002000", until: "1700000006000", source: "pump", pid: 7 } as const;
    expect((await palpa.call("logs", { host: "board", ...filter })).entries).toEqual([
      { time: 1_700_000_002_000, source: "pump", level: "error", pid: 7, text: "h\x1bi" },
      { time: 1_700_000_005_000, source: "pump", level: "warning", pid: 7, text: "warm" },
    ]);
    expect(readFileSync(target.at("asked"), "utf8")).not.toContain("pump");
    expect(await palpa.call("logs", { host: "board", pid: 8 })).toMatchObject({ status: "ok", entries: [] });
  });

  test("come from syslog where there is no journal, in the host's own zone", async () => {
    target.standIn("journalctl", "echo 'No journal files were found.' >&2");
    target.standIn("date", "echo 1704103200 +0200");
    target.standIn("tail", "printf '%s\\n' 'Dec 31 23:00:00 box daemon.err pump[9]: dry' '2024-01-01T11:59:00+02:00 box cron: tick'");
    expect((await palpa.call("logs", { host: "board" })).entries).toEqual([
      { time: Date.parse("2023-12-31T21:00:00Z"), source: "pump", level: "error", pid: 9, text: "dry" },
      { time: Date.parse("2024-01-01T09:59:00Z"), source: "cron", level: "info", text: "tick" },
    ]);
    expect((await palpa.call("logs", { host: "board", since: "5m" })).entries).toMatchObject([{ text: "tick" }]);
    target.standIn("tail", "echo 'tail: Permission denied' >&2; exit 1");
    await expect(palpa.call("logs", { host: "board" })).rejects.toMatchObject({ code: "denied" });
  });
});
