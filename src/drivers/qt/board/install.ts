// Puts the probe on a board, once. It takes only a shell and what busybox has.

import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { hasCode, PalpaError } from "../../../core/errors.ts";
import { clip, quote } from "../../../core/text/quoting.ts";
import type { CallerContext } from "../../../platform/driver-module.ts";
import { outputOf } from "../../../platform/machine/ssh/commands.ts";
import type { Host } from "../../../platform/machine/ssh/host.ts";
import type { Link } from "../../../platform/machine/ssh/link.ts";
import { obtainPreload, obtainProbe, obtainRelay, probeIn } from "../probe/store.ts";

const MAJORS = [5, 6] as const;
const TOOLS = ["palpa-relay", "libpalpa-preload.so"];
/** From `uname -m` to Node's names. */
const ARCHITECTURES: Record<string, string> = { x86_64: "x64", aarch64: "arm64", armv7l: "arm", i686: "ia32" };
/** Anyone can make a name in /tmp, so the folder counts only if it is this user's own. */
const ENTER = 'd=/tmp/palpa-probe-$(id -u); umask 077; mkdir -p "$d" && [ -O "$d" ] && [ ! -L "$d" ] && chmod 700 "$d" && cd "$d"';

const hashOf = (data: Buffer | string): string => createHash("sha256").update(data).digest("hex");
const librariesIn = (folder: string): [string, string][] => globSync("**/*.so", { cwd: folder }).map((name) => [name, join(folder, name)]);

/** Each file by its name on the board. Qt passes over the probe of the other major version, so both go. */
async function filesFor(arch: string, board: string, caller: CallerContext): Promise<Map<string, string>> {
  const { qt_probe } = caller.settings;
  if (qt_probe) {
    const tools = TOOLS.map((name): [string, string] => [name, join(qt_probe, name)]);
    if (MAJORS.some((major) => probeIn(qt_probe, { major, arch })) && tools.every(([, path]) => existsSync(path)))
      return new Map([...librariesIn(qt_probe), ...tools]);
    throw new PalpaError("bad_input", `${qt_probe} holds no probe and relay for ${arch}, which ${board} is. Correct the setting qt_probe.`);
  }
  if (arch !== process.arch || process.platform !== "linux")
    throw new PalpaError(
      "missing_dependency",
      `No ready probe fits ${board}, which is Linux on ${arch}. Build one as docs/board.md says, and set qt_probe.`,
    );
  const files = new Map([
    ["palpa-relay", await obtainRelay({ arch }, caller)],
    ["libpalpa-preload.so", await obtainPreload({ major: 6, arch }, caller)],
  ]);
  for (const major of MAJORS) {
    const probe = await obtainProbe({ major, arch }, caller).catch((error: unknown) =>
      hasCode(error, "missing_dependency") ? undefined : Promise.reject(error),
    );
    for (const [name, path] of probe ? librariesIn(probe.folder) : []) files.set(name, path);
  }
  return files;
}

/** Returns the probe's folder on the board. */
export async function installProbe({ name, profile }: Host, link: Link, caller: CallerContext): Promise<string> {
  const run = async (script: string, input: Buffer | string = ""): Promise<string> => {
    const child = link.command(`${ENTER} && ${script}`, "pipe");
    child.stdin?.on("error", () => {}).end(input);
    const { code, stdout, stderr, cut } = await outputOf(child, "uname", "end", profile.timeout_ms, caller.signal);
    if (code === 0) return stdout.trim();
    if (cut) throw new PalpaError("timeout", `${name} did not take the probe in time. Raise its timeout_ms.`);
    throw new PalpaError(
      "denied",
      `The probe cannot be kept in /tmp/palpa-probe-UID on ${name}: ${quote(clip(stderr.trim(), 300))}. That must be a folder of the account's own.`,
    );
  };
  const [machine = "", home = ""] = (await run("uname -m && pwd")).split("\n").slice(-2);
  const sources = await filesFor(ARCHITECTURES[machine] ?? machine, name, caller);
  const files = [...sources].sort().map(([file, path]) => ({ file, data: readFileSync(path) }));
  const sums = files.map(({ file, data }) => `${hashOf(data)}  ${file}\n`).join("");
  const version = hashOf(sums).slice(0, 16);
  const isWhole = async (): Promise<boolean> =>
    (await run(`mkdir -p ${version}/generic && cd ${version} && { sha256sum -c >/dev/null 2>&1 && echo whole; true; }`, sums)).endsWith(
      "whole",
    );
  if (await isWhole()) return `${home}/${version}`;
  caller.progress(`Copying the probe to ${name}`);
  // A new file, since a running program may have the old one mapped.
  for (const { file, data } of files) await run(`cd ${version} && cat > new.$$ && chmod 700 new.$$ && mv new.$$ ${file}`, data);
  if (await isWhole()) return `${home}/${version}`;
  throw new PalpaError(
    "missing_dependency",
    `The probe's copy on ${name} cannot be verified. Check that it has sha256sum, and room in /tmp.`,
  );
}
