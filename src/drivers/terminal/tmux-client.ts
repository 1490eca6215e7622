import { PalpaError } from "../../core/errors.ts";
import { type Launched, launch } from "../../system/processes.ts";
import type { Environment } from "../../system/programs.ts";

export interface TmuxListener {
  output(pane: string, data: Buffer): void;
  /** Something other than output happened to a pane, a window or the session. */
  notice(): void;
  closed(): void;
}

interface Waiter {
  /** How many commands of its line are still to be answered. */
  left: number;
  replies: string[][];
  done(replies: string[][]): void;
  failed(error: Error): void;
}

/** tmux writes control characters and backslashes in octal, and other bytes as they are. */
export function unescapeOutput(text: string): Buffer {
  return Buffer.from(
    text.replace(/\\([0-7]{3})/g, (_, octal: string) => String.fromCharCode(Number.parseInt(octal, 8))),
    "latin1",
  );
}

/** One client of tmux in control mode. It takes no part in the size of any window. */
export class TmuxClient {
  private readonly waiters: Waiter[] = [];
  private block: { id: string; ours: boolean; lines: string[] } | undefined;
  private partial = "";
  /** Resolves once tmux has answered the command that attaches, or has gone. */
  private readonly started: Promise<void>;
  private announceStart = (): void => {};

  private constructor(
    private readonly client: Launched,
    private readonly listener: TmuxListener,
  ) {
    const { stdout, stdin } = client.child;
    this.started = new Promise((resolve) => {
      this.announceStart = resolve;
    });
    stdin?.on("error", () => {});
    stdout?.setEncoding("latin1").on("data", (chunk: string) => {
      const lines = (this.partial + chunk).split("\n");
      this.partial = lines.pop() ?? "";
      for (const line of lines) this.take(line);
    });
    stdout?.once("close", () => {
      for (const waiter of this.waiters.splice(0)) waiter.failed(gone());
      this.announceStart();
      listener.closed();
    });
  }

  static async attach(tmux: string, session: string, env: Environment, listener: TmuxListener): Promise<TmuxClient> {
    // -E keeps palpa's environment out of the session, and -u says that this client takes UTF-8.
    const command = [tmux, "-u", "-C", "attach-session", "-E", "-f", "ignore-size", "-t", session];
    const client = new TmuxClient(await launch(command, { env, stdio: ["pipe", "pipe", "ignore"] }), listener);
    // tmux 3.3 may run what comes on standard input before it attaches, when it does not yet pass on a pane's output.
    await client.started;
    return client;
  }

  /** Runs commands with no output of a pane between them. `onReply` runs before any later output is delivered. */
  run(commands: string[], onReply?: (replies: string[][]) => void): Promise<string[][]> {
    const { stdin, stdout } = this.client.child;
    if (!stdout?.readable) return Promise.reject(gone());
    return new Promise((resolve, failed) => {
      const done = (replies: string[][]): void => {
        onReply?.(replies);
        resolve(replies);
      };
      this.waiters.push({ left: commands.length, replies: [], done, failed });
      stdin?.write(`${commands.join(" ; ")}\n`);
    });
  }

  async holdUntil(drained: Promise<void>): Promise<void> {
    this.client.child.stdout?.pause();
    await drained;
    this.client.child.stdout?.resume();
  }

  close(): Promise<void> {
    this.client.child.stdin?.end();
    return this.client.stop();
  }

  private take(line: string): void {
    const { block } = this;
    if (block) {
      // A pane's own text cannot end the block, since it does not know the block's time and number.
      if (line === `%end ${block.id}` || line === `%error ${block.id}`) this.finish(block, line.startsWith("%error"));
      else block.lines.push(Buffer.from(line, "latin1").toString());
    } else if (line.startsWith("%output ")) {
      const gap = line.indexOf(" ", 8);
      this.listener.output(line.slice(8, gap), unescapeOutput(line.slice(gap + 1)));
    } else if (line.startsWith("%begin ")) this.block = { id: line.slice(7), ours: line.endsWith(" 1"), lines: [] };
    else this.listener.notice();
  }

  private finish({ ours, lines }: NonNullable<TmuxClient["block"]>, failed: boolean): void {
    this.block = undefined;
    this.announceStart();
    const waiter = ours ? this.waiters[0] : undefined;
    if (!waiter) return;
    waiter.replies.push(lines);
    // After an error tmux drops the rest of the line.
    if (!failed && --waiter.left > 0) return;
    this.waiters.shift();
    if (failed) waiter.failed(new PalpaError("app_gone", `tmux says: ${lines.join(" ")}. Call apps to see its panes.`));
    else waiter.done(waiter.replies);
  }
}

const gone = (): PalpaError => new PalpaError("app_gone", "The tmux session has ended. Call apps to see what is left.");
