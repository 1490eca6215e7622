import type { ErrorData } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { clip } from "../../core/text/quoting.ts";
import { TOLERABLE } from "../format/keys.ts";

/** What a command adds to its arguments so that it replays. */
export interface ReplayNotes {
  /** Why the step may not replay as it was. */
  $caveat?: string;
  /** Names the field that the value, a secret, went into. */
  $field?: string;
  /** The exit code of a shell command, if it was not 0. */
  $exitCode?: number;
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
  /** Present where the call is a step: it passed, or it failed after its input was sent. */
  replay?: Record<string, unknown> & ReplayNotes;
  reply?: string;
  error?: ErrorData;
}

/** How a call that failed after its input was sent becomes a step that leaves the app in the same state. */
function afterFailure({ code, status }: ErrorData, written: Record<string, unknown>): Record<string, unknown> {
  const $caveat = `failed with ${code} after its input was sent, and is kept so that the replay does the same`;
  if (status !== undefined) return { $caveat, expect_status: status };
  // A crash or a hang is what the scenario should reproduce.
  return TOLERABLE.some((each) => each === code) ? { $caveat, tolerate: [code], timeout_ms: written.timeout_ms } : { $caveat };
}

/** The calls of a session, in the order in which they were made. */
export class Recorder {
  private calls: Recorded[] = [];
  /** How each app was last opened before the recording began. */
  openedBefore = new Map<string, Recorded>();
  private readonly openings = new Map<string, Recorded>();
  /** More calls were made than a scenario can hold, and the earliest are gone. */
  overflowed = false;
  /** In words: input that reached the open apps and was not recorded. */
  readonly unrecorded = new Set<string>();

  begin(
    command: string,
    written: Record<string, unknown>,
    cwd: string,
  ): { passed(replay: Recorded["replay"], reply: { text: string }): void; failed(error: ErrorData, replay: Recorded["replay"]): void } {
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
      failed: (error, replay) => end({ error, replay: replay && { ...replay, ...afterFailure(error, written) } }),
    };
  }

  /** What has had an effect, or may yet have one, and will be in no saved scenario. */
  omissions(): string[] {
    const running = this.calls.filter(({ duration_ms }) => duration_ms === undefined);
    return [...this.unrecorded, ...running.map(({ command }) => `a call of ${command} is still running, and is not among the steps`)];
  }

  /** The checks that failed and did not pass later. A saved scenario lacks them, and so may pass while the app is wrong. */
  failedChecks(): string[] {
    const outcomes = new Map<string, boolean>();
    for (const { command, written, error } of this.finished())
      if (command === "expect")
        outcomes.set(JSON.stringify({ ...written, timeout_ms: undefined }), error !== undefined && error.code !== "bad_input");
    return [...outcomes].flatMap(([check, failed]) =>
      failed ? `a check that failed is not among the steps: expect ${clip(check, 200)}` : [],
    );
  }

  finished(): Recorded[] {
    return this.calls.filter(({ duration_ms }) => duration_ms !== undefined);
  }

  /** Gives how many calls were discarded. */
  restart(): number {
    const { length } = this.calls;
    this.calls = [];
    this.unrecorded.clear();
    this.openedBefore = new Map(this.openings);
    this.overflowed = false;
    return length;
  }
}
