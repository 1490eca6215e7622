import type { AppContext } from "../call/app-context.ts";
import { hasCode, PalpaError, toPalpaError } from "../errors.ts";
import { blindSpotWords } from "../format/blind-spots.ts";
import { withinBudget } from "../limits.ts";
import type { BlindSpot } from "../model/blind-spots.ts";
import type { Tree } from "../model/driver.ts";
import { atLeast } from "../model/logs.ts";
import { flatten, has, type UiNode } from "../model/node.ts";
import { clip } from "../text/quoting.ts";
import { changesBetween, focusedIn, NO_CHANGES } from "../view/changes.ts";
import { lookAt, nextLook, waitOutBlankPage } from "../view/snapshot.ts";
import { windowKeysIn } from "../view/window-events.ts";
import { effectLines } from "./render.ts";
import type { Effects } from "./request.ts";

/** A program closes its last window a moment before it exits. */
const EXIT_WAIT_MS = 2000;
const SHOWN_INPUTS = 8;
/** In square pixels. What is smaller is an icon or a lamp. */
const SMALLEST_CANVAS = 100 * 100;

/** The error for a navigation that ended in a wrong status, or that did not happen. */
export function statusError(last: { url: string; status: number } | undefined, expected?: number): PalpaError | undefined {
  if (expected === undefined ? (last?.status ?? 0) < 500 : last?.status === expected) return undefined;
  const details = {
    expected: expected === undefined ? "a status under 500" : `status ${expected}`,
    actual: last ? `status ${last.status}` : "no navigation",
    status: last?.status,
  };
  const message = last
    ? `${clip(last.url, 300)} answered ${last.status}${expected === undefined ? "" : `, not ${expected}`}. Pass expect_status=${last.status} where that is meant.`
    : `No page was loaded, so there is no status ${expected}. Leave expect_status out.`;
  return new PalpaError("expectation_failed", message, details);
}

/** Compares an app before and after a call, to report what the call changed. */
export class ChangeTracker {
  /** The key of the node whose picture the caller compares. */
  pictured: string | undefined;
  private readonly logMark: number;
  private readonly navigatedAt: number;
  private readonly earlierNavigations: Set<object>;
  private readonly warnings: string[] = [];
  private settled: boolean | undefined;

  private constructor(
    private readonly ctx: AppContext,
    readonly before: Tree,
  ) {
    this.logMark = ctx.app.record.logs.count;
    this.navigatedAt = ctx.app.record.navigatedAt;
    ctx.app.record.events = [];
    ctx.app.record.knownWindows = windowKeysIn(before);
    ctx.app.record.requests.mark = ctx.app.record.requests.count;
    this.earlierNavigations = new Set(ctx.app.record.navigations);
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

  /** The last navigation since the start. From here on its status counts as checked. */
  takeNavigation(): { url: string; status: number } | undefined {
    const { record } = this.ctx.app;
    const last = record.navigations.findLast((each) => !this.earlierNavigations.has(each));
    record.navigations = record.navigations.filter((each) => this.earlierNavigations.has(each));
    return last;
  }

  /** Fails if the input led to a page with a status of 500 or more, or with another than `expected`. From 400 it warns. */
  async checkStatus(expected: number | undefined, timeoutMs: number): Promise<void> {
    const last = await this.ctx.until(expected === undefined ? 0 : timeoutMs, async () => this.takeNavigation());
    const error = statusError(last, expected);
    if (error) throw error;
    if (last && last.status >= 400 && expected === undefined) this.warnings.push(`${clip(last.url, 300)} answered ${last.status}`);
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
      const endedAsAsked = ctx.delivered && hasCode(error, "app_gone") && exitStatus && !ctx.app.record.failed;
      if (endedAsAsked) return Object.assign({ ...outcome } as Partial<T>, this.told());
      // An app that can still be read after its end would otherwise only be said to lack what was expected.
      const failure = hasCode(error, "expectation_failed") && exitStatus ? ctx.app.record.goneError(ctx.app.name) : toPalpaError(error);
      throw ctx.delivered ? await this.afterInput(failure) : failure;
    }
  }

  /** Adds to an error what was sent before it, and what that changed. */
  private async afterInput({ code, message, details }: PalpaError): Promise<PalpaError> {
    const { ctx } = this;
    const canLook = !["app_gone", "app_hung", "timeout"].includes(code);
    // The first error is the one to report, also if the app cannot be looked at now.
    const effects = canLook ? await this.effects().catch(() => undefined) : undefined;
    const sent = ctx.sent.length > SHOWN_INPUTS ? [...ctx.sent.slice(0, SHOWN_INPUTS), "…"] : ctx.sent;
    const changes = effects ? withinBudget(effectLines(effects), (line) => line, 7000) : [];
    const lines = [message, `already sent: ${sent.join(", ") || "the request"}`, ...changes];
    const error = new PalpaError(code, lines.join("\n"), { ...details, delivered: true });
    // A pointer that came and changed nothing leaves nothing to replay.
    const hasLeftNoTrace = code === "bad_input" && ctx.hasOnlyHovered && effects && effectLines(effects, true).length === 0;
    if (!hasLeftNoTrace) error.partialResult = this.told();
    return error;
  }

  private async effects(): Promise<Effects> {
    const { ctx, before } = this;
    await this.settle();
    let after = await lookAt(ctx);
    if (ctx.app.record.navigatedAt !== this.navigatedAt && (await waitOutBlankPage(ctx, after))) {
      this.inputSent();
      await this.settle();
      after = await lookAt(ctx);
    }
    if (
      after.nodes.length === 0 &&
      before.nodes.some(({ role }) => role === "window" || role === "dialog") &&
      !ctx.app.driver.onlyWindows
    ) {
      const windows = async (): Promise<Tree | undefined> => [await lookAt(ctx)].find(({ nodes }) => nodes.length > 0);
      after = (await ctx.until(EXIT_WAIT_MS, windows)) ?? after;
    }
    const changes = await changesBetween(ctx, before, after);
    const [had, now] = [focusedIn(before), focusedIn(after)];
    const focus = now && now.key !== had?.key && !changes.snapshot ? ctx.show.brief(now) : undefined;
    const unseen: BlindSpot[] = [...after.blindSpots, ...(after.cut ? [{ kind: "capped" } as const] : [])];
    unseen.push(...this.canvasesIn(after).map((node): BlindSpot => ({ kind: "pixels", node })));
    const not_seen = unseen.length > 0 ? blindSpotWords(ctx.show, unseen) : undefined;
    return { ...this.told(), changes, not_seen, focus, url: after.url === before.url ? undefined : after.url };
  }

  /** What is drawn on these may have changed. The target's own picture is compared. */
  private canvasesIn({ nodes }: Tree): UiNode[] {
    const isLarge = ({ bounds }: UiNode): boolean => (bounds?.width ?? 0) * (bounds?.height ?? 0) >= SMALLEST_CANVAS;
    return flatten(nodes).filter((node) => has(node, "pixels") && !has(node, "offscreen") && isLarge(node) && node.key !== this.pictured);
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
      warnings: this.warnings.length > 0 ? this.warnings : undefined,
      ended: record.exitStatus,
    };
  }
}
