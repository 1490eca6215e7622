import assert from "node:assert/strict";
import { runTool } from "../src/system/programs.ts";
import { atMost, compare, inTurns } from "./measure.ts";
import { env, mcpServer, PALPA_MCP } from "./servers.ts";

const tmux = async (...args: string[]): Promise<string> => (await runTool("tmux", args, { env })).stdout;
const palpa = await mcpServer(PALPA_MCP);
try {
  await palpa.call("open", { command: "bash --norc" });
  await tmux("new-session", "-d", "-s", "peer", "bash --norc");
  let typed = "";
  const pressed = await inTurns(61, {
    async palpa() {
      typed += "x";
      assert.ok((await palpa.call("act", { action: "press", value: "x" })).includes(typed));
    },
    tmux: () => tmux("send-keys", "-t", "peer", "x").then(() => tmux("capture-pane", "-p", "-t", "peer")),
  });
  compare("Press a key and read the screen", pressed.palpa, "tmux send-keys, capture-pane", pressed.tmux, 0.5);

  await palpa.call("open", {
    command: "sh -c 'yes a line of output that is fifty characters long... | head -c 100000000; echo; echo END'",
  });
  await palpa.call("expect", { exit_code: 0, timeout_ms: 45_000 });
  assert.match(await palpa.call("snapshot"), /END$/);
  atMost("palpa's highest memory through 100 MB of output", palpa.megabytes("VmHWM"), 300, "MB");
} finally {
  await Promise.all([palpa.client.close(), tmux("kill-server")]);
}
