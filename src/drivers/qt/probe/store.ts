import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import * as z from "zod";
import { PalpaError } from "../../../core/errors.ts";
import type { CallerContext } from "../../../platform/driver-module.ts";
import { packagePath } from "../../../system/package.ts";
import { describeBuild, type Flavour, flavourName, type QtBuild, serves } from "../platform/flavour.ts";
import { buildInto } from "./build.ts";
import { findKits, type Kit } from "./kits.ts";

export interface Probe {
  /** For `QT_PLUGIN_PATH`. */
  folder: string;
  library: string;
  builtOn: string;
}

const SOURCE = packagePath("probes", "qt");
const WINDOWS = process.platform === "win32";
export const built = z.object({ version: z.literal(1), qt: z.string(), flavour: z.string() });

let sourceHash: string | undefined;

let glibcMinor: number | undefined;

/** What the package carries for Linux needs glibc 2.34. */
function runsPacked(): boolean {
  if (process.platform !== "linux") return true;
  glibcMinor ??= Number(
    /^glibc 2\.(\d+)/.exec(spawnSync("/usr/bin/getconf", ["GNU_LIBC_VERSION"], { encoding: "utf8" }).stdout ?? "")?.[1] ?? 0,
  );
  return glibcMinor >= 34;
}

/** A probe of other source is never taken from the cache. */
function cacheOf({ settings }: CallerContext): string {
  sourceHash ??= globSync("**", { cwd: SOURCE })
    .sort()
    .reduce((hash, file) => hash.update(readFileSync(join(SOURCE, file))), createHash("sha256"))
    .digest("hex")
    .slice(0, 12);
  return join(settings.cache_dir, "qt", sourceHash);
}

export function probeIn(folder: string, build: QtBuild): Probe | undefined {
  const name = WINDOWS ? `palpa-qt${build.major}.dll` : `libpalpa-qt${build.major}.${process.platform === "darwin" ? "dylib" : "so"}`;
  const [library, facts] = [join(folder, "generic", name), join(folder, "built.json")];
  if (!existsSync(library) || !existsSync(facts)) return undefined;
  const { data } = built.safeParse(JSON.parse(readFileSync(facts, "utf8")));
  const fits = data && flavourName(build).endsWith(data.flavour) && serves(data.qt, build);
  return fits ? { folder, library, builtOn: data.qt } : undefined;
}

/** The probe that the settings name, or else one of the package, or else one that was built before. */
export function readyProbe(build: QtBuild, caller: CallerContext): Probe | undefined {
  const { qt_probe, qt_kit } = caller.settings;
  if (qt_probe) return probeIn(qt_probe, build);
  if (qt_kit) {
    const kit = kitFor(build, caller);
    return kit && probeIn(cachedFor(kit, caller), build);
  }
  const packed = runsPacked() ? probeIn(packagePath("prebuilt", "qt", flavourName(build)), build) : undefined;
  if (packed) return packed;
  const cache = cacheOf(caller);
  return (existsSync(cache) ? readdirSync(cache) : [])
    .filter((name) => name.startsWith(flavourName(build)))
    .flatMap((name) => probeIn(join(cache, name), build) ?? [])[0];
}

const cachedFor = (kit: Kit, caller: CallerContext): string => join(cacheOf(caller), `${flavourName(kit)}-${kit.version}`);

export function kitFor(build: QtBuild, caller: CallerContext): Kit | undefined {
  return findKits(caller).find((kit) => flavourName(kit) === flavourName(build) && serves(kit.version, build));
}

export function kitCure(build: QtBuild): string {
  const packages = build.major === 5 ? "qtbase5-dev qtdeclarative5-dev" : "qt6-base-dev qt6-declarative-dev";
  const named = `set qt_kit to a kit of ${describeBuild(build)}, or of an earlier minor version`;
  return process.platform === "linux" ? `sudo apt-get install cmake g++ make ${packages} (or ${named})` : `Install Qt, and ${named}`;
}

export async function obtainProbe(build: QtBuild, caller: CallerContext): Promise<Probe> {
  const ready = readyProbe(build, caller);
  if (ready) return ready;
  const { qt_probe } = caller.settings;
  if (qt_probe)
    throw new PalpaError(
      "bad_input",
      `${qt_probe} holds no probe for ${describeBuild(build)}. Correct the setting qt_probe, or leave it out.`,
    );
  const kit = kitFor(build, caller);
  if (!kit)
    throw new PalpaError(
      "missing_dependency",
      `No ready probe fits ${describeBuild(build)}, and there are no headers to build one with. ${kitCure(build)}`,
    );
  const into = cachedFor(kit, caller);
  const definitions = [`PALPA_QT_MAJOR=${kit.major}`, `Qt${kit.major}_DIR=${kit.cmakeFolder}`, `CMAKE_PREFIX_PATH=${kit.prefix}`];
  await buildInto({ ...kit, what: `the probe for ${describeBuild(kit)}`, source: SOURCE, into, definitions }, caller);
  const made = probeIn(into, build);
  if (!made)
    throw new PalpaError(
      "missing_dependency",
      `The build in ${into} is no probe for ${describeBuild(build)}. Remove that folder, and check the kit with doctor.`,
    );
  return made;
}

const toolsName = (arch: string): string => `${process.platform}-${arch}-injector`;

/** A file of the injector's build: the injector itself, or the library for `LD_PRELOAD`. */
function readyTool(file: string, arch: string, caller: CallerContext): string | undefined {
  const packed = packagePath("prebuilt", "qt", toolsName(arch), file);
  return existsSync(packed) && runsPacked() ? packed : [join(cacheOf(caller), toolsName(arch), file)].find((path) => existsSync(path));
}

async function obtainTool(file: string, arch: string, caller: CallerContext): Promise<string> {
  const ready = readyTool(file, arch, caller);
  if (ready) return ready;
  const into = join(cacheOf(caller), toolsName(arch));
  await buildInto({ what: `the injector for ${arch}`, source: join(SOURCE, "injector"), into, definitions: [], arch }, caller);
  return join(into, file);
}

const INJECTOR = WINDOWS ? "palpa-inject.exe" : "palpa-inject";

export function readyInjector(arch: string, caller: CallerContext): string | undefined {
  const named = caller.settings.qt_injector;
  return named ? [named].find((path) => existsSync(path)) : readyTool(INJECTOR, arch, caller);
}

export async function obtainInjector({ arch }: Flavour, caller: CallerContext): Promise<string> {
  const named = caller.settings.qt_injector;
  if (named && !existsSync(named))
    throw new PalpaError("bad_input", `There is no file ${named}. Correct the setting qt_injector, or leave it out.`);
  const path = named ?? (await obtainTool(INJECTOR, arch, caller));
  // Some ways of passing a package on drop the mode.
  if (!WINDOWS && !(statSync(path).mode & 0o100)) chmodSync(path, 0o755);
  return path;
}

export function obtainPreload({ arch }: Flavour, caller: CallerContext): Promise<string> {
  return obtainTool("libpalpa-preload.so", arch, caller);
}

/** The folder of the programs that a board of this machine's kind needs. */
export async function obtainBoardTools(caller: CallerContext): Promise<string> {
  return dirname(await obtainTool("palpa-survey", process.arch, caller));
}
