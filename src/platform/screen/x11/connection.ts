import { PalpaError } from "../../../core/errors.ts";
import { MessageBuffer } from "../transport/message-buffer.ts";
import { writeBatched } from "../transport/unix-socket.ts";
import type { Setup } from "./handshake.ts";
import { OPCODE, pack, request, wordsOf } from "./wire.ts";

/** The server's answer to a request that it could not carry out. Mostly, a window has just gone. */
export class XError extends Error {}

interface Pending {
  sequence: number;
  resolve(reply: Buffer): void;
  reject(error: Error): void;
}

const [ERROR, REPLY, GENERIC_EVENT] = [0, 1, 35];
const PROPERTY_WORDS = 16_384;

const gone = (): PalpaError => new PalpaError("app_gone", "The X server has closed the connection. Open the desktop again.");

/**
 * Requests and replies of the X11 protocol. The `x11` package would not do: it keeps one cache of atoms for all
 * servers and takes the cookie from this process's environment, and palpa talks to several displays at once.
 */
export class XConnection {
  private sequence = 0;
  private readonly pending: Pending[] = [];
  private readonly atoms = new Map<string, Promise<number>>();
  private readonly extensions = new Map<string, Promise<number | undefined>>();
  private closing = false;

  constructor(
    readonly setup: Setup,
    private readonly listener: { changed?(event: Buffer): void; ended?(): void },
  ) {
    const sizeOf = (header: Buffer): number => (header[0] === REPLY || header[0] === GENERIC_EVENT ? 32 + 4 * header.readUInt32LE(4) : 32);
    const incoming = new MessageBuffer(32, sizeOf, (message) => this.receive(message));
    setup.socket.on("data", (chunk) => incoming.add(chunk));
    setup.socket.once("close", () => {
      for (const { reject } of this.pending.splice(0)) reject(gone());
      if (!this.closing) listener.ended?.();
    });
  }

  get root(): number {
    return this.setup.root;
  }

  /** Requests that have no reply. */
  send(...requests: Buffer[]): void {
    this.sequence += requests.length;
    writeBatched(this.setup.socket, Buffer.concat(requests));
  }

  ask(opcode: number, detail: number, ...body: Buffer[]): Promise<Buffer> {
    if (this.setup.socket.destroyed) return Promise.reject(gone());
    this.send(request(opcode, detail, ...body));
    return new Promise((resolve, reject) => this.pending.push({ sequence: this.sequence & 0xffff, resolve, reject }));
  }

  async sync(): Promise<void> {
    await this.ask(OPCODE.GetInputFocus, 0);
  }

  atom(name: string): Promise<number> {
    const atom = this.atoms.get(name) ?? this.askByName(OPCODE.InternAtom, name).then((reply) => reply.readUInt32LE(8));
    this.atoms.set(name, atom);
    return atom;
  }

  /** The major opcode of an extension, where the server has it. */
  extension(name: string): Promise<number | undefined> {
    const opcode =
      this.extensions.get(name) ?? this.askByName(OPCODE.QueryExtension, name).then((reply) => (reply[8] ? reply[9] : undefined));
    this.extensions.set(name, opcode);
    return opcode;
  }

  /** Empty where the window does not have it. */
  async property(window: number, name: string): Promise<Buffer> {
    const reply = await this.ask(OPCODE.GetProperty, 0, pack("44444", window, await this.atom(name), 0, 0, PROPERTY_WORDS));
    return reply.subarray(32, 32 + (reply.readUInt32LE(16) * reply.readUInt8(1)) / 8);
  }

  async numbers(window: number, name: string): Promise<number[]> {
    return wordsOf(await this.property(window, name));
  }

  close(): void {
    this.closing = true;
    this.setup.socket.destroy();
  }

  private askByName(opcode: number, name: string): Promise<Buffer> {
    return this.ask(opcode, 0, pack("22", name.length), Buffer.from(name));
  }

  private receive(message: Buffer): void {
    if (message[0] !== ERROR && message[0] !== REPLY) this.listener.changed?.(message);
    else if (this.pending[0]?.sequence === message.readUInt16LE(2)) {
      const asker = this.pending.shift();
      if (message[0] === REPLY) asker?.resolve(message);
      else asker?.reject(new XError(`X11 error ${message[1]} for request ${message[10]}`));
    }
  }
}

/** For a question about a window that may go at any moment. */
export function unlessGone<T>(answer: Promise<T>): Promise<T | undefined> {
  return answer.catch((error: unknown) => (error instanceof XError ? undefined : Promise.reject(error)));
}
