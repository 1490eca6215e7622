import { PalpaError } from "../../core/errors.ts";
import type { Scenario, Step } from "../format/model.ts";

export interface Filters {
  tag?: string[];
  exclude_tag?: string[];
  priority?: string[];
}

type Labelled = Pick<Step, "tags" | "priority">;

const shares = (wanted: string[] | undefined, labels: (string | undefined)[]): boolean =>
  labels.some((label) => wanted?.some((each) => each.trim().toLowerCase() === label?.toLowerCase()));

function isWanted({ tag, priority }: Filters, labels: Labelled): boolean {
  return (!tag || shares(tag, labels.tags)) && (!priority || shares(priority, [labels.priority]));
}

/** A scenario runs if it, or one of its steps, has the labels asked for, and that step is not excluded. */
export function takesScenario(filters: Filters, scenario: Scenario): boolean {
  const inherited = (step: Step): Labelled => ({ tags: [...scenario.tags, ...step.tags], priority: step.priority ?? scenario.priority });
  return scenario.steps.map(inherited).some((labels) => !shares(filters.exclude_tag, labels.tags) && isWanted(filters, labels));
}

/** A step with no tag passes `--tag`, and one with no priority passes `--priority`, since the other steps depend on it. */
export function takesStep({ tag, exclude_tag, priority }: Filters, scenario: Scenario, step: Step): boolean {
  const asked = { tag: step.tags.length > 0 ? tag : undefined, priority: step.priority === undefined ? undefined : priority };
  return !shares(exclude_tag, step.tags) && isWanted(asked, { tags: [...scenario.tags, ...step.tags], priority: step.priority });
}

export function parseShard(written: string): { index: number; total: number } {
  const [index = 0, total = 0] = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(written)?.slice(1).map(Number) ?? [];
  if (index < 1 || index > total)
    throw new PalpaError("bad_input", `${JSON.stringify(written)} is no shard. Write it like 1/4, counting from 1.`);
  return { index, total };
}
