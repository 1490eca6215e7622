// Runs inside the sandbox. Its job comes as a line on its input, and the end of that input cancels it.

import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import * as z from "zod";
import { COMMANDS } from "../../commands/catalog.ts";
import { toPalpaError } from "../../core/errors.ts";
import type { ConfinedJob, FromConfined } from "../../explore/confine.ts";
import { CONFINED_HOME } from "../../explore/confine.ts";
import { exploreHere } from "../../explore/explore.ts";
import type { Exploration } from "../../explore/model.ts";
import { defineCommand } from "../../session/command.ts";
import { Policy } from "../../session/policy.ts";
import { Session } from "../../session/session.ts";
import { Variables } from "../../system/variables.ts";

const stop = new AbortController();
const send = (message: FromConfined): Promise<unknown> => new Promise((sent) => process.stdout.write(`${JSON.stringify(message)}\n`, sent));

async function work({ plan, settings: outer, variables, only }: ConfinedJob): Promise<void> {
  const settings = { ...outer, state_dir: join(CONFINED_HOME, "state"), cache_dir: join(CONFINED_HOME, "cache") };
  // The probes that were built already.
  if (existsSync(outer.cache_dir)) cpSync(outer.cache_dir, settings.cache_dir, { recursive: true });
  const job = defineCommand({
    name: "explore",
    summary: "Explore by this plan.",
    readOnly: false,
    input: z.strictObject({}),
    run: (call) => exploreHere(call, plan),
    render: () => "",
  });
  const session = new Session([job, ...COMMANDS], new Policy({ only }));
  const caller = {
    frontend: "cli",
    cwd: plan.start.cwd,
    env: process.env,
    settings,
    variables: new Variables(variables),
    waits: true,
    signal: stop.signal,
  } as const;
  const reply = await session.call(job.name, {}, { ...caller, progress: (progress) => void send({ progress }) }).then(
    ({ result }) => ({ result: result as Exploration }),
    (error: unknown) => ({ error: toPalpaError(error).toJSON() }),
  );
  await send(reply);
  await session.close();
  process.exit();
}

createInterface({ input: process.stdin })
  .once("line", (line) => void work(JSON.parse(line)))
  .once("close", () => stop.abort());
