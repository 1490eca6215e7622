import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import envPaths from "env-paths";
import * as z from "zod";
import { PalpaError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import { readUserFile } from "./files.ts";
import { hostProfile } from "./host-profile.ts";
import type { Environment } from "./programs.ts";
import { coerced, issueOf } from "./schema-errors.ts";
import { YamlFile } from "./yaml-file.ts";

const ms = (fallback: number, about: string): z.ZodDefault<z.ZodNumber> => z.number().min(0).default(fallback).describe(about);
const flag = (about: string): z.ZodDefault<z.ZodBoolean> => z.boolean().default(false).describe(about);
const text = (about: string): z.ZodOptional<z.ZodString> => z.string().optional().describe(about);
const size = (fallback: string, about: string): z.ZodDefault<z.ZodString> =>
  z
    .string()
    .regex(/^\d+x\d+$/, "write it like 1280x720")
    .default(fallback)
    .describe(about);

export const settingsSchema = z.strictObject({
  version: z.number().max(1, "this config is from a newer palpa; upgrade palpa").default(1).describe("The config format's version."),
  base_url: text("What a relative URL starts from."),
  timeout_ms: ms(5000, "How long a selector or an expectation waits."),
  open_timeout_ms: ms(30_000, "How long an app may take to start, or a page to load."),
  settle_ms: ms(2000, "How long an action waits for the app to come to rest."),
  hang_ms: ms(6000, "How long an app may stay silent before it is `app_hung`."),
  call_wait_ms: z
    .number()
    .min(0)
    .max(LIMITS.callWaitMs)
    .default(45_000)
    .describe("How long an MCP or CLI call runs before it returns a task id."),
  idle_ms: ms(1_800_000, "How long the CLI's background process stays without a call."),
  scenarios_dir: text("Where scenarios and their baselines are kept."),
  reports_dir: text("Where reports and the run history are kept."),
  logins_dir: text("Where saved logins and browser profiles are kept."),
  cache_dir: text("Where probes that palpa built are kept."),
  keep_runs: z.number().min(1).default(100).describe("How many runs the history keeps."),
  variables: z.array(z.string()).default([]).describe("The environment variables that an MCP server may put in `${NAME}`."),
  screen: size("1280x800", "The size of a private display."),
  browser: text("`chromium`, `chrome`, `msedge`, `firefox`, `webkit`, or the path of a Chromium."),
  headed: flag("Show the browser's window."),
  viewport: size("1280x720", "The size of a page."),
  proxy: text("The browser's proxy, as a URL that may hold a user and a password."),
  http_credentials: text("`user:password` for HTTP authentication."),
  ignore_certificate_errors: flag("Accept any TLS certificate."),
  hide_automation: flag("Do not tell pages that the browser is automated, for one's own staging site."),
  qt_kit: text("The folder of a Qt kit to build the probe against."),
  qt_probe: text("The folder of a ready Qt probe."),
  qt_injector: text("The path of a ready injector."),
  java_home: text("The JDK that builds the Java agent."),
  access_bridge: text("The path of the Java Access Bridge's DLL."),
  capture: z.enum(["direct", "grim"]).default("direct").describe("How a Wayland screen is captured."),
  hosts: z.record(z.string(), hostProfile).default({}).describe("The machines that `diagnose`, `logs` and `read_file` may reach."),
});

const PATHS = [
  "scenarios_dir",
  "reports_dir",
  "logins_dir",
  "cache_dir",
  "qt_kit",
  "qt_probe",
  "qt_injector",
  "java_home",
  "access_bridge",
] as const;

export type Settings = z.output<typeof settingsSchema> & {
  [Folder in "scenarios_dir" | "reports_dir" | "logins_dir" | "cache_dir"]: string;
} & {
  config_file: string;
  /** For what palpa keeps about itself, such as the audit log. */
  state_dir: string;
  project_dir: string;
};

/** The nearest folder upwards that looks like a project's top, or else the folder itself. */
export function projectFolder(cwd: string): string {
  for (let folder = cwd; dirname(folder) !== folder; folder = dirname(folder)) {
    if (existsSync(join(folder, ".git")) || (existsSync(join(folder, "palpa")) && !existsSync(join(folder, "palpa", "package.json"))))
      return folder;
  }
  return cwd;
}

function withPathsFrom(folder: string, values: Record<string, unknown>): Record<string, unknown> {
  const paths = PATHS.flatMap((name) => (typeof values[name] === "string" ? [[name, resolve(folder, values[name])]] : []));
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
    return value ? [[name, name === "variables" ? value.split(/[\s,]+/) : value]] : [];
  });
  return Object.fromEntries(given);
}

/** Flags, then `PALPA_*` variables, then the config. */
export function loadSettings(cwd: string, env: Environment, flags: Record<string, unknown> = {}): Settings {
  const usual = envPaths("palpa", { suffix: "" });
  const home = env.PALPA_HOME ? resolve(cwd, env.PALPA_HOME) : undefined;
  const config_file = env.PALPA_CONFIG ? resolve(cwd, env.PALPA_CONFIG) : join(home ?? usual.config, "config.yaml");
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
