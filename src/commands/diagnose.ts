import * as z from "zod";
import { PalpaError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import { USUAL_LIMIT } from "../diagnosis/graph/analyse.ts";
import { renderDiagnosis } from "../diagnosis/render.ts";
import { defineCommand } from "../session/command.ts";
import { diagnosisOf } from "../session/diagnose.ts";
import { app, hinted, limit, text, whole } from "../system/arguments.ts";

const input = z.strictObject({
  app,
  pid: whole("A process of this machine, or of the host or the capture.", 1),
  host: text("A host of the config."),
  capture: hinted(z.string().optional(), "Pasted pidin output").meta({ fromFile: true }),
  name: text("Only threads whose own or process's name holds this."),
  limit,
});

export const diagnose = defineCommand({
  name: "diagnose",
  summary: "Say why a Linux or QNX program is stuck: who waits for whom, deadlocks.",
  readOnly: true,
  input,
  positional: ["app"],
  check(given) {
    const subjects = (["app", "host", "capture"] as const).filter((name) => given[name] !== undefined);
    if (subjects.length > 1 || (given.app !== undefined && given.pid !== undefined))
      throw new PalpaError("bad_input", "diagnose takes one of app, pid, host and capture. With a host or a capture, pid is a filter.");
  },
  run: diagnosisOf,
  // More threads than usual are there only where the caller has raised the limit.
  render: (diagnosis) => renderDiagnosis(diagnosis, diagnosis.threads.length > USUAL_LIMIT ? LIMITS.valueBytes : undefined),
});
