import { type ChildProcess, spawn } from "node:child_process";
import { Socket } from "node:net";

// Its input closes when palpa ends, however palpa ends. A server drops what it has not read when a connection closes, hence the sleep.
const HELPER = 'while read -r line; do bytes=$line; done; printf "$bytes" >&3; sleep 2';

/** Bytes that are sent on a connection if palpa is killed, so that no key or button stays down. */
export class ReleaseOnExit {
  private readonly helper: ChildProcess;

  /** Node stops reading a socket that it hands to a child, so give the descriptor of one that is still in use. */
  constructor(connection: Socket | number) {
    this.helper = spawn("/bin/sh", ["-c", HELPER, "palpa-release"], {
      detached: true,
      stdio: ["pipe", "ignore", "ignore", connection],
      cwd: "/",
    });
    this.helper.on("error", () => {}).unref();
    if (this.helper.stdin instanceof Socket) this.helper.stdin.on("error", () => {}).unref();
  }

  set(bytes: Buffer): void {
    this.helper.stdin?.write(`${[...bytes].map((byte) => `\\${byte.toString(8)}`).join("")}\n`);
  }

  send(): void {
    this.helper.stdin?.end();
  }

  cancel(): void {
    this.helper.kill("SIGKILL");
  }
}
