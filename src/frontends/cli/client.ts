import { spawn } from "node:child_process";

import { parse } from "node:path";
import { fromErrorData, hasCode, PalpaError } from "../../core/errors.ts";
import { poll } from "../../core/waiting.ts";
import type { Reply } from "../../session/command.ts";
import { packagePath } from "../../system/package.ts";
import { answerOn, type Connection, pidAt, shortcutFor } from "./link.ts";
import { sendOverSocket } from "./socket.ts";
import { type Answer, buildId, type Request, STOP } from "./wire.ts";

const START_MS = 30_000;

const send = (address: string, request: Partial<Request>): Promise<Connection | undefined> =>
  sendOverSocket(address, { ...request, build: buildId() });

async function startAndSend(address: string, request: Partial<Request>): Promise<Connection> {
  const running = await send(address, request);
  if (running) return running;
  const program = packagePath("dist", "background.js");
  spawn(process.execPath, [program, address], {
    detached: true,
    stdio: "ignore",
    windowsHide: true,
    cwd: parse(process.cwd()).root,
  }).unref();
  const connection = await poll(START_MS, () => send(address, request));
  if (!connection) throw new PalpaError("timeout", `palpa's background process did not start. To see why, run: node ${program} ${address}`);
  return connection;
}

/** Has the background process make a call. It is started where there is none, and replaced where it is of another build. */
export async function callInBackground(address: string, request: Omit<Request, "build">): Promise<Reply> {
  const shortcut = shortcutFor(process.argv.slice(2), request.cwd, request.env);
  const progress = (message: string): void => void ((process.stderr.isTTY || request.command !== "run") && console.error(message));
  for (let attempt = 0; attempt < 3; attempt++) {
    const response = await answerOn<Answer>(await startAndSend(address, { ...request, shortcut }), address, progress);
    if ("reply" in response) return response.reply;
    if ("error" in response) throw fromErrorData(response.error);
    if (response.leaving.length > 0)
      console.error(`palpa was upgraded, so its old background process closed ${response.leaving.join(", ")}.`);
  }
  throw new PalpaError("denied", "Another version of palpa keeps taking over this folder's background process. Use --instance NAME.");
}

/** Gives the apps that were closed, and the pid if the process was frozen and had to be killed. Nothing if none ran. */
export async function stopBackground(address: string): Promise<{ closed: string[]; killed?: number } | undefined> {
  const connection = await send(address, { command: STOP });
  if (!connection) return undefined;
  try {
    const response = await answerOn<Answer>(connection, address, console.error);
    return { closed: "leaving" in response ? response.leaving : [] };
  } catch (error) {
    // It held the connection until now, so the pid is still its own. The guards of its apps end them.
    const pid = hasCode(error, "app_hung") ? pidAt(address) : undefined;
    if (!pid) throw error;
    process.kill(pid, "SIGKILL");
    return { closed: [], killed: pid };
  }
}
