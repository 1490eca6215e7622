import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, parse, resolve } from "node:path";
import { PalpaError } from "../../../core/errors.ts";
import type { CallerContext, Check, DriverModule, OpenRequest } from "../../../platform/driver-module.ts";
import { JDK_CURE, jdkTool, readyJar } from "../java-agent/jar.ts";
import { openWithAgent } from "../java-agent/open.ts";
import { isJavaLauncher } from "../jvm/flags.ts";

const SCRIPT_BYTES = 100_000;
/** Scripts that start a JVM with no windows. */
const CONSOLE_TOOLS = /^(mvnw?|gradlew?|ant|sbt|lein|clj|clojure|groovy|kotlinc?|scalac?)$/;
const WINDOWED_TOOLS = /^(jconsole|policytool|appletviewer|javaws)$/;

/** The route that leaves the JVM untouched. */
const bridge = () => (process.platform === "win32" ? import("./windows.ts") : import("./linux.ts"));
const IS_SUPPORTED = process.platform === "linux" || process.platform === "win32";

function isStartScript(program: string): boolean {
  const stats = statSync(program, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > SCRIPT_BYTES || CONSOLE_TOOLS.test(parse(program).name)) return false;
  const text = readFileSync(program, "latin1");
  // Debian's java-wrappers start console tools too, which have no entry in the desktop's menu.
  const isWrapped =
    /^\s*run_(java|jar)\b/m.test(text) && existsSync(resolve(program, "../../share/applications", `${parse(program).name}.desktop`));
  return text.startsWith("#!") && (isWrapped || (/java/.test(text) && /\.jar\b|\s-(cp|classpath)\s/.test(text)));
}

/** The JDK's own tools that have windows, and the launchers that jpackage makes. */
function isNativeLauncher(program: string): boolean {
  const { dir, name } = parse(existsSync(program) ? realpathSync(program) : program);
  return WINDOWED_TOOLS.test(name) || ["../lib/app", "app"].some((folder) => existsSync(join(dir, folder, `${name}.cfg`)));
}

const isJar = (program: string): boolean => existsSync(program) && realpathSync(program).endsWith(".jar");

/** A distribution may put a link to a jar on the path, and count on the kernel to run it. */
function withJava(request: OpenRequest): OpenRequest {
  const { command } = request;
  return command?.[0] && isJar(command[0]) ? { ...request, command: [jdkTool("java", request) ?? "java", "-jar", ...command] } : request;
}

function checkAgent(caller: CallerContext): Check {
  const name = "Java agent";
  if (readyJar(caller)) return { name, ok: true, detail: "ready" };
  if (jdkTool("javac", caller)) return { name, ok: true, detail: "built on first use" };
  return { name, ok: false, detail: "not built, and there is no JDK to build it", cure: JDK_CURE };
}

export const driver: DriverModule = {
  async open(given, link) {
    const request = withJava(given);
    if (!IS_SUPPORTED) throw new PalpaError("unsupported", "Java programs can be driven on Linux and Windows only.");
    // SWT draws with the platform's own widgets, which the agent does not see.
    const isSwt = request.command?.some((word) => /\bswt\b|equinox\.launcher/i.test(word));
    // A security manager that is there from the start may keep the agent from its pipes.
    const isGuarded = request.command?.some((word) => /^-Djava\.security\.manager(?!=(dis)?allow$)/.test(word));
    const byDefault = request.command !== undefined && !isSwt && !isGuarded && checkAgent(request).ok;
    return (request.inject ?? byDefault) ? openWithAgent(request, link) : (await bridge()).open(request, link);
  },

  async recognises({ command: [program] = [], pid }) {
    if (pid !== undefined) return IS_SUPPORTED && (await bridge()).recognises(pid);
    return program !== undefined && (isJavaLauncher(program) || isJar(program) || isStartScript(program) || isNativeLauncher(program));
  },

  async discover(caller) {
    return IS_SUPPORTED ? (await bridge()).discover(caller) : [];
  },

  async doctor(caller, pid) {
    if (!IS_SUPPORTED) return [];
    return [...(await (await bridge()).doctor(caller, pid)), ...(pid === undefined ? [checkAgent(caller)] : [])];
  },
};
