import { realpathSync } from "node:fs";
import { dirname, parse, resolve } from "node:path";
import { LIMITS } from "../../core/limits.ts";
import { readUserFile } from "../../system/files.ts";
import { snakeCase } from "../../system/schema-errors.ts";
import { newRunId } from "../../system/variables.ts";
import { YamlFile } from "../../system/yaml-file.ts";
import { readExamples } from "../examples.ts";
import { headerSchema, isMapping, stepKeywords } from "../format/keys.ts";
import type { Row, Scenario, Step } from "../format/model.ts";
import { fromBlackbox, isBlackbox } from "../import/blackbox.ts";
import { at, expanded, type ParsedFile, type ParseOptions, STAND_IN } from "./context.ts";
import { stepsOf } from "./steps.ts";

function initialState({ executor }: ParseOptions): Pick<ParsedFile, "warnings" | "budget" | "kept"> {
  return { warnings: [], budget: { steps: LIMITS.steps }, kept: new Map([...executor.kept.keys()].map((name) => [name, STAND_IN])) };
}

function read(
  outer: Omit<ParsedFile, "file" | "home" | "folder" | "include"> & ParseOptions,
  file: YamlFile,
  path: string | undefined,
): Scenario {
  outer.warnings.push(...file.warnings);
  const imported = isBlackbox(file.data);
  const data = imported ? fromBlackbox(file, outer.cwd, false) : file.data;
  if (!isMapping(data) && !Array.isArray(data))
    throw file.mistake([], "This is no scenario. Write steps: and a list of steps, each like - click: Save.");
  // A batch may be a single step.
  const isLone = !path && isMapping(data) && !("steps" in data) && Object.keys(data).some((key) => outer.keywords.has(snakeCase(key)));
  const given =
    Array.isArray(data) || isLone
      ? { steps: isLone ? [data] : data }
      : Object.fromEntries(Object.entries(data).filter(([, value]) => value !== ""));
  const header = file.check(headerSchema, given);
  const home = path ? dirname(path) : (outer.home ?? outer.cwd);
  const source: ParsedFile = {
    ...outer,
    file,
    home,
    folder: path && home,
    chain: path ? [...outer.chain, realpathSync(path)] : outer.chain,
    include: (inner, values) => read({ ...source, row: undefined, variables: source.variables.with(values) }, inner, inner.name).steps,
  };
  const isTop = outer.chain.length === 0 && outer.budget.steps === LIMITS.steps;
  if (header.examples !== undefined && !(isTop && path))
    throw file.mistake(["examples"], "examples belong at the top of a scenario file, and not in a batch or an included file.");
  if (typeof header.examples === "string") outer.checkReadable?.(resolve(home, header.examples));
  const rows = header.examples === undefined || outer.row ? undefined : readExamples(file, header.examples, home);
  const row = outer.row ?? rows?.[0];
  const known = row ? outer.variables.withLayers({ row }) : outer.variables;
  source.variables = ("RUN_ID" in header.variables ? known : known.withRunId(newRunId())).withDefaults(
    header.variables,
    outer.executor.secrets,
  );
  if (header.cwd !== undefined) source.folder = resolve(home, String(expanded(source, { cwd: header.cwd }, () => ["cwd"]).cwd));
  for (const name of header.secrets) outer.executor.secrets.add(source.variables.lookUp(name) ?? "", name);
  for (const host of header.host_logs) at(source, ["host_logs"], () => outer.executor.validate("logs", { host }));
  // A file that opens its own apps has a session of its own, which has kept nothing.
  if (isTop && path && /\bopen\b/.test(file.text)) source.kept.clear();
  if (header.steps.length === 0)
    throw file.mistake(["steps"], "There are no steps. Write steps: and a list of them, each like - click: Save.");
  const isBare = Array.isArray(file.data);
  const steps = (["setup", "steps", "teardown"] as const).flatMap((phase) =>
    header[phase].flatMap((raw, index) => stepsOf(source, raw, isLone ? [] : isBare ? [index] : [phase, index], phase)),
  );
  const {
    name = path ? parse(path).name : "batch",
    description,
    tags,
    priority,
    host_logs: hosts,
    dismiss_dialogs: dismissDialogs,
  } = header;
  const stepsFor = (own: Row | undefined): Step[] => read({ ...outer, ...initialState(outer), row: own }, file, path).steps;
  return {
    name,
    description,
    file: path,
    tags,
    priority,
    steps,
    stepsFor,
    rows,
    row,
    secretNames: header.secrets,
    hosts,
    dismissDialogs,
    imported,
    warnings: outer.warnings,
  };
}

/** Parses and checks all of a scenario: its keys, its arguments, its variables and its includes. `path` is missing for a batch. */
export function parseScenario(text: string, path: string | undefined, parsing: ParseOptions): Scenario {
  const outer = { ...parsing, keywords: stepKeywords(parsing.executor.commands), chain: [], ...initialState(parsing) };
  return read(outer, new YamlFile(path ?? "steps", text), path);
}

export function loadScenario(path: string, parsing: ParseOptions): Scenario {
  parsing.checkReadable?.(path);
  return parseScenario(readUserFile(path), path, parsing);
}
