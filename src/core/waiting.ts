import { cancelled } from "./errors.ts";

export function throwIfCancelled(signal: AbortSignal): void {
  if (signal.aborted) throw cancelled();
}

export const TIMED_OUT = Symbol("timed out");

/** The work's result, or `TIMED_OUT`. The work itself goes on, also after an abort. */
export function within<T>(ms: number, work: Promise<T>, signal?: AbortSignal): Promise<T | typeof TIMED_OUT> {
  return new Promise((resolve, reject) => {
    const finish = (settle: () => void): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
      settle();
    };
    const abort = (): void => finish(() => reject(cancelled()));
    const timer = setTimeout(() => finish(() => resolve(TIMED_OUT)), Math.min(Math.max(ms, 0), 2 ** 31 - 1));
    work.then(
      (value) => finish(() => resolve(value)),
      (error: unknown) => finish(() => reject(error)),
    );
    if (signal?.aborted) abort();
    else signal?.addEventListener("abort", abort);
  });
}

export async function pause(ms: number, signal?: AbortSignal): Promise<void> {
  await within(ms, new Promise<never>(() => {}), signal);
}

/** Wakes whoever waits for something to happen. */
export class Notifier {
  private readonly waiters = new Set<() => void>();

  notify(): void {
    for (const wake of [...this.waiters]) wake();
  }

  /** True if it was notified in time. */
  async wait(ms: number, signal?: AbortSignal): Promise<boolean> {
    return (await this.race(ms, new Promise<never>(() => {}), signal)) !== TIMED_OUT;
  }

  /** The work's result, or undefined if a notification came first. Unlike `Promise.race`, it leaves no waiter behind. */
  async race<T>(ms: number, work: Promise<T>, signal?: AbortSignal): Promise<{ value: T } | undefined | typeof TIMED_OUT> {
    let wake = (): void => {};
    const first = new Promise<{ value: T } | undefined>((resolve, reject) => {
      wake = () => resolve(undefined);
      work.then((value) => resolve({ value }), reject);
    });
    this.waiters.add(wake);
    try {
      return await within(ms, first, signal);
    } finally {
      this.waiters.delete(wake);
    }
  }
}

/**
 * Looks until `look` gives something or the time is up, and at least once.
 * For state that announces no change: the gaps start short and grow, and a notification cuts one short.
 */
export async function poll<T>(
  timeoutMs: number,
  look: () => Promise<T | undefined> | T | undefined,
  options: { signal?: AbortSignal; notifier?: Notifier } = {},
): Promise<T | undefined> {
  const deadline = Date.now() + timeoutMs;
  const notifier = options.notifier ?? new Notifier();
  for (let gap = 4; ; gap = Math.min(gap * 1.5, 100)) {
    const found = await look();
    const left = deadline - Date.now();
    if (found !== undefined || left <= 0) return found;
    await notifier.wait(Math.min(gap, left), options.signal);
  }
}

/** Runs work one piece at a time, in the order of arrival. */
export class Queue {
  private tail: Promise<void> = Promise.resolve();

  /** Resolves with the function that lets the next one in. */
  async enter(signal?: AbortSignal): Promise<() => void> {
    const ahead = this.tail;
    let leave = (): void => {};
    const left = new Promise<void>((resolve) => {
      leave = resolve;
    });
    this.tail = ahead.then(() => left);
    try {
      await within(Number.POSITIVE_INFINITY, ahead, signal);
    } catch (error) {
      leave();
      throw error;
    }
    return leave;
  }
}
