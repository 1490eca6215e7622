import { once } from "node:events";
import { mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer, type Server, type Socket } from "node:net";
import { join } from "node:path";

import { COMMANDS } from "../../commands/catalog.ts";
import { toPalpaError } from "../../core/errors.ts";
import { poll } from "../../core/waiting.ts";
import type { Reply } from "../../session/command.ts";
import { Session } from "../../session/session.ts";
import { Variables } from "../../system/variables.ts";
import { keepHeapSmall, onEnd } from "../lifetime.ts";
import { printedError, printedReply } from "./command-line.ts";
import { FifoServer } from "./fifo-server.ts";
import { HEARTBEAT_MS, lineOf, pidFileOf, runtimeFolder } from "./link.ts";
import { tryConnect } from "./socket.ts";
import { plainCallOf } from "./thin-calls.ts";
import { buildId, type CommandLine, type Request, type Response, STOP } from "./wire.ts";

/** The client that started this process connects at once, or never. */
const FIRST_CALL_MS = 30_000;
const STALE_LOCK_MS = 10_000;

type Send = (response: Response) => void;

/** Of two processes that start together one gets the address, also where a killed one left its socket behind. */
async function claim(server: Server, address: string): Promise<boolean> {
  const listen = (): Promise<boolean> =>
    once(server.listen(address), "listening").then(
      () => true,
      () => false,
    );
  if (process.platform === "win32") return listen();
  const lock = `${address}.lock`;
  await poll(2 * STALE_LOCK_MS, () => {
    if (Date.now() - (statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now()) > STALE_LOCK_MS)
      rmSync(lock, { recursive: true, force: true });
    return mkdirSync(lock, { recursive: true });
  });
  try {
    if (await tryConnect(address)) return false;
    rmSync(address, { force: true });
    const mask = process.umask(0o077);
    return await listen().finally(() => process.umask(mask));
  } finally {
    rmSync(lock, { recursive: true, force: true });
  }
}

const address = process.argv[2] ?? "";
const build = buildId();
/** The files that lead to this process, which go when it stops listening. */
const notes = new Set<string>();
const session = new Session(COMMANDS);
const server = createServer((socket) => serve(socket, socket));
const fifos = new FifoServer(address, serve);
let clients = 0;
let idle = setTimeout(leaveIfIdle, FIRST_CALL_MS);
keepHeapSmall();
const end = onEnd(shutDown, session.state.secrets);

function note(path: string, text: string): void {
  notes.add(path);
  writeFileSync(path, text, { mode: 0o600 });
}

async function shutDown(): Promise<void> {
  for (const path of notes) rmSync(path, { force: true });
  notes.clear();
  if (server.listening) fifos.close();
  server.close();
  await session.close();
}

function leaveIfIdle(): void {
  if (clients > 0 || session.busy) idle.refresh();
  else end();
}

function call({ command, input, variables, ...request }: Omit<Request, "build">, signal: AbortSignal, send: Send): Promise<Reply> {
  clearTimeout(idle);
  idle = setTimeout(leaveIfIdle, Math.min(request.settings.idle_ms, 2 ** 31 - 1));
  const progress = (message: string): void => send({ progress: message });
  return session.call(command, input, { ...request, frontend: "cli", variables: new Variables(variables), signal, progress });
}

async function answer(request: Request | CommandLine, signal: AbortSignal, send: Send): Promise<Response> {
  if ("argv" in request) {
    const plain = request.build === build ? plainCallOf(request, address) : undefined;
    const printed = await (plain &&
      call(plain.request, signal, send).then(
        (reply) => printedReply(reply, plain.json),
        (error: unknown) => printedError(toPalpaError(error), plain.json),
      ));
    return { printed };
  }
  if (request.build !== build || request.command === STOP) {
    const leaving = session.state.apps.all().map(({ name }) => name);
    await shutDown();
    return { leaving };
  }
  if (request.shortcut) note(join(runtimeFolder(), request.shortcut), address);
  return { reply: await call(request, signal, send) };
}

/** Answers one request. A line that its client left unfinished is none. */
function serve(requests: Socket, responses: Socket): void {
  const gone = new AbortController();
  const send: Send = (response) => void (responses.writable && responses.write(lineOf(response)));
  const heartbeat = setInterval(() => send({ alive: true }), HEARTBEAT_MS);
  let line = "";
  clients++;
  responses.on("error", () => {});
  requests
    .setEncoding("utf8")
    .on("error", () => {})
    .on("close", () => {
      clearInterval(heartbeat);
      clients--;
      idle.refresh();
      gone.abort();
      if (!server.listening && clients === 0) end();
    })
    .on("data", async (text: string) => {
      line += text;
      if (!text.endsWith("\n")) return;
      try {
        send(await answer(JSON.parse(line), gone.signal, send));
      } catch (error) {
        send({ error: toPalpaError(error).toJSON() });
      }
      requests.end();
      if (server.listening) fifos.offer();
    });
}

if (!(await claim(server, address))) process.exit(0);
note(pidFileOf(address), String(process.pid));
