import { messageOf, toPalpaError } from "../../core/errors.ts";
import { throwIfCancelled } from "../../core/waiting.ts";
import type { DriverModule } from "../../platform/driver-module.ts";
import { runTool } from "../../system/programs.ts";
import { findBrowser } from "./browsers.ts";
import { WebDriver } from "./driver.ts";
import { leaseContext } from "./launch.ts";
import { PROBE, probeSource } from "./tab.ts";

export const driver: DriverModule = {
  async open(request, link) {
    const { url, signal, settings, readOnly } = request;
    const lease = await leaseContext(request);
    try {
      const { context, attached } = lease;
      throwIfCancelled(signal);
      await lease.access.bindCredentials(url);
      await lease.access.guardFiles((error) => link.event({ kind: "denied", text: messageOf(error) }));
      if (!readOnly) await context.addInitScript(`${probeSource()};${PROBE}.ask("watch", [])`);
      // The user's own tabs stay where they are.
      if (context.pages().length === 0 || (attached && url !== undefined)) await context.newPage();
      const opened = new WebDriver(lease, link, settings);
      if (url !== undefined) await opened.browser.go({ url }, request);
      return opened;
    } catch (error) {
      await lease.release();
      throw error;
    }
  },

  async doctor(caller, pid) {
    if (pid !== undefined) return [];
    try {
      const { path } = await findBrowser(caller);
      // On Windows, asking a browser for its version opens a window.
      const version = process.platform === "win32" ? undefined : await runTool(path, ["--version"]);
      const ok = version?.ok ?? true;
      return [
        {
          name: "browser",
          ok,
          detail: `${path} ${(ok ? version?.stdout : version?.stderr)?.trim() ?? ""}`.trim(),
          cure: "Install it anew, or name another in the setting browser.",
        },
      ];
    } catch (error) {
      const { message, details } = toPalpaError(error);
      return [{ name: "browser", ok: false, detail: details.actual ?? message, cure: details.cure }];
    }
  },
};
