import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { stripVTControlCharacters } from "node:util";
import { PalpaError } from "../../core/errors.ts";
import { throwIfCancelled } from "../../core/waiting.ts";
import type { CallerContext } from "../../platform/driver-module.ts";

/** Downloads Playwright's Chromium to `path` with Playwright's own installer, which locks its folder against a second one. */
export async function installChromium({ env, signal, progress }: CallerContext, path: string): Promise<string> {
  const cli = join(dirname(createRequire(import.meta.url).resolve("playwright-core/package.json")), "cli.js");
  progress("No browser was found, so Chromium is being downloaded. This happens once.");
  // `path` was worked out from this process's own variables.
  const { HOME, XDG_CACHE_HOME, PLAYWRIGHT_BROWSERS_PATH } = process.env;
  const installer = spawn(process.execPath, [cli, "install", "--no-shell", "chromium"], {
    env: { ...env, HOME, XDG_CACHE_HOME, PLAYWRIGHT_BROWSERS_PATH, PLAYWRIGHT_SKIP_BROWSER_GC: "1" },
    stdio: ["ignore", "pipe", "pipe"],
    windowsHide: true,
    signal,
  });
  const faults: string[] = [];
  for (const input of [installer.stdout, installer.stderr])
    createInterface({ input }).on("line", (raw) => {
      const line = stripVTControlCharacters(raw).trim();
      const share = /\d+% of .*/.exec(line)?.[0];
      if (share) progress(`Downloading Chromium: ${share}`);
      else if (/^(\w*Error|ERROR):/.test(line)) faults.push(line.replace(/^\w+: /, "").slice(0, 400));
    });
  await once(installer, "close").catch((error: unknown) => faults.push(String(error)));
  throwIfCancelled(signal);
  if (existsSync(path)) return path;
  const actual = `No Chromium, Chrome or Edge was found, and Chromium could not be downloaded: ${faults[0]?.replace(/\.$/, "") ?? "its installer gave no reason"}.`;
  const cure = "Install one of them, or set HTTPS_PROXY or PLAYWRIGHT_DOWNLOAD_HOST and open again.";
  throw new PalpaError("missing_dependency", `${actual} ${cure}`, { actual, cure });
}
