import { PalpaError } from "../../core/errors.ts";
import type { Variables } from "../../system/variables.ts";
import type { YamlFile } from "../../system/yaml-file.ts";
import type { Arguments, Row, Step } from "../format/model.ts";
import type { CommandSpec, StepExecutor } from "../format/step-executor.ts";

export interface ParseOptions {
  executor: Pick<StepExecutor, "commands" | "secrets" | "validate" | "kept">;
  /** The row of the examples to use, if the caller has read them already. */
  row?: Row;
  /** Throws for a file that the caller may not read. */
  checkReadable?(path: string): void;
  variables: Variables;
  cwd: string;
  /** An unset variable is an error. Otherwise it stays as it was written. */
  strict: boolean;
  /** Where the includes of steps that are no file yet are looked for; the working folder by default. */
  home?: string;
}

/** The state of the parser while it reads one file. */
export interface ParsedFile extends ParseOptions {
  file: YamlFile;
  keywords: Map<string, CommandSpec>;
  /** Where its includes are looked for. */
  home: string;
  /** Where the relative paths of its steps start. */
  folder: string | undefined;
  /** The files that include this one, and this one last. */
  chain: string[];
  warnings: string[];
  /** How many more steps may be read, in all files together. */
  budget: { steps: number };
  /** The names that the steps so far keep with `into`, each with a stand-in for its value. */
  kept: Map<string, string>;
  /** Parses a file that this one includes, with these variables on top of its own. */
  include(file: YamlFile, variables: Record<string, string>): Step[];
}

export type Path = PropertyKey[];

/** What a kept value counts as while the file is checked. It passes for text and for a number. */
export const STAND_IN = "1";

/** Gives an error the place in the file where it was caused. */
export function at<T>({ file }: ParsedFile, path: Path, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof PalpaError) || /^.+:\d+:\d+: /.test(error.message)) throw error;
    throw new PalpaError(error.code, `${file.placeOf(path)}: ${error.message}`);
  }
}

/** The arguments with their variables filled in. `pathOf` locates each in the file, for an error. */
export function expanded(source: ParsedFile, given: Arguments, pathOf: (name: string) => Path): Arguments {
  const { executor, strict, kept } = source;
  const variables = source.variables.withLayers({ kept });
  const entries = Object.entries(given).map(([name, value]) =>
    at(source, pathOf(name), () => variables.expandAll({ [name]: value }, executor.secrets, strict)),
  );
  return Object.assign({}, ...entries);
}
