import { split } from "shlex";
import { PalpaError } from "../../../core/errors.ts";
import type { AppLink } from "../../../core/model/driver.ts";
import { poll, TIMED_OUT, within } from "../../../core/waiting.ts";
import type { CallerContext, OpenRequest, RemoteProgram } from "../../../platform/driver-module.ts";
import { type Machine, SS_ARGUMENTS } from "../../../platform/machine/machine.ts";
import { commandLine, outputOf, shellWord } from "../../../platform/machine/ssh/commands.ts";
import type { Link } from "../../../platform/machine/ssh/link.ts";
import type { HostProfile, HostProgram } from "../../../system/host-profile.ts";
import { greet } from "../greeting.ts";
import { describeBuild } from "../platform/flavour.ts";
import { probeLibrary } from "./builds.ts";
import { BoardDriver, PipelinedConnection } from "./driver.ts";
import { type Prepared, prepare } from "./prepare.ts";
import { Relay } from "./relay.ts";
import { BoardShell, enter } from "./shell.ts";

const FIRST_WINDOW_MS = 5000;

function commandLineFor(program: HostProgram, { tools, probes }: Prepared): string {
  const added = (name: string, values: string[], separator = ":"): string =>
    `${name}=\${${name}:+$${name}${separator}}${values.join(separator)}`;
  const variables = [
    added("QT_QPA_GENERIC_PLUGINS", ["palpa"], ","),
    added(
      "QT_PLUGIN_PATH",
      probes.map(({ folder }) => folder),
    ),
    added("LD_PRELOAD", [`${tools}/libpalpa-preload.so`, `${tools}/libpalpa-crash.so`]),
    added("ASAN_OPTIONS", ["verify_asan_link_order=0"]),
    ...probes.map(({ major, folder }) => `PALPA_QT${major}_LIBRARY=${folder}/${probeLibrary(major)}`),
  ];
  return `${enter(program)} && ${variables.join(" ")} exec ${[`${tools}/palpa-relay`, tools, ...split(program.command)].map(shellWord).join(" ")}`;
}

function machineBehind(relay: Relay, connection: Link, profile: HostProfile, architecture: string): Machine {
  return {
    architecture,
    read: (path, offset, length) => relay.ask("f", path, offset, length),
    list: async (path) => (await relay.ask("d", path)).toString().split("/").slice(0, -1),
    link: async (path) => (await relay.ask("l", path)).toString(),
    unixSockets: () => outputOf(connection.command(commandLine(profile, "ss", SS_ARGUMENTS)), "ss", "start", profile.timeout_ms),
  };
}

function connect({ host }: RemoteProgram, { env, signal }: CallerContext): Promise<Link> {
  if (host.profile.os === "linux") return host.ownLink(env, signal);
  throw new PalpaError(
    "unsupported",
    `Programs are launched only on Linux, and ${host.name} is ${host.profile.os}. Use diagnose and logs.`,
  );
}

export async function checkOnBoard(remote: RemoteProgram, caller: CallerContext): Promise<string> {
  const connection = await connect(remote, caller);
  try {
    const { path, probes } = await prepare(new BoardShell(remote.host, connection, caller.signal), remote.program, caller);
    const loaded = probes.filter(({ version }) => version).map(describeBuild);
    return `${path}; ${loaded.length > 0 ? `the probe loads in ${loaded.join(" and in ")}` : "its Qt shows only once it runs"}`;
  } finally {
    await connection.close();
  }
}

export async function launchOnBoard(remote: NonNullable<OpenRequest["remote"]>, request: OpenRequest, link: AppLink): Promise<BoardDriver> {
  const { host, program } = remote;
  const { settings, signal } = request;
  const connection = await connect(remote, request);
  let stop = (): Promise<void> => connection.close();
  try {
    const shell = new BoardShell(host, connection, signal);
    const prepared = await prepare(shell, program, request);
    const relay = new Relay(connection.command(commandLineFor(program, prepared), "pipe"), link, settings.hang_ms);
    let stopping: Promise<void> | undefined;
    stop = () => {
      stopping ??= relay.stop().then(() => connection.close());
      return stopping;
    };
    const ended = relay.ended.then(async (status) => {
      // The end is told also if its stack cannot be had.
      if (relay.crashRecords) await remote.crashed({ status, records: relay.crashRecords, copy: shell.fetch.bind(shell) }).catch(() => {});
      if (!stopping) link.ended(status);
      relay.channel.destroy();
      await stop();
    });
    const pid = await within(settings.open_timeout_ms, relay.started, signal);
    if (pid === TIMED_OUT)
      throw new PalpaError(
        "timeout",
        `No Qt probe started in ${prepared.path} on ${host.name}. It may be no Qt program, or a static build.`,
      );
    if (pid instanceof PalpaError) {
      if (pid.code === "app_gone") await ended;
      throw pid;
    }
    const probe = new PipelinedConnection(relay.channel, link);
    const greeting = await greet(probe, settings.open_timeout_ms, signal, link);
    const machine = machineBehind(relay, connection, host.profile, prepared.machine);
    const driver = new BoardDriver(probe, greeting, { host: host.name, pid, machine }, request.cwd, stop);
    await poll(FIRST_WINDOW_MS, async () => (await driver.windows())[0], request);
    return driver;
  } catch (error) {
    await stop();
    throw error;
  }
}
