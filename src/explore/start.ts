// The steps that lead to where exploring starts: one `open`, or a scenario of the user's.

import { dirname, resolve } from "node:path";
import { PalpaError } from "../core/errors.ts";
import type { ScenarioCall } from "../scenario/call.ts";
import { isMapping } from "../scenario/format/keys.ts";
import { givesAny } from "../session/opening/choice.ts";
import { checkReadable } from "../system/file-roots.ts";
import { readUserFile } from "../system/files.ts";
import { fullUrl } from "../system/urls.ts";
import { YamlFile } from "../system/yaml-file.ts";
import { checkAddress, parseSteps } from "./attempt.ts";
import type { Plan, Start } from "./model.ts";

/** Every program gets a fresh home and a private display, in the saved scenarios too. An include keeps its file from any folder. */
function isolated(step: unknown, folder: string): unknown {
  if (!isMapping(step)) return step;
  const { open, include } = step;
  if (isMapping(open) && open.command !== undefined) return { ...step, open: { ...open, home: "fresh", display: "private" } };
  if (isMapping(include)) return { ...step, include: { ...include, file: resolve(folder, String(include.file)) } };
  return typeof include === "string" ? { ...step, include: resolve(folder, include) } : step;
}

export function startFromOpen(open: Record<string, unknown>, cwd: string): Start {
  return { cwd, steps: [isolated({ open }, cwd)] };
}

export function startFromScenario(path: string, call: ScenarioCall): Start {
  checkReadable(call, path, call.settings.scenarios_dir);
  const { data } = new YamlFile(path, readUserFile(path));
  const { cwd = ".", variables, secrets, setup = [], steps = [] } = isMapping(data) ? data : ({ steps: data } as Record<string, unknown>);
  const folder = dirname(path);
  return {
    cwd: resolve(folder, String(cwd)),
    variables,
    secrets,
    steps: [setup, steps]
      .flat()
      .filter(Boolean)
      .map((step) => isolated(step, folder)),
  };
}

/** Refuses a start that explore may not use. Returns whether it launches a program, and so needs confining. */
export function checkStart(call: ScenarioCall, { start, allowRemote }: Plan): boolean {
  const commands = parseSteps(call, start).steps.flatMap(({ actions }) =>
    actions.flatMap((action) => ("command" in action ? [action] : [])),
  );
  const openings = commands.filter(({ command }) => command === "open").map(({ input }) => input);
  if (openings.length === 0)
    throw new PalpaError("bad_input", "The scenario opens no app, and explore starts its app many times. Begin it with open.");
  if (openings.some((open) => givesAny(open, ["pid", "window", "pane", "connect", "profile", "lasting", "host"])))
    throw new PalpaError(
      "denied",
      "explore never works on an app that is already running, or on a lasting profile. Give a url or a command.",
    );
  const urls = commands.flatMap(
    ({ command, input }) =>
      (command === "open" ? input.url : input.action === "goto" && /^\w+:/.test(String(input.value)) ? input.value : undefined) ?? [],
  );
  for (const url of urls) checkAddress(fullUrl(String(url), { settings: call.settings, cwd: start.cwd }), allowRemote);
  return openings.some((open) => open.url === undefined);
}
