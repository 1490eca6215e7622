import { mkdtempSync } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, join } from "node:path";
import type { BrowserContext, Download, Page, Request } from "playwright-core";
import { PalpaError } from "../../core/errors.ts";
import { type AppLink, BlockedByDialog, type NextLook } from "../../core/model/driver.ts";
import { poll, TIMED_OUT, within } from "../../core/waiting.ts";
import { firstLineOf } from "../../platform/page/scripts.ts";
import { makePrivateFolder } from "../../system/files.ts";
import type { PageFrame } from "./page-frame.ts";
import { isNavigationRace, type Tab } from "./tab.ts";
import type { Tabs } from "./tabs.ts";

/** The page said that it was leaving or opening a tab. With no sign of that in this time, it has thought better of it. */
const SIGN_MS = 1000;
/** What a page needs before it can draw. Its probe follows its own requests. */
const AWAITED = ["document", "script", "stylesheet"];

export const loadTimeoutError = (where: string, timeoutMs: number): PalpaError =>
  new PalpaError("timeout", `${where} did not load in ${timeoutMs} ms. Check the server, or raise the setting open_timeout_ms.`, {
    unreachable: where,
  });

/** A page never hears of the end of a shared worker's script. Chromium announces a worker's script before it has its usual headers. */
const isForWorker = (request: Request): boolean => request.resourceType() === "script" && !("user-agent" in request.headers());

function isForTab(request: Request): boolean {
  try {
    return request.isNavigationRequest() && !request.frame().parentFrame();
  } catch {
    // Only the first request of a new tab has no frame yet.
    return true;
  }
}

/** What an input has started outside the page's own scripts: navigations, tabs, downloads. */
export class NavigationTracker {
  /** The frame that got the last input. */
  private frame: PageFrame | undefined;
  private readonly pending = new Set<Request | Download>();
  /** Navigations and downloads that have begun since the last input. */
  private navigationCount = 0;
  /** Scripts and style sheets that have been asked for. One may come and go while the page's answer is on its way. */
  private assetCount = 0;
  private tabsBefore = 0;
  /** The navigation of a tab that its server has not answered yet. */
  private unanswered: { request: Request; deadline: number } | undefined;

  constructor(
    private readonly link: AppLink,
    private readonly downloadsFolder: string,
    private readonly serverTimeoutMs: number,
  ) {}

  /** A popup's first response comes before its page does, so this listens to the whole context. */
  watchResponses(context: BrowserContext): void {
    context.on("response", (response) => {
      const [request, status] = [response.request(), response.status()];
      if (this.unanswered?.request === request) this.unanswered = undefined;
      if (isForTab(request) && (status < 300 || status >= 400)) this.link.navigated?.({ url: response.url(), status });
    });
  }

  get isWaitingForServer(): boolean {
    return this.unanswered !== undefined && Date.now() < this.unanswered.deadline;
  }

  watch(page: Page, wake: () => void): void {
    const done = (what: Request | Download): void => {
      if (this.unanswered?.request === what) this.unanswered = undefined;
      if (this.pending.delete(what)) wake();
    };
    page.on("close", () => {
      this.unanswered = undefined;
    });
    page.on("request", (request) => {
      if (!AWAITED.includes(request.resourceType()) || isForWorker(request)) return;
      this.pending.add(request);
      if (request.isNavigationRequest()) this.navigationCount++;
      else this.assetCount++;
      if (isForTab(request)) this.unanswered = { request, deadline: Date.now() + this.serverTimeoutMs };
      wake();
    });
    page.on("requestfinished", done).on("requestfailed", (request) => {
      // A navigation that turns out to be a download fails a moment before the download is announced.
      if (request.isNavigationRequest()) setTimeout(() => done(request), 100).unref();
      else done(request);
    });
    page.on("framenavigated", () => this.navigationCount++);
    page.on("download", (download) => {
      this.navigationCount++;
      this.pending.add(download);
      void this.save(download).finally(() => done(download));
    });
  }

  begin(tabs: Tabs, frame?: PageFrame): void {
    this.frame = frame;
    this.pending.clear();
    this.navigationCount = 0;
    this.tabsBefore = tabs.opened;
  }

  /** The address that a page is waiting for. */
  get awaitedPage(): string | undefined {
    return [...this.pending].find((each) => "isNavigationRequest" in each && each.isNavigationRequest())?.url();
  }

  /** The time that a navigation waits for its server does not count towards the cap. */
  async settle(tabs: Tabs, capMs: number, next: NextLook | undefined): Promise<boolean> {
    const settled = await this.settleWithin(tabs, capMs, next);
    if (settled || !this.unanswered) return settled;
    await poll(this.serverTimeoutMs, () => !this.isWaitingForServer || undefined, tabs);
    if (!this.unanswered) return this.settleWithin(tabs, capMs, next);
    throw loadTimeoutError(this.unanswered.request.url(), this.serverTimeoutMs);
  }

  private async settleWithin(tabs: Tabs, capMs: number, next: NextLook | undefined): Promise<boolean> {
    const deadline = Date.now() + capMs;
    const left = (): number => Math.max(0, deadline - Date.now());
    const until = async (ms: number, holds: () => boolean): Promise<boolean> =>
      (await poll(Math.min(ms, left()), () => holds() || tabs.all.length === 0 || tabs.active.dialog !== undefined || undefined, tabs)) ===
      true;
    while (tabs.all.length > 0 && !tabs.active.dialog) {
      const [tab, navigationCount, assetCount] = [tabs.active, this.navigationCount, this.assetCount];
      const wasLoading = this.pending.size > 0;
      const page = await within(
        left() + 200,
        tab.prefetch.during(next, () => this.settlePage(tab, left())),
      );
      if (page === TIMED_OUT) return false;
      if (page?.opening) await until(capMs, () => tabs.opened > this.tabsBefore || this.navigationCount > navigationCount);
      if (page?.leaving) await until(SIGN_MS, () => this.navigationCount > 0);
      const wasBusy = wasLoading || this.pending.size > 0 || this.assetCount > assetCount;
      if (!(await until(capMs, () => this.pending.size === 0))) return false;
      const moved = !page || wasBusy || tabs.all.length === 0 || tab !== tabs.active || navigationCount !== this.navigationCount;
      if (!moved) return page.quiet;
      if (left() === 0) return false;
    }
    return true;
  }

  /** Nothing where the document went meanwhile. */
  private async settlePage(tab: Tab, capMs: number): Promise<{ quiet: boolean; leaving: boolean; opening: boolean } | undefined> {
    const { main } = tab;
    const inner = this.frame && this.frame !== main && tab.frames().includes(this.frame) ? this.frame : undefined;
    try {
      await tab.unlessBlocked(() => tab.page.waitForLoadState("domcontentloaded", { timeout: 0 }));
      const first = inner && (await tab.askOnce(inner, "settle", capMs));
      const top = await tab.askOnce(main, "settle", capMs);
      return first
        ? { quiet: first.quiet && top.quiet, leaving: first.leaving || top.leaving, opening: first.opening || top.opening }
        : top;
    } catch (error) {
      if (error instanceof BlockedByDialog || isNavigationRace(error) || /closed|detached|crashed/.test(firstLineOf(error)))
        return undefined;
      throw error;
    }
  }

  private async save(download: Download): Promise<void> {
    const name = basename(download.suggestedFilename());
    try {
      const path = join(mkdtempSync(join(makePrivateFolder(this.downloadsFolder), "d-")), name);
      await download.saveAs(path);
      this.link.event({ kind: "download", text: name, bytes: (await stat(path)).size, path });
    } catch (error) {
      this.link.log({ source: "network", level: "error", text: `The download of ${name} failed: ${firstLineOf(error)}` });
    }
  }
}
