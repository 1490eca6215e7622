import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { parse } from "node:path";
import { createInterface } from "node:readline";
import { fromErrorData, PalpaError } from "../../core/errors.ts";
import { poll } from "../../core/waiting.ts";
import type { Reply } from "../../session/command.ts";
import { packagePath } from "../../system/package.ts";
import { buildId, type Request, type Response, STOP, tryConnect } from "./wire.ts";

const START_MS = 30_000;

async function reach(address: string): Promise<Socket> {
  const running = await tryConnect(address);
  if (running) return running;
  const program = packagePath("dist", "background.js");
  spawn(process.execPath, [program, address], {
    detached: true,
    stdio: "ignore",
    windowsHide: true,
    cwd: parse(process.cwd()).root,
  }).unref();
  const socket = await poll(START_MS, () => tryConnect(address));
  if (!socket) throw new PalpaError("timeout", `palpa's background process did not start. To see why, run: node ${program} ${address}`);
  return socket;
}

async function exchange(socket: Socket, request: Partial<Request>): Promise<Exclude<Response, { progress: string }>> {
  socket.write(`${JSON.stringify({ ...request, build: buildId() })}\n`);
  try {
    for await (const line of createInterface({ input: socket })) {
      const response: Response = JSON.parse(line);
      if (!("progress" in response)) return response;
      if (process.stderr.isTTY || request.command !== "run") console.error(response.progress);
    }
  } catch {
    // A connection that breaks means the same as one that closes early.
  } finally {
    socket.destroy();
  }
  throw new PalpaError("app_gone", "palpa's background process ended during the call, and its apps with it. Open the app again.");
}

/** Has the background process make a call. It is started where there is none, and replaced where it is of another build. */
export async function callInBackground(address: string, request: Omit<Request, "build">): Promise<Reply> {
  for (let attempt = 0; attempt < 3; attempt++) {
    const response = await exchange(await reach(address), request);
    if ("reply" in response) return response.reply;
    if ("error" in response) throw fromErrorData(response.error);
    if (response.leaving.length > 0)
      console.error(`palpa was upgraded, so its old background process closed ${response.leaving.join(", ")}.`);
  }
  throw new PalpaError("denied", "Another version of palpa keeps taking over this folder's background process. Use --instance NAME.");
}

/** Gives the apps that were closed, or nothing where no background process ran. */
export async function stopBackground(address: string): Promise<string[] | undefined> {
  const socket = await tryConnect(address);
  const response = socket && (await exchange(socket, { command: STOP }));
  return response && "leaving" in response ? response.leaving : undefined;
}
