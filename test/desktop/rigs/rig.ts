import { chmodSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A real desktop that a test has started. */
export interface Rig {
  env: Record<string, string>;
  /** Of the compositor or the X server. */
  pid: number;
  /** Gets a line each time that the desktop's binding for Meta+Z fires. */
  bindingLog: string;
  /** Turns the scaled output clockwise. */
  rotate?(degrees: number): Promise<void>;
  animate?(on: boolean): Promise<void>;
  stop(): Promise<void>;
}

/** Under emulation everything takes many times as long. */
export const PATIENCE_MS = process.env.PALPA_TEST_TIER === "hyprland" ? 120_000 : 40_000;
/** For a browser to start. */
export const START_MS = 6 * PATIENCE_MS;

/** A folder that a compositor can use after it has given up root. */
export function openFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "palpa-rig-"));
  chmodSync(folder, 0o777);
  return folder;
}
