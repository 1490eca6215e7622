import { once } from "node:events";
import { mkdirSync, rmSync, statSync } from "node:fs";
import { createServer, type Server, type Socket } from "node:net";
import { createInterface } from "node:readline";
import { COMMANDS } from "../../commands/catalog.ts";
import { toPalpaError } from "../../core/errors.ts";
import { poll } from "../../core/waiting.ts";
import { Session } from "../../session/session.ts";
import { Variables } from "../../system/variables.ts";
import { keepHeapSmall, onEnd } from "../lifetime.ts";
import { buildId, type Request, type Response, STOP, tryConnect } from "./wire.ts";

/** The client that started this process connects at once, or never. */
const FIRST_CALL_MS = 30_000;
const STALE_LOCK_MS = 10_000;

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

const build = buildId();
const session = new Session(COMMANDS);
const server = createServer(serve);
let clients = 0;
let idle = setTimeout(leaveIfIdle, FIRST_CALL_MS);
keepHeapSmall();
const end = onEnd(async () => {
  server.close();
  await session.close();
});

function leaveIfIdle(): void {
  if (clients > 0 || session.busy) idle.refresh();
  else end();
}

async function answer(
  { command, input, variables, ...request }: Request,
  signal: AbortSignal,
  send: (response: Response) => void,
): Promise<void> {
  if (request.build !== build || command === STOP) {
    const names = session.state.apps.all().map(({ name }) => name);
    server.close();
    await session.close();
    return send({ leaving: names });
  }
  clearTimeout(idle);
  idle = setTimeout(leaveIfIdle, Math.min(request.settings.idle_ms, 2 ** 31 - 1));
  const caller = {
    ...request,
    frontend: "cli" as const,
    variables: new Variables(variables),
    signal,
    progress: (progress: string) => send({ progress }),
  };
  send({ reply: await session.call(command, input, caller) });
}

function serve(socket: Socket): void {
  const gone = new AbortController();
  const send = (response: Response): void => void (socket.writable && socket.write(`${JSON.stringify(response)}\n`));
  clients++;
  socket
    .on("error", () => {})
    .on("close", () => {
      clients--;
      idle.refresh();
      gone.abort();
      if (!server.listening && clients === 0) end();
    });
  createInterface({ input: socket })
    .on("error", () => {})
    .once("line", async (line) => {
      try {
        await answer(JSON.parse(line), gone.signal, send);
      } catch (error) {
        send({ error: toPalpaError(error).toJSON() });
      }
      socket.end();
    });
}

if (!(await claim(server, process.argv[2] ?? ""))) process.exit(0);
