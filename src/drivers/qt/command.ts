import { readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { CallerContext } from "../../platform/driver-module.ts";
import { findProgram, runTool } from "../../system/programs.ts";
import { majorOf, type QtBuild } from "./platform/flavour.ts";
import { loadPlatform } from "./platform/platform.ts";

const LONGEST_SCRIPT = 1_000_000;
const MAX_FOLLOWED = 12;
/** These run the program that their arguments name. */
const RUNNERS = /[\\/](env|sh|bash|dash|nice|nohup|stdbuf|setsid|python[\d.]*w?|cmd)(\.exe)?$/i;

function scriptAt(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  const text = stats?.isFile() && stats.size < LONGEST_SCRIPT ? readFileSync(path, "utf8") : undefined;
  return text?.includes("\0") ? undefined : text;
}

/** What a wrapper ends by starting: the words of its `exec` lines, or of its last line. */
function startedBy(script: string, folder: string, { env }: CallerContext): string[] {
  const lines = script.split("\n").filter((line) => line.trim() && !line.trim().startsWith("#"));
  const words = [...lines.filter((line) => /^\s*exec\s/.test(line)), lines.at(-1) ?? ""].flatMap((line) =>
    line.replace(/["']/g, "").split(/\s+/),
  );
  // `$HERE/app` and `$(dirname $0)/app` are taken to be beside the script.
  return words.flatMap((word) => (word ? (findProgram(word.replace(/^\$[^/]*(?=\/)|^%~dp0/, "./"), env, folder) ?? []) : []));
}

/** Debian links the names of Qt's tools to qtchooser, which starts the tool of that name in some Qt's own folder. */
async function chosenBy(link: string, { env }: CallerContext): Promise<string | undefined> {
  const chooser = realpathSync(link);
  if (basename(chooser) !== "qtchooser") return undefined;
  const folder = /^QTTOOLDIR="(.*)"$/m.exec((await runTool(chooser, ["-print-env"], { env })).stdout)?.[1];
  return folder && join(folder, basename(link));
}

/** The Qt that a command would load, from its files alone: a program, a wrapper script, or a Python script. */
export async function qtOfCommand([program = "", ...args]: string[], caller: CallerContext): Promise<QtBuild | undefined> {
  const { env, cwd } = caller;
  const platform = await loadPlatform();
  const named = RUNNERS.test(program)
    ? args.flatMap((arg) => (/^[^\n\0]{1,250}$/.test(arg) ? [findProgram(arg, env, cwd) ?? resolve(cwd, arg)] : []))
    : [];
  const files = new Set([program, ...named]);
  for (const file of files) {
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) continue;
    const script = scriptAt(file);
    const linked = script === undefined ? await platform.linkedBy(file, env) : undefined;
    if (linked) return linked;
    const binding = /^\s*(?:from|import)\s+Py(?:Qt([56])|Side([26]))\b/m.exec(script ?? "");
    const major = majorOf(binding?.[1] ?? binding?.[2]?.replace("2", "5"));
    // Every Python for Windows, and so every wheel, is built with MSVC.
    if (major) return { major, arch: process.arch, ...(process.platform === "win32" && { compiler: "msvc", debug: false }) };
    const chosen = await chosenBy(file, caller);
    if (chosen && files.size < MAX_FOLLOWED) files.add(chosen);
    if (script && files.size < MAX_FOLLOWED) for (const next of startedBy(script, dirname(file), caller)) files.add(next);
  }
  return undefined;
}
