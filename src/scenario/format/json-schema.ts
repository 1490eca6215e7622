import * as z from "zod";
import { unwrapped } from "../../system/schema-errors.ts";
import { headerSchema, includeSchema, isAction, looseSchema, mainArgument, modifierSchema, stepKeywords } from "./keys.ts";
import type { CommandSpec } from "./step-executor.ts";

type Json = Record<string, unknown>;

const TEXT = { type: ["string", "number", "boolean"] };
const VARIABLE = { $ref: "#/definitions/variable" };
const STEPS = { type: "array", items: { $ref: "#/definitions/step" } };

/** An editor reads `007` as a number where palpa reads text, and any value may be a variable. */
function typeOf(schema: z.core.$ZodType): Json {
  const bare = unwrapped(schema);
  if (bare instanceof z.ZodArray)
    return bare.element instanceof z.ZodUnknown ? STEPS : { anyOf: [{ type: "array", items: typeOf(bare.element) }, typeOf(bare.element)] };
  if (bare instanceof z.ZodUnknown)
    return { anyOf: [{ type: "string" }, { type: "array", items: { type: "object", additionalProperties: TEXT } }] };
  if (bare instanceof z.ZodRecord) return { type: "object", additionalProperties: TEXT };
  if (bare instanceof z.ZodEnum) return { anyOf: [{ enum: bare.options }, VARIABLE] };
  if (bare instanceof z.ZodNumber || bare instanceof z.ZodBoolean) return { anyOf: [{ type: bare.type }, VARIABLE] };
  return TEXT;
}

function propertiesOf(shape: Record<string, z.ZodType>): Json {
  return Object.fromEntries(Object.entries(shape).map(([name, schema]) => [name, { description: schema.description, ...typeOf(schema) }]));
}

const closed = (properties: Json): Json => ({ type: "object", properties, additionalProperties: false });

/** The JSON Schema of scenario files, for editors. */
export function scenarioSchema(commands: (CommandSpec & { summary: string })[]): Json {
  const keywords = [...stepKeywords(commands)];
  const modifiers = Object.fromEntries(
    Object.keys(modifierSchema.shape).map((name) => [name, { $ref: `#/definitions/modifiers/properties/${name}` }]),
  );
  const argumentsOf = (spec: CommandSpec, withoutAction: boolean): Json => {
    const { action, ...rest } = spec.input.shape;
    return closed({
      ...propertiesOf({ ...(withoutAction ? rest : spec.input.shape), ...("target" in rest && looseSchema.shape) }),
      ...modifiers,
    });
  };
  const bodies = keywords.map(([word, spec]) => {
    const main = spec.input.shape[mainArgument(word, spec) ?? ""];
    const named = { $ref: `#/definitions/${isAction(word) ? "action" : word}` };
    const description = isAction(word) ? `The action ${word}.` : commands.find(({ name }) => name === word)?.summary;
    return [word, { description, anyOf: [named, ...(main ? [typeOf(main)] : []), { type: "null" }] }];
  });
  const own = {
    wait: { description: "A pause, like 500ms.", type: "string" },
    include: {
      description: "The steps of another file.",
      anyOf: [{ type: "string" }, closed({ ...propertiesOf(includeSchema.shape), ...modifiers })],
    },
    group: { description: "Several steps that count as one.", ...STEPS },
  };
  // Arguments may also stand beside their step's word.
  const beside = Object.fromEntries(
    [...keywords.flatMap(([, spec]) => Object.keys(spec.input.shape)), "variables", "loose", "frames"].map((name) => [name, {}]),
  );
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "palpa scenario",
    anyOf: [{ ...closed(propertiesOf(headerSchema.shape)), required: ["steps"] }, STEPS],
    definitions: {
      step: {
        anyOf: [{ enum: keywords.map(([word]) => word) }, closed({ ...beside, ...Object.fromEntries(bodies), ...own, ...modifiers })],
      },
      variable: { type: "string", pattern: "\\$\\{" },
      modifiers: closed(propertiesOf(modifierSchema.shape)),
      ...Object.fromEntries(keywords.map(([word, spec]) => [isAction(word) ? "action" : word, argumentsOf(spec, isAction(word))])),
    },
  };
}
