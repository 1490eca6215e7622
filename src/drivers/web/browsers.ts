import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import type { BrowserType } from "playwright-core";
import { PalpaError } from "../../core/errors.ts";
import type { CallerContext } from "../../platform/driver-module.ts";
import { packagePath } from "../../system/package.ts";
import { findProgram } from "../../system/programs.ts";
import { installChromium } from "./install.ts";
import { loadPlaywright } from "./playwright.ts";

export interface Installed {
  type: BrowserType;
  path: string;
}

const FAMILIES: Record<string, { commands: string[]; mac: string; windows: string }> = {
  chromium: { commands: ["chromium", "chromium-browser"], mac: "Chromium", windows: "Chromium/Application/chrome.exe" },
  chrome: {
    commands: ["google-chrome-stable", "google-chrome", "chrome", "/opt/google/chrome/chrome"],
    mac: "Google Chrome",
    windows: "Google/Chrome/Application/chrome.exe",
  },
  msedge: {
    commands: ["microsoft-edge-stable", "microsoft-edge", "msedge", "/opt/microsoft/msedge/msedge"],
    mac: "Microsoft Edge",
    windows: "Microsoft/Edge/Application/msedge.exe",
  },
};

/** Ubuntu's `chromium` is a snap, which has a /tmp of its own, or only a script that says to install that. */
function isSnap(path: string): boolean {
  const real = realpathSync(path);
  return basename(real) === "snap" || (statSync(real).size < 20_000 && readFileSync(real, "utf8").includes("/snap/bin/"));
}

export function installedChromium({ env, cwd }: Pick<CallerContext, "env" | "cwd">, wanted?: string): string | undefined {
  const folders = [env.LOCALAPPDATA, env.PROGRAMFILES ?? env.ProgramFiles, env["PROGRAMFILES(X86)"] ?? env["ProgramFiles(x86)"]];
  const places = Object.entries(FAMILIES)
    .filter(([family]) => !wanted || family === wanted)
    .flatMap(([, { commands, mac, windows }]) => [
      ...commands,
      `/Applications/${mac}.app/Contents/MacOS/${mac}`,
      ...folders.flatMap((folder) => (folder ? [join(folder, windows)] : [])),
    ]);
  for (const place of places) {
    const path = findProgram(place, env, cwd);
    if (path && !isSnap(path)) return path;
  }
  return undefined;
}

export const browserTypeOf = (wanted: string | undefined): BrowserType =>
  loadPlaywright()[wanted === "firefox" || wanted === "webkit" ? wanted : "chromium"];

/** The browser of the setting, or else the first that is installed, or else Playwright's own download. */
export async function findBrowser(caller: CallerContext, installs = false): Promise<Installed> {
  const playwright = loadPlaywright();
  const wanted = caller.settings.browser;
  const type = browserTypeOf(wanted);
  const isPath = wanted !== undefined && type === playwright.chromium && !Object.hasOwn(FAMILIES, wanted);
  const own = isPath
    ? findProgram(wanted, caller.env, caller.cwd)
    : type === playwright.chromium
      ? installedChromium(caller, wanted)
      : undefined;
  const downloaded =
    !isPath && (wanted ?? "chromium") === type.name() && existsSync(type.executablePath()) ? type.executablePath() : undefined;
  const path = own ?? downloaded;
  if (path) return { type, path };
  if (isPath)
    throw new PalpaError(
      "missing_dependency",
      `The setting browser is ${JSON.stringify(wanted)}, which is no program. Give chromium, chrome, msedge, firefox, webkit or a path.`,
    );
  if (installs && (wanted ?? "chromium") === "chromium") return { type, path: await installChromium(caller, type.executablePath()) };
  const apt =
    type === playwright.chromium && !wanted && process.platform === "linux" ? "sudo apt-get install chromium (not on Ubuntu), or " : "";
  const actual = `No ${wanted ?? "Chromium, Chrome or Edge"} was found.`;
  const cure = `${apt}npx playwright-core@${playwrightVersion()} install ${wanted ?? "chromium"}`;
  throw new PalpaError("missing_dependency", `${actual} Install it: ${cure}`, { actual, cure });
}

function playwrightVersion(): string {
  return JSON.parse(readFileSync(packagePath("package.json"), "utf8")).dependencies["playwright-core"];
}
