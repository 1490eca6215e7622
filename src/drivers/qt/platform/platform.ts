import type { PalpaError } from "../../../core/errors.ts";
import type { Attachable } from "../../../platform/driver-module.ts";
import type { Environment } from "../../../system/programs.ts";
import type { QtBuild } from "./flavour.ts";

/** What the modules of a running process tell. */
export interface QtProcess {
  /** Or why it cannot be told, which is never guessed at. */
  build: QtBuild | { doubt: string };
  /** The path of a probe that it has loaded. */
  probe?: string;
}

export interface Platform {
  /** Where the probe of a process listens. */
  addressOf(pid: number): string;
  /** Nothing where it has no Qt GUI. Throws `denied` where it cannot be looked at. */
  examine(pid: number): Promise<QtProcess | undefined>;
  /** Why this user may not inject into a process, where that is known beforehand. */
  refusal(pid: number): PalpaError | undefined;
  discover(): Promise<Attachable[]>;
  /** The Qt that a compiled program would load. Nothing for any other file. */
  linkedBy(program: string, env: Environment): Promise<QtBuild | undefined>;
}

export async function loadPlatform(): Promise<Platform> {
  return (process.platform === "win32" ? await import("./windows.ts") : await import("./unix.ts")).platform;
}
