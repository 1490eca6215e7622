import type { Hang } from "../core/call/app-context.ts";
import type { Driver } from "../core/model/driver.ts";
import { mainThreadStack } from "../diagnosis/crash/live-stack.ts";
import { analyse } from "../diagnosis/graph/analyse.ts";
import { familyOf, lookAtLinux } from "../diagnosis/linux/target.ts";
import { findingLine } from "../diagnosis/render.ts";
import { thisMachine } from "../platform/machine/machine.ts";
import { isJvm } from "../platform/procfs/process.ts";

const SHOWN_FINDINGS = 4;

/** Finds out from /proc why an app's process does not answer. */
export async function examineProcess({ pid: own, remote }: Driver): Promise<Hang | undefined> {
  const pid = remote?.pid ?? (process.platform === "linux" ? own : undefined);
  if (pid === undefined) return undefined;
  const machine = remote?.machine ?? thisMachine();
  const dump = await familyOf(machine, pid)
    .then((pids) => lookAtLinux(machine, { pids, inward: true }))
    .catch(() => undefined);
  if (!dump) return undefined;
  const diagnosis = analyse(remote?.host ?? "local", dump, { limit: 50 });
  const { findings, warnings } = diagnosis;
  // A deadlock among workers need not be why the app is silent, so only the main thread's ends the wait.
  const hopeless = findings.some(
    ({ kind, basis, threads }) =>
      ["deadlock", "stuck", "stopped"].includes(kind) && basis !== "possible" && threads.some(({ tid }) => tid === pid),
  );
  const main = dump.threads.find(({ tid }) => tid === pid);
  const plain = `No deadlock was found${warnings.length > 0 ? " in what could be read" : ""}. The main thread of process ${pid} is ${main?.state ?? "gone"}.`;
  const lines = findings.length > 0 ? findings.slice(0, SHOWN_FINDINGS).map(findingLine) : [plain];
  return {
    hopeless: hopeless || main?.state === "STOPPED",
    summary: [...lines, ...warnings].join("\n"),
    diagnosis,
    // A JVM's main thread only waits for the others.
    ...(!remote && !isJvm(pid) && { mainStack: () => mainThreadStack(pid) }),
  };
}
