// The builds on this machine that can go to a board: the one that the host's `probe` names, or else those of the package.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { PalpaError } from "../../../core/errors.ts";
import type { CallerContext } from "../../../platform/driver-module.ts";
import type { Host } from "../../../platform/machine/ssh/host.ts";
import { packagePath } from "../../../system/package.ts";
import { describeBuild, type QtBuild, serves } from "../platform/flavour.ts";
import { elfArch } from "../platform/unix.ts";
import { built, kitFor, obtainBoardTools, obtainProbe } from "../probe/store.ts";

export interface Build {
  folder: string;
  files: string[];
}

const TOOLS = ["palpa-relay", "palpa-survey", "libpalpa-preload.so", "libpalpa-crash.so"];

export const probeLibrary = (major: number): string => `generic/libpalpa-qt${major}.so`;

const isOwnKind = (arch: string): boolean => process.platform === "linux" && process.arch === arch;

export function misfit({ name }: Host, cause: string): PalpaError {
  return new PalpaError(
    "missing_dependency",
    `No probe fits ${name}: ${cause}. Build one with its toolchain, and give that folder as the host's probe in the config: sh ${packagePath("probes", "qt", "build-for-board")} FOLDER -DCMAKE_TOOLCHAIN_FILE=…`,
  );
}

/** The programs and libraries that need no Qt. */
export async function toolsFor(host: Host, arch: string, caller: CallerContext): Promise<Build> {
  const { probe } = host.profile;
  const folder = probe ?? packagePath("prebuilt", "qt", `linux-${arch}-injector`);
  const lacking = TOOLS.find((name) => !existsSync(join(folder, name)));
  if (lacking && !probe && isOwnKind(arch)) return { folder: await obtainBoardTools(caller), files: TOOLS };
  if (lacking) throw misfit(host, probe ? `${probe} holds no ${lacking}` : `its architecture is ${arch}, and palpa has no probe for that`);
  const builtFor = await elfArch(join(folder, "palpa-relay"));
  if (builtFor !== arch) throw misfit(host, `its architecture is ${arch}, and ${folder} was built for ${builtFor}`);
  return { folder, files: TOOLS };
}

export async function probeFor(host: Host, qt: QtBuild, caller: CallerContext): Promise<Build> {
  const { probe } = host.profile;
  const has = (folder: string): boolean => [probeLibrary(qt.major), "built.json"].every((name) => existsSync(join(folder, name)));
  let folder = probe ?? packagePath("prebuilt", "qt", `linux-${qt.arch}-qt${qt.major}`);
  if (!has(folder) && !probe && isOwnKind(qt.arch) && kitFor(qt, caller)) folder = (await obtainProbe(qt, caller)).folder;
  if (!has(folder)) throw misfit(host, `it has ${describeBuild(qt)}, and ${probe ?? "palpa"} has no probe for that`);
  const builtOn = built.parse(JSON.parse(readFileSync(join(folder, "built.json"), "utf8"))).qt;
  if (!serves(builtOn, qt)) throw misfit(host, `it has Qt ${qt.version}, and the probe needs Qt ${builtOn} or later`);
  return { folder, files: globSync(`**/libpalpa-qt${qt.major}*.so`, { cwd: folder }) };
}
