import { constants } from "node:os";
import type { ExitStatus } from "../../core/model/driver.ts";

export interface Size {
  width: number;
  height: number;
}

/** Gets the program's output from a channel. */
export interface Receiver {
  /** False asks the channel to hold back until `drained` resolves. */
  output(data: Buffer): boolean;
  drained(): Promise<void>;
  /** After the last output. */
  ended(ending: ExitStatus): void;
  /** Starts the screen anew, from what a terminal that existed already shows. */
  restart(size: Size, contents: string): void;
}

/** The connection to a program: a pty of our own, or a pane of tmux. */
export interface Channel {
  /** The first process on the terminal. */
  readonly pid: number;
  /** A descriptor of the terminal, for its modes. */
  readonly tty?: number;
  /** Another emulator answers the program's queries, so ours must not. */
  readonly mirrored: boolean;
  write(data: string, signal?: AbortSignal): Promise<void>;
  resize(size: Size): Promise<void>;
  /** Resolves once what the program has written so far has been delivered. */
  flush(): Promise<void>;
  close(): Promise<void>;
}

/** A `signal` of 0 is none. */
export function endingOf(code: number | undefined, signal: number | undefined): ExitStatus {
  if (!signal) return { exit_code: code };
  return { signal: Object.entries(constants.signals).find(([, number]) => number === signal)?.[0] ?? `signal ${signal}` };
}
