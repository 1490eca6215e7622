import { type ChildProcess, spawn } from "node:child_process";
import { Socket } from "node:net";

// Its input closes when palpa ends, however palpa ends. A server drops what it has not read when a connection closes, hence the sleep.
const EXECUTOR = 'while read -r line; do will=$line; done; printf "$will" >&3; sleep 2';

/** Bytes that are sent on a connection if palpa is killed, so that no key or button stays down. */
export class LastWill {
  private readonly executor: ChildProcess;

  /** Node stops reading a socket that it hands to a child, so give the descriptor of one that is still in use. */
  constructor(connection: Socket | number) {
    this.executor = spawn("/bin/sh", ["-c", EXECUTOR, "palpa-will"], {
      detached: true,
      stdio: ["pipe", "ignore", "ignore", connection],
      cwd: "/",
    });
    this.executor.on("error", () => {}).unref();
    if (this.executor.stdin instanceof Socket) this.executor.stdin.on("error", () => {}).unref();
  }

  set(bytes: Buffer): void {
    this.executor.stdin?.write(`${[...bytes].map((byte) => `\\${byte.toString(8)}`).join("")}\n`);
  }

  execute(): void {
    this.executor.stdin?.end();
  }

  revoke(): void {
    this.executor.kill("SIGKILL");
  }
}
