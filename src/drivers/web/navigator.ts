import { setTimeout } from "node:timers/promises";
import type { Response, Route } from "playwright-core";
import { PalpaError } from "../../core/errors.ts";
import type { BrowserControl, GotoOptions, Mock } from "../../core/model/browser.ts";
import { within } from "../../core/waiting.ts";
import { firstLineOf } from "../../platform/page/scripts.ts";
import type { Lease } from "./launch.ts";
import { readLogin, writeLogin } from "./login-file.ts";
import { loadTimeoutError } from "./navigation-tracker.ts";
import { type SessionStore, seedSessionStorage, sessionStorageOf } from "./session-storage.ts";
import type { Tabs } from "./tabs.ts";

/** How long a page that has been drawn gets to finish loading, or to go idle. Never doing so is no failure. */
const FINISH_MS = 3000;

const CURES: [RegExp, string][] = [
  [/CERT|SSL/, "For a certificate of your own, set ignore_certificate_errors."],
  [/AUTH/, "It asks for a user and a password: set http_credentials."],
  [/INTERNET_DISCONNECTED/, "The network is off: use browser online."],
  [/PROXY|TUNNEL/, "Check the setting proxy."],
];

function navigationError(error: unknown, where: string, timeoutMs: number): PalpaError {
  const firstLine = firstLineOf(error).replace(/ at \S+$/, "");
  if (/Timeout/.test(firstLine)) return loadTimeoutError(where, timeoutMs);
  const [, cure = "Check the address, and that its server is running."] = CURES.find(([symptom]) => symptom.test(firstLine)) ?? [];
  return new PalpaError("not_found", `${where} could not be loaded: ${firstLine}. ${cure}`, { unreachable: where });
}

function checkStatus(response: Response | null, expected: number | undefined): void {
  const status = response?.status();
  if (status === undefined || (expected === undefined ? status < 400 : status === expected)) return;
  throw new PalpaError(
    "expectation_failed",
    `${response?.url()} answered ${status}${expected === undefined ? "" : `, not ${expected}`}. Pass expect_status=${status} where that is meant.`,
    { expected: expected === undefined ? "a status under 400" : `status ${expected}`, actual: `status ${status}`, status },
  );
}

export class Navigator implements BrowserControl {
  private mocks: { pattern: string; method?: string; answer(route: Route): Promise<void> }[] = [];

  private cancelSeeding: (() => Promise<void>) | undefined;

  constructor(
    private readonly lease: Lease,
    private readonly tabs: Tabs,
    private readonly timeoutMs: number,
    private readonly beforeNavigation: () => void,
  ) {}

  async go(where: Parameters<BrowserControl["go"]>[0], { wait_until = "load", expect_status, signal }: GotoOptions): Promise<void> {
    const tab = this.tabs.active;
    const { page } = tab;
    const options = { waitUntil: wait_until === "commit" ? "commit" : "domcontentloaded", timeout: this.timeoutMs } as const;
    const moves = { back: () => page.goBack(options), forward: () => page.goForward(options), reload: () => page.reload(options) };
    const [from, name] = [page.url(), typeof where === "string" ? `The page (${where})` : where.url];
    const navigate = async (): Promise<void> => {
      let answered: Response | undefined;
      const note = (each: Response): void => {
        if (each.request().isNavigationRequest() && each.frame() === page.mainFrame()) answered = each;
      };
      page.on("response", note);
      const response = await (typeof where === "string" ? moves[where]() : page.goto(where.url, options))
        .catch((error: unknown) => {
          // A download, a page that sends the browser on at once, and a refusal to leave all cut the navigation short.
          if (/Download is starting|interrupted by another navigation|ERR_ABORTED/.test(firstLineOf(error))) return undefined;
          // Chromium shows a page of its own for an error status with no body.
          if (answered && /ERR_HTTP_RESPONSE_CODE_FAILURE/.test(firstLineOf(error))) return answered;
          throw navigationError(error, name, this.timeoutMs);
        })
        .finally(() => page.off("response", note));
      if (response === null && page.url() === from && (where === "back" || where === "forward"))
        throw new PalpaError("not_applied", `There is no page to go ${where} to. Use goto.`);
      checkStatus(response ?? null, expect_status);
      if (response && (wait_until === "load" || wait_until === "networkidle"))
        await page.waitForLoadState(wait_until, { timeout: FINISH_MS }).catch(() => {});
    };
    if (typeof where !== "string") await this.lease.access.bindCredentials(where.url);
    await tab.main.ready;
    this.beforeNavigation();
    await within(Number.POSITIVE_INFINITY, tab.untilDialog(navigate), signal);
  }

  async mock(pattern: string, { body, status, content_type, method, delay_ms, abort }: Mock): Promise<void> {
    const answer = async (route: Route): Promise<void> => {
      const asked = route.request().method();
      // A mock for one method comes before one for all, whichever was made first.
      const isOthers = method ? asked !== method : this.mocks.some((other) => other.pattern === pattern && other.method === asked);
      if (isOthers) return route.fallback();
      if (delay_ms) await setTimeout(delay_ms, undefined, { ref: false });
      // This fails only if the page has given up the request.
      await (abort ? route.abort() : route.fulfill({ body, status, contentType: content_type })).catch(() => {});
    };
    await this.remove((each) => each.pattern === pattern && each.method === method);
    this.mocks.push({ pattern, method, answer });
    await this.lease.context.route(pattern, answer);
  }

  unmock(pattern: string | undefined, method?: string): Promise<number> {
    return this.remove((each) => (pattern === undefined || each.pattern === pattern) && (method === undefined || each.method === method));
  }

  setOffline(offline: boolean): Promise<void> {
    return this.lease.context.setOffline(offline);
  }

  async saveLogin(path: string, overwrite: boolean): Promise<void> {
    const state = await this.tabs.active.unlessBlocked(() => this.lease.context.storageState({ indexedDB: true }));
    writeLogin(path, { ...state, sessionStorage: await sessionStorageOf(this.tabs.active) }, overwrite);
  }

  async loadLogin(path: string): Promise<void> {
    this.refuseInUsersBrowser("load_login");
    const { sessionStorage, ...state } = readLogin(path);
    await this.dropDatabases(state.origins.map(({ origin }) => origin));
    await this.lease.context.setStorageState(state);
    await this.seedSession(sessionStorage);
  }

  /** Playwright's storage state leaves `sessionStorage` out, since that is a tab's own. */
  async seedSession(stores: SessionStore[]): Promise<void> {
    await this.cancelSeeding?.();
    this.cancelSeeding = await seedSessionStorage(this.tabs.active.page, stores);
  }

  async confineTo(prefix: string): Promise<void> {
    await this.lease.context.route(
      ({ href }) => !href.startsWith(prefix),
      async (route) => {
        const request = route.request();
        const isLoad = !request.isNavigationRequest() && request.method() === "GET";
        // An aborted navigation leaves the page as it is. These calls fail only if the page has gone.
        await (isLoad ? route.fallback() : route.abort("aborted")).catch(() => {});
        // A tab that was opened for it stays blank and is never reported. Behind that, the page would be drawn slowly.
        const page = request.isNavigationRequest() ? this.lease.context.pages().at(-1) : undefined;
        await page?.bringToFront().catch(() => {});
      },
    );
  }

  async reset(): Promise<void> {
    this.refuseInUsersBrowser("reset");
    const { context } = this.lease;
    const old = context.pages();
    await context.newPage();
    await Promise.all([this.unmock(undefined), this.setOffline(false), ...old.map((page) => page.close())]);
    await context.setStorageState({ cookies: [], origins: [] });
  }

  /** A database that a page holds open cannot be replaced. Only Chromium can be told to close it. */
  private async dropDatabases(origins: string[]): Promise<void> {
    const { context } = this.lease;
    if (context.browser()?.browserType().name() !== "chromium") return;
    const session = await context.newCDPSession(this.tabs.active.page);
    for (const origin of origins) await session.send("Storage.clearDataForOrigin", { origin, storageTypes: "indexeddb" });
    await session.detach();
  }

  private async remove(goes: (mock: { pattern: string; method?: string }) => boolean): Promise<number> {
    const going = this.mocks.filter(goes);
    this.mocks = this.mocks.filter((each) => !goes(each));
    for (const { pattern, answer } of going) await this.lease.context.unroute(pattern, answer);
    return going.length;
  }

  private refuseInUsersBrowser(action: string): void {
    if (this.lease.attached)
      throw new PalpaError("denied", `${action} would wipe the cookies of the browser that palpa attached to. Open a url without connect.`);
  }
}
