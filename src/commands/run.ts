import { PalpaError } from "../core/errors.ts";
import { batchText, runText } from "../report/text.ts";
import { parseShard } from "../scenario/runner/filters.ts";
import { type RunInput, runInput, timeoutIn } from "../scenario/runner/options.ts";
import type { Published } from "../scenario/runner/suite.ts";
import { type Call, defineCommand } from "../session/command.ts";

const FOR_FILES = [
  "scenario",
  "report_dir",
  "format",
  "junit",
  "shard",
  "parallel",
  "retries",
  "trace_on_failure",
  "screenshot_each",
] as const;

async function runBatch(call: Call, steps: string, given: RunInput): Promise<Published & { mime?: string; data?: string }> {
  const { parseOptionsFor, parseScenario, published, replay, startReport } = await import("../scenario/operations.ts");
  const report = startReport(call.settings, call.env);
  const result = await replay(call, parseScenario(steps, undefined, parseOptionsFor(call, call.frontend !== "mcp")), given, "");
  const picture = result.steps.findLast(({ pictures }) => pictures)?.pictures?.screen;
  return { ...published({ ...report, duration_ms: result.duration_ms, scenarios: [result] }, {}), ...picture };
}

export const run = defineCommand({
  name: "run",
  summary: "Do several steps in one call, stopping at the first failure; or replay saved scenarios and write a report.",
  readOnly: false,
  input: runInput,
  positional: ["scenario"],
  check(given) {
    const misplaced = given.steps === undefined ? undefined : FOR_FILES.find((name) => given[name] !== undefined);
    if (misplaced)
      throw new PalpaError("bad_input", `${misplaced} is for saved scenarios, and does not go with steps. Leave one of them out.`);
    if (given.shard !== undefined) parseShard(given.shard);
    timeoutIn(given);
  },
  async run(call, given) {
    const { runSuite } = await import("../scenario/operations.ts");
    if (given.steps === undefined && given.scenario === undefined && call.frontend === "mcp")
      throw new PalpaError("bad_input", "run needs steps or a scenario. scenario list shows those that are saved.");
    if (given.app !== undefined) call.session.apps.choose(given);
    return given.steps === undefined ? runSuite(call, given) : runBatch(call, given.steps, given);
  },
  render(result) {
    const [first] = result.scenarios;
    return first && !first.file ? batchText(first) : runText(result, result.files);
  },
  errorOf({ scenarios }) {
    return scenarios.flatMap(({ steps }) => steps).find(({ status }) => status === "failed")?.error;
  },
  failed: ({ scenarios, interrupted }) => interrupted || scenarios.some(({ status }) => status === "failed"),
});
