// What the whole CLI and the background process share in reading a command line and wording its outcome.
import { Command as Program } from "commander";
import { exitCodeOf, type PalpaError, renderError } from "../../core/errors.ts";
import type { Reply } from "../../session/command.ts";
import { Policy } from "../../session/policy.ts";
import { loadSettings } from "../../session/settings.ts";
import { validate } from "../../session/validate.ts";
import type { Environment } from "../../system/programs.ts";
import type { ParsedCall } from "./calls.ts";
import { addressOf, type Printed, type Request } from "./wire.ts";

export function newProgram(): Program {
  return new Program("palpa")
    .option("--json", "Print the typed result")
    .option("--instance <name>", "Use the background process of this name, and not the project folder's")
    .option("--env-file <path>", "Read variables for ${NAME} from this file")
    .exitOverride();
}

/** The request, and the address of the background process that takes it. A call that needs no open app has none. */
export function requestOf(
  { command, input, flags, common }: ParsedCall,
  cwd: string,
  env: Environment,
  fromFile: Environment = {},
): { request: Omit<Request, "build">; address?: string } {
  const settings = loadSettings(cwd, env, flags);
  if (!JSON.stringify(input).includes("${")) validate(command, input, new Policy(), "cli");
  // These should end with the terminal that they were started in.
  const selfContained =
    ["doctor", "explore", "record"].includes(command.name) ||
    input.capture !== undefined ||
    (command.name === "run" && input.steps === undefined);
  return {
    request: { command: command.name, input, cwd, env, settings, variables: { ...env, ...fromFile } },
    address: selfContained ? undefined : addressOf(settings, common.instance ?? env.PALPA_INSTANCE),
  };
}

export function printedReply({ result, text, failed }: Reply, json: boolean | undefined): Printed {
  return { stdout: json ? JSON.stringify("mime" in result ? { ...result, data: undefined } : result) : text, code: Number(failed) };
}

export function printedError(error: PalpaError, json: boolean | undefined): Printed {
  return { ...(json ? { stdout: JSON.stringify({ error }) } : { stderr: renderError(error) }), code: exitCodeOf(error.code) };
}

export function print({ stdout, stderr, code }: Printed): void {
  if (stdout !== undefined) console.log(stdout);
  if (stderr !== undefined) console.error(stderr);
  if (code) process.exitCode ??= code;
}
