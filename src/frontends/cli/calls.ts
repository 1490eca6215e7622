import { readFileSync } from "node:fs";
import type { Command as Program } from "commander";
import type * as z from "zod";
import { CATALOG, COMMANDS } from "../../commands/catalog.ts";
import { takesValue } from "../../core/action/perform.ts";
import { ACTIONS } from "../../core/action/request.ts";
import { unnamedArguments, withLoneValue } from "../../core/action/shorthand.ts";
import { PalpaError } from "../../core/errors.ts";
import type { Command, Reply } from "../../session/command.ts";
import { Policy } from "../../session/policy.ts";
import { loadSettings } from "../../session/settings.ts";
import { validate } from "../../session/validate.ts";
import { decodeText, readUserFile } from "../../system/files.ts";
import { readEnvFile } from "../../system/variables.ts";
import { callInBackground } from "./client.ts";
import { addFlags, kebab } from "./flags.ts";
import { callHere } from "./foreground.ts";
import { addressOf } from "./wire.ts";

export interface CommonFlags {
  json?: boolean;
  instance?: string;
  envFile?: string;
}

type CliArguments = Record<string, unknown>;

function byPosition(words: string[], names: string[], usage: string): CliArguments {
  if (words.length <= names.length) return Object.fromEntries(words.map((word, index) => [names[index], word]));
  throw new PalpaError(
    "bad_input",
    `${usage} takes ${names.join(", ") || "no words"}, and got ${words.length}. Put quotes round text with spaces, as in 'button "Sign in"'.`,
  );
}

/** Replies say `read @e3 offset=2`, so that works on the command line too. */
function wordsOfCommand({ name, input, positional = [] }: Command, words: string[]): CliArguments {
  const pairs = words
    .map((word) => /^([a-z_]+)=(.*)$/s.exec(word))
    .map((pair) => (pair?.[1] && Object.hasOwn(input.shape, pair[1]) ? pair : undefined));
  const plain = words.filter((_, index) => !pairs[index]);
  const named = Object.fromEntries(pairs.flatMap((pair) => (pair ? [[pair[1], pair[2]]] : [])));
  return {
    ...(name === "run" && plain.length > 0 ? { scenario: plain[0], more: plain.slice(1) } : byPosition(plain, positional, name)),
    ...named,
  };
}

/** An argument that is a text over MCP but names a file here, and `-` for the standard input. */
function withFilesRead(command: Command, input: CliArguments): CliArguments {
  const read = ([name, value]: [string, unknown]): [string, unknown] => {
    const isFile = command.input.shape[name]?.meta()?.fromFile === true;
    if (value === "-" && (isFile || name === "steps")) return [name, decodeText(readFileSync(0), "the standard input")];
    return [name, isFile && typeof value === "string" ? readUserFile(value) : value];
  };
  return Object.fromEntries(Object.entries(input).map(read));
}

function print({ result, text, failed }: Reply, json: boolean | undefined): void {
  console.log(json ? JSON.stringify("mime" in result ? { ...result, data: undefined } : result) : text);
  if (failed) process.exitCode ??= 1;
}

async function call(command: Command, given: CliArguments, flags: CliArguments, common: CommonFlags): Promise<void> {
  const [cwd, env] = [process.cwd(), process.env];
  const input = withFilesRead(command, given);
  const caller = {
    cwd,
    env,
    settings: loadSettings(cwd, env, flags),
    variables: { ...env, ...(common.envFile ? readEnvFile(common.envFile) : {}) },
  };
  if (!JSON.stringify(input).includes("${")) validate(command, input, new Policy(), "cli");
  // These need no app that is open, and should end with the terminal that they were started in.
  const selfContained = command.name === "doctor" || input.capture !== undefined || (command.name === "run" && input.steps === undefined);
  const request = { command: command.name, input, ...caller };
  print(
    await (selfContained
      ? callHere(request)
      : callInBackground(addressOf(caller.settings, common.instance ?? env.PALPA_INSTANCE), request)),
    common.json,
  );
}

function add(
  program: Program,
  name: string,
  command: Command,
  shape: Record<string, z.ZodType>,
  fromWords: (words: string[], named: CliArguments) => CliArguments,
): Program {
  const subcommand = program.command(kebab(name)).argument("[words...]");
  if (kebab(name) !== name) subcommand.alias(name);
  // Building the flags of all forty would take a tenth of the start.
  if (!process.argv.some((word) => word === name || word === kebab(name))) return subcommand;
  const given = addFlags(subcommand, shape);
  return subcommand.action((words: string[]) => {
    const { input, flags } = given();
    return call(command, fromWords(words, input), flags, program.opts());
  });
}

/** A subcommand for each command, and one for each action. */
export function addCalls(program: Program): void {
  const usage = (names: string[]): string => [...names.map((name) => `[${name}]`), "[options]"].join(" ");
  const actionWords = (action: (typeof ACTIONS)[number], words: string[], named: CliArguments): CliArguments => {
    const free = unnamedArguments(action, words.length + Number("target" in named) + Number("value" in named)).filter(
      (name) => !(name in named),
    );
    return { ...withLoneValue(action, { ...byPosition(words, free, kebab(action)), ...named }), action };
  };
  program.commandsGroup("Commands:");
  for (const command of COMMANDS) {
    const fromWords = (words: string[], named: CliArguments): CliArguments => {
      const action = command.name === "act" && ACTIONS.find((each) => kebab(each) === kebab(words[0] ?? ""));
      return action ? actionWords(action, words.slice(1), named) : { ...wordsOfCommand(command, words), ...named };
    };
    add(program, command.name, command, command.input.shape, fromWords)
      .usage(usage(command.positional ?? []))
      .summary(command.summary.split(/[.;:](?: |$)/)[0] ?? "")
      .description(command.summary);
  }
  program.commandsGroup("Actions, each short for act ACTION:");
  const { action: _, ...shape } = CATALOG.act.input.shape;
  for (const action of ACTIONS)
    add(program, action, CATALOG.act, shape, (words, named) => actionWords(action, words, named))
      .usage(usage(unnamedArguments(action, 2).filter((name) => name !== "value" || takesValue(action))))
      .description(CATALOG.act.summary);
}
