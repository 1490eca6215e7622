import { AppRecord } from "../../core/call/app.ts";
import { hasCode, PalpaError } from "../../core/errors.ts";
import type { AppLink } from "../../core/model/driver.ts";
import type { DriverModule, OpenRequest } from "../../platform/driver-module.ts";
import { attachTo } from "./attach.ts";
import { checkOnBoard, launchOnBoard } from "./board/launch.ts";
import { qtOfCommand } from "./command.ts";
import { ProbeConnection } from "./connection.ts";
import { checkMachine, checkProcess } from "./doctor.ts";
import type { QtDriver } from "./driver.ts";
import { launchProgram } from "./launch.ts";
import { loadPlatform } from "./platform/platform.ts";

async function isQtProcess(pid: number): Promise<boolean> {
  const { examine, addressOf } = await loadPlatform();
  if (await examine(pid)) return true;
  // A static build shows no Qt, but a probe that is linked in listens. A mere socket may be left from an earlier owner of the pid.
  const probe = await ProbeConnection.to(addressOf(pid), new AppRecord());
  probe?.close();
  return probe !== undefined;
}

async function open(request: OpenRequest, link: AppLink): Promise<QtDriver> {
  if (request.remote) return launchOnBoard(request.remote, request, link);
  if (request.command) return launchProgram(request.command, request, link);
  if (request.pid !== undefined) return attachTo(request.pid, request, link);
  throw new PalpaError("bad_input", "The desktop does not tell which process has that window. Give its pid.");
}

export const driver: DriverModule = {
  open: async (request, link) => (await open(request, link)).withPages(),
  async recognises({ command, pid }, caller) {
    try {
      return command ? (await qtOfCommand(command, caller)) !== undefined : pid !== undefined && (await isQtProcess(pid));
    } catch (error) {
      // It is a Qt program whose flavour is in doubt, which `open` then explains.
      return hasCode(error, "unsupported");
    }
  },
  discover: async () => (await loadPlatform()).discover(),
  doctor: (caller, pid) => (pid === undefined ? checkMachine(caller) : checkProcess(pid, caller)),
  checkRemote: checkOnBoard,
};
