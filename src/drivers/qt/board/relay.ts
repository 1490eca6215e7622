// The other end of `palpa-relay`. Its source, probes/qt/board/relay.c, describes what the two say.

import type { ChildProcess } from "node:child_process";
import { createInterface } from "node:readline";
import { Duplex } from "node:stream";
import { PalpaError } from "../../../core/errors.ts";
import type { AppLink, ExitStatus } from "../../../core/model/driver.ts";
import { within } from "../../../core/waiting.ts";
import { linuxSignal } from "../../../platform/procfs/signals.ts";

const HEARTBEAT_MS = 500;
const LEAST_SILENCE_MS = 2500;
/** The relay gives the program a second before it kills it. */
const STOP_MS = 4000;

const gone = (): PalpaError => new PalpaError("app_gone", "The program on the board has ended, or its link has dropped. Open it again.");

export class Relay {
  /** Leads to the probe. */
  readonly channel = new Duplex({ read() {}, write: (data, _, done) => done(void this.ssh.stdin?.write(data)) });
  /** The process in which the probe was reached, or the reason why it will not be. */
  readonly started: Promise<number | PalpaError>;
  readonly ended: Promise<ExitStatus>;
  crashRecords = "";
  private tellStart = (_: number | PalpaError): void => {};
  private tellEnd = (_: ExitStatus): void => {};
  private readonly closed: Promise<unknown>;
  private readonly questions = new Map<number, { resolve(data: Buffer): void; reject(error: Error): void }>();
  private asked = 0;
  private heardAt = Date.now();
  private state: "starting" | "running" | "ended" | "lost" = "starting";

  /** A silence that nears `hangMs` counts as a lost link. */
  constructor(
    private readonly ssh: ChildProcess,
    private readonly link: AppLink,
    hangMs: number,
  ) {
    this.started = new Promise((resolve) => {
      this.tellStart = resolve;
    });
    this.ended = new Promise((resolve) => {
      this.tellEnd = resolve;
    });
    ssh.stdin?.on("error", () => {});
    const [output, errors] = [ssh.stdout ?? Duplex.from([]), ssh.stderr ?? Duplex.from([])];
    output.on("data", () => {
      this.heardAt = Date.now();
    });
    createInterface({ input: output }).on("line", (line) => this.receive(line));
    createInterface({ input: errors }).on("line", (text) => link.log({ source: "stderr", level: "warning", text }));
    this.closed = new Promise((resolve) => ssh.once("close", resolve).once("error", resolve)).then(() => this.end({ lost: true }));
    this.beat(Math.max(LEAST_SILENCE_MS, hangMs - 3 * HEARTBEAT_MS));
  }

  /** Reads a file, a directory or a link of the board's /proc. */
  ask(kind: "f" | "d" | "l", path: string, offset = 0n, length = 0): Promise<Buffer> {
    if (this.state !== "running") return Promise.reject(gone());
    const id = ++this.asked;
    this.ssh.stdin?.write(`?${id} ${kind} ${offset} ${length} ${path}\n`);
    return new Promise((resolve, reject) => this.questions.set(id, { resolve, reject }));
  }

  /** The relay ends the program at the end of its input, and exits once nothing of it runs. */
  async stop(): Promise<void> {
    this.ssh.stdin?.end();
    if (this.state !== "lost") await within(STOP_MS, this.closed);
    this.ssh.kill("SIGKILL");
    for (const stream of this.ssh.stdio) stream?.destroy();
  }

  private beat(silenceMs: number): void {
    let checkedAt = Date.now();
    const timer = setInterval(() => {
      // While palpa itself was held up, it could hear nothing.
      if (Date.now() - checkedAt > 3 * HEARTBEAT_MS) this.heardAt = Date.now();
      checkedAt = Date.now();
      if (this.state === "running" && Date.now() - this.heardAt > silenceMs) this.end({ lost: true });
      else this.ssh.stdin?.write("\n");
    }, HEARTBEAT_MS).unref();
    void this.ended.then(() => clearInterval(timer));
  }

  private receive(line: string): void {
    if (this.state === "starting" && line === "palpa-relay") this.state = "running";
    else if (this.state === "running") this.handle(line[0], line.slice(1));
  }

  private handle(kind: string | undefined, text: string): void {
    if (kind === "{") this.channel.push(`{${text}\n`);
    else if (kind === "a") this.answer(text);
    else if (kind === "o") this.link.log({ source: "stdout", level: "info", text });
    else if (kind === "e") this.link.log({ source: "stderr", level: "warning", text });
    else if (kind === "r") this.tellStart(Number(text));
    else if (kind === "p") this.tellStart(new PalpaError("missing_dependency", text.replace(/Set qt_kit.*/, "Build a probe for its Qt.")));
    else if (kind === "c") this.crashRecords += `${text}\n`;
    else if (kind === "x") this.end({ exit_code: Number(text) });
    else if (kind === "s") this.end({ signal: linuxSignal(Number(text)) });
    else if (kind === "u") this.end({});
  }

  private answer(text: string): void {
    const [id, result = ""] = text.split(" ");
    const question = this.questions.get(Number(id));
    this.questions.delete(Number(id));
    if (result.startsWith("E")) question?.reject(Object.assign(new Error(result), { code: result }));
    else question?.resolve(Buffer.from(result, "hex"));
  }

  private end(status: ExitStatus): void {
    if (this.state === "ended" || this.state === "lost") return;
    this.state = status.lost ? "lost" : "ended";
    for (const { reject } of this.questions.values()) reject(gone());
    this.tellEnd(status);
    this.tellStart(gone());
  }
}
