import { PalpaError } from "../../../core/errors.ts";
import type { DriverModule } from "../../../platform/driver-module.ts";
import { environmentOf, isJvm, mapsOf } from "../../../platform/procfs/process.ts";
import { runTool } from "../../../system/programs.ts";
import { checkBus } from "./bus.ts";
import { isOnBus, windowsOnBus } from "./listing.ts";
import { openOverAtspi } from "./open.ts";

const GTK = /libgtk-[34]\.so/;
const RESTART = "Start it again in this session, without NO_AT_BRIDGE=1 and GTK_A11Y=none";

export const driver: DriverModule = {
  async open(request, link) {
    if (process.platform !== "linux") throw new PalpaError("unsupported", "AT-SPI exists only on Linux. Use the java or the qt driver.");
    return openOverAtspi(request, link, `The program is not on the accessibility bus. ${RESTART}, or use the desktop driver.`);
  },

  async recognises({ command, pid }, { env, signal }) {
    if (process.platform !== "linux") return false;
    if (pid !== undefined) return isOnBus(pid, environmentOf(pid, env));
    return GTK.test((await runTool("ldd", [command?.[0] ?? ""], { env, signal })).stdout);
  },

  async discover({ env }) {
    const programs = (await windowsOnBus(env)).filter(({ pid, titles }) => !isJvm(pid) && titles?.length !== 0);
    return programs.map(({ pid, titles }) => ({
      open: { pid },
      title: titles?.join(", ") ?? "",
      detail: titles ? "AT-SPI" : "does not answer",
    }));
  },

  async doctor({ env }, pid) {
    if (process.platform !== "linux") return [];
    if (pid === undefined) return [await checkBus(env)];
    const ok = !isJvm(pid) && (await isOnBus(pid, environmentOf(pid, env)));
    if (ok) return [{ name: `process ${pid}`, ok, detail: "on the accessibility bus" }];
    if (isJvm(pid) || !GTK.test(mapsOf(pid))) return [];
    return [
      await checkBus(environmentOf(pid, env)),
      { name: `process ${pid}`, ok, detail: "uses GTK, but is not on the accessibility bus", cure: RESTART },
    ];
  },
};
