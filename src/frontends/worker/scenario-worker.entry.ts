import * as z from "zod";
import { COMMANDS } from "../../commands/catalog.ts";
import { toPalpaError } from "../../core/errors.ts";
import type { ScenarioResult } from "../../report/model.ts";
import { loadScenario } from "../../scenario/parsing/scenario.ts";
import { parseOptionsFor, replay } from "../../scenario/runner/replay.ts";
import type { FromWorker, Job } from "../../scenario/runner/workers.ts";
import { defineCommand } from "../../session/command.ts";
import { Policy } from "../../session/policy.ts";
import { Session } from "../../session/session.ts";
import { Variables } from "../../system/variables.ts";

const stop = new AbortController();
const send = (message: FromWorker): void => void (process.connected && process.send?.(message));

async function work({ file, row, labels, given, folder, only, variables, ...context }: Job): Promise<void> {
  const job = defineCommand({
    name: "run",
    summary: "Run the one scenario of this job.",
    readOnly: false,
    input: z.strictObject({}),
    run: (call) => replay(call, { ...loadScenario(file, { ...parseOptionsFor(call), row }), ...labels }, given, folder),
    render: () => "",
  });
  const session = new Session([job, ...COMMANDS], new Policy({ only }));
  try {
    const caller = {
      ...context,
      variables: new Variables(variables),
      waits: true,
      signal: stop.signal,
      progress: (progress: string) => send({ progress }),
    };
    send({ result: (await session.call(job.name, {}, caller)).result as ScenarioResult });
  } catch (error) {
    send({ error: toPalpaError(error).toJSON() });
  } finally {
    await session.close();
  }
}

process.on("message", (message: Job | "cancel") => (message === "cancel" ? stop.abort() : void work(message)));
for (const event of ["disconnect", "SIGINT", "SIGTERM", "SIGHUP"]) process.on(event, () => stop.abort());
