import { readFileSync } from "node:fs";
import { CommanderError, Command as Program } from "commander";
import { exitCodeOf, PalpaError, renderError, toPalpaError } from "../../core/errors.ts";
import { loadSettings } from "../../session/settings.ts";
import { packagePath, VERSION } from "../../system/package.ts";
import { addCalls, type CommonFlags } from "./calls.ts";
import { stopBackground } from "./client.ts";
import { addFileCommands } from "./files.ts";
import { addFlags } from "./flags.ts";
import { addressOf } from "./wire.ts";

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
  program
    .command("stop")
    .description("Close every app, and end the background process")
    .action(async () => {
      const { instance = process.env.PALPA_INSTANCE, json } = program.opts<CommonFlags>();
      const closed = await stopBackground(addressOf(loadSettings(process.cwd(), process.env), instance));
      console.log(
        json
          ? JSON.stringify({ closed: closed ?? [] })
          : closed
            ? `stopped${closed.length > 0 ? `, and closed ${closed.join(", ")}` : ""}`
            : "nothing was running",
      );
    });
  program
    .command("guide")
    .description("Print a short guide for agents")
    .action(() => console.log(readFileSync(packagePath("docs", "guide.md"), "utf8").trimEnd()));
}

export async function main(): Promise<void> {
  const program = new Program("palpa")
    .description("See, drive, test and diagnose any live application. Start with: palpa open URL, or palpa guide")
    .version(VERSION)
    .option("--json", "Print the typed result")
    .option("--instance <name>", "Use the background process of this name, and not the project folder's")
    .option("--env-file <path>", "Read variables for ${NAME} from this file")
    .configureHelp({
      showGlobalOptions: true,
      subcommandTerm: (subcommand) => subcommand.name(),
      subcommandDescription: (subcommand) =>
        subcommand.summary() || (subcommand.helpGroup().startsWith("Actions") ? subcommand.usage() : subcommand.description()),
    })
    .configureOutput({ outputError: () => {} })
    .exitOverride();
  addCalls(program);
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
        ? new PalpaError("bad_input", `${error.message.replace(/^error: /, "").replace("\n", " ")}. See palpa --help.`)
        : toPalpaError(error);
    if (program.opts<CommonFlags>().json) console.log(JSON.stringify({ error: failure }));
    else console.error(renderError(failure));
    if (process.env.PALPA_DEBUG && failure.cause) console.error(failure.cause);
    process.exitCode ??= exitCodeOf(failure.code);
  }
}
