import type { ChildProcess } from "node:child_process";
import { Socket } from "node:net";
import { PalpaError } from "../../../core/errors.ts";
import { type Attributes, type Field, packet, REPLY, REQUEST, SftpReply, STATUS } from "./sftp-wire.ts";

const VERSION = 3;
const FOR_READING = 1;
const CHUNK_BYTES = 32_768;
const LONGEST_PACKET = 1 << 20;

/** The server's refusal of one request. Its `code` is that of the same failure on this machine. */
export class SftpError extends Error {
  readonly code: string;

  constructor(readonly status: number) {
    super(`SFTP status ${status}`);
    this.code = status === STATUS.missing ? "ENOENT" : status === STATUS.denied ? "EACCES" : "EIO";
  }
}

/** The channel has ended, which a new connection may mend. */
export class ChannelClosed extends Error {}

const unlessAtEnd = (error: unknown): undefined => {
  if (!(error instanceof SftpError && error.status === STATUS.end)) throw error;
};

/** A read-only SFTP client on the pipes of `ssh -s … sftp`. Requests are pipelined. */
export class Sftp {
  closed = false;
  private readonly pending = new Map<number, { resolve(reply: SftpReply): void; reject(error: Error): void }>();
  private lastId = VERSION;
  private unread: Buffer = Buffer.alloc(0);

  private constructor(
    private readonly child: ChildProcess,
    private readonly timeoutMs: number,
  ) {
    child.stdout?.on("data", (chunk: Buffer) => this.receive(chunk));
    child.stdin?.on("error", () => {});
    child.once("exit", () => this.close()).once("error", () => this.close());
    // The timer of a request keeps Node alive, and an idle channel does not.
    child.unref();
    for (const stream of child.stdio) if (stream instanceof Socket) stream.unref();
  }

  static async over(child: ChildProcess, timeoutMs: number): Promise<Sftp> {
    const sftp = new Sftp(child, timeoutMs);
    // The greeting and its answer have the version where other packets have an id.
    await sftp.exchange(VERSION, packet(REQUEST.init, VERSION));
    return sftp;
  }

  async lstat(path: string): Promise<Attributes> {
    return (await this.ask(REQUEST.lstat, path)).attributes();
  }

  async realpath(path: string): Promise<string> {
    return (await this.ask(REQUEST.realpath, path)).names()[0]?.name ?? "";
  }

  async readlink(path: string): Promise<string> {
    return (await this.ask(REQUEST.readlink, path)).names()[0]?.name ?? "";
  }

  /** Up to `length` bytes. Files of /proc claim to be empty, so only the server says where one ends. */
  read(path: string, offset: bigint, length: number): Promise<Buffer> {
    return this.withHandle(this.ask(REQUEST.open, path, FOR_READING, 0), async (handle) => {
      const chunks: Buffer[] = [];
      for (let got = 0; got < length; ) {
        const reply = await this.ask(REQUEST.read, handle, offset + BigInt(got), Math.min(CHUNK_BYTES, length - got)).catch(unlessAtEnd);
        const chunk = reply?.data();
        if (!chunk?.length) break;
        chunks.push(chunk);
        got += chunk.length;
      }
      return Buffer.concat(chunks).subarray(0, length);
    });
  }

  /** It stops once it has more than `most`. */
  list(path: string, most: number): Promise<(Attributes & { name: string })[]> {
    return this.withHandle(this.ask(REQUEST.opendir, path), async (handle) => {
      const entries: (Attributes & { name: string })[] = [];
      while (entries.length <= most) {
        const names = (await this.ask(REQUEST.readdir, handle).catch(unlessAtEnd))?.names();
        if (!names?.length) break;
        entries.push(...names.filter(({ name }) => name !== "." && name !== ".."));
      }
      return entries;
    });
  }

  close(reason: Error = new ChannelClosed()): void {
    this.closed = true;
    this.child.kill("SIGKILL");
    for (const stream of this.child.stdio) stream?.destroy();
    for (const { reject } of this.pending.values()) reject(reason);
  }

  private async withHandle<T>(opening: Promise<SftpReply>, work: (handle: Buffer) => Promise<T>): Promise<T> {
    const handle = (await opening).data();
    return work(handle).finally(() => void this.ask(REQUEST.close, handle).catch(() => {}));
  }

  private async ask(type: number, ...fields: Field[]): Promise<SftpReply> {
    const id = ++this.lastId;
    const reply = await this.exchange(id, packet(type, id, ...fields));
    const status = reply.type === REPLY.status ? reply.number() : STATUS.ok;
    if (status !== STATUS.ok) throw new SftpError(status);
    return reply;
  }

  /** One request that hangs holds up all that follow, so a timeout ends the channel. */
  private exchange(id: number, request: Buffer): Promise<SftpReply> {
    if (this.closed) return Promise.reject(new ChannelClosed());
    const giveUp = (): void =>
      this.close(new PalpaError("timeout", "The host did not answer over SFTP in time. Try again, or raise its timeout_ms."));
    const timer = setTimeout(giveUp, this.timeoutMs);
    this.child.stdin?.write(request);
    return new Promise<SftpReply>((resolve, reject) => this.pending.set(id, { resolve, reject })).finally(() => {
      clearTimeout(timer);
      this.pending.delete(id);
    });
  }

  private receive(chunk: Buffer): void {
    this.unread = Buffer.concat([this.unread, chunk]);
    while (this.unread.length >= 4) {
      const end = 4 + this.unread.readUInt32BE(0);
      if (end < 9 || end > LONGEST_PACKET) {
        this.close(new PalpaError("unsupported", "The host's answer is no SFTP. Keep the account's login scripts from printing anything."));
        return;
      }
      if (this.unread.length < end) return;
      const reply = new SftpReply(this.unread.subarray(4, end));
      this.unread = this.unread.subarray(end);
      this.pending.get(reply.number())?.resolve(reply);
    }
  }
}
