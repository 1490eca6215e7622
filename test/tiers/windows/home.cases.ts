// What palpa does on Windows apart from any one toolkit.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { poll } from "../../../src/core/waiting.ts";
import { Palpa } from "../../../src/index.ts";
import { loadSettings } from "../../../src/session/settings.ts";
import { packagePath } from "../../../src/system/package.ts";
import { isRunning, launch } from "../../../src/system/processes.ts";
import { failsAfterInput, shows } from "../../contract/cases/case.ts";
import { WIDGETS } from "./qt-launch.cases.ts";

const PALPA = packagePath("dist", "palpa.js");

function folderWith(files: Record<string, string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "a prøject "));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text.replaceAll("\n", "\r\n"));
  return folder;
}

async function cli(cwd: string, ...args: string[]) {
  const { stdout } = await promisify(execFile)(process.execPath, [PALPA, ...args], { cwd, timeout: 120_000 });
  return stdout;
}

const ends = async (pid = 0) => assert.ok(await poll(20_000, () => !isRunning(pid) || undefined), `${pid} still runs`);

export const checks = {
  "the folders are Windows's own": async () => {
    const { config_file, cache_dir } = loadSettings(tmpdir(), {});
    assert.equal(config_file, join(process.env.APPDATA ?? "", "palpa", "Config", "config.yaml"));
    assert.equal(cache_dir, join(process.env.LOCALAPPDATA ?? "", "palpa", "Cache"));
  },

  "the CLI keeps an app open in its background process, and stop ends both": async () => {
    const cwd = folderWith();
    const { pid } = JSON.parse(await cli(cwd, "open", "--command", `"${WIDGETS}"`, "--json"));
    await cli(cwd, "fill", "Name", "Zoë");
    assert.match(await cli(cwd, "click", "Save"), /Saved: Zoë/);
    await cli(cwd, "screenshot", "--path", ".\\shots\\form.png");
    assert.equal(readFileSync(join(cwd, "shots", "form.png"), "latin1").slice(1, 4), "PNG");
    await cli(cwd, "stop");
    await ends(pid);
  },

  "the MCP server answers over stdio": async () => {
    const server = spawn(process.execPath, [PALPA, "mcp"]);
    const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
    const ask = async (id: number, method: string, params: object) => {
      server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\r\n`);
      return JSON.parse((await lines.next()).value).result;
    };
    await ask(1, "initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } });
    const { content } = await ask(2, "tools/call", { name: "open", arguments: { command: `"${WIDGETS}"` } });
    assert.match(content[0].text, /button "Save"/);
    server.stdin.end();
    await ends(server.pid);
  },

  "a scenario with drive letters, backslashes and CRLF runs, and leaves its report": async () => {
    const cwd = folderWith({
      "save.yaml": `steps:\n  - open: { command: '"${WIDGETS}"', cwd: 'C:\\windows' }\n  - fill: { target: Name, value: 'C:\\new\\table' }\n  - click: Save\n  - expect: { text: 'Saved: C:\\new\\table' }\n`,
    });
    assert.match(await cli(tmpdir(), "run", join(cwd, "save.yaml"), "--report-dir", join(cwd, "out")), /1 passed, 0 failed/);
    assert.match(await cli(cwd, "run", ".\\*.yaml"), /1 passed, 0 failed/);
    assert.ok(existsSync(join(cwd, "out", "report.html")));
  },

  "a batch file starts a program, with its arguments as they were given": async (palpa: Palpa) => {
    const cwd = folderWith({ "start it.cmd": `@echo off\necho %1 %2>args.txt\n"${WIDGETS}"\n` });
    const app = await palpa.open({ command: '".\\start it.cmd" "a & b" c', cwd });
    assert.equal(app.opened.driver, "qt");
    await shows(app, "Ready");
    assert.match(readFileSync(join(cwd, "args.txt"), "utf8"), /^"a & b" "?c"?/);
    await app.close();
    await ends(app.opened.pid);
  },

  "a variable replaces one of another case": async (palpa: Palpa) => {
    const app = await palpa.open({ command: "widgets", env: [`path=${dirname(WIDGETS)}`] });
    await shows(app, "Ready");
  },

  "a process ends with all that it started": async () => {
    const waits = "setInterval(() => {}, 1000)";
    const parent = await launch([
      process.execPath,
      "-e",
      `fs.writeSync(1, String(child_process.spawn(process.execPath, ["-e", "${waits}"], { detached: true, stdio: "ignore" }).pid)); ${waits}`,
    ]);
    const child = await new Promise<number>((resolve) => parent.child.stdout?.once("data", (said) => resolve(Number(said))));
    assert.ok(isRunning(child));
    await parent.stop();
    await ends(parent.pid);
    await ends(child);
  },

  "Chrome and Edge are found where they install themselves": async () => {
    const programs = folderWith();
    const palpa = new Palpa({ only: ["web"], env: { "ProgramFiles(x86)": programs, LOCALAPPDATA: programs } });
    for (const path of ["Microsoft\\Edge\\Application\\msedge.exe", "Google\\Chrome\\Application\\chrome.exe"].map((each) =>
      join(programs, each),
    )) {
      mkdirSync(dirname(path), { recursive: true });
      copyFileSync(WIDGETS, path);
      assert.ok((await palpa.reply("doctor", {})).text.includes(path), path);
    }
  },

  "a terminal runs on ConPTY": async (palpa: Palpa) => {
    // Wine gives the program of a pseudoconsole no standard handles, so it opens the console itself.
    const app = await palpa.open({ command: "cmd.exe /c cmd.exe <CON >CON", driver: "terminal" });
    await shows(app, ">");
    await app.submit({ value: "set /a 6000+789" });
    await shows(app, "6789");
    await app.submit({ value: "exit 5" });
    await app.expect({ exit_code: 5 });
  },

  "what only Linux has says unsupported": async (palpa: Palpa) => {
    await failsAfterInput(palpa.open({ driver: "desktop" }), "unsupported");
    await failsAfterInput(palpa.open({ driver: "atspi", command: `"${WIDGETS}"` }), "unsupported");
    await failsAfterInput(palpa.open({ pane: "%1" }), "unsupported");
    await failsAfterInput(palpa.open({ command: `"${WIDGETS}"`, display: "private" }), "unsupported");
    await failsAfterInput(palpa.call("diagnose", { pid: process.pid }), "unsupported");
    assert.doesNotMatch((await palpa.reply("doctor", {})).text, /apt-get|did not expect/);
  },
};
