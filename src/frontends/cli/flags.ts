import { Option, type Command as Subcommand } from "commander";
import * as z from "zod";
import { settingsSchema } from "../../session/settings.ts";
import { snakeCase, unwrapped } from "../../system/schema-errors.ts";

export const kebab = (name: string): string => name.replaceAll("_", "-");
/** Lists whose items may themselves hold a comma are given by repeating the flag. */
const KEEPS_COMMAS = ["env", "args", "mask", "scenario"];

function optionFor(name: string, schema: z.ZodType): Option {
  const bare = unwrapped(schema);
  const choices = bare instanceof z.ZodEnum ? ` (${bare.options.join(", ")})` : "";
  const placeholder = bare instanceof z.ZodBoolean ? "" : bare instanceof z.ZodNumber ? " <n>" : " <text>";
  if (schema.meta()?.valueIsOptional) return new Option(`--${kebab(name)} [text]`, schema.description).preset("");
  const option = new Option(`--${kebab(name)}${placeholder}`, `${schema.description ?? ""}${choices}`);
  if (!(bare instanceof z.ZodArray)) return option;
  return option.argParser((value, earlier: string[] = []) => [...earlier, ...(KEEPS_COMMAS.includes(name) ? [value] : value.split(","))]);
}

/** Adds a flag for each argument, and one for each setting whose name is free. Gives the function that reads them back. */
export function addFlags(
  subcommand: Subcommand,
  shape: Record<string, z.ZodType>,
  showSettings = false,
): () => { input: Record<string, unknown>; flags: Record<string, unknown> } {
  const taken = (name: string): boolean => subcommand.options.some(({ long }) => long === `--${kebab(name)}`);
  for (const [name, schema] of Object.entries(shape)) if (!taken(name)) subcommand.addOption(optionFor(name, schema));
  for (const [name, schema] of Object.entries(shape))
    if (schema.meta()?.negatable) subcommand.addOption(new Option(`--no-${kebab(name)}`, `The opposite of --${kebab(name)}.`));
  const settings = Object.entries(settingsSchema.shape).filter(([name]) => !taken(name) && name !== "hosts" && name !== "version");
  for (const [name, schema] of settings) subcommand.addOption(optionFor(name, schema).hideHelp(!showSettings));
  return () => {
    const given = Object.entries(subcommand.opts()).map(([name, value]) => [snakeCase(name), value] as const);
    return {
      input: Object.fromEntries(given.filter(([name]) => name in shape)),
      flags: Object.fromEntries(given.filter(([name]) => settings.some(([setting]) => setting === name))),
    };
  };
}
