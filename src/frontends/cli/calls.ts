import type { Command as Program } from "commander";
import type * as z from "zod";
import { CATALOG, COMMANDS } from "../../commands/catalog.ts";
import { takesValue } from "../../core/action/perform.ts";
import { ACTIONS } from "../../core/action/request.ts";
import { unnamedArguments, withLoneValue } from "../../core/action/shorthand.ts";
import { PalpaError } from "../../core/errors.ts";
import type { Command } from "../../session/command.ts";
import { addFlags, kebab } from "./flags.ts";

export interface CommonFlags {
  json?: boolean;
  instance?: string;
  envFile?: string;
}

type CliArguments = Record<string, unknown>;

export interface ParsedCall {
  command: Command;
  input: CliArguments;
  /** The settings that were given as flags. */
  flags: CliArguments;
  common: CommonFlags;
}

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

/** A subcommand for each command, and one for each action. With `onlyNamed`, just the subcommands and flags that `argv` can need, which is quicker. */
export function addCalls(program: Program, argv: string[], perform: (call: ParsedCall) => void | Promise<void>, onlyNamed = false): void {
  const add = (
    name: string,
    command: Command,
    shape: Record<string, z.ZodType>,
    fromWords: (words: string[], named: CliArguments) => CliArguments,
  ): Program | undefined => {
    const isNamed = argv.some((word) => word === name || word === kebab(name));
    if (onlyNamed && !isNamed) return undefined;
    const subcommand = program.command(kebab(name)).argument("[words...]");
    if (kebab(name) !== name) subcommand.alias(name);
    // Building the flags of all forty would take a tenth of the start.
    if (!isNamed) return subcommand;
    const given = onlyNamed && !argv.some((word) => word.startsWith("-")) ? undefined : addFlags(subcommand, shape);
    return subcommand.action((words: string[]) => {
      const { input = {}, flags = {} } = given?.() ?? {};
      return perform({ command, input: fromWords(words, input), flags, common: program.opts() });
    });
  };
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
    add(command.name, command, command.input.shape, fromWords)
      ?.usage(usage(command.positional ?? []))
      .summary(command.summary.split(/[.;:](?: |$)/)[0] ?? "")
      .description(command.summary);
  }
  program.commandsGroup("Actions, each short for act ACTION:");
  const { action: _, ...shape } = CATALOG.act.input.shape;
  for (const action of ACTIONS)
    add(action, CATALOG.act, shape, (words, named) => actionWords(action, words, named))
      ?.usage(usage(unnamedArguments(action, 2).filter((name) => name !== "value" || takesValue(action))))
      .description(CATALOG.act.summary);
}
