import type { EventEmitter } from "node:events";
import { createConnection, type Socket } from "node:net";
import dbus from "@homebridge/dbus-native";
import { PalpaError } from "../../../core/errors.ts";
import { encodeCall, type MethodCall } from "./call-encoder.ts";

interface DbusReply {
  replySerial?: number;
  errorName?: string;
  body?: unknown[];
}

interface Wire extends EventEmitter {
  message(message: MethodCall & { serial: number }): void;
}

/** The errors that say nothing about the object that was asked. */
const UNANSWERED = /\.(NoReply|Timeout|TimedOut|LimitsExceeded|NoMemory)$/;

export const NO_AUTO_START = 2;
export const DAEMON = { destination: "org.freedesktop.DBus", path: "/org/freedesktop/DBus", interface: "org.freedesktop.DBus" };

/** The first Unix socket that a D-Bus address names. */
export function socketIn(address: string): string | undefined {
  const [, kind, value = ""] = /(?:^|;)unix:(?:[^;]*,)?(path|abstract)=([^,;]+)/.exec(address) ?? [];
  const bytes = Buffer.from(value).toString("latin1");
  const unescaped = bytes.replace(/%([0-9a-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
  return kind && (kind === "abstract" ? "\0" : "") + Buffer.from(unescaped, "latin1").toString();
}

/** A D-Bus connection on which any number of calls are under way at once. */
export class DbusConnection {
  private readonly waiting = new Map<number, { resolve(body: unknown[] | undefined): void; reject(error: Error): void }>();
  private readonly wire: Wire;
  private unsent: Buffer[] = [];
  private serial = 0;
  private closed = false;
  /** When the last call was answered. */
  heardAt = 0;

  private constructor(private readonly socket: Socket) {
    // The package's types leave this function out.
    const { createConnection: speakOn } = dbus as unknown as { createConnection(options: object): Wire };
    this.wire = speakOn({ stream: socket, authMethods: ["EXTERNAL"] });
    this.wire.on("error", () => this.close());
    socket.on("close", () => this.close());
    this.wire.on("message", ({ replySerial = 0, errorName, body = [] }: DbusReply) => {
      if (replySerial) this.heardAt = Date.now();
      // The bus also says NoReply for a program that has just left it.
      if (UNANSWERED.test(errorName ?? "") && !/disconnected/.test(String(body[0])))
        this.waiting
          .get(replySerial)
          ?.reject(new PalpaError("timeout", "The program did not answer over the accessibility bus. Try again when it is less busy."));
      else this.waiting.get(replySerial)?.resolve(errorName ? undefined : body);
      this.waiting.delete(replySerial);
    });
  }

  static async toBus(address: string): Promise<DbusConnection | undefined> {
    const path = socketIn(address);
    const connection = path === undefined ? undefined : new DbusConnection(createConnection(path));
    if (await connection?.call({ ...DAEMON, member: "Hello" }).catch(() => undefined)) return connection;
    connection?.close();
    return undefined;
  }

  /** The reply's values, or nothing where it is an error: the object has gone, or lacks that interface. */
  call(call: MethodCall): Promise<unknown[] | undefined> {
    if (this.closed) return Promise.reject(lost());
    const serial = ++this.serial;
    return new Promise((resolve, reject) => {
      // The library holds the first call back until it has logged in.
      if (this.heardAt === 0) this.wire.message({ ...call, serial });
      else if (this.unsent.push(encodeCall(call, serial)) === 1) process.nextTick(() => this.flush());
      this.waiting.set(serial, { resolve, reject });
    });
  }

  private flush(): void {
    if (!this.closed) this.socket.write(Buffer.concat(this.unsent));
    this.unsent = [];
  }

  close(): void {
    this.closed = true;
    this.socket.destroy();
    for (const { reject } of this.waiting.values()) reject(lost());
    this.waiting.clear();
  }
}

export function lost(): PalpaError {
  return new PalpaError("app_gone", "The program has left the accessibility bus. Open it again.");
}
