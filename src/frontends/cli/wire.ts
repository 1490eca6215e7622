import { createHash } from "node:crypto";
import { join } from "node:path";
import { type ErrorData, PalpaError } from "../../core/errors.ts";
import type { Reply } from "../../session/command.ts";
import { makePrivateFolder } from "../../system/files.ts";
import { packagePath } from "../../system/package.ts";
import type { Environment } from "../../system/programs.ts";
import type { Settings } from "../../system/settings.ts";
import { buildIdOf, isPrivate, runtimeFolder } from "./link.ts";

/** One line of JSON from the CLI to its background process. `build` and `command` never change their meaning. */
export interface Request {
  build: string;
  command: string;
  input: Record<string, unknown>;
  cwd: string;
  env: Environment;
  variables: Environment;
  settings: Settings;
  /** The file in which the thin client will look for this process's address. */
  shortcut?: string;
}

/** What the thin client sends in place of a `Request`. */
export interface CommandLine {
  build: string;
  argv: string[];
  cwd: string;
  env: Environment;
}

/** What the CLI prints, and its exit code. */
export interface Printed {
  stdout?: string;
  stderr?: string;
  code: number;
}

export type Answer = { reply: Reply } | { error: ErrorData } | { leaving: string[] };

/** Any lines of progress and heartbeats, then one of the others. With nothing `printed`, a command line is handed back. */
export type Response = { progress: string } | { alive: true } | Answer | { printed?: Printed };

export const STOP = "stop";

export const buildId = (): string => buildIdOf(packagePath());

/** One address for each project folder or named instance, in a place that only this user can reach. */
export function addressOf(settings: Settings, instance: string | undefined): string {
  const name = createHash("sha256")
    .update(JSON.stringify([settings.state_dir, instance ?? null, instance ? null : settings.project_dir]))
    .digest("hex")
    .slice(0, 20);
  const folder = makePrivateFolder(runtimeFolder());
  if (!isPrivate(folder)) throw new PalpaError("denied", `${folder} is not yours alone. Remove it, or set TMPDIR.`);
  return process.platform === "win32" ? `\\\\.\\pipe\\palpa-${name}` : join(folder, `${name}.sock`);
}
