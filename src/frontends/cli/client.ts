import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { parse } from "node:path";
import { fromErrorData, hasCode, PalpaError } from "../../core/errors.ts";
import { poll } from "../../core/waiting.ts";
import type { Reply } from "../../session/command.ts";
import { packagePath } from "../../system/package.ts";
import { exchange, pidAt, shortcutFor, tryConnect } from "./link.ts";
import type { Answer } from "./wire.ts";
import { buildId, type Request, STOP } from "./wire.ts";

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

function ask(socket: Socket, address: string, request: Partial<Request>): Promise<Answer> {
  return exchange<Answer>(socket, address, { ...request, build: buildId() }, (message) => {
    if (process.stderr.isTTY || request.command !== "run") console.error(message);
  }).finally(() => socket.destroy());
}

/** Has the background process make a call. It is started where there is none, and replaced where it is of another build. */
export async function callInBackground(address: string, request: Omit<Request, "build">): Promise<Reply> {
  for (let attempt = 0; attempt < 3; attempt++) {
    const response = await ask(await reach(address), address, {
      ...request,
      shortcut: shortcutFor(process.argv.slice(2), request.cwd, request.env),
    });
    if ("reply" in response) return response.reply;
    if ("error" in response) throw fromErrorData(response.error);
    if (response.leaving.length > 0)
      console.error(`palpa was upgraded, so its old background process closed ${response.leaving.join(", ")}.`);
  }
  throw new PalpaError("denied", "Another version of palpa keeps taking over this folder's background process. Use --instance NAME.");
}

/** Gives the apps that were closed, and the pid if the process was frozen and had to be killed. Nothing if none ran. */
export async function stopBackground(address: string): Promise<{ closed: string[]; killed?: number } | undefined> {
  const socket = await tryConnect(address);
  if (!socket) return undefined;
  try {
    const response = await ask(socket, address, { command: STOP });
    return { closed: "leaving" in response ? response.leaving : [] };
  } catch (error) {
    // It held the connection until now, so the pid is still its own. The guards of its apps end them.
    const pid = hasCode(error, "app_hung") ? pidAt(address) : undefined;
    if (!pid) throw error;
    process.kill(pid, "SIGKILL");
    return { closed: [], killed: pid };
  }
}
