import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Reader } from "./file-roots.ts";
import { checkReadable } from "./file-roots.ts";

/** A saved login is known by its name in `logins_dir`, or by its path. */
export function loginPath(name: string, caller: Reader & { cwd: string }): string {
  const { logins_dir } = caller.settings;
  const path = /[\\/]|\.json$/.test(name) ? resolve(caller.cwd, name) : join(logins_dir, `${name}.json`);
  checkReadable(caller, path, logins_dir);
  return path;
}

export function listLogins(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.endsWith(".json")).map((name) => name.slice(0, -".json".length));
}
