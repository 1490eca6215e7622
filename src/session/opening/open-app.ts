import { parse } from "node:path";
import * as z from "zod";
import type { App } from "../../core/call/app.ts";
import { PalpaError } from "../../core/errors.ts";
import { DRIVERS } from "../../drivers/registry.ts";
import type { DriverManifest, OpenRequest } from "../../platform/driver-module.ts";
import { sizeIn } from "../../system/arguments.ts";
import { hasDisplay } from "../../system/display.ts";
import type { Environment } from "../../system/programs.ts";
import { findProgram, overlaid } from "../../system/programs.ts";
import type { Call } from "../command.ts";
import { addInheritedSecrets } from "../secret-sources.ts";
import { behindWindow, driverFor, givesAny, selectedDriver } from "./choice.ts";
import { freshHome, languageTagOf, regionalVariables } from "./environment.ts";
import { openOnBoard } from "./on-board.ts";
import { folderAt, programOf, variablesIn } from "./request.ts";
import { startApp } from "./start.ts";
import { followToWindow, mayOpenWindows } from "./windowed.ts";

/** The arguments of `open` that every driver shares. Each driver's own come beside them. */
export interface OpenArguments {
  command?: string;
  host?: string;
  pid?: number;
  window?: string;
  driver?: string;
  as?: string;
  env?: string[];
  cwd?: string;
  display?: "current" | "private";
  viewport?: string;
  home?: "fresh";
  locale?: string;
  timezone?: string;
}

/** Every argument that names something to open. */
export const SUBJECTS: string[] = [...new Set(DRIVERS.flatMap(({ subjects }) => subjects))];

/** `a, b or c` */
export const listOf = (words: string[], last: string): string => words.join(", ").replace(/, (?=[^,]*$)/, ` ${last} `);

export const attaches = (given: object): boolean =>
  givesAny(given, ["pid", "window", ...DRIVERS.flatMap(({ attachesBy = [] }) => attachesBy)]);

/** Refuses another driver's options, and a subject that this driver does not open. */
export function checkFits(given: object, driver: DriverManifest): void {
  for (const other of DRIVERS.filter((each) => each !== driver)) {
    const own = Object.entries(other.options ?? {}).filter(([, schema]) => !z.globalRegistry.get(schema)?.anyDriver);
    const [option] = own.find(([name]) => Reflect.get(given, name) !== undefined) ?? [];
    if (option)
      throw new PalpaError("bad_input", `${option} is for the ${other.name} driver, not for ${driver.name}. Leave one of them out.`);
  }
  const subject = SUBJECTS.find((name) => givesAny(given, [name]));
  if (subject ? driver.subjects.includes(subject) : driver.opensEmpty) return;
  const subjects = driver.subjects.map((name) => `a ${name}`);
  throw new PalpaError("bad_input", `The ${driver.name} driver opens ${listOf(subjects, "or")}. Give that.`);
}

function wantsPrivateDisplay(
  call: Call,
  given: OpenArguments,
  { display }: DriverManifest,
  own: Environment,
  request: OpenRequest,
): boolean {
  if (attaches(given)) return false;
  if (given.display) return given.display === "private" && (typeof display !== "function" || display(request.settings));
  if (display !== "always" || process.platform !== "linux" || call.policy.readOnly) return false;
  const namesItsOwn =
    ["DISPLAY", "WAYLAND_DISPLAY", "SWAYSOCK", "HYPRLAND_INSTANCE_SIGNATURE"].some((name) => own[name]) ||
    own.QT_QPA_PLATFORM === "offscreen";
  return !namesItsOwn && (call.step?.folder !== undefined || !hasDisplay(request.env));
}

function requestFor(call: Call, given: OpenArguments, own: Environment): OpenRequest {
  const [cwd, env] = [folderAt(call.cwd, given.cwd), overlaid(call.env, own)];
  return {
    ...given,
    name: "",
    settings: call.settings,
    cwd,
    env,
    signal: call.signal,
    progress: call.progress,
    command: given.command === undefined ? undefined : programOf(given.command, env, cwd),
    locale: given.locale && languageTagOf(given.locale),
    privateDisplay: false,
    readOnly: call.policy.readOnly,
    fileRoots: call.fileRoots,
    credentialOrigins: call.session.credentialOrigins,
    viewport: given.viewport === undefined ? undefined : sizeIn("viewport", given.viewport),
  };
}

/** Chooses a driver, starts a display if one is needed, opens the app, and adds it to the session. */
export async function openApp(call: Call, given: OpenArguments): Promise<{ app: App; manifest: DriverManifest }> {
  const remote = given.host === undefined ? undefined : selectedDriver(given);
  if (remote && given.host !== undefined) {
    checkFits(given, remote);
    return { app: await openOnBoard(call, { ...given, host: given.host }, remote), manifest: remote };
  }
  const { apps, secrets } = call.session;
  const own = variablesIn(given.env ?? [], secrets);
  let request = requestFor(call, given, own);
  if (given.window !== undefined) request = { ...request, ...(await behindWindow(call, request, given.window)) };
  const manifest = selectedDriver(given) ?? (await driverFor(call, request));
  call.policy.require(manifest.name);
  checkFits(given, manifest);
  if (!attaches(given) && manifest.subjects.includes("command")) addInheritedSecrets(call.env, secrets);
  const wantsDesktop = manifest.fallbackFor === "window" && given.display !== "private" && call.step?.folder === undefined;
  if (wantsDesktop && !hasDisplay(request.env)) {
    const { runningDesktop } = await import("./running-desktop.ts");
    request = { ...request, env: { ...request.env, ...(await runningDesktop(request.env)) } };
  }
  request = manifest.prepare?.(request, call) ?? request;
  const program = request.command && parse(request.command[0]).name.replace(/[^\p{L}\p{N}_-]+/gu, "-");
  const { name, free } = apps.reserve(given.as ?? program ?? manifest.name, given.as !== undefined);
  const home = given.home && freshHome(request.env);
  let release = async (): Promise<void> => home?.remove();
  try {
    const isGuess = manifest.fallbackFor === "command" && !selectedDriver(given) && mayOpenWindows(request.command);
    // Only running a script shows whether it opens a window, and it must not be started twice, so it gets a display in any case.
    const needs =
      isGuess && ["Xvfb", "openbox", "dbus-daemon"].every((name) => findProgram(name))
        ? { ...manifest, display: "always" as const }
        : manifest;
    if (wantsPrivateDisplay(call, given, needs, own, request)) {
      const display = await call.session.privateDisplay(call.settings.screen).acquire();
      release = () => display.release().finally(() => home?.remove());
      request = { ...request, privateDisplay: true, env: { ...call.env, ...display.env, ...own } };
    }
    if (request.command) {
      const XAUTHORITY = request.env.XAUTHORITY ?? home?.env.XAUTHORITY;
      const env = { ...request.env, ...(home && { ...home.env, XAUTHORITY }), ...(await regionalVariables(request, manifest)), ...own };
      request = { ...request, env, homeFolder: home?.path };
      request.env = { ...env, ...manifest.environmentFor?.(request) };
    }
    const replaced = apps.named(name);
    if (replaced) await apps.close(replaced);
    const started = await startApp(call, manifest, { ...request, name });
    const windowed =
      isGuess && hasDisplay(request.env)
        ? await followToWindow(call, started, { ...request, name }).catch((error: unknown) =>
            started.driver.close().then(() => Promise.reject(error)),
          )
        : undefined;
    const app = windowed?.app ?? started;
    app.homeFolder = home?.path;
    apps.add(app, release);
    return windowed ?? { app, manifest };
  } catch (error) {
    await release();
    throw error;
  } finally {
    free();
  }
}
