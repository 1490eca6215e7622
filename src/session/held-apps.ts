import type { App } from "../core/call/app.ts";
import { PalpaError } from "../core/errors.ts";

const holders = new WeakMap<App, HeldApps>();

/** The apps that one batch has used. No other call gets them until the batch ends. */
export class HeldApps {
  /** The app that its steps mean when they name none, whatever other calls have used since. */
  current: App | undefined;
  private readonly held = new Map<App, Promise<() => void>>();
  private waitingFor: App | undefined;

  async take(app: App, signal: AbortSignal): Promise<void> {
    this.current = app;
    // Follows who waits for whom. A chain that leads back to this batch would be a deadlock.
    for (let other = holders.get(app); other && !this.held.has(app); other = other.waitingFor && holders.get(other.waitingFor))
      if (other === this)
        throw new PalpaError(
          "timeout",
          `Another batch holds ${app.name}, and waits for an app of this one. Run the two one after the other.`,
        );
    const entered = this.held.get(app) ?? app.queue.enter(signal);
    this.held.set(app, entered);
    this.waitingFor = app;
    try {
      await entered;
      holders.set(app, this);
    } catch (error) {
      this.held.delete(app);
      throw error;
    } finally {
      this.waitingFor = undefined;
    }
  }

  release(app: App): void {
    if (holders.get(app) === this) holders.delete(app);
    // One that was cancelled while it waited has left the queue already.
    this.held.get(app)?.then(
      (leave) => leave(),
      () => {},
    );
    this.held.delete(app);
  }

  releaseAll(): void {
    for (const app of [...this.held.keys()]) this.release(app);
  }
}
