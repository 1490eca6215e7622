import { readFileSync } from "node:fs";
import { messageOf } from "../../core/errors.ts";
import { packagePath } from "../../system/package.ts";

/** The probe, in its isolated world. */
export const PROBE = 'globalThis[Symbol.for("palpa")]';
/** The hooks, in the page's world. A page can redefine `globalThis` and `Symbol`, but not `window`. */
export const HOOKS = "window.__palpa";

const sources = new Map<string, string>();

function sourceOf(name: string): string {
  if (!sources.has(name)) sources.set(name, readFileSync(packagePath("dist", name), "utf8"));
  return sources.get(name) ?? "";
}

export const probeSource = (): string => `if (!("toReversed" in [])) { ${sourceOf("older-engines.js")} }\n${sourceOf("web-probe.js")}`;
export const hooksSource = (): string => sourceOf("web-hooks.js");

/** A browser's messages end in a log of many lines. */
export const firstLineOf = (error: unknown): string => (messageOf(error).split("\n")[0] ?? "").replace(/^[\w.]+: (Error: )?/, "");
