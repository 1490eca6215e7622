import type { Socket } from "node:net";
import { PalpaError } from "../../../core/errors.ts";
import { MessageBuffer } from "../transport/message-buffer.ts";
import { desktopGone, dial, writeBatched } from "../transport/unix-socket.ts";
import { sendWithDescriptor } from "./syscalls.ts";
import { type Argument, HEADER_BYTES, message, WaylandEvent } from "./wire.ts";

export type Handler = (event: WaylandEvent) => void;

interface Global {
  name: number;
  interface: string;
  version: number;
}

const DISPLAY = { id: 1, sync: 0, getRegistry: 1, error: 0, deleteId: 1 };
const REGISTRY = { bind: 0, global: 0 };

/** A Wayland client: objects, their events, and the globals that the compositor offers. */
export class WaylandConnection {
  readonly globals = new Map<number, Global>();
  private readonly handlers = new Map<number, Handler>();
  private readonly bound = new Map<number, number>();
  private readonly freeIds: number[] = [];
  private readonly waiting = new Set<(error: Error) => void>();
  private lastId = DISPLAY.id;
  private failure: PalpaError | undefined;
  private readonly registry: number;

  private constructor(readonly socket: Socket) {
    const receive = (event: WaylandEvent): void => this.handlers.get(event.object)?.(event);
    const incoming = new MessageBuffer(
      HEADER_BYTES,
      (header) => header.readUInt16LE(6),
      (bytes) => receive(new WaylandEvent(bytes)),
    );
    socket.on("data", (chunk) => incoming.add(chunk));
    socket.once("close", () => {
      this.failure ??= desktopGone();
      for (const reject of this.waiting) reject(this.failure);
    });
    this.listen(DISPLAY.id, (event) => this.onDisplayEvent(event));
    this.registry = this.create((event) => {
      const name = event.number();
      if (event.opcode === REGISTRY.global) this.globals.set(name, { name, interface: event.text(), version: event.number() });
      else this.globals.delete(name);
    });
    this.send(DISPLAY.id, DISPLAY.getRegistry, this.registry);
  }

  static async open(path: string): Promise<WaylandConnection> {
    const connection = new WaylandConnection(await dial(path, "WAYLAND_DISPLAY and XDG_RUNTIME_DIR"));
    await connection.sync();
    return connection;
  }

  /** An id for a new object. The compositor wants ids in order, so send its request before making the next. */
  create(handler?: Handler): number {
    const id = this.freeIds.pop() ?? ++this.lastId;
    if (handler) this.listen(id, handler);
    return id;
  }

  listen(id: number, handler: Handler): void {
    this.handlers.set(id, handler);
  }

  send(object: number, opcode: number, ...args: Argument[]): void {
    writeBatched(this.socket, message(object, opcode, ...args));
  }

  /** The request is made only once all others have left, which keeps its new id in order. */
  async sendWith(descriptor: number, request: () => Buffer): Promise<void> {
    while (this.socket.writableLength > 0 && !this.socket.destroyed) await this.sync();
    if (this.socket.destroyed) throw this.failure ?? desktopGone();
    sendWithDescriptor(this.socket, request(), descriptor);
  }

  /** A promise that also ends with the connection. */
  expecting<T>(start: (resolve: (value: T) => void, reject: (error: Error) => void) => void): Promise<T> {
    let cancel: (error: Error) => void = () => {};
    return new Promise<T>((resolve, reject) => {
      if (this.failure) throw this.failure;
      cancel = reject;
      this.waiting.add(reject);
      start(resolve, reject);
    }).finally(() => this.waiting.delete(cancel));
  }

  sync(): Promise<void> {
    return this.expecting((resolve) => {
      const callback = this.create(() => resolve());
      this.send(DISPLAY.id, DISPLAY.sync, callback);
    });
  }

  offered(name: string): Global[] {
    return [...this.globals.values()].filter((global) => global.interface === name);
  }

  /** The one object for a global. The version and the handler count only the first time. */
  bind(wanted: Global | string, version: number, handler?: Handler): number {
    const global = typeof wanted === "string" ? this.offered(wanted)[0] : wanted;
    if (!global) throw new PalpaError("unsupported", `The compositor does not offer ${wanted} to this program. Run doctor.`);
    const known = this.bound.get(global.name);
    if (known !== undefined) return known;
    const id = this.create(handler);
    this.bound.set(global.name, id);
    this.send(this.registry, REGISTRY.bind, global.name, global.interface, Math.min(version, global.version), id);
    return id;
  }

  close(): void {
    this.socket.destroy();
  }

  private onDisplayEvent(event: WaylandEvent): void {
    const id = event.number();
    if (event.opcode === DISPLAY.deleteId) {
      this.handlers.delete(id);
      this.freeIds.push(id);
    } else {
      const [code, text] = [event.number(), event.text()];
      this.failure = new PalpaError("unsupported", `The compositor refused a request: ${text} (${code}). Open the desktop again.`);
      this.close();
    }
  }
}
