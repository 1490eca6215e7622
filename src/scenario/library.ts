// Where scenarios are kept, and which files a name, a folder or a glob means.

import { existsSync, readFileSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { globSync, isDynamicPattern } from "tinyglobby";
import { PalpaError } from "../core/errors.ts";
import { didYouMean } from "../core/text/names.ts";
import { decodeText, isFile, isFolder } from "../system/files.ts";
import type { Settings } from "../system/settings.ts";

interface LibraryLocation {
  cwd: string;
  settings: Settings;
}

const EXTENSION = /\.(ya?ml|json)$/i;

/** The name without the characters that some file system forbids. */
const fileNameOf = (name: string): string =>
  name
    .trim()
    .replace(/[<>:"/\\|?*\p{Cc}]+/gu, "-")
    .replace(/^\.+/, "")
    .slice(0, 120);

/** A name that starts with `_` is only for including. A folder may also hold config, logins and reports. */
function isRunnable(path: string): boolean {
  if (/^(_|config\.ya?ml$|(palpa\d*-)?report\.json$|summary\.json$)/i.test(basename(path)) || !EXTENSION.test(path)) return false;
  if (!/\.json$/i.test(path)) return true;
  try {
    return /"steps"|^\W*\[\s*\{/.test(decodeText(readFileSync(path), path));
  } catch {
    // It may be a scenario, so it is listed, and loading it names the fault.
    return true;
  }
}

export function scenariosIn(folder: string, pattern = "**/*"): string[] {
  return globSync(pattern, { cwd: folder, absolute: true, ignore: ["**/node_modules/**"] })
    .map((path) => resolve(path))
    .filter(isRunnable)
    .sort();
}

export const nameInLibrary = (path: string, { settings }: LibraryLocation): string =>
  relative(settings.scenarios_dir, path).replace(EXTENSION, "");

/** Where `save` puts a scenario of this name, or with this path. */
export function pathToSave(name: string, { cwd, settings }: LibraryLocation): string {
  if (EXTENSION.test(name) && /[\\/]/.test(name)) return resolve(cwd, name);
  const stem = fileNameOf(name.replace(EXTENSION, ""));
  if (!stem) throw new PalpaError("bad_input", "The name is empty. Give a name, or a path that ends in .yaml.");
  return join(settings.scenarios_dir, `${stem}${EXTENSION.exec(name)?.[0] ?? ".yaml"}`);
}

export function findScenario(name: string, place: LibraryLocation): string {
  const { cwd, settings } = place;
  const inLibrary = [name, fileNameOf(name)].flatMap((stem) =>
    ["", ".yaml", ".yml", ".json"].map((ending) => join(settings.scenarios_dir, stem + ending)),
  );
  // A scenario is often named after its program, which may be in the working folder.
  const isPath = EXTENSION.test(name) || /[\\/]/.test(name);
  const path = (isPath ? [resolve(cwd, name), ...inLibrary] : [...inLibrary, resolve(cwd, name)]).find(isFile);
  if (path) return path;
  const known = existsSync(settings.scenarios_dir) ? scenariosIn(settings.scenarios_dir).map((each) => nameInLibrary(each, place)) : [];
  throw new PalpaError(
    "bad_input",
    `There is no scenario ${name}, here or in ${settings.scenarios_dir}.${didYouMean(name, known)} Use scenario list.`,
  );
}

/** With no names, the whole library. */
export function findScenarios(names: string[], place: LibraryLocation): string[] {
  const { cwd, settings } = place;
  const found = (names.length > 0 ? names : [settings.scenarios_dir]).flatMap((name) => {
    const folder = [resolve(cwd, name), join(settings.scenarios_dir, name)].find(isFolder);
    const isGlob = !folder && !isFile(resolve(cwd, name)) && isDynamicPattern(name.replaceAll("\\", "/"));
    if (names.length > 0 && !folder && !isGlob) return [findScenario(name, place)];
    const paths = folder ? scenariosIn(folder) : isGlob ? scenariosIn(cwd, name.replaceAll("\\", "/")) : [];
    if (paths.length > 0) return paths;
    if (names.length > 0) return [findScenario(name, place)];
    throw new PalpaError("bad_input", `There are no scenarios in ${name}. Name a file, or save one with scenario save.`);
  });
  return [...new Set(found)];
}
