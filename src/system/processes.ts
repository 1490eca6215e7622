import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import crossSpawn from "cross-spawn";
import { errnoOf, messageOf, PalpaError } from "../core/errors.ts";
import type { AppLink, ExitStatus } from "../core/model/driver.ts";
import { poll, TIMED_OUT, within } from "../core/waiting.ts";
import { checkBatchArguments } from "./programs.ts";
import { loadJobs } from "./windows-job.ts";

const GRACE_MS = 1500;
const WINDOWS = process.platform === "win32";
// Loaded beforehand, so that a child is in its job before it can start one of its own.
const confine = WINDOWS ? loadJobs() : undefined;

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errnoOf(error) === "EPERM";
  }
}

export function checkRunning(pid: number | undefined): void {
  if (pid !== undefined && !isRunning(pid))
    throw new PalpaError("not_found", `There is no process ${pid}. Call apps to see what can be attached to.`);
}

function signalGroup(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-pid, signal);
  } catch {
    return false;
  }
}

// The guard's input closes when palpa ends, however palpa ends. A stopped process acts on TERM only after CONT.
// A shell puts each job in a group of its own, so the groups of its session are looked up in /proc.
const GUARD = `read _
groups=$1 folder=$2 session=$3
[ -z "$session" ] || for stat in /proc/[0-9]*/stat; do
  read -r line <"$stat" && set -- \${line##*) } && [ "$4" = "$session" ] && groups="$groups $3"
done
signal() { sent=1; for group in $groups; do kill -s "$1" -- "-$group" && sent=0; done; return $sent; }
if signal TERM; then signal CONT; sleep 1; signal KILL; fi
[ -z "$folder" ] || rm -rf -- "$folder"`;

/**
 * When palpa ends, even by a kill, this ends a process group or a whole `session`, and removes a folder. Returns a function that calls it off.
 * On Windows a job object ends the group and no folder is removed, and calling it off ends whatever is left of the group.
 */
export function guard(what: { group?: number; session?: number; folder?: string }): () => void {
  if (confine) return what.group ? confine(what.group) : () => {};
  const watcher = spawn("/bin/sh", ["-c", GUARD, "palpa-guard", String(what.group ?? ""), what.folder ?? "", String(what.session ?? "")], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
    cwd: "/",
  });
  watcher.on("error", () => {}).unref();
  if (watcher.stdin instanceof Socket) watcher.stdin.unref();
  return () => void watcher.kill("SIGKILL");
}

/** A private temporary folder. It is removed by `remove`, or else when palpa ends, even if palpa is killed. */
export function temporaryFolder(purpose: string, parent: string = tmpdir()): { path: string; remove(): void } {
  const path = mkdtempSync(join(parent, `palpa-${purpose}-`));
  const unguard = guard({ folder: path });
  return {
    path,
    remove() {
      rmSync(path, { recursive: true, force: true });
      unguard();
    },
  };
}

/**
 * Ends a process that palpa started as the leader of a group, with all that it started. `callOffGuard` is what `guard` gave for it.
 * On Windows that closes its job, since the pid may be another process's by now.
 */
export async function endProcessTree(pid: number, exited: Promise<unknown>, callOffGuard?: () => void): Promise<void> {
  if (WINDOWS) callOffGuard?.();
  else if (signalGroup(pid, "SIGTERM")) {
    signalGroup(pid, "SIGCONT");
    if ((await within(GRACE_MS, exited)) !== TIMED_OUT) await poll(200, () => (signalGroup(pid, 0) ? undefined : true));
    signalGroup(pid, "SIGKILL");
  }
  await within(GRACE_MS, exited);
}

export interface Launched {
  child: ChildProcess;
  pid: number;
  exited: Promise<ExitStatus>;
  /** Ends it with all that it started. Calling it again does no harm. */
  stop(): Promise<void>;
}

/** Starts a program that never outlives palpa. With a `link`, its output and its exit are reported there. */
export async function launch([program = "", ...args]: string[], options: SpawnOptions & { link?: AppLink } = {}): Promise<Launched> {
  const { link, ...rest } = options;
  checkBatchArguments(program, args);
  const child = crossSpawn(program, args, { stdio: ["ignore", "pipe", "pipe"], detached: !WINDOWS, ...rest });
  const exited = new Promise<ExitStatus>((resolve) =>
    child.once("exit", (code, signal) => resolve(signal ? { signal } : { exit_code: code ?? undefined })),
  );
  const { pid } = child;
  if (pid === undefined) {
    const [error] = await once(child, "error");
    throw new PalpaError(
      errnoOf(error) === "ENOENT" ? "missing_dependency" : "denied",
      `${program} could not be started: ${messageOf(error)}. Check the command and its folder.`,
    );
  }
  const release = guard({ group: pid });
  if (link) {
    const drained = Promise.all([logLines(child.stdout, "stdout", link), logLines(child.stderr, "stderr", link)]);
    // Output may still arrive after the exit. The pipe never closes if a child of the program holds it, so the wait is short.
    void exited.then(async (ending) => within(100, drained).then(() => link.ended(ending)));
  }
  let stopping: Promise<void> | undefined;
  // Once its group is empty, the number may be given to another.
  void exited.then(() => {
    if (WINDOWS || stopping || signalGroup(pid, 0)) return;
    stopping = Promise.resolve();
    release();
  });
  const stop = (): Promise<void> => {
    // Node ends a child by its handle, which also reaches one that could not be put into a job.
    if (WINDOWS) child.kill();
    stopping ??= endProcessTree(pid, exited, release).finally(release);
    return stopping;
  };
  return { child, pid, exited, stop };
}

/** Logs a stream line by line. Of a flood only the end of each chunk is kept, which is all that the buffer would keep. */
function logLines(stream: Readable | null, source: string, link: AppLink): Promise<void> {
  return new Promise((resolve) => {
    if (!stream) return resolve();
    let partial = "";
    const tell = (text: string): void =>
      link.log({ source, level: source === "stderr" ? "warning" : "info", text: text.replace(/\r$/, "") });
    stream.setEncoding("utf8").on("data", (chunk: string) => {
      const lines = (partial + chunk).split("\n");
      partial = (lines.pop() ?? "").slice(0, 8000);
      for (const line of lines.slice(-1000)) tell(line);
    });
    stream
      .on("error", () => {})
      .once("close", () => {
        if (partial) tell(partial);
        resolve();
      });
  });
}
