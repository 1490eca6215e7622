import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { withLoneValue } from "../../core/action/shorthand.ts";
import { PalpaError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { parseDuration } from "../../core/model/logs.ts";
import { didYouMean } from "../../core/text/names.ts";
import { readUserFile } from "../../system/files.ts";
import { snakeCase } from "../../system/schema-errors.ts";
import { namesIn } from "../../system/variables.ts";
import { YamlFile } from "../../system/yaml-file.ts";
import { includeSchema, isAction, isMapping, looseSchema, mainArgument, modifierSchema, OWN_KEYWORDS } from "../format/keys.ts";
import type { Arguments, Phase, Step, StepAction, StepCommand } from "../format/model.ts";
import type { CommandSpec } from "../format/step-executor.ts";
import { titleOf } from "../format/titles.ts";
import { at, expanded, type ParsedFile, type Path, STAND_IN } from "./context.ts";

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
  const inner = source.include(new YamlFile(target, text), values as Record<string, string>);
  // The included file's tear-down steps keep their phase, so that they still run after a failure.
  return inner.map((step) => ({ ...step, phase: step.phase === "teardown" ? step.phase : phase }));
}

/** One entry of a list of steps. An `include` gives all the steps of its file. */
export function stepsOf(source: ParsedFile, raw: unknown, path: Path, phase: Phase): Step[] {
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
