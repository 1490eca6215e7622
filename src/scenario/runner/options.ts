import * as z from "zod";
import { PalpaError } from "../../core/errors.ts";
import { parseDuration } from "../../core/model/logs.ts";
import { FORMATS } from "../../report/model.ts";
import { app, flag, hinted, list, local, text, whole } from "../../system/arguments.ts";

const onCommandLine = <Schema extends z.ZodType>(schema: Schema): Schema => local(schema, schema.description ?? "");

export const reportOptions = {
  report_dir: onCommandLine(text("Where the reports go; a folder of the history by default.")),
  format: onCommandLine(z.array(z.enum(FORMATS)).optional().describe("Which reports to write: html, json, md, junit; all by default.")),
  junit: z
    .string()
    .refine((path) => !/\.(ya?ml|json)$/i.test(path), "that looks like a scenario, which the report would replace; name an .xml file")
    .optional()
    .meta({ description: "Write the JUnit report, to this file where one is named.", local: true, valueIsOptional: true }),
};

export const runInput = z.strictObject({
  app,
  steps: hinted(z.string().optional(), "YAML list, e.g. - fill: {target: Name, value: Ada}\\n- click: Save\\n- expect: {text: Saved}"),
  scenario: hinted(z.string().optional(), "Name, file, folder or glob"),
  more: onCommandLine(list("More of those.")),
  tag: list("Only what has one of these tags."),
  exclude_tag: onCommandLine(list("Leave out what has one of these tags.")),
  priority: onCommandLine(list("Only what has one of these priorities.")),
  continue_on_fail: flag("Go on with a scenario after a step has failed."),
  screenshot_each: flag("Put a picture of every step in the report."),
  update_screenshots: flag("Store what is on screen as each baseline."),
  fail_on_app_error: flag("Fail a step in which the app has an uncaught error."),
  trace_on_failure: onCommandLine(flag("Keep a Playwright trace of a scenario that fails. Secrets cannot be removed from it.")),
  timeout: onCommandLine(text("The longest that one scenario may take, like 90s.")),
  retries: onCommandLine(whole("How often to run a failed scenario again, from its start. A pass then shows as flaky.")),
  parallel: onCommandLine(whole("How many scenarios to run at once, each in a process and on a display of its own.", 1)),
  shard: onCommandLine(text("This machine's part of the scenarios, like 1/4.")),
  ...reportOptions,
});

export type RunInput = z.output<typeof runInput>;

export function timeoutIn({ timeout }: RunInput): number | undefined {
  if (timeout === undefined) return undefined;
  // A small number alone could be seconds or milliseconds.
  const ms = /^\d{4,}$/.test(timeout) ? Number(timeout) : parseDuration(timeout);
  if (!ms) throw new PalpaError("bad_input", `--timeout ${timeout} is no time. Write it with its unit, like 90s.`);
  return Math.min(Math.ceil(ms), 2 ** 31 - 1);
}
