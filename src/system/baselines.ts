import { existsSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { PalpaError } from "../core/errors.ts";
import type { BaselineStore } from "../core/expect/baseline.ts";
import { isInside } from "./file-roots.ts";
import { writeAtomically } from "./files.ts";
import type { Settings } from "./settings.ts";

/** A baseline is a plain PNG: in `baselines/` beside the scenarios, or wherever a name that ends in `.png` says. */
export function baselineStore(
  written: string,
  folder: string | undefined,
  { settings, cwd, frontend }: { settings: Settings; cwd: string; frontend: string },
): BaselineStore {
  const fileName = `${written.replace(/\.png$/i, "").replace(/[^\p{L}\p{N}_-]+/gu, "-")}.png`;
  const isPath = /\.png$/i.test(written) && /[\\/]/.test(written);
  const home = folder ?? join(settings.scenarios_dir, "baselines");
  const path = isPath ? resolve(cwd, written) : join(home, fileName);
  if (frontend === "mcp" && !isInside(home, path))
    throw new PalpaError("denied", `Over MCP a baseline stays inside ${home}, and ${path} is outside. Give a name in place of the path.`);
  const name = basename(path, ".png");
  return {
    name,
    path,
    read: () => (existsSync(path) ? readFileSync(path) : undefined),
    write: (png) => writeAtomically(path, png, { overwrite: true }),
    keepEvidence(kind, png) {
      const evidence = join(settings.state_dir, "mismatches", `${name}-${process.pid}-${kind}.png`);
      writeAtomically(evidence, png, { overwrite: true });
      return evidence;
    },
  };
}
