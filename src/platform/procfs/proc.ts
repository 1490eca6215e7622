import { spawn } from "node:child_process";
import { open, readdir, readlink } from "node:fs/promises";
import { machine } from "node:os";
import { errnoOf } from "../../core/errors.ts";
import { findProgram } from "../../system/programs.ts";
import { type CommandOutput, outputOf } from "../machine/ssh/commands.ts";
import type { Host } from "../machine/ssh/host.ts";

/** A Linux machine, here or over SSH. A failure has the `code` of a system error. */
export interface Machine {
  architecture: string;
  read(path: string, offset: bigint, length: number): Promise<Buffer>;
  list(path: string): Promise<string[]>;
  link(path: string): Promise<string>;
  /** The output of `ss` for Unix sockets, whose peers /proc does not tell. */
  unixSockets(): Promise<CommandOutput>;
}

const SS_ARGUMENTS = ["-x", "-n"];
const CHUNK_BYTES = 16_384;
const MOST_NAMES = 100_000;
const MOST_TEXT_BYTES = 4 * 1024 * 1024;
/** Well under the number of files that a process may have open. */
const AT_ONCE = 64;

async function readHere(path: string, offset: bigint, length: number): Promise<Buffer> {
  const file = await open(path);
  try {
    const chunks: Buffer[] = [];
    for (let got = 0; got < length; ) {
      const size = Math.min(CHUNK_BYTES, length - got);
      const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(size), 0, size, Number(offset) + got);
      if (bytesRead === 0) break;
      chunks.push(buffer.subarray(0, bytesRead));
      got += bytesRead;
    }
    return Buffer.concat(chunks);
  } finally {
    await file.close();
  }
}

export function thisMachine(): Machine {
  const ss = (): string => findProgram("ss", { PATH: `${process.env.PATH}:/usr/sbin:/sbin` }) ?? "ss";
  return {
    architecture: machine(),
    read: readHere,
    list: (path) => readdir(path),
    link: (path) => readlink(path),
    unixSockets: () => outputOf(spawn(ss(), SS_ARGUMENTS, { stdio: ["ignore", "pipe", "pipe"] }), "ss", "start", 10_000),
  };
}

export async function machineOf(host: Host): Promise<Machine> {
  const [sftp, uname] = await Promise.all([host.sftp(), host.run("uname", ["-m"])]);
  return {
    architecture: uname.stdout.trim().split("\n").at(-1) ?? "",
    read: (path, offset, length) => sftp.read(path, offset, length),
    list: async (path) => (await sftp.list(path, MOST_NAMES)).map(({ name }) => name),
    link: (path) => sftp.readlink(path),
    unixSockets: () => host.run("ss", SS_ARGUMENTS),
  };
}

export const HIDDEN = Symbol("hidden by permissions");

/** One look at /proc. A process may end at any moment, so what is gone is nothing, and no error. */
export class Proc {
  private readonly waiting: (() => void)[] = [];
  private running = 0;

  constructor(readonly machine: Machine) {}

  /** Tells what is hidden from what is gone. */
  guardedText(path: string): Promise<string | typeof HIDDEN | undefined> {
    return this.attempt(async () => (await this.machine.read(`/proc/${path}`, 0n, MOST_TEXT_BYTES)).toString());
  }

  async text(path: string): Promise<string> {
    return visible(await this.guardedText(path)) ?? "";
  }

  async numbersIn(path: string): Promise<number[]> {
    const names = visible(await this.attempt(() => this.machine.list(`/proc/${path}`))) ?? [];
    return names
      .filter((name) => /^\d+$/.test(name))
      .map(Number)
      .sort((a, b) => a - b);
  }

  async link(path: string): Promise<string | undefined> {
    return visible(await this.attempt(() => this.machine.link(`/proc/${path}`)));
  }

  /** A few words of a process's memory. They are only compared with thread ids, and never shown. */
  async words(task: string, address: bigint, count: number): Promise<number[]> {
    const bytes = visible(await this.attempt(() => this.machine.read(`/proc/${task}/mem`, address, 4 * count)));
    return bytes ? Array.from({ length: bytes.length >> 2 }, (_, index) => bytes.readUInt32LE(4 * index)) : [];
  }

  private async attempt<T>(work: () => Promise<T>): Promise<T | typeof HIDDEN | undefined> {
    if (this.running >= AT_ONCE) await new Promise<void>((resolve) => this.waiting.push(resolve));
    else this.running++;
    try {
      return await work();
    } catch (error) {
      const code = errnoOf(error) ?? "";
      if (!/^E[A-Z]+$/.test(code)) throw error;
      return code === "EACCES" || code === "EPERM" ? HIDDEN : undefined;
    } finally {
      const next = this.waiting.pop();
      if (next) next();
      else this.running--;
    }
  }
}

function visible<T>(value: T | typeof HIDDEN | undefined): T | undefined {
  return value === HIDDEN ? undefined : value;
}
