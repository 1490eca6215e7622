import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";

export const PALPA = resolve("dist/palpa.cjs");
/** A test machine may be slow, and these only bound waits that end early. */
const PATIENT = { PALPA_TIMEOUT_MS: "15000", PALPA_HANG_MS: "20000", PALPA_OPEN_TIMEOUT_MS: "80000" };

type Env = Record<string, string | undefined>;

export function folderWith(files: Record<string, string | Buffer>) {
  const cwd = mkdtempSync(join(process.env.PALPA_HOME ?? "", "a project "));
  const write = (name: string, text: string | Buffer) => {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  };
  for (const [name, text] of Object.entries(files)) write(name, text);
  return { cwd, write };
}

/** A project folder with a home of its own, in which one test runs the built CLI and the MCP server. */
export function project(files: Record<string, string | Buffer> = {}, own: Env = {}) {
  const { cwd, write } = folderWith(files);
  const env = { ...process.env, ...PATIENT, PALPA_HOME: join(cwd, ".home"), ...own };

  const start = (args: string[], more: Env = {}) => {
    const { promise, child } = promised((done) =>
      execFile(process.execPath, ["--", PALPA, ...args], { cwd, env: { ...env, ...more }, maxBuffer: 1e9 }, done),
    );
    return Object.assign(promise, { child });
  };
  const cli = (...args: string[]) => start(args);
  const json = async (...args: string[]) => JSON.parse((await cli(...args, "--json")).stdout);
  onTestFinished(async () => void (await cli("stop")));

  async function mcp(args: string[] = [], protocol: "legacy" | { pin: string } = "legacy") {
    const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode: protocol } });
    const transport = new StdioClientTransport({
      command: process.execPath,
      args: ["--", PALPA, "mcp", ...args],
      cwd,
      env: env as Record<string, string>,
    });
    await client.connect(transport);
    onTestFinished(() => client.close());
    const call = async (name: string, input = {}, options = {}) => {
      const { content, isError } = await client.callTool({ name, arguments: input }, options);
      return { text: content[0].text as string, content, isError: isError === true };
    };
    /** The text of a call that must succeed. */
    const ok = async (name: string, input = {}) => {
      const { text, isError } = await call(name, input);
      if (isError) throw new Error(text);
      return text;
    };
    return { client, transport, call, ok };
  }
  return { cwd, env, write, start, cli, json, mcp, at: (...names: string[]) => join(cwd, ...names) };
}

function promised(run: (done: (error: { code?: unknown } | null, stdout: string, stderr: string) => void) => ReturnType<typeof execFile>) {
  let child!: ReturnType<typeof execFile>;
  const promise = new Promise<{ code: unknown; stdout: string; stderr: string }>((done) => {
    child = run((error, stdout, stderr) => done({ code: error ? error.code : 0, stdout, stderr }));
  });
  return { promise, child };
}

/** Starts a server for one test, and gives the first URL that it prints. */
export async function served(command: string[], env: Env = {}, stream: "stdout" | "stderr" = "stdout"): Promise<string> {
  const [program, ...args] = command;
  const child = spawn(program, args, { env: { ...process.env, ...env } });
  onTestFinished(() => void child.kill());
  const [line] = await once(createInterface({ input: child[stream] }), "line");
  return /http:[^\s)]+/.exec(line)?.[0] ?? line;
}

export const shop = (DEFECT = "") => served([process.execPath, "examples/shop/server.mjs"], { DEFECT });
