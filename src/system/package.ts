import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

function findRoot(folder: string): string {
  return existsSync(join(folder, "package.json")) || dirname(folder) === folder ? folder : findRoot(dirname(folder));
}

const root = findRoot(dirname(fileURLToPath(import.meta.url)));

/** A file that ships with palpa, whether it runs from the source or from the bundle. */
export function packagePath(...segments: string[]): string {
  return join(root, ...segments);
}

export const VERSION: string = JSON.parse(readFileSync(packagePath("package.json"), "utf8")).version;
