// The subcommands that only turn files into other files.

import { join, parse, resolve } from "node:path";
import type { Command as Program } from "commander";
import * as z from "zod";
import { PalpaError } from "../../core/errors.ts";
import { printable } from "../../core/text/quoting.ts";
import { countOf } from "../../report/model.ts";
import { runText } from "../../report/text.ts";
import { scenarioText } from "../../scenario/format/writer.ts";
import { reportOptions } from "../../scenario/runner/options.ts";
import { loadSettings } from "../../session/settings.ts";
import { readUserFile, writeAtomically } from "../../system/files.ts";
import { coerced, issueOf } from "../../system/schema-errors.ts";
import { YamlFile } from "../../system/yaml-file.ts";
import type { CommonFlags } from "./calls.ts";
import { addFlags } from "./flags.ts";

function addImport(program: Program): void {
  program
    .command("import")
    .description("Turn ui-blackbox scenarios into palpa's")
    .argument("<files...>")
    .option("--out <path>", "A file ending in .yaml, or a folder; the scenarios' folder by default")
    .option("--overwrite", "Replace a file that exists")
    .action(async (names: string[], { out, overwrite = false }: { out?: string; overwrite?: boolean }) => {
      const { fromBlackbox, isBlackbox, pathToSave } = await import("../../scenario/operations.ts");
      const cwd = process.cwd();
      const settings = loadSettings(cwd, process.env);
      const isFile = out !== undefined && /\.ya?ml$/i.test(out);
      if (isFile && names.length > 1) throw new PalpaError("bad_input", "Several files need a folder for --out.");
      const converted = names.map((name) => {
        const file = new YamlFile(name, readUserFile(name));
        if (!isBlackbox(file.data))
          throw new PalpaError("bad_input", `${name} is no ui-blackbox scenario: its steps have no action. Run it as it is.`);
        const path =
          out === undefined ? pathToSave(parse(name).name, { cwd, settings }) : resolve(out, isFile ? "" : `${parse(name).name}.yaml`);
        return { path, text: scenarioText(fromBlackbox(file, cwd, true)) };
      });
      for (const { path, text } of converted) writeAtomically(path, text, { overwrite });
      const paths = converted.map(({ path }) => path);
      console.log(
        program.opts<CommonFlags>().json ? JSON.stringify({ files: paths }) : printable(paths.map((path) => `saved ${path}`).join("\n")),
      );
    });
}

function addMerge(program: Program): void {
  const merge = program
    .command("report")
    .description("Work on reports: report merge FOLDER…")
    .command("merge")
    .description("Join the reports of shards")
    .argument("<reports...>");
  const given = addFlags(merge, reportOptions);
  merge.action(async (names: string[]) => {
    const { mergeReports, publish, published, startReport } = await import("../../scenario/operations.ts");
    const [cwd, schema, { input, flags }] = [process.cwd(), z.strictObject(reportOptions), given()];
    const options = schema.safeParse(coerced(schema, input));
    if (!options.success) throw new PalpaError("bad_input", issueOf(schema, input, options.error).message);
    const { report_dir, format, junit } = options.data;
    const settings = loadSettings(cwd, process.env, flags);
    const blank = startReport(settings, process.env);
    const folder = report_dir === undefined ? join(settings.reports_dir, blank.id) : resolve(report_dir);
    const report = mergeReports(blank, names, cwd, folder);
    const files = publish(report, { folder, format, junit: junit && resolve(junit) }, settings);
    console.log(program.opts<CommonFlags>().json ? JSON.stringify(published(report, files)) : runText(report, files));
    if (report.interrupted || countOf(report.scenarios, "failed") > 0) process.exitCode = 1;
  });
}

export function addFileCommands(program: Program): void {
  addImport(program);
  addMerge(program);
}
