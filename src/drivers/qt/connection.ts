import { once } from "node:events";
import { connect } from "node:net";
import type { Duplex } from "node:stream";
import * as z from "zod";
import { errnoOf, PalpaError } from "../../core/errors.ts";
import type { AppLink } from "../../core/model/driver.ts";
import { LOG_LEVELS } from "../../core/model/logs.ts";
import { JsonLinesClient } from "../../platform/json-lines.ts";

const event = z.union([
  z.object({ event: z.literal("log"), level: z.enum(LOG_LEVELS), category: z.string(), text: z.string(), time: z.number() }),
  z.object({ event: z.literal("changed") }),
  z.object({ event: z.literal("progress") }),
]);

const SCRIPT_ERROR = /\.(qml|js):\d+(:\d+)?: (\w*Error|Uncaught)\b/;

const PAGE_ERROR = /^(Uncaught|The process of a web view's page has ended)/;

/** The socket of the probe in a Qt program. Answers come in any order, since one request may wait in a dialog. */
export class ProbeConnection {
  private readonly client = new JsonLinesClient("The probe", (message) => this.handle(event.parse(message)));
  /** When the app last took a part of an input, in epoch milliseconds. */
  tookInputAt = 0;
  readonly closed: Promise<void>;
  /** Awaited before the open requests fail, so that their error can say how the app ended. */
  beforeFailing: () => Promise<unknown> = async () => {};

  constructor(
    private readonly socket: Duplex,
    private readonly link: AppLink,
  ) {
    this.client.listen(socket);
    this.closed = new Promise((resolve) => socket.on("error", () => {}).once("close", () => resolve()));
    void this.closed.then(async () => {
      await this.beforeFailing();
      this.client.end("app_gone", "The probe has stopped answering. Open the app again.");
    });
  }

  /** Undefined if no probe listens there. */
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
    return shape.parse(await this.request(method, args));
  }

  /** The probe holds back a request that `follows` until it has answered the one before. */
  protected request(method: string, args: object, follows = false): Promise<unknown> {
    return this.client.make((id) => this.socket.write(`${follows ? ">" : ""}${JSON.stringify({ ...args, id, method })}\n`));
  }

  async tell(method: string, args: object): Promise<void> {
    await this.ask(method, args, z.unknown());
  }

  close(): void {
    this.beforeFailing = async () => {};
    this.socket.destroy();
  }

  private handle(message: z.output<typeof event>): void {
    if (message.event === "progress") this.tookInputAt = Date.now();
    if (message.event === "changed") this.link.changed();
    if (message.event !== "log") return;
    const { level, category, text, time } = message;
    const isUncaught = SCRIPT_ERROR.test(text) || (category === "js" && PAGE_ERROR.test(text));
    this.link.log({
      source: "qt",
      level: isUncaught ? "error" : level,
      time,
      text: category === "default" ? text : `${category}: ${text}`,
    });
    if (isUncaught) this.link.event({ kind: "app_error", text });
  }
}
