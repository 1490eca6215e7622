import { type App, AppRecord } from "../../core/call/app.ts";
import { PalpaError } from "../../core/errors.ts";
import { clip, quote } from "../../core/text/quoting.ts";
import { remoteCrashStack } from "../../diagnosis/crash/remote-crash.ts";
import type { DriverManifest, OpenRequest, RemoteCrash } from "../../platform/driver-module.ts";
import type { Call } from "../command.ts";
import { audited } from "../on-host.ts";
import { givesAny } from "./choice.ts";
import type { OpenArguments } from "./open-app.ts";
import { variablesIn } from "./request.ts";
import { startApp } from "./start.ts";

const NOT_FOR_A_HOST = ["pid", "window", "env", "cwd", "display", "viewport", "home", "locale", "timezone"];

/** Launches one of a host's `programs`. Nothing that the caller wrote reaches the host. */
export async function openOnBoard(call: Call, given: OpenArguments & { host: string }, manifest: DriverManifest): Promise<App> {
  const { app } = await audited(call, "open", given, async () => {
    for (const area of ["host", manifest.name]) call.policy.require(area);
    const stray = NOT_FOR_A_HOST.find((name) => givesAny(given, [name]));
    if (stray) throw new PalpaError("bad_input", `${stray} does not go with host. The config alone says how a host's program starts.`);
    const host = call.session.hosts.named(given.host, call.settings);
    const { command = "" } = given;
    const { programs } = host.profile;
    const program = Object.hasOwn(programs, command) ? programs[command] : undefined;
    if (!program)
      throw new PalpaError(
        "denied",
        `${host.name} has no program ${quote(clip(command, 80))}. Its programs are: ${Object.keys(programs).join(", ") || "none"}. Only the user adds one, in ${call.settings.config_file}.`,
      );
    const { apps } = call.session;
    const { name, free } = apps.reserve(given.as ?? command, given.as !== undefined);
    try {
      const replaced = apps.named(name);
      if (replaced) await apps.close(replaced);
      const { settings, cwd, env, signal, progress } = call;
      const record = new AppRecord();
      const crashed = async (crash: RemoteCrash): Promise<void> => {
        record.crashStack = await remoteCrashStack(crash);
      };
      variablesIn(program.env, call.session.secrets);
      const request: OpenRequest = {
        name,
        settings,
        cwd,
        env,
        signal,
        progress,
        privateDisplay: false,
        readOnly: false,
        remote: { host, program, crashed },
      };
      const app = await startApp(call, manifest, request, record);
      apps.add(app, async () => {});
      return { app, status: "launched" };
    } finally {
      free();
    }
  });
  return app;
}
