import { type ChildProcess, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { poll } from "../../../core/waiting.ts";
import type { HostProfile } from "../../../system/host-profile.ts";
import { launch, temporaryFolder } from "../../../system/processes.ts";
import { type Environment, requireProgram } from "../../../system/programs.ts";
import { connectionError, destinationOf, optionPath, sshOptions } from "./options.ts";

/** A way to a host, on which commands and SFTP channels are opened. */
export interface Link {
  readonly alive: boolean;
  command(line: string, input?: "pipe"): ChildProcess;
  sftp(): ChildProcess;
  close(): Promise<void>;
}

/** A socket's path has about 100 bytes, of which ssh needs some for itself. */
const LONGEST_TEMP = 50;

/** One kept connection. Where ssh cannot share one, as on Windows, each command and the SFTP channel make their own. */
export async function openLink(name: string, profile: HostProfile, given: Environment, signal: AbortSignal): Promise<Link> {
  const ssh = requireProgram("ssh", "openssh-client", given);
  const env = { ...given, SSH_ASKPASS_REQUIRE: "never" };
  const [options, destination] = [sshOptions(profile), destinationOf(profile)];
  const channels = (control: string[]): Pick<Link, "command" | "sftp"> => {
    const args = [...options, "-o", "ControlMaster=no", ...control];
    return {
      command: (line, input) =>
        spawn(ssh, [...args, "--", destination, line], { env, stdio: [input ?? "ignore", "pipe", "pipe"], windowsHide: true }),
      sftp: () => spawn(ssh, [...args, "-s", "--", destination, "sftp"], { env, stdio: ["pipe", "pipe", "ignore"], windowsHide: true }),
    };
  };
  if (!profile.multiplex || process.platform === "win32")
    return { alive: true, ...channels(["-o", "ControlPath=none"]), close: async () => {} };

  const folder = temporaryFolder("ssh", tmpdir().length > LONGEST_TEMP ? "/tmp" : tmpdir());
  const socket = join(folder.path, "s");
  const control = ["-o", `ControlPath=${optionPath(socket)}`];
  const master = await launch([ssh, ...options, ...control, "-M", "-N", "--", destination], { env, stdio: ["ignore", "ignore", "pipe"] });
  let [alive, stderr] = [true, ""];
  master.child.stderr?.on("data", (chunk) => {
    stderr = (stderr + chunk).slice(-4000);
  });
  master.child.once("close", () => {
    alive = false;
  });
  const close = async (): Promise<void> => {
    alive = false;
    await master.stop();
    folder.remove();
  };
  try {
    await poll(profile.timeout_ms + 1000, () => existsSync(socket) || !alive || undefined, { signal });
    if (!existsSync(socket)) throw connectionError(name, profile, stderr);
  } catch (error) {
    await close();
    throw error;
  }
  master.child.unref();
  if (master.child.stderr instanceof Socket) master.child.stderr.unref();
  return {
    get alive() {
      return alive;
    },
    // Without the kept connection ssh would quietly make another, on which nobody has checked the account.
    ...channels([...control, "-o", "ProxyCommand=false"]),
    close,
  };
}
