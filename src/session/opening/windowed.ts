import { closeSync, openSync, readSync } from "node:fs";
import { basename } from "node:path";
import { App } from "../../core/call/app.ts";
import type { AppLink } from "../../core/model/driver.ts";
import { poll } from "../../core/waiting.ts";
import { loadDriver } from "../../drivers/registry.ts";
import type { DriverManifest, OpenRequest } from "../../platform/driver-module.ts";
import { untilIdle } from "../../platform/procfs/idle.ts";
import { childrenOf, familyOf, isOfLaunch, mapsOf, waitChannelOf } from "../../platform/procfs/process.ts";
import type { Call } from "../command.ts";
import { driverFor } from "./choice.ts";

const INTERPRETERS = /^(python|pypy|perl|ruby|wish|tclsh|lua|luajit|gjs|mono|dotnet|guile|racket|env|nice|nohup|stdbuf|setsid)[\d.]*$/;
const SHELLS = /^(ba|da|z|k|)sh$/;
const WINDOW_SYSTEM = /\/lib(X11|xcb|wayland-client)\.so/;
/** How long a program that neither shows anything nor loads a window system's library is watched. */
const SILENT_MS = 3000;
/** How long a program that has loaded such a library may be idle without a window before it counts as a terminal program. */
const RESTING_MS = 1500;
/** A wrapper ends a moment after its program, and knows the exit code. */
const WRAPPER_MS = 1000;

function isScript(path: string): boolean {
  try {
    const [file, head] = [openSync(path, "r"), Buffer.alloc(2)];
    readSync(file, head);
    closeSync(file);
    return head.toString() === "#!";
  } catch {
    return false;
  }
}

/** Whether a command runs a script. The program's file then does not tell whether it will open a window. */
export function mayOpenWindows([program = "", ...args]: string[] = []): boolean {
  if (process.platform !== "linux") return false;
  const name = basename(program);
  return INTERPRETERS.test(name) || SHELLS.test(name)
    ? args.some((arg, at) => !arg.startsWith("-") && !/^--(rcfile|init-file)$/.test(args[at - 1] ?? ""))
    : isScript(program);
}

/** The process that shows a window, or nothing once the program has turned out to live in its terminal. */
async function windowedProcess(terminal: App, leader: number, request: OpenRequest): Promise<number | undefined> {
  const { connectScreen } = await import("../../platform/screen/program-screen.ts");
  const startedAt = Date.now();
  let busyAt = startedAt;
  let screen: ReturnType<typeof connectScreen> | undefined;
  const look = async (): Promise<number | false | undefined> => {
    const { exitStatus } = terminal.record;
    if (exitStatus) return false;
    const family = familyOf(leader);
    const rests = await untilIdle(family, 0);
    if (!rests) busyAt = Date.now();
    if (!family.some((pid) => WINDOW_SYSTEM.test(mapsOf(pid)))) {
      const hasPrinted = (await terminal.driver.text?.(undefined, "read"))?.text.trim();
      // A script that has said something and sleeps may yet start its program.
      const channels = family.map(waitChannelOf);
      const sleeps = channels.some((channel) => channel === undefined || /nanosleep/.test(channel));
      const waitsForKeys = hasPrinted ? !sleeps : channels.some((channel) => /wait_woken|n_tty_read/.test(channel ?? ""));
      return (rests && waitsForKeys) || Date.now() - startedAt > SILENT_MS ? false : undefined;
    }
    screen ??= connectScreen(request.env, request.settings);
    const { windows } = await (await screen).state();
    // The window of a process whose child uses the window system too may be a starter's splash screen.
    const own = windows.filter(({ pid, shown }) => shown && pid !== undefined && (family.includes(pid) || isOfLaunch(pid, leader)));
    const window =
      own.find(({ pid = 0 }) => childrenOf(pid).every((child) => !WINDOW_SYSTEM.test(mapsOf(child)))) ??
      (Date.now() - busyAt > RESTING_MS ? own[0] : undefined);
    return window?.pid ?? (Date.now() - busyAt > RESTING_MS ? false : undefined);
  };
  try {
    return (await poll(request.settings.open_timeout_ms, look, request)) || undefined;
  } finally {
    await screen?.then(
      (open) => open.close(),
      () => {},
    );
  }
}

/**
 * Watches a program that was started in a terminal for want of a better guess. If it shows a window, the driver for that
 * attaches to the same process, and the terminal stays behind it for its output and its end.
 */
export async function followToWindow(
  call: Call,
  terminal: App,
  request: OpenRequest,
): Promise<{ app: App; manifest: DriverManifest } | undefined> {
  const { record, name, driver: host } = terminal;
  const pid = host.pid && (await windowedProcess(terminal, host.pid, request));
  if (!pid) return undefined;
  const attaching = { ...request, command: undefined, viewport: undefined, pid, inject: request.inject ?? true };
  const manifest = await driverFor(call, attaching);
  call.policy.require(manifest.name);
  const link: AppLink = {
    log: (entry) => record.log(entry),
    event: (event) => record.event(event),
    changed: () => record.changed(),
    ended: (status) => void record.endNotifier.wait(WRAPPER_MS).then(() => record.ended(status)),
  };
  const driver = await (await loadDriver(manifest)).open(attaching, link);
  const detach = driver.close.bind(driver);
  Object.assign(driver, { launched: true, close: () => detach().finally(() => host.close()) });
  return { app: new App(name, manifest.name, driver, record), manifest };
}
