import { mkdtempSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { pause } from "../src/core/waiting.ts";
import { type AppHandle, Palpa } from "../src/index.ts";
import { untilIdle } from "../src/platform/procfs/idle.ts";
import { PrivateDisplay } from "../src/system/display.ts";
import { atMost, compare, inTurns, median, timed } from "./measure.ts";
import { pyatspiWalk } from "./pyatspi.ts";

process.env.PALPA_TEST_CACHE ??= join(homedir(), ".cache", "palpa-test");
const { FIXTURES } = await import("../test/support/java-fixtures.ts");
const ROUNDS = 5;
const home = mkdtempSync(join(tmpdir(), "palpa-bench-"));
const display = await new PrivateDisplay("1280x800").acquire();
const env = { ...process.env, ...display.env, PALPA_HOME: home };
const palpa = new Palpa({ env, settings: { hang_ms: 60_000, open_timeout_ms: 120_000, timeout_ms: 60_000 } });

/** A search reads every element, hidden ones too, as pyatspi's walk does. */
const wholeWalk = (app: AppHandle, selector: string) => timed(() => app.find(selector, { hidden: true }));

const peerWalk = async (app: AppHandle): Promise<number> => (await pyatspiWalk(app.opened.pid ?? 0, env)).ms;

/** Each walk has a fresh program that has come to rest, since it leaves that warm for the next. The contestants take turns. */
async function firstWalks(command: string, shown: string, routes: ("bus" | "agent" | "peer")[]): Promise<number[][]> {
  const times = routes.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, route] of routes.entries()) {
      await using app = await palpa.open({ command, inject: route === "agent" });
      await app.expect(shown);
      for (let looks = 0; looks < 5; looks++) await Promise.all([pause(200), untilIdle([app.opened.pid], 2000)]);
      times[index]?.push(await (route === "peer" ? peerWalk(app) : wholeWalk(app, shown)));
    }
  }
  return times;
}

function compareWalks(work: string, ours: number[], peers: number[], target: number): void {
  const ratios = ours.map((ms, round) => ms / (peers[round] ?? Number.NaN));
  const spread = [Math.min(...ratios), Math.max(...ratios)].map((ratio) => ratio.toPrecision(2)).join(" to ");
  compare(`${work} (ratios ${spread})`, median(ours), "pyatspi", median(peers), target);
}

async function heapOf(app: AppHandle): Promise<number> {
  await app.click('button "Print"', { expect: "Printed" });
  await app.click('button "Heap"', { expect: '~"Heap:"' });
  return Number((await app.read('text ~"Heap:"')).text.replace("Heap:", ""));
}

async function largeTable(route: string, inject: boolean): Promise<void> {
  await using app = await palpa.open({ command: FIXTURES.swing, inject });
  await app.select('tab "Ledger"');
  const pageAt = (offset: number) => () => app.read('table "Entries"', { offset, limit: 50 });
  const { top, end } = await inTurns(31, { top: pageAt(0), end: pageAt(99_950) });
  compare(`The last 50 of 100,000 rows, ${route}`, end, "the first 50", top, 1.25);
  await app.select('tab "Extras"');
  const heapAfter = async (snapshots: number): Promise<number> => {
    for (let count = 0; count < snapshots; count++) await app.snapshot();
    return heapOf(app);
  };
  const before = await heapAfter(100);
  atMost(`The JVM's heap after 1,000 snapshots, ${route}`, ((await heapAfter(1000)) - before) / 1024, 100, "kB more");
}

try {
  const jedit = `jedit -noserver -nosplash -norestore -settings=${join(home, "jedit")}`;
  // Its first start opens a help window.
  await using first = await palpa.open({ command: jedit, inject: true });
  await first.expect('window "jEdit Help"');
  await first.select({ value: "File > Exit" });
  await first.expect({ exit_code: 0 });
  const [bus = [], agent = [], peer = []] = await firstWalks(jedit, 'menuitem "Help"', ["bus", "agent", "peer"]);
  compareWalks("A whole walk of jEdit over AT-SPI", bus, peer, 0.5);
  compareWalks("A whole walk of jEdit by the agent", agent, peer, 0.1);
  const [gtk = [], gtkPeer = []] = await firstWalks("gtk4-widget-factory", 'tab "Beach"', ["bus", "peer"]);
  compareWalks("A whole walk of GTK 4's widget factory", gtk, gtkPeer, 0.5);
  await largeTable("by the agent", true);
  await largeTable("over AT-SPI", false);
} finally {
  await palpa.close();
  await display.release();
  rmSync(home, { recursive: true, force: true });
}
