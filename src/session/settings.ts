import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import envPaths from "env-paths";
import * as z from "zod";
import { PalpaError } from "../core/errors.ts";
import { DRIVER_SETTINGS } from "../drivers/registry.ts";
import { readUserFile } from "../system/files.ts";
import type { Environment } from "../system/programs.ts";
import { coerced, issueOf } from "../system/schema-errors.ts";
import type { Settings } from "../system/settings.ts";
import { COMMON_SETTINGS } from "../system/settings.ts";
import { YamlFile } from "../system/yaml-file.ts";

export const settingsSchema = z.strictObject({ ...COMMON_SETTINGS, ...DRIVER_SETTINGS });

const PATHS = Object.entries<z.ZodType>(settingsSchema.shape).flatMap(([name, schema]) => (schema.meta()?.isPath ? [name] : []));

/** The nearest folder upwards that looks like a project's top, or else the folder itself. */
export function projectFolder(cwd: string): string {
  for (let folder = cwd; dirname(folder) !== folder; folder = dirname(folder)) {
    if (existsSync(join(folder, ".git")) || (existsSync(join(folder, "palpa")) && !existsSync(join(folder, "palpa", "package.json"))))
      return folder;
  }
  return cwd;
}

const withHome = (path: string): string => path.replace(/^~(?=$|[\\/])/, () => homedir());

function withPathsFrom(folder: string, values: Record<string, unknown>): Record<string, unknown> {
  const full = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(full) : typeof value === "string" ? resolve(folder, withHome(value)) : value;
  const paths = PATHS.flatMap((name) => (values[name] === undefined ? [] : [[name, full(values[name])]]));
  return { ...values, ...Object.fromEntries(paths) };
}

function fromConfig(path: string, required: boolean): Record<string, unknown> {
  if (!required && !existsSync(path)) return {};
  const file = new YamlFile(path, readUserFile(path));
  const given = Object.entries(Object(file.data)).filter(([, value]) => value !== "");
  const data = typeof file.data === "string" && file.data ? file.data : Array.isArray(file.data) ? file.data : Object.fromEntries(given);
  return withPathsFrom(dirname(path), file.check(settingsSchema, data));
}

function fromEnvironment(env: Environment): Record<string, unknown> {
  const names = Object.keys(settingsSchema.shape).filter((name) => name !== "hosts" && name !== "version");
  const given = names.flatMap((name) => {
    const value = env[`PALPA_${name.toUpperCase()}`];
    return value ? [[name, name === "variables" ? value.split(/[\s,]+/) : name === "file_roots" ? value.split(delimiter) : value]] : [];
  });
  return Object.fromEntries(given);
}

/** Flags, then `PALPA_*` variables, then the config. */
export function loadSettings(cwd: string, env: Environment, flags: Record<string, unknown> = {}): Settings {
  const usual = envPaths("palpa", { suffix: "" });
  const home = env.PALPA_HOME ? resolve(cwd, withHome(env.PALPA_HOME)) : undefined;
  const config_file = env.PALPA_CONFIG ? resolve(cwd, withHome(env.PALPA_CONFIG)) : join(home ?? usual.config, "config.yaml");
  const given = Object.fromEntries(Object.entries(flags).filter(([, value]) => value !== undefined));
  const merged = coerced(settingsSchema, {
    ...fromConfig(config_file, Boolean(env.PALPA_CONFIG)),
    ...withPathsFrom(cwd, { ...fromEnvironment(env), ...given }),
  });
  const result = settingsSchema.safeParse(merged);
  if (!result.success) {
    const { path, message } = issueOf(settingsSchema, merged, result.error);
    throw new PalpaError("bad_input", `The setting ${message} Check PALPA_${String(path[0]).toUpperCase()} and the flags.`);
  }
  const project_dir = projectFolder(cwd);
  const own = join(project_dir, "palpa");
  const data = home ?? usual.data;
  const { scenarios_dir, reports_dir, logins_dir, cache_dir } = result.data;
  return {
    ...result.data,
    config_file,
    project_dir,
    state_dir: home ? join(home, "state") : usual.log,
    scenarios_dir: scenarios_dir ?? (existsSync(own) && !existsSync(join(own, "package.json")) ? own : join(data, "scenarios")),
    reports_dir: reports_dir ?? join(data, "reports"),
    logins_dir: logins_dir ?? join(data, "logins"),
    cache_dir: cache_dir ?? (home ? join(home, "cache") : usual.cache),
  };
}
