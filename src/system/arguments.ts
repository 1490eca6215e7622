import * as z from "zod";
import { PalpaError } from "../core/errors.ts";

/** What parsing gives for these arguments or settings. */
export type ValuesOf<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

/** To save tokens, the MCP tool list includes an argument's description only if it is wrapped in this. */
export function hinted<Schema extends z.ZodType>(schema: Schema, description: string): Schema {
  return schema.meta({ description, hinted: true });
}

/** An argument that an MCP client neither sees nor may give, since it writes where the caller says. */
export function local<Schema extends z.ZodType>(schema: Schema, description: string): Schema {
  return schema.meta({ description, local: true });
}

export const text = (about: string): z.ZodOptional<z.ZodString> => z.string().optional().describe(about);
export const flag = (about: string): z.ZodOptional<z.ZodBoolean> => z.boolean().optional().describe(about);
export const list = (about: string): z.ZodOptional<z.ZodArray<z.ZodString>> => z.array(z.string()).optional().describe(about);
export const whole = (about: string, least = 0): z.ZodOptional<z.ZodInt> => z.int().min(least).optional().describe(about);

export const app = text("The app's name; by default that of the ref, or the one used last.");
export const target = text("A selector or a ref.");
export const hidden = flag("Include what is not shown.");
export const offset = whole("Where to start, from 0.");
export const limit = whole("How many at most.", 1);
export const timeout_ms = whole("How long to wait, in milliseconds.");
export const wait_until = z
  .enum(["commit", "domcontentloaded", "load", "networkidle"])
  .optional()
  .describe("What a navigation waits for; `load` by default.");
export const expect_status = whole("The HTTP status that the page should have. Without it, 400 or more fails.");

/** The numbers of `800x600`, `10,20` or `0,0,300,200`. */
export function numbersIn(name: string, written: string | undefined, example: string): number[] {
  const split = (text: string): number[] =>
    text
      .trim()
      .split(/\s*[,x×]\s*|\s+/)
      .map((word) => (word ? Number(word) : Number.NaN));
  const numbers = split(written ?? "");
  if (numbers.length === split(example).length && numbers.every(Number.isFinite)) return numbers;
  throw new PalpaError("bad_input", `${name} is ${written === undefined ? "missing" : JSON.stringify(written)}. Write it like ${example}.`);
}

export function sizeIn(name: string, written: string | undefined): { width: number; height: number } {
  const [width = 0, height = 0] = numbersIn(name, written, "800x600").map(Math.round);
  if (Math.min(width, height) < 1 || Math.max(width, height) > 16_384)
    throw new PalpaError("bad_input", `${name} must be from 1 to 16384 a side.`);
  return { width, height };
}

export function required<T>(value: T | undefined, message: string): T {
  if (value === undefined) throw new PalpaError("bad_input", message);
  return value;
}
