import { readFileSync } from "node:fs";
import { familyOf } from "../../src/platform/procfs/process.ts";

function statOf(pid: number | string | undefined): string[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  } catch {
    return [];
  }
}

/** A zombie that nobody has reaped is not. */
export const isAlive = (pid: number | undefined) => !["Z", "X", undefined].includes(statOf(pid)[0]);

/** Every process under one that the test started. */
export function descendantsOf(pid: number): number[] {
  return familyOf(pid).slice(1);
}
