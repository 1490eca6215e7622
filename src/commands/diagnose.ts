import * as z from "zod";
import { PalpaError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import type { Diagnosis } from "../diagnosis/model/diagnosis.ts";
import { analyse, type ThreadFilter, USUAL_LIMIT } from "../diagnosis/graph/analyse.ts";
import { familyOf, lookAtLinux } from "../diagnosis/linux/target.ts";
import { readPidin } from "../diagnosis/qnx/pidin.ts";
import { lookAtQnx } from "../diagnosis/qnx/target.ts";
import { renderDiagnosis } from "../diagnosis/render.ts";
import { machineOf, thisMachine } from "../platform/procfs/proc.ts";
import { type Call, defineCommand } from "../session/command.ts";
import { audited, onHost } from "../session/on-host.ts";
import { app, hinted, limit, text, whole } from "../system/arguments.ts";

const input = z.strictObject({
  app,
  pid: whole("A process of this machine, or of the host or the capture.", 1),
  host: text("A host of the config."),
  capture: hinted(z.string().optional(), "Pasted pidin output").meta({ fromFile: true }),
  name: text("Only threads whose own or process's name holds this."),
  limit,
});

type Input = z.output<typeof input>;

function ofCapture(capture: string, filter: ThreadFilter): Diagnosis {
  const dump = readPidin(capture);
  if (dump.threads.length > 0) return analyse("capture", dump, filter);
  throw new PalpaError("bad_input", "The capture holds no row of pidin. Paste its output: pid, tid, name, priority, state and blocked.");
}

async function ofThisMachine(call: Call, given: Input): Promise<Diagnosis> {
  if (call.policy.drivers.length === 0) throw call.policy.refusal("look at this machine's processes");
  if (process.platform !== "linux")
    throw new PalpaError("unsupported", "Local processes are diagnosed only on Linux. Give a host or a capture.");
  const machine = thisMachine();
  const open = given.pid === undefined ? call.session.apps.choose(given) : undefined;
  if (open?.record.ending) throw open.record.goneError(open.name);
  const pid = given.pid ?? open?.driver.pid;
  if (pid === undefined) throw new PalpaError("unsupported", `${open?.name} has no process on this machine. Give a pid or a host.`);
  const pids = open ? await familyOf(machine, pid) : [pid];
  return analyse("local", await lookAtLinux(machine, { pids }, call.signal), { ...given, pids });
}

/** Needs no answer from an app, so it does not wait for the app's turn. */
export async function diagnosisOf(call: Call, given: Input): Promise<Diagnosis> {
  const filter = { ...given, pids: given.pid === undefined ? undefined : [given.pid] };
  if (given.capture !== undefined) return ofCapture(given.capture, filter);
  if (given.host === undefined) return audited(call, "diagnose", given, () => ofThisMachine(call, given));
  return onHost(call, "diagnose", { ...given, host: given.host }, async (host) => {
    if (host.profile.os === "qnx") return analyse(host.name, await lookAtQnx(host, call.signal), filter);
    const dump = await lookAtLinux(await machineOf(host), filter, call.signal);
    return analyse(host.name, { ...dump, system: { ...dump.system, sftp: true } }, filter);
  });
}

export const diagnose = defineCommand({
  name: "diagnose",
  summary: "Say why a Linux or QNX program is stuck: who waits for whom, deadlocks.",
  readOnly: true,
  input,
  positional: ["app"],
  check(given) {
    const subjects = (["app", "host", "capture"] as const).filter((name) => given[name] !== undefined);
    if (subjects.length > 1 || (given.app !== undefined && given.pid !== undefined))
      throw new PalpaError("bad_input", "diagnose takes one of app, pid, host and capture. With a host or a capture, pid is a filter.");
  },
  run: diagnosisOf,
  // More threads than usual are there only where the caller has raised the limit.
  render: (diagnosis) => renderDiagnosis(diagnosis, diagnosis.threads.length > USUAL_LIMIT ? LIMITS.valueBytes : undefined),
});
