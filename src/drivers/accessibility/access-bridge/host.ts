import { PalpaError } from "../../../core/errors.ts";
import { poll, within } from "../../../core/waiting.ts";
import { JsonLinesClient } from "../../../platform/json-lines.ts";
import { packagePath } from "../../../system/package.ts";
import { type Launched, launch } from "../../../system/processes.ts";
import type { Channel } from "../jvm/remote-source.ts";

/** How long a JVM gets to announce itself to a bridge that has just started. */
const RENDEZVOUS_MS = 5000;
const RELEASE_MS = 3000;

interface BridgeProcess {
  launched: Launched;
  calls: JsonLinesClient;
}

function ask({ launched, calls }: BridgeProcess, words: unknown[]): Promise<unknown> {
  return calls.make((id) => launched.child.stdin?.write(`${JSON.stringify([id, ...words].map(String))}\n`));
}

/** The process that holds the bridge for one JVM. One that has died or is stuck is replaced at the next call. */
export class BridgeHost implements Channel {
  private running: Promise<BridgeProcess> | undefined;
  private calls: JsonLinesClient | undefined;
  private closed = false;

  constructor(
    private readonly dll: string,
    private readonly pid: number,
    /** After this long without a word, a call counts as stuck. */
    private readonly stuckMs: number,
  ) {}

  get heardAt(): number {
    return this.calls?.heardAt ?? 0;
  }

  async call(...words: unknown[]): Promise<unknown> {
    if (this.closed) throw new PalpaError("app_gone", "The program was closed. Open it again.");
    if (this.calls?.isOver || (this.calls?.silentMs ?? 0) > this.stuckMs) void this.stop(0);
    this.running ??= this.start();
    return ask(await this.running, words);
  }

  close(): Promise<void> {
    this.closed = true;
    return this.stop(RELEASE_MS);
  }

  private async start(): Promise<BridgeProcess> {
    const calls = new JsonLinesClient("The Access Bridge");
    this.calls = calls;
    const command = [process.execPath, packagePath("dist/java-bridge.js"), this.dll, String(this.pid)];
    const launched = await launch(command, { stdio: "pipe", windowsHide: true });
    const { stdin, stdout, stderr } = launched.child;
    let complaint = "";
    stdin?.on("error", () => {});
    stderr?.on("data", (chunk) => {
      complaint = `${complaint}${chunk}`.slice(0, 2000);
    });
    if (stdout) calls.listen(stdout);
    const reason = (): string => /^\w*Error.*/m.exec(complaint)?.[0].trim() ?? "no reason given";
    void launched.exited.then(() => calls.end("unsupported", `The Access Bridge ended (${reason()}). Try again, or run doctor.`));
    const running = { launched, calls };
    await poll(RENDEZVOUS_MS, async () => ((await ask(running, ["ping"]).catch(() => -1)) === 0 ? undefined : true));
    return running;
  }

  private async stop(graceMs: number): Promise<void> {
    const { running, calls } = this;
    this.running = undefined;
    this.calls = undefined;
    calls?.end("app_hung", "The program did not answer the Access Bridge. Try again when it is less busy, or close it.");
    const launched = (await running?.catch(() => undefined))?.launched;
    launched?.child.stdin?.end();
    if (launched) await within(graceMs, launched.exited);
    launched?.child.kill();
  }
}
