import assert from "node:assert/strict";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { atMost, compare, inTurns, median, timed } from "./measure.ts";
import { servePages } from "./pages.ts";
import { mcpServer, PALPA_MCP } from "./servers.ts";
import { agentBrowserPeer, devtoolsPeer, type Peer, PLAYWRIGHT_MCP, playwrightPeer } from "./web-peers.ts";

const site = await servePages();
const starts: Record<string, number[]> = { palpa: [], peer: [] };
for (let round = 0; round < 7; round++) {
  for (const [name, args] of Object.entries({ palpa: PALPA_MCP, peer: PLAYWRIGHT_MCP })) {
    const startedAt = performance.now();
    const { client } = await mcpServer(args);
    await client.listTools();
    starts[name]?.push(performance.now() - startedAt);
    await client.close();
  }
}

const [palpa, playwright] = [await mcpServer(PALPA_MCP), await mcpServer(PLAYWRIGHT_MCP)];
const peers: Record<string, Peer> = {
  "@playwright/mcp": playwrightPeer(playwright),
  "chrome-devtools-mcp": await devtoolsPeer(),
  "agent-browser": agentBrowserPeer(),
};
const best = (figures: Record<string, number>): [string, number] =>
  Object.entries(figures)
    .filter(([name]) => name !== "palpa")
    .sort((a, b) => a[1] - b[1])[0] ?? ["no peer", Number.NaN];
const against = (work: string, figures: Record<string, number>, ratio: number, unit?: string): void =>
  compare(work, figures.palpa ?? Number.NaN, ...best(figures), ratio, unit);
const forPeers = <T>(make: (peer: Peer, name: string) => T): Record<string, T> =>
  Object.fromEntries(Object.entries(peers).map(([name, peer]) => [name, make(peer, name)]));
const goto = (path: string): Promise<string> => palpa.call("browser", { action: "goto", value: site + path });

async function clicks(path: string, rounds: number): Promise<Record<string, number>> {
  const target = /button "Increase" (@e\d+)/.exec(await goto(path))?.[1];
  const seen: Record<string, string> = {};
  for (const [name, peer] of Object.entries(peers)) seen[name] = await peer.goto(site + path).then(peer.snapshot);
  let count = 0;
  return inTurns(rounds, {
    palpa: async () => assert.match(await palpa.call("act", { action: "click", target }), new RegExp(`"Count ${++count}"`)),
    ...forPeers((peer, name) => async () => {
      await peer.click(peer.refOf(seen[name] ?? "", 'button "Increase"'));
      seen[name] = await peer.snapshot();
      assert.ok(seen[name]?.includes(`Count ${count}`));
    }),
  });
}

/** Each round is on a page that was just loaded, and not looked at. A peer that fails is left out. */
async function firstSnapshots(path: string, rounds: number): Promise<{ ms: Record<string, number>; tokens: Record<string, number> }> {
  const own: Pick<Peer, "goto" | "snapshot"> = {
    // A navigation's reply holds a snapshot already, so the page is drawn anew behind palpa's back.
    goto: () =>
      goto(path)
        .then(() =>
          palpa.call("invoke", {
            script: "document.body.innerHTML += ''; document.body.hidden = true; setTimeout(() => { document.body.hidden = false }, 500)",
          }),
        )
        .then(() => new Promise((done) => setTimeout(done, 3000))),
    snapshot: () => palpa.call("snapshot"),
  };
  const times: Record<string, number[]> = {};
  const tokens: Record<string, number> = {};
  for (let round = 0; round < rounds; round++) {
    for (const [name, tool] of Object.entries({ palpa: own, ...peers })) {
      let text = "";
      const ms = await tool
        .goto(site + path)
        .then(() => timed(async () => (text = await tool.snapshot())))
        .catch(() => Number.NaN);
      if (!text.includes("Customer 2")) continue;
      times[name] = [...(times[name] ?? []), ms];
      tokens[name] ??= countTokens(text);
    }
  }
  return { ms: Object.fromEntries(Object.entries(times).map(([name, each]) => [name, median(each)])), tokens };
}

try {
  atMost("The tool list", countTokens(JSON.stringify((await palpa.client.listTools()).tools)), 3500, "tokens");
  compare("From start to the tool list", median(starts.palpa ?? []), "@playwright/mcp", median(starts.peer ?? []), 0.6);
  await palpa.call("open", { url: `${site}/login` });
  against("Click and learn what changed, small page", await clicks("/small", 31), 1);
  atMost("palpa's own memory with one page open", palpa.megabytes("VmRSS"), 200, "MB");

  const steps =
    "[{ fill: { target: User, value: ada } }, { fill: { target: Password, value: hunter22 } }, { click: Sign in }, { expect: { text: Welcome back } }]";
  const logins = await inTurns(9, {
    palpa: () => goto("/login").then(() => palpa.call("run", { steps })),
    ...forPeers((peer) => async () => {
      const form = await peer.goto(`${site}/login`).then(peer.snapshot);
      await peer.fill([
        [peer.refOf(form, 'textbox "User'), "ada"],
        [peer.refOf(form, 'textbox "Password'), "hunter22"],
      ]);
      await peer.click(peer.refOf(form, 'button "Sign in"'));
      for (let looks = 0; !(await peer.snapshot()).includes("Welcome back"); looks++) assert.ok(looks < 20);
    }),
  });
  against("Log in and verify, in 2 calls", logins, 0.8);
  against("Click and learn what changed, 1,000 rows", await clicks("/1000", 7), 0.04);

  const thousand = await firstSnapshots("/1000", 3);
  against("First snapshot of 1,000 rows", thousand.ms, 0.1);
  atMost("The same, in tokens", thousand.tokens.palpa ?? Number.NaN, 2500, "tokens");
  let rows = "";
  const read = await inTurns(5, {
    palpa: async () => (rows = await palpa.call("read", { target: "table", limit: 1000 })),
    ...forPeers((peer) => peer.snapshot),
  });
  assert.ok(rows.includes("Customer 1000"));
  against("Read all 1,000 rows", read, 1 / 3);
  against("The same, in tokens", { ...thousand.tokens, palpa: countTokens(rows) }, 0.5, "tokens");

  const large = await firstSnapshots("/10000", 1);
  against("First snapshot of 10,000 rows", large.ms, 0.1);
  atMost("The same, in tokens", large.tokens.palpa ?? Number.NaN, 2500, "tokens");
  const finds = await inTurns(3, {
    palpa: async () => assert.match(await palpa.call("find", { target: 'row ~"Customer 9876"' }), /^1 match/),
    "@playwright/mcp": async () => assert.match(await playwright.call("browser_find", { text: "Customer 9876" }), /9876/),
  });
  against("Find one row of 10,000", finds, 0.1);
} finally {
  await Promise.allSettled([palpa.client.close(), ...Object.values(peers).map((peer) => peer.close())]);
}
