// All that comes before a launch: finding the program, its architecture and its Qt, and copying a probe that the board can load.

import { posix } from "node:path";
import { split } from "shlex";
import { hasCode, PalpaError } from "../../../core/errors.ts";
import { clip, quote } from "../../../core/text/quoting.ts";
import type { CallerContext } from "../../../platform/driver-module.ts";
import { shellWord } from "../../../platform/machine/ssh/commands.ts";
import type { HostProgram } from "../../../system/host-profile.ts";
import { majorOf, type QtBuild } from "../platform/flavour.ts";
import { archOfElf } from "../platform/unix.ts";
import { misfit, probeFor, probeLibrary, toolsFor } from "./builds.ts";
import { install } from "./install.ts";
import { type BoardShell, enter } from "./shell.ts";

/** The folders are the board's. */
export interface Prepared {
  path: string;
  /** As `uname -m` gives it. */
  machine: string;
  tools: string;
  probes: (QtBuild & { folder: string })[];
}

/** The exit code of `palpa-survey` for a library that does not load. */
const NOT_LOADED = 3;

const bytesIn = (octal = ""): Buffer => Buffer.from((octal.match(/\b[0-7]{3}\b/g) ?? []).map((byte) => Number.parseInt(byte, 8)));

/** The architecture is the program's, or for a script the shell's: a 64-bit kernel may run a 32-bit system. */
async function findProgram(shell: BoardShell, program: HostProgram): Promise<{ path: string; machine: string; arch: string }> {
  const [name = ""] = split(program.command);
  const heads = 'for file in "$program" /bin/sh; do echo $(dd if="$file" bs=20 count=1 2>/dev/null | od -b); done';
  const { code, stdout, stderr } = await shell.run(
    `${enter(program)} && program=$(command -v ${shellWord(name)}) && [ -x "$program" ] && echo "$program" && uname -m && ${heads}`,
  );
  const [path = "", machine = "", own, ofShell] = stdout.split("\n");
  const arch = archOfElf(bytesIn(own)) ?? archOfElf(bytesIn(ofShell));
  if (code === 0 && arch) return { path, machine, arch };
  const said = stderr && ` Its shell said ${quote(clip(stderr, 300))}.`;
  throw new PalpaError(
    "missing_dependency",
    code === 0
      ? `The architecture of ${shell.host.name} cannot be told.${said} Check that it has dd and od.`
      : `${shell.host.name} has no program ${quote(name)} that this account can run.${said} Check command and cwd in the config.`,
  );
}

/** Names the library that is too old, from what the board's loader said. */
function loaderError(shell: BoardShell, said: string): PalpaError {
  const [, family, version] = /\b(GLIBC|GLIBCXX|CXXABI)_([\d.]+)' not found/.exec(said) ?? [];
  if (family === "GLIBC") return misfit(shell.host, `its glibc is older than ${version}, which the probe needs`);
  if (family) return misfit(shell.host, `its libstdc++ lacks ${family}_${version}, which the probe needs`);
  if (/Permission denied/.test(said))
    return new PalpaError("denied", `No program can run from /tmp on ${shell.host.name}. Mount it without noexec.`);
  if (/palpa-survey: (not found|No such file)/.test(said)) return misfit(shell.host, "its C library is not the one that the probe needs");
  return misfit(shell.host, `its loader says ${quote(clip(said, 300))}`);
}

export async function prepare(shell: BoardShell, program: HostProgram, caller: CallerContext): Promise<Prepared> {
  const { path, machine, arch } = await findProgram(shell, program);
  const own = await toolsFor(shell.host, arch, caller);
  const tools = await install(shell, own.folder, own.files, caller.progress);
  const survey = `${tools}/palpa-survey`;
  const listing = await shell.run(
    `${enter(program)} && ${survey} load && { ${tools}/palpa-relay; [ $? = 2 ]; } && { ${survey} list ${shellWord(path)}; true; }`,
  );
  if (listing.code !== 0) throw loaderError(shell, listing.stderr);
  const linked = majorOf(/libQt([56])Gui\S* => \//.exec(listing.stdout)?.[1]);
  // The program may find its libraries by a path of its own.
  const folders = new Set([...listing.stdout.matchAll(/ => (\/.*) \(0x/g)].map(([, library = ""]) => posix.dirname(library)));
  const search = linked ? `LD_LIBRARY_PATH=${shellWord([...folders].join(":"))}` : "";
  const load = (...libraries: string[]): ReturnType<BoardShell["run"]> =>
    shell.run(`${enter(program)} && ${search} ${survey} load ${libraries.join(" ")}`);

  // A script or an interpreter does not show its Qt. It gets a probe for each that the board has, or else for both.
  const majors = linked ? [linked] : ([6, 5] as const);
  const found: QtBuild[] = [];
  for (const major of majors) {
    const { code, stdout } = await load(`libQt${major}Gui.so.${major}`);
    if (code === 0) found.push({ major, arch, version: stdout });
  }
  const probes: Prepared["probes"] = [];
  let firstMisfit: unknown;
  for (const qt of found.length > 0 ? found : majors.map((major): QtBuild => ({ major, arch }))) {
    try {
      const build = await probeFor(shell.host, qt, caller);
      const folder = await install(shell, build.folder, build.files, caller.progress);
      const trial = qt.version ? await load(`${folder}/${probeLibrary(qt.major)}`) : undefined;
      if (trial && trial.code !== 0) throw loaderError(shell, trial.code === NOT_LOADED ? trial.stdout : trial.stderr);
      probes.push({ ...qt, folder });
    } catch (error) {
      if (!hasCode(error, "missing_dependency")) throw error;
      firstMisfit ??= error;
    }
  }
  if (probes.length === 0) throw firstMisfit;
  return { path, machine, tools, probes };
}
