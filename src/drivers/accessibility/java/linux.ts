import { PalpaError } from "../../../core/errors.ts";
import type { AppLink, Driver } from "../../../core/model/driver.ts";
import type { Attachable, CallerContext, Check, OpenRequest } from "../../../platform/driver-module.ts";
import { allProcesses, environmentOf, isJvm, mapsOf, procFile } from "../../../platform/procfs/process.ts";
import { checkBus } from "../atspi/bus.ts";
import { isOnBus, windowsOnBus } from "../atspi/listing.ts";
import { openOverAtspi } from "../atspi/open.ts";
import { obstacleToAttaching } from "../java-agent/attach.ts";
import { ATK_CURE, atkFlags, withFlags } from "../jvm/flags.ts";

const SHOWS_WINDOWS = /\/(libawt_xawt|libglass)\.so/;
const INJECT = "open it with inject: true, which puts an agent into the JVM";

/** JavaFX and Swing's GTK look load GTK, which joins the bus and shows nothing there. */
function isEmptyOnBus(pid: number): boolean {
  const maps = mapsOf(pid);
  return SHOWS_WINDOWS.test(maps) && maps.includes("/libgtk-") && !/libatk-wrapper|libswt/.test(maps);
}

function cureForAbsence(): string {
  const flags = atkFlags();
  return `${flags ? `Start it with ${flags.join(" ")}` : `Run ${ATK_CURE} and launch it through palpa`}, or ${INJECT} and is the only way to JavaFX`;
}

export function open(request: OpenRequest, link: AppLink): Promise<Driver> {
  const flags = atkFlags();
  if (request.command?.some((word) => /javafx/i.test(word)))
    throw new PalpaError("unsupported", `JavaFX has no accessibility on Linux, so ${INJECT}.`);
  const absent = `The program is not on the accessibility bus. ${cureForAbsence()}.`;
  if (request.pid !== undefined && isEmptyOnBus(request.pid)) throw new PalpaError("unsupported", absent);
  if (request.command && !flags) throw new PalpaError("missing_dependency", `Swing needs the ATK wrapper. Run ${ATK_CURE}, or ${INJECT}.`);
  return openOverAtspi(withFlags(request, flags ?? []), link, absent);
}

export const recognises = async (pid: number): Promise<boolean> => isJvm(pid);

export async function discover({ env }: CallerContext): Promise<Attachable[]> {
  const onBus = await windowsOnBus(env);

  // Reading the maps of every process would take long.
  const jvms = allProcesses().filter((pid) => onBus.some((each) => each.pid === pid) || /java/.test(procFile(pid, "comm")));
  return jvms
    .filter((pid) => SHOWS_WINDOWS.test(mapsOf(pid)))
    .map((pid) => {
      const listed = isEmptyOnBus(pid) ? undefined : onBus.find((each) => each.pid === pid);
      const title = listed?.titles?.join(", ") || procFile(pid, "comm").trim();
      return { open: { pid }, title, detail: listed ? "AT-SPI" : "not on the accessibility bus: needs inject" };
    });
}

export async function doctor({ env }: CallerContext, pid?: number): Promise<Check[]> {
  const installed = atkFlags() !== undefined;
  const wrapper = { name: "ATK wrapper", ok: installed, ...(installed ? { detail: "installed" } : { detail: "missing", cure: ATK_CURE }) };
  if (pid === undefined) return [wrapper];
  if (!isJvm(pid)) return [];
  const own = environmentOf(pid, env);
  const [onBus, obstacle] = [!isEmptyOnBus(pid) && (await isOnBus(pid, own)), obstacleToAttaching(pid)];
  return [
    ...(onBus ? [] : [wrapper, await checkBus(own)]),
    {
      name: `JVM ${pid} over AT-SPI`,
      ok: onBus,
      ...(onBus ? { detail: "on the bus" } : { detail: "not on the bus", cure: cureForAbsence() }),
    },
    {
      name: `JVM ${pid} with inject`,
      ok: !obstacle,
      ...(obstacle ? { detail: obstacle, cure: "Launch it through palpa with inject: true" } : { detail: "an agent can be attached" }),
    },
  ];
}
