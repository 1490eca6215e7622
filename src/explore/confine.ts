// A program is explored by a second palpa that runs with it, and with its display, inside bubblewrap.
// That palpa can write no file either, and sends back what it found.

import { existsSync, lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import * as z from "zod";
import type { ErrorData } from "../core/errors.ts";
import { fromErrorData, PalpaError } from "../core/errors.ts";
import { clip, quote } from "../core/text/quoting.ts";
import { TIMED_OUT, within } from "../core/waiting.ts";
import { procFile } from "../platform/procfs/process.ts";
import type { ScenarioCall } from "../scenario/call.ts";
import { packagePath } from "../system/package.ts";
import { launch } from "../system/processes.ts";
import type { Environment } from "../system/programs.ts";
import { findProgram, installCommand, runTool } from "../system/programs.ts";
import type { Settings } from "../system/settings.ts";
import type { Exploration, Plan } from "./model.ts";

export interface ConfinedJob {
  plan: Plan;
  settings: Settings;
  variables: Environment;
  only: string[];
}

export type FromConfined = { progress: string } | { result: Exploration } | { error: ErrorData };

export const CONFINED_HOME = "/tmp/palpa-confined";
/** Time for the confined palpa to end its apps and answer, after a cancel or its budget. */
const GRACE_MS = 20_000;
/** What a display, a bus or palpa itself keeps in /tmp. */
const SESSION_FILES = /^(\.|palpa-(qt|display|agent|ssh|confined)|tmux-|ssh-|dbus-|systemd-|hsperfdata_)/;
const SESSION_VARIABLES =
  /^(DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|DBUS_\w+|AT_SPI_\w+|SSH_AUTH_SOCK|SWAYSOCK|HYPRLAND_\w+|TMUX\w*|XDG_\w+_(HOME|DIR)|TMPDIR|PALPA_\w+)$/;

const isSocket = (path: string): boolean => {
  try {
    return lstatSync(path).isSocket();
  } catch {
    // The program cannot reach what this user cannot.
    return false;
  }
};

/** A read-only view of every file, with a /tmp, /run, network and process list of its own. Of /tmp it has what `needed` mentions. */
function sandboxArguments(needed: string): string[] {
  const inTmp = readdirSync("/tmp", { withFileTypes: true }).filter(
    (entry) => needed.includes(`/tmp/${entry.name}`) && !SESSION_FILES.test(entry.name) && (entry.isDirectory() || entry.isFile()),
  );
  // A socket takes connections even on a read-only mount.
  const isHidden = (path: string): boolean =>
    /^(\/var)?\/run\/|^\/dev\//.test(path) || (path.startsWith("/tmp/") && !inTmp.some(({ name }) => path.startsWith(`/tmp/${name}/`)));
  const sockets = [...new Set(procFile("net", "unix").match(/ \/.*$/gm) ?? [])]
    .map((path) => path.slice(1))
    .filter((path) => !isHidden(path) && isSocket(path));
  return [
    ...["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc", "--tmpfs", "/tmp", "--dir", CONFINED_HOME],
    ...(existsSync("/run") ? ["--tmpfs", "/run"] : []),
    ...inTmp.flatMap(({ name }) => ["--ro-bind-try", join("/tmp", name), join("/tmp", name)]),
    ...sockets.flatMap((path) => ["--ro-bind", "/dev/null", path]),
    ...["--unshare-all", "--cap-drop", "ALL", "--new-session", "--die-with-parent"],
  ];
}

function unavailable(reason: string): PalpaError {
  return new PalpaError(
    "missing_dependency",
    `explore clicks what nobody has looked at, so it confines the program, and cannot here: ${reason}. To run without that, pass unconfined on the command line.`,
  );
}

export async function sandboxCommand(env: Environment, needed: string): Promise<string[]> {
  if (process.platform !== "linux") throw unavailable("confinement needs Linux");
  const bwrap = findProgram("bwrap", env);
  if (!bwrap) throw unavailable(`bubblewrap is not installed. Install it: ${installCommand("bubblewrap")}`);
  const { ok, stderr } = await runTool(bwrap, ["--ro-bind", "/", "/", "--proc", "/proc", "--unshare-all", process.execPath, "--version"]);
  if (!ok)
    throw unavailable(
      `bubblewrap says ${quote(clip(stderr.trim(), 200))}. Allow user namespaces, as with sysctl kernel.apparmor_restrict_unprivileged_userns=0`,
    );
  return [bwrap, ...sandboxArguments(needed)];
}

/** Only the shape that decides what is done with it is checked. Its texts are the app's, and are treated as such. */
const message = z.union([
  z.object({ progress: z.string() }),
  z.object({ result: z.custom<Exploration>() }).refine(({ result }) => Array.isArray(result?.findings)),
  z.object({ error: z.custom<ErrorData>() }),
]);

export async function exploreConfined(call: ScenarioCall, plan: Plan): Promise<Exploration> {
  const env = { ...Object.fromEntries(Object.entries(call.env).filter(([name]) => !SESSION_VARIABLES.test(name))), HOME: CONFINED_HOME };
  const command = [
    ...(await sandboxCommand(call.env, JSON.stringify([plan, packagePath(), process.execPath, env]))),
    "--chdir",
    plan.start.cwd,
    process.execPath,
    packagePath("dist", "explore-worker.js"),
  ];
  const { child, stop } = await launch(command, { env, stdio: "pipe" });
  let complaint = "";
  child.stderr?.on("data", (chunk) => {
    complaint = `${complaint}${chunk}`.slice(-1000);
  });
  const job: ConfinedJob = { plan, settings: call.settings, variables: call.variables.values, only: [...call.policy.areas] };
  child.stdin?.on("error", () => {}).write(`${JSON.stringify(job)}\n`);
  // The end of its input tells it to stop and answer.
  const cancel = (): void => void child.stdin?.end();
  call.signal.addEventListener("abort", cancel);
  const answer = async (): Promise<Exploration> => {
    for await (const line of child.stdout ? createInterface({ input: child.stdout }) : []) {
      const said = message.parse(JSON.parse(line));
      if ("progress" in said) call.progress(said.progress);
      else if ("result" in said) return said.result;
      else throw fromErrorData(said.error);
    }
    throw new PalpaError("internal", `The confined palpa ended without an answer: ${complaint.trim()}`);
  };
  try {
    const result = await within(plan.budgetMs + GRACE_MS, answer());
    if (result === TIMED_OUT) throw new PalpaError("internal", "The confined palpa did not answer within its budget, and was ended.");
    return result;
  } finally {
    call.signal.removeEventListener("abort", cancel);
    await stop();
  }
}
