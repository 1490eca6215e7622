import { PalpaError } from "../core/errors.ts";
import { poll } from "../core/waiting.ts";
import type { Diagnosis, Finding } from "../diagnosis/model/diagnosis.ts";
import { findingLine } from "../diagnosis/render.ts";
import type { Call } from "./command.ts";
import { diagnosisOf } from "./diagnose.ts";

interface Given {
  app?: string;
  host?: string;
  /** A part of the name of the process. */
  text?: string;
  not?: boolean;
  timeout_ms?: number;
}

const deadlocksIn = ({ findings }: Diagnosis): Finding[] =>
  findings.filter(({ kind, basis }) => kind === "deadlock" && basis !== "possible");

/** `expect event=deadlock`, which gives what held. A deadlock never ends, so its absence is checked once and not waited for. */
export async function expectDeadlock(call: Call, { app, host, text, not, timeout_ms }: Given): Promise<string> {
  const look = (): Promise<Diagnosis> => diagnosisOf(call, { app, host, name: text });
  let diagnosis = await look();
  const comes = async (): Promise<true | undefined> => {
    diagnosis = await look();
    return deadlocksIn(diagnosis).length > 0 || undefined;
  };
  if (!not && deadlocksIn(diagnosis).length === 0) await poll(timeout_ms ?? call.settings.timeout_ms, comes, { signal: call.signal });
  const found = deadlocksIn(diagnosis).slice(0, 3).map(findingLine).join("\n");
  const expected = `${not ? "no" : "a"} deadlock ${host === undefined ? `in ${call.session.apps.choose({ app }).name}` : `on ${host}`}`;
  if (diagnosis.total === 0)
    throw new PalpaError("expectation_failed", `Expected ${expected}, but no process has that name. Run diagnose.`);
  if (not && !found && diagnosis.status !== "ok")
    throw new PalpaError("inconclusive", `palpa cannot tell whether there is ${expected}: ${diagnosis.warnings.join(" ")}`, {
      expected,
      diagnosis,
    });
  if (Boolean(found) !== Boolean(not)) return [expected, ...diagnosis.warnings.map((warning) => `warning: ${warning}`)].join("\n");
  const actual = found || "none";
  throw new PalpaError("expectation_failed", `Expected ${expected}. Actual: ${actual}\nRun diagnose for more.`, {
    expected,
    actual,
    diagnosis,
  });
}
