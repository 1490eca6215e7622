// Launches a program on a board through `palpa-relay`, whose source describes what the two say.

import type { ChildProcess } from "node:child_process";
import { constants } from "node:os";
import { createInterface } from "node:readline";
import { Duplex } from "node:stream";
import { split } from "shlex";
import { PalpaError } from "../../../core/errors.ts";
import type { AppLink, ExitStatus } from "../../../core/model/driver.ts";
import { poll, TIMED_OUT, within } from "../../../core/waiting.ts";
import type { OpenRequest } from "../../../platform/driver-module.ts";
import { shellWord } from "../../../platform/machine/ssh/commands.ts";
import type { HostProgram } from "../../../system/host-profile.ts";
import { ProbeConnection } from "../connection.ts";
import { QtDriver } from "../driver.ts";
import { greet } from "../greeting.ts";
import { installProbe } from "./install.ts";

const HEARTBEAT_MS = 500;
const LEAST_SILENCE_MS = 2500;
const FIRST_WINDOW_MS = 5000;
const STOP_MS = 3000;

function commandLineFor({ command, env, cwd }: HostProgram, folder: string): string {
  const added = (name: string, value: string, separator: string): string => `${name}=\${${name}:+$${name}${separator}}${value}`;
  const probe = [
    added("QT_QPA_GENERIC_PLUGINS", "palpa", ","),
    added("QT_PLUGIN_PATH", folder, ":"),
    added("LD_PRELOAD", `${folder}/libpalpa-preload.so`, ":"),
    ...[5, 6].map((major) => `PALPA_QT${major}_LIBRARY=${folder}/generic/libpalpa-qt${major}.so`),
  ];
  return [
    ...(cwd ? [`cd ${shellWord(cwd)}`] : []),
    ...env.map((variable) => `export ${shellWord(variable)}`),
    `${probe.join(" ")} exec ${[`${folder}/palpa-relay`, folder, ...split(command)].map(shellWord).join(" ")}`,
  ].join(" && ");
}

interface Relay {
  /** Settles once the probe is reached, or with the reason why it will not be. */
  started: Promise<PalpaError | undefined>;
  ended: Promise<ExitStatus>;
}

/** Follows what the relay says, and takes a silence for a lost link. */
function follow(ssh: ChildProcess, link: AppLink, silenceMs: number): Relay {
  let [heardAt, checkedAt] = [Date.now(), Date.now()];
  let tellStart = (_: PalpaError | undefined): void => {};
  const started = new Promise<PalpaError | undefined>((resolve) => {
    tellStart = resolve;
  });
  let status: ExitStatus = { lost: true };
  createInterface({ input: ssh.stderr ?? Duplex.from([]) }).on("line", (line) => {
    heardAt = Date.now();
    const [letter, text] = [line[0], line.slice(1)];
    if (line === "r") tellStart(undefined);
    else if (letter === "p")
      tellStart(new PalpaError("missing_dependency", text.replace("Set qt_kit to the kit", "Set qt_probe to a probe for the Qt")));
    else if (/^x\d+$/.test(line)) status = { exit_code: Number(text) };
    else if (/^s\d+$/.test(line))
      status = { signal: Object.entries(constants.signals).find(([, number]) => number === Number(text))?.[0] ?? `signal ${text}` };
    else if (line !== "h")
      link.log({ source: letter === "o" ? "stdout" : "stderr", level: "info", text: letter === "o" || letter === "e" ? text : line });
  });
  const ended = new Promise<ExitStatus>((resolve) => {
    const end = (): void => {
      clearInterval(heartbeat);
      resolve(status);
      tellStart(new PalpaError("app_gone", "It ended before its probe started."));
    };
    const heartbeat = setInterval(() => {
      // While palpa itself was held up, it could hear nothing.
      if (Date.now() - checkedAt > 3 * HEARTBEAT_MS) heardAt = Date.now();
      checkedAt = Date.now();
      if (Date.now() - heardAt > silenceMs) end();
      else ssh.stdin?.write("\0");
    }, HEARTBEAT_MS).unref();
    ssh.once("close", end).once("error", end);
  });
  return { started, ended };
}

export async function launchOnBoard(
  { host, program }: NonNullable<OpenRequest["remote"]>,
  request: OpenRequest,
  link: AppLink,
): Promise<QtDriver> {
  const { settings, signal } = request;
  const connection = await host.ownLink(request.env, signal);
  let stop = (): Promise<void> => connection.close();
  try {
    const ssh = connection.command(commandLineFor(program, await installProbe(host, connection, request)), "pipe");
    ssh.stdin?.on("error", () => {});
    const { started, ended } = follow(ssh, link, Math.max(LEAST_SILENCE_MS, settings.hang_ms - 3 * HEARTBEAT_MS));
    stop = async () => {
      // The relay ends the program at the end of its input.
      ssh.stdin?.end();
      await within(STOP_MS, ended);
      ssh.kill("SIGKILL");
      await connection.close();
    };
    const channel = new Duplex({ read() {}, write: (data, _, done) => void ssh.stdin?.write(data, () => done()) });
    ssh.stdout?.on("data", (data) => channel.push(data));
    const end = ended.then((status) => {
      link.ended(status);
      channel.destroy();
      return stop();
    });
    const problem = await within(settings.open_timeout_ms, started, signal);
    if (problem === TIMED_OUT)
      throw new PalpaError(
        "timeout",
        `No Qt probe started in ${program.command} on ${host.name}. It may be no Qt program, or a static build.`,
      );
    if (problem?.code === "app_gone") await end;
    if (problem) throw problem;
    const probe = new ProbeConnection(channel, link);
    const greeting = await greet(probe, settings.open_timeout_ms, signal, link);
    // Its pid means another process here.
    const driver = new QtDriver(probe, { ...greeting, pid: undefined, route: `${host.name} over SSH` }, request.cwd, stop);
    await poll(FIRST_WINDOW_MS, async () => (await driver.windows())[0], request);
    return driver;
  } catch (error) {
    await stop();
    throw error;
  }
}
