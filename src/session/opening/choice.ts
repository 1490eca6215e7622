import { App, AppRecord } from "../../core/call/app.ts";
import { PalpaError } from "../../core/errors.ts";
import { pickWindow } from "../../core/selector/windows.ts";
import { DRIVERS, loadDriver } from "../../drivers/registry.ts";
import type { DriverManifest, OpenRequest } from "../../platform/driver-module.ts";
import { checkRunning } from "../../system/processes.ts";
import type { Environment } from "../../system/programs.ts";
import type { Call } from "../command.ts";

/** True if one of these arguments is given, and not as `false`. */
export function givesAny(given: object, names: string[] = []): boolean {
  return names.some((name) => ![undefined, false].includes(Reflect.get(given, name)));
}

/** The driver that the arguments themselves decide on. */
export function selectedDriver(given: { driver?: string }): DriverManifest | undefined {
  return DRIVERS.find(({ name, selectedBy }) => (given.driver ? name === given.driver : givesAny(given, selectedBy)));
}

function fallbackFor(subject: DriverManifest["fallbackFor"]): DriverManifest {
  const manifest = DRIVERS.find((each) => each.fallbackFor === subject);
  if (!manifest) throw new PalpaError("unsupported", `No driver opens a ${subject}. Name one with driver.`);
  return manifest;
}

/** The process behind a window of the desktop that is open, or else of the current one. */
export async function behindWindow(
  call: Call,
  request: OpenRequest,
  window: string,
): Promise<{ pid?: number; window: string; env: Environment }> {
  const manifest = fallbackFor("window");
  const { name } = manifest;
  call.policy.require(name);
  const known = call.session.apps.all().findLast(({ kind, record }) => kind === name && !record.exitStatus);
  const record = new AppRecord();
  const desktop = known ?? new App(name, name, await (await loadDriver(manifest)).open({ ...request, window: undefined }, record), record);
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
export async function driverFor(call: Call, request: OpenRequest): Promise<DriverManifest> {
  const { command, pid, window } = request;
  checkRunning(pid);
  for (const manifest of command || pid ? call.policy.drivers.filter(({ subjects }) => subjects.includes("pid")) : []) {
    // A driver that cannot be loaded on this machine recognises nothing, and doctor says why.
    const module = await loadDriver(manifest).catch(() => undefined);
    if (await module?.recognises?.({ command, pid }, request)) return manifest;
  }
  if (command) return fallbackFor("command");
  if (window !== undefined) return fallbackFor("window");
  throw new PalpaError(
    "unsupported",
    `Process ${pid} is no Qt, Java or accessible program. Run doctor pid=${pid}, or open driver=desktop to work by pixels.`,
  );
}
