import { execFile } from "node:child_process";
import { PalpaError } from "../../core/errors.ts";
import type { AppLink } from "../../core/model/driver.ts";
import { poll } from "../../core/waiting.ts";
import type { OpenRequest } from "../../platform/driver-module.ts";
import { ProbeConnection } from "./connection.ts";
import { QtDriver } from "./driver.ts";
import { greet } from "./greeting.ts";
import { loadPlatform } from "./platform/platform.ts";
import { yamaHindrance } from "./platform/unix.ts";
import { obtainInjector, obtainProbe } from "./probe/store.ts";

const NEXT_STEPS = {
  denied: "A sandbox or a security policy may forbid it: open the program with command=… instead.",
  app_gone: "Start it again.",
  app_hung: "Try again when it is idle, or run diagnose on it.",
  unsupported: "Wait until it has started, or open it with command=… instead.",
  missing_dependency: "Run doctor with its pid, and set qt_kit to the kit that it was built with.",
} as const;

/** With no timeout and no signal: an injector that is killed half way takes its target with it. */
function runInjector(injector: string, pid: number, library: string): Promise<void> {
  return new Promise((resolve, reject) => {
    execFile(injector, [String(pid), library], { windowsHide: true }, (error, _, stderr) => {
      if (!error) return resolve();
      const code = (Object.keys(NEXT_STEPS) as (keyof typeof NEXT_STEPS)[]).find((each) => stderr.startsWith(`${each}: `));
      const reason = code ? stderr.slice(code.length + 2).trim() : error.message;
      const yama = code === "denied" ? yamaHindrance() : undefined;
      const next = yama ? `${yama}.` : NEXT_STEPS[code ?? "missing_dependency"];
      reject(new PalpaError(code ?? "missing_dependency", `The probe was not put into process ${pid}: ${reason}. ${next}`));
    });
  });
}

async function inject(pid: number, request: OpenRequest): Promise<void> {
  const platform = await loadPlatform();
  if (process.platform === "darwin")
    throw new PalpaError("unsupported", "On macOS the probe gets in only at the start. Open the program with command=….");
  const { build, probe: loaded } = (await platform.examine(pid)) ?? {};
  if (!build)
    throw new PalpaError(
      "unsupported",
      `Process ${pid} has not loaded Qt's GUI library. If it is a static build, link the probe in: see docs/qt.md.`,
    );
  if (request.readOnly)
    throw new PalpaError(
      "denied",
      `Process ${pid} has no probe, and a read-only session puts none in. Use driver=atspi, or a session that may write.`,
    );
  if ("doubt" in build)
    throw new PalpaError(
      "unsupported",
      `No probe can be chosen for process ${pid}: ${build.doubt}. Restart it with one Qt, or link the probe in.`,
    );
  const refusal = platform.refusal(pid);
  if (refusal) throw refusal;
  // One that is there already is started again: a second copy would fight it for the address.
  await runInjector(await obtainInjector(build, request), pid, loaded ?? (await obtainProbe(build, request)).library);
}

export async function attachTo(pid: number, request: OpenRequest, link: AppLink): Promise<QtDriver> {
  const { addressOf, examine } = await loadPlatform();
  const connect = (): Promise<ProbeConnection | undefined> => ProbeConnection.to(addressOf(pid), link);
  let probe = await connect();
  if (!probe) {
    await inject(pid, request);
    probe = await poll(request.settings.hang_ms, connect, request);
  }
  if (!probe) {
    const path = (await examine(pid))?.probe;
    throw new PalpaError(
      "app_hung",
      `Process ${pid} holds the probe ${path ?? ""}, which does not listen. Its GUI thread may be busy: try again, or restart the program.`,
    );
  }
  const greeting = await greet(probe, request.settings.hang_ms, request.signal, link);
  const end = probe.closed.then(() => link.ended({}));
  probe.beforeFailing = () => end;
  return new QtDriver(probe, greeting, request.cwd);
}
