import type * as z from "zod";
import type { AppContext } from "../../core/call/app-context.ts";
import type { PalpaError } from "../../core/errors.ts";
import type { AccessibilityFinding } from "../../core/model/capabilities.ts";
import type { LogEntry } from "../../core/model/logs.ts";
import type { Secrets } from "../../core/text/secrets.ts";
import type { StepResult } from "../../report/model.ts";
import type { Variables } from "../../system/variables.ts";

/** What a step's command needs to know of the scenario around it. */
export interface StepOptions {
  /** The step's arguments before variables were expanded. */
  written: Record<string, unknown>;
  /** The scenario's variables, and the names in this step that earlier steps keep with `into`. */
  variables?: Variables;
  awaited?: string[];
  /** When the scenario began. */
  startedAt?: number;
  /** A batch is recorded like single calls, and a saved scenario is not. */
  recorded: boolean;
  /** The scenario file's folder, where relative paths start. A batch has none. */
  folder?: string;
  baselines?: string;
  updateScreenshots?: boolean;
}

/** The part of a command's declaration that a scenario needs. */
export interface CommandSpec {
  name: string;
  input: z.ZodObject;
  positional?: string[];
}

/** One match of a selector. */
export interface SelectorMatch {
  name: string;
  /** How many frames deep it is. */
  frames: number;
  /** It is a dialog of the platform's own, not one that the app drew. */
  answerable: boolean;
}

/** What a selector that matches nothing may have meant. */
export interface Guess {
  selector: string;
  /** It is so alike that it is safe to act on. */
  near: boolean;
}

/** A picture, as the fields that a step's result has for it. */
export type Screenshot = Required<Pick<StepResult, "pictures" | "masked">>;

/** What went wrong in an app by itself: a crash, an exit code, or a page with a bad status. */
export interface AppFaults {
  error?: PalpaError;
  warnings: string[];
}

/** Where steps run. It is all that scenarios know of commands and drivers. */
export interface StepExecutor {
  readonly commands: CommandSpec[];
  readonly secrets: Secrets;
  /** What steps and earlier calls have kept with `into`. */
  readonly kept: ReadonlyMap<string, string>;
  /** Throws what running it would throw before it touched an app. */
  validate(command: string, input: Record<string, unknown>): void;
  call(
    command: string,
    input: Record<string, unknown>,
    options: StepOptions,
    signal: AbortSignal,
  ): Promise<{ result: object; text: string; failed: boolean }>;
  /** Takes its place in the queue of the app used last, so that calls that come later wait for these steps. */
  holdCurrentApp(): void;
  /** The faults since this was last asked. With `exitMayBeExpected`, an exit code is left for a later step to check. */
  appFaults(exitMayBeExpected: boolean): Promise<AppFaults>;
  matches(app: unknown, selector: string, hidden: boolean, signal: AbortSignal): Promise<SelectorMatch[]>;
  /** Works on the app used last, through the core. */
  withApp<T>(signal: AbortSignal, work: (ctx: AppContext) => Promise<T>): Promise<T>;
  /** What a selector may have meant, the likeliest first. Empty if the selector does match. */
  guess(app: unknown, selector: string, signal: AbortSignal): Promise<Guess[]>;
  /** The open apps, the one used last at the end. */
  apps(): { name: string; driver: string; errors: number }[];
  /** What every app has logged since this was last asked. */
  newLogs(): (LogEntry & { app: string })[];
  /** A picture of the app used last, where it can give one, with the target outlined. */
  screenshot(target: string | undefined): Promise<Screenshot | undefined>;
  /** The accessibility findings of the app used last. */
  audit(): Promise<AccessibilityFinding[]>;
  startTraces(): Promise<void>;
  /** Gives the files written. With no folder, the traces are discarded. */
  stopTraces(folder: string | undefined): Promise<string[]>;
  close(): Promise<void>;
}
