import type { Tool } from "@modelcontextprotocol/server";
import * as z from "zod";
import type { Command } from "../../session/command.ts";
import { unwrapped } from "../../system/schema-errors.ts";

type JsonSchema = { type: string; enum?: string[]; items?: JsonSchema; description?: string };

/** Only the keywords that every client takes. Bounds and patterns are checked at the call, with a better message. */
function typeOf(schema: z.core.$ZodType): JsonSchema {
  const bare = unwrapped(schema);
  if (bare instanceof z.ZodEnum) return { type: "string", enum: bare.options.map(String) };
  if (bare instanceof z.ZodArray) return { type: "array", items: typeOf(bare.element) };
  return { type: bare instanceof z.ZodNumber ? "number" : bare instanceof z.ZodBoolean ? "boolean" : "string" };
}

export function toolOf({ name, summary, input, readOnly }: Command, readOnlyServer: boolean): Tool {
  const offered = Object.entries<z.ZodType>(input.shape).filter(([, schema]) => !schema.meta()?.local && !schema.meta()?.unlisted);
  const properties = Object.fromEntries(
    offered.map(([key, schema]) => [key, { ...typeOf(schema), ...(schema.meta()?.hinted ? { description: schema.description } : {}) }]),
  );
  const required = offered.filter(([, schema]) => !schema.safeParse(undefined).success).map(([key]) => key);
  const harmless = readOnly || readOnlyServer;
  return {
    name,
    description: summary,
    inputSchema: { type: "object", properties, ...(required.length > 0 ? { required } : {}) },
    annotations: {
      readOnlyHint: harmless,
      destructiveHint: !harmless,
      idempotentHint: readOnly,
      openWorldHint: name !== "task" && name !== "doctor",
    },
  };
}
