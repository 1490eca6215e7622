import { existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import type { CallerContext } from "../../../platform/driver-module.ts";
import { findProgram, runTool } from "../../../system/programs.ts";
import type { Compiler, Major, QtBuild } from "../platform/flavour.ts";
import { buildOfCores } from "../platform/windows-build.ts";

/** Qt's headers and libraries, which a probe can be built against. */
export interface Kit extends QtBuild {
  prefix: string;
  /** The folder of `Qt6Config.cmake` or its like. */
  cmakeFolder: string;
}

export interface Toolchain {
  compiler: Compiler;
  /** Of `g++` or `clang++`, or of a Visual Studio. */
  path: string;
}

function foldersIn(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}

/** Where Qt's own installer puts things. */
const installerRoots = (): string[] => [join(homedir(), "Qt"), process.platform === "win32" ? "C:\\Qt" : "/opt/Qt"];

function prefixes({ settings, env }: CallerContext): string[] {
  if (settings.qt_kit) return [settings.qt_kit];
  const named = [env.QTDIR, env.QT_ROOT_DIR, env.CONDA_PREFIX, ...(env.CMAKE_PREFIX_PATH ?? "").split(delimiter)];
  const onPath = ["qmake6", "qmake"].map((name) => findProgram(name, env)).map((path) => path && dirname(dirname(path)));
  const installed = installerRoots().flatMap(foldersIn).flatMap(foldersIn);
  return [
    ...new Set([...named, ...onPath, ...installed, "/usr", "/usr/local", "/opt/homebrew"].filter((path): path is string => Boolean(path))),
  ];
}

function kitsAt(prefix: string, major: Major): Kit[] {
  const libraries = [
    join(prefix, "lib"),
    join(prefix, "lib64"),
    ...foldersIn(join(prefix, "lib")).filter((path) => path.includes("-linux-")),
  ];
  const cmakeFolder = libraries.map((lib) => join(lib, "cmake", `Qt${major}`)).find((folder) => existsSync(`${folder}Gui`));
  if (!cmakeFolder) return [];
  const stated = foldersIn(cmakeFolder).filter((path) => path.includes("ConfigVersion"));
  const version = /set\(PACKAGE_VERSION "?([\d.]+)/.exec(stated.map((path) => readFileSync(path, "utf8")).join("\n"))?.[1];
  if (process.platform !== "win32") return [{ major, version, arch: process.arch, prefix, cmakeFolder }];
  const cores = ["", "d"].map((suffix) => join(prefix, "bin", `Qt${major}Core${suffix}.dll`)).filter((path) => existsSync(path));
  return cores
    .map((core) => buildOfCores([core]))
    .flatMap((build) => ("doubt" in build ? [] : [{ ...build, version, prefix, cmakeFolder }]));
}

/** The oldest first, since a probe built on that serves the most programs. */
export function findKits(caller: CallerContext): Kit[] {
  return prefixes(caller)
    .flatMap((prefix) => [...kitsAt(prefix, 5), ...kitsAt(prefix, 6)])
    .sort((a, b) => (a.version ?? "").localeCompare(b.version ?? "", "en", { numeric: true }));
}

/** A program on the PATH, or among the tools of Qt's installer. */
export function findBuildTool(name: string, { env }: CallerContext): string | undefined {
  const folders = installerRoots().flatMap((root) => foldersIn(join(root, "Tools")).flatMap((tool) => [tool, join(tool, "bin")]));
  return findProgram(name, env) ?? findProgram(name, { ...env, PATH: folders.join(delimiter) });
}

/** The compilers of Windows. Elsewhere there is one kind, and CMake finds it. */
export async function findToolchains(caller: CallerContext): Promise<Toolchain[]> {
  const vswhere = join(caller.env["ProgramFiles(x86)"] ?? "C:\\Program Files (x86)", "Microsoft Visual Studio", "Installer", "vswhere.exe");
  const query = [
    "-products",
    "*",
    "-requires",
    "Microsoft.VisualStudio.Component.VC.Tools.x86.x64",
    "-property",
    "installationPath",
    "-utf8",
  ];
  const studios = existsSync(vswhere) ? (await runTool(vswhere, query)).stdout.split(/\r?\n/) : [];
  const candidates: [Compiler, string | undefined][] = [
    ...studios.map((path): [Compiler, string] => ["msvc", path]),
    ["mingw", findBuildTool("g++", caller)],
    ["llvm-mingw", findBuildTool("x86_64-w64-mingw32-clang++", caller)],
  ];
  return candidates.flatMap(([compiler, path]) => (path ? [{ compiler, path }] : []));
}
