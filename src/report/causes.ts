import type { ErrorCode, ErrorData } from "../core/errors.ts";
import { isInProbe } from "../core/model/stack.ts";
import { clip } from "../core/text/quoting.ts";
import type { Cause, StepResult } from "./model.ts";

const cause = (kind: string, severity: Cause["severity"], summary: string, fix: string): Cause => ({ kind, severity, summary, fix });
const SETUP = cause(
  "setup",
  "major",
  "The scenario or the machine is not set up for this step.",
  "Follow the error's advice. palpa doctor lists what is missing.",
);

const BY_CODE: Record<ErrorCode, Cause> = {
  app_gone: cause(
    "crash",
    "critical",
    "The app ended in the middle of the scenario.",
    "Read its last output above, and mend what made it end.",
  ),
  app_hung: cause(
    "hang",
    "critical",
    "The app stopped answering.",
    "Look for a deadlock or an endless loop in the handler of the last action.",
  ),
  not_found: cause(
    "missing",
    "major",
    "The element is not on the screen.",
    "Check that the step before leads to the right screen, and that the app still has this element.",
  ),
  ambiguous: cause(
    "ambiguous",
    "minor",
    "The selector now matches several elements.",
    "Use one of the selectors that the error lists, or remove the duplicate from the app.",
  ),
  stale: cause(
    "stale",
    "minor",
    "The app replaced the element while the step was using it.",
    "Expect the new content before this step, and use a selector in place of a ref.",
  ),
  hidden: cause("hidden", "major", "The element is there but not shown.", "Open what holds it first, or mend the condition that shows it."),
  covered: cause(
    "covered",
    "major",
    "Something lies over the element, so a person could not click it either.",
    "Remove the overlay from the app, or add a step that closes it.",
  ),
  disabled: cause(
    "disabled",
    "major",
    "The control stayed disabled.",
    "Mend the condition that enables it, or add the steps that meet it.",
  ),
  not_editable: cause("not_editable", "major", "The field takes no text.", "Check whether it should be read-only here."),
  not_applied: cause(
    "input_dropped",
    "major",
    "The app dropped or undid the input.",
    "Look at the control's handler, its length limit and its validation.",
  ),
  dialog_open: cause(
    "dialog",
    "major",
    "A dialog that the scenario does not expect is in the way.",
    "Read the dialog. If it belongs there, add accept or dismiss.",
  ),
  expectation_failed: cause(
    "wrong_result",
    "major",
    "The app shows something other than what was expected.",
    "Compare expected with actual: mend the app, or the expectation if the change was meant.",
  ),
  timeout: cause(
    "timeout",
    "major",
    "The step did not end in time, or the run was stopped.",
    "See what the step waits for. Raise its limit only if it is rightly slow.",
  ),
  inconclusive: cause("inconclusive", "minor", "palpa could not see all that the claim is about.", "Narrow the claim, as the error says."),
  internal: cause("internal", "major", "palpa itself had a fault.", "Run palpa doctor, and report it if that finds nothing."),
  unsupported: SETUP,
  missing_dependency: SETUP,
  denied: SETUP,
  bad_input: SETUP,
  too_large: SETUP,
};

/** These follow from the app not doing its work, so an error that it logged just before is the likelier cause. */
const SYMPTOMS: ErrorCode[] = ["not_found", "expectation_failed", "hidden", "disabled", "timeout"];
const STEPS_BACK = 3;

/** The likely cause of a failure, by rules. `steps` ends with the step that failed. */
export function causeOf(error: ErrorData, steps: StepResult[]): Cause {
  if (error.code === "app_gone" && error.thread_stack && isInProbe(error.thread_stack))
    return cause(
      "internal",
      "critical",
      "The app crashed inside palpa's probe, so the fault may be palpa's.",
      "Do the same steps by hand. If the app survives them, report this stack as a fault of palpa.",
    );
  if (error.unreachable !== undefined)
    return cause(
      "unreachable",
      "critical",
      "The page could not be loaded.",
      "Start its server before the scenario, and check the address and base_url.",
    );
  if ((error.status ?? 0) >= 500)
    return cause(
      "request_failed",
      "critical",
      `The server answered a navigation with ${error.status}.`,
      "Look in the server's log for that request.",
    );
  if (Reflect.get(Object(error.diagnosis), "cycles")?.length > 0)
    return cause(
      "deadlock",
      "critical",
      "Threads wait for each other in a ring, and none can go on.",
      "Take the locks in one order everywhere, or reply before calling back. The graph shows who waits for whom.",
    );
  if (error.pictures)
    return cause(
      "visual",
      "minor",
      "The screen does not match its baseline.",
      "Look at the difference. If the change was meant, run with --update-screenshots.",
    );
  const recent = SYMPTOMS.includes(error.code) ? steps.filter(({ status }) => status !== "skipped").slice(-STEPS_BACK) : [];
  const logged = recent.flatMap(({ index, logs }) =>
    logs.filter(({ level, foreign }) => !foreign && (level === "error" || level === "critical")).map((entry) => ({ ...entry, index })),
  );
  const firstLine = (text: string): string => `${clip(text.split("\n")[0] ?? "", 200).replace(/\.$/, "")}.`;
  const server = logged.findLast(({ source, text }) => source === "network" && /^(5|net::)/.test(text));
  if (server)
    return cause(
      "request_failed",
      "critical",
      `A request failed in step ${server.index}: ${firstLine(server.text)}`,
      "Look in the server's log for that request.",
    );
  const thrown = logged.findLast(({ source }) => source !== "network" && source !== "console");
  if (thrown)
    return cause(
      "app_error",
      "critical",
      `The app had an error in step ${thrown.index}: ${firstLine(thrown.text)}`,
      "Mend the code that the error points at. Its stack is in that step's logs.",
    );
  const refused = logged.findLast(({ source, index }) => source === "network" && index > 1);
  if (refused)
    return cause(
      "request_failed",
      "major",
      `A request was refused in step ${refused.index}: ${firstLine(refused.text)}`,
      "Check the request's address, its data and the login.",
    );
  if (error.alike)
    return cause(
      "renamed",
      "minor",
      `The element seems to be ${error.alike} now.`,
      "If it was renamed on purpose, scenario sync proposes the new selector.",
    );
  return BY_CODE[error.code];
}
