import { COMMANDS } from "../../commands/catalog.ts";
import { record } from "../../commands/record.ts";
import { printable } from "../../core/text/quoting.ts";
import type { Reply } from "../../session/command.ts";
import { Session } from "../../session/session.ts";
import { Variables } from "../../system/variables.ts";
import type { Request } from "./wire.ts";

const SIGNALS = { SIGINT: 130, SIGTERM: 143, SIGHUP: 129 };

/** On a terminal a step's line replaces the one before; a line about a whole scenario, which is not indented, stays. */
function showProgress(message: string): void {
  const line = printable(message);
  if (!process.stderr.isTTY) console.error(line);
  else process.stderr.write(`\r\x1b[2K${message.startsWith("  ") ? line.slice(0, (process.stderr.columns || 80) - 1) : `${line}\n`}`);
}

/** Makes a call in this process, however long it takes. A signal cancels it, and what it started is still ended. */
export async function callHere({ command, input, variables, ...request }: Omit<Request, "build">): Promise<Reply> {
  const session = new Session(command === record.name ? [...COMMANDS, record] : COMMANDS);
  const stop = new AbortController();
  for (const [signal, code] of Object.entries(SIGNALS)) {
    process.once(signal, () => {
      // Ctrl-C is how a recording is meant to end.
      if (command !== record.name) process.exitCode = code;
      stop.abort();
    });
  }
  try {
    return await session.call(command, input, {
      ...request,
      frontend: "cli",
      waits: true,
      variables: new Variables(variables),
      signal: stop.signal,
      progress: showProgress,
    });
  } finally {
    if (process.stderr.isTTY) process.stderr.write("\r\x1b[2K");
    await session.close();
  }
}
