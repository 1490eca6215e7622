// What Linux tells of a terminal and its processes. Elsewhere each answer is "unknown".

import { fstatSync } from "node:fs";
import { createRequire } from "node:module";
import { basename } from "node:path";
import type Koffi from "koffi";
import { allProcesses, argumentsOf, childrenOf, statOf, threadsOf, waitChannelOf } from "../../platform/procfs/process.ts";

export const LINUX = process.platform === "linux";
const [ISIG, ICANON, ECHO, LOCAL_MODES_AT] = [1, 2, 8, 12];
const MOST_TASKS = 100;

const libc = LINUX ? (createRequire(import.meta.url)("koffi") as typeof Koffi).load(null) : undefined;
const tcgetattr = libc?.func("int tcgetattr(int, void *)");
const fcntl = libc?.func("int fcntl(int, int, int)");

const ioctl = libc?.func("int ioctl(int, unsigned long, void *)");

export function hasUnreadInput(tty: number | undefined): boolean {
  const [FIONREAD, count] = [0x541b, Buffer.alloc(4)];
  return tty !== undefined && ioctl?.(tty, FIONREAD, count) === 0 && count.readInt32LE() > 0;
}

/** Keeps a descriptor from the programs that palpa starts later, which would hold the terminal open. */
export function closeOnExec(fd: number): void {
  const [F_SETFD, FD_CLOEXEC] = [2, 1];
  fcntl?.(fd, F_SETFD, FD_CLOEXEC);
}

export function modesOf(tty: number | undefined): { byLine: boolean; echoes: boolean; signals: boolean } | undefined {
  const termios = Buffer.alloc(128);
  if (tty === undefined || tcgetattr?.(tty, termios) !== 0) return undefined;
  const modes = termios.readUInt32LE(LOCAL_MODES_AT);
  return { byLine: (modes & ICANON) !== 0, echoes: (modes & ECHO) !== 0, signals: (modes & ISIG) !== 0 };
}

/** The leader of the process group that gets the keys. */
export function foregroundOf(pid: number): number | undefined {
  const { foreground } = statOf(pid);
  return foreground > 0 ? foreground : undefined;
}

export const isOnTerminal = (pid: number, tty: number): boolean => statOf(pid).device === fstatSync(tty).rdev;

export const isStopped = (pid: number): boolean => statOf(pid).state === "T";

/** Whether the process that gets the keys, or one that it started, is running rather than waiting. */
export function isWorking(pid: number): boolean {
  const leader = foregroundOf(pid) ?? pid;
  const queue = [statOf(leader).state ? leader : pid];
  let seen = 0;
  for (const each of queue) {
    // A job in the background is none of this input's doing. A shell that the program keeps on a terminal of its own may be.
    const { group, device } = statOf(each);
    if (each !== queue[0] && group !== leader && (device === 0 || device === statOf(pid).device)) continue;
    const threads = threadsOf(each);
    for (const task of threads) {
      if (++seen > MOST_TASKS) return false;
      if (/[RD]/.test(statOf(each, task).state)) return true;
    }
    queue.push(...childrenOf(each, threads));
  }
  return false;
}

/**
 * Whether the process that gets the keys, or one that it waits for, sleeps for a set time rather than until input comes.
 * Undefined if that cannot be told yet.
 */
export function isPausing(pid: number): boolean | undefined {
  const placesOf = (each: number): (string | undefined)[] => {
    const place = waitChannelOf(each);
    return place === "do_wait" ? childrenOf(each).flatMap(placesOf) : [place];
  };
  const places = placesOf(foregroundOf(pid) ?? pid);
  return places.some((place) => place?.includes("nanosleep")) || (places.includes(undefined) ? undefined : false);
}

/** The program's bare name, then its arguments. */
export function commandOf(pid: number): string[] {
  const [program = "", ...args] = argumentsOf(pid);
  return [basename(program).replace(/^-/, ""), ...args];
}

/** A shell puts each job in a process group of its own, but all are in its session. */
export function groupsInSession(session: number): number[] {
  const members = allProcesses().map((pid) => statOf(pid));
  return [...new Set(members.filter((stat) => stat.session === session && stat.state !== "Z").map(({ group }) => group))];
}
