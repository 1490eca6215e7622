import { messageOf, toPalpaError } from "../../core/errors.ts";
import { throwIfCancelled } from "../../core/waiting.ts";
import type { DriverModule } from "../../platform/driver-module.ts";
import { HOOKS, hooksSource } from "../../platform/page/scripts.ts";
import { loginPath } from "../../system/logins.ts";
import { runTool } from "../../system/programs.ts";
import { findBrowser } from "./browsers.ts";
import { WebDriver } from "./driver.ts";
import { clockStartOf, refuseEmulation } from "./emulation.ts";
import { leaseContext } from "./launch.ts";
import { readLogin } from "./login-file.ts";

export const driver: DriverModule = {
  async open(request, link) {
    const { url, signal, settings, readOnly } = request;
    const time = request.clock === undefined ? undefined : clockStartOf(request);
    const lease = await leaseContext(request);
    try {
      const { context, attached } = lease;
      throwIfCancelled(signal);
      await lease.access.bindCredentials(url);
      await lease.access.guardFiles((error) => link.event({ kind: "denied", text: messageOf(error) }));
      if (attached) refuseEmulation(request);
      // The clock goes in first, so that the hooks follow its timers.
      if (time !== undefined) await context.clock.install({ time });
      if (!readOnly) await context.addInitScript(`${hooksSource()};${HOOKS}.watch()`);
      // The user's own tabs stay where they are.
      if (context.pages().length === 0 || (attached && url !== undefined)) await context.newPage();
      const opened = new WebDriver(lease, link, settings, readOnly);
      if (request.login) await opened.browser.seedSession(readLogin(loginPath(request.login, request)).sessionStorage);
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
