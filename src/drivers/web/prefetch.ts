import type { NextLook } from "../../core/model/driver.ts";

/** A question to the probe, as the source of a call on it. */
export const callOf = (method: string, args: unknown[]): string => `ask("${method}", JSON.parse(${JSON.stringify(JSON.stringify(args))}))`;

/** The way to the page and back costs more than most answers, so what the core will ask next goes with the question before. */
export class Prefetch {
  private calls: string[] = [];
  private readonly replies = new Map<string, string | undefined>();

  async during<T>(next: NextLook | undefined, work: () => Promise<T>): Promise<T> {
    this.calls = next ? [...next.keys.map((key) => callOf("inspect", [key])), callOf("tree", [next.tree, undefined])] : [];
    try {
      return await work();
    } finally {
      this.calls = [];
    }
  }

  /** The reply to a call, which `send` fetches unless it came with the last one. */
  async replyTo(method: string, call: string, send: (calls: string[]) => Promise<string[]>): Promise<string | undefined> {
    const early = this.replies.get(call);
    if (this.replies.delete(call)) return early;
    const prefetched = method === "reach" || method === "settle" ? this.calls : [];
    const [reply, ...others] = await send([call, ...prefetched]);
    for (const [index, extra] of prefetched.entries()) this.replies.set(extra, others[index]);
    // They are as good as new only until this process next waits for anything.
    process.nextTick(() => this.replies.clear());
    return reply;
  }
}
