import { createHash } from "node:crypto";
import { lstatSync, statSync } from "node:fs";
import { connect, type Socket } from "node:net";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { type ErrorData, PalpaError } from "../../core/errors.ts";
import type { Reply } from "../../session/command.ts";
import { makePrivateFolder } from "../../system/files.ts";
import { packagePath, VERSION } from "../../system/package.ts";
import type { Environment } from "../../system/programs.ts";
import type { Settings } from "../../system/settings.ts";

/** One line of JSON from the CLI to its background process. `build` and `command` never change their meaning. */
export interface Request {
  build: string;
  command: string;
  input: Record<string, unknown>;
  cwd: string;
  env: Environment;
  variables: Environment;
  settings: Settings;
}

/** Any lines of progress, then one of the others. */
export type Response = { progress: string } | { reply: Reply } | { error: ErrorData } | { leaving: string[] };

export const STOP = "stop";

/** Differs after an upgrade or a rebuild. */
export function buildId(): string {
  return `${VERSION} ${statSync(packagePath("dist", "palpa.js")).mtimeMs}`;
}

/** One address for each project folder or named instance, in a place that only this user can reach. */
export function addressOf(settings: Settings, instance: string | undefined): string {
  const name = createHash("sha256")
    .update(JSON.stringify([settings.state_dir, instance ?? null, instance ? null : settings.project_dir]))
    .digest("hex")
    .slice(0, 20);
  if (process.platform === "win32") return `\\\\.\\pipe\\palpa-${name}`;
  const { uid } = userInfo();
  // A socket's path has room for about 100 bytes.
  const folder = makePrivateFolder(join(tmpdir().length < 55 ? tmpdir() : "/tmp", `palpa-${uid}`));
  const stats = lstatSync(folder);
  if (!stats.isDirectory() || stats.uid !== uid || stats.mode & 0o077)
    throw new PalpaError("denied", `${folder} is not yours alone. Remove it, or set TMPDIR.`);
  return join(folder, `${name}.sock`);
}

export function tryConnect(address: string): Promise<Socket | undefined> {
  return new Promise((resolve) => {
    const socket = connect(address, () => resolve(socket)).on("error", () => resolve(undefined));
  });
}
