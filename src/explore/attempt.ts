import type { App } from "../core/call/app.ts";
import type { AppContext } from "../core/call/app-context.ts";
import { hasCode, PalpaError, toPalpaError } from "../core/errors.ts";
import { parseSelector } from "../core/selector/parse.ts";
import { query } from "../core/selector/query.ts";
import { auditScreen } from "../core/view/audit.ts";
import { lookAt } from "../core/view/snapshot.ts";
import { throwIfCancelled } from "../core/waiting.ts";
import type { ScenarioCall } from "../scenario/call.ts";
import { TOLERABLE } from "../scenario/format/keys.ts";
import type { Scenario } from "../scenario/format/model.ts";
import type { StepExecutor } from "../scenario/format/step-executor.ts";
import { parseScenario } from "../scenario/parsing/scenario.ts";
import { parseOptionsFor } from "../scenario/runner/replay.ts";
import { runStep } from "../scenario/runner/step.ts";
import { faultsAfter, faultsOfAudit } from "./faults.ts";
import type { Fault, Plan, Start, WrittenStep } from "./model.ts";
import { Restarts } from "./restart.ts";

/** The control was seen a moment ago, so an action need not wait long for it. */
const ACTION_MS = 400;

function isLocal({ protocol, hostname }: URL): boolean {
  return protocol === "file:" || /^(localhost|127(\.\d+){3}|\[::1\])$|\.localhost$/.test(hostname);
}

export function checkAddress(url: string, allowRemote: boolean): void {
  if (!allowRemote && !isLocal(new URL(url)))
    throw new PalpaError(
      "denied",
      `${new URL(url).origin} is not on this machine, and a server cannot be confined. If it is a test server of yours, pass allow_remote on the command line.`,
    );
}

export function parseSteps(call: ScenarioCall, { steps, ...header }: Start, more: unknown[] = []): Scenario {
  return parseScenario(JSON.stringify({ ...header, steps: [...steps, ...more] }), undefined, parseOptionsFor(call));
}

/** One run of the app from a fresh start, in a session of its own. */
export class Attempt {
  /** The actions that reached the app. */
  readonly path: WrittenStep[] = [];
  /** When the app started, or an action last reached it. */
  actedAt = Date.now();
  private isAstray = false;
  private readonly restarts: Restarts;

  private constructor(
    readonly executor: StepExecutor,
    private readonly app: App,
    private readonly signal: AbortSignal,
    /** What the address of a page must begin with. */
    readonly prefix: string | undefined,
  ) {
    this.restarts = new Restarts(app);
  }

  static async start(call: ScenarioCall, { start, allowRemote }: Plan, signal: AbortSignal): Promise<Attempt> {
    const [executor, scenario] = [call.executor("apart"), parseSteps(call, start)];
    try {
      for (const [index, step] of scenario.steps.entries()) {
        const { error } = await runStep({ scenario: { ...scenario, file: start.cwd }, executor, signal }, step, scenario.steps[index + 1]);
        if (error && !step.optional) throw error;
      }
      return await executor.withApp(signal, async (ctx) => {
        const { app } = ctx;
        if (!app.driver.launched || app.driver.shell || app.driver.onlyWindows)
          throw new PalpaError(
            "denied",
            "explore works on a page, or on a program with controls that it has launched itself. It never explores a shell or a running app.",
          );
        const { url } = await lookAt(ctx);
        if (url) checkAddress(url, allowRemote);
        const prefix = url && new URL(url.startsWith("file:") ? "." : "/", url).href;
        if (prefix) await app.driver.browser?.confineTo(prefix);
        return new Attempt(executor, app, signal, prefix);
      });
    } catch (error) {
      await executor.close();
      throw error;
    }
  }

  get hasEnded(): boolean {
    return this.app.record.exitStatus !== undefined;
  }

  look<T>(work: (ctx: AppContext) => Promise<T>): Promise<T> {
    return this.executor.withApp(this.signal, work);
  }

  /** The faults that the app has had since it started, or since a look at it failed with this error. */
  faultsNow(error?: PalpaError): Fault[] {
    return this.faultsOf(this.path.at(-1) ?? {}, error, this.path.length > 0 ? this.app.record.logs.count : 0);
  }

  private faultsOf(step: WrittenStep, error: PalpaError | undefined, logMark: number): Fault[] {
    const hasRestarted = this.app.record.exitStatus?.exit_code !== undefined && this.restarts.copies().length > 0;
    return hasRestarted ? [] : faultsAfter(this.app, step, error, logMark);
  }

  /** Does one action. `failure` is why it was refused, or what the app made of it. */
  async act(step: WrittenStep): Promise<{ faults: Fault[]; failure?: PalpaError }> {
    const [[action, given] = []] = Object.entries(step);
    const input = { ...Object(given), action, timeout_ms: ACTION_MS };
    const logMark = this.app.record.logs.count;
    const failure = await this.executor
      .call("act", input, { written: {}, recorded: false }, this.signal)
      .then(() => undefined, toPalpaError);
    throwIfCancelled(this.signal);
    const faults =
      !failure || failure.details.delivered || hasCode(failure, "app_gone", "app_hung") ? this.faultsOf(step, failure, logMark) : [];
    const isTolerable = TOLERABLE.some((code) => code === failure?.code);
    const status = failure?.details.status;
    if (!failure || failure.details.delivered) {
      this.path.push(failure && isTolerable && !status ? { [action ?? ""]: given, tolerate: [failure.code] } : { [action ?? ""]: given });
      this.actedAt = Date.now();
    }
    return { faults, failure };
  }

  /** As `act`. Once a step has found no target the app is at rest, so those that follow need not wait for theirs. */
  async replay(step: WrittenStep): Promise<{ faults: Fault[]; failure?: PalpaError }> {
    const { target } = Object(Object.values(step)[0]);
    const isThere = (ctx: AppContext): Promise<boolean> => query(ctx, parseSelector(target)).then(({ nodes }) => nodes.length > 0);
    if (this.isAstray && target && !(await this.look(isThere).catch(() => true))) return { faults: [] };
    const outcome = await this.act(step);
    this.isAstray = hasCode(outcome.failure, "not_found", "hidden");
    return outcome;
  }

  async audit(): Promise<Fault[]> {
    return faultsOfAudit(await this.look(async (ctx) => ((await lookAt(ctx)).blockedByDialog ? [] : auditScreen(ctx, undefined))));
  }

  close(): Promise<void> {
    return this.executor.close().finally(() => this.restarts.endCopies());
  }
}
