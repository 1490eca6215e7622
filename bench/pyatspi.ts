import assert from "node:assert/strict";
import { runTool } from "../src/system/programs.ts";

/** One walk by pyatspi over a program. `env` names the bus that the program is on. */
export async function pyatspiWalk(pid: number, env: NodeJS.ProcessEnv): Promise<{ nodes: number; ms: number }> {
  const { ok, stdout, stderr } = await runTool("/usr/bin/python3", ["bench/pyatspi-walk.py", String(pid)], { env, timeoutMs: 200_000 });
  assert.ok(ok, stderr);
  const [nodes = 0, ms = 0] = stdout.split(" ").map(Number);
  return { nodes, ms };
}
