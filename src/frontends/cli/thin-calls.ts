// The background process's reading of a command line from the thin client.
import type { Environment } from "../../system/programs.ts";
import { addCalls, type ParsedCall } from "./calls.ts";
import { newProgram, requestOf } from "./command-line.ts";
import type { CommandLine, Request } from "./wire.ts";

/** The usual folders of the config and the state are worked out from the process's own values of these. */
const FOLDER_VARIABLES = /^(HOME|USERPROFILE|XDG_\w+_HOME|(LOCAL)?APPDATA)$/i;

const sharesFolders = (env: Environment): boolean =>
  [...Object.keys(env), ...Object.keys(process.env)].every((name) => !FOLDER_VARIABLES.test(name) || env[name] === process.env[name]);

/** Only the client can read its standard input, or a path such as /dev/fd/63. */
const readsFiles = ({ command, input, common }: ParsedCall): boolean =>
  common.envFile !== undefined || input.steps === "-" || Object.keys(input).some((name) => command.input.shape[name]?.meta()?.fromFile);

/** The request, if this is a plain call for the process at `address`. Help, mistakes and all the rest are left to the whole CLI. */
export function plainCallOf(
  { argv, cwd, env }: CommandLine,
  address: string,
): { request: Omit<Request, "build">; json?: boolean } | undefined {
  if (!sharesFolders(env)) return undefined;
  let parsed: ParsedCall | undefined;
  const program = newProgram().configureOutput({ writeOut() {}, writeErr() {} });
  try {
    addCalls(
      program,
      argv,
      (call) => {
        parsed = call;
      },
      true,
    );

    program.parse(argv, { from: "user" });
    if (!parsed || readsFiles(parsed)) return undefined;
    const { request, address: wanted } = requestOf(parsed, cwd, env);
    return wanted === address ? { request, json: parsed.common.json } : undefined;
  } catch {
    return undefined;
  }
}
