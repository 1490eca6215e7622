import { existsSync } from "node:fs";
import * as z from "zod";
import { PalpaError } from "../core/errors.ts";
import { withinBudget } from "../core/limits.ts";
import { counted, printable } from "../core/text/quoting.ts";
import type { Scenario } from "../scenario/format/model.ts";
import type { Synced } from "../scenario/runner/sync.ts";
import { type Call, defineCommand } from "../session/command.ts";
import { app, flag, hinted, required, text } from "../system/arguments.ts";
import { readUserFile } from "../system/files.ts";

type Operations = typeof import("../scenario/operations.ts");

const input = z.strictObject({
  app,
  action: z.enum(["list", "show", "start", "save", "draft", "sync", "report"]).default("list").describe("What to do."),
  name: text("A scenario's name, or its path."),
  steps: text("For `save`: steps to store in place of what was recorded."),
  overwrite: flag("Let `save` replace a file."),
  write: hinted(z.boolean().optional(), "sync: apply the diff"),
  note: hinted(z.string().optional(), "report: your own analysis"),
});

/** `lines` is the reply; the other fields depend on the action. */
export interface ScenarioReply extends Partial<Synced> {
  lines: string[];
  [more: string]: unknown;
}

function bounded(lines: string[], rest: string): string[] {
  const shown = withinBudget(lines, (line) => line);
  return shown.length < lines.length ? [...shown, `… ${lines.length - shown.length} more ${rest}`] : shown;
}

/** Reads a scenario that is not going to run, and so needs neither its variables nor the right to run. */
function peek({ loadScenario, parseOptionsFor }: Operations, call: Call, path: string): Scenario {
  const parsing = parseOptionsFor(call, false);
  return loadScenario(path, { ...parsing, executor: { ...parsing.executor, validate: () => {} } });
}

function list(operations: Operations, call: Call): ScenarioReply {
  const { nameInLibrary, scenariosIn } = operations;
  const folder = call.settings.scenarios_dir;
  const scenarios = (existsSync(folder) ? scenariosIn(folder) : []).map((path) => {
    const known = { name: nameInLibrary(path, call), path };
    try {
      const { name: title, steps, tags } = peek(operations, call, path);
      return {
        ...known,
        title,
        steps: steps.length,
        tags,
        about: `${JSON.stringify(title)}, ${counted(steps.length, "step")}${tags.map((tag) => ` #${tag}`).join("")}`,
      };
    } catch (error) {
      if (!(error instanceof PalpaError)) throw error;
      return { ...known, error: error.toJSON(), about: `cannot be read: ${error.message.split("\n")[0]}` };
    }
  });
  return {
    scenarios,
    lines: [
      `${counted(scenarios.length, "scenario")} in ${folder}`,
      ...bounded(
        scenarios.map(({ name, about }) => `${name}: ${about}`),
        "scenarios",
      ),
    ],
  };
}

function show(operations: Operations, call: Call, path: string): ScenarioReply {
  // Only a scenario is shown, and not any file that a caller names.
  peek(operations, call, path);
  const written = readUserFile(path);
  return { path, text: written, lines: [path, ...bounded(written.trimEnd().split("\n"), "lines are in the file")] };
}

async function sync(operations: Operations, call: Call, path: string, write: boolean): Promise<ScenarioReply> {
  const { loadScenario, parseOptionsFor, syncScenario, withExecutor } = operations;
  const synced = await withExecutor(call, loadScenario(path, parseOptionsFor(call)), (context) => syncScenario(context, write));
  const { proposals, diff, failure, written } = synced;
  const doubts = proposals
    .filter(({ tried }) => !tried)
    .map(
      ({ to, others }) => `${to} is only a guess, so the replay stopped there.${others.length > 0 ? ` Others: ${others.join(", ")}.` : ""}`,
    );
  const next = written
    ? "The file is changed. Run it to see whether it passes."
    : "Nothing was changed. If the app is right, sync again with write=true.";
  const lines = [
    proposals.length > 0 ? `${counted(proposals.length, "selector")} no longer matched:` : "Every selector that was reached still matches.",
    ...(proposals.length > 0 ? [...bounded(diff.trimEnd().split("\n"), "lines"), ...doubts, next] : []),
    ...(failure && doubts.length === 0 ? [`Step ${failure.index} fails for another reason: ${failure.title}: ${failure.message}`] : []),
  ];
  return { ...synced, lines };
}

async function outcomeOf(call: Call, given: z.output<typeof input>): Promise<ScenarioReply> {
  const { action, name = "" } = given;
  const operations = await import("../scenario/operations.ts");
  const { draft, findScenario, reportRun, reportWork, save, savedText } = operations;
  if (action === "list") return list(operations, call);
  if (action === "show") return show(operations, call, findScenario(name, call));
  if (action === "sync") return sync(operations, call, findScenario(name, call), given.write === true);
  if (action === "draft") return call.withApp(given, draft);
  if (action === "start") {
    const discarded = call.recorder?.restart() ?? 0;
    return {
      discarded,
      lines: [`Recording from here on; ${counted(discarded, "earlier call")} discarded. A replay starts from a freshly opened app.`],
    };
  }
  if (action === "report") {
    const files = name ? reportRun(call, name, given.note) : await reportWork(call, given.note);
    return { files, lines: [`report: ${files.html}`] };
  }
  const saved = save(call, name, given.steps, given.overwrite === true);
  return { ...saved, lines: [...savedText(saved), ...bounded(saved.text.trimEnd().split("\n"), "lines are in the file")] };
}

export const scenario = defineCommand({
  name: "scenario",
  summary:
    "Keep what you did as a replayable test. start discards the recording so far; draft lists stable selectors; sync proposes new ones; report writes HTML.",
  readOnly: false,
  onlyLooks: ({ action }) => action === "list" || action === "show" || action === "draft",
  input,
  positional: ["action", "name"],
  check({ action, name }) {
    if (action === "show" || action === "save" || action === "sync") required(name || undefined, `scenario ${action} needs a name.`);
  },
  async run(call, given): Promise<ScenarioReply & { action: string }> {
    const outcome = await outcomeOf(call, given);
    const { secrets } = call.session;
    // A saved file has variables in the place of secrets. Any other may hold one as it is.
    if (given.action === "save")
      for (const text of [...outcome.lines, outcome.text, outcome.variables].flat()) secrets.ownWords(String(text));
    return { action: given.action, ...outcome };
  },
  render: ({ lines }) => printable(lines.join("\n")),
  failed: ({ status }) => status === "failed",
});
