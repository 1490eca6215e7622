import type { Page } from "playwright-core";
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

export function originOf(url: string): string {
  return URL.canParse(url) ? new URL(url).origin : "";
}

export const isForeign = (url: string, pageUrl: string): boolean =>
  /^https?:/.test(url) && /^https?:/.test(pageUrl) && originOf(url) !== originOf(pageUrl);

/** Puts a page's console and uncaught errors in the app's logs. */
export function forwardLogs(page: Page, link: AppLink): void {
  page.on("console", (message) => {
    const text = message.text();
    // The network's own entry says the same, with the address.
    if (!text.startsWith("Failed to load resource"))
      link.log({
        source: "console",
        level: LEVELS[message.type()] ?? "info",
        text,
        foreign: isForeign(message.location().url, page.url()),
      });
    // Each argument is kept alive in the page until its handle goes.
    for (const handle of message.args()) handle.dispose().catch(() => {});
  });
  page.on("pageerror", (error) => {
    link.log({ source: "page", level: "error", text: error.stack || error.message });
    link.event({ kind: "app_error", text: error.name ? `${error.name}: ${error.message}` : error.message });
  });
}
