import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import * as z from "zod";
import { type ErrorCode, PalpaError } from "../core/errors.ts";

/** What a probe may refuse a request with. */
const CODES = [
  "not_found",
  "stale",
  "hidden",
  "covered",
  "not_editable",
  "not_applied",
  "dialog_open",
  "unsupported",
  "bad_input",
  "too_large",
  "timeout",
] as const;

/** An error that is plain text is a fault of the probe itself. */
const replySchema = z.object({
  id: z.number(),
  result: z.unknown().optional(),
  error: z.union([z.string(), z.object({ code: z.enum(CODES), message: z.string(), delivered: z.boolean().optional() })]).optional(),
});

/** Matches replies, each a line of JSON on any stream, to the calls that wait for them. Replies may come in any order. */
export class JsonLinesClient {
  private readonly waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  private count = 0;
  private askedAt = 0;
  heardAt = 0;
  private failure: PalpaError | undefined;
  /** What the other side says first, unasked. */
  readonly greeting = this.reply(0);

  /** `onEvent` gets each message that has no `id`, and throws if it is malformed. */
  constructor(
    private readonly name: string,
    private readonly onEvent?: (message: unknown) => void,
  ) {
    this.greeting.catch(() => {});
  }

  get isOver(): boolean {
    return this.failure !== undefined;
  }

  /** How long a call has now been waiting without a word from the other side. */
  get silentMs(): number {
    return this.waiting.has(this.count) && this.count > 0 ? Date.now() - Math.max(this.askedAt, this.heardAt) : 0;
  }

  listen(replies: Readable): void {
    createInterface({ input: replies, crlfDelay: Number.POSITIVE_INFINITY })
      .on("line", (line) => this.receive(line))
      .on("error", () => {});
  }

  /** `send` writes the request with this number. */
  make(send: (id: number) => void): Promise<unknown> {
    if (this.failure) return Promise.reject(this.failure);
    if (this.silentMs === 0) this.askedAt = Date.now();
    const reply = this.reply(++this.count);
    send(this.count);
    return reply;
  }

  end(code: ErrorCode, message: string): void {
    this.failure ??= new PalpaError(code, message);
    for (const { reject } of this.waiting.values()) reject(this.failure);
    this.waiting.clear();
  }

  private reply(id: number): Promise<unknown> {
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }

  private receive(line: string): void {
    let reply: z.output<typeof replySchema>;
    try {
      const message = JSON.parse(line);
      if (this.onEvent && message.id === undefined) {
        this.onEvent(message);
        return;
      }
      reply = replySchema.parse(message);
    } catch {
      this.end("app_gone", `${this.name} said something that is no reply. Open the program again.`);
      return;
    }
    this.heardAt = Date.now();
    const call = this.waiting.get(reply.id);
    this.waiting.delete(reply.id);
    if (reply.error === undefined) call?.resolve(reply.result);
    else if (typeof reply.error !== "string")
      call?.reject(new PalpaError(reply.error.code, reply.error.message, { delivered: reply.error.delivered }));
    else call?.reject(new PalpaError("internal", `${this.name} failed: ${reply.error}. Try again, and report it if that stays.`));
  }
}
