#!/usr/bin/env -S node --
// The `palpa` command. It hands its arguments to a background process that is running already, and loads the whole CLI only if there is
// none, or if that process hands the call back. The -- above keeps Node from taking --env-file for its own.
import { readFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { errnoOf, renderError, toPalpaError } from "../../core/errors.ts";
import { sendOverFifos } from "./fifo-client.ts";
import { answerOn, buildIdOf, isPrivate, runtimeFolder, shortcutFor } from "./link.ts";
import type { CommandLine, Printed } from "./wire.ts";

const WHOLE_CLI = "./palpa.js";
const argv = process.argv.slice(2);
let isWriting = false;

/** `process.stdout` takes milliseconds to load, so it is only for a console of Windows and for a pipe that is full. */
function print(stream: "stdout" | "stderr", text: string): void {
  let rest = Buffer.from(text);
  try {
    while (rest.length > 0 && process.platform !== "win32") rest = rest.subarray(writeSync(stream === "stdout" ? 1 : 2, rest));
  } catch (error) {
    if (errnoOf(error) !== "EAGAIN") return;
  }
  isWriting ||= rest.length > 0;
  if (rest.length > 0) process[stream].on("error", () => {}).write(rest);
}

function lastAddress(): string | undefined {
  const folder = runtimeFolder();
  try {
    return isPrivate(folder) ? readFileSync(join(folder, shortcutFor(argv, process.cwd(), process.env)), "utf8") : undefined;
  } catch {
    return undefined;
  }
}

async function served(): Promise<Printed | undefined> {
  // These never need the background process, which may be frozen, or are about that process itself.
  const isOwn =
    /^(mcp|doctor|guide|help|import|report|-V|--version|)$/.test(argv[0] ?? "") || argv.some((word) => /^(stop|-h|--help)$/.test(word));
  const address = isOwn ? undefined : lastAddress();
  if (!address) return undefined;
  const request: CommandLine = { build: buildIdOf(join(__dirname, "..")), argv, cwd: process.cwd(), env: process.env };
  const connection = sendOverFifos(address, request) ?? (await (await import("./socket.ts")).sendOverSocket(address, request));
  if (!connection) return undefined;
  const progress = (message: string): void => void ((!argv.includes("run") || process.stderr.isTTY) && print("stderr", `${message}\n`));
  try {
    return (await answerOn<{ printed?: Printed }>(connection, address, progress)).printed;
  } catch (error) {
    const failure = toPalpaError(error);
    return argv.includes("--json") ? { stdout: JSON.stringify({ error: failure }), code: 1 } : { stderr: renderError(failure), code: 1 };
  }
}

void served().then(async (printed) => {
  if (!printed) return void (await import(WHOLE_CLI));
  if (printed.stdout !== undefined) print("stdout", `${printed.stdout}\n`);
  if (printed.stderr !== undefined) print("stderr", `${printed.stderr}\n`);
  process.exitCode = printed.code;
  // Closing the event loop in order would add a tenth to the call.
  if (!isWriting) process.exit();
});
