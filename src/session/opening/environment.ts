// The home folder, locale and time zone that a launched program gets.

import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { PalpaError } from "../../core/errors.ts";
import { nameDistance } from "../../core/text/names.ts";
import type { DriverManifest, OpenRequest } from "../../platform/driver-module.ts";
import { makePrivateFolder } from "../../system/files.ts";
import { temporaryFolder } from "../../system/processes.ts";
import type { Environment } from "../../system/programs.ts";
import { installCommand, runTool } from "../../system/programs.ts";
import { givesAny } from "./choice.ts";

const XDG_FOLDERS = { XDG_CONFIG_HOME: ".config", XDG_DATA_HOME: ".local/share", XDG_STATE_HOME: ".local/state", XDG_CACHE_HOME: ".cache" };
const WINDOWS_FOLDERS = { USERPROFILE: "", APPDATA: "AppData/Roaming", LOCALAPPDATA: "AppData/Local" };

function isValid(construct: () => unknown): boolean {
  try {
    return Boolean(construct());
  } catch {
    return false;
  }
}

/** `de-DE` for that, and for `de_DE.UTF-8`. */
export const languageTagOf = (locale: string): string => locale.replace(/\.utf-?8$/i, "").replaceAll("_", "-");

export function checkEnvironment(given: { home?: string; locale?: string; timezone?: string; command?: string; lasting?: boolean }): void {
  const { home, locale, timezone, command, lasting } = given;
  if (home && (command === undefined || lasting))
    throw new PalpaError("bad_input", "home is for a command that ends with palpa. A page has a fresh profile anyway. Leave it out.");
  if ((locale ?? timezone) !== undefined && givesAny(given, ["pid", "window", "pane"]))
    throw new PalpaError("bad_input", "A program that is already running keeps its locale and time zone. Open it with command.");
  if (locale !== undefined && !locale.includes("${") && !isValid(() => Intl.DateTimeFormat.supportedLocalesOf(languageTagOf(locale))[0]))
    throw new PalpaError("bad_input", `${JSON.stringify(locale)} is no locale. Write it like de-DE.`);
  if (timezone === undefined || timezone.includes("${") || isValid(() => new Intl.DateTimeFormat("en", { timeZone: timezone }))) return;
  const nearest = Intl.supportedValuesOf("timeZone").sort((a, b) => nameDistance(timezone, a) - nameDistance(timezone, b));
  throw new PalpaError("bad_input", `${JSON.stringify(timezone)} is no time zone. The nearest are ${nearest.slice(0, 3).join(", ")}.`);
}

/** An empty home folder, and the variables that point a program at it. */
export function freshHome(env: Environment): { path: string; env: Environment; remove(): void } {
  const { path, remove } = temporaryFolder("home");
  const folders = Object.entries({ HOME: "", ...(process.platform === "win32" ? WINDOWS_FOLDERS : XDG_FOLDERS) });
  for (const [, folder] of folders) mkdirSync(join(path, folder), { recursive: true });
  // X11 looks for its cookie in the home folder.
  const XAUTHORITY = env.XAUTHORITY ?? (env.HOME && join(env.HOME, ".Xauthority"));
  // dconf would write through the user's bus to the real home.
  return {
    path,
    remove,
    env: { ...Object.fromEntries(folders.map(([name, folder]) => [name, join(path, folder)])), XAUTHORITY, GSETTINGS_BACKEND: "keyfile" },
  };
}

/** The C library falls back to English without a word if it lacks a locale, so a missing one is compiled into palpa's cache. */
async function systemLocale(name: string, { settings, signal }: OpenRequest): Promise<Environment | undefined> {
  if (process.platform !== "linux" || (await runTool("locale", ["-a"])).stdout.split("\n").includes(`${name}.utf8`)) return {};
  const LOCPATH = makePrivateFolder(join(settings.cache_dir, "locales"));
  const [folder, draft] = [join(LOCPATH, `${name}.UTF-8`), join(LOCPATH, `${name}-${process.pid}`)];
  if (
    !existsSync(folder) &&
    (await runTool("localedef", ["-i", name, "-f", "UTF-8", draft], { signal, timeoutMs: 60_000 })).ok &&
    !existsSync(folder)
  )
    renameSync(draft, folder);
  rmSync(draft, { recursive: true, force: true });
  return existsSync(folder) ? { LOCPATH } : undefined;
}

/** The variables for a request's `locale` and `timezone`. */
export async function regionalVariables(request: OpenRequest, manifest: DriverManifest): Promise<Environment> {
  const { locale, timezone } = request;
  const TZ = timezone && (Intl.supportedValuesOf("timeZone").find((zone) => zone.toLowerCase() === timezone.toLowerCase()) ?? timezone);
  if (TZ && process.platform === "linux" && !existsSync(join("/usr/share/zoneinfo", TZ)))
    throw new PalpaError("missing_dependency", `This machine has no data for the time zone ${TZ}. Install it: ${installCommand("tzdata")}`);
  if ((locale ?? TZ) && process.platform === "win32")
    throw new PalpaError("unsupported", "Windows gives a program the locale and time zone of its user. Leave them out.");
  if (!locale) return TZ ? { TZ } : {};
  const { language, region } = new Intl.Locale(locale).maximize();
  const name = `${language}_${region}`;
  const system = await systemLocale(name, request);
  if (!system && !manifest.hasOwnLocales)
    throw new PalpaError("missing_dependency", `This machine has no locale ${name}. Install its source: ${installCommand("locales")}`);
  return { ...(TZ && { TZ }), ...system, LANG: `${name}.UTF-8`, LC_ALL: `${name}.UTF-8`, LANGUAGE: `${name}:${language}` };
}
