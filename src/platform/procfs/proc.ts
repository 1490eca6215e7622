import { errnoOf } from "../../core/errors.ts";
import type { Machine } from "../machine/machine.ts";

const MOST_TEXT_BYTES = 4 * 1024 * 1024;

/** Well under the number of files that a process may have open. */
const AT_ONCE = 64;

export const HIDDEN = Symbol("hidden by permissions");

/** One look at /proc. A process may end at any moment, so what is gone is nothing, and no error. */
export class Proc {
  private readonly waiting: (() => void)[] = [];
  private running = 0;

  constructor(readonly machine: Machine) {}

  /** Tells what is hidden from what is gone. */
  guardedText(path: string): Promise<string | typeof HIDDEN | undefined> {
    return this.attempt(async () => (await this.machine.read(`/proc/${path}`, 0n, MOST_TEXT_BYTES)).toString());
  }

  async text(path: string): Promise<string> {
    return visible(await this.guardedText(path)) ?? "";
  }

  async numbersIn(path: string): Promise<number[]> {
    const names = visible(await this.attempt(() => this.machine.list(`/proc/${path}`))) ?? [];
    return names
      .filter((name) => /^\d+$/.test(name))
      .map(Number)
      .sort((a, b) => a - b);
  }

  async link(path: string): Promise<string | undefined> {
    return visible(await this.attempt(() => this.machine.link(`/proc/${path}`)));
  }

  /** A few words of a process's memory. They are only compared with thread ids, and never shown. */
  async words(task: string, address: bigint, count: number): Promise<number[]> {
    const bytes = visible(await this.attempt(() => this.machine.read(`/proc/${task}/mem`, address, 4 * count)));
    return bytes ? Array.from({ length: bytes.length >> 2 }, (_, index) => bytes.readUInt32LE(4 * index)) : [];
  }

  private async attempt<T>(work: () => Promise<T>): Promise<T | typeof HIDDEN | undefined> {
    if (this.running >= AT_ONCE) await new Promise<void>((resolve) => this.waiting.push(resolve));
    else this.running++;
    try {
      return await work();
    } catch (error) {
      const code = errnoOf(error) ?? "";
      if (!/^E[A-Z]+$/.test(code)) throw error;
      return code === "EACCES" || code === "EPERM" ? HIDDEN : undefined;
    } finally {
      const next = this.waiting.pop();
      if (next) next();
      else this.running--;
    }
  }
}

function visible<T>(value: T | typeof HIDDEN | undefined): T | undefined {
  return value === HIDDEN ? undefined : value;
}
