import { readFileSync } from "node:fs";
import { parse } from "node:path";
import { join as joinWords } from "shlex";
import * as z from "zod";
import { STILL_CHANGING } from "../core/action/render.ts";
import { type App, describeExit } from "../core/call/app.ts";
import { PalpaError } from "../core/errors.ts";
import { DRIVER_NAMES, type DriverName } from "../core/model/driver.ts";
import { atLeast } from "../core/model/logs.ts";
import { counted } from "../core/text/quoting.ts";
import { lookAt, snapshotOf } from "../core/view/snapshot.ts";
import { WINDOWED } from "../drivers/registry.ts";
import type { OpenRequest } from "../platform/driver-module.ts";
import { type Call, defineCommand } from "../session/command.ts";
import { behindWindow, driverFor } from "../session/opening/choice.ts";
import { folderAt, fullUrl, programOf, variablesIn } from "../session/opening/request.ts";
import { startApp } from "../session/opening/start.ts";
import { hasDisplay } from "../system/display.ts";
import { type Environment, overlaid } from "../system/programs.ts";
import { expect_status, flag, hinted, sizeIn, text, wait_until, whole } from "../system/arguments.ts";

const input = z.strictObject({
  url: text("A page to open in a browser."),
  command: hinted(z.string().optional(), "Program and arguments; no shell"),
  pid: whole("A running process to attach to.", 1),
  window: text("A window of the desktop to attach to, by its title or a selector."),
  pane: text("A tmux pane to attach to."),
  driver: z.enum(DRIVER_NAMES).optional().describe("Worked out where it is left out."),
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
  inject: hinted(z.boolean().optional(), "Allow an agent in the JVM"),
  viewport: hinted(z.string().optional(), "WxH, in pixels or terminal cells"),
  lasting: hinted(z.boolean().optional(), "Terminal in tmux; outlives palpa"),
  headed: flag("Show the browser's window."),
  profile: hinted(z.string().optional(), "Lasting browser profile name"),
  connect: hinted(z.string().optional(), "CDP or Playwright server URL"),
  login: text("A saved login to start with."),
  wait_until,
  expect_status,
});

type Input = z.output<typeof input>;
const SUBJECTS = ["url", "command", "pid", "window", "pane"] as const;
const ONLY_FOR: [DriverName, (keyof Input)[]][] = [
  ["web", ["url", "headed", "profile", "connect", "login", "wait_until", "expect_status"]],
  ["terminal", ["pane", "lasting"]],
];

function checkFits(given: Input, kind: DriverName): void {
  const [owner, names] = ONLY_FOR.find(([driver, own]) => driver !== kind && own.some((name) => given[name] !== undefined)) ?? [];
  if (names)
    throw new PalpaError(
      "bad_input",
      `${names.find((name) => given[name] !== undefined)} is for the ${owner} driver, not for ${kind}. Leave one of them out.`,
    );
  const subject = SUBJECTS.find((name) => given[name] !== undefined);
  const wrong =
    kind === "web"
      ? subject && subject !== "url"
      : kind === "terminal"
        ? subject === "pid" || subject === "window"
        : !subject && kind !== "desktop";
  if (wrong)
    throw new PalpaError(
      "bad_input",
      `The ${kind} driver opens ${{ web: "a url", terminal: "a command or a pane" }[kind as string] ?? "a command, a pid or a window"}. Give that.`,
    );
}

function wantsPrivateDisplay(call: Call, given: Input, kind: DriverName, own: Environment, request: OpenRequest): boolean {
  if (given.pid !== undefined || given.window !== undefined || given.connect !== undefined) return false;
  if (given.display) return given.display === "private" && (kind !== "web" || request.settings.headed);
  if (!WINDOWED.includes(kind) || process.platform !== "linux" || call.policy.readOnly) return false;
  const namesItsOwn =
    ["DISPLAY", "WAYLAND_DISPLAY", "SWAYSOCK", "HYPRLAND_INSTANCE_SIGNATURE"].some((name) => own[name]) ||
    own.QT_QPA_PLATFORM === "offscreen";
  return !namesItsOwn && (call.step?.folder !== undefined || !hasDisplay(request.env));
}

function requestFor(call: Call, given: Input, own: Environment): OpenRequest {
  const { connect, profile, login, wait_until, expect_status } = given;
  const [cwd, env] = [folderAt(call.cwd, given.cwd), overlaid(call.env, own)];
  const settings = { ...call.settings, headed: given.headed ?? call.settings.headed };
  return {
    settings,
    cwd,
    env,
    signal: call.signal,
    progress: call.progress,
    url: given.url === undefined ? undefined : fullUrl(given.url, call),
    command: given.command === undefined ? undefined : programOf(given.command, env, cwd),
    pid: given.pid,
    pane: given.pane,
    privateDisplay: false,
    inject: given.inject === true,
    readOnly: call.policy.readOnly,
    viewport: given.viewport === undefined ? undefined : sizeIn("viewport", given.viewport),
    lasting: given.lasting ? "" : undefined,
    web: { connect, profile, login, wait_until, expect_status },
  };
}

async function openApp(call: Call, given: Input): Promise<App> {
  const { apps, secrets } = call.session;
  const own = variablesIn(given.env ?? [], secrets);
  let request = requestFor(call, given, own);
  if (given.window !== undefined) request = { ...request, ...(await behindWindow(call, request, given.window)) };
  const kind = given.driver ?? (await driverFor(call, request));
  call.policy.require(kind);
  checkFits(given, kind);
  const program = request.command && parse(request.command[0]).name.replace(/[^\p{L}\p{N}_-]+/gu, "-");
  const { name, free } = apps.reserve(given.as ?? program ?? kind, given.as !== undefined);
  let release = async (): Promise<void> => {};
  try {
    if (wantsPrivateDisplay(call, given, kind, own, request)) {
      const display = await call.session.privateDisplay(call.settings.screen).acquire();
      release = display.release;
      request = { ...request, privateDisplay: true, env: { ...call.env, ...display.env, ...own } };
    }
    const replaced = apps.named(name);
    if (replaced) await apps.close(replaced);
    const app = await startApp(call, name, kind, { ...request, lasting: given.lasting ? name : undefined });
    apps.add(app, release);
    return app;
  } catch (error) {
    await release();
    throw error;
  } finally {
    free();
  }
}

/** A pid means nothing in the next run, so the step starts the same command line. */
function commandLineOf(pid: number): string | undefined {
  try {
    return joinWords(readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0").slice(0, -1)) || undefined;
  } catch {
    return undefined;
  }
}

export const open = defineCommand({
  name: "open",
  summary: "Launch or attach to an app by one of url, command, pid, window or pane (or driver=desktop), and get its first snapshot.",
  readOnly: false,
  onlyLooks: (given) =>
    [given.url, given.command, given.inject || undefined, given.lasting, given.login].every((each) => each === undefined) &&
    given.display !== "private" &&
    ((given.pid ?? given.window ?? given.pane ?? given.connect) !== undefined || given.driver === "desktop"),
  input,
  positional: ["url"],
  check(given) {
    const subjects = SUBJECTS.filter((name) => given[name] !== undefined);
    if (subjects.length > 1)
      throw new PalpaError("bad_input", `open takes one of url, command, pid, window and pane, and got ${subjects.join(" and ")}.`);
    if (subjects.length === 0 && !given.driver && !given.connect && !given.lasting)
      throw new PalpaError("bad_input", "open needs a url, a command, a pid, a window or a pane. Call apps to see what is running.");
    if (given.driver) checkFits(given, given.driver);
  },
  async run(call, given) {
    const app = await openApp(call, given);
    return call.withApp(app, async (ctx) => {
      const { driver, record, kind } = app;
      const settled = await ctx.settle();
      const errors = record.logs.after(0).filter(({ level }) => atLeast(level, "error")).length;
      const tree = await lookAt(ctx);
      // A terminal is the last resort, also for a program with windows whose toolkit was not recognised.
      const doubtful =
        kind === "terminal" && given.command && !given.driver && !given.lasting && !record.ending && !tree.nodes[0]?.children?.length;
      return {
        ...snapshotOf(ctx, tree),
        hint: doubtful ? "It has printed nothing yet. If it has windows, open it again with driver=qt, java, atspi or desktop." : undefined,
        driver: kind,
        pid: driver.pid,
        launched: driver.launched,
        route: driver.route,
        settled,
        errors,
        ended: record.ending,
      };
    });
  },
  render: ({ text, hint, route, settled, errors, ended, app }) =>
    [
      text,
      hint,
      !settled && !ended && STILL_CHANGING,
      route && `route: ${route}`,
      errors > 0 && `${counted(errors, "error")} while opening: see logs`,
      ended && `${app} ${describeExit(ended)}`,
    ]
      .filter(Boolean)
      .join("\n"),
  replay(given, { app, driver }) {
    const command = given.pid === undefined ? undefined : commandLineOf(given.pid);
    const named = { $app: app, driver: driver === "web" ? undefined : driver };
    if (command) return { ...named, pid: undefined, command, $caveat: "recorded on a running process; this starts its command line anew" };
    const attached = given.pid ?? given.pane ?? given.window ?? given.connect;
    return { ...named, $caveat: attached === undefined ? undefined : "this attaches, so its target must be running already" };
  },
});
