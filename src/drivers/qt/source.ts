import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { glob } from "tinyglobby";
import { PalpaError } from "../../core/errors.ts";

export interface Origin {
  /** `url:line:column`, of what QML made. */
  location: string;
  /** The object's name, then those of its ancestors. */
  names: string[];
}

const SHOWN_LINES = 12;

/** The top of the project that a folder is in: where CMake built it from, or else the nearest with a project's marks. */
function projectAround(start: string): string | undefined {
  for (let folder = start, up = 0; up < 4 && dirname(folder) !== folder; folder = dirname(folder), up++) {
    const cache = join(folder, "CMakeCache.txt");
    if (existsSync(cache)) return /^CMAKE_HOME_DIRECTORY:\w+=(.*)$/m.exec(readFileSync(cache, "utf8"))?.[1];
    if ([".git", "CMakeLists.txt", "pyproject.toml"].some((mark) => existsSync(join(folder, mark)))) return folder;
  }
  return undefined;
}

async function filesIn(folders: string[], pattern: string): Promise<string[]> {
  const found = folders.map((cwd) =>
    glob(`**/${pattern}`, { cwd, absolute: true, deep: 10, ignore: ["**/node_modules"], followSymbolicLinks: false }),
  );
  return [...new Set((await Promise.all(found)).flatMap((paths) => paths.sort()))];
}

type ReadCheck = (path: string) => void;

function excerpt(path: string, line: number, checkReadable: ReadCheck): string {
  checkReadable(path);
  const lines = readFileSync(path, "utf8").split(/\r?\n/);
  return [`${path}:${line}`, ...lines.slice(line - 1, line - 1 + SHOWN_LINES)].join("\n").trimEnd();
}

function best<T>(candidates: T[], score: (candidate: T) => number): T | undefined {
  return candidates.toSorted((a, b) => score(b) - score(a))[0];
}

async function qmlSource(location: string, folders: string[], checkReadable: ReadCheck): Promise<string> {
  const [, url = "", line = "1"] = /^(.*?):(\d+)(:\d+)?$/.exec(location) ?? [];
  const local = url.startsWith("file:") ? fileURLToPath(url) : undefined;
  if (local && existsSync(local)) return excerpt(local, Number(line), checkReadable);
  // A resource's path is like the file's towards its end.
  const steps = url.split(/[:/]+/).reverse();
  const likeness = (path: string): number =>
    path
      .split("/")
      .reverse()
      .findIndex((step, index) => step !== steps[index]);
  const path = best(
    (await filesIn(folders, "*.qml")).filter((each) => basename(each) === steps[0]),
    likeness,
  );
  return path ? excerpt(path, Number(line), checkReadable) : `${url}:${line}`;
}

async function formSource([own, ...around]: string[], folders: string[], checkReadable: ReadCheck): Promise<string | undefined> {
  const declares = (text: string, name: string): number => text.indexOf(`" name="${name}"`);
  const forms = own ? (await filesIn(folders, "*.ui")).map((path) => ({ path, text: readFileSync(path, "utf8") })) : [];
  const at = (text: string): number => Math.max(declares(text, own ?? ""), text.indexOf(`<action name="${own}"`));
  // Many forms have an `okButton`: the right one also has its ancestors.
  const form = best(
    forms.filter(({ text }) => at(text) >= 0),
    ({ text }) => around.filter((name) => name && declares(text, name) >= 0).length,
  );
  return form && excerpt(form.path, form.text.slice(0, at(form.text)).split("\n").length, checkReadable);
}

/** The file and line that made an element, and the lines from there. */
export async function findSource(
  { location, names }: Origin,
  given: string | undefined,
  near: string[],
  checkReadable: ReadCheck,
): Promise<string> {
  if (given) checkReadable(given);
  if (given && !existsSync(given)) throw new PalpaError("bad_input", `There is no folder ${given}. Check the path.`);
  const folders = given ? [given] : near.flatMap((folder) => projectAround(folder) ?? []);
  const found = location ? await qmlSource(location, folders, checkReadable) : await formSource(names, folders, checkReadable);
  if (found) return found;
  throw new PalpaError(
    "not_found",
    `No .qml or .ui file${folders.length > 0 ? ` under ${folders.join(" or ")}` : " nearby"} declares this element. Give folder, or look for its class or id in the code.`,
  );
}
