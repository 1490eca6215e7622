// Turns recorded calls into the steps of a scenario file.
import { dirname, resolve } from "node:path";
import type { Secrets } from "../../core/text/secrets.ts";
import type { Settings } from "../../system/settings.ts";
import type { Variables } from "../../system/variables.ts";
import { FORMAT_VERSION, isAction, mainArgument } from "../format/keys.ts";
import type { Arguments } from "../format/model.ts";
import type { CommandSpec } from "../format/step-executor.ts";
import { scenarioFileText } from "../format/writer.ts";
import { PATH_ARGUMENTS, portable, usesFolder, withRelativePaths } from "./paths.ts";
import type { Recorded, Recorder } from "./recorder.ts";
import { SecretNames } from "./secret-names.ts";

export interface Saving {
  path: string;
  name: string;
  commands: CommandSpec[];
  secrets: Secrets;
  variables: Variables;
  settings: Settings;
}

export interface Draft {
  text: string;
  steps: number;
  /** The variables that stand for secrets. */
  variables: string[];
  caveats: string[];
}

/** A scenario fails on a command's exit code unless the next step expects it. */
function withExitCheck(call: Recorded, index: number, all: Recorded[]): Recorded[] {
  const { $exitCode: exit_code, $app } = call.replay ?? {};
  const next = all[index + 1];
  if (!exit_code || (next?.written.exit_code !== undefined && next.replay?.$app === $app)) return [call];
  return [call, { ...call, command: "expect", written: { exit_code }, replay: { $app } }];
}

/** The calls that are steps, after the opening of each app that was open before the recording began. */
export function callsToSave(recorder: Recorder): Recorded[] {
  const calls = recorder
    .finished()
    .filter(({ replay }) => replay)
    .flatMap(withExitCheck);
  const first = new Map(calls.toReversed().map((call) => [call.replay?.$app, call]));
  const earlier = [...first].flatMap(([app = "", { command }]) => (command === "open" ? [] : (recorder.openedBefore.get(app) ?? [])));
  return [...earlier.sort((a, b) => a.startedAt - b.startedAt), ...calls];
}

function argumentsOf(call: Recorded, names: SecretNames, { variables, settings }: Saving): Arguments {
  const { $app, $caveat, $field, $exitCode, ...replay } = call.replay ?? {};
  const { app, ...given }: Arguments = { ...call.written, ...replay };
  // A program starts in its own working folder. Where a variable names that, the way from there is not known.
  const own = String(given.cwd ?? ".");
  const programFolder = own.includes("${") ? undefined : resolve(call.cwd, own);
  for (const name of PATH_ARGUMENTS[call.command === "act" ? String(given.action) : call.command] ?? []) {
    const start = name === "command" ? programFolder : call.cwd;
    if (start && typeof given[name] === "string") given[name] = withRelativePaths(given[name], start, settings);
  }
  const typed = given.value;
  if ($field && typeof typed === "string" && typed.trim() && !/^\$\{\w+\}$/.test(typed))
    given.value = `\${${names.nameFor(typed.trim(), $field)}}`;
  const base = settings.base_url && URL.canParse(settings.base_url) ? new URL(settings.base_url).origin : undefined;
  if (base && typeof given.url === "string" && call.command === "open" && given.url.startsWith(`${base}/`))
    given.url = given.url.slice(base.length);
  const stored = (value: unknown): unknown => {
    if (typeof value !== "string") return Array.isArray(value) ? value.map(stored) : value;
    // A `${NAME}` that had no value was typed as plain text, so it is escaped.
    const kept = (name: string): boolean => variables.lookUp(name) !== undefined || names.used.has(name);
    return names.replaceIn(value.replace(/(?<!\$)\$\{([A-Za-z_]\w*)\}/g, (whole, name: string) => (kept(name) ? whole : `$${whole}`)));
  };
  return Object.fromEntries(
    Object.entries(given).flatMap(([name, value]) =>
      value === undefined || value === null ? [] : [[name, name === "action" ? value : stored(value)]],
    ),
  );
}

/** A call as a person would write the step: `click: Save` for `act` with only a target. */
function shortest(command: string, given: Arguments, commands: CommandSpec[]): unknown {
  const { action, ...rest } = given;
  const [word, own] = command === "act" && isAction(String(action)) ? [String(action), rest] : [command, given];
  const spec = commands.find(({ name }) => name === command);
  const [first, second] = Object.keys(own);
  if (!first) return word;
  const isPlain = spec && !second && first === mainArgument(word, spec) && own[first] !== "" && word !== "scroll" && word !== "select";
  const leading = ["action", "target", "url", "command", "value"].filter((name) => name in own).map((name) => [name, own[name]]);
  return { [word]: isPlain ? own[first] : { ...Object.fromEntries(leading), ...own } };
}

export function draftOf(calls: Recorded[], saving: Saving): Draft {
  const { path, name, commands, secrets, settings } = saving;
  const names = new SecretNames(secrets);
  const severalApps = new Set(calls.map(({ replay }) => replay?.$app).filter(Boolean)).size > 1;
  const severalOpenings = calls.filter(({ command }) => command === "open").length > 1;
  const folder = calls.find(usesFolder)?.cwd;
  let current: string | undefined;
  const steps = calls.map((call) => {
    const given = argumentsOf(call, names, saving);
    const app = call.replay?.$app;
    if (call.command === "open") Object.assign(given, severalOpenings && { as: app });
    else if (severalApps && app !== current) given.app = app;
    if (given.command && folder && call.cwd !== folder) given.cwd = portable(folder, resolve(call.cwd, String(given.cwd ?? ".")), settings);
    current = call.command === "close" ? undefined : (app ?? current);
    return shortest(call.command, given, commands);
  });
  const comments = calls.map(({ replay }) => replay?.$caveat);
  const cwd = folder === undefined || folder === dirname(path) ? undefined : portable(dirname(path), folder, settings);
  const data = { version: FORMAT_VERSION, name, cwd, steps };
  return {
    text: scenarioFileText(path, data, comments),
    steps: steps.length,
    variables: [...names.used],
    caveats: comments.flatMap((caveat, index) => (caveat ? [`step ${index + 1}: ${caveat}`] : [])),
  };
}
