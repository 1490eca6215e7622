import { basename, join, resolve } from "node:path";
import * as z from "zod";
import { PalpaError } from "../core/errors.ts";
import { withinBudget } from "../core/limits.ts";
import { parseDuration } from "../core/model/logs.ts";
import { parseSelector } from "../core/selector/parse.ts";
import { clip, counted, escapeVariables, printable } from "../core/text/quoting.ts";
import type { SavedFinding } from "../explore/report.ts";
import { newReportId } from "../report/history.ts";
import type { Call } from "../session/command.ts";
import { defineCommand } from "../session/command.ts";
import { hinted, local, whole } from "../system/arguments.ts";
import { makePrivateFolder } from "../system/files.ts";
import { open } from "./open.ts";

const LONGEST_BUDGET_MS = 24 * 3_600_000;

/** To save tokens, the tool list shows only the arguments of `open` that name the app. The others work too. */
const opening = Object.fromEntries(
  Object.entries<z.ZodType>(open.input.shape).map(([name, schema]) => [
    name,
    schema.meta({ description: schema.description, unlisted: !["url", "command"].includes(name) }),
  ]),
) as typeof open.input.shape;

const own = {
  scenario: hinted(z.string().optional(), "Leads to the start, e.g. a login"),
  seed: whole("The same seed gives the same walk; 1 by default."),
  budget: hinted(z.string().optional(), "Default 2m"),
  avoid: hinted(z.array(z.string()).optional(), "Selectors"),
  report_dir: z
    .string()
    .optional()
    .describe("Where the scenarios and the report go; a folder under `reports_dir` by default. Over MCP it is a folder's name there."),
  unconfined: local(z.boolean().optional(), "Run the program outside a sandbox, where it can change your files."),
  allow_remote: local(z.boolean().optional(), "Explore a server that is not on this machine."),
};

const input = z.strictObject({ ...opening, ...own });
type Input = z.output<typeof input>;

function budgetIn({ budget = "2m" }: Input): number {
  const ms = parseDuration(budget);
  if (!ms || ms < 1000 || ms > LONGEST_BUDGET_MS)
    throw new PalpaError("bad_input", `budget is ${JSON.stringify(budget)}. Write a time from 1s to 24h with its unit, like 2m.`);
  return Math.ceil(ms);
}

const openingIn = (given: Input): Record<string, unknown> =>
  Object.fromEntries(Object.entries(given).filter(([name, value]) => !(name in own) && value !== undefined));

function folderFor(call: Call, { report_dir }: Input): string {
  const usual = join(call.settings.reports_dir, "explore");
  if (report_dir === undefined) return join(usual, newReportId(new Date()));
  return call.frontend === "mcp" ? join(usual, basename(report_dir).replace(/^\.+/, "") || "run") : resolve(call.cwd, report_dir);
}

export const explore = defineCommand({
  name: "explore",
  summary: "Find an app's crashes, hangs and errors unaided, confined; each comes back as a minimal scenario. Takes open's arguments.",
  readOnly: false,
  input,
  positional: ["url"],
  check(given) {
    budgetIn(given);
    given.avoid?.map(parseSelector);
    const opens = Object.keys(openingIn(given)).length > 0;
    if (opens === (given.scenario !== undefined))
      throw new PalpaError("bad_input", "explore needs a url or a command, or else a scenario that opens the app.");
    if (opens) open.check?.(given);
  },
  async run(call, given) {
    const { findScenario } = await import("../scenario/operations.ts");
    const [{ exploreConfined }, { exploreHere }, { writeExploration }, { checkStart, startFromOpen, startFromScenario }] =
      await Promise.all([
        import("../explore/confine.ts"),
        import("../explore/explore.ts"),
        import("../explore/report.ts"),
        import("../explore/start.ts"),
      ]);
    // The arguments have their variables filled in, and a scenario would fill them in again.
    const literal = JSON.parse(escapeVariables(JSON.stringify(openingIn(given))));
    const start =
      given.scenario === undefined ? startFromOpen(literal, call.cwd) : startFromScenario(findScenario(given.scenario, call), call);
    const plan = {
      start,
      seed: given.seed ?? 1,
      budgetMs: budgetIn(given),
      avoid: given.avoid ?? [],
      allowRemote: given.allow_remote === true,
    };
    const isConfined = checkStart(call, plan) && !given.unconfined;
    const folder = makePrivateFolder(folderFor(call, given));
    const exploration = call.session.secrets.maskAll(await (isConfined ? exploreConfined : exploreHere)(call, plan));
    const { coverage, actions, untried, interrupted, stopped } = exploration;
    return { ...writeExploration(exploration, folder), coverage, actions, untried: untried.slice(0, 100), interrupted, stopped };
  },
  render({ findings, unreproduced, coverage, actions, report, interrupted, stopped }) {
    const linesOf = ({ kind, summary, scenario }: SavedFinding): string => `${kind}: ${clip(summary, 300)}\n  ${scenario}`;
    const doubtful = unreproduced.map((finding) => `not ${finding.replayed ? "reproduced" : "replayed"}, ${linesOf(finding)}`);
    const lines = [...findings.map(linesOf), ...doubtful];
    const shown = withinBudget(lines, (line) => line);
    const reach = `${counted(actions, "action")} on ${counted(coverage.screens, "screen")} reached ${coverage.reached} of ${counted(coverage.controls, "control")}`;
    const more = shown.length < lines.length ? [`… ${lines.length - shown.length} more are in the report`] : [];
    return printable(
      [
        ...shown,
        ...more,
        ...(stopped ? [`stopped early: ${clip(stopped, 600)}`] : []),
        `report: ${report}`,
        `${counted(findings.length, "finding")}; ${reach}${interrupted ? ", before it was interrupted" : ""}`,
      ].join("\n"),
    );
  },
  failed: ({ findings, unreproduced }) => findings.length + unreproduced.length > 0,
});
