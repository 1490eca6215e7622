import type { AppContext } from "../call/app-context.ts";
import type { ObjectValue } from "../model/capabilities.ts";
import type { UiNode } from "../model/node.ts";
import { followRef } from "../selector/follow-ref.ts";
import { fromApp } from "../text/secrets.ts";

function isNode(value: object): value is { $node: UiNode } {
  return "$node" in value;
}

/** A value from the app, with a ref in the place of each of its objects. */
export function withRefs(ctx: AppContext, value: ObjectValue | undefined): unknown {
  if (Array.isArray(value)) return fromApp(value.map((item) => withRefs(ctx, item)));
  if (typeof value !== "object" || value === null) return value ?? null;
  if (!isNode(value)) return fromApp(Object.fromEntries(Object.entries(value).map(([name, item]) => [name, withRefs(ctx, item)])));
  const { ref, role, name } = ctx.show.element(value.$node);
  return { ref, role, name, class: value.$node.class };
}

/** An argument as it was written: a ref, JSON, or else plain text. */
export async function objectValueOf(ctx: AppContext, written: string): Promise<ObjectValue> {
  if (/^@e\d+$/.test(written)) return { $node: await followRef(ctx, written, true) };
  return jsonOrText(written);
}

export function jsonOrText(written: string): ObjectValue {
  try {
    return JSON.parse(written);
  } catch {
    return written;
  }
}
