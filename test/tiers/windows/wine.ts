import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { PrivateDisplay } from "../../../src/system/display.ts";
import { launch } from "../../../src/system/processes.ts";

const WORK = join(process.env.PALPA_TEST_CACHE ?? "", "windows");

/** How a Windows program names a file of this machine. */
export const onWindows = (path: string) => `Z:${resolve(path).replaceAll("/", "\\")}`;

/** A Windows of its own: a copy of the Wine prefix, a screen, and the built palpa with its packages for Windows. */
export async function startWine(variables: Record<string, string> = {}) {
  const folder = mkdtempSync(join(WORK, "run-"));
  const app = join(folder, "palpa");
  execFileSync("cp", ["-al", join(WORK, "prefix"), join(folder, "prefix")]);
  for (const part of ["package.json", "dist", "probes", "prebuilt"].filter(existsSync)) cpSync(part, join(app, part), { recursive: true });
  symlinkSync(join(WORK, "packages/node_modules"), join(app, "node_modules"));
  const display = await new PrivateDisplay("1600x1200").acquire();
  const env = {
    ...process.env,
    ...display.env,
    WINEPREFIX: join(folder, "prefix"),
    WINEDEBUG: "-all",
    WINEDLLOVERRIDES: "mscoree,mshtml=;winemenubuilder.exe=d",
    PALPA_HOME: onWindows(join(folder, "home")),
    JAVA_HOME: onWindows(join(WORK, "env/Library/lib/jvm")),
    ...variables,
  };
  return {
    /** Bundles a module's source and starts it on Node for Windows. */
    async node(contents: string) {
      const outfile = join(app, "dist", "under-test.js");
      await build({
        stdin: { contents, resolveDir: process.cwd() },
        outfile,
        bundle: true,
        format: "esm",
        platform: "node",
        packages: "external",
        logLevel: "error",
      });
      return launch(["wine", join(WORK, "env/node.exe"), "--require", onWindows("test/tiers/windows/streams.cjs"), onWindows(outfile)], {
        env,
        cwd: folder,
        stdio: "pipe",
      });
    },
    async stop() {
      await (await launch(["wineserver", "-k"], { env, stdio: "ignore" })).exited;
      await display.release();
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
