import * as z from "zod";
import { LIMITS } from "../core/limits.ts";
import { text, type ValuesOf } from "./arguments.ts";
import { hostProfile } from "./host-profile.ts";

const ms = (fallback: number, about: string): z.ZodDefault<z.ZodNumber> => z.number().min(0).default(fallback).describe(about);
export const switchSetting = (about: string): z.ZodDefault<z.ZodBoolean> => z.boolean().default(false).describe(about);

export const sizeSetting = (fallback: string, about: string): z.ZodDefault<z.ZodString> =>
  z
    .string()
    .regex(/^\d+x\d+$/, "write it like 1280x720")
    .default(fallback)
    .describe(about);

/** A path, which is relative to the config file or to the working folder. */
export const pathSetting = (about: string): z.ZodOptional<z.ZodString> => text(about).meta({ isPath: true });

/** The settings that belong to no driver. */
export const COMMON_SETTINGS = {
  version: z.number().max(1, "this config is from a newer palpa; upgrade palpa").default(1).describe("The config format's version."),
  base_url: text("What a relative URL starts from."),
  timeout_ms: ms(5000, "How long a selector or an expectation waits."),
  open_timeout_ms: ms(30_000, "How long an app may take to start, or a page to load."),
  settle_ms: ms(2000, "How long an action waits for the app to come to rest."),
  hang_ms: ms(6000, "How long an app may stay silent before it is `app_hung`."),
  ocr_languages: z
    .string()
    .regex(/^\w+(\+\w+)*$/)
    .default("eng")
    .describe("The languages of text in pixels, by Tesseract's names: `eng+deu`."),
  call_wait_ms: z
    .number()
    .min(0)
    .max(LIMITS.callWaitMs)
    .default(45_000)
    .describe("How long an MCP or CLI call runs before it returns a task id."),
  idle_ms: ms(1_800_000, "How long the CLI's background process stays without a call."),
  scenarios_dir: pathSetting("Where scenarios and their baselines are kept."),
  reports_dir: pathSetting("Where reports and the run history are kept."),
  logins_dir: pathSetting("Where saved logins and browser profiles are kept."),
  cache_dir: pathSetting("Where probes that palpa built are kept."),
  keep_runs: z.number().min(1).default(100).describe("How many runs the history keeps."),
  variables: z.array(z.string()).default([]).describe("The environment variables that an MCP server may put in `${NAME}`."),
  file_roots: z
    .array(z.string())
    .optional()
    .describe("The folders that a server limited by `--only` or `--read-only` may read; its working folder by default.")
    .meta({ isPath: true }),
  screen: sizeSetting("1280x800", "The size of a private display."),
  capture: z.enum(["direct", "grim"]).default("direct").describe("How a Wayland screen is captured."),
  hosts: z.record(z.string(), hostProfile).default({}).describe("The machines that `diagnose`, `logs` and `read_file` may reach."),
};

/** Each driver's manifest adds its own settings to this interface. */
export interface Settings extends ValuesOf<typeof COMMON_SETTINGS> {
  scenarios_dir: string;
  reports_dir: string;
  logins_dir: string;
  cache_dir: string;
  config_file: string;
  /** For what palpa keeps about itself, such as the audit log. */
  state_dir: string;
  project_dir: string;
}
