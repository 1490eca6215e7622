// A program may start a copy of itself and leave, as after a change of language. Its exit code then tells of no fault.
import { basename } from "node:path";
import type { App } from "../core/call/app.ts";
import { poll } from "../core/waiting.ts";
import { allProcesses, argumentsOf, isProtected, procFile, statOf } from "../platform/procfs/process.ts";
import { CONFINED_HOME } from "./confine.ts";

const END_MS = 1000;

const wordsOf = (pid: number): string[] => argumentsOf(pid).map((word) => basename(word));

/** Watches for new copies of a program that runs now. */
export class Restarts {
  private readonly words: string[];
  private readonly earlier = new Set(allProcesses());

  constructor(private readonly app: App) {
    this.words = app.driver.pid && app.homeFolder ? wordsOf(app.driver.pid) : [];
  }

  /** A fresh home marks what one start has led to. In the sandbox, a program that hides its environment can only be ours too. */
  private isOfThisStart(pid: number): boolean {
    if (isProtected(pid)) return process.env.HOME === CONFINED_HOME;
    return procFile(pid, "environ").split("\0").includes(`HOME=${this.app.homeFolder}`);
  }

  /** A copy may leave arguments out. One with others is a helper, such as a crash reporter. */
  copies(): number[] {
    const [program, ...given] = this.words;
    return (program === undefined ? [] : allProcesses()).filter((pid) => {
      if (this.earlier.has(pid) || statOf(pid).isBareFork) return false;
      const [own, ...rest] = wordsOf(pid);
      return own === program && rest.every((word) => given.includes(word)) && this.isOfThisStart(pid);
    });
  }

  /** A copy has left the program's process group, and may hold a lock that the next start needs. */
  async endCopies(): Promise<void> {
    await poll(END_MS, () => {
      const copies = this.copies();
      for (const pid of copies) kill(pid);
      return copies.length === 0 || undefined;
    });
  }
}

function kill(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It has ended by itself.
  }
}
