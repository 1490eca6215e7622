import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { PalpaError } from "../../../core/errors.ts";
import type { AppLink, Driver } from "../../../core/model/driver.ts";
import { poll, TIMED_OUT, within } from "../../../core/waiting.ts";
import type { Attachable, CallerContext, Check, OpenRequest } from "../../../platform/driver-module.ts";
import { windowsDesktop } from "../../../platform/screen/win32/desktop.ts";
import { javaWindows, pidOf, titleOf } from "../../../platform/screen/win32/windows.ts";
import { factsOf, familyOf } from "../../../platform/win32/processes.ts";
import { findDll } from "../access-bridge/dll.ts";
import { BridgeHost } from "../access-bridge/host.ts";
import { AccessibleDriver } from "../engine/driver.ts";
import { awaitWindow, withProgram } from "../engine/starting.ts";
import { BRIDGE_FLAG, withFlags } from "../jvm/flags.ts";
import { RemoteSource } from "../jvm/remote-source.ts";

const ENABLE = "Run jabswitch -enable and restart the program, or open it with inject: true";
/** Starting the host and meeting the JVM, on top of the time that the JVM may take to answer. */
const START_MS = 10_000;

/** The JVM that is this process, or whose windows lie in this process's. */
const jvmOf = (pid: number): number | undefined => javaWindows().find((window) => window.pid === pid || pidOf(window.top) === pid)?.pid;

/** When the user's switch was turned on, or nothing where it is off. */
function enabledAt({ env }: CallerContext): number | undefined {
  const path = join(env.USERPROFILE ?? homedir(), ".accessibility.properties");
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && /^\s*assistive_technologies\s*=.*AccessBridge/m.test(readFileSync(path, "latin1")) ? stats.mtimeMs : undefined;
}

function whySilent(pid: number, caller: CallerContext): Pick<Check, "detail" | "cure"> {
  const since = enabledAt(caller);
  if (since === undefined) return { detail: "the Access Bridge is not enabled", cure: ENABLE };
  if (since > (factsOf(pid)?.startedAt ?? since))
    return { detail: "the Access Bridge was enabled after it started", cure: "Restart the program, or open it with inject: true" };
  return {
    detail: "it does not load the Access Bridge",
    cure: "Run palpa as the program's user and with its rights, or open it with inject: true",
  };
}

async function obstacleOf(host: BridgeHost, pid: number, caller: CallerContext): Promise<PalpaError | undefined> {
  const windows = await within(START_MS + caller.settings.hang_ms, host.call("ping"), caller.signal);
  if (windows === TIMED_OUT) return new PalpaError("app_hung", `JVM ${pid} does not answer. Try again when it is less busy.`);
  const { detail, cure } = whySilent(pid, caller);
  return windows === 0 ? new PalpaError("missing_dependency", `JVM ${pid} cannot be seen: ${detail}. ${cure}.`) : undefined;
}

export function open(request: OpenRequest, link: AppLink): Promise<Driver> {
  const { settings } = request;
  return withProgram(withFlags(request, [BRIDGE_FLAG]), link, async (launched, signal) => {
    const look = (): number | undefined => [...(launched ? familyOf(launched.pid) : [request.pid ?? 0])].map(jvmOf).find(Boolean);
    const pid = await poll(launched ? settings.open_timeout_ms : 0, look, { signal });
    if (!pid) throw new PalpaError("unsupported", "The program shows no Swing or AWT window. For JavaFX, open it with inject: true.");
    const dll = findDll(request, factsOf(pid)?.program);
    if (!dll.ok) throw new PalpaError("missing_dependency", `There is no Access Bridge DLL: ${dll.detail}. ${dll.cure}.`);
    // A handler may keep the program busy for longer than a hang, while the caller holds a task id.
    const host = new BridgeHost(dll.detail, pid, 2 * settings.hang_ms);
    try {
      const obstacle = launched ? undefined : await obstacleOf(host, pid, request);
      if (obstacle) throw obstacle;
      const source = await awaitWindow(Promise.resolve(new RemoteSource(host, false)), request, signal);
      return new AccessibleDriver({ source, pid, route: "Access Bridge", launched, connectDesktop: async () => windowsDesktop }, link);
    } catch (error) {
      await host.close();
      throw error;
    }
  });
}

export const recognises = async (pid: number): Promise<boolean> =>
  jvmOf(pid) !== undefined || /javaw?\.exe$/i.test(factsOf(pid)?.program ?? "");

export async function discover(): Promise<Attachable[]> {
  const titled = javaWindows().map(({ pid, top }) => ({ open: { pid }, title: titleOf(top), detail: "Access Bridge" }));
  return titled.filter(({ title }) => title);
}

export async function doctor(caller: CallerContext, asked?: number): Promise<Check[]> {
  if (asked === undefined) {
    const off = { ok: false, detail: "off, so only programs that palpa launches can be seen", cure: "jabswitch -enable" };
    return [findDll(caller), { name: "Access Bridge", ...(enabledAt(caller) ? { ok: true, detail: "enabled" } : off) }];
  }
  const pid = jvmOf(asked);
  if (!pid) return [];
  const dll = findDll(caller, factsOf(pid)?.program);
  if (!dll.ok) return [dll];
  const host = new BridgeHost(dll.detail, pid, Number.POSITIVE_INFINITY);
  const obstacle = await obstacleOf(host, pid, caller).finally(() => host.close());
  const fault = obstacle?.code === "app_hung" ? { detail: "it does not answer" } : whySilent(pid, caller);
  return [dll, { name: `JVM ${pid}`, ok: !obstacle, ...(obstacle ? fault : { detail: "answers over the Access Bridge" }) }];
}
