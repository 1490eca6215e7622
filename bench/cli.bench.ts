// The CLI against a bare Node and against agent-browser's CLI: every figure is whole commands, as a shell would run them.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { runTool } from "../src/system/programs.ts";
import { compare, inTurns } from "./measure.ts";
import { servePages } from "./pages.ts";
import { env } from "./servers.ts";
import { agentBrowserPeer } from "./web-peers.ts";

// With this set, every Node spends most of its start on certificates, which would hide the difference.
delete env.NODE_EXTRA_CA_CERTS;

async function run(program: string, ...args: string[]): Promise<string> {
  const { ok, stdout, stderr } = await runTool(program, args, { env, timeoutMs: 60_000 });
  assert.ok(ok, stderr);
  return stdout;
}

const palpa = (...args: string[]): Promise<string> => run(resolve("dist/palpa.cjs"), ...args);
const site = await servePages();
const peer = agentBrowserPeer();

try {
  await Promise.all([palpa("open", `${site}/small`), peer.goto(`${site}/small`)]);
  const call = await inTurns(50, {
    node: () => run("node", "-e", "0"),
    logs: () => palpa("logs"),
    snapshot: async () => assert.match(await palpa("snapshot"), /Increase/),
    peer: async () => assert.match(await peer.snapshot(), /Increase/),
  });
  compare("A call that asks the app nothing (`logs`)", call.logs, "`node -e 0`", call.node, 1.2);
  compare("A snapshot of a small page", call.snapshot, "`node -e 0`", call.node, 1.2);
  compare("The same", call.snapshot, "agent-browser", call.peer, 1);

  const job = await inTurns(7, {
    async palpa() {
      await palpa("browser", "goto", `${site}/login`);
      await palpa("fill", "User", "ada");
      await palpa("fill", "Password", "correct horse");
      assert.match(await palpa("click", "Sign in"), /Welcome back/);
    },
    async peer() {
      await peer.goto(`${site}/login`);
      const page = await peer.snapshot();
      await peer.fill([
        [peer.refOf(page, 'textbox "User"'), "ada"],
        [peer.refOf(page, 'textbox "Password"'), "correct horse"],
      ]);
      await peer.click(peer.refOf(page, 'button "Sign in"'));
      // The peer's click does not wait for the next page.
      for (let looks = 1; !/Welcome back/.test(await peer.snapshot()); looks++) assert.ok(looks < 50);
    },
  });
  compare("Log in and verify, a command for each step", job.palpa, "agent-browser", job.peer, 1);
} finally {
  await Promise.all([palpa("stop"), peer.close()]);
}
