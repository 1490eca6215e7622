import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

/** Where the benchmark's servers keep their files. */
export const scratch = mkdtempSync(join(tmpdir(), "palpa-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export const env = {
  ...process.env,
  PALPA_HOME: scratch,
  TMUX_TMPDIR: scratch,
  AGENT_BROWSER_NO_VERSION_CHECK: "1",
  CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1",
} as Record<string, string>;

export const PALPA_MCP = [resolve("dist/palpa.js"), "mcp"];

export interface Server {
  client: Client;
  /** The text of a call that must succeed, and match `expected`. */
  call(name: string, input?: Record<string, unknown>, expected?: RegExp): Promise<string>;
  /** Of the server's own process, now or at its highest. */
  megabytes(field: "VmRSS" | "VmHWM"): number;
}

export async function mcpServer(args: string[], own: NodeJS.ProcessEnv = {}): Promise<Server> {
  const client = new Client({ name: "bench", version: "1" });
  const transport = new StdioClientTransport({
    command: process.execPath,
    args,
    env: { ...env, ...own } as Record<string, string>,
    cwd: scratch,
    stderr: "ignore",
    maxBufferSize: 2 ** 28,
  });
  await client.connect(transport);
  return {
    client,
    async call(name, input = {}, expected = /./) {
      const { content, isError } = await client.callTool({ name, arguments: input }, { timeout: 300_000 });
      const text = content.map((part) => (part.type === "text" ? part.text : "")).join("\n");
      assert.ok(!isError && expected.test(text), text);
      return text;
    },
    megabytes: (field) => Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${transport.pid}/status`, "utf8"))?.[1]) / 1024,
  };
}
