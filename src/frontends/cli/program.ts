import { readFileSync } from "node:fs";
import { CommanderError, type Command as Program } from "commander";
import { record } from "../../commands/record.ts";
import { PalpaError, toPalpaError } from "../../core/errors.ts";
import { loadSettings } from "../../session/settings.ts";
import { decodeText, readUserFile } from "../../system/files.ts";
import { packagePath, VERSION } from "../../system/package.ts";
import { readEnvFile } from "../../system/variables.ts";
import type { ParsedCall } from "./calls.ts";
import { addCalls, type CommonFlags } from "./calls.ts";
import { callInBackground, stopBackground } from "./client.ts";
import { newProgram, print, printedError, printedReply, requestOf } from "./command-line.ts";
import { addFileCommands } from "./files.ts";
import { addFlags } from "./flags.ts";
import { callHere } from "./foreground.ts";
import { addressOf } from "./wire.ts";

/** An argument that is a text over MCP but names a file here, and `-` for the standard input. */
function withFilesRead({ command, input }: ParsedCall): ParsedCall["input"] {
  const read = ([name, value]: [string, unknown]): [string, unknown] => {
    const isFile = command.input.shape[name]?.meta()?.fromFile === true;
    if (value === "-" && (isFile || name === "steps")) return [name, decodeText(readFileSync(0), "the standard input")];
    return [name, isFile && typeof value === "string" ? readUserFile(value) : value];
  };
  return Object.fromEntries(Object.entries(input).map(read));
}

async function perform(call: ParsedCall): Promise<void> {
  const { envFile, json } = call.common;
  const { request, address } = requestOf(
    { ...call, input: withFilesRead(call) },
    process.cwd(),
    process.env,
    envFile ? readEnvFile(envFile) : {},
  );
  print(printedReply(await (address ? callInBackground(address, request) : callHere(request)), json));
}

function addOwnCommands(program: Program): void {
  program.commandsGroup("On the command line only:");
  const mcp = program
    .command("mcp")
    .description("Serve MCP over stdio")
    .option("--only <areas>", "Keep to these drivers, and `host`: web,qt", (list) => list.split(",").map((area) => area.trim()))
    .option("--read-only", "Leave only what changes nothing");
  const given = addFlags(mcp, {}, true);
  mcp.action(async (options: { only?: string[]; readOnly?: boolean }) => {
    const { serveMcp } = await import("../mcp/server.ts");
    serveMcp({ ...options, envFile: program.opts<CommonFlags>().envFile, flags: given().flags });
  });
  const recording = program.command("record").argument("<name>").argument("[url]").description(record.summary);
  const recordFlags = addFlags(recording, record.input.omit({ name: true }).shape);
  recording.action((name: string, url?: string) => {
    const { input, flags } = recordFlags();
    return perform({ command: record, input: { ...input, name, ...(url && { url }) }, flags, common: program.opts() });
  });
  program
    .command("stop")
    .description("Close every app, and end the background process")
    .action(async () => {
      const { instance = process.env.PALPA_INSTANCE, json } = program.opts<CommonFlags>();
      const stopped = await stopBackground(addressOf(loadSettings(process.cwd(), process.env), instance));
      const { closed = [], killed } = stopped ?? {};
      if (json) console.log(JSON.stringify({ closed, killed }));
      else if (killed) console.log(`stopped: the background process (pid ${killed}) did not answer, so it was killed with its apps`);
      else console.log(stopped ? `stopped${closed.length > 0 ? `, and closed ${closed.join(", ")}` : ""}` : "nothing was running");
    });
  program
    .command("guide")
    .description("Print a short guide for agents")
    .action(() => console.log(readFileSync(packagePath("docs", "guide.md"), "utf8").trimEnd()));
}

/** No option has a space or a digit after its dash, so such a word was meant as text. */
const hintFor = ({ code, message }: CommanderError): string =>
  code === "commander.unknownOption" && /'-[^-a-z]/i.test(message) ? "Put -- before a text that starts with a dash. " : "";

export async function main(): Promise<void> {
  const program = newProgram()
    .description("See, drive, test and diagnose any live application. Start with: palpa open URL, or palpa guide")
    .version(VERSION)
    .configureHelp({
      showGlobalOptions: true,
      subcommandTerm: (subcommand) => subcommand.name(),
      subcommandDescription: (subcommand) =>
        subcommand.summary() || (subcommand.helpGroup().startsWith("Actions") ? subcommand.usage() : subcommand.description()),
    })
    .configureOutput({ outputError: () => {} });
  // The server needs none of them, and its start is waited for.
  if (process.argv[2] !== "mcp") addCalls(program, process.argv, perform);
  addOwnCommands(program);
  addFileCommands(program);
  process.stdout.on("error", () => {});
  try {
    await program.parseAsync();
  } catch (error) {
    if (error instanceof CommanderError && (error.exitCode === 0 || error.code === "commander.help")) {
      process.exitCode = error.exitCode === 0 ? 0 : 2;
      return;
    }
    const failure =
      error instanceof CommanderError
        ? new PalpaError("bad_input", `${error.message.replace(/^error: /, "").replace("\n", " ")}. ${hintFor(error)}See palpa --help.`)
        : toPalpaError(error);
    print(printedError(failure, program.opts<CommonFlags>().json));
    if (process.env.PALPA_DEBUG && failure.cause) console.error(failure.cause);
  }
}
