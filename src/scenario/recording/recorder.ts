import type { ErrorData } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { clip } from "../../core/text/quoting.ts";

/** What a command adds to its arguments so that it replays. */
export interface ReplayNotes {
  /** Why the step may not replay as it was. */
  $caveat?: string;
  /** Names the field that the value, a secret, went into. */
  $field?: string;
  /** The app that the step was on. */
  $app?: string;
}

export interface Recorded {
  command: string;
  /** As the caller wrote them, with `${NAME}` still in place. */
  written: Record<string, unknown>;
  cwd: string;
  startedAt: number;
  duration_ms?: number;
  /** Present where the call passed and is a step. */
  replay?: Record<string, unknown> & ReplayNotes;
  reply?: string;
  error?: ErrorData;
}

/** The calls of a session, in the order in which they were made. */
export class Recorder {
  private calls: Recorded[] = [];
  /** How each app was last opened before the recording began. */
  openedBefore = new Map<string, Recorded>();
  private readonly openings = new Map<string, Recorded>();
  /** More calls were made than a scenario can hold, and the earliest are gone. */
  overflowed = false;

  begin(
    command: string,
    written: Record<string, unknown>,
    cwd: string,
  ): { passed(replay: Recorded["replay"], reply: { text: string }): void; failed(error: ErrorData): void } {
    const call: Recorded = { command, written, cwd, startedAt: Date.now() };
    if (this.calls.push(call) > LIMITS.steps) {
      this.calls.shift();
      this.overflowed = true;
    }
    const end = (outcome: Partial<Recorded>): void => void Object.assign(call, outcome, { duration_ms: Date.now() - call.startedAt });
    return {
      passed: (replay, { text }) => {
        end({ replay, reply: clip(text, 1500) });
        if (command === "open" && replay?.$app) this.openings.set(replay.$app, call);
      },
      failed: (error) => end({ error }),
    };
  }

  finished(): Recorded[] {
    return this.calls.filter(({ duration_ms }) => duration_ms !== undefined);
  }

  /** Gives how many calls were discarded. */
  restart(): number {
    const { length } = this.calls;
    this.calls = [];
    this.openedBefore = new Map(this.openings);
    this.overflowed = false;
    return length;
  }
}
