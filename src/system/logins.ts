import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Settings } from "./settings.ts";

/** A saved login is known by its name in `logins_dir`, or by its path. */
export function loginPath(name: string, { settings, cwd }: { settings: Settings; cwd: string }): string {
  return /[\\/]|\.json$/.test(name) ? resolve(cwd, name) : join(settings.logins_dir, `${name}.json`);
}

export function listLogins(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.endsWith(".json")).map((name) => name.slice(0, -".json".length));
}
