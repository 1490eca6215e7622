// Each probe that starts under a launch leaves a file named by its pid. This picks the one that is the program.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { hasCode, PalpaError } from "../../core/errors.ts";
import type { AppLink, ExitStatus } from "../../core/model/driver.ts";
import { poll, TIMED_OUT, within } from "../../core/waiting.ts";
import type { OpenRequest } from "../../platform/driver-module.ts";
import { familyOf, mapsOf } from "../../platform/procfs/process.ts";
import { isRunning, type Launched } from "../../system/processes.ts";
import { ProbeConnection } from "./connection.ts";
import { loadPlatform } from "./platform/platform.ts";
import { listing } from "./wire.ts";

const ANSWER_MS = 500;
const UNHEARD: AppLink = { log() {}, event() {}, changed() {}, ended() {} };

async function showsWindow(pid: number): Promise<boolean> {
  const probe = await ProbeConnection.to((await loadPlatform()).addressOf(pid), UNHEARD);
  try {
    const windows = probe ? await within(ANSWER_MS, probe.ask("windows", {}, listing)) : [];
    return windows !== TIMED_OUT && windows.length > 0;
  } catch (error) {
    if (hasCode(error, "app_gone")) return false;
    throw error;
  } finally {
    probe?.close();
  }
}

/** The first process with Qt in it may start a helper before its own probe runs, or be only a starter. A window tells which. */
async function programAmong(announced: number[], launched: Launched): Promise<number | undefined> {
  if (announced.length === 0) return undefined;
  const first = familyOf(launched.pid).find((pid) => /libQt\dGui/.test(mapsOf(pid)));
  if (first === undefined || announced.includes(first)) return first ?? announced[0];
  for (const pid of announced) if (await showsWindow(pid)) return pid;
  return undefined;
}

/** The process whose probe has started. A wrapper may have gone by then, and left it running. */
export async function announcedPid(
  folder: string,
  launched: Launched,
  ending: () => ExitStatus | undefined,
  request: OpenRequest,
): Promise<number> {
  const look = async (): Promise<number | undefined> => {
    const pids = readdirSync(folder)
      .filter((each) => /^\d+$/.test(each))
      .map(Number);
    const pid = await programAmong(pids, launched);
    const leftChildren = ending()?.exit_code === 0 && process.platform !== "win32" && isRunning(-launched.pid);
    if (!pid && ending() && !leftChildren) throw new PalpaError("app_gone", "It ended before its probe started.");
    return pid;
  };
  const pid = await poll(request.settings.open_timeout_ms, look, request);
  if (!pid)
    throw new PalpaError(
      "timeout",
      `No Qt probe started in ${request.command?.[0]}. It may be no Qt program, a static build or a sandboxed one. Start it yourself and run doctor with its pid, or link the probe in.`,
    );
  const problem = readFileSync(join(folder, String(pid)), "utf8");
  if (problem) throw new PalpaError(problem.startsWith("The probe did not load") ? "missing_dependency" : "denied", problem);
  return pid;
}
