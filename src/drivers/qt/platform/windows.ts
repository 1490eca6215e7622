import { existsSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { PalpaError } from "../../../core/errors.ts";
import type { Attachable } from "../../../platform/driver-module.ts";
import type { Environment } from "../../../system/programs.ts";
import { describeBuild, type QtBuild } from "./flavour.ts";
import type { Platform, QtProcess } from "./platform.ts";
import { buildOfCores, CORE_DLL, readPeFile } from "./windows-build.ts";
import { modulesOf, processIds } from "./windows-modules.ts";

function qtAmong(modules: string[]): QtProcess | undefined {
  const named = (pattern: RegExp): string[] => modules.filter((path) => pattern.test(basename(path)));
  if (named(/^qt[56]guid?\.dll$/i).length === 0) return undefined;
  return { build: buildOfCores(named(CORE_DLL)), probe: named(/^palpa-qt[56]\.dll$/i)[0] };
}

async function discover(): Promise<Attachable[]> {
  const found = processIds().map(async (pid): Promise<Attachable[]> => {
    const modules = modulesOf(pid);
    const { build } = qtAmong(modules) ?? {};
    return build
      ? [{ open: { pid }, title: basename(modules[0] ?? ""), detail: "doubt" in build ? build.doubt : describeBuild(build) }]
      : [];
  });
  return (await Promise.all(found.map((each) => each.catch(() => [])))).flat();
}

async function linkedBy(program: string, env: Environment): Promise<QtBuild | undefined> {
  const module = readPeFile(program)?.imports.find((name) => /^qt[56](gui|widgets|quick|qml)d?\.dll$/.test(name));
  if (!module) return undefined;
  const name = module.replace(/gui|widgets|quick|qml/, "core");
  const folders = [dirname(program), ...(env.PATH ?? env.Path ?? "").split(delimiter)];
  const core = folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
  const build = core ? buildOfCores([core]) : { doubt: `${name} is neither beside it nor on the PATH` };
  if ("doubt" in build)
    throw new PalpaError("unsupported", `No probe can be chosen for ${program}: ${build.doubt}. Mend that, or link the probe in.`);
  return build;
}

export const platform: Platform = {
  addressOf: (pid) => `\\\\.\\pipe\\palpa-qt-${pid}`,
  examine: async (pid) => qtAmong(modulesOf(pid)),
  refusal: () => undefined,
  discover,
  linkedBy,
};
