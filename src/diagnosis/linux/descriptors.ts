import { warningsOf } from "../../platform/machine/ssh/commands.ts";
import type { Proc } from "../../platform/procfs/proc.ts";
import { groupBy } from "../model/diagnosis.ts";
import type { WaitCause } from "./futexes.ts";
import type { ProcTask } from "./tasks.ts";

interface OpenFile {
  pid: number;
  descriptor: number;
  target?: string;
}

const [READ_ONLY, WRITE_ONLY, ACCESS_BITS] = [0, 1, 3];
/** `1: -> FLOCK ADVISORY WRITE 4711 08:01:1234 0 EOF`. A waiter has the arrow, and the number of the lock in its way. */
const LOCK = /^(\d+):\s+(->\s+)?(\w+)\s+\w+\s+\w+\s+(-?\d+)\s+([\da-f]+:[\da-f]+:(\d+))\s/gm;

const processes = (files: OpenFile[]): WaitCause["on"] => [...new Set(files.map(({ pid }) => pid))].map((pid) => ({ pid }));

/** The waits on pipes, sockets and file locks. The lists that these need are read once, and only if some thread has such a wait. */
export class Descriptors {
  private index: Promise<Map<string | undefined, OpenFile[]>> | undefined;
  private locks: Promise<string> | undefined;
  private unixPeers: Promise<Map<string, string>> | undefined;

  /** With `only`, the other end is looked for in those processes alone, so there may be more. */
  constructor(
    private readonly proc: Proc,
    private readonly warnings: string[],
    private readonly only?: number[],
  ) {}

  async streamCause({ pid, call, sleepsIn, handlesSignals }: ProcTask): Promise<WaitCause | undefined> {
    const descriptor = Number(call?.args[0]);
    const target = (await this.proc.link(`${pid}/fd/${descriptor}`)) ?? "";
    const socket = /^socket:\[(\d+)\]$/.exec(target)?.[1];
    const isFifo = target.startsWith("/") && /pipe|fifo/.test(sleepsIn ?? "");
    if (!socket && !isFifo && !target.startsWith("pipe:")) return undefined;
    const reading = call?.name === "read";
    const holders = socket ? await this.holdersOf(`socket:[${await this.peerOf(pid, socket)}]`) : await this.otherEnds(target, reading);
    // An idle server keeps its own FIFO open for writing, so as not to read an end between clients.
    const ends = isFifo && reading ? holders.filter((holder) => holder.pid !== pid) : holders;
    // Anyone may yet open a FIFO, and a signal's handler may write to its own process.
    const doubtful = this.only !== undefined || isFifo || (reading && handlesSignals && ends.some((end) => end.pid === pid));
    const evidence = `${call?.name} on descriptor ${descriptor}, ${target}`;
    return { kind: socket ? "socket" : "pipe", on: processes(ends), basis: "inferred", evidence, doubtful };
  }

  /** Anyone may read the list of locks, so this works for a hidden thread too, provided that it is its process's only one. */
  async lockCause({ pid, call }: ProcTask): Promise<WaitCause | undefined> {
    this.locks ??= this.proc.text("locks");
    const locks = [...(await this.locks).matchAll(LOCK)].map(([, id, waits, type, owner, file, inode]) => ({
      id,
      waits,
      type,
      pid: Number(owner),
      file,
      inode,
    }));
    const path = call && `${pid}/fd/${call.args[0]}`;
    const inode = path && /^ino:\s*(\d+)/m.exec(await this.proc.text(path.replace("/fd/", "/fdinfo/")))?.[1];
    // An open file description's lock has no pid.
    const wanted = locks.find((lock) => lock.waits && (inode ? lock.inode === inode && [pid, -1].includes(lock.pid) : lock.pid === pid));
    const held = wanted && locks.find(({ id, waits }) => id === wanted.id && !waits);
    if (!held) return undefined;
    const target = path && (await this.proc.link(path));
    const evidence = `${held.type} lock on ${target ?? `inode ${held.file}`}`;
    if (held.pid > 0 && (await this.proc.text(`${held.pid}/stat`)))
      return { kind: "file_lock", on: [{ pid: held.pid }], basis: "observed", evidence };
    // Such a lock lives on in whoever inherited the descriptor.
    const holders = await this.where(await this.holdersOf(target), (info) => info.includes("lock:") && info.includes(` ${held.file} `));
    return { kind: "file_lock", on: processes(holders), basis: "inferred", evidence, doubtful: this.only !== undefined };
  }

  private async otherEnds(pipe: string, reading: boolean): Promise<OpenFile[]> {
    const accessOf = (info: string): number => Number.parseInt(/^flags:\s*(\d+)/m.exec(info)?.[1] ?? "", 8) & ACCESS_BITS;
    return this.where(await this.holdersOf(pipe), (info) => info !== "" && accessOf(info) !== (reading ? READ_ONLY : WRITE_ONLY));
  }

  private async where(files: OpenFile[], test: (fdinfo: string) => boolean): Promise<OpenFile[]> {
    const infos = await Promise.all(files.map(({ pid, descriptor }) => this.proc.text(`${pid}/fdinfo/${descriptor}`)));
    return files.filter((_, index) => test(infos[index] ?? ""));
  }

  private async holdersOf(target: string | undefined): Promise<OpenFile[]> {
    this.index ??= this.readIndex();
    return (target && (await this.index).get(target)) || [];
  }

  private async readIndex(): Promise<Map<string | undefined, OpenFile[]>> {
    const { proc } = this;
    const filesOf = async (pid: number): Promise<OpenFile[]> =>
      Promise.all(
        (await proc.numbersIn(`${pid}/fd`)).map(async (descriptor) => ({
          pid,
          descriptor,
          target: await proc.link(`${pid}/fd/${descriptor}`),
        })),
      );
    return groupBy((await Promise.all((this.only ?? (await proc.numbersIn(""))).map(filesOf))).flat(), ({ target }) => target);
  }

  /** The inode of the other end, where that is on this machine. */
  private async peerOf(pid: number, socket: string): Promise<string | undefined> {
    const tables = await Promise.all(["tcp", "tcp6"].map((table) => this.proc.text(`${pid}/net/${table}`)));
    const rows = tables.flatMap((table) => table.split("\n").map((line) => line.trim().split(/\s+/)));
    const [, local, remote] = rows.find((row) => row[9] === socket) ?? [];
    if (local) return rows.find((row) => row[1] === remote && row[2] === local)?.[9];
    this.unixPeers ??= this.proc.machine.unixSockets().then((output) => {
      if (output.code !== 0)
        this.warnings.push(`The peers of Unix sockets are unknown, since they need ss (iproute2). ${warningsOf(output).join(" ")}`);
      return new Map([...output.stdout.matchAll(/ (\d+) +\S+ +(\d+) *$/gm)].map(([, own = "", peer = ""]) => [own, peer]));
    });
    return (await this.unixPeers).get(socket);
  }
}
