import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { PalpaError } from "../../../core/errors.ts";
import type { CallerContext } from "../../../platform/driver-module.ts";
import { makePrivateFolder } from "../../../system/files.ts";
import { packagePath } from "../../../system/package.ts";
import { findProgram, installCommand, runTool } from "../../../system/programs.ts";

const BUILD_MS = 120_000;
const MANIFEST = packagePath("probes/java/manifest.txt");
export const JDK_CURE: string = `${installCommand("default-jdk")}, or name a JDK in the setting java_home`;

type Tools = Pick<CallerContext, "env"> & { settings: { java_home?: string } };

function sources(): string[] {
  const folder = packagePath("probes/java/palpa/agent");
  return readdirSync(folder)
    .sort()
    .map((name) => join(folder, name));
}

/** The name tells the sources that it was built from, so an outdated jar is never taken. */
export function jarName(): string {
  const hash = createHash("sha256");
  for (const path of [MANIFEST, ...sources()]) hash.update(readFileSync(path, "utf8").replaceAll("\r", ""));
  return `palpa-agent-${hash.digest("hex").slice(0, 12)}.jar`;
}

export function jdkTool(name: string, { settings, env }: Tools): string | undefined {
  const home = settings.java_home ?? env.JAVA_HOME;
  return (home ? findProgram(join(home, "bin", name), env) : undefined) ?? (settings.java_home ? undefined : findProgram(name, env));
}

export async function buildJar(path: string, tools: Tools, signal?: AbortSignal): Promise<void> {
  const run = async (name: string, args: string[]): Promise<void> => {
    const tool = jdkTool(name, tools);
    if (!tool)
      throw new PalpaError("missing_dependency", `The Java agent has to be built, and there is no ${name}. Install a JDK: ${JDK_CURE}.`);
    const { ok, stderr } = await runTool(tool, args, { timeoutMs: BUILD_MS, signal });
    if (!ok)
      throw new PalpaError(
        "missing_dependency",
        `${tool} could not build the Java agent. It takes JDK 9 or later.\n${stderr.slice(0, 1000)}`,
      );
  };
  const work = mkdtempSync(join(makePrivateFolder(dirname(path)), "building-"));
  try {
    await run("javac", ["-J-XX:TieredStopAtLevel=1", "--release", "8", "-d", work, ...sources()]);
    await run("jar", ["cfm", join(work, "agent.jar"), MANIFEST, "-C", work, "palpa"]);
    renameSync(join(work, "agent.jar"), path);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

export function readyJar({ settings }: Pick<CallerContext, "settings">): string | undefined {
  const name = jarName();
  return [packagePath("prebuilt/java", name), join(settings.cache_dir, "java", name)].find((path) => existsSync(path));
}

export async function agentJar(caller: CallerContext): Promise<string> {
  const ready = readyJar(caller);
  if (ready) return ready;
  caller.progress("Building the Java agent, once");
  const path = join(caller.settings.cache_dir, "java", jarName());
  await buildJar(path, caller, caller.signal);
  return path;
}
