import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { pause } from "../src/core/waiting.ts";
import { PrivateDisplay } from "../src/system/display.ts";
import { launch } from "../src/system/processes.ts";
import { fixture, fixturePath, startPlainly } from "../test/qt/fixture.ts";
import { atMost, compare, inTurns, median } from "./measure.ts";
import { pyatspiWalk } from "./pyatspi.ts";
import { mcpServer, PALPA_MCP } from "./servers.ts";

const display = await new PrivateDisplay("1280x900").acquire();
const env = { ...process.env, ...display.env };
const { call, client } = await mcpServer(PALPA_MCP, display.env);

async function peerWalk(): Promise<number> {
  const peer = await launch([fixturePath(6, "widgets"), "--crowd", "7000"], {
    env: { ...env, QT_LINUX_ACCESSIBILITY_ALWAYS_ON: "1" },
    stdio: "ignore",
  });
  const times: number[] = [];
  for (let round = 0; round < 3; round++) {
    const { nodes, ms } = await pyatspiWalk(peer.pid, env);
    assert.ok(nodes >= 7000, `pyatspi saw ${nodes} nodes`);
    times.push(ms);
  }
  await peer.stop();
  return median(times);
}

async function idleCost(): Promise<void> {
  await using target = await startPlainly([fixturePath(6, "widgets"), "--crowd", "7000"]);
  const field = (path: string, name: string): number =>
    Number(new RegExp(`^${name}:\\s*(\\d+)`, "m").exec(readFileSync(path, "utf8"))?.[1]);
  const memory = (): number => field(`/proc/${target.pid}/status`, "VmRSS") / 1024;
  const tasks = `/proc/${target.pid}/task`;
  const wakeUps = (): number => readdirSync(tasks).reduce((sum, id) => sum + field(`${tasks}/${id}/status`, "voluntary_ctxt_switches"), 0);
  await pause(1000);
  const before = memory();
  await call("open", { pid: target.pid, as: "idle" });
  await pause(1000);
  const woken = wakeUps();
  await pause(5000);
  atMost("Wake-ups of an idle program in 5 s, attached", wakeUps() - woken, 0, "");
  atMost("Memory added by the probe and a first snapshot", memory() - before, 5, "MB");
  await call("close", { app: "idle" });
}

const walk = await peerWalk();
await call("open", { command: fixture(6, "widgets", "--crowd 7000"), as: "small" });
await call("open", { command: fixture(6, "widgets", "--crowd 70000"), as: "large" });
await call("open", { command: fixture(6, "widgets", "--crowd 100 --million"), as: "million" });
const find = (app: string, target: string) => () => call("find", { app, target }, /Item 6999/);
const rows = (offset: number) => () =>
  call("read", { app: "million", target: "table", offset, limit: 100 }, new RegExp(`Row ${offset + 99}\\b`));
const ms = await inTurns(31, {
  // The last widget's text is known only to who has fetched the whole tree.
  tree: () => call("expect", { app: "small", text: "Item 6999" }),
  snapshot: () => call("snapshot", { app: "small" }),
  largeSnapshot: () => call("snapshot", { app: "large" }),
  id: find("small", "id=w6999"),
  largeId: find("large", "id=w6999"),
  name: find("small", "Item 6999"),
  largeName: find("large", "Item 6999"),
  first: rows(0),
  last: rows(999_900),
});
compare("The full tree of 7,000 widgets", ms.tree, "pyatspi's walk", walk, 1 / 50);
compare("Find by id in 7,000", ms.id, "pyatspi's walk", walk, 1 / 500);
compare("The last 100 of a million rows", ms.last, "the first 100", ms.first, 1.25);
compare("Find by id in 70,000", ms.largeId, "in 7,000", ms.id, 12);
compare("Find by name in 70,000", ms.largeName, "in 7,000", ms.name, 12);
compare("A snapshot of 70,000", ms.largeSnapshot, "of 7,000", ms.snapshot, 12);
await idleCost();
await client.close();
await display.release();
