// Owning the process of a browser that palpa started.
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { TIMED_OUT, within } from "../../core/waiting.ts";
import { procFile } from "../../platform/procfs/process.ts";
import { endProcessTree, guard } from "../../system/processes.ts";

export const CLOSE_MS = 3000;

/** The profile that Playwright made for one browser, and removes only where it lives to see the browser end. */
function throwawayProfileOf(pid: number): string | undefined {
  const words = procFile(pid, "cmdline");
  const name = /--user-data-dir=[^\0]*?\/(playwright_chromiumdev_profile-\w+)/.exec(words)?.[1];
  return name && join(tmpdir(), name);
}

/** Takes charge of a browser's process, which Playwright cannot end while it is stopped or after palpa is killed. */
export async function own(
  browser: Browser | null,
  close: () => Promise<void>,
): Promise<{ pid?: number; agent?: string; end(): Promise<void> }> {
  const session = browser?.browserType().name() === "chromium" ? await browser.newBrowserCDPSession() : undefined;
  const [processes, version] = await Promise.all([session?.send("SystemInfo.getProcessInfo"), session?.send("Browser.getVersion")]);
  const pid = processes?.processInfo.find(({ type }) => type === "browser")?.id;
  const callOff = pid === undefined ? undefined : guard({ group: pid, folder: throwawayProfileOf(pid) });
  const end = async (): Promise<void> => {
    const closed = close().catch(() => {});
    if ((await within(CLOSE_MS, closed)) === TIMED_OUT && pid !== undefined) await endProcessTree(pid, closed, callOff);
    callOff?.();
  };
  return { pid, agent: version?.userAgent.replace("HeadlessChrome", "Chrome"), end };
}
