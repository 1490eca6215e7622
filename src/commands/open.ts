import { join as joinWords } from "shlex";
import * as z from "zod";
import { STILL_CHANGING } from "../core/action/render.ts";
import { describeExit } from "../core/call/app.ts";
import { PalpaError } from "../core/errors.ts";
import { atLeast } from "../core/model/logs.ts";
import { counted } from "../core/text/quoting.ts";
import { lookAt, snapshotOf, waitOutBlankPage } from "../core/view/snapshot.ts";
import { DRIVER_OPTIONS, DRIVERS } from "../drivers/registry.ts";
import { argumentsOf } from "../platform/procfs/process.ts";
import { defineCommand } from "../session/command.ts";
import { givesAny, selectedDriver } from "../session/opening/choice.ts";
import { checkEnvironment } from "../session/opening/environment.ts";
import { attaches, checkFits, listOf, openApp, SUBJECTS } from "../session/opening/open-app.ts";
import { hinted, text, whole } from "../system/arguments.ts";

const input = z.strictObject({
  command: hinted(z.string().optional(), "Program and arguments; no shell"),
  pid: whole("A running process to attach to.", 1),
  window: text("A window of the desktop to attach to, by its title or a selector."),

  driver: z
    .enum(DRIVERS.map(({ name }) => name))
    .optional()
    .describe("Worked out where it is left out."),
  as: hinted(
    z
      .string()
      .regex(/^[\p{L}\p{N}_][\p{L}\p{N}_. -]{0,63}$/u, "use letters, digits, - and _")
      .optional(),
    "Name; replaces the app that has it",
  ),
  env: hinted(z.array(z.string()).optional(), "NAME=value"),
  cwd: text("The program's working folder."),
  display: z
    .enum(["current", "private"])
    .optional()
    .describe("`private` is a virtual screen: the default in scenario files and where there is no display."),

  viewport: hinted(z.string().optional(), "WxH, in pixels or terminal cells"),
  home: z.enum(["fresh"]).optional().describe("`fresh` gives a program an empty home folder, which goes with the app."),
  locale: text("The language and formats of a page or a program, like `de-DE`."),
  timezone: text("The time zone of a page or a program, like `Europe/Berlin`."),
  ...DRIVER_OPTIONS,
});

export const open = defineCommand({
  name: "open",
  summary: "Launch or attach to an app by one of url, command, pid, window or pane (or driver=desktop), and get its first snapshot.",
  readOnly: false,
  onlyLooks: (given) =>
    !givesAny(given, ["command", ...DRIVERS.flatMap(({ changesBy = [] }) => changesBy)]) &&
    given.display !== "private" &&
    (attaches(given) || selectedDriver(given)?.fallbackFor === "window"),
  input,
  positional: ["url"],
  check(given) {
    const subjects = SUBJECTS.filter((name) => givesAny(given, [name]));
    if (subjects.length > 1)
      throw new PalpaError("bad_input", `open takes one of ${listOf(SUBJECTS, "and")}, and got ${subjects.join(" and ")}.`);
    const selected = selectedDriver(given);
    if (subjects.length === 0 && !selected)
      throw new PalpaError(
        "bad_input",
        `open needs ${listOf(
          SUBJECTS.map((name) => `a ${name}`),
          "or",
        )}. Call apps to see what is running.`,
      );
    if (selected && given.driver) checkFits(given, selected);
    checkEnvironment(given);
  },
  async run(call, given) {
    const { app, manifest } = await openApp(call, given);
    return call.withApp(app, async (ctx) => {
      const { driver, record, kind } = app;
      // The driver has checked the status of the first page.
      record.navigations = [];
      let settled = await ctx.settle();
      let tree = await lookAt(ctx);
      if (await waitOutBlankPage(ctx, tree)) {
        settled = await ctx.settle();
        tree = await lookAt(ctx);
      }
      const errors = record.logs.after(0).filter(({ level }) => atLeast(level, "error")).length;
      // A fallback also gets a program with windows whose toolkit was not recognised.
      const doubtful = !selectedDriver(given) && !record.exitStatus && !tree.nodes[0]?.children?.length;
      return {
        ...snapshotOf(ctx, tree),
        hint: doubtful ? manifest.emptyHint : undefined,
        driver: kind,
        pid: driver.pid,
        launched: driver.launched,
        route: driver.route,
        warning: driver.warning,
        settled,
        errors,
        ended: record.exitStatus,
      };
    });
  },
  render: ({ text, hint, route, warning, settled, errors, ended, app }) =>
    [
      text,
      hint,
      !settled && !ended && STILL_CHANGING,
      route && `route: ${route}`,
      warning && `warning: ${warning}`,
      errors > 0 && `${counted(errors, "error")} while opening: see logs`,
      ended && `${app} ${describeExit(ended)}`,
    ]
      .filter(Boolean)
      .join("\n"),
  replay(given, { app, driver }) {
    // A pid means nothing in the next run, so the step starts the same command line.
    const command = given.pid === undefined ? undefined : joinWords(argumentsOf(given.pid));
    const named = { $app: app, driver: selectedDriver({ ...given, driver: undefined }) ? undefined : driver };
    if (command) return { ...named, pid: undefined, command, $caveat: "recorded on a running process; this starts its command line anew" };

    return { ...named, $caveat: attaches(given) ? "this attaches, so its target must be running already" : undefined };
  },
});
