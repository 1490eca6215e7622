import { posix } from "node:path";
import { errnoOf, PalpaError } from "../core/errors.ts";
import { withinBudget } from "../core/limits.ts";
import { clip, quote } from "../core/text/quoting.ts";
import type { Host } from "../platform/machine/ssh/host.ts";
import { type Sftp, SftpError } from "../platform/machine/ssh/sftp.ts";
import type { Attributes } from "../platform/machine/ssh/sftp-wire.ts";
import { type Provenance, provenanceOf } from "./model/diagnosis.ts";

export interface FilePage extends Provenance {
  path: string;
  size?: number;
  /** In bytes for a file, and in entries for a folder. */
  offset: number;
  next_offset?: number;
  text?: string;
  entries?: (Attributes & { name: string })[];
}

const MOST_ENTRIES = 20_000;
const LONGEST_CHARACTER = 4;

const continues = (byte: number | undefined): boolean => byte !== undefined && byte >> 6 === 0b10;
const isUnder = (path: string, root: string): boolean => path === root || path.startsWith(root.endsWith("/") ? root : `${root}/`);

/** The whole characters that fit, and at least one. `bytes` runs past the page wherever the file does. */
export function pageOf(bytes: Buffer, most: number, startsFile: boolean): { start: number; end: number } {
  let start = 0;
  while (!startsFile && start < LONGEST_CHARACTER - 1 && continues(bytes[start])) start++;
  let end = Math.min(bytes.length, start + most);
  for (let steps = 1; steps < LONGEST_CHARACTER && end > start && continues(bytes[end]); steps++) end--;
  if (end === start && start < bytes.length) for (end++; end - start < LONGEST_CHARACTER && continues(bytes[end]); ) end++;
  return { start, end };
}

/** The path with its links resolved, as far as it exists. A missing file is thus denied like any other outside the roots. */
async function destinationOf(sftp: Sftp, path: string): Promise<string> {
  return sftp.realpath(path).catch(async (error: unknown) => {
    if (!(error instanceof SftpError) || path === "/") throw error;
    return posix.join(await destinationOf(sftp, posix.dirname(path)), posix.basename(path));
  });
}

async function allowedPath(host: Host, sftp: Sftp, path: string): Promise<string> {
  const { read_roots } = host.profile;
  const [real = "", ...roots] = await Promise.all([path, ...read_roots].map((each) => destinationOf(sftp, each)));
  if (roots.some((root) => isUnder(real, root))) return real;
  const allowed = read_roots.length > 0 ? `Read under ${read_roots.join(", ")}` : "It has none: ask the user to set read_roots";
  throw new PalpaError("denied", `${quote(clip(path, 200))} leads outside the read roots of ${host.name}. ${allowed}.`);
}

async function folderPage(host: Host, sftp: Sftp, path: string, offset: number, bytes: number): Promise<FilePage> {
  const all = (await sftp.list(path, MOST_ENTRIES)).sort((a, b) => (a.name < b.name ? -1 : 1));
  const entries = withinBudget(all.slice(offset), ({ name }) => name.padEnd(name.length + 40), bytes);
  const next_offset = offset + entries.length < all.length ? offset + entries.length : undefined;
  const warnings = all.length > MOST_ENTRIES ? [`The folder has over ${MOST_ENTRIES} entries, and only those were read.`] : [];
  return { ...provenanceOf(host.name, warnings, next_offset !== undefined || warnings.length > 0), path, offset, next_offset, entries };
}

async function textPage(host: Host, sftp: Sftp, path: string, offset: number, most: number): Promise<FilePage> {
  const bytes = await sftp.read(path, BigInt(offset), most + 2 * LONGEST_CHARACTER);
  const { start, end } = pageOf(bytes, most, offset === 0);
  const page = bytes.subarray(start, end);
  if (page.includes(0))
    throw new PalpaError("bad_input", `${quote(path)} is binary, or UTF-16, at this offset. read_file reads only UTF-8 text.`);
  const text = page.toString();
  const warnings = Buffer.from(text).equals(page) ? [] : ["Bytes that are no UTF-8 are shown as \ufffd."];
  const next_offset = end < bytes.length ? offset + end : undefined;
  return { ...provenanceOf(host.name, warnings, next_offset !== undefined), path, offset: offset + start, next_offset, text };
}

/** Refuses what is wrong with a path whatever is on the host. */
export function checkPath(path: string): void {
  if (path.split("/").includes("..")) throw new PalpaError("denied", "A path may not hold `..`. Write it out from the root.");
  if (!path.startsWith("/") || path.includes("\0") || path.length > 4096)
    throw new PalpaError("bad_input", `${quote(clip(path, 200))} is no full path. Start it with /.`);
}

/** A page of a regular file or a folder under the host's read roots. */
export async function readOnHost(host: Host, written: string, offset: number, bytes: number): Promise<FilePage> {
  checkPath(written);
  const sftp = await host.sftp();
  const path = await allowedPath(host, sftp, written);
  try {
    // Where the host could not follow a path's links, as in one that is too deep, opening it might yet lead anywhere.
    await sftp.realpath(path);
    // Opening a FIFO would hang the whole channel.
    const { kind, size } = await sftp.lstat(path);
    if (kind === "folder") return await folderPage(host, sftp, path, offset, bytes);
    if (kind === "file") return { ...(await textPage(host, sftp, path, offset, bytes)), size };
  } catch (error) {
    if (!(error instanceof SftpError)) throw error;
    if (errnoOf(error) === "ENOENT")
      throw new PalpaError("not_found", `${host.name} has no ${quote(written)}. Read its folder to see what is there.`);
    throw new PalpaError("denied", `The account on ${host.name} cannot read ${quote(written)}. Check its permissions.`);
  }
  throw new PalpaError(
    "denied",
    `${quote(written)} is a device, a FIFO, a socket or a link that leads nowhere. Only files and folders are read.`,
  );
}
