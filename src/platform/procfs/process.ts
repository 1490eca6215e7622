import { readFileSync } from "node:fs";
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

/** A file of the process under /proc. Empty where it has ended, is another user's, or this is not Linux. */
export function procFile(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    return "";
  }
}

export const mapsOf = (pid: number): string => procFile(pid, "maps");
export const isJvm = (pid: number): boolean => mapsOf(pid).includes("/libjvm.so");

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
  const stat = procFile(pid, "stat");
  return pid === launchedPid || Number(stat.slice(stat.lastIndexOf(")") + 2).split(" ")[3]) === launchedPid;
}
