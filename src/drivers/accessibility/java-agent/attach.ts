import { existsSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createConnection } from "node:net";
import { text } from "node:stream/consumers";
import { PalpaError } from "../../../core/errors.ts";
import { poll, TIMED_OUT, within } from "../../../core/waiting.ts";
import type { CallerContext } from "../../../platform/driver-module.ts";
import { mapsOf, ownerOf, procFile, procLink, threadsOf } from "../../../platform/procfs/process.ts";
import { runTool } from "../../../system/programs.ts";
import { JDK_CURE, jdkTool } from "./jar.ts";

const SIGQUIT_BIT = 1 << 2;
const socketOf = (pid: number): string => `/tmp/.java_pid${pid}`;

/** Why no agent can be put into this process. SIGQUIT ends whatever is not a ready HotSpot JVM, so every doubt counts. */
export function obstacleToAttaching(pid: number): string | undefined {
  if (ownerOf(pid) !== process.getuid?.()) return "it belongs to another user";
  const maps = mapsOf(pid);
  if (!maps.includes("/libjvm.so") || maps.includes("/libj9vm")) return "it is no HotSpot JVM";
  if (procLink(pid, "ns/mnt") !== procLink("self", "ns/mnt")) return "it runs in a container";
  const status = procFile(pid, "status");
  if (/^State:\s+[Tt]/m.test(status)) return "it is stopped";
  if (existsSync(socketOf(pid))) return undefined;
  if (`${procFile(pid, "cmdline")}${procFile(pid, "environ")}`.includes("+DisableAttachMechanism")) return "it forbids attaching";
  const caught = Number.parseInt(/^SigCgt:\s+\w*(\w{2})$/m.exec(status)?.[1] ?? "0", 16);
  const dispatches = threadsOf(pid).some((thread) => procFile(pid, `task/${thread}/comm`).startsWith("Signal Dispatch"));
  return caught & SIGQUIT_BIT && dispatches ? undefined : "it does not handle signals, or not yet";
}

function refusal(pid: number, reason: string): PalpaError {
  return new PalpaError(
    "unsupported",
    `No agent can be put into process ${pid}: ${reason}. Launch the program through palpa with inject: true.`,
  );
}

/** HotSpot opens its socket on SIGQUIT, where it finds this file. */
async function wakeListener(pid: number, { settings, signal }: CallerContext): Promise<void> {
  const trigger = `/tmp/.attach_pid${pid}`;
  rmSync(trigger, { force: true });
  writeFileSync(trigger, "", { mode: 0o600, flag: "wx" });
  try {
    process.kill(pid, "SIGQUIT");
    if (!(await poll(settings.hang_ms, () => existsSync(socketOf(pid)) || undefined, { signal }))) throw refusal(pid, "it did not answer");
  } finally {
    rmSync(trigger, { force: true });
  }
}

async function attachOnLinux(pid: number, jar: string, argument: string, caller: CallerContext): Promise<void> {
  const obstacle = obstacleToAttaching(pid);
  if (obstacle) throw refusal(pid, obstacle);
  if (!existsSync(socketOf(pid))) await wakeListener(pid, caller);
  if (statSync(socketOf(pid)).uid !== process.getuid?.()) throw refusal(pid, `${socketOf(pid)} belongs to another user`);
  const socket = createConnection(socketOf(pid));
  try {
    socket.write(["1", "load", "instrument", "false", `${jar}=${argument}`, ""].join("\0"));
    const reply = await within(caller.settings.open_timeout_ms, text(socket).catch(String), caller.signal);
    if (reply === TIMED_OUT) throw refusal(pid, "it did not answer");
    if (!/^0\s+(return code: )?0\s*$/.test(reply)) throw refusal(pid, reply.replace(/^-?\d+\s+/, "").trim());
  } finally {
    socket.destroy();
  }
}

/** Loads the agent into a JVM that runs already. Off Linux a JDK does it, which sends no signal on Windows. */
export async function attach(pid: number, jar: string, argument: string, caller: CallerContext): Promise<void> {
  if (process.platform === "linux") return attachOnLinux(pid, jar, argument, caller);
  if (process.platform !== "win32") throw refusal(pid, "attaching works on Linux and Windows only");
  const java = jdkTool("java", caller);
  if (!java) throw new PalpaError("missing_dependency", `Attaching on Windows takes a JDK. Install one: ${JDK_CURE}.`);
  const { settings, signal } = caller;
  const { ok, stderr } = await runTool(java, ["-jar", jar, String(pid), jar, argument], { timeoutMs: settings.open_timeout_ms, signal });
  if (!ok) throw refusal(pid, stderr.trim().slice(0, 300));
}
