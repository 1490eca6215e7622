import { randomUUID } from "node:crypto";
import { constants, openSync } from "node:fs";
import { createServer, Socket } from "node:net";
import { join } from "node:path";
import { PalpaError } from "../../../core/errors.ts";
import { JsonLinesClient } from "../../../platform/json-lines.ts";
import { temporaryFolder } from "../../../system/processes.ts";
import { runTool } from "../../../system/programs.ts";
import type { Channel } from "../jvm/remote-source.ts";

const encoded = (word: string | number | boolean): string => Buffer.from(String(word)).toString("base64url");

interface Pipe {
  path: string;
  socket: Promise<Socket>;
  close(): void;
}

async function fifo(path: string, readable: boolean): Promise<Pipe> {
  const { ok, stderr } = await runTool("mkfifo", ["-m", "600", path]);
  if (!ok) throw new PalpaError("denied", `No pipe to the Java agent could be made: ${stderr.trim()}. Check the temporary folder.`);
  // Opened both ways, it waits for no other end.
  const socket = new Socket({ fd: openSync(path, constants.O_RDWR | constants.O_NONBLOCK), readable, writable: !readable });
  return { path, socket: Promise.resolve(socket.on("error", () => {})), close: () => socket.destroy() };
}

function namedPipe(): Pipe {
  const path = `\\\\.\\pipe\\palpa-${randomUUID()}`;
  const server = createServer().listen(path);
  const socket = new Promise<Socket>((resolve) => server.once("connection", (first) => resolve(first.on("error", () => {}))));
  const close = (): void => {
    server.close();
    void socket.then((open) => open.destroy());
  };
  return { path, socket, close };
}

export interface AgentChannel extends Channel {
  /** What the agent is started with. */
  argument: string;
  greeting: Promise<unknown>;
}

/** Two pipes, one each way. Java 8 has no Unix sockets, and a port would be open to every user. */
export async function openPipes(): Promise<AgentChannel> {
  const { path: folder, remove } = temporaryFolder("agent");
  const [requests, replies] =
    process.platform === "win32"
      ? [namedPipe(), namedPipe()]
      : await Promise.all([fifo(join(folder, "requests"), false), fifo(join(folder, "replies"), true)]);
  const calls = new JsonLinesClient("The Java agent");
  void replies.socket.then((socket) => calls.listen(socket));
  return {
    argument: [folder, requests.path, replies.path].map(encoded).join("."),
    greeting: calls.greeting,
    get heardAt() {
      return calls.heardAt;
    },
    call: async (...words) => {
      const socket = await requests.socket;
      return calls.make((id) => socket.write(`${[id, ...words].map(encoded).join(" ")}\n`));
    },
    close: async () => {
      calls.end("app_gone", "The program was closed. Open it again.");
      requests.close();
      replies.close();
      remove();
    },
  };
}
