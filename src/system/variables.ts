import { parseEnv } from "node:util";
import { PalpaError } from "../core/errors.ts";
import { didYouMean } from "../core/text/names.ts";
import { isSecretName, type Secrets } from "../core/text/secrets.ts";
import { readUserFile } from "./files.ts";
import type { Environment } from "./programs.ts";

const REFERENCE = /\$(\$?)\{([A-Za-z_]\w*)\}/g;

/** The shell's own two hold a folder, whatever their names say. */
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

/** The values that `${NAME}` may stand for. */
export class Variables {
  /** `restricted` says that only named variables were let in, which changes the advice for one that is missing. */
  constructor(
    readonly values: Environment,
    private readonly restricted = false,
  ) {}

  with(values: Environment): Variables {
    return new Variables({ ...this.values, ...values }, this.restricted);
  }

  /** For the names that have no value yet. A default may itself use a variable. */
  withDefaults(defaults: Record<string, string>, secrets: Secrets): Variables {
    const unset = Object.entries(defaults).filter(([name]) => this.lookUp(name) === undefined);
    return this.with(Object.fromEntries(unset.map(([name, value]) => [name, this.expand(value, secrets, true)])));
  }

  lookUp(name: string): string | undefined {
    return Object.hasOwn(this.values, name) ? this.values[name] : undefined;
  }

  /** Where `strict`, a name without a value is an error; otherwise it stays as it was written. */
  expand(text: string, secrets: Secrets, strict: boolean): string {
    return text.replace(REFERENCE, (written, escaped: string, name: string) => {
      if (escaped) return written.slice(1);
      const value = this.lookUp(name);
      if (value === undefined && strict) throw this.unset(name);
      if (value !== undefined && holdsSecret(name)) secrets.add(value, name);
      return value ?? written;
    });
  }

  expandAll(data: Record<string, unknown>, secrets: Secrets, strict: boolean): Record<string, unknown> {
    const expand = (value: unknown): unknown =>
      typeof value === "string" ? this.expand(value, secrets, strict) : Array.isArray(value) ? value.map(expand) : value;
    return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, expand(value)]));
  }

  /** Catches a secret that a shell expanded before palpa saw it. */
  recognise(value: string, secrets: Secrets): void {
    const name = value.length >= 4 ? Object.keys(this.values).find((each) => this.values[each] === value && holdsSecret(each)) : undefined;
    if (name) secrets.add(value, name);
  }

  private unset(name: string): PalpaError {
    const cure = this.restricted
      ? "List it under variables in the config, or in the server's --env-file"
      : "Set it, or put it in an --env-file";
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
