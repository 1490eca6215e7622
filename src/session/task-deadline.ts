/** How long a caller waits for one call before it gets a task id. */
export class TaskDeadline {
  /** Resolves with what the call is doing, and whether other calls may have its app meanwhile. */
  readonly ended: Promise<{ doing: string; sharesApp: boolean }>;
  private readonly timers = new Set<NodeJS.Timeout>();
  private end: (why: { doing: string; sharesApp: boolean }) => void = () => {};

  constructor(private readonly startedAt: number) {
    this.ended = new Promise((resolve) => {
      this.end = resolve;
    });
  }

  endAfter(ms: number, doing: () => string, sharesApp: boolean): void {
    this.timers.add(
      setTimeout(() => this.end({ doing: doing(), sharesApp }), Math.min(2 ** 31 - 1, Math.max(0, this.startedAt + ms - Date.now()))),
    );
  }

  release(): void {
    for (const timer of this.timers) clearTimeout(timer);
  }
}
