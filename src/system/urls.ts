import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { PalpaError } from "../core/errors.ts";
import type { Reader } from "./file-roots.ts";
import { checkFileUrl } from "./file-roots.ts";
import { isFile } from "./files.ts";
import type { Settings } from "./settings.ts";

/** A full URL from what people write: a host without a scheme, a path under `base_url`, or a file that the caller may read. */
export function fullUrl(written: string, caller: Reader & { cwd: string }, current?: string): string {
  const url = completed(written, caller, current);
  checkFileUrl(caller, url);
  return url;
}

function completed(written: string, { settings, cwd }: { settings: Settings; cwd: string }, current?: string): string {
  const url = written.trim();
  const parsed = (text: string, base?: string): string => {
    if (URL.canParse(text, base)) return new URL(text, base).href;
    throw new PalpaError("bad_input", `${JSON.stringify(written)} is no URL. Write it like http://localhost:3000/.`);
  };
  if (/^(localhost|[\d.]{7,}|\[[\da-f:]+\]|[\w.-]+(?=:\d))(:\d+)?([/?#]|$)/i.test(url)) return parsed(`http://${url}`);
  if (/^[a-z][a-z\d+.-]+:/i.test(url)) return parsed(url);
  if (settings.base_url) return parsed(url, settings.base_url);
  const [, path = "", rest = ""] = /^([^?#]*)(.*)$/s.exec(url) ?? [];
  if (isFile(resolve(cwd, path))) return pathToFileURL(resolve(cwd, path)).href + rest;
  if (current && /^(https?|file):/.test(current) && /^[/.?#]|^[^.]*$|\.html?\b/.test(url)) return parsed(url, current);
  if (/^([\w-]+\.)+(?!html?\b)[a-z]{2,}([/?#]|$)/i.test(url)) return parsed(`https://${url}`);
  throw new PalpaError("bad_input", `${JSON.stringify(written)} is neither a full URL nor a file. Write it whole, or set base_url.`);
}
