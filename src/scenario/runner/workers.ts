import { type ChildProcess, fork } from "node:child_process";
import { type ErrorData, fromErrorData, PalpaError } from "../../core/errors.ts";
import type { ScenarioResult } from "../../report/model.ts";
import { packagePath } from "../../system/package.ts";
import type { Environment } from "../../system/programs.ts";
import type { Settings } from "../../system/settings.ts";
import type { ScenarioCall } from "../call.ts";
import type { Row, Scenario } from "../format/model.ts";
import type { RunInput } from "./options.ts";

export interface Job {
  file: string;
  row?: Row;
  /** With the row's values filled in. Only the worker learns which of them are secrets, so it masks these. */
  labels: Pick<Scenario, "name" | "tags" | "priority">;
  given: RunInput;
  folder: string;
  frontend: ScenarioCall["frontend"];
  cwd: string;
  env: Environment;
  variables: Environment;
  settings: Settings;
  only: string[];
  fileRoots?: string[];
}

export type FromWorker = { progress: string } | { result: ScenarioResult } | { error: ErrorData };

/** A process that runs one scenario after another. It closes its apps and exits when its parent disconnects or dies. */
export class Worker {
  private child: ChildProcess | undefined;

  constructor(private readonly call: ScenarioCall) {}

  run(work: Pick<Job, "file" | "row" | "labels" | "given" | "folder">): Promise<ScenarioResult> {
    const { file } = work;
    const { frontend, cwd, env, variables, settings, fileRoots, policy, signal, progress } = this.call;
    const only = [...policy.areas];
    const child = this.child?.connected
      ? this.child
      : fork(packagePath("dist", "scenario-worker.js"), { execArgv: [], stdio: ["ignore", "ignore", "inherit", "ipc"] });
    this.child = child;
    const cancel = (): void => void (child.connected && child.send("cancel"));
    signal.addEventListener("abort", cancel);
    return new Promise<ScenarioResult>((resolve, reject) => {
      child.on("message", (message: FromWorker) => {
        if ("progress" in message) progress(message.progress);
        else if ("result" in message) resolve(message.result);
        else reject(fromErrorData(message.error));
      });
      child
        .on("error", reject)
        .on("exit", (code, ending) =>
          reject(new PalpaError("app_gone", `The process that ran ${file} ended with ${ending ?? code}. Run it without --parallel.`)),
        );
      child.send({ ...work, frontend, cwd, env, variables: variables.values, settings, only, fileRoots } satisfies Job);
    }).finally(() => {
      signal.removeEventListener("abort", cancel);
      child.removeAllListeners("message").removeAllListeners("exit").removeAllListeners("error");
    });
  }

  close(): void {
    if (this.child?.connected) this.child.disconnect();
  }
}
