import { createHash, randomUUID } from "node:crypto";
import { existsSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { makePrivateFolder } from "../../system/files.ts";
import { packagePath } from "../../system/package.ts";
import { temporaryFolder } from "../../system/processes.ts";
import { type Finished, runTool } from "../../system/programs.ts";

const SOURCE = packagePath("probes/crash/catcher.c");
const usable = new Map<string, Promise<string | undefined>>();

/** The name tells the source that it was built from, so an outdated library is never taken. */
export function catcherName(): string {
  return `libpalpa-crash-${process.arch}-${createHash("sha256").update(readFileSync(SOURCE)).digest("hex").slice(0, 12)}.so`;
}

export async function buildCatcher(path: string, flags: string[] = []): Promise<Finished> {
  const draft = join(makePrivateFolder(dirname(path)), randomUUID());
  // With the unwinder linked in, the handler has nothing to load.
  const options = ["-O2", "-s", "-shared", "-fPIC", "-fvisibility=hidden", "-static-libgcc", ...flags];
  const built = await runTool("cc", [...options, "-o", draft, SOURCE, "-ldl"], { timeoutMs: 60_000 });
  if (built.ok) renameSync(draft, path);
  return built;
}

/** A path by which the library can be preloaded, if it can. One that was built against a newer C library would keep every program from starting. */
async function loadable(library: string): Promise<string | undefined> {
  if (!existsSync(library)) return undefined;
  // The loader splits its list at spaces and colons.
  const path = /[ :]/.test(library) ? join(temporaryFolder("crash").path, basename(library)) : library;
  if (path !== library) symlinkSync(library, path);
  const { ok, stderr } = await runTool("/bin/sh", ["-c", ":"], { env: { LD_PRELOAD: path } });
  return ok && stderr === "" ? path : undefined;
}

async function findOrBuild(cacheDir: string): Promise<string | undefined> {
  const name = catcherName();
  const cached = join(cacheDir, "crash", name);
  const found = (await loadable(packagePath("prebuilt/crash", name))) ?? (await loadable(cached));
  return found ?? ((await buildCatcher(cached)).ok ? loadable(cached) : undefined);
}

/** The library to preload. Nothing where none was shipped for this machine and none can be built. */
export async function obtainCatcher(cacheDir: string): Promise<string | undefined> {
  const known = await usable.get(cacheDir);
  if (!usable.has(cacheDir) || (known && !existsSync(known)))
    usable.set(
      cacheDir,
      findOrBuild(cacheDir).catch(() => undefined),
    );
  return usable.get(cacheDir);
}
