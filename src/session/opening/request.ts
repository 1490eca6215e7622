import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { PalpaError } from "../../core/errors.ts";
import type { Secrets } from "../../core/text/secrets.ts";
import { isFolder } from "../../system/files.ts";
import { type Environment, findProgram, splitCommand } from "../../system/programs.ts";
import { holdsSecret } from "../../system/variables.ts";

export function variablesIn(entries: string[], secrets: Secrets): Environment {
  const pairs = entries.map((entry) => {
    const [, name, value = ""] = /^([^=\s]+)=(.*)$/s.exec(entry) ?? [];
    if (!name) throw new PalpaError("bad_input", "Each entry of env is NAME=value, and one is not.");
    if (holdsSecret(name)) secrets.add(value, name);
    return [name, value];
  });
  return Object.fromEntries(pairs);
}

export function folderAt(cwd: string, written = "."): string {
  const folder = resolve(cwd, written);
  if (!isFolder(folder)) throw new PalpaError("bad_input", `There is no folder ${folder}. Check cwd.`);
  return folder;
}

export function programOf(line: string, env: Environment, cwd: string): [string, ...string[]] {
  const [name, ...args] = splitCommand(line);
  const program = findProgram(name, env, cwd);
  if (program) return [program, ...args];
  if (/^\w+=/.test(name))
    throw new PalpaError("bad_input", `The command is not given to a shell, so ${name.split("=")[0]}=… cannot start it. Put that in env.`);
  if (existsSync(resolve(cwd, name)))
    throw new PalpaError(
      "bad_input",
      `${resolve(cwd, name)} is not on PATH, or not executable. Give its path, as in ./name, or start it with its interpreter.`,
    );
  throw new PalpaError(
    "missing_dependency",
    `There is no program ${JSON.stringify(name)} on PATH or in ${cwd}. Install it, or give its full path.`,
  );
}
