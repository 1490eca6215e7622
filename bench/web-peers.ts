// Each tool as an agent would use it: look, take a ref from what it said, act.
import assert from "node:assert/strict";
import { chmodSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { installedChromium } from "../src/drivers/web/browsers.ts";
import { FLAGS as OUR_FLAGS } from "../src/drivers/web/chromium-flags.ts";
import { runTool } from "../src/system/programs.ts";
import { env, mcpServer, type Server, scratch } from "./servers.ts";

export interface Peer {
  goto(url: string): Promise<unknown>;
  snapshot(): Promise<string>;
  click(ref: string): Promise<unknown>;
  fill(fields: [ref: string, value: string][]): Promise<unknown>;
  refOf(snapshot: string, element: string): string;
  close(): Promise<unknown>;
}

const chromium = installedChromium({ env, cwd: "." }) ?? "";
const FLAGS = ["--no-sandbox", ...OUR_FLAGS];
const installed = (path: string): string => resolve("bench/node_modules", path);

function refFinder(pattern: RegExp): Peer["refOf"] {
  return (snapshot, element) => {
    const ref = pattern.exec(snapshot.split("\n").find((line) => line.includes(element)) ?? "")?.[1];
    assert.ok(ref, `${element} is not in ${snapshot.slice(0, 500)}`);
    return ref;
  };
}

const config = join(scratch, "playwright.json");
writeFileSync(config, JSON.stringify({ browser: { browserName: "chromium", launchOptions: { executablePath: chromium, args: FLAGS } } }));
export const PLAYWRIGHT_MCP = [installed("@playwright/mcp/cli.js"), "--headless", "--isolated", "--no-sandbox", "--config", config];

export function playwrightPeer({ call, client }: Server): Peer {
  return {
    goto: (url) => call("browser_navigate", { url }),
    snapshot: () => call("browser_snapshot"),
    click: (target) => call("browser_click", { target }),
    fill: (fields) =>
      call("browser_fill_form", { fields: fields.map(([target, value]) => ({ target, value, name: target, type: "textbox" })) }),
    refOf: refFinder(/\[ref=(\w+)\]/),
    close: () => client.close(),
  };
}

export async function devtoolsPeer(): Promise<Peer> {
  const flags = [
    "--headless",
    "--isolated",
    "--no-usage-statistics",
    "--no-performance-crux",
    "--viewport=1280x720",
    `--executablePath=${chromium}`,
  ];
  const { call, client } = await mcpServer([
    installed(".bin/chrome-devtools-mcp"),
    ...flags,
    ...FLAGS.map((flag) => `--chromeArg=${flag}`),
  ]);
  const pageId = 1;
  return {
    goto: (url) => call("navigate_page", { pageId, url, timeout: 60_000 }),
    snapshot: () => call("take_snapshot", { pageId }),
    click: (uid) => call("click", { pageId, uid }),
    fill: (fields) => call("fill_form", { pageId, elements: fields.map(([uid, value]) => ({ uid, value })) }),
    refOf: refFinder(/uid=(\w+)/),
    close: () => client.close(),
  };
}

export function agentBrowserPeer(): Peer {
  // Its install script, which is not run, would only do this.
  const program = installed(`agent-browser/bin/agent-browser-linux-${process.arch}`);
  chmodSync(program, 0o755);
  const own = {
    ...env,
    AGENT_BROWSER_EXECUTABLE_PATH: chromium,
    AGENT_BROWSER_ARGS: FLAGS.join("\n"),
    AGENT_BROWSER_SOCKET_DIR: scratch,
    AGENT_BROWSER_SESSION: "bench",
  };
  const run = async (...args: string[]): Promise<string> => {
    const { ok, stdout, stderr } = await runTool(program, args, { env: own, timeoutMs: 300_000 });
    assert.ok(ok, stderr);
    return stdout;
  };
  return {
    goto: (url) => run("open", url),
    snapshot: () => run("snapshot"),
    click: (ref) => run("click", `@${ref}`),
    async fill(fields) {
      for (const [ref, value] of fields) await run("fill", `@${ref}`, value);
    },
    refOf: refFinder(/ref=(\w+)/),
    close: () => run("close"),
  };
}
