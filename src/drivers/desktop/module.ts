import { open as openFile } from "node:fs/promises";
import { PalpaError } from "../../core/errors.ts";
import type { AppLink } from "../../core/model/driver.ts";
import { selectorText } from "../../core/selector/parse.ts";
import { TIMED_OUT, within } from "../../core/waiting.ts";
import type { CallerContext, DriverModule, OpenRequest } from "../../platform/driver-module.ts";
import { connectDesktop, withDesktop } from "../../platform/screen/connect.ts";
import type { Desktop, DesktopWindow } from "../../platform/screen/model/desktop.ts";
import { checksOf, failedCheck } from "./doctor.ts";
import { DesktopDriver } from "./driver.ts";
import { keyOf } from "./nodes.ts";

/** Libraries that only a program with windows links to. libX11 is not one: editors and tools use it for the clipboard. */
const WINDOW_LIBRARIES = /lib(Xaw\d*|Xft|Xm|wayland-cursor|wayland-egl|SDL[\d.-]*|glfw|glut|fltk|gtk-x11-2\.0)\.so/;
/** A program's list of libraries lies near its start. */
const HEAD_BYTES = 1 << 20;

async function linksToWindows(program: string): Promise<boolean> {
  const file = await openFile(program);
  const { buffer } = await file.read(Buffer.alloc(HEAD_BYTES)).finally(() => file.close());
  return buffer.toString("latin1", 0, 4) === "\x7fELF" && WINDOW_LIBRARIES.test(buffer.toString("latin1"));
}

async function connectInTime(caller: CallerContext, link?: AppLink): Promise<Desktop> {
  const { env, settings, signal } = caller;
  const connecting = connectDesktop(env, settings.capture, { changed: () => link?.changed(), ended: () => link?.ended({ lost: true }) });
  try {
    const desktop = await within(settings.hang_ms, connecting, signal);
    if (desktop !== TIMED_OUT) return desktop;
    throw new PalpaError("app_hung", "The desktop does not answer. Resume it, or use display: private.");
  } catch (error) {
    void connecting.then((late) => late.close()).catch(() => {});
    throw error;
  }
}

async function looking<T>(caller: CallerContext, look: (desktop: Desktop) => Promise<T>): Promise<T> {
  const desktop = await connectInTime({ ...caller, env: withDesktop(caller.env) });
  return look(desktop).finally(() => desktop.close());
}

const windowsOf = (caller: CallerContext): Promise<DesktopWindow[]> => looking(caller, async (desktop) => (await desktop.state()).windows);

async function takeSubject(driver: DesktopDriver, desktop: Desktop, request: OpenRequest, link: AppLink): Promise<void> {
  const { command, pid, window: title } = request;
  [driver.pid] = await desktop.processes();
  driver.launched = command !== undefined || request.privateDisplay;
  if (command) {
    const { window, launched } = await driver.launcher.start(command, request.cwd, request.signal);
    driver.home = window;
    driver.pid = window.pid ?? launched.pid;
    void launched.exited.then(async (ending) => {
      // A starter script exits, and leaves the window to another process.
      const windows = window.pid === launched.pid ? [] : (await desktop.state().catch(() => undefined))?.windows;
      if (!windows?.some((each) => keyOf(each) === keyOf(window))) await launched.stop().then(() => link.ended(ending));
    });
  } else if (pid !== undefined || title !== undefined) {
    const own = (await desktop.state()).windows.filter((window) => pid === undefined || window.pid === pid);
    driver.home = own.findLast((window) => title === undefined || window.title === title) ?? (pid === undefined ? undefined : own.at(-1));
    if (!driver.home) throw new PalpaError("not_found", "That process has no window on this desktop. Call apps to see which have.");
    driver.pid = driver.home.pid;
  }
}

export const driver: DriverModule = {
  async open(given, link) {
    const request = { ...given, env: withDesktop(given.env) };
    const desktop = await connectInTime(request, link);
    const opened = new DesktopDriver(desktop, request, link);
    try {
      await takeSubject(opened, desktop, request, link);
      return opened;
    } catch (error) {
      await opened.close();
      throw error;
    }
  },

  async recognises({ command, pid }, caller) {
    if (process.platform !== "linux") return false;
    const isWindowed = command?.[0]
      ? linksToWindows(command[0])
      : windowsOf(caller).then((all) => all.some((window) => window.pid === pid));
    return isWindowed.catch(() => false);
  },

  discover: async (caller) =>
    (await windowsOf(caller)).reverse().map((window) => ({
      open: { window: /^[A-Z][\w .-]*$/.test(window.title) ? window.title : window.title ? selectorText(window.title) : `id=${window.id}` },
      title: window.title,
      detail: `${window.class}, on workspace ${window.workspace}`,
    })),

  async doctor(caller, pid) {
    if (process.platform !== "linux") return [];
    if (pid === undefined)
      return looking(caller, (desktop) => checksOf(desktop, caller.env)).catch((error: unknown) => [failedCheck(error, caller.env)]);
    const own = (await windowsOf(caller).catch(() => [])).filter((window) => window.pid === pid);
    return own.length > 0 ? [{ name: "windows", ok: true, detail: `it has ${own.length}, which can be driven by pixels and keys` }] : [];
  },
};
