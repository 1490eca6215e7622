import type { Page, Request } from "playwright-core";
import type { AppLink } from "../../core/model/driver.ts";
import type { LogLevel } from "../../core/model/logs.ts";

const LEVELS: Record<string, LogLevel> = {
  error: "error",
  assert: "error",
  warning: "warning",
  debug: "debug",
  verbose: "debug",
  trace: "debug",
};

function originOf(url: string): string {
  return URL.canParse(url) ? new URL(url).origin : "";
}

/** Puts a page's console, uncaught errors and failed requests in the app's logs. */
export function forwardLogs(page: Page, link: AppLink): void {
  const isForeign = (url: string): boolean => /^https?:/.test(url) && /^https?:/.test(page.url()) && originOf(url) !== originOf(page.url());
  const failed = (request: Request, why: string): void => {
    // The browser asks for an icon by itself, whether the page has one or not.
    if (!request.url().endsWith("/favicon.ico"))
      link.log({
        source: "network",
        level: "error",
        text: `${why} ${request.method()} ${request.url()}`,
        foreign: isForeign(request.url()),
      });
  };
  page.on("console", (message) => {
    const text = message.text();
    // The network's own entry says the same, with the address.
    if (!text.startsWith("Failed to load resource"))
      link.log({ source: "console", level: LEVELS[message.type()] ?? "info", text, foreign: isForeign(message.location().url) });
    // Each argument is kept alive in the page until its handle goes.
    for (const handle of message.args()) handle.dispose().catch(() => {});
  });
  page.on("pageerror", (error) => {
    link.log({ source: "page", level: "error", text: error.stack || error.message });
    link.event({ kind: "app_error", text: error.name ? `${error.name}: ${error.message}` : error.message });
  });
  page.on("response", (response) => response.status() >= 400 && failed(response.request(), String(response.status())));
  page.on("requestfailed", (request) => {
    const why = request.failure()?.errorText ?? "failed";
    if (!/ABORTED|cancelled/i.test(why)) failed(request, why);
  });
}
