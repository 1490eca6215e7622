import { readdirSync, readFileSync } from "node:fs";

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
  const children = (task: string) => {
    try {
      return readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").split(" ").filter(Boolean).map(Number);
    } catch {
      return [];
    }
  };
  return (isAlive(pid) ? readdirSync(`/proc/${pid}/task`) : []).flatMap(children).flatMap((child) => [child, ...descendantsOf(child)]);
}
