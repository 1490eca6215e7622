import { setMaxListeners } from "node:events";
import { App } from "../core/call/app.ts";
import { AppContext, type CallState } from "../core/call/app-context.ts";
import { fromErrorData, PalpaError, toPalpaError } from "../core/errors.ts";
import { didYouMean } from "../core/text/names.ts";
import { Secrets } from "../core/text/secrets.ts";
import { within } from "../core/waiting.ts";
import type { StepExecutor } from "../scenario/format/step-executor.ts";
import { Recorder } from "../scenario/recording/recorder.ts";
import { readWords } from "../system/tesseract.ts";
import type { Call, Caller, Command, Reply } from "./command.ts";
import { examineProcess } from "./examine.ts";
import { HeldApps } from "./held-apps.ts";
import { Policy } from "./policy.ts";
import { addSettingSecrets, addUrlPasswords } from "./secret-sources.ts";
import { SessionState } from "./state.ts";
import { executorOf } from "./step-executor.ts";
import { TaskDeadline } from "./task-deadline.ts";
import { validate } from "./validate.ts";
import { expandArguments } from "./values.ts";

const CLOSE_WAIT_MS = 10_000;

/** The apps, refs and recording of one client, and the one path by which any frontend runs a command. */
export class Session {
  readonly state: SessionState;
  private readonly recorder = new Recorder();
  private readonly running = new Map<AbortController, Promise<unknown>>();

  constructor(
    readonly commands: Command[],
    readonly policy = new Policy(),
    secrets = new Secrets(),
  ) {
    this.state = new SessionState(secrets);
  }

  get busy(): boolean {
    return this.running.size > 0;
  }

  /** Throws only a `PalpaError`, and lets no secret out. */
  async call(name: string, given: Record<string, unknown>, caller: Caller): Promise<Reply> {
    const startedAt = Date.now();
    const stop = new AbortController();
    // A call may ask an app many things at once, and each waits on this.
    setMaxListeners(0, stop.signal);
    const cancel = (): void => stop.abort();
    if (caller.signal.aborted) cancel();
    caller.signal.addEventListener("abort", cancel);
    const deadline = caller.step || caller.waits || name === "task" ? undefined : new TaskDeadline(startedAt);
    let doing = name;
    // A task goes on after its call has returned, when nobody listens any more.
    let returned = false;
    const progress = (message: string): void => {
      const masked = this.state.secrets.maskUnknown(message);
      doing = `${name}: ${masked}`;
      if (!returned) caller.progress(masked);
    };
    const work = this.execute(name, given, { ...caller, signal: stop.signal, progress }, deadline);
    this.running.set(stop, work);
    const forget = (): void => void this.running.delete(stop);
    work.then(forget, forget);
    deadline?.endAfter(caller.settings.call_wait_ms, () => doing, false);
    try {
      const first = await (deadline ? Promise.race([work, deadline.ended]) : work);
      if ("result" in first) return first;
      const { id } = this.state.tasks.add(first.doing, startedAt, work);
      return {
        result: { task: id, status: "running", doing: first.doing },
        text: `task ${id} is running (${first.doing}). Get its result with task id=${id}.`,
        failed: false,
      };
    } finally {
      returned = true;
      deadline?.release();
      caller.signal.removeEventListener("abort", cancel);
    }
  }

  /** Cancels what is running, ends what was launched, and lets go of the rest. */
  async close(): Promise<void> {
    for (const stop of this.running.keys()) stop.abort();
    await within(CLOSE_WAIT_MS, Promise.allSettled(this.running.values()));
    await Promise.all([this.state.apps.closeAll(), this.state.hosts.close()]);
  }

  private async execute(name: string, given: Record<string, unknown>, caller: Caller, deadline: TaskDeadline | undefined): Promise<Reply> {
    const { secrets } = this.state;
    const call = this.callFor(caller, deadline, given.timeout_ms);
    let input: Record<string, unknown> = {};
    const command = this.commands.find((each) => each.name === name);
    const entry = command?.replay && call.recorder?.begin(name, caller.step?.written ?? given, caller.cwd);
    try {
      if (!command)
        throw new PalpaError(
          "bad_input",
          `There is no command ${JSON.stringify(name)}.${didYouMean(
            name,
            this.commands.map((each) => each.name),
          )}`,
        );
      const { filled, valuePieces } = expandArguments(given, caller, this.state);
      call.valuePieces = valuePieces;
      addSettingSecrets(caller.settings, secrets);
      addUrlPasswords(filled, secrets);
      input = validate(command, filled, this.policy, caller.frontend);
      if (typeof input.value === "string") {
        caller.variables.recognise(input.value, secrets);
        if (input.secret === true) secrets.add(input.value);
      }
      const raw = await command.run(call, input);
      const result = secrets.maskAll(raw);
      const reply = {
        result,
        text: secrets.maskReply(command.render(result)),
        failed: (caller.step && command.failsAsStep?.(result)) || (command.failed?.(result) ?? false),
      };
      entry?.passed(command.replay?.(input, raw), reply);
      return reply;
    } catch (error) {
      const failure = toPalpaError(error);
      const masked = secrets.any
        ? fromErrorData(secrets.maskAll({ ...failure.toJSON(), message: secrets.maskMessage(failure.message) }))
        : failure;
      entry?.failed(masked.toJSON(), failure.partialResult && command?.replay?.(input, failure.partialResult));
      throw masked;
    }
  }

  private callFor(caller: Caller, deadline: TaskDeadline | undefined, ownTimeout?: unknown): Call {
    const { state, policy } = this;
    const context: CallState = {
      refs: state.refs,
      secrets: state.secrets,
      // A busy app gets the call's whole timeout before it counts as hung.
      timeouts: { ...caller.settings, hang_ms: Math.max(caller.settings.hang_ms, Number(ownTimeout) || 0) },
      signal: caller.signal,
      examineProcess,
      readWords: (pgm) => readWords(pgm, caller.settings.ocr_languages, caller.env, caller.signal),

      becomeTaskAfter: deadline && ((ms, doing, sharesApp) => deadline.endAfter(ms, () => doing, sharesApp)),
    };
    const withApp: Call["withApp"] = async (choice, work) => {
      const app = choice instanceof App ? choice : state.apps.choose(choice);
      if (caller.held) return caller.held.take(app, caller.signal).then(() => work(new AppContext(app, context)));
      const leave = await app.queue.enter(caller.signal);
      void deadline?.ended.then(({ sharesApp }) => sharesApp && leave());
      try {
        return await work(new AppContext(app, context));
      } finally {
        leave();
      }
    };
    const executor = (where: "here" | "apart"): StepExecutor => {
      const session = where === "here" ? this : new Session(this.commands, policy, state.secrets);
      const held = new HeldApps();
      const callWith = (signal: AbortSignal): Call => session.callFor({ ...caller, held, signal }, undefined);
      return executorOf({
        commands: this.commands,
        caller: { ...caller, held },
        callFor: callWith,
        call: session.call.bind(session),
        async close() {
          held.releaseAll();
          if (where === "apart") await session.close();
        },
      });
    };
    const recorded = caller.frontend !== "library" && (caller.step?.recorded ?? true);
    return { ...caller, session: state, policy, recorder: recorded ? this.recorder : undefined, withApp, executor };
  }
}
