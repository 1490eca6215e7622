// Makes the paths in a saved scenario work in any checkout of the project.
import { existsSync } from "node:fs";
import { dirname, isAbsolute, relative, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Settings } from "../../system/settings.ts";
import type { Recorded } from "./recorder.ts";

/** The path of `to` as seen from `from`. It is relative only if both are in the project. */
export function portable(from: string, to: string, { project_dir }: Settings): string {
  const inProject = (path: string): boolean => !relative(project_dir, path).startsWith("..") && !isAbsolute(relative(project_dir, path));
  return (inProject(from) && inProject(to) ? relative(from, to) || "." : to).replaceAll("\\", "/");
}

/** The arguments that may hold a path, by command or action. */
export const PATH_ARGUMENTS: Record<string, string[]> = { open: ["url", "command", "cwd"], upload: ["value"], expect: ["file"] };

/** A path under the project differs from one checkout to the next, so it is saved as a relative one. */
export function withRelativePaths(text: string, cwd: string, settings: Settings): string {
  const { project_dir } = settings;
  const top = portable(cwd, project_dir, settings);
  // A path inside a page's address is the server's.
  if (isAbsolute(top) || dirname(project_dir) === project_dir || /^https?:/i.test(text)) return text;
  const plain = text.startsWith(`${pathToFileURL(project_dir).href}/`) && !/[?#]/.test(text) ? fileURLToPath(text) : text;
  return plain
    .split(`${project_dir}${sep}`)
    .reduce((before, rest) => `${before}${/(^|[\s"'=,])$/.test(before) ? top : project_dir}/${rest}`);
}

/** Whether a call depends on the working folder, so that the saved scenario needs a `cwd`. */
export function usesFolder({ command, written }: Pick<Recorded, "command" | "written">): boolean {
  const place =
    command === "open"
      ? (written.url ?? written.command)
      : written.action === "upload" || written.action === "goto" || written.action === "launch"
        ? written.value
        : undefined;
  if (
    written.file !== undefined ||
    (typeof place === "string" &&
      (isAbsolute(place) || place.startsWith("file:")) &&
      (written.action === "upload" || existsSync(place.replace(/^file:\/*/, "/"))))
  )
    return true;
  return (
    written.pid !== undefined || written.command !== undefined || (typeof place === "string" && !/^(\w+:|localhost|\d|\/|\$\{)/.test(place))
  );
}
