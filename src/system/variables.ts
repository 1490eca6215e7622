import { randomInt } from "node:crypto";
import { parseEnv } from "node:util";
import { PalpaError } from "../core/errors.ts";
import { didYouMean } from "../core/text/names.ts";
import { isSecretName, type Secrets } from "../core/text/secrets.ts";
import { readUserFile } from "./files.ts";
import type { Environment } from "./programs.ts";
import type { Piece } from "./quoting.ts";
import { inArgument, inPattern, inScript, inSelector, inShell, plainly } from "./quoting.ts";

const REFERENCE = /\$(\$?)\{([A-Za-z_]\w*)\}/g;

/** Whether a variable's name marks it as a secret. `PWD` and `OLDPWD` look as if they did, but hold a folder. */
export function holdsSecret(name: string): boolean {
  return isSecretName(name) && name !== "PWD" && name !== "OLDPWD";
}

/** The `NAME=value` lines of a file. A line that is none is an error, since a variable would silently be lost. */
export function readEnvFile(path: string): Environment {
  const text = readUserFile(path);
  const values: Environment = {};
  const entry = /[ \t]*(?:#.*|(?:export[ \t]+)?([A-Za-z_]\w*)[ \t]*=[ \t]*("[^"]*"|'[^']*'|(?!["']).*)[ \t]*(?:#.*)?)?(?:\n|$)/y;
  while (entry.lastIndex < text.length) {
    const at = entry.lastIndex;
    const [whole, name, value = ""] = entry.exec(text) ?? [];
    if (whole === undefined)
      throw new PalpaError(
        "bad_input",
        `${path}:${text.slice(0, at).split("\n").length}: this line is not NAME=value. Mend it, or close its quotes.`,
      );
    // Without quotes, a # starts a comment only after a space, so that one inside a password stays.
    if (name)
      values[name] = /^["']/.test(value) ? String(Reflect.get(parseEnv(`V=${value}`), "V") ?? "") : value.replace(/(^|\s)#.*/, "").trim();
  }
  return values;
}

/** How a variable's value is quoted, by the name of the argument that it stands in. */
const WRITERS: Record<string, (pieces: Piece[]) => string> = {
  target: inSelector,
  to: inSelector,
  expect: inSelector,
  mask: inSelector,
  avoid: inSelector,
  command: inShell,
  script: inScript,
  matches: inPattern,
  args: inArgument,
};

/** A column matches a variable whatever their case, and with spaces or hyphens for underscores. */
export const columnKey = (name: string): string =>
  name
    .trim()
    .toUpperCase()
    .replace(/[\s-]+/g, "_");

export const namesIn = (text: string): string[] =>
  [...text.matchAll(REFERENCE)].flatMap(([, escaped, name = ""]) => (escaped ? [] : [name]));

/** Eight letters and digits, beginning with a letter, so that it also does as a name. */
export const newRunId = (): string =>
  `r${randomInt(36 ** 7)
    .toString(36)
    .padStart(7, "0")}`;

/** Values that win over the environment. */
interface Layers {
  /** Values that steps have read from apps. */
  kept?: ReadonlyMap<string, string>;
  /** A row of a scenario's examples, and the place of their header. */
  row?: { values: Record<string, string>; header: string };
}

/** The values that `${NAME}` may stand for. */
export class Variables {
  /** `restricted` says that only named variables were let in, which changes the advice for one that is missing. */
  constructor(
    readonly values: Environment,
    private readonly restricted = false,
    private readonly layers: Layers = {},
  ) {}

  with(values: Environment): Variables {
    const { row } = this.layers;
    const others = Object.entries(row?.values ?? {}).filter(
      ([column]) => !Object.keys(values).some((name) => columnKey(name) === columnKey(column)),
    );
    return new Variables({ ...this.values, ...values }, this.restricted, {
      ...this.layers,
      row: row && { ...row, values: Object.fromEntries(others) },
    });
  }

  withLayers(layers: Layers): Variables {
    return new Variables(this.values, this.restricted, { ...this.layers, ...layers });
  }

  /** Gives `RUN_ID` this value, unless the user has set one. */
  withRunId(id: string): Variables {
    return this.lookUp("RUN_ID") === undefined ? this.with({ RUN_ID: id }) : this;
  }

  /** For the names that have no value yet. A default may itself use a variable. */
  withDefaults(defaults: Record<string, string>, secrets: Secrets): Variables {
    const unset = Object.entries(defaults).filter(([name]) => this.lookUp(name) === undefined);
    return this.with(Object.fromEntries(unset.map(([name, value]) => [name, this.expand(value, secrets, true)])));
  }

  lookUp(name: string): string | undefined {
    const { kept, row } = this.layers;
    const cell = Object.entries(row?.values ?? {}).find(([column]) => columnKey(column) === columnKey(name))?.[1];
    return kept?.get(name) ?? cell ?? (Object.hasOwn(this.values, name) ? this.values[name] : undefined);
  }

  /** Where `strict`, a name without a value is an error; otherwise it stays as it was written. */
  piecesOf(text: string, secrets: Secrets, strict: boolean): Piece[] {
    const pieces: Piece[] = [];
    let at = 0;
    for (const { 0: written, 1: escaped, 2: name = "", index } of text.matchAll(REFERENCE)) {
      const value = escaped ? undefined : this.lookUp(name);
      if (value === undefined && strict && !escaped) throw this.unset(name);
      if (value !== undefined && holdsSecret(name)) secrets.add(value, name);
      pieces.push(
        text.slice(at, index),
        value === undefined ? written.slice(escaped ? 1 : 0) : { name, value, kept: this.layers.kept?.has(name) === true },
      );
      at = index + written.length;
    }
    return [...pieces, text.slice(at)];
  }

  expand(text: string, secrets: Secrets, strict: boolean): string {
    return plainly(this.piecesOf(text, secrets, strict));
  }

  /** Each value is quoted as its argument needs, so that it cannot change a selector, a command or a script. */
  expandAll(data: Record<string, unknown>, secrets: Secrets, strict: boolean): Record<string, unknown> {
    const expand = (key: string, value: unknown): unknown => {
      if (typeof value !== "string") return Array.isArray(value) ? value.map((each) => expand(key, each)) : value;
      return ((Object.hasOwn(WRITERS, key) && WRITERS[key]) || plainly)(this.piecesOf(value, secrets, strict));
    };
    return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, expand(key, value)]));
  }

  /** Catches a secret that a shell expanded before palpa saw it. */
  recognise(value: string, secrets: Secrets): void {
    const name = value.length >= 4 ? Object.keys(this.values).find((each) => this.values[each] === value && holdsSecret(each)) : undefined;
    if (name) secrets.add(value, name);
  }

  private unset(name: string): PalpaError {
    const { row } = this.layers;
    if (row)
      return new PalpaError(
        "bad_input",
        `${row.header}: there is no column ${name}, and no such variable is set.${didYouMean(name, Object.keys(row.values))} The columns are ${Object.keys(row.values).join(", ")}.`,
      );
    const cure = this.restricted
      ? "List it under variables in the config, or in the server's --env-file"
      : "Set it, put it in an --env-file, or keep it with into in an earlier step";
    const near = didYouMean(
      name,
      Object.keys(this.values).filter((each) => Math.abs(each.length - name.length) < 3),
    );
    return new PalpaError(
      "bad_input",
      `The variable ${name} is not ${this.restricted ? "available" : "set"}.${near} ${cure}; for the plain text, write $\${${name}}.`,
    );
  }
}
