import { readFileSync } from "node:fs";
import { win32 } from "node:path";
import { type PeFile, parsePe } from "../../../platform/win32/pe.ts";
import { type Compiler, majorOf } from "./flavour.ts";
import type { QtProcess } from "./platform.ts";

const RUNTIMES: [Compiler, RegExp][] = [
  ["msvc", /^(msvcp|vcruntime)\d+/],
  ["mingw", /^(libstdc\+\+-6|libgcc_s_)/],
  ["llvm-mingw", /^libc\+\+\.dll/],
];

export const CORE_DLL = /^qt([56])core(d?)\.dll$/i;

export function readPeFile(path: string): PeFile | undefined {
  try {
    return parsePe(readFileSync(path));
  } catch {
    return undefined;
  }
}

/** The flavour of the Qt among these QtCore libraries, from the C++ runtime that it imports. */
export function buildOfCores(cores: string[], read: (path: string) => PeFile | undefined = readPeFile): QtProcess["build"] {
  const [core = "", second] = cores;
  if (second) return { doubt: `it has loaded two Qts, ${core} and ${second}` };
  const [, digit, suffix] = CORE_DLL.exec(win32.basename(core)) ?? [];
  const [major, file] = [majorOf(digit), read(core)];
  if (!major || !file) return { doubt: `${core || "its QtCore"} cannot be read` };
  const [compiler, rival] = RUNTIMES.filter(([, runtime]) => file.imports.some((name) => runtime.test(name))).map(([name]) => name);
  if (!compiler || rival)
    return { doubt: `${core} imports ${rival ? "the runtimes of two compilers" : "no C++ runtime"}, so its compiler is unknown` };
  const debug = suffix !== "";
  if (compiler === "msvc" && debug !== file.imports.some((name) => /^(msvcp|vcruntime)[\d_]+d\.dll$/.test(name)))
    return { doubt: `the name of ${core} and the runtime that it imports disagree on debug and release` };
  return { major, version: file.version, arch: file.arch, compiler, debug };
}
