import { mkdirSync, writeFileSync } from "node:fs";
import { afterAll, describe, test } from "vitest";
import { CASES, type Outcome, Runner, type Target } from "./runner.ts";

/** Runs the whole contract on one fixture app, and leaves the results for the docs' support table. */
export function describeContract(target: Target): void {
  describe(`contract: ${target.name}`, () => {
    const runner = new Runner(target);
    const outcomes: Record<string, Outcome> = {};
    const cases = CASES.map((each) => ({ ...each, run: target.variants?.[each.id] ?? each.run }));
    for (const each of cases.filter(({ id }) => !target.absent?.[id])) {
      test(`${each.id}: ${each.title}${target.unsupported?.includes(each.id) ? " (says unsupported)" : ""}`, async () => {
        outcomes[each.id] = "failed";
        outcomes[each.id] = await runner.run(each);
      });
    }
    afterAll(async () => {
      await runner.close();
      if (target.unlisted) return;
      mkdirSync("test-results/contract", { recursive: true });
      writeFileSync(
        `test-results/contract/${target.name.replace(/\W+/g, "-")}.json`,
        JSON.stringify({ name: target.name, outcomes, absent: target.absent }),
      );
    });
  });
}
