// Runs on Node for Windows, and carries out the tests that suite.ts names on its input.
import { writeSync } from "node:fs";
import { createInterface } from "node:readline";
import { inspect } from "node:util";
import { Palpa } from "../../../src/index.ts";
import { CASES, Runner, type Target } from "../../contract/runner.ts";

export interface WindowsTests {
  /** The contract suite runs on this. */
  target?: Target;
  /** Further tests by their titles, each with a session of its own. */
  checks?: Record<string, (palpa: Palpa) => Promise<unknown>>;
}

/** @public The bundle that suite.ts makes calls it. */
export async function serve({ target, checks = {} }: WindowsTests) {
  const runner = target && new Runner(target);
  const run = async (name: string) => {
    const contractCase = CASES.find(({ id }) => id === name);
    if (runner && contractCase) return runner.run(contractCase);
    await runner?.close();
    const palpa = new Palpa({ settings: { timeout_ms: 15_000, hang_ms: 15_000, open_timeout_ms: 80_000 } });
    await checks[name](palpa).finally(() => palpa.close());
    return "passed";
  };
  for await (const name of createInterface({ input: process.stdin })) {
    const reply = await run(name).then(
      (outcome) => ({ outcome }),
      (error) => ({ outcome: "failed", error: inspect(error) }),
    );
    writeSync(1, `${JSON.stringify({ name, ...reply })}\n`);
  }
  await runner?.close();
}
