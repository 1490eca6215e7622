import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { OFFSCREEN, startBoard } from "../test/qt/board.ts";
import { slowLink } from "../test/support/slow-link.ts";
import { atMost, inTurns } from "./measure.ts";
import { mcpServer, PALPA_MCP } from "./servers.ts";

const ROUND_TRIP_MS = 20;
const PROGRAMS = { form: "./widgets", crowd: "./widgets --crowd 7000" };

/** What the link really adds, since its timers fire a little late. */
async function measuredRoundTrip(): Promise<number> {
  const echo = createServer((socket) => socket.pipe(socket)).listen(0, "127.0.0.1");
  await once(echo, "listening");
  using slow = await slowLink((echo.address() as AddressInfo).port, ROUND_TRIP_MS);
  const socket = connect(slow.port, "127.0.0.1");
  const { ping } = await inTurns(31, { ping: () => socket.write("?") && once(socket, "data") });
  echo.close();
  return ping;
}

const roundTripMs = await measuredRoundTrip();
console.log(`A round trip takes ${roundTripMs.toFixed(1)} ms.`);
const board = await startBoard();
const link = await slowLink(board.profile.port, ROUND_TRIP_MS);
const programs = Object.fromEntries(Object.entries(PROGRAMS).map(([name, command]) => [name, board.program(command)]));
const PALPA_CONFIG = board.config({ os: "linux", programs, ...board.through(link.port) });
const { call, client } = await mcpServer(PALPA_MCP, { PALPA_CONFIG });

const saveButtons: Record<string, string | undefined> = {};
for (const [name, command] of Object.entries(PROGRAMS)) {
  link.traffic.bytesSent = 0;
  const far = await call("open", { host: "board", command: name, as: `far ${name}` });
  const near = await call("open", { command, cwd: board.at(""), env: [OFFSCREEN], as: `near ${name}` });
  [saveButtons[`far ${name}`], saveButtons[`near ${name}`]] = [far, near].map((text) => /button "Save" (@e\d+)/.exec(text)?.[1]);
}
const sentBySecondOpen = link.traffic.bytesSent;

async function measure(work: string, program: string, most: number, run: (app: string, turn: number) => Promise<unknown>): Promise<void> {
  let [farTurn, nearTurn] = [0, 0];
  const ms = await inTurns(31, { far: () => run(`far ${program}`, farTurn++), near: () => run(`near ${program}`, nearTurn++) });
  const trips = (ms.far - ms.near) / roundTripMs;
  console.log(
    `| ${work} | ${ms.near.toFixed(0)} ms | ${ms.far.toFixed(0)} ms | ${trips.toFixed(1)} | ${most} | ${trips <= most ? "met" : "**missed**"} |`,
  );
}

const act = (app: string, action: string, target?: string, value?: string) => call("act", { app, action, target, value }, /^done/);
await measure("A snapshot of a form", "form", 2, (app) => call("snapshot", { app }, /Save/));
await measure("A snapshot of 7,000 widgets", "crowd", 2, (app) => call("snapshot", { app }, /Item 1\b/));
await measure("A click by name", "form", 4, (app) => act(app, "click", "Save"));
await measure("A click by ref", "form", 4, (app) => act(app, "click", saveButtons[app]));
await measure("A click among 7,000 widgets", "crowd", 4, (app) => act(app, "click", "id=w1"));
await measure("A fill", "form", 4, (app, turn) => act(app, "fill", "Name", `Ada ${turn}`));
await measure("A choice in a combo box", "form", 4, (app, turn) => act(app, "select", "Colour", turn % 2 ? "Red" : "Blue"));
await measure("A swipe", "form", 4, (app, turn) => act(app, "swipe", "Volume", turn % 2 ? "left" : "right"));
await measure("A drag to an element", "form", 4, (app) => call("act", { app, action: "drag", target: "Name", to: "Notes" }, /^done/));
atMost("Sent by a second open, the login included", sentBySecondOpen / 1000, 14, "kB");
await client.close();
link[Symbol.dispose]();
await board.stop();
