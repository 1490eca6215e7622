// Keeps a shell that palpa launches from writing what was typed, secrets included, to the user's history file.
import { basename } from "node:path";
import { packagePath } from "../../system/package.ts";
import type { Environment } from "../../system/programs.ts";

/** Also holds for a shell that the program starts later. A start-up file may name a history file again, so the prompt unsets it. */
export function historyOff(env: Environment): Environment {
  return {
    ...env,
    HISTFILE: "",
    PROMPT_COMMAND: ["unset HISTFILE", env.PROMPT_COMMAND].filter(Boolean).join(";"),
    fish_history: "",
    ZDOTDIR: packagePath("probes", "shell"),
    PALPA_ZDOTDIR: env.PALPA_ZDOTDIR ?? env.ZDOTDIR ?? "",
  };
}

/** A plain bash also gets a start-up file that runs after the user's, which may have replaced the prompt's command. */
export function withoutHistory<Program extends { command: [string, ...string[]]; env: Environment }>(program: Program): Program {
  if (process.platform === "win32") return program;
  const [file, ...args] = program.command;
  const isPlainBash = basename(file) === "bash" && args.every((arg) => arg === "-i");
  const command = isPlainBash ? [file, "--rcfile", packagePath("probes", "shell", "bashrc"), ...args] : program.command;
  return { ...program, command, env: historyOff(program.env) };
}
