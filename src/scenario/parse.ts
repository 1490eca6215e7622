import { realpathSync } from "node:fs";
import { dirname, parse, resolve } from "node:path";
import { withLoneValue } from "../core/action/shorthand.ts";
import { PalpaError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import { parseDuration } from "../core/model/logs.ts";
import { didYouMean } from "../core/text/names.ts";
import { readUserFile } from "../system/files.ts";
import { snakeCase } from "../system/schema-errors.ts";
import type { Variables } from "../system/variables.ts";
import { namesIn, newRunId } from "../system/variables.ts";
import { YamlFile } from "../system/yaml-file.ts";
import { readExamples } from "./examples.ts";
import {
  headerSchema,
  includeSchema,
  isAction,
  isMapping,
  looseSchema,
  mainArgument,
  modifierSchema,
  OWN_KEYWORDS,
  stepKeywords,
} from "./format/keys.ts";
import type { Arguments, Phase, Row, Scenario, Step, StepAction, StepCommand } from "./format/model.ts";
import type { CommandSpec, StepExecutor } from "./format/step-executor.ts";
import { titleOf } from "./format/titles.ts";
import { fromBlackbox, isBlackbox } from "./import/blackbox.ts";

export interface ParseOptions {
  executor: Pick<StepExecutor, "commands" | "secrets" | "validate" | "kept">;
  /** The row of the examples to use, if the caller has read them already. */
  row?: Row;
  /** Throws for a file that the caller may not read. */
  checkReadable?(path: string): void;
  variables: Variables;
  cwd: string;
  /** An unset variable is an error. Otherwise it stays as it was written. */
  strict: boolean;
  /** Where the includes of steps that are no file yet are looked for; the working folder by default. */
  home?: string;
}

/** One file on its way through the parser. */
interface ParsedFile extends ParseOptions {
  file: YamlFile;
  keywords: Map<string, CommandSpec>;
  /** Where its includes are looked for. */
  home: string;
  folder: string | undefined;
  /** The files that led here. */
  chain: string[];
  warnings: string[];
  budget: { steps: number };
  /** The names that the steps so far keep with `into`, each with a stand-in for its value. */
  kept: Map<string, string>;
}

type Path = PropertyKey[];

/** What a kept value counts as while the file is checked. It passes for text and for a number. */
const STAND_IN = "1";

/** Gives an error the place in the file where it was caused. */
function at<T>({ file }: ParsedFile, path: Path, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof PalpaError) || /^.+:\d+:\d+: /.test(error.message)) throw error;
    throw new PalpaError(error.code, `${file.placeOf(path)}: ${error.message}`);
  }
}

function expanded(source: ParsedFile, given: Arguments, pathOf: (name: string) => Path): Arguments {
  const { executor, strict, kept } = source;
  const variables = source.variables.withLayers({ kept });
  const entries = Object.entries(given).map(([name, value]) =>
    at(source, pathOf(name), () => variables.expandAll({ [name]: value }, executor.secrets, strict)),
  );
  return Object.assign({}, ...entries);
}

function stepCommand(source: ParsedFile, word: string, spec: CommandSpec, body: unknown, beside: Arguments, path: Path): StepCommand {
  const { file, executor, folder } = source;
  const main = mainArgument(word, spec);
  if (Array.isArray(body) || (!isMapping(body) && body && !main))
    throw file.mistake(
      [...path, word],
      `${word} takes ${main ? "one value, or " : ""}named arguments in braces. Text that starts with [ needs single quotes.`,
    );
  const own = isMapping(body) ? body : body && main ? { [main]: body } : {};
  const pathOf = (name: string): Path => (name in beside ? [...path, name] : isMapping(body) ? [...path, word, name] : [...path, word]);
  const { loose, frames, ...named } = Object.fromEntries(
    Object.entries({ ...own, ...beside }).map(([name, value]) => [snakeCase(name), value]),
  );
  const written = isAction(word) ? { ...(isMapping(body) ? named : withLoneValue(word, named)), action: word } : named;
  const typed = file.check(spec.input, expanded(source, written, pathOf), pathOf);
  const input = Object.fromEntries(Object.entries(typed).filter(([, value]) => value !== undefined));
  // A password in the file itself is a secret even where its step never runs.
  if (
    typeof input.value === "string" &&
    (input.secret || (isAction(word) && /pass(word|phrase)/i.test(`${input.target ?? loose}`) && word !== "press"))
  )
    executor.secrets.add(input.value);
  const awaited = namesIn(JSON.stringify(written)).filter((name) => source.kept.has(name));
  if (typeof input.into === "string") source.kept.set(input.into, STAND_IN);
  const found = loose === undefined ? undefined : file.check(looseSchema, expanded(source, { loose, frames }, pathOf), [...path, word]);
  at(source, [...path, word], () => executor.validate(spec.name, found ? { ...input, target: "placeholder" } : input));
  return {
    command: spec.name,
    input,
    written: found ? { loose, ...written } : written,
    variables: source.variables,
    awaited,
    folder,
    loose: found && { selector: found.loose, frames: found.frames },
    source: { file, path: pathOf("target") },
  };
}

function included(source: ParsedFile, body: unknown, path: Path, phase: Phase): Step[] {
  const { file: name, variables } = source.file.check(includeSchema, isMapping(body) ? body : { file: body }, path);
  const late = Object.entries(variables).filter(([, value]) => namesIn(value).some((each) => source.kept.has(each)));
  if (late[0])
    throw source.file.mistake(
      [...path, "variables", late[0][0]],
      "A kept value cannot be passed under another name. The included steps can use it by its own.",
    );
  const values = expanded(source, variables, (each) => [...path, "variables", each]);
  const target = resolve(source.home, String(expanded(source, { name }, () => path).name));
  source.checkReadable?.(target);
  const text = at(source, path, () => readUserFile(target));
  if (source.chain.includes(realpathSync(target))) throw source.file.mistake(path, `${target} includes itself. Remove the loop.`);
  if (source.chain.length >= LIMITS.nesting)
    throw new PalpaError("too_large", `${source.file.placeOf(path)}: includes nest deeper than ${LIMITS.nesting}. Flatten them.`);
  const inner = read(
    { ...source, row: undefined, variables: source.variables.with(values as Record<string, string>) },
    new YamlFile(target, text),
    target,
  );
  // Its tear-down stays one, and so still runs after a failure.
  return inner.steps.map((step) => ({ ...step, phase: step.phase === "teardown" ? step.phase : phase }));
}

function stepsOf(source: ParsedFile, raw: unknown, path: Path, phase: Phase): Step[] {
  const { file, keywords } = source;
  if (--source.budget.steps < 0)
    throw new PalpaError("too_large", `${file.name} has more than ${LIMITS.steps} steps, its includes counted. Split it.`);
  if (Array.isArray(raw) || !raw) throw file.mistake(path, "A step is one command or action, like click: Save.");
  const given = Object.entries(isMapping(raw) ? raw : { [String(raw)]: "" }).map(([key, value]) => [snakeCase(key), value] as const);
  const known = [...keywords.keys(), ...OWN_KEYWORDS];
  const [word, written] = given.find(([key]) => known.includes(key)) ?? [];
  if (word === undefined) {
    const [key = ""] = given.map(([name]) => name).filter((name) => !(name in modifierSchema.shape));
    const hint =
      typeof raw === "string" && raw.includes(":")
        ? " Put a space after the colon."
        : didYouMean(key, known) || ` Use one of ${known.join(", ")}.`;
    throw file.mistake([...path, key], `${JSON.stringify(key)} is no command or action.${hint}`, true);
  }
  const isModifier = ([key]: readonly [string, unknown]): boolean => Object.hasOwn(modifierSchema.shape, snakeCase(key));
  const inside = isMapping(written) ? Object.entries(written) : [];
  const body = isMapping(written) ? Object.fromEntries(inside.filter((entry) => !isModifier(entry))) : written;
  const beside = Object.fromEntries(given.filter((entry) => entry[0] !== word && !isModifier(entry)));
  const { title, ...modifiers } = file.check(modifierSchema, Object.fromEntries([...inside, ...given].filter(isModifier)), path);
  const step = (actions: StepAction[], fallback: string): Step[] => [
    { ...modifiers, title: title ?? fallback, actions, phase, place: file.placeOf(path) },
  ];
  const spec = keywords.get(word);
  if (spec) {
    const stepAction = stepCommand(source, word, spec, body, beside, path);
    return step([stepAction], titleOf(stepAction.command, stepAction.written));
  }
  const [stray] = Object.keys(word === "include" ? {} : beside);
  if (stray)
    throw file.mistake(
      [...path, stray],
      `${JSON.stringify(stray)} is unknown here.${didYouMean(stray, Object.keys(modifierSchema.shape))}`,
      true,
    );
  if (word === "wait") {
    const text = String(expanded(source, { body }, () => [...path, word]).body);
    const wait_ms = parseDuration(text);
    if (wait_ms === undefined)
      throw file.mistake([...path, word], "wait takes a time with its unit, like 500ms. To wait for an element, use expect.");
    return step([{ wait_ms }], `wait ${text}`);
  }
  if (word === "include") {
    const inner = included(source, { ...(isMapping(body) ? body : { file: body }), ...beside }, [...path, word], phase);
    return inner.map((each) => ({
      ...each,
      optional: each.optional || modifiers.optional,
      retry: Math.max(each.retry, modifiers.retry),
      tags: [...each.tags, ...modifiers.tags],
      priority: each.priority ?? modifiers.priority,
    }));
  }
  if (!Array.isArray(body) || body.length === 0) throw file.mistake([...path, word], "group takes a list of steps.");
  const parts = body.flatMap((each, index) => stepsOf(source, each, [...path, word, index], phase));
  const modified = parts.find((part) => part.optional || part.retry > 0 || part.tags.length > 0);
  if (modified) throw new PalpaError("bad_input", `${modified.place}: a group is one step, so optional, retry and tags go on the group.`);
  return step(
    parts.flatMap(({ actions }) => actions),
    parts.map((part) => part.title).join(", "),
  );
}

function freshRead({ executor }: ParseOptions): Pick<ParsedFile, "warnings" | "budget" | "kept"> {
  return { warnings: [], budget: { steps: LIMITS.steps }, kept: new Map([...executor.kept.keys()].map((name) => [name, STAND_IN])) };
}

function read(outer: Omit<ParsedFile, "file" | "home" | "folder"> & ParseOptions, file: YamlFile, path: string | undefined): Scenario {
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
  const stepsFor = (own: Row | undefined): Step[] => read({ ...outer, ...freshRead(outer), row: own }, file, path).steps;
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

/** Checks a scenario whole: its keys, its arguments, its variables and its includes. `path` is missing for a batch. */
export function parseScenario(text: string, path: string | undefined, parsing: ParseOptions): Scenario {
  const outer = { ...parsing, keywords: stepKeywords(parsing.executor.commands), chain: [], ...freshRead(parsing) };
  return read(outer, new YamlFile(path ?? "steps", text), path);
}

export function loadScenario(path: string, parsing: ParseOptions): Scenario {
  parsing.checkReadable?.(path);
  return parseScenario(readUserFile(path), path, parsing);
}
