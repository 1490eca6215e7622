import { type CallToolResult, ProtocolError, ProtocolErrorCode, Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { COMMANDS } from "../../commands/catalog.ts";
import { renderError, toPalpaError } from "../../core/errors.ts";
import type { Caller, Reply } from "../../session/command.ts";
import { Policy } from "../../session/policy.ts";
import { Session } from "../../session/session.ts";
import { loadSettings } from "../../session/settings.ts";
import { VERSION } from "../../system/package.ts";
import { readEnvFile, Variables } from "../../system/variables.ts";
import { keepHeapSmall, onEnd } from "../lifetime.ts";
import { INSTRUCTIONS } from "./instructions.ts";
import { PROMPTS } from "./prompts.ts";
import { toolOf } from "./tools.ts";

export interface ServerOptions {
  only?: string[];
  readOnly?: boolean;
  envFile?: string;
  flags: Record<string, unknown>;
}

function contentOf({ result, text, failed }: Reply): CallToolResult {
  // A task holds the result of the call that it was.
  const { data, mime } = Object("result" in result ? result.result : result);
  const image = typeof data === "string" && typeof mime === "string" ? [{ type: "image" as const, data, mimeType: mime }] : [];
  return { content: [{ type: "text", text }, ...image], ...(failed ? { isError: true } : {}) };
}

function serverFor(session: Session, caller: Omit<Caller, "signal" | "progress">): Server {
  const { policy } = session;
  const server = new Server({ name: "palpa", version: VERSION }, { capabilities: { tools: {}, prompts: {} }, instructions: INSTRUCTIONS });
  const prompts = policy.drivers.length > 0 && !policy.readOnly ? PROMPTS : [];
  server.setRequestHandler("tools/list", () => ({
    tools: COMMANDS.filter((command) => policy.offers(command)).map((command) => toolOf(command, policy.readOnly)),
  }));
  server.setRequestHandler("tools/call", async ({ params }, { mcpReq }) => {
    const progressToken = mcpReq._meta?.progressToken;
    let count = 0;
    const progress = (message: string): void => {
      if (progressToken !== undefined)
        mcpReq.notify({ method: "notifications/progress", params: { progressToken, progress: ++count, message } }).catch(() => {});
    };
    try {
      return contentOf(await session.call(params.name, params.arguments ?? {}, { ...caller, signal: mcpReq.signal, progress }));
    } catch (error) {
      return { content: [{ type: "text", text: renderError(toPalpaError(error)) }], isError: true };
    }
  });
  server.setRequestHandler("prompts/list", () => ({ prompts: prompts.map(({ text, ...prompt }) => prompt) }));
  server.setRequestHandler("prompts/get", ({ params: { name, arguments: given = {} } }) => {
    const prompt = prompts.find((each) => each.name === name);
    const missing = prompt?.arguments?.find((each) => each.required && !given[each.name]);
    if (!prompt || missing)
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, missing ? `${name} needs ${missing.name}.` : `There is no prompt ${name}.`);
    return { messages: [{ role: "user", content: { type: "text", text: prompt.text(given) } }] };
  });
  return server;
}

/** Serves MCP over stdio until the input closes or a signal comes. */
export function serveMcp(options: ServerOptions): void {
  const [cwd, env] = [process.cwd(), process.env];
  const settings = loadSettings(cwd, env, options.flags);
  const named = Object.fromEntries(settings.variables.map((name) => [name, env[name]]));
  const variables = new Variables({ ...named, ...(options.envFile ? readEnvFile(options.envFile) : {}) }, true);
  const session = new Session(COMMANDS, new Policy(options));
  serveStdio(() =>
    serverFor(session, { frontend: "mcp", cwd, env, settings, variables, fileRoots: session.policy.fileRoots(settings, cwd) }),
  );
  keepHeapSmall();
  const end = onEnd(() => session.close(), session.state.secrets);
  process.stdin.once("end", end).once("close", end);
  process.stdout.on("error", end);
}
