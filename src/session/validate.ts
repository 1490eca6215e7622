import { PalpaError } from "../core/errors.ts";
import { checkValueSize } from "../core/limits.ts";
import { coerced, issueOf } from "../system/schema-errors.ts";
import type { Caller, Command } from "./command.ts";
import type { Policy } from "./policy.ts";

/** A call's arguments as its command's types, or the reason why it may not be made. */
export function validate(
  command: Command,
  given: Record<string, unknown>,
  policy: Policy,
  frontend: Caller["frontend"],
): Record<string, unknown> {
  if (!policy.offers(command)) throw policy.refusal(`use ${command.name}`);
  for (const [name, value] of Object.entries(given)) {
    // The steps of a batch have a scenario's limit.
    if (name !== "steps") for (const each of [value].flat()) if (typeof each === "string") checkValueSize(name, each);
  }
  const typed = coerced(command.input, given);
  const parsed = command.input.safeParse(typed);
  if (!parsed.success) throw new PalpaError("bad_input", issueOf(command.input, typed, parsed.error).message);
  const input = parsed.data;
  const forbidden = frontend === "mcp" && Object.keys(input).find((name) => command.input.shape[name]?.meta()?.local);
  if (forbidden) throw new PalpaError("denied", `${forbidden} is for the command line and the library. Leave it out.`);
  if (policy.readOnly && !command.readOnly && !command.onlyLooks?.(input)) throw policy.refusal(`use ${command.name} to change anything`);
  command.check?.(input);
  return input;
}
