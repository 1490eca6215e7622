import { existsSync, readFileSync } from "node:fs";
import * as z from "zod";
import type { AppContext } from "../core/call/app-context.ts";
import { hasCode, PalpaError } from "../core/errors.ts";
import { PastScreen } from "../core/record/screen.ts";
import { type PersonStep, PersonSteps } from "../core/record/steps.ts";
import { counted } from "../core/text/quoting.ts";
import { pause } from "../core/waiting.ts";
import { scenarioText } from "../scenario/format/writer.ts";
import { defineCommand } from "../session/command.ts";
import { flag } from "../system/arguments.ts";
import { writeAtomically } from "../system/files.ts";
import { open } from "./open.ts";

const LOOK = { hidden: false, maxNodes: 5000, maxRows: 200 };
const IDLE_MS = 150;

const linesOf = (steps: PersonStep[]): string => (steps.length > 0 ? scenarioText({ steps }).replace(/^steps:\n/, "") : "");

/** Follows the person until the app ends or the call is cancelled. */
async function follow(ctx: AppContext, steps: PersonSteps, changed: () => void): Promise<void> {
  const personInput = ctx.app.driver.personInput?.bind(ctx.app.driver);
  // It is asked directly, since the last events may arrive together with the app's end.
  while (personInput && !ctx.app.record.exitStatus && !ctx.call.signal.aborted) {
    try {
      const events = await personInput(IDLE_MS, LOOK);
      for (const event of events) await steps.take(event, new PastScreen(ctx, event.nodes));
      if (events.some(({ kind }) => kind === "stop")) return;
      if (events.length === 0 && steps.isEditing) steps.see(new PastScreen(ctx, (await ctx.app.driver.tree(LOOK)).nodes));
    } catch (error) {
      // A page that is closing, loading or behind a dialog answers nothing for a while.
      if (error instanceof PalpaError && !hasCode(error, "app_gone", "stale", "dialog_open", "timeout")) throw error;
      await pause(IDLE_MS);
    }
    changed();
  }
}

/** It needs a person and a terminal, so only the CLI has it. */
export const record = defineCommand({
  name: "record",
  summary: "Write what you do in an app as a scenario, until the app closes or Ctrl-C. F8 adds a check of what you point at.",
  readOnly: false,
  input: z.strictObject({
    ...open.input.shape,
    name: z.string().describe("The scenario's name, or its path."),
    overwrite: flag("Replace a file."),
  }),
  positional: ["name", "url"],
  check: ({ name: _, overwrite: __, ...opening }) => open.check?.(opening),
  async run(call, { name, overwrite = false, ...opening }) {
    const { pathToSave, SecretNames, save } = await import("../scenario/operations.ts");
    const path = pathToSave(name, call);
    if (/\.json$/i.test(path)) throw new PalpaError("bad_input", "A recording is written as YAML. Give a name that ends in .yaml.");
    if (existsSync(path) && !overwrite)
      throw new PalpaError("bad_input", `${path} exists already. Choose another name, or pass --overwrite.`);

    const entry = call.recorder?.begin("open", opening, call.cwd);
    const opened = await open.run(
      { ...call, settings: { ...call.settings, headed: true } },
      { display: opening.command === undefined ? undefined : "current", ...opening },
    );
    entry?.passed(open.replay?.(opening, opened), opened);
    return call.withApp({ app: opened.app }, async (ctx) => {
      if (!ctx.app.driver.personInput) throw ctx.unsupported("record a person");

      const head = readFileSync(save(call, name, undefined, overwrite).path, "utf8");
      const steps = new PersonSteps();
      const secrets = new SecretNames(call.session.secrets);
      // The person's terminal shows the app, which a step's line would garble.
      const sharesTerminal = ctx.app.driver.readableAfterExit === true;
      let [written, printed] = ["", 0];
      const write = (upTo: number): void => {
        const lines = secrets.replaceIn(linesOf(steps.all));
        if (lines !== written) writeAtomically(path, head + lines, { overwrite: true });
        for (const step of steps.all.slice(printed, upTo)) call.progress(linesOf([step]).trim());
        [written, printed] = [lines, upTo];
      };
      const hint = sharesTerminal
        ? "F8 adds a check of the last line. End the program or press Ctrl-] to stop."
        : "F8 adds a check of what you point at. Close the app or press Ctrl-C to stop.";
      // The first call starts the watch.
      if (!sharesTerminal) await ctx.app.driver.personInput(0, LOOK);
      call.progress(`Recording. ${hint}`);
      await follow(ctx, steps, () => write(sharesTerminal ? 0 : steps.settled));
      write(steps.all.length);
      return { path, steps: steps.all.length + 1, variables: [...new Set(written.match(/(?<=(?<!\$)\$\{)\w+/g))] };
    });
  },
  render: ({ path, steps, variables }) =>
    [
      `saved ${counted(steps, "step")} as ${path}`,
      ...(variables.length > 0 ? [`A run needs these variables: ${variables.join(", ")}`] : []),
    ].join("\n"),
});
