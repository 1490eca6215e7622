import { closeSync, constants, openSync, readSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { setImmediate as nextTurn } from "node:timers/promises";
import { ReadStream } from "node:tty";
import type * as NodePty from "@lydell/node-pty";
import { errnoOf } from "../../core/errors.ts";
import { pause, within } from "../../core/waiting.ts";
import type { OpenRequest } from "../../platform/driver-module.ts";
import { endProcessTree, guard, isRunning } from "../../system/processes.ts";
import { batchCommandLine } from "../../system/programs.ts";
import { type Channel, endingOf, type Receiver, type Size } from "./channel.ts";
import { withoutKeepingNodeAlive } from "./event-loop.ts";
import { endJobs } from "./jobs.ts";
import { closeOnExec, groupsInSession, LINUX } from "./kernel.ts";
import { QUICK_ESCAPE } from "./keys.ts";

interface Native {
  fork(
    file: string,
    args: string[],
    env: string[],
    cwd: string,
    columns: number,
    rows: number,
    uid: number,
    gid: number,
    utf8: boolean,
    helper: string,
    onExit: (code: number, signal: number) => void,
  ): { fd: number; pid: number; pty: string };
  resize(fd: number, columns: number, rows: number): void;
}

type Program = Pick<OpenRequest, "cwd" | "env"> & { command: [string, ...string[]] };

const nodePty = (): typeof NodePty => createRequire(import.meta.url)("@lydell/node-pty");
// No public interface of the package, which is why its version is pinned.
const nativePty = (): Native =>
  createRequire(createRequire(import.meta.url).resolve("@lydell/node-pty"))("./requireBinary.js").requireBinary("pty.node");
/** A job that outlives the program may write on, and must not keep its end from being told. */
const LAST_BYTES = 1 << 20;

function environmentFor({ env, cwd }: Program): Record<string, string> {
  const { TMUX, TMUX_PANE, COLUMNS, LINES, ...rest } = env;
  // With no locale at all, programs would take the terminal for ASCII.
  const locale = env.LC_ALL || env.LC_CTYPE || env.LANG ? {} : { LANG: "C.UTF-8" };
  const all = { ...locale, ...QUICK_ESCAPE, ...rest, PWD: cwd, TERM: "xterm-256color" };
  return Object.fromEntries(Object.entries(all).filter((entry): entry is [string, string] => entry[1] !== undefined));
}

/**
 * node-pty's own stream loses the last output of a program that exits fast, and blocks while a program does not read.
 * So this takes only the pty from it, holds the program's side open, and reads to the end itself.
 */
function linuxPty(program: Program, { width, height }: Size, receiver: Receiver): Channel {
  const native = nativePty();
  const [file, ...args] = program.command;
  const env = Object.entries(environmentFor(program)).map(([name, value]) => `${name}=${value}`);
  let open = true;
  let hasExited = false;
  let announce = (): void => {};
  const exited = new Promise<void>((resolve) => {
    announce = resolve;
  });
  const onExit = (code: number, signal: number): void => {
    hasExited = true;
    readRest();
    announce();
    // With no job left, the session's number may be given to another.
    if (groupsInSession(pid).length === 0) callOff();
    receiver.ended(endingOf(code, signal));
  };
  const { fd, pid, pty } = withoutKeepingNodeAlive(() =>
    native.fork(file, args, env, program.cwd, width, height, -1, -1, true, "", onExit),
  );
  closeOnExec(fd);
  const tty = openSync(pty, constants.O_RDWR | constants.O_NOCTTY);
  const callOff = guard({ group: pid, session: pid });
  const stream = new ReadStream(fd).on("error", () => {});
  stream.on("data", (data: Buffer) => {
    if (receiver.output(data)) return;
    stream.pause();
    void receiver.drained().then(() => stream.resume());
  });

  function readRest(): void {
    // Reading what the stream holds hands it to the listener above.
    while (open && stream.readableLength > 0) stream.read();
    for (let left = LAST_BYTES; open && left > 0; ) {
      const buffer = Buffer.allocUnsafe(4096);
      const count = attempt(() => readSync(fd, buffer));
      if (!count) return;
      receiver.output(buffer.subarray(0, count));
      left -= count;
    }
  }

  return {
    pid,
    tty,
    mirrored: false,
    async write(text, signal) {
      for (let rest = Buffer.from(text); open && rest.length > 0; ) {
        const count = attempt(() => writeSync(fd, rest));
        rest = rest.subarray(count);
        if (rest.length > 0) await (count > 0 ? nextTurn() : pause(2, signal));
      }
    },
    resize: async (size) => (open ? native.resize(fd, size.width, size.height) : undefined),
    flush: async () => readRest(),
    async close() {
      if (!open) return;
      // Long after the program's end, its number may be another's.
      if (!(hasExited && isRunning(pid))) await endJobs(pid);
      await within(1500, exited);
      open = false;
      callOff();
      closeSync(tty);
      stream.destroy();
    },
  };
}

/** 0 where it would have to wait, or the other side has gone. */
function attempt(transfer: () => number): number {
  try {
    return transfer();
  } catch (error) {
    if (errnoOf(error) === "EAGAIN" || errnoOf(error) === "EIO") return 0;
    throw error;
  }
}

interface ConPtyAgent {
  _pty: number;
  _ptyNative: { kill(pty: number): void };
  _inSocket: { destroy(): void };
  _conoutSocketWorker: { dispose(): void };
}

/** What node-pty's `kill` does, without its killing of pids, which may be other processes' once the program has ended. */
function releaseConPty(pty: NodePty.IPty): void {
  const agent: ConPtyAgent | undefined = Reflect.get(pty, "_agent");
  agent?._ptyNative.kill(agent._pty);
  agent?._inSocket.destroy();
  agent?._conoutSocketWorker.dispose();
}

/** ConPTY on Windows, and a plain pty on macOS. */
function portablePty(program: Program, { width, height }: Size, receiver: Receiver): Channel {
  const [file, ...args] = program.command;
  const batch = batchCommandLine(file, args);
  const options = { cols: width, rows: height, cwd: program.cwd, env: environmentFor(program) };
  const pty = withoutKeepingNodeAlive(() => nodePty().spawn(batch ? (process.env.COMSPEC ?? "cmd.exe") : file, batch ?? args, options));
  let running = true;
  const exited = new Promise<void>((resolve) =>
    pty.onExit(({ exitCode, signal }) => {
      running = false;
      receiver.ended(endingOf(exitCode, signal));
      resolve();
    }),
  );
  const callOff = guard({ group: pty.pid });
  pty.onData((text) => {
    if (receiver.output(Buffer.from(text))) return;
    pty.pause();
    void receiver.drained().then(() => pty.resume());
  });
  return {
    pid: pty.pid,
    mirrored: false,
    write: async (text) => (running ? pty.write(text) : undefined),
    resize: async (size) => (running ? pty.resize(size.width, size.height) : undefined),
    flush: async () => {},
    async close() {
      if (running) await endProcessTree(pty.pid, exited, callOff);
      callOff();
      releaseConPty(pty);
    },
  };
}

export const openPty: typeof linuxPty = LINUX ? linuxPty : portablePty;
