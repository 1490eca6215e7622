import { PalpaError } from "../errors.ts";
import { ClickSpacing } from "../model/click-spacing.ts";
import type { AppEvent, AppLink, Driver, ExitStatus } from "../model/driver.ts";
import { lastWords } from "../model/fault-reports.ts";
import { LogBuffer } from "../model/logs.ts";
import { RequestLog, type SentRequest } from "../model/requests.ts";
import { isInProbe, renderStack, type Stack } from "../model/stack.ts";
import { clip, quoteLines } from "../text/quoting.ts";
import { Notifier, Queue } from "../waiting.ts";

const KEPT_EVENTS = 100;

export function describeExit({ exit_code, signal, lost }: ExitStatus): string {
  if (lost) return "has ended, or can no longer be reached";
  if (signal) return `was ended by ${signal}`;
  return exit_code === undefined ? "has ended" : `exited with code ${exit_code}`;
}

/** What an app has done and said. It exists before the driver does, so nothing from the start is lost. */
export class AppRecord implements AppLink {
  readonly startedAt = Date.now();
  readonly logs = new LogBuffer();
  readonly requests = new RequestLog();
  /** The keys of the fields that have hidden their text. */
  readonly passwordFields = new Set<string>();
  readonly changeNotifier = new Notifier();
  readonly endNotifier = new Notifier();
  /** Since the last action began. */
  events: AppEvent[] = [];
  /** The keys of the windows and dialogs that were there at that time, or else at the first look. */
  knownWindows?: Set<string>;
  /** Its standard error is searched for uncaught errors. */
  watchesOutput = false;
  /** How many uncaught errors the app has had in all. */
  errorCount = 0;
  exitStatus?: ExitStatus;
  /** Known by the time that `exitStatus` is. */
  crashStack?: Stack;
  /** A step has asked for the app's end, or has checked its exit code, so that the end is no failure. */
  exitAccepted = false;
  /** The last input was an interrupt from the keyboard, such as Control+C in a terminal. */
  interrupted = false;
  readonly clickSpacing = new ClickSpacing();
  /** When a page last arrived. */
  navigatedAt = 0;
  /** The navigations whose status no call has checked yet. */
  navigations: { url: string; status: number }[] = [];
  /** Of the last command that a shell ran. */
  commandExitCode?: number;

  log: AppLink["log"] = (entry) => this.logs.add({ time: Date.now(), ...entry });

  event(event: AppEvent): void {
    if (event.kind === "app_error") this.errorCount++;
    if (this.events.push(event) > KEPT_EVENTS) this.events.shift();
    this.changed();
  }

  requested(request: SentRequest): number {
    this.changed();
    return this.requests.add(request);
  }

  navigated(response: { url: string; status: number }): void {
    this.navigatedAt = Date.now();
    this.navigations = [...this.navigations.slice(-KEPT_EVENTS), response];
    this.changed();
  }

  /** The app crashed, or exited with a code other than 0 that was neither asked for nor checked. */
  get failed(): boolean {
    const { signal, exit_code, lost } = this.exitStatus ?? {};
    if (this.exitAccepted || (this.interrupted && (!signal || signal === "SIGINT" || signal === "SIGQUIT"))) return false;
    return Boolean(signal || exit_code || lost);
  }

  changed(): void {
    this.changeNotifier.notify();
  }

  ended(exitStatus: ExitStatus): void {
    // A driver may see its connection close before it learns how the process ended.
    this.exitStatus = { ...exitStatus, ...this.exitStatus };
    this.endNotifier.notify();
    this.changed();
  }

  goneError(name: string): PalpaError {
    const output = this.logs.after(0).filter(({ source }) => source === "stdout" || source === "stderr");
    const last = lastWords(output.map(({ text }) => clip(text, 300))).join("\n");
    const stack = this.crashStack;
    const blame = stack && isInProbe(stack) ? "\nIt crashed inside palpa's probe, so the fault may be palpa's. Please report it." : "";
    const crash = stack ? `${blame}\n${renderStack(`The stack at ${stack.signal}`, stack)}` : "";
    return new PalpaError(
      "app_gone",
      `${name} ${describeExit(this.exitStatus ?? {})}. Open it again.${last ? ` Its last output:\n${quoteLines(last)}` : ""}${crash}`,
      stack && { thread_stack: stack },
    );
  }
}

let lastSerial = 0;

export class App {
  readonly serial = ++lastSerial;
  readonly queue = new Queue();
  /** Set if it was opened with a fresh one. */
  homeFolder: string | undefined;

  constructor(
    readonly name: string,
    readonly kind: string,
    readonly driver: Driver,
    readonly record: AppRecord,
  ) {}
}
