import { rmSync } from "node:fs";
import { delimiter } from "node:path";
import { hasCode, PalpaError } from "../../core/errors.ts";
import type { AppLink, ExitStatus } from "../../core/model/driver.ts";
import { poll, TIMED_OUT, within } from "../../core/waiting.ts";
import type { OpenRequest } from "../../platform/driver-module.ts";
import { isRunning, type Launched, launch, temporaryFolder } from "../../system/processes.ts";
import type { Environment } from "../../system/programs.ts";
import { announcedPid } from "./announcements.ts";
import { qtOfCommand } from "./command.ts";
import { ProbeConnection } from "./connection.ts";
import { QtDriver } from "./driver.ts";
import { greet } from "./greeting.ts";
import type { QtBuild } from "./platform/flavour.ts";
import { loadPlatform } from "./platform/platform.ts";
import { obtainPreload, obtainProbe, type Probe } from "./probe/store.ts";

/** A program that lives in the tray shows none. */
const FIRST_WINDOW_MS = 5000;
/** From the end of its event loop to the end of its process. */
const EXIT_MS = 5000;

/** Where the command does not show its Qt, as with a static build or `python -m`, every probe to be had is offered. */
async function probesFor(command: string[], request: OpenRequest): Promise<[QtBuild, Probe][]> {
  const known = await qtOfCommand(command, request);
  if (known) return [[known, await obtainProbe(known, request)]];
  const offered: [QtBuild, Probe][] = [];
  // On Windows the wrong flavour would load a second Qt.
  for (const major of process.platform === "win32" ? [] : ([6, 5] as const)) {
    const build = { major, arch: process.arch };
    try {
      offered.push([build, await obtainProbe(build, request)]);
    } catch (error) {
      if (!hasCode(error, "missing_dependency", "bad_input")) throw error;
    }
  }
  return offered;
}

async function environmentFor(probes: [QtBuild, Probe][], request: OpenRequest): Promise<Environment> {
  const { env } = request;
  const [[build] = []] = probes;
  if (!build) return env;
  const added = (name: string, values: string[], separator: string): Environment => ({
    [name]: [env[name], ...values].filter(Boolean).join(separator),
  });
  const preload = process.platform === "linux" ? await obtainPreload(build, request) : undefined;
  return {
    ...env,
    ...added("QT_QPA_GENERIC_PLUGINS", ["palpa"], ","),
    ...added(
      "QT_PLUGIN_PATH",
      probes.map(([, { folder }]) => folder),
      delimiter,
    ),
    // The loader splits its list at spaces and colons, and AddressSanitizer wants to come first in it.
    ...(preload &&
      !/[ :]/.test(preload) && { ...added("LD_PRELOAD", [preload], ":"), ...added("ASAN_OPTIONS", ["verify_asan_link_order=0"], ":") }),
    ...Object.fromEntries(probes.map(([{ major }, { library }]) => [`PALPA_QT${major}_LIBRARY`, library])),
  };
}

export async function launchProgram(command: string[], request: OpenRequest, link: AppLink): Promise<QtDriver> {
  const env = await environmentFor(await probesFor(command, request), request);
  const { addressOf } = await loadPlatform();
  const { path: folder, remove } = temporaryFolder("qt-start");
  let ending: ExitStatus | undefined;
  let tellEnding = (_: ExitStatus): void => {};
  const ended = new Promise<ExitStatus>((resolve) => {
    tellEnding = resolve;
  }).then((how) => (ending = how));
  let launched: Launched | undefined;
  try {
    const output: AppLink = { log: (entry) => link.log(entry), event() {}, changed() {}, ended: tellEnding };
    launched = await launch(command, { cwd: request.cwd, env: { ...env, PALPA_QT_ANNOUNCE: folder }, link: output });
    const pid = await announcedPid(folder, launched, () => ending, request);
    const address = addressOf(pid);
    // A wrapper that ends before its program says nothing of how that one ends. One that waits for it passes that on.
    const wrapperLeft = pid === launched.pid ? false : ending !== undefined || launched.exited.then(() => isRunning(pid));
    const probe = await ProbeConnection.to(address, link);
    if (!probe) throw new PalpaError("app_gone", "It ended as its probe started, or has a /tmp of its own. Start it outside its sandbox.");
    const end = probe.closed.then(async () => {
      const how = await within(
        EXIT_MS,
        Promise.resolve(wrapperLeft).then((left) => (left ? {} : ended)),
      );
      link.ended(how === TIMED_OUT ? {} : how);
    });
    probe.beforeFailing = () => end;
    const { stop } = launched;
    const driver = new QtDriver(
      probe,
      await greet(probe, request.settings.open_timeout_ms, request.signal, link),
      request.cwd,
      async () => {
        await stop();
        // One that was killed could not remove its socket.
        if (process.platform !== "win32") rmSync(address, { force: true });
      },
    );
    await poll(FIRST_WINDOW_MS, async () => (await driver.windows())[0], request);
    return driver;
  } catch (error) {
    if (ending) link.ended(ending);
    await launched?.stop();
    throw error;
  } finally {
    remove();
  }
}
