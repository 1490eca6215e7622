import type * as z from "zod";
import type { App } from "../core/call/app.ts";
import type { AppContext } from "../core/call/app-context.ts";
import type { ErrorData } from "../core/errors.ts";
import type { CallerContext } from "../platform/driver-module.ts";
import type { StepExecutor, StepOptions } from "../scenario/format/step-executor.ts";
import type { Recorder } from "../scenario/recording/recorder.ts";
import type { Piece } from "../system/quoting.ts";
import type { Variables } from "../system/variables.ts";
import type { HeldApps } from "./held-apps.ts";
import type { Policy } from "./policy.ts";
import type { SessionState } from "./state.ts";

/** Who makes a call, and from where. */
export interface Caller extends CallerContext {
  /** Stays the same for the steps of a batch or a scenario. */
  frontend: "mcp" | "cli" | "library";
  variables: Variables;
  /** The caller waits however long it takes, so the call never becomes a task. */
  waits?: boolean;
  /** Present for a step of a batch or a scenario, whose variables are expanded already and which never becomes a task. */
  step?: StepOptions;
  /** The apps that the batch around this call keeps to itself. */
  held?: HeldApps;
}

/** The arguments that tell which app a call means. */
export interface AppChoice {
  app?: string;
  target?: string;
  window?: string;
  frame?: string;
}

/** One call, as its command sees it. */
export interface Call extends Caller {
  session: SessionState;
  policy: Policy;
  /** Present if the argument `value` holds a kept value, which a terminal has to quote. */
  valuePieces?: Piece[];
  /** Present where the call is kept for `scenario save`. */
  recorder?: Recorder;
  /** Waits until earlier calls have finished with the app. Call it before any `await`, so that calls keep their order. */
  withApp<T>(choice: AppChoice | App, work: (ctx: AppContext) => Promise<T>): Promise<T>;
  /** Where steps run: among this session's apps, or in a session of their own. */
  executor(where: "here" | "apart"): StepExecutor;
}

export interface Command<Input extends z.ZodObject = z.ZodObject, Result extends object = object> {
  name: string;
  summary: string;
  readOnly: boolean;
  /** For a command that is not read-only: true if these arguments change nothing, so that `--read-only` allows the call. */
  onlyLooks?(input: z.output<Input>): boolean;
  input: Input;
  /** The arguments that the CLI and the library take without a name, in order. The first is a step's plain value. */
  positional?: string[];
  /** Refuses what is wrong whatever the app does. A scenario has it called before its first step. */
  check?(input: z.output<Input>): void;
  run(call: Call, input: z.output<Input>): Promise<Result>;
  render(result: Result): string;
  /** The arguments to change so that the call replays in another run, or nothing where it is no step. */
  replay?(input: z.output<Input>, result: Result): Record<string, unknown> | undefined;
  /** Whether a result that is no error still counts as a failure. */
  failed?(result: Result): boolean;
  /** Whether the result fails a step, although a direct call only reports it. */
  failsAsStep?(result: Result): boolean;
  /** The error behind such a result, which the library throws. */
  errorOf?(result: Result): ErrorData | undefined;
}

export function defineCommand<Input extends z.ZodObject, Result extends object>(command: Command<Input, Result>): Command<Input, Result> {
  return command;
}

export interface Reply {
  /** What `--json` prints and the library returns. */
  result: object;
  text: string;
  failed: boolean;
}
