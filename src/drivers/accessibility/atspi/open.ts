import { hasCode, PalpaError } from "../../../core/errors.ts";
import type { AppLink } from "../../../core/model/driver.ts";
import { poll } from "../../../core/waiting.ts";
import type { OpenRequest } from "../../../platform/driver-module.ts";
import { pollTimeoutOf } from "../../../platform/procfs/event-loop.ts";
import { environmentOf, isOfLaunch } from "../../../platform/procfs/process.ts";
import { connectScreen } from "../../../platform/screen/program-screen.ts";
import { AccessibleDriver } from "../engine/driver.ts";
import { awaitWindow, withProgram } from "../engine/starting.ts";
import { AccessibilityBus } from "./bus.ts";
import { AtspiSource } from "./source.ts";

/** A program that has only just started may take this long to join the bus. */
const JOIN_MS = 3000;
const MOST_RESTARTS = 5;

/** `absent` words the error for a program that is not on the bus. */
export async function openOverAtspi(request: OpenRequest, link: AppLink, absent: string): Promise<AccessibleDriver> {
  const env = request.pid === undefined ? request.env : environmentOf(request.pid, request.env);
  const bus = await AccessibilityBus.require(env);
  // Real input and pictures need the window to be X11's.
  const backend = env.DISPLAY ? { GDK_BACKEND: env.GDK_BACKEND ?? "x11" } : {};
  const switches = { NO_AT_BRIDGE: undefined, GTK_A11Y: undefined, QT_LINUX_ACCESSIBILITY_ALWAYS_ON: "1", ACCESSIBILITY_ENABLED: "1" };
  try {
    return await withProgram({ ...request, env: { ...env, ...switches, ...backend } }, link, async (launched, signal) => {
      const look = async () =>
        (await bus.applications()).find(({ pid }) => (launched ? isOfLaunch(pid, launched.pid) : pid === request.pid));
      // A launcher may start its program a second time, as LibreOffice's does once it has made a profile.
      const connect = async (restarts: number): Promise<{ source: AtspiSource; pid: number }> => {
        const application = await poll(launched ? request.settings.open_timeout_ms : JOIN_MS, look, { signal });
        if (!application) throw new PalpaError("unsupported", absent);
        const starting = AtspiSource.of(application.root, () => bus.close());
        return awaitWindow(starting, request, signal).then(
          (source) => ({ source, pid: application.pid }),
          (error: unknown) =>
            launched && hasCode(error, "app_gone") && restarts < MOST_RESTARTS ? connect(restarts + 1) : Promise.reject(error),
        );
      };
      const { source, pid } = await connect(0);
      return new AccessibleDriver(
        {
          source,
          pid,
          route: "AT-SPI",
          launched,
          connectDesktop: () => connectScreen(env, request.settings),
          nextTimerMs: async () => pollTimeoutOf(pid),
        },
        link,
      );
    });
  } catch (error) {
    bus.close();
    throw error;
  }
}
