import type { Turn } from "../call/app-context.ts";
import type { ObjectValue } from "../model/capabilities.ts";
import type { UiNode } from "../model/node.ts";
import { followRef } from "../selector/follow-ref.ts";

function isNode(value: object): value is { $node: UiNode } {
  return "$node" in value;
}

/** A value from the app, with a ref in the place of each of its objects. */
export function withRefs(turn: Turn, value: ObjectValue | undefined): unknown {
  if (Array.isArray(value)) return value.map((item) => withRefs(turn, item));
  if (typeof value !== "object" || value === null) return value ?? null;
  if (!isNode(value)) return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, withRefs(turn, item)]));
  const { ref, role, name } = turn.show.element(value.$node);
  return { ref, role, name, class: value.$node.class };
}

/** An argument as it was written: a ref, JSON, or else plain text. */
export async function objectValueOf(turn: Turn, written: string): Promise<ObjectValue> {
  if (/^@e\d+$/.test(written)) return { $node: await followRef(turn, written, true) };
  try {
    return JSON.parse(written);
  } catch {
    return written;
  }
}
