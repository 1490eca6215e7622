import { App, AppRecord } from "../../core/call/app.ts";
import { PalpaError } from "../../core/errors.ts";
import type { DriverName } from "../../core/model/driver.ts";
import { pickWindow } from "../../core/selector/windows.ts";
import { loadDriver, WINDOWED } from "../../drivers/registry.ts";
import type { OpenRequest } from "../../platform/driver-module.ts";
import { isRunning } from "../../system/processes.ts";
import type { Environment } from "../../system/programs.ts";
import type { Call } from "../command.ts";

/** The process behind a window of the desktop that is open, or else of the current one. */
export async function behindWindow(
  call: Call,
  request: OpenRequest,
  window: string,
): Promise<{ pid?: number; window: string; env: Environment }> {
  call.policy.require("desktop");
  const known = call.session.apps.all().findLast(({ kind, record }) => kind === "desktop" && !record.ending);
  const record = new AppRecord();
  const desktop =
    known ?? new App("desktop", "desktop", await (await loadDriver("desktop")).open({ ...request, window: undefined }, record), record);
  try {
    const node = await call.withApp(desktop, (ctx) => pickWindow(ctx, window, ["pid"]));
    return {
      pid: Number(node.props?.pid) || undefined,
      window: node.name,
      env: { ...request.env, ...desktop.driver.windowControl?.environment },
    };
  } finally {
    if (!known) await desktop.driver.close();
  }
}

/** The richest driver for what is to be opened. */
export async function driverFor(call: Call, request: OpenRequest): Promise<DriverName> {
  const { url, web, pane, lasting, command, pid, window } = request;
  if (url !== undefined || web.connect !== undefined) return "web";
  if (pane !== undefined || lasting !== undefined) return "terminal";
  if (pid !== undefined && !isRunning(pid))
    throw new PalpaError("not_found", `There is no process ${pid}. Call apps to see what can be attached to.`);
  for (const name of command || pid ? WINDOWED.filter((each) => call.policy.allows(each)) : []) {
    const module = await loadDriver(name).catch(() => undefined);
    if (await module?.recognises?.({ command, pid }, request)) return name;
  }
  if (command) return "terminal";
  if (window !== undefined) return "desktop";
  throw new PalpaError(
    "unsupported",
    `Process ${pid} is no Qt, Java or accessible program. Run doctor pid=${pid}, or open driver=desktop to work by pixels.`,
  );
}
