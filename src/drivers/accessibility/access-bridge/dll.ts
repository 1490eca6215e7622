import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { CallerContext, Check } from "../../../platform/driver-module.ts";
import { findProgram } from "../../../system/programs.ts";

const X64 = 0x8664;
const NAMES = ["windowsaccessbridge-64.dll", "windowsaccessbridge-32.dll", "windowsaccessbridge.dll"];
const CURE =
  "Install a 64-bit Java 8 or later and set JAVA_HOME, or give the path of windowsaccessbridge-64.dll in the setting access_bridge";

function is64Bit(path: string): boolean {
  const bytes = readFileSync(path);
  const header = bytes.length >= 64 ? bytes.readUInt32LE(60) : bytes.length;
  return header + 6 <= bytes.length && bytes.readUInt16LE(header + 4) === X64;
}

/** Looks beside the program first, since the bridge of its own Java fits best. The detail of a passed check is the path. */
export function findDll({ settings, env }: Pick<CallerContext, "settings" | "env">, program?: string): Check {
  const homes = [settings.java_home, env.JAVA_HOME].flatMap((home) => (home ? [join(home, "bin"), join(home, "jre", "bin")] : []));
  const beside = [program, findProgram("java", env)].map((path) => path && dirname(path));
  const folders = [beside[0], ...homes, beside[1], env.SystemRoot && join(env.SystemRoot, "System32")];
  const usual = folders.flatMap((folder) => (folder ? NAMES.map((name) => join(folder, name)) : []));
  const found = (settings.access_bridge ? [settings.access_bridge] : usual).filter((path) => existsSync(path));
  const fitting = found.find(is64Bit);
  const name = "Access Bridge DLL";
  if (fitting) return { name, ok: true, detail: fitting };
  const missing = settings.access_bridge ? `there is no file ${settings.access_bridge}` : "none was found";
  return { name, ok: false, detail: found[0] ? `${found[0]} is not for 64 bits, which palpa runs in` : missing, cure: CURE };
}
