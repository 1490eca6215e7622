import { mkdirSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { afterAll, beforeAll, describe, test } from "vitest";
import { CASES } from "../../contract/runner.ts";
import type { WindowsTests } from "./serve.ts";
import { startWine } from "./wine.ts";

const TEST_MS = 240_000;

/** Runs a module's `target` and `checks` on Node for Windows. `path` counts from the project's top, and `variables` reach the module. */
export async function describeOnWindows(path: string, variables: Record<string, string> = {}) {
  const { target, checks = {} }: WindowsTests = await import(`${process.cwd()}/${path}`);
  describe(`under Wine: ${target?.name ?? path}`, () => {
    const outcomes: Record<string, string> = {};
    let wine: Awaited<ReturnType<typeof startWine>>;
    let ask: (name: string) => Promise<void>;

    beforeAll(async () => {
      wine = await startWine(variables);
      const { child } = await wine.node(
        `import * as tests from "./${path}"; import { serve } from "./test/tiers/windows/serve.ts"; await serve(tests);`,
      );
      let complaints = "";
      child.stderr.on("data", (chunk) => (complaints += chunk));
      child.stdin.on("error", () => {});
      const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
      ask = async (name) => {
        child.stdin.write(`${name}\n`);
        const { value, done } = await lines.next();
        if (done) throw new Error(`Node for Windows has ended. ${complaints}`);
        const { outcome, error } = JSON.parse(value);
        if (!checks[name]) outcomes[name] = outcome;
        if (error) throw new Error(error);
      };
    });

    for (const { id, title } of CASES.filter(({ id }) => target && !target.absent?.[id])) test(`${id}: ${title}`, () => ask(id), TEST_MS);
    for (const title of Object.keys(checks)) test(title, () => ask(title), TEST_MS);

    afterAll(async () => {
      await wine?.stop();
      if (!target) return;
      mkdirSync("test-results/contract", { recursive: true });
      const results = JSON.stringify({ name: target.name, outcomes, absent: target.absent });
      writeFileSync(`test-results/contract/${target.name.replace(/\W+/g, "-")}.json`, results);
    });
  });
}
