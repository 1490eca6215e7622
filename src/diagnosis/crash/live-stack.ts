import type { Stack, StackFrame } from "../../core/model/stack.ts";
import { mapsOf, procFile } from "../../platform/procfs/process.ts";
import { findProgram, runTool } from "../../system/programs.ts";
import { ELFUTILS_CURE, offlineEnvironment, sourceOf } from "./symbols.ts";

/** The module that holds an address, and the offset from where that is loaded. */
function locate(address: bigint, maps: string): StackFrame {
  const regions = [...maps.matchAll(/^(\w+)-(\w+) (?:\S+ +){4}(\/.*)$/gm)].map(([, start, end, module]) => ({
    start: BigInt(`0x${start}`),
    end: BigInt(`0x${end}`),
    module,
  }));
  const module = regions.find(({ start, end }) => start <= address && address < end)?.module;
  const base = regions.find((each) => each.module === module)?.start ?? 0n;
  return { offset: `0x${(address - base).toString(16)}`, ...(module && { module }) };
}

/** Stops the main thread for a moment, so it is only for a program that palpa launched. */
export async function mainThreadStack(pid: number): Promise<Stack> {
  const maps = mapsOf(pid);
  const stack = { pid, thread: procFile(pid, "comm").trim() };
  if (!findProgram("eu-stack")) {
    // The kernel tells where a sleeping thread entered it.
    const [address] = /0x\w+$/.exec(procFile(pid, "syscall").trim()) ?? [];
    return { ...stack, frames: address ? [locate(BigInt(address), maps)] : [], cure: ELFUTILS_CURE };
  }
  const { stdout } = await runTool("eu-stack", ["-1", "-i", "-s", "-n", "64", "-p", String(pid)], {
    env: offlineEnvironment(),
    timeoutMs: 5000,
  });
  const frames = [...stdout.matchAll(/^#\d+ +(0x\w+) *(.*)(?:\n {4}(.*))?/gm)].map(([, address = "0", name, source]) => ({
    ...locate(BigInt(address), maps),
    ...(name && { function: name.replace(/@.*/, "") }),
    ...sourceOf(source),
  }));
  return { ...stack, frames };
}
