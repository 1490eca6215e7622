import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { rename } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { PalpaError } from "../../../core/errors.ts";
import { within } from "../../../core/waiting.ts";
import type { CallerContext } from "../../../platform/driver-module.ts";
import { makePrivateFolder } from "../../../system/files.ts";
import { launch, temporaryFolder } from "../../../system/processes.ts";
import type { Environment } from "../../../system/programs.ts";
import type { Compiler } from "../platform/flavour.ts";
import { findBuildTool, findToolchains } from "./kits.ts";

export interface BuildSteps {
  /** For the caller: `the probe for Qt 6.4.2, x64`. */
  what: string;
  source: string;
  into: string;
  definitions: string[];
  arch: string;
  compiler?: Compiler;
  debug?: boolean;
}

const STUDIO_PLATFORMS: Record<string, string> = { x64: "x64", ia32: "Win32", arm64: "ARM64" };
export const BUILD_TOOLS = process.platform === "linux" ? "sudo apt-get install cmake g++ make" : "Install CMake and a C++ compiler.";

async function generatorFor({ compiler, arch, what }: BuildSteps, caller: CallerContext): Promise<{ options: string[]; env: Environment }> {
  const { env } = caller;
  const ninja = findBuildTool("ninja", caller);
  const withNinja = ninja ? ["-G", "Ninja", `-DCMAKE_MAKE_PROGRAM=${ninja}`] : undefined;
  if (process.platform !== "win32") return { options: withNinja ?? [], env };
  const toolchain = (await findToolchains(caller)).find((each) => !compiler || each.compiler === compiler);
  if (!toolchain) {
    const cure = compiler && compiler !== "msvc" ? `Add ${compiler} in Qt's Maintenance Tool` : "Install Visual Studio's C++ build tools";
    throw new PalpaError("missing_dependency", `There is no compiler to build ${what}. ${cure}.`);
  }
  if (toolchain.compiler === "msvc") return { options: ["-A", STUDIO_PLATFORMS[arch] ?? arch], env };
  const PATH = [dirname(toolchain.path), env.PATH ?? env.Path].join(delimiter);
  return {
    options: [...(withNinja ?? ["-G", "MinGW Makefiles"]), `-DCMAKE_CXX_COMPILER=${toolchain.path}`],
    env: { ...env, PATH, Path: undefined },
  };
}

async function runCmake(command: string[], env: Environment, { what }: BuildSteps, { signal, progress }: CallerContext): Promise<void> {
  const { child, exited, stop } = await launch(command, { env, windowsHide: true });
  let output = "";
  for (const stream of [child.stdout, child.stderr])
    stream?.on("data", (chunk: Buffer) => {
      output = (output + chunk).slice(-20_000);
      const step = /^\[ *(\d+(?:\/\d+|%))\]/m.exec(String(chunk))?.[1];
      if (step) progress(`Building ${what}: ${step}`);
    });
  const ending = await within(Number.POSITIVE_INFINITY, exited, signal).finally(stop);
  if (typeof ending === "object" && ending.exit_code === 0) return;
  const reason = output.slice(Math.max(0, output.search(/^.*\berror\b/im))).slice(0, 800);
  throw new PalpaError("missing_dependency", `Building ${what} failed. Check the compiler and the kit with doctor.\n${reason}`);
}

/** Builds with CMake, and puts the result in place whole or not at all. */
export async function buildInto(build: BuildSteps, caller: CallerContext): Promise<void> {
  const cmake = findBuildTool("cmake", caller);
  if (!cmake) throw new PalpaError("missing_dependency", `palpa has to build ${build.what}, and finds no cmake. ${BUILD_TOOLS}`);
  const { options, env } = await generatorFor(build, caller);
  const configuration = build.debug ? "Debug" : "Release";
  caller.progress(`Building ${build.what}. This happens once, and takes about a minute.`);
  const { path: work, remove } = temporaryFolder("qt-build");
  const draft = mkdtempSync(join(makePrivateFolder(dirname(build.into)), "draft-"));
  try {
    const definitions = [`CMAKE_BUILD_TYPE=${configuration}`, ...build.definitions].map((each) => `-D${each}`);
    await runCmake([cmake, "-S", build.source, "-B", work, ...options, ...definitions], env, build, caller);
    await runCmake([cmake, "--build", work, "--config", configuration, "--parallel", String(availableParallelism())], env, build, caller);
    cpSync(join(work, "probe"), draft, { recursive: true });
    await rename(draft, build.into).catch((error: unknown) => {
      // Another palpa may have been quicker.
      if (!existsSync(build.into)) throw error;
    });
  } finally {
    rmSync(draft, { recursive: true, force: true });
    remove();
  }
}
