import { PalpaError } from "../../core/errors.ts";
import { type CommandOutput, failureOf, warningsOf } from "../../platform/machine/ssh/commands.ts";
import type { Host } from "../../platform/machine/ssh/host.ts";
import { lookTwice } from "../graph/analyse.ts";
import type { ThreadDump } from "../model/diagnosis.ts";
import { readPidin, systemOf } from "./pidin.ts";

/** This form also names a sender's channel. */
const WITH_CHANNELS = ["-v", "-F", "%a|%b|%p|%J|%80B|%n"];

function dumpOf(output: CommandOutput): ThreadDump {
  // A line that a limit has cut could name a wrong pid.
  const dump = readPidin(
    output.cut ? output.stdout.slice(0, output.stdout.lastIndexOf("\n") + 1) : output.stdout,
    output.cut !== undefined,
  );
  return { ...dump, warnings: [...warningsOf(output), ...dump.warnings] };
}

async function lookAtThreads(host: Host): Promise<ThreadDump> {
  const detailed = await host.run("pidin", WITH_CHANNELS);
  const dump = dumpOf(detailed);
  if (dump.threads.some(({ state }) => state)) return dump;
  if (detailed.cut === "time") throw failureOf(detailed);
  const plain = await host.run("pidin", []);
  const fallback = dumpOf(plain);
  if (fallback.threads.length > 0) return fallback;
  throw plain.code === 0 && !plain.stderr
    ? new PalpaError("unsupported", `pidin on ${host.name} printed no threads. Check that the host runs QNX, and utilities.pidin.`)
    : failureOf(plain);
}

export async function lookAtQnx(host: Host, signal: AbortSignal): Promise<ThreadDump> {
  const [dump, info, sftp] = await Promise.all([lookTwice(() => lookAtThreads(host), signal), host.run("pidin", ["info"]), host.hasSftp()]);
  const system = { ...systemOf(info.stdout), sftp };
  if (!system.release || !system.machine) {
    // `QNX node release built board architecture`
    const words = (await host.run("uname", ["-a"])).stdout.trim().split(/\s+/);
    if (words.length >= 5) [system.release, system.machine] = [system.release ?? words[2], system.machine ?? words.at(-1)];
  }
  return { ...dump, system, warnings: [...dump.warnings, ...warningsOf(info)] };
}
