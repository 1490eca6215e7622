import { constants, lstatSync, openSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { Socket } from "node:net";
import type Koffi from "koffi";
import { fifosOf, offerAt } from "./fifo-client.ts";

let mkfifo: ((path: string, mode: number) => number) | undefined;

function makeFifo(path: string): boolean {
  mkfifo ??= (createRequire(import.meta.url)("koffi") as typeof Koffi).load(null).func("int mkfifo(const char *path, unsigned int mode)");
  return mkfifo(path, 0o600) === 0;
}

function remove(name: string): void {
  for (const path of Object.values(fifosOf(name))) rmSync(path, { force: true });
}

/** The background process's side of `fifo-client.ts`. It keeps at most one pair on offer. */
export class FifoServer {
  private readonly names = new Set<string>();
  private count = 0;
  private isOffering = false;

  constructor(
    private readonly address: string,
    private readonly serve: (requests: Socket, responses: Socket) => void,
  ) {}

  offer(): void {
    if (this.isOffering || process.platform !== "linux") return;
    if (this.count === 0) this.removeLeftovers();
    const name = `${this.address}.${process.pid}-${this.count++}`;
    const paths = fifosOf(name);
    if (!makeFifo(paths.requests) || !makeFifo(paths.responses)) {
      remove(name);
      return;
    }
    this.names.add(name);
    const requests = new Socket({ fd: openSync(paths.requests, constants.O_RDONLY | constants.O_NONBLOCK), writable: false });
    const responses = new Socket({ fd: openSync(paths.responses, constants.O_RDWR), readable: false });
    requests
      .once("readable", () => {
        this.isOffering = false;
        this.serve(requests, responses);
      })
      .on("close", () => {
        responses.destroy();
        this.names.delete(name);
        remove(name);
      });
    rmSync(offerAt(this.address), { force: true });
    symlinkSync(name, offerAt(this.address));
    this.isOffering = true;
  }

  /** Calls that are under way go on. */
  close(): void {
    for (const name of this.names) remove(name);
    rmSync(offerAt(this.address), { force: true });
  }

  /** Those of a process that was killed. */
  private removeLeftovers(): void {
    if (lstatSync(offerAt(this.address), { throwIfNoEntry: false })) remove(readlinkSync(offerAt(this.address)));
  }
}
