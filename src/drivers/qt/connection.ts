import { once } from "node:events";
import { connect, type Socket } from "node:net";
import * as z from "zod";
import { errnoOf, PalpaError } from "../../core/errors.ts";
import type { AppLink } from "../../core/model/driver.ts";
import { LOG_LEVELS } from "../../core/model/logs.ts";

const CODES = [
  "not_found",
  "stale",
  "hidden",
  "not_editable",
  "not_applied",
  "dialog_open",
  "unsupported",
  "bad_input",
  "too_large",
] as const;

const message = z.union([
  z.object({ id: z.number(), error: z.object({ code: z.enum(CODES), message: z.string() }) }),
  z.object({ id: z.number(), result: z.unknown() }),
  z.object({ event: z.literal("log"), level: z.enum(LOG_LEVELS), category: z.string(), text: z.string(), time: z.number() }),
  z.object({ event: z.literal("changed") }),
]);

const SCRIPT_ERROR = /\.(qml|js):\d+(:\d+)?: (\w*Error|Uncaught)\b/;

/** One JSON object a line, each way. Answers come in any order, since one request may wait in a dialog. */
export class ProbeConnection {
  private readonly waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  private lastId = 0;
  private partial: string[] = [];
  readonly closed: Promise<void>;
  /** Waited for before the open questions fail, so that their error can say how the app ended. */
  beforeFailing: () => Promise<unknown> = async () => {};

  private constructor(
    private readonly socket: Socket,
    private readonly link: AppLink,
  ) {
    socket.setEncoding("utf8").on("data", (chunk: string) => this.receive(chunk));
    this.closed = new Promise((resolve) => socket.on("error", () => {}).once("close", () => resolve()));
    void this.closed.then(() => this.failAll());
  }

  /** Nothing where no probe listens there. */
  static async to(address: string, link: AppLink): Promise<ProbeConnection | undefined> {
    const socket = connect(address);
    try {
      await once(socket, "connect");
      return new ProbeConnection(socket, link);
    } catch (error) {
      if (errnoOf(error) === "EACCES" || errnoOf(error) === "EPERM")
        throw new PalpaError("denied", "The program belongs to another user, and its probe answers only that one. Run palpa as that user.");
      return undefined;
    }
  }

  async ask<T>(method: string, args: object, shape: z.ZodType<T>): Promise<T> {
    const id = ++this.lastId;
    const answer = new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
    if (this.socket.destroyed) void this.failAll();
    else this.socket.write(`${JSON.stringify({ ...args, id, method })}\n`);
    return shape.parse(await answer);
  }

  async tell(method: string, args: object): Promise<void> {
    await this.ask(method, args, z.unknown());
  }

  close(): void {
    this.beforeFailing = async () => {};
    this.socket.destroy();
  }

  private async failAll(): Promise<void> {
    await this.beforeFailing();
    for (const { reject } of this.waiting.values())
      reject(new PalpaError("app_gone", "The probe has stopped answering. Open the app again."));
    this.waiting.clear();
  }

  private receive(chunk: string): void {
    const [first = "", ...rest] = chunk.split("\n");
    this.partial.push(first);
    for (const next of rest) {
      const line = this.partial.join("");
      this.partial = [next];
      try {
        this.handle(message.parse(JSON.parse(line)));
      } catch {
        this.socket.destroy();
      }
    }
  }

  private handle(said: z.output<typeof message>): void {
    if ("id" in said) {
      const asker = this.waiting.get(said.id);
      this.waiting.delete(said.id);
      if ("error" in said) asker?.reject(new PalpaError(said.error.code, said.error.message));
      else asker?.resolve(said.result);
    } else if (said.event === "changed") this.link.changed();
    else {
      const { level, category, text, time } = said;
      const isUncaught = SCRIPT_ERROR.test(text);
      this.link.log({
        source: "qt",
        level: isUncaught ? "error" : level,
        time,
        text: category === "default" ? text : `${category}: ${text}`,
      });
      if (isUncaught) this.link.event({ kind: "app_error", text });
    }
  }
}
