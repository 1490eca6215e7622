import { closeSync, openSync, writeSync } from "node:fs";
import { PalpaError } from "../../../core/errors.ts";
import { throwIfCancelled, within } from "../../../core/waiting.ts";
import { type CommandOutput, outputOf, shellWord } from "../../../platform/machine/ssh/commands.ts";
import type { Host } from "../../../platform/machine/ssh/host.ts";
import type { Link } from "../../../platform/machine/ssh/link.ts";
import { connectionError } from "../../../platform/machine/ssh/options.ts";
import type { HostProgram } from "../../../system/host-profile.ts";

/** Whatever a login script prints comes before this line. */
const START = "palpa-output";
const SSH_FAILED = 255;

/** Gives the shell a program's folder and variables. */
export const enter = ({ cwd, env }: HostProgram): string =>
  [`cd ${cwd ? shellWord(cwd) : "."}`, ...env.map((variable) => `export ${shellWord(variable)}`)].join(" && ");

/** Runs lines of shell on a board. They may use only what busybox has. */
export class BoardShell {
  constructor(
    readonly host: Host,
    private readonly link: Link,
    private readonly signal: AbortSignal,
  ) {}

  async run(script: string, input: Buffer | string = ""): Promise<Pick<CommandOutput, "code" | "stdout" | "stderr">> {
    const { name, profile } = this.host;
    const child = this.link.command(`echo ${START}; ${script}`, "pipe");
    child.stdin?.on("error", () => {}).end(input);
    const { code, stdout, stderr, cut } = await outputOf(child, "uname", "end", profile.timeout_ms, this.signal);
    throwIfCancelled(this.signal);
    if (cut) throw new PalpaError("timeout", `${name} did not answer in time. Raise its timeout_ms in the config.`);
    if (code === SSH_FAILED) throw connectionError(name, profile, stderr);
    return { code, stdout: stdout.split(`${START}\n`).at(-1)?.trim() ?? "", stderr: stderr.trim() };
  }

  /** False if the file did not arrive whole in time. */
  async fetch(from: string, to: string, timeoutMs: number): Promise<boolean> {
    const child = this.link.command(`cat ${shellWord(from)}`);
    const file = openSync(to, "w");
    child.stdout?.on("data", (chunk: Buffer) => writeSync(file, chunk));
    const code = await within(timeoutMs, new Promise((resolve) => child.once("close", resolve).once("error", resolve)));
    child.kill("SIGKILL");
    for (const stream of child.stdio) stream?.destroy();
    closeSync(file);
    return code === 0;
  }
}
