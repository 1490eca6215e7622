// An event loop tells the kernel when its next timer is due: that is how long it asks to sleep.
import { closeSync, openSync, readSync } from "node:fs";
import { procFile, procPath } from "./process.ts";

const CALLS: Partial<Record<NodeJS.Architecture, Record<string, "poll" | "ppoll">>> = {
  x64: { 7: "poll", 271: "ppoll" },
  arm64: { 73: "ppoll" },
};

function timespecMs(pid: number, address: bigint): number {
  const [memory, bytes] = [openSync(procPath(pid, "mem"), "r"), Buffer.alloc(16)];
  try {
    readSync(memory, bytes, 0, bytes.length, address);
    return Number(bytes.readBigInt64LE(0)) * 1000 + Number(bytes.readBigInt64LE(8)) / 1e6;
  } finally {
    closeSync(memory);
  }
}

/**
 * For how many milliseconds the main thread went to sleep, and 0 while it runs.
 * Undefined if it waits only for input, or the kernel does not tell, as of a process that palpa may not trace.
 */
export function pollTimeoutOf(pid: number): number | undefined {
  const [number = "", , , timeout = "0"] = procFile(pid, "syscall").trim().split(" ");
  const call = CALLS[process.arch]?.[number];
  if (!call) return number === "running" ? 0 : undefined;
  if (call === "poll") return [Number(BigInt.asIntN(32, BigInt(timeout)))].find((ms) => ms >= 0);
  try {
    return BigInt(timeout) === 0n ? undefined : timespecMs(pid, BigInt(timeout));
  } catch {
    // It has ended meanwhile.
    return undefined;
  }
}
