import { statusError } from "../core/action/effects.ts";
import type { App } from "../core/call/app.ts";
import type { AppFaults } from "../scenario/format/step-executor.ts";
import { isRunning } from "../system/processes.ts";
import type { Apps } from "./apps.ts";

/** How long to wait for the driver to report the exit status of a process that has gone. */
const EXIT_NOTICE_MS = 1000;

/** Notices what goes wrong in any app of a scenario, whether or not a step is using it. */
export class FaultWatcher {
  private readonly watched = new Set<App>();
  /** Those whose end has been reported, or came before the scenario. */
  private readonly done = new Set<App>();

  constructor(private readonly apps: Apps) {
    for (const app of apps.all()) if (app.record.exitStatus) this.done.add(app);
  }

  watchOpenApps(): void {
    for (const app of this.apps.all()) {
      if (this.watched.size === 0) app.record.navigations = [];
      this.watched.add(app);
    }
  }

  /** The faults since the last call. With `exitMayBeExpected`, an exit code is left for a later step to check. */
  async take(exitMayBeExpected: boolean): Promise<AppFaults> {
    const faults: AppFaults = { warnings: [] };
    for (const app of new Set([...this.watched, ...this.apps.all()])) {
      const { name, driver, record } = app;
      this.watched.add(app);
      if (this.done.has(app)) continue;
      if (!record.exitStatus && driver.launched && driver.pid && !isRunning(driver.pid)) await record.endNotifier.wait(EXIT_NOTICE_MS);
      for (const navigation of record.navigations.splice(0)) {
        faults.error ??= statusError(navigation);
        if (navigation.status >= 400 && navigation.status < 500) faults.warnings.push(`${navigation.url} answered ${navigation.status}`);
      }
      if (!record.failed || (exitMayBeExpected && record.exitStatus?.exit_code !== undefined)) continue;
      this.done.add(app);
      faults.error = record.goneError(name);
    }
    return faults;
  }
}
