import type { Action } from "./request.ts";

/** The arguments that an action takes without a name, given how many there are. The CLI, the library and steps all go by it. */
export function unnamedArguments(action: Action, count: number): string[] {
  if (["type", "press", "submit", "accept", "swipe", "pinch"].includes(action)) return count > 1 ? ["target", "value"] : ["value"];
  return action === "drag" ? ["target", "to"] : ["target", "value"];
}

/** `scroll: down 3` and `select: File > Save` give a value where a target would stand. */
export function withLoneValue(action: Action, given: Record<string, unknown>): Record<string, unknown> {
  const { target, ...rest } = given;
  if (typeof target !== "string" || given.value !== undefined) return given;
  const isValue =
    action === "scroll"
      ? /^(up|down|left|right)( \d+)?$/.test(target)
      : action === "select" && / > /.test(target) && !/^css=|>>|"/.test(target);
  return isValue ? { ...rest, value: target } : given;
}
