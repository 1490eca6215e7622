import { setMaxListeners } from "node:events";
import { resolve } from "node:path";
import type * as z from "zod";
import { CATALOG, COMMANDS } from "../../commands/catalog.ts";
import { ACTIONS } from "../../core/action/request.ts";
import { unnamedArguments, withLoneValue } from "../../core/action/shorthand.ts";
import { cancelled, fromErrorData, PalpaError } from "../../core/errors.ts";
import type { Caller, Command, Reply } from "../../session/command.ts";
import { Policy } from "../../session/policy.ts";
import { Session } from "../../session/session.ts";
import type { settingsSchema } from "../../session/settings.ts";
import { loadSettings } from "../../session/settings.ts";
import { type Environment, overlaid } from "../../system/programs.ts";
import { Variables } from "../../system/variables.ts";
import { asCall, cleanUpAtEnd, outsideCall } from "./idle.ts";
import type { AppHandle, CommandName, InputOf, ResultOf } from "./types.ts";

export interface PalpaOptions {
  cwd?: string;
  /** Laid over the process's environment. */
  env?: Environment;
  settings?: z.input<typeof settingsSchema>;
  only?: string[];
  readOnly?: boolean;
  onProgress?(message: string): void;
}

const camelCase = (name: string): string => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

function named(args: unknown[], names: (count: number) => string[]): Record<string, unknown> {
  const last = args.at(-1);
  const options = typeof last === "object" && last !== null ? last : undefined;
  const plain = options ? args.slice(0, -1) : args;
  const keys = names(plain.length);
  if (plain.length > keys.length)
    throw new PalpaError("bad_input", `This takes ${keys.join(", ") || "nothing"} by position. Name the other arguments in an object.`);
  return { ...Object.fromEntries(plain.map((value, index) => [keys[index], value])), ...options };
}

/** A session: apps that share refs, secrets and one private display. */
export class Palpa implements AsyncDisposable {
  private readonly session: Session;
  private readonly caller: Caller;
  private readonly cleanUp = (): Promise<void> => this.close();

  constructor(options: PalpaOptions = {}) {
    const [cwd, env] = [resolve(options.cwd ?? "."), overlaid(process.env, options.env)];
    const settings = loadSettings(cwd, env, options.settings);
    this.session = new Session(COMMANDS, new Policy(options));
    const { signal } = new AbortController();
    // Any number of calls may wait on it at once.
    setMaxListeners(0, signal);
    this.caller = {
      frontend: "library",
      waits: true,
      cwd,
      env,
      settings,
      variables: new Variables(env),
      signal,
      progress: (message) => outsideCall(() => options.onProgress?.(message)),
      fileRoots: this.session.policy.fileRoots(settings, cwd),
    };
  }

  /** Runs any command, and gives what `--json` prints beside the text that an agent would read. */
  async reply<Name extends CommandName>(
    name: Name,
    input: InputOf<Name>,
    signal = this.caller.signal,
  ): Promise<{ result: ResultOf<Name>; text: string }> {
    const { result, text } = await this.callOrThrow(CATALOG[name], input, signal);
    return { result: result as ResultOf<Name>, text };
  }

  async call<Name extends CommandName>(name: Name, input: InputOf<Name>, signal?: AbortSignal): Promise<ResultOf<Name>> {
    return (await this.reply(name, input, signal)).result;
  }

  async open(input: string | InputOf<"open">): Promise<AppHandle> {
    return this.handleOf(await this.call("open", typeof input === "string" ? { url: input } : input));
  }

  /** Ends every app that was launched, and lets go of the rest. */
  close(): Promise<void> {
    cleanUpAtEnd(this.cleanUp, false);
    return asCall(() => this.session.close());
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** A run in which a step failed throws that step's error. The whole result is its `partialResult`. */
  private async callOrThrow(command: Command, input: Record<string, unknown>, signal: AbortSignal): Promise<Reply> {
    const { apps } = this.session.state;
    const reply = await asCall(() => this.session.call(command.name, input, { ...this.caller, signal })).finally(() =>
      cleanUpAtEnd(this.cleanUp, apps.all().length > 0),
    );
    if (!reply.failed || !command.errorOf) return reply;
    const error = fromErrorData({ ...(command.errorOf(reply.result) ?? cancelled().toJSON()), message: reply.text });
    error.partialResult = reply.result;
    throw error;
  }

  private handleOf(opened: ResultOf<"open">): AppHandle {
    const app = this.session.state.apps.named(opened.app);
    const run = async (command: Command, input: Record<string, unknown>): Promise<object> => {
      const isOpen = this.session.state.apps.named(opened.app) === app;
      if (!isOpen && command.name === "close") return { app: opened.app, ended: opened.launched };
      const ofApp =
        "app" in command.input.shape &&
        [input.host, input.capture, command.name === "diagnose" ? input.pid : undefined].every((other) => other === undefined);
      if (!isOpen && ofApp) throw new PalpaError("app_gone", `${opened.app} was closed. Open it again.`);
      const { result } = await this.callOrThrow(command, ofApp ? { app: opened.app, ...input } : input, this.caller.signal);
      const matches = "matches" in result && Array.isArray(result.matches) ? result.matches : undefined;
      return matches ? Object.defineProperty(result, Symbol.iterator, { value: () => matches.values() }) : result;
    };
    const commands = COMMANDS.filter(({ name }) => name !== "open").map((command) => [
      camelCase(command.name),
      async (...args: unknown[]) =>
        run(
          command,
          named(args, () => command.positional ?? []),
        ),
    ]);
    const actions = ACTIONS.map((action) => [
      camelCase(action),
      async (...args: unknown[]) =>
        run(CATALOG.act, {
          ...withLoneValue(
            action,
            named(args, (count) => unnamedArguments(action, count)),
          ),
          action,
        }),
    ]);
    return {
      ...Object.fromEntries([...commands, ...actions]),
      name: opened.app,
      opened,
      [Symbol.asyncDispose]: async () => void (await run(CATALOG.close, {})),
    };
  }
}

/** Launches or attaches to one app, in a session of its own. Close it when you are done. */
export async function open(input: string | InputOf<"open">, options?: PalpaOptions): Promise<AppHandle> {
  const palpa = new Palpa(options);
  try {
    return await palpa.open(input);
  } catch (error) {
    await palpa.close();
    throw error;
  }
}
