import { spawn } from "node:child_process";
import { open, readdir, readlink } from "node:fs/promises";
import { machine } from "node:os";
import { findProgram } from "../../system/programs.ts";
import { type CommandOutput, outputOf } from "./ssh/commands.ts";
import type { Host } from "./ssh/host.ts";

/** A Linux machine, here or over SSH. A failure has the `code` of a system error. */
export interface Machine {
  architecture: string;
  read(path: string, offset: bigint, length: number): Promise<Buffer>;
  list(path: string): Promise<string[]>;
  link(path: string): Promise<string>;
  /** The output of `ss` for Unix sockets, whose peers /proc does not tell. */
  unixSockets(): Promise<CommandOutput>;
}

/** A program that palpa has launched on a host. */
export interface RemoteProcess {
  host: string;
  pid: number;
  machine: Machine;
}

declare module "../../core/model/driver.ts" {
  interface Driver {
    /** In place of `pid`, where the app runs on a host. */
    readonly remote?: RemoteProcess;
  }
}

export const SS_ARGUMENTS = ["-x", "-n"];
const CHUNK_BYTES = 16_384;
const MOST_NAMES = 100_000;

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
