import type { LaunchOptions } from "playwright-core";
import { messageOf } from "../../core/errors.ts";

const lacking = (reason: string): string => `Chromium runs without its sandbox, which ${reason}. Open only pages that you trust.`;

/** Starts a browser with Chromium's sandbox. Where that cannot start, it starts without, and `warning` says so. */
export async function sandboxed<T>(
  isChromium: boolean,
  launch: (options: LaunchOptions) => Promise<T>,
): Promise<{ launched: T; warning?: string }> {
  if (!isChromium) return { launched: await launch({}) };
  if (process.platform === "linux" && process.geteuid?.() === 0)
    return { launched: await launch({}), warning: lacking("cannot start as root") };
  try {
    return { launched: await launch({ chromiumSandbox: true }) };
  } catch (error) {
    if (!/sandboxing failed|No usable sandbox|SUID sandbox|new namespace|zygote_host|credentials\.cc/i.test(messageOf(error))) throw error;
    return { launched: await launch({}), warning: lacking("cannot start on this system") };
  }
}
