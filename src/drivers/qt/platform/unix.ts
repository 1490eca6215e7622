import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { PalpaError } from "../../../core/errors.ts";
import type { Attachable } from "../../../platform/driver-module.ts";
import { allProcesses, isProtected, mapsOf, procFile, procPath, statusOf } from "../../../platform/procfs/process.ts";
import { type Environment, runTool } from "../../../system/programs.ts";
import { describeBuild, majorOf, type QtBuild } from "./flavour.ts";
import type { Platform, QtProcess } from "./platform.ts";

const MACHINES: Record<number, string> = { 3: "ia32", 40: "arm", 62: "x64", 183: "arm64", 243: "riscv64" };
const LAUNCH_INSTEAD = "open it with command=… instead";

/** From the first 20 bytes of a file. Nothing for one that is no ELF. */
export function archOfElf(head: Buffer): string | undefined {
  return head.length >= 20 && head.toString("latin1", 0, 4) === "\x7fELF"
    ? (MACHINES[head.readUInt16LE(18)] ?? "an unknown architecture")
    : undefined;
}

export async function elfArch(path: string): Promise<string | undefined> {
  const file = await open(path).catch(() => undefined);
  try {
    const head = (await file?.read(Buffer.alloc(20), 0, 20, 0))?.buffer;
    return head && archOfElf(head);
  } finally {
    await file?.close();
  }
}

/** The QtGui libraries and the probe in the text of /proc/PID/maps. A file that was replaced since still counts. */
export function qtInMaps(maps: string): { gui: string[]; probe?: string } {
  const paths = [...new Set(maps.split("\n").flatMap((line) => /^(?:\S+\s+){5}(\/.*?)(?: \(deleted\))?$/.exec(line)?.[1] ?? []))];
  return {
    gui: paths.filter((path) => /\/libQt[56]Gui[-.][^/]*$/.test(path)),
    probe: paths.find((path) => /\/libpalpa-qt[56]\.so$/.test(path)),
  };
}

/** A wheel's library has no version in its name, and one in its symbol versions. */
function versionOf(gui: string, root = ""): string | undefined {
  const named = /\.so\.(\d+\.\d+\.\d+)$/.exec(gui)?.[1];
  const core = root + gui.replace(/Gui([^/]*)$/, "Core$1");
  return named ?? (existsSync(core) ? /\0Qt (\d+\.\d+\.\d+) \(/.exec(readFileSync(core, "latin1"))?.[1] : undefined);
}

/** Why the kernel keeps this user from a process's memory. */
function closedError(pid: number): PalpaError {
  const [owner] = statusOf(pid, "Uid");
  const reason =
    Number(owner) !== process.getuid?.()
      ? `belongs to another user (uid ${owner}). Run palpa as that user, or ${LAUNCH_INSTEAD}`
      : `has made itself non-dumpable, as programs that hold secrets do, so nothing can be put into it. Close it, and ${LAUNCH_INSTEAD}`;
  return new PalpaError("denied", `Process ${pid} ${reason}.`);
}

/** What Yama's setting means for a user who is not the target's parent. */
export function yamaAdvice(scope: number, isRoot: boolean): string | undefined {
  if (scope === 3) return `Yama forbids attaching until the next boot (ptrace_scope is 3): ${LAUNCH_INSTEAD}`;
  if (scope === 0 || isRoot) return undefined;
  return `Yama allows attaching only to a program that agrees (ptrace_scope is ${scope}). Run sudo sysctl kernel.yama.ptrace_scope=0, or ${LAUNCH_INSTEAD}`;
}

export function yamaHindrance(): string | undefined {
  return yamaAdvice(Number(procFile("sys", "kernel/yama/ptrace_scope")), process.getuid?.() === 0);
}

function refusal(pid: number): PalpaError | undefined {
  const [tracer] = statusOf(pid, "TracerPid");
  if (Number(tracer)) return new PalpaError("denied", `Process ${pid} is being debugged by process ${tracer}. Detach that first.`);
  if (statusOf(pid, "State")[0] === "T") return new PalpaError("app_hung", `Process ${pid} is stopped. Resume it: kill -CONT ${pid}`);
  return undefined;
}

async function examine(pid: number): Promise<QtProcess | undefined> {
  const maps = mapsOf(pid);
  if (!maps && isProtected(pid)) throw closedError(pid);
  if (!maps.includes("libQt")) return undefined;
  const { gui, probe } = qtInMaps(maps);
  const [only = "", second] = gui;
  const major = majorOf(/libQt(\d)Gui[^/]*$/.exec(only)?.[1]);
  if (!major) return undefined;
  if (second) return { probe, build: { doubt: `it has loaded two Qts, ${only} and ${second}` } };
  return {
    probe,
    build: { major, version: versionOf(only, procPath(pid, "root")), arch: (await elfArch(procPath(pid, "exe"))) ?? process.arch },
  };
}

function addressOf(pid: number): string {
  const owner = statusOf(pid, "Uid")[1] ?? process.geteuid?.();
  const folder = `/tmp/palpa-qt-${owner}`;
  if (existsSync(folder) && statSync(folder).uid !== Number(owner))
    throw new PalpaError("denied", `${folder} belongs to another user, who could pose as the app. Remove it.`);
  return `${folder}/${pid}`;
}

async function discover(): Promise<Attachable[]> {
  const found = allProcesses().map(async (pid): Promise<Attachable[]> => {
    const { build } = (await examine(pid)) ?? {};
    if (!build) return [];
    const title = procFile(pid, "comm").trim();
    return [{ open: { pid }, title, detail: "doubt" in build ? build.doubt : describeBuild(build) }];
  });
  return (await Promise.all(found.map((each) => each.catch(() => [])))).flat();
}

async function linkedBy(program: string, env: Environment): Promise<QtBuild | undefined> {
  if (process.platform === "darwin") {
    // Without the developer tools, otool is a stub that offers to install them.
    if (!(await runTool("xcode-select", ["-p"])).ok) return undefined;
    const [, digit, rest] = /QtGui.*current version ([56])([.\d]*)/.exec((await runTool("otool", ["-L", program])).stdout) ?? [];
    const major = majorOf(digit);
    return major && { major, version: `${major}${rest}`, arch: process.arch };
  }
  const arch = await elfArch(program);
  const libraries = arch && (await runTool("ldd", [program], { env: { ...env, PATH: process.env.PATH } })).stdout;
  const [, digit, path] = /libQt([56])Gui\S* => (?:(\/.*) \(0x)?/.exec(libraries ?? "") ?? [];
  const major = majorOf(digit);
  return arch && major ? { major, arch, version: path && versionOf(realpathSync(path)) } : undefined;
}

export const platform: Platform = { addressOf, examine, refusal, discover, linkedBy };
