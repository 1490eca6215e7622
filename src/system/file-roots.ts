// The folders that a server limited by `--only` or `--read-only` may read.

import { realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { PalpaError } from "../core/errors.ts";
import type { Settings } from "./settings.ts";

export interface Reader {
  settings: Settings;
  /** Absent if the caller may read anything. */
  fileRoots?: string[];
}

/** With every link resolved, as far as the path exists. */
function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
  }
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(realPathOf(folder), realPathOf(path));
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** `own` is palpa's folder for the kind of file that is being loaded. Saved logins can be read in no other way. */
export function mayRead({ settings, fileRoots }: Reader, path: string, own?: string): boolean {
  if (!fileRoots || (own !== undefined && isInside(own, path))) return true;
  return fileRoots.some((root) => isInside(root, path)) && !isInside(settings.logins_dir, path);
}

export function checkReadable(reader: Reader, path: string, own?: string): void {
  if (mayRead(reader, path, own)) return;
  throw new PalpaError(
    "denied",
    `This server may not read ${path}. It reads only inside ${reader.fileRoots?.join(", ") || "no folder"}, and no saved login. Ask the user to add the folder to the setting file_roots.`,
  );
}

/** Throws `denied` for a URL that would show a file outside the roots. */
export function checkFileUrl(reader: Reader, url: string): void {
  const shown = url.replace(/^(view-source:\s*)+/i, "");
  if (!reader.fileRoots || !URL.canParse(shown) || new URL(shown).protocol !== "file:") return;
  let path: string;
  try {
    path = fileURLToPath(shown);
  } catch {
    throw new PalpaError("denied", `${url} is no file of this machine. Open one inside the setting file_roots.`);
  }
  checkReadable(reader, path);
}
