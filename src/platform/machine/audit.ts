import { closeSync, constants, existsSync, fchmodSync, fstatSync, openSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf, PalpaError } from "../../core/errors.ts";
import { makePrivateFolder } from "../../system/files.ts";

const VERSION = 1;
const ROTATE_BYTES = 5 * 1024 * 1024;
const KEPT_FILES = 3;
const { O_WRONLY, O_APPEND, O_CREAT, O_NOFOLLOW = 0, O_NONBLOCK = 0 } = constants;

function rotate(path: string): void {
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) < ROTATE_BYTES) return;
  for (let age = KEPT_FILES; age > 0; age--) {
    const newer = age === 1 ? path : `${path}.${age - 1}`;
    if (existsSync(newer)) renameSync(newer, `${path}.${age}`);
  }
}

/** Adds a line of JSON to the audit log, or throws. It holds what was asked, and never what was read. */
export function audit(stateFolder: string, entry: Record<string, unknown>): void {
  const path = join(stateFolder, "audit.log");
  try {
    makePrivateFolder(stateFolder);
    rotate(path);
    const file = openSync(path, O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW | O_NONBLOCK, 0o600);
    try {
      if (!fstatSync(file).isFile()) throw new Error("it is no regular file");
      fchmodSync(file, 0o600);
      writeFileSync(file, `${JSON.stringify({ version: VERSION, time: new Date().toISOString(), ...entry })}\n`);
    } finally {
      closeSync(file);
    }
  } catch (error) {
    throw new PalpaError(
      "denied",
      `The audit log ${path} cannot be written, so the call is refused: ${messageOf(error)}. Mend that first.`,
    );
  }
}
