import { randomBytes } from "node:crypto";
import {
  accessSync,
  appendFileSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fsyncSync,
  linkSync,
  lstatSync,
  mkdirSync,
  openSync,
  readlinkSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { errnoOf, messageOf, PalpaError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";

export const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() === true;
export const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;

export function makePrivateFolder(path: string): string {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
  } catch (error) {
    // A recursive mkdir reports ENOENT whatever went wrong. Making one folder at a time gives the true reason.
    if (errnoOf(error) !== "ENOENT" || dirname(path) === path) throw error;
    makePrivateFolder(dirname(path));
    mkdirSync(path, 0o700);
  }
  return path;
}

/** Where a symbolic link leads, even if nothing is there yet. */
function targetOf(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return targetOf(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}

/** For a pipe, a device, or a descriptor of this process. Opening a pipe that nobody reads would wait for ever, so that fails at once. */
function writeInto(path: string, data: string | Buffer): void {
  const probe = openSync(path, constants.O_WRONLY | (constants.O_NONBLOCK ?? 0));
  try {
    appendFileSync(path, data);
  } finally {
    closeSync(probe);
  }
}

/**
 * Writes a file whole or not at all, through any link. A new one is for its owner alone, and one that is rewritten keeps its mode.
 * Without `overwrite`, one that exists is left as it is.
 */
export function writeAtomically(named: string, data: string | Buffer, options: { overwrite: boolean }): void {
  let [path, draft] = [named, ""];
  try {
    // This also fails on a loop of links.
    const old = statSync(named, { throwIfNoEntry: false });
    if (old && options.overwrite && (!old.isFile() || /^\/(dev\/(std|fd\/)|proc\/)/.test(named))) {
      writeInto(named, data);
      return;
    }
    path = targetOf(named);
    draft = `${path}.${randomBytes(4).toString("hex")}.tmp`;
    if (old && options.overwrite) accessSync(path, constants.W_OK);
    makePrivateFolder(dirname(path));
    const file = openSync(draft, "wx", 0o600);
    try {
      if (old && process.getuid?.() === 0) fchownSync(file, old.uid, old.gid);
      if (old) fchmodSync(file, old.mode);
      writeFileSync(file, data);
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
    // A link fails where the name is taken, so of two writers exactly one wins.
    if (options.overwrite) renameSync(draft, path);
    else linkSync(draft, path);
  } catch (error) {
    const taken = errnoOf(error) === "EEXIST" && Reflect.get(Object(error), "syscall") === "link";
    if (taken) throw new PalpaError("bad_input", `${path} exists already and was left as it is. Choose another name, or pass overwrite.`);
    throw new PalpaError(
      "denied",
      `${path} could not be written, and is as it was: ${messageOf(error)}. Check the permissions and the free space there.`,
    );
  } finally {
    try {
      if (draft) rmSync(draft, { force: true });
    } catch {
      // The folder is out of reach, which the error above has said.
    }
  }
}

/** Decodes UTF-8, or UTF-16 that has a byte-order mark. Every line end becomes `\n`. */
export function decodeText(bytes: Buffer, name: string): string {
  const encoding = getBOMEncoding(bytes) ?? "utf-8";
  const refusal = (before: string): PalpaError =>
    new PalpaError(
      "bad_input",
      `${name}:${before.split("\n").length}: this is neither UTF-8 nor UTF-16 with a byte-order mark. Save the file as UTF-8.`,
    );
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw refusal(new TextDecoder(encoding).decode(bytes).split("\ufffd")[0] ?? "");
  }
  // UTF-16 without a mark is valid UTF-8 that is full of NULs.
  if (text.includes("\0")) throw refusal(text.slice(0, text.indexOf("\0")));
  return text.replace(/\r\n?/g, "\n").replace(/^\ufeff+/, "");
}

/** The first bytes of a file. A pipe or a device tells no size, and may never end. */
export function readStart(path: string, most: number): Buffer {
  const file = openSync(path, "r");
  try {
    const chunks: Buffer[] = [];
    for (let left = most; left > 0; ) {
      const chunk = Buffer.allocUnsafe(Math.min(left, 65_536));
      const count = readSync(file, chunk);
      if (count === 0) break;
      chunks.push(chunk.subarray(0, count));
      left -= count;
    }
    return Buffer.concat(chunks);
  } finally {
    closeSync(file);
  }
}

/** A file that a person wrote: a scenario, a config, a list of variables. */
export function readUserFile(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new PalpaError("bad_input", `There is no file ${path}. Check the path.`);
  if (stats.isDirectory()) throw new PalpaError("bad_input", `${path} is a folder. Name a file.`);
  const bytes = readStart(path, LIMITS.fileBytes + 1);
  if (bytes.length > LIMITS.fileBytes) throw new PalpaError("too_large", `${path} is over the limit of 5 MB. Split it.`);
  return decodeText(bytes, path);
}
