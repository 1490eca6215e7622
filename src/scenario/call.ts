import type { App } from "../core/call/app.ts";
import type { Secrets } from "../core/text/secrets.ts";
import type { CallerContext } from "../platform/driver-module.ts";
import type { Variables } from "../system/variables.ts";
import type { StepExecutor } from "./format/step-executor.ts";
import type { Recorder } from "./recording/recorder.ts";

/** A call of `run` or `scenario`, as far as scenarios need to know it. */
export interface ScenarioCall extends CallerContext {
  /** Stays the same for the steps of a batch or a scenario. */
  frontend: "mcp" | "cli" | "library";
  variables: Variables;
  session: { secrets: Secrets; kept: ReadonlyMap<string, string>; apps: { all(): App[] } };
  policy: { areas: readonly string[] };
  /** Present if the call is kept for `scenario save`. */
  recorder?: Recorder;
  /** Where steps run: among this session's apps, or in a session of their own. */
  executor(where: "here" | "apart"): StepExecutor;
}
