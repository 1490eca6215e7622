import { App, AppRecord } from "../../core/call/app.ts";
import { hasCode, PalpaError } from "../../core/errors.ts";
import { pause, TIMED_OUT, within } from "../../core/waiting.ts";
import { CrashFile } from "../../diagnosis/crash/crash-file.ts";
import { loadDriver } from "../../drivers/registry.ts";
import type { DriverManifest, OpenRequest } from "../../platform/driver-module.ts";
import type { Call } from "../command.ts";
import { launchedLink } from "./launched-link.ts";

/** Added to the timeout, so that the driver's own error, which says more, comes first unless the driver is stuck. */
const GRACE_MS = 10_000;
/** A driver that tells of a build or a download gets this long for it. */
const SLOW_WORK_MS = 900_000;

/** Opens an app within the time allowed. One that arrives too late is closed again. */
export async function startApp(call: Call, manifest: DriverManifest, request: OpenRequest, record = new AppRecord()): Promise<App> {
  const { name } = request;
  const module = await loadDriver(manifest);
  const giveUp = new AbortController();
  const cancel = (): void => giveUp.abort();
  let deadline = Date.now() + call.settings.open_timeout_ms + GRACE_MS;
  const progress = (message: string): void => {
    deadline = Date.now() + SLOW_WORK_MS;
    call.progress(message);
  };
  // A lasting terminal outlives palpa, and its tmux server would hand the variables on to other panes.
  const crashes = request.command && !request.lasting ? await CrashFile.create(call.settings.cache_dir) : undefined;
  const env = crashes?.addTo(request.env) ?? request.env;
  await pause(0, call.signal);
  call.signal.addEventListener("abort", cancel);
  // A terminal has no standard error of its own.
  record.watchesOutput = Boolean(request.command) && manifest.display === "always";
  const opening = module.open(
    { ...request, env, signal: giveUp.signal, progress },
    request.command || request.remote ? launchedLink(record, crashes) : record,
  );
  try {
    while (Date.now() < deadline) {
      const driver = await within(deadline - Date.now(), opening, call.signal);
      if (driver !== TIMED_OUT) return new App(name, manifest.name, driver, record);
    }
    throw new PalpaError(
      "timeout",
      `${name} did not open in ${call.settings.open_timeout_ms} ms. Run doctor, or raise the setting open_timeout_ms.`,
    );
  } catch (error) {
    cancel();
    await within(
      GRACE_MS,
      opening.then(
        (late) => late.close(),
        () => {},
      ),
    );
    const unexplained = record.exitStatus && !(error instanceof PalpaError && !hasCode(error, "app_gone"));
    throw unexplained ? record.goneError(name) : error;
  } finally {
    call.signal.removeEventListener("abort", cancel);
  }
}
