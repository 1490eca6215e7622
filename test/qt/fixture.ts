import type { SpawnOptions } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { poll } from "../../src/core/waiting.ts";
import { Palpa, type PalpaOptions } from "../../src/index.ts";
import { launch } from "../../src/system/processes.ts";
import type { Target } from "../contract/runner.ts";

/** The qt-versions tier names other builds of the Qt 6 fixtures. */
export const fixturePath = (major: number, program: string) =>
  join(process.env[`PALPA_TEST_QT${major}`] ?? join(process.env.PALPA_TEST_CACHE ?? "", "qt", `fixture${major}`), program);
export const fixture = (major: number, program: string, args = "") => `"${fixturePath(major, program)}" ${args}`.trim();

export const contractOf = (major: number, program: "widgets" | "quick"): Target => ({
  name: `Qt ${major} ${program === "quick" ? "QML" : program}`,
  open: () => ({ command: fixture(major, program) }),
});

export const session = (options: PalpaOptions = {}) =>
  new Palpa({ ...options, settings: { timeout_ms: 12_000, hang_ms: 12_000, open_timeout_ms: 80_000, ...options.settings } });

export function scratchFolder() {
  return mkdtempSync(join(process.env.PALPA_HOME ?? "", "scratch-"));
}

/** A program that runs with no probe, as if a person had started it, and has reached its event loop. */
export async function startPlainly(command: string[], options: SpawnOptions = {}) {
  const started = await launch(command, {
    stdio: "ignore",
    ...options,
    env: { ...process.env, QT_QPA_PLATFORM: "offscreen", ...options.env },
  });
  const waitsForEvents = () => /poll/.test(readFileSync(`/proc/${started.pid}/wchan`, "utf8")) || undefined;
  if (!(await poll(60_000, waitsForEvents))) throw new Error(`${command[0]} did not reach its event loop`);
  return { ...started, [Symbol.asyncDispose]: started.stop };
}
