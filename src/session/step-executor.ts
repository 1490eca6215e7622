import { join } from "node:path";
import type { App } from "../core/call/app.ts";
import type { AppContext } from "../core/call/app-context.ts";
import { PalpaError } from "../core/errors.ts";
import { ancestorsOf, has } from "../core/model/node.ts";
import { parseSelector } from "../core/selector/parse.ts";
import { query } from "../core/selector/query.ts";
import { resolveNow } from "../core/selector/resolve.ts";
import { auditTree } from "../core/view/audit.ts";
import { toImage } from "../core/view/images.ts";
import { secretMasks } from "../core/view/masks.ts";
import { lookAt } from "../core/view/snapshot.ts";
import type { StepExecutor } from "../scenario/format/step-executor.ts";
import { guessesFor } from "../scenario/runner/guesses.ts";
import type { AppChoice, Call, Caller, Command, Reply } from "./command.ts";
import { FaultWatcher } from "./fault-watcher.ts";
import type { HeldApps } from "./held-apps.ts";
import { addUrlPasswords } from "./secret-sources.ts";
import { validate } from "./validate.ts";

interface ExecutorParts {
  commands: Command[];
  caller: Caller & { held: HeldApps };
  callFor(signal: AbortSignal): Call;
  call(name: string, input: Record<string, unknown>, caller: Caller): Promise<Reply>;
  close(): Promise<void>;
}

const EVIDENCE_MS = 15_000;
const choiceOf = (app: unknown): AppChoice => ({ app: typeof app === "string" ? app : undefined });

/** A session as a scenario sees it. */
export function executorOf({ commands, caller, callFor, call, close }: ExecutorParts): StepExecutor {
  const { session, policy } = callFor(caller.signal);
  const logMarks = new Map<App, number>(session.apps.all().map((app) => [app, app.record.logs.count]));
  const traced = new Set<App>();
  const faults = new FaultWatcher(session.apps);
  const { held } = caller;
  /** Another call may have used another app since the last step. */
  const returnToOwnApp = (): void => {
    if (held.current && session.apps.named(held.current.name) === held.current) session.apps.choose({ app: held.current.name });
  };
  // Evidence is gathered from apps that may have died or hung, and its lack must not hide the step's own error.
  const evidence = <T>(work: (ctx: AppContext) => Promise<T>): Promise<T | undefined> =>
    callFor(AbortSignal.timeout(EVIDENCE_MS))
      .withApp({ app: held.current && session.apps.named(held.current.name)?.name }, work)
      .catch(() => undefined);
  return {
    commands,
    secrets: session.secrets,
    kept: session.kept,
    validate(name, input) {
      const command = commands.find((each) => each.name === name);
      if (!command) throw new PalpaError("bad_input", `There is no command ${name}.`);
      // A step that never runs still has its title in the report.
      addUrlPasswords(input, session.secrets);
      validate(command, input, policy, caller.frontend);
    },
    holdCurrentApp() {
      const app = session.apps.all().at(-1);
      // If the call is cancelled, its first step says so.
      if (app) held.take(app, caller.signal).catch(() => {});
    },
    call(name, input, step, signal) {
      returnToOwnApp();
      faults.watchOpenApps();
      return call(name, input, { ...caller, cwd: step.folder ?? caller.cwd, signal, step });
    },
    appFaults: (exitMayBeExpected) => faults.take(exitMayBeExpected),
    matches: (app, selector, hidden, signal) =>
      callFor(signal).withApp(choiceOf(app), async (ctx) =>
        (await query(ctx, parseSelector(selector), { hidden })).nodes.map((node) => ({
          name: node.name,
          frames: ancestorsOf(node).filter(({ role }) => role === "document").length,
          answerable: node.native?.includes("answer") === true,
        })),
      ),
    withApp: (signal, work) => callFor(signal).withApp({}, work),
    guess: (app, selector, signal) => callFor(signal).withApp(choiceOf(app), (ctx) => guessesFor(ctx, parseSelector(selector))),
    apps: () => session.apps.all().map(({ name, kind, record }) => ({ name, driver: kind, errors: record.errorCount })),
    newLogs() {
      const open = session.apps.all();
      const entries = [...new Set([...logMarks.keys(), ...open])].flatMap((app) => {
        const fresh = app.record.logs.after(logMarks.get(app) ?? 0);
        if (open.includes(app)) logMarks.set(app, app.record.logs.count);
        else logMarks.delete(app);
        return fresh.map((entry) => ({ ...entry, app: app.name }));
      });
      return session.secrets.maskAll(entries);
    },
    screenshot: (target) =>
      evidence(async (ctx) => {
        // The target may have gone, moved or become ambiguous since.
        const node = target ? await resolveNow(ctx, parseSelector(target), { reading: true }).catch(() => undefined) : undefined;
        const outline = node && !has(node, "hidden") ? node.bounds : undefined;
        const capture = await ctx.ask((driver) => driver.capture({}));
        const masks = await secretMasks(ctx);
        const { data } = await toImage(capture, [...masks, ...(outline ? [{ kind: "outline" as const, rect: outline }] : [])], true);
        return { pictures: { screen: { mime: "image/jpeg", data: data.toString("base64") } }, masked: masks.length > 0 };
      }),
    async audit() {
      const findings = await evidence(async (ctx) => {
        const own = await ctx.ask(async (driver) => driver.audit?.(), EVIDENCE_MS);
        return [...auditTree((await lookAt(ctx)).nodes, ctx.show.withoutRefs), ...(own ?? [])];
      });
      return session.secrets.maskAll(findings ?? []);
    },
    async startTraces() {
      for (const app of session.apps.all().filter((each) => !traced.has(each))) {
        traced.add(app);
        await app.driver.tracing?.start();
      }
    },
    async stopTraces(folder) {
      const apps = session.apps.all().filter((app) => traced.delete(app) && app.driver.tracing && !app.record.exitStatus);
      const paths = apps.map(({ name }) => folder && join(folder, `trace-${name}.zip`));
      await Promise.all(apps.map((app, index) => app.driver.tracing?.stop(paths[index])));
      return paths.filter((path) => path !== undefined);
    },
    close,
  };
}
