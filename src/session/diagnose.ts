import { PalpaError } from "../core/errors.ts";
import type { ThreadFilter } from "../diagnosis/graph/analyse.ts";
import { analyse } from "../diagnosis/graph/analyse.ts";
import { familyOf, lookAtLinux } from "../diagnosis/linux/target.ts";
import type { Diagnosis } from "../diagnosis/model/diagnosis.ts";
import { readPidin } from "../diagnosis/qnx/pidin.ts";
import { lookAtQnx } from "../diagnosis/qnx/target.ts";
import { machineOf, thisMachine } from "../platform/machine/machine.ts";
import type { Call } from "./command.ts";
import { audited, onHost } from "./on-host.ts";

export interface DiagnosisRequest {
  app?: string;
  pid?: number;
  host?: string;
  capture?: string;
  name?: string;
  limit?: number;
}

function ofCapture(capture: string, filter: ThreadFilter): Diagnosis {
  const dump = readPidin(capture);
  if (dump.threads.length > 0) return analyse("capture", dump, filter);
  throw new PalpaError("bad_input", "The capture holds no row of pidin. Paste its output: pid, tid, name, priority, state and blocked.");
}

async function ofProcess(call: Call, given: DiagnosisRequest): Promise<Diagnosis> {
  if (call.policy.drivers.length === 0) throw call.policy.refusal("look at this machine's processes");
  const open = given.pid === undefined ? call.session.apps.choose(given) : undefined;
  const remote = open?.driver.remote;
  if (!remote && process.platform !== "linux")
    throw new PalpaError("unsupported", "Local processes are diagnosed only on Linux. Give a host or a capture.");
  const machine = remote?.machine ?? thisMachine();
  if (open?.record.exitStatus) throw open.record.goneError(open.name);
  const pid = given.pid ?? remote?.pid ?? open?.driver.pid;
  if (pid === undefined) throw new PalpaError("unsupported", `${open?.name} has no process on this machine. Give a pid or a host.`);
  const pids = open ? await familyOf(machine, pid) : [pid];
  return analyse(remote?.host ?? "local", await lookAtLinux(machine, { pids }, call.signal), { ...given, pids });
}

/** Needs no answer from an app, so it does not wait for other calls on it. */
export async function diagnosisOf(call: Call, given: DiagnosisRequest): Promise<Diagnosis> {
  const filter = { ...given, pids: given.pid === undefined ? undefined : [given.pid] };
  if (given.capture !== undefined) return ofCapture(given.capture, filter);
  if (given.host === undefined) return audited(call, "diagnose", given, () => ofProcess(call, given));
  return onHost(call, "diagnose", { ...given, host: given.host }, async (host) => {
    if (host.profile.os === "qnx") return analyse(host.name, await lookAtQnx(host, call.signal), filter);
    const dump = await lookAtLinux(await machineOf(host), filter, call.signal);
    return analyse(host.name, { ...dump, system: { ...dump.system, sftp: true } }, filter);
  });
}
