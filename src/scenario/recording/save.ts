import { existsSync } from "node:fs";
import { parse } from "node:path";
import { PalpaError } from "../../core/errors.ts";
import { counted } from "../../core/text/quoting.ts";
import { isInside } from "../../system/file-roots.ts";
import { writeAtomically } from "../../system/files.ts";
import { YamlFile } from "../../system/yaml-file.ts";
import type { ScenarioCall } from "../call.ts";
import { FORMAT_VERSION } from "../format/keys.ts";
import { scenarioFileText } from "../format/writer.ts";
import { pathToSave } from "../library.ts";
import { loadScenario, parseScenario } from "../parsing/scenario.ts";
import { parseOptionsFor } from "../runner/replay.ts";
import { portable, usesFolder } from "./paths.ts";
import { SecretNames } from "./secret-names.ts";
import { callsToSave, type Draft, draftOf } from "./to-steps.ts";

function recorded(call: ScenarioCall, path: string, name: string): Draft {
  const { recorder, session, variables, settings } = call;
  const calls = recorder ? callsToSave(recorder) : [];
  if (calls.length === 0) throw new PalpaError("bad_input", "Nothing has been recorded. Open an app and act on it first, or pass steps.");
  if (recorder?.overflowed)
    throw new PalpaError(
      "too_large",
      "More than 10,000 calls were recorded, and the first are gone. Use scenario start, and record again.",
    );
  const draft = draftOf(calls, {
    path,
    name,
    commands: call.executor("here").commands,
    secrets: session.secrets,
    variables: variables.withRunId("").withLayers({ kept: session.kept }),
    settings,
  });
  return { ...draft, caveats: [...(recorder?.omissions() ?? []), ...draft.caveats, ...(recorder?.failedChecks() ?? [])] };
}

/** Steps that the caller wrote. They are checked as a run would check them, except that a variable may be unset. */
function given(call: ScenarioCall, steps: string, path: string, name: string): Draft {
  const parsed = parseScenario(steps, undefined, { ...parseOptionsFor(call, false), home: parse(path).dir });
  const targets = parsed.steps.flatMap(({ actions, place }) =>
    actions.map((stepAction) => ({ place, target: "input" in stepAction ? stepAction.input.target : undefined })),
  );
  const withRef = targets.find(({ target }) => typeof target === "string" && /^\s*@e\d/.test(target));
  if (withRef)
    throw new PalpaError("bad_input", `${withRef.place}: a ref means nothing in another run. Use a selector: scenario draft lists them.`);
  const names = new SecretNames(call.session.secrets);
  for (const stepAction of parsed.steps.flatMap(({ actions }) => actions)) {
    const { value, target } = "written" in stepAction ? stepAction.written : {};
    if (typeof value === "string" && call.session.secrets.known().some(([secret]) => secret === value.trim()))
      names.nameFor(value.trim(), String(target ?? "").replace(/^\w+ (?=")|^id=/, ""));
  }
  const { data } = new YamlFile("steps", steps);
  const isWhole = !Array.isArray(data) && "steps" in Object(data);
  // The caller wrote paths relative to the working folder, and a saved file's are relative to the file.
  const hasPaths = parsed.steps.some(({ actions }) => actions.some((stepAction) => "written" in stepAction && usesFolder(stepAction)));
  const cwd = hasPaths && call.cwd !== parse(path).dir ? portable(parse(path).dir, call.cwd, call.settings) : undefined;
  const whole = { version: String(FORMAT_VERSION), name, cwd, ...(isWhole ? Object(data) : { steps: [data].flat() }) };
  const safe = JSON.parse(JSON.stringify(whole, (_, value: unknown) => (typeof value === "string" ? names.replaceIn(value) : value)));
  const text = scenarioFileText(path, safe, [], "failsafe");
  return { text, steps: parsed.steps.length, variables: [...names.used], caveats: parsed.warnings };
}

function isScenario(call: ScenarioCall, path: string): boolean {
  try {
    return loadScenario(path, parseOptionsFor(call, false)).steps.length > 0;
  } catch {
    return false;
  }
}

export function save(call: ScenarioCall, name: string, steps: string | undefined, overwrite: boolean): Draft & { path: string } {
  const path = pathToSave(name, call);
  const title = /[\\/].*\.\w+$/.test(name) ? parse(name).name : name;
  const draft = steps === undefined ? recorded(call, path, title) : given(call, steps, path, title);
  if (overwrite && call.frontend === "mcp" && existsSync(path) && !isInside(call.settings.scenarios_dir, path) && !isScenario(call, path))
    throw new PalpaError("denied", `${path} is no scenario, and was left as it is. Choose another name.`);
  writeAtomically(path, draft.text, { overwrite });
  return { ...draft, path };
}

export function savedText({ path, steps, variables, caveats }: Draft & { path: string }): string[] {
  return [
    `saved ${counted(steps, "step")} as ${path}`,
    ...(variables.length > 0 ? [`Secrets became variables, which a run needs: ${variables.join(", ")}`] : []),
    ...caveats.slice(0, 10).map((caveat) => `warning: ${caveat}`),
    ...(caveats.length > 10 ? [`… ${caveats.length - 10} more warnings are comments in the file`] : []),
  ];
}
