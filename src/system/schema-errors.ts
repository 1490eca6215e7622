import * as z from "zod";
import { didYouMean } from "../core/text/names.ts";

export interface SchemaIssue {
  path: PropertyKey[];
  /** It is about the key at the end of `path`, and not about its value. */
  aboutKey?: boolean;
  message: string;
}

/** The schema without what merely makes it optional or gives it a default. */
export function unwrapped(schema: z.core.$ZodType): z.core.$ZodType {
  return schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault
    ? unwrapped(schema.unwrap())
    : schema;
}

function childOf(schema: z.core.$ZodType | undefined, key: PropertyKey): z.core.$ZodType | undefined {
  const bare = schema && unwrapped(schema);
  if (bare instanceof z.ZodObject) return Object.hasOwn(bare.shape, key) ? bare.shape[String(key)] : undefined;
  if (bare instanceof z.ZodArray) return bare.element;
  return bare instanceof z.ZodRecord ? bare.valueType : undefined;
}

const BOOLEANS = new Map([
  ["true", true],
  ["yes", true],
  ["on", true],
  ["1", true],
  ["false", false],
  ["no", false],
  ["off", false],
  ["0", false],
]);

/** The usual form of a word, whatever its case and dashes: `Double-Click` and `timeoutMs` are `double_click` and `timeout_ms`. */
export function snakeCase(word: string): string {
  return word
    .trim()
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replace(/[- ]/g, "_")
    .toLowerCase();
}

/** Values that were written as text, in a file, a flag or a variable, as the types that a schema wants. */
export function coerced(schema: z.core.$ZodType | undefined, value: unknown): unknown {
  const bare = schema && unwrapped(schema);
  if (bare instanceof z.ZodArray && value !== undefined)
    return (Array.isArray(value) ? value : [value]).map((item) => coerced(bare.element, item));
  if (
    (bare instanceof z.ZodObject || bare instanceof z.ZodRecord) &&
    typeof value === "object" &&
    value !== null &&
    !Array.isArray(value)
  ) {
    const named = (key: string): string =>
      bare instanceof z.ZodObject && Object.hasOwn(bare.shape, snakeCase(key)) ? snakeCase(key) : key;
    const given = Object.entries(value).filter(([, item]) => item !== undefined && item !== null);
    return Object.fromEntries(given.map(([key, item]) => [named(key), coerced(childOf(bare, named(key)), item)]));
  }
  if (bare instanceof z.ZodString && (typeof value === "number" || typeof value === "boolean")) return String(value);
  if (typeof value !== "string") return value;
  if (bare instanceof z.ZodNumber) return /^\s*[-+]?(\d+\.?\d*|\.\d+)(e\d+)?\s*$/i.test(value) ? Number(value) : value;
  if (bare instanceof z.ZodBoolean) return BOOLEANS.get(value.trim().toLowerCase()) ?? value;
  return bare instanceof z.ZodEnum ? (bare.options.find((option) => option === snakeCase(value)) ?? value) : value;
}

/** The first thing wrong with some data, in words, with the nearest valid word. */
export function issueOf(schema: z.core.$ZodType, data: unknown, { issues }: z.ZodError): SchemaIssue {
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  const path = issue?.path ?? [];
  const given = path.reduce<unknown>((value, key) => (value === undefined ? undefined : Reflect.get(Object(value), key)), data);
  const name = path.filter((key) => typeof key === "string").join(".") || "it";
  if (issue?.code === "unrecognized_keys") {
    const [key = ""] = issue.keys;
    const holder = unwrapped(path.reduce<z.core.$ZodType>((outer, step) => childOf(outer, step) ?? outer, schema));
    const known = holder instanceof z.ZodObject ? Object.keys(holder.shape) : [];
    return {
      path: [...path, key],
      aboutKey: true,
      message: `${JSON.stringify(key)} is unknown here.${didYouMean(key, known) || ` Use ${known.join(", ") || "none"}.`}`,
    };
  }
  if (given === undefined) return { path, message: `${name} is missing.` };
  if (issue?.code === "invalid_value") {
    const options = issue.values.map(String);
    return {
      path,
      message: `${JSON.stringify(given)} is no ${name}.${didYouMean(String(given), options)} Use one of ${options.join(", ")}.`,
    };
  }
  if (issue?.code !== "invalid_type") return { path, message: `${name}: ${issue?.message}.` };
  const kinds: Record<string, string> = {
    string: "text",
    boolean: "true or false",
    array: "a list",
    object: "keys with values",
    record: "keys with values",
    int: "a whole number",
  };
  return { path, message: `${name} must be ${kinds[issue.expected] ?? `a ${issue.expected}`}, not ${JSON.stringify(given).slice(0, 60)}.` };
}
