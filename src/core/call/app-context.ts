import { hasCode, PalpaError } from "../errors.ts";
import { inputWords } from "../format/input.ts";
import { Presenter } from "../format/presenter.ts";
import type { Capabilities } from "../model/capabilities.ts";
import type { Delivery, Input } from "../model/driver.ts";
import { BlockedByDialog, type Driver, type NextLook } from "../model/driver.ts";
import type { UiNode } from "../model/node.ts";
import type { OcrWord } from "../model/ocr.ts";
import { renderStack, type Stack } from "../model/stack.ts";
import type { Refs } from "../refs/refs.ts";
import type { Secrets } from "../text/secrets.ts";
import { poll, TIMED_OUT, throwIfCancelled, within } from "../waiting.ts";
import type { App } from "./app.ts";

export interface Timeouts {
  /** How long a selector or an expectation waits. */
  timeout_ms: number;
  settle_ms: number;
  /** How long an app may stay silent before it counts as hung. */
  hang_ms: number;
}

/** Why a process does not answer. */
export interface Hang {
  /** It is stopped or deadlocked, so waiting longer is of no use. */
  hopeless: boolean;
  summary: string;
  diagnosis: unknown;
  /** Stops the main thread for a moment. */
  mainStack?(): Promise<Stack>;
}

export interface CallState {
  refs: Refs<App>;
  secrets: Secrets;
  timeouts: Timeouts;
  signal: AbortSignal;
  examineProcess(driver: Driver): Promise<Hang | undefined>;
  readWords(pgm: Buffer): Promise<OcrWord[]>;
  /**
   * Present where the caller can collect a result later. After this long it gets a task id,
   * and the work goes on. With `sharesApp` it will send no more input, so other calls may use the app meanwhile.
   */
  becomeTaskAfter?(ms: number, doing: string, sharesApp: boolean): void;
}

const EXAMINE_EVERY_MS = 1500;
/** How long a handler may keep an app busy while the caller holds a task id. */
const BUSY_LIMIT_MS = 120_000;
/** A page may reload itself for ever. */
const MOST_PAGES = 2;
/** A connection closes a moment before the process is known to have ended. */
const ENDING_GRACE_MS = 500;

/** One call's use of one app: every question to the driver is bounded in time and ends with the app. */
export class AppContext {
  readonly show: Presenter;
  private silenceLimitMs: number;
  /** Input has reached the app during this call. */
  delivered = false;
  /** That input, in words. */
  readonly sent: string[] = [];
  /** All of that only moved the pointer. */
  hasOnlyHovered = false;
  private sending = false;

  constructor(
    readonly app: App,
    readonly call: CallState,
  ) {
    const reply = call.refs.nextReply();
    this.show = new Presenter((node) => call.refs.refFor(app, node, reply), call.secrets);
    this.silenceLimitMs = Math.max(call.timeouts.hang_ms, call.timeouts.timeout_ms);
  }

  /** From here on the app may be busy with what it was given, which is slow rather than hung. */
  markDelivered(waitMs: number): void {
    if (this.delivered) return;
    this.delivered = true;
    this.silenceLimitMs = this.call.becomeTaskAfter ? Math.max(waitMs, BUSY_LIMIT_MS) : Math.max(waitMs, this.silenceLimitMs);
  }

  /** Sends one input. The driver states whether it reached the app, also when it fails. */
  async send(input: Input, timeoutMs: number, extraMs = 0, next?: NextLook): Promise<void> {
    const ended = new AbortController();
    const delivery: Delivery = {
      signal: AbortSignal.any([this.call.signal, ended.signal]),
      sent: false,
      settle: next && { capMs: this.call.timeouts.settle_ms, next },
    };
    const limit = this.silenceLimitMs;
    // A handler may keep the driver from returning.
    if (this.call.becomeTaskAfter) this.silenceLimitMs = Math.max(limit, BUSY_LIMIT_MS);
    this.sending = true;
    try {
      await this.ask((driver) => driver.input(input, delivery), extraMs);
      delivery.sent = true;
    } finally {
      ended.abort();
      this.sending = false;
      this.silenceLimitMs = limit;
      if (delivery.sent) {
        this.hasOnlyHovered = input.kind === "pointer" && input.gesture === "hover" && (this.hasOnlyHovered || !this.delivered);
        this.markDelivered(timeoutMs);
        this.sent.push(inputWords(input, this.show.withoutRefs));
      }
    }
  }

  async ask<T>(question: (driver: Driver) => Promise<T>, extraMs = 0): Promise<T> {
    const { record, driver } = this.app;
    throwIfCancelled(this.call.signal);
    this.throwIfGone();
    const answer = question(driver);
    const askedAt = Date.now();
    const deadline = (): number => Math.max(askedAt + extraMs, driver.heardAt ?? 0) + this.silenceLimitMs;
    try {
      for (;;) {
        const outcome = await record.endNotifier.race(Math.min(EXAMINE_EVERY_MS, deadline() - Date.now()), answer, this.call.signal);
        if (outcome && outcome !== TIMED_OUT) return outcome.value;
        this.throwIfGone();
        if (outcome === TIMED_OUT) await this.throwIfHung(Date.now() >= deadline());
      }
    } catch (error) {
      if (this.call.signal.aborted || hasCode(error, "app_hung")) driver.abandonLooks?.();
      if (error instanceof BlockedByDialog) throw this.dialogOpen(error.dialog);
      if (error instanceof PalpaError && !hasCode(error, "app_gone")) throw error;
      if (!record.exitStatus) await record.endNotifier.wait(ENDING_GRACE_MS);
      throw record.exitStatus ? record.goneError(this.app.name) : error;
    }
  }

  /** An optional capability of the driver, or `unsupported`. */
  need<Name extends keyof Capabilities>(name: Name, purpose: string): NonNullable<Driver[Name]> {
    const capability = this.app.driver[name];
    if (capability === undefined) throw this.unsupported(purpose);
    return capability;
  }

  unsupported(purpose: string): PalpaError {
    return new PalpaError("unsupported", `The ${this.app.kind} driver cannot ${purpose}. The support table in the docs shows which can.`);
  }

  dialogOpen(dialog: UiNode, blocked?: UiNode): PalpaError {
    const what = blocked ? `${this.show.brief(blocked)} is behind ${this.show.brief(dialog)}` : `${this.show.brief(dialog)} is open`;
    return new PalpaError("dialog_open", `${what}. Answer that first: accept, dismiss, or click one of its buttons.`);
  }

  /** The usual timeout starts anew when a page arrives, since the time before that was another page's. */
  async until<T>(timeoutMs: number, look: () => Promise<T | undefined>): Promise<T | undefined> {
    const { record } = this.app;
    for (let [left, pages] = [timeoutMs, 0]; ; pages++) {
      const since = record.navigatedAt;
      const found = await poll(left, look, { signal: this.call.signal, notifier: record.changeNotifier });
      left = record.navigatedAt + timeoutMs - Date.now();
      if (
        found !== undefined ||
        record.navigatedAt === since ||
        left <= 0 ||
        pages === MOST_PAGES ||
        timeoutMs !== this.call.timeouts.timeout_ms
      )
        return found;
    }
  }

  inspect(key: string): Promise<UiNode | undefined> {
    return this.ask((driver) => driver.inspect(key));
  }

  settle(next?: NextLook): Promise<boolean> {
    const { settle_ms } = this.call.timeouts;
    return this.ask((driver) => driver.settle(settle_ms, next), settle_ms);
  }

  private throwIfGone(): void {
    const { record, driver, name } = this.app;
    if (record.exitStatus && !driver.readableAfterExit) throw record.goneError(name);
  }

  private async throwIfHung(outOfTime: boolean): Promise<void> {
    const { driver, name } = this.app;
    if (this.delivered || this.sending)
      this.call.becomeTaskAfter?.(this.call.timeouts.timeout_ms, `${name} is busy with the input that it was given`, false);
    const hang = await this.call.examineProcess(driver);
    if (!outOfTime && !hang?.hopeless) return;
    const own = await within(2000, driver.explainHang?.().catch(() => undefined) ?? Promise.resolve(undefined));
    const stack = driver.launched ? await hang?.mainStack?.() : undefined;
    const reasons = [hang?.summary, own === TIMED_OUT ? undefined : own, stack && renderStack("The main thread's stack", stack)]
      .filter(Boolean)
      .join("\n");
    const next = hang?.hopeless ? "Resume or close it." : "Try again when it is less busy, or close it.";
    throw new PalpaError("app_hung", `${name} does not answer. ${next}${reasons ? `\n${reasons}` : ""}`, {
      diagnosis: hang?.diagnosis,
      thread_stack: stack,
    });
  }
}
