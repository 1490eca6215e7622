import { closeSync, openSync, readdirSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { errnoOf } from "../../core/errors.ts";
import type { Environment } from "../../system/programs.ts";

const SESSION = [
  "DISPLAY",
  "XAUTHORITY",
  "DBUS_SESSION_BUS_ADDRESS",
  "AT_SPI_BUS_ADDRESS",
  "XDG_RUNTIME_DIR",
  "WAYLAND_DISPLAY",
  "SWAYSOCK",
  "HYPRLAND_INSTANCE_SIGNATURE",
];

/** A process may end at any moment, so one that has gone gives an empty result. */
function orEmpty<T>(read: () => T, empty: T): T {
  try {
    return process.platform === "linux" ? read() : empty;
  } catch {
    return empty;
  }
}

/** A file under /proc/PID. Empty if the process has ended or is another user's, or if this is not Linux. */
export const procFile = (pid: number | string, name: string): string => orEmpty(() => readFileSync(procPath(pid, name), "utf8"), "");
export const procLink = (pid: number | "self", name: string): string => orEmpty(() => readlinkSync(procPath(pid, name)), "");
export const procPath = (pid: number | string, name: string): string => `/proc/${pid}/${name}`;

const numbersIn = (folder: string): number[] => orEmpty(() => readdirSync(folder).map(Number).filter(Boolean), []);
export const allProcesses = (): number[] => numbersIn("/proc");
export const threadsOf = (pid: number): number[] => numbersIn(procPath(pid, "task"));
export const childrenOf = (pid: number, threads = threadsOf(pid)): number[] =>
  threads.flatMap((thread) => procFile(pid, `task/${thread}/children`).split(" ").filter(Boolean).map(Number));
/** A process, and then all that descend from it. */
export const familyOf = (pid: number): number[] => [pid, ...childrenOf(pid).flatMap(familyOf)];
export const ownerOf = (pid: number): number | undefined => orEmpty(() => statSync(procPath(pid, "")).uid, undefined);
export const argumentsOf = (pid: number): string[] => procFile(pid, "cmdline").split("\0").slice(0, -1);

/** True if the kernel keeps this user from the process's memory. */
export function isProtected(pid: number): boolean {
  try {
    closeSync(openSync(procPath(pid, "maps"), "r"));
    return false;
  } catch (error) {
    return errnoOf(error) === "EACCES";
  }
}

/** The words of one line of /proc/PID/status. */
export function statusOf(pid: number, field: string): string[] {
  return new RegExp(`^${field}:\\s*(.*)$`, "m").exec(procFile(pid, "status"))?.[1]?.split(/\s+/) ?? [];
}

export interface ProcessStat {
  /** Empty if the process has ended. */
  state: string;
  parent: number;
  group: number;
  session: number;
  /** The device number of its terminal, and the process group that gets the keys there. */
  device: number;
  foreground: number;
  /** It was forked, and has not run a program of its own since. */
  isBareFork: boolean;
}

const PF_FORKNOEXEC = 0x40;

export function statOf(pid: number, thread?: number): ProcessStat {
  const stat = procFile(pid, thread === undefined ? "stat" : `task/${thread}/stat`);
  const [state = "", ...fields] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  const [parent = 0, group = 0, session = 0, device = 0, foreground = 0, flags = 0] = fields.map(Number);
  return { state, parent, group, session, device, foreground, isBareFork: (flags & PF_FORKNOEXEC) !== 0 };
}

export const mapsOf = (pid: number): string => procFile(pid, "maps");
export const isJvm = (pid: number): boolean => mapsOf(pid).includes("/libjvm.so");
export const isGtk4 = (pid: number): boolean => mapsOf(pid).includes("/libgtk-4.so");

/** `env` with the display and the buses of that process, which may be others than palpa's. */
export function environmentOf(pid: number, env: Environment): Environment {
  const entries = procFile(pid, "environ").split("\0");
  const variable = (name: string): string | undefined => entries.find((entry) => entry.startsWith(`${name}=`))?.slice(name.length + 1);
  return variable("DISPLAY") || variable("WAYLAND_DISPLAY")
    ? { ...env, ...Object.fromEntries(SESSION.map((name) => [name, variable(name)])) }
    : env;
}

/** Whether a process is the one that palpa launched, or one that this started in turn. They share a session. */
export function isOfLaunch(pid: number, launchedPid: number): boolean {
  return pid === launchedPid || statOf(pid).session === launchedPid;
}

/** Some kernels never say where a process sleeps. */
let tellsWaitChannels = false;

/**
 * The kernel function in which a process sleeps, or "" where that is never told. Undefined while it is in the scheduler's queue,
 * where a busy machine also keeps one for a moment that has gone to sleep.
 */
export function waitChannelOf(pid: number): string | undefined {
  const channel = procFile(pid, "wchan");
  tellsWaitChannels ||= channel.length > 1;
  if (channel !== "0") return channel;
  return tellsWaitChannels && statOf(pid).state !== "Z" && !isProtected(pid) ? undefined : "";
}
