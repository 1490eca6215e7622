import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { globSync } from "tinyglobby";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { project } from "../support/clients.ts";
import { blocksOf, runIn } from "../support/manual.ts";
import { HEALTHY, INFO, SEND_SEND, SLOG } from "./qnx-output.ts";
import { startTarget, type Target } from "./target.ts";

let target: Target;
let PALPA_CONFIG: string;
const show = (rows: string[]) => writeFileSync(target.at("threads"), `${rows.join("\n")}\n`);
beforeAll(async () => {
  target = await startTarget();
  PALPA_CONFIG = target.config({ os: "qnx", read_roots: [target.at("bin")] });
  target.standIn("slog2info", "cat slog");
  // Each look at the threads leaves a line in the log, by a clock that stands in 1970.
  target.standIn(
    "pidin",
    `[ "$1" = info ] && exec echo '${INFO}'; echo "500.000 pidin.9 main 1 0 5 look $(wc -l < slog)" >> slog; cat threads`,
  );
  await target.start(`sh -c "echo '${SLOG.trim()}' > slog"`);
});
afterAll(() => target.stop());

test("the example collects the host's log step by step, and its report draws a deadlock", async () => {
  const { json, at } = project({}, { PALPA_CONFIG });
  const run = async () => (await json("run", resolve("examples/diagnosis/board.yaml"), "--report-dir", at("reports"))).scenarios[0];
  show(HEALTHY);
  expect(await run()).toMatchObject({ status: "passed", steps: [{ logs: [{ text: "look 4" }] }, { logs: [{ text: "look 5" }] }] });
  show([...HEALTHY, ...SEND_SEND]);
  expect(await run()).toMatchObject({ status: "failed", steps: [{}, { error: { code: "expectation_failed" } }] });
  const reports = globSync("reports/**/*.html", { cwd: at(), absolute: true }).map((path) => readFileSync(path, "utf8"));
  expect(reports.join()).toMatch(/<svg [^>]*Who waits for whom.*9001\/1 SEND/);
});

test("the commands of the page on diagnosis run, and its capture reads as it says", async () => {
  show(HEALTHY);
  const capture = "700 1 bin/db 10r JOIN 2\n700 2 bin/db 10r MUTEX (0x1000) 700-03 #0\n700 3 bin/db 10r MUTEX (0x1008) 700-02 #0\n";
  const commands = blocksOf("docs/diagnosis.md", "sh")[0]
    .replace("4711", String(process.pid))
    .replace("/var/log/app.log", target.at("bin/slog2info"));
  const printed = await runIn(project({ "pidin.txt": capture }, { PALPA_CONFIG }), commands);
  expect(printed).toContain(blocksOf("docs/diagnosis.md", "text")[0]);
  expect(printed).toContain("│ cat slog");
});

test("an MCP server for hosts alone diagnoses and reads, and leaves no connection behind", async () => {
  show(SEND_SEND);
  const { client, ok, call } = await project({}, { PALPA_CONFIG }).mcp(["--only", "host"]);
  expect((await client.listTools()).tools.map(({ name }) => name).sort()).toEqual([
    "apps",
    "diagnose",
    "doctor",
    "logs",
    "read_file",
    "task",
  ]);
  expect(await ok("apps")).toContain("board (qnx)");
  expect(await ok("diagnose", { host: "board" })).toMatch(/^inferred: Deadlock/);
  expect(await ok("read_file", { host: "board", path: target.at("bin/slog2info") })).toContain("│ cat slog");
  expect(await call("read_file", { host: "board", path: target.at("slog") })).toMatchObject({ isError: true });
  const connections = () => target.run(`cat /proc/${target.sshd}/task/*/children`);
  expect(await connections()).not.toBe("");
  await client.close();
  await vi.waitFor(async () => expect(await connections()).toBe(""), { timeout: 20_000 });
});
