import type { AppContext } from "../call/app-context.ts";
import { hasCode, PalpaError } from "../errors.ts";
import type { Tree } from "../model/driver.ts";
import { atLeast } from "../model/logs.ts";
import type { UiNode } from "../model/node.ts";
import { changesBetween, focusedIn, NO_CHANGES } from "../view/changes.ts";
import { lookAt, nextLook } from "../view/snapshot.ts";
import type { Effects } from "./request.ts";

/** A program closes its last window a moment before it exits. */
const EXIT_WAIT_MS = 2000;

/** Compares an app before and after a call, to report what the call changed. */
export class ChangeTracker {
  private readonly logMark: number;
  private settled: boolean | undefined;

  private constructor(
    private readonly ctx: AppContext,
    readonly before: Tree,
  ) {
    this.logMark = ctx.app.record.logs.count;
    ctx.app.record.events = [];
  }

  static async start(ctx: AppContext): Promise<ChangeTracker> {
    return new ChangeTracker(ctx, await lookAt(ctx));
  }

  /** More input went in, so the app has to settle again. */
  inputSent(): void {
    this.settled = undefined;
  }

  async settle(...toReadBack: UiNode[]): Promise<void> {
    this.settled ??= await this.ctx.settle(nextLook(...toReadBack));
  }

  /** Does the work and tells what came of it. An app that ends cleanly on the way is no failure. */
  async track<T extends object>(work: () => Promise<T | undefined>): Promise<Partial<T> & Effects> {
    const { ctx } = this;
    let outcome: T | undefined;
    try {
      outcome = await work();
      return Object.assign({ ...outcome } as Partial<T>, await this.effects());
    } catch (error) {
      const { exitStatus } = ctx.app.record;
      const endedCleanly =
        ctx.delivered && hasCode(error, "app_gone") && exitStatus && !exitStatus.signal && !exitStatus.exit_code && !exitStatus.lost;
      if (endedCleanly) return Object.assign({ ...outcome } as Partial<T>, this.told());
      // An app that can still be read after its end would otherwise only be said to lack what was expected.
      const failure = hasCode(error, "expectation_failed") && exitStatus ? ctx.app.record.goneError(ctx.app.name) : error;
      if (ctx.delivered && failure instanceof PalpaError) failure.details.delivered = true;
      throw failure;
    }
  }

  private async effects(): Promise<Effects> {
    const { ctx, before } = this;
    await this.settle();
    let after = await lookAt(ctx);
    if (
      after.nodes.length === 0 &&
      before.nodes.some(({ role }) => role === "window" || role === "dialog") &&
      !ctx.app.driver.onlyWindows
    ) {
      const windows = async (): Promise<Tree | undefined> => [await lookAt(ctx)].find(({ nodes }) => nodes.length > 0);
      after = (await ctx.until(EXIT_WAIT_MS, windows)) ?? after;
    }
    const changes = await changesBetween(ctx, before, after);
    const [had, has] = [focusedIn(before), focusedIn(after)];
    const focus = has && has.key !== had?.key && !changes.snapshot ? ctx.show.brief(has) : undefined;
    return { ...this.told(), changes, focus, url: after.url === before.url ? undefined : after.url };
  }

  private told(): Effects {
    const { name, record } = this.ctx.app;
    const logged_errors: Record<string, number> = {};
    for (const { source, level } of record.logs.after(this.logMark)) {
      if (atLeast(level, "error")) logged_errors[source] = (logged_errors[source] ?? 0) + 1;
    }
    return {
      app: name,
      changes: NO_CHANGES,
      events: [...record.events],
      logged_errors,
      settled: this.settled ?? true,
      ended: record.exitStatus,
    };
  }
}
