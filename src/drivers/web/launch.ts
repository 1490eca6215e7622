import { join, resolve } from "node:path";
import type { Browser, BrowserContext, BrowserContextOptions, LaunchOptions } from "playwright-core";
import { messageOf, PalpaError } from "../../core/errors.ts";
import { TIMED_OUT, within } from "../../core/waiting.ts";
import type { OpenRequest } from "../../platform/driver-module.ts";
import { firstLineOf } from "../../platform/page/scripts.ts";
import { checkReadable } from "../../system/file-roots.ts";
import { makePrivateFolder } from "../../system/files.ts";
import { loginPath } from "../../system/logins.ts";
import { PageAccess } from "./access.ts";
import { CLOSE_MS, own } from "./browser-process.ts";
import { browserTypeOf, findBrowser } from "./browsers.ts";
import { FLAGS } from "./chromium-flags.ts";
import { emulationOptions } from "./emulation.ts";
import { readLogin } from "./login-file.ts";
import { loadPlaywright } from "./playwright.ts";
import { sandboxed } from "./sandbox.ts";

/** A browser context for one app. */
export interface Lease {
  context: BrowserContext;
  /** The context is the user's own, with their tabs and cookies. */
  attached: boolean;
  pid?: number;
  access: PageAccess;
  /** Says that the browser has no sandbox. */
  warning?: string;
  release(): Promise<void>;
}

type Context = Omit<Lease, "access">;

function launchOptions({ settings, env }: OpenRequest, executablePath: string, isChromium: boolean): LaunchOptions {
  const { headed, hide_automation, open_timeout_ms } = settings;
  return {
    executablePath,
    headless: !headed,
    args: isChromium ? [...FLAGS, ...(hide_automation ? ["--disable-blink-features=AutomationControlled"] : [])] : [],
    ignoreDefaultArgs: hide_automation ? ["--enable-automation"] : [],
    env: Object.fromEntries(Object.entries(env).filter((entry): entry is [string, string] => entry[1] !== undefined)),
    timeout: open_timeout_ms,
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  };
}

function contextOptions({ settings, viewport }: OpenRequest): BrowserContextOptions {
  const [width = 0, height = 0] = settings.viewport.split("x").map(Number);

  const written = settings.proxy?.includes("://") ? settings.proxy : `http://${settings.proxy}`;
  if (settings.proxy && !URL.canParse(written))
    throw new PalpaError("bad_input", "The setting proxy is no URL. Write it like http://host:3128.");
  const proxy = settings.proxy ? new URL(written) : undefined;
  return {
    viewport: viewport ?? { width, height },
    ignoreHTTPSErrors: settings.ignore_certificate_errors,

    proxy: proxy && {
      server: `${proxy.protocol}//${proxy.host}`,
      username: decodeURIComponent(proxy.username) || undefined,
      password: decodeURIComponent(proxy.password) || undefined,
    },
  };
}

interface Shared {
  started: Promise<{ browser: Browser; warning?: string } & Awaited<ReturnType<typeof own>>>;
  users: number;
}

/** Apps that want the same kind of browser share its process, each in a context of its own. */
const shared = new Map<string, Shared>();

async function inSharedBrowser(request: OpenRequest, options: BrowserContextOptions): Promise<Context> {
  const { type, path } = await findBrowser(request, true);
  const launching = launchOptions(request, path, type.name() === "chromium");
  const kind = JSON.stringify([
    path,
    launching.args,
    request.env.TZ,
    launching.headless || [request.env.DISPLAY, request.env.WAYLAND_DISPLAY],
  ]);
  const forget = (): void => void (shared.get(kind) === entry && shared.delete(kind));
  const start = async (): Shared["started"] => {
    const { launched: browser, warning } = await sandboxed(type.name() === "chromium", (sandbox) =>
      type.launch({ ...launching, ...sandbox }),
    ).catch((error: unknown) => {
      const cure = launching.headless ? "Run doctor." : "A headed browser needs a display: pass display=private where there is none.";
      throw new PalpaError("missing_dependency", `${path} did not start: ${firstLineOf(error)}. ${cure}`);
    });
    browser.once("disconnected", forget);
    return { browser, warning, ...(await own(browser, () => browser.close())) };
  };
  const entry: Shared = shared.get(kind) ?? { started: start(), users: 0 };
  shared.set(kind, entry);
  entry.users++;
  const leave = async (context?: BrowserContext): Promise<void> => {
    if (--entry.users > 0) return void (await within(CLOSE_MS, context?.close().catch(() => {}) ?? Promise.resolve()));
    forget();
    await entry.started.then(
      ({ end }) => end(),
      () => {},
    );
  };
  try {
    const { browser, pid, agent, warning } = await entry.started;
    const { hide_automation, hang_ms, open_timeout_ms } = request.settings;
    const opening = browser.newContext({ ...options, userAgent: options.userAgent ?? (hide_automation ? agent : undefined) });
    const context = await within(Math.min(2 * hang_ms, open_timeout_ms), opening, request.signal);
    if (context === TIMED_OUT)
      throw new PalpaError("app_hung", `The browser (pid ${pid}) does not answer. Close its apps, or run palpa stop, which ends it.`);
    return { context, attached: false, pid, warning, release: () => leave(context) };
  } catch (error) {
    await leave();
    throw error;
  }
}

async function withProfile(request: OpenRequest, profile: string): Promise<Context> {
  if (/[\\/]/.test(profile)) checkReadable(request, resolve(request.cwd, profile), request.settings.logins_dir);
  const { type, path } = await findBrowser(request, true);
  const folder = makePrivateFolder(
    /[\\/]/.test(profile) ? resolve(request.cwd, profile) : join(request.settings.logins_dir, "profiles", profile),
  );
  const options = {
    ...launchOptions(request, path, type.name() === "chromium"),
    ...contextOptions(request),
    ...emulationOptions(request),
  };
  const { launched: context, warning } = await sandboxed(type.name() === "chromium", (sandbox) =>
    type.launchPersistentContext(folder, { ...options, ...sandbox }),
  ).catch((error: unknown) => {
    if (/singleton|already in use|existing browser session/i.test(messageOf(error)))
      throw new PalpaError("denied", `The profile ${folder} is in use by another browser. Close that one, or name another profile.`);
    throw new PalpaError("missing_dependency", `${path} did not start: ${firstLineOf(error)}. Run doctor.`);
  });
  const { pid, end } = await own(context.browser(), () => context.close());
  return { context, attached: false, pid, warning, release: end };
}

async function connected(request: OpenRequest, address: string, options: BrowserContextOptions): Promise<Context> {
  const playwright = loadPlaywright();
  const url = /^\d+$/.test(address) ? `http://127.0.0.1:${address}` : address.includes("://") ? address : `http://${address}`;
  const overCdp = /^http|\/devtools\//.test(url);
  if (request.readOnly && !overCdp)
    throw new PalpaError("denied", "A Playwright server opens new pages, which a read-only session may not. Connect over CDP.");
  const { browser: wanted, open_timeout_ms: timeout } = request.settings;
  const type = browserTypeOf(wanted);
  // Qt WebEngine refuses the download settings that Playwright makes by default.
  const withoutDefaults = (error: unknown): Promise<Browser> =>
    /setDownloadBehavior/.test(firstLineOf(error))
      ? playwright.chromium.connectOverCDP(url, { timeout, noDefaults: true })
      : Promise.reject(error);
  const browser = await (overCdp
    ? playwright.chromium.connectOverCDP(url, { timeout }).catch(withoutDefaults)
    : type.connect(url, { timeout })
  ).catch((error: unknown) => {
    throw new PalpaError(
      "not_found",
      `No browser answers at ${url}: ${firstLineOf(error)}. Start one with --remote-debugging-port and --user-data-dir.`,
    );
  });
  const users = overCdp ? browser.contexts()[0] : undefined;
  // Closing a connected browser only lets go of it.
  return {
    context: users ?? (await browser.newContext(options)),
    attached: users !== undefined,
    release: async () => void (await within(CLOSE_MS, browser.close())),
  };
}

export async function leaseContext(request: OpenRequest): Promise<Lease> {
  const lease = await contextFor(request);
  return { ...lease, access: new PageAccess(request, lease.context) };
}

async function contextFor(request: OpenRequest): Promise<Context> {
  const { connect, profile, login } = request;
  if ([connect, profile].every(Boolean) || (login && (profile || /^(http|\d)|\/devtools\//.test(connect ?? ""))))
    throw new PalpaError("bad_input", "connect, profile and login each say whose cookies to use. Give one of them.");
  if (profile) return withProfile(request, profile);
  const options = {
    ...contextOptions(request),
    ...emulationOptions(request),
    storageState: login ? readLogin(loginPath(login, request)) : undefined,
  };
  return connect ? connected(request, connect, options) : inSharedBrowser(request, options);
}
