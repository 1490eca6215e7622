import type { Stack } from "./model/stack.ts";

export type ErrorCode =
  | "not_found"
  | "ambiguous"
  | "stale"
  | "hidden"
  | "covered"
  | "disabled"
  | "not_editable"
  | "not_applied"
  | "dialog_open"
  | "expectation_failed"
  | "inconclusive"
  | "timeout"
  | "app_gone"
  | "app_hung"
  | "unsupported"
  | "missing_dependency"
  | "denied"
  | "bad_input"
  | "too_large"
  | "internal";

/** What an error knows beyond its message, for reports and for programs. */
export interface ErrorDetails {
  expected?: string;
  actual?: string;
  /** The action reached the app before this error, so it must not be sent again. */
  delivered?: boolean;
  /** What covers the target is a notice that usually goes by itself. */
  toast?: boolean;
  /** The HTTP status that a navigation ended in. */
  status?: number;
  /** Selectors of what the caller may have meant. */
  suggestions?: string[];
  /** The one element whose name is nearly what the caller asked for. */
  alike?: string;
  diagnosis?: unknown;
  /** Of the thread that crashed, or of the main thread of an app that hangs. */
  thread_stack?: Stack;
  /** The command or step that mends a fault of the machine's set-up. */
  cure?: string;
  /** The page that could not be loaded. */
  unreachable?: string;
  /** Files that show the failure, by what each is. */
  pictures?: Record<string, string>;
}

export interface ErrorData extends ErrorDetails {
  code: ErrorCode;
  message: string;
}

/** A failure that the caller can act on. The message says what happened, then what to do next. */
export class PalpaError extends Error {
  override readonly name = "PalpaError";
  /** After input: as much of the command's result as there is, from which the call is recorded. */
  partialResult?: object;

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details: ErrorDetails = {},
  ) {
    super(message);
  }

  toJSON(): ErrorData {
    return { code: this.code, message: this.message, ...this.details };
  }
}

export function hasCode<Code extends ErrorCode>(error: unknown, ...codes: Code[]): error is PalpaError & { code: Code } {
  return error instanceof PalpaError && codes.some((code) => code === error.code);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as `ENOENT`. */
export function errnoOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

export function toPalpaError(error: unknown): PalpaError {
  if (error instanceof PalpaError) return error;
  if (error instanceof Error && error.name === "AbortError") return cancelled();
  if (["EACCES", "EPERM", "EROFS", "ENOSPC", "EDQUOT"].includes(errnoOf(error) ?? "")) {
    return new PalpaError("denied", `${messageOf(error)}. Check the permissions and the free space there.`);
  }
  const unforeseen = new PalpaError(
    "internal",
    `palpa did not expect this: ${messageOf(error)}. Run doctor, and report it if that finds nothing.`,
  );
  unforeseen.cause = error;
  return unforeseen;
}

export function fromErrorData({ code, message, ...details }: ErrorData): PalpaError {
  return new PalpaError(code, message, details);
}

export function cancelled(): PalpaError {
  return new PalpaError("timeout", "The call was cancelled before it ended. Take a snapshot to see where the app stands.");
}

export function renderError(error: ErrorData): string {
  return `error ${error.code}: ${error.message}`;
}

const SETUP_CODES: ErrorCode[] = ["bad_input", "too_large", "missing_dependency", "denied", "unsupported", "internal"];

/** 1 where an action or expectation failed, 2 for bad usage, bad set-up or a fault of palpa's own. */
export function exitCodeOf(code: ErrorCode): 1 | 2 {
  return SETUP_CODES.includes(code) ? 2 : 1;
}
