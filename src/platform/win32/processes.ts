import { bind, filled, wideText } from "./api.ts";

const kernel = bind("kernel32.dll", {
  CloseHandle: "int intptr",
  CreateToolhelp32Snapshot: "intptr uint uint",
  GetProcessTimes: "int intptr void* void* void* void*",
  OpenProcess: "intptr uint int uint",
  Process32FirstW: "int intptr void*",
  Process32NextW: "int intptr void*",
  QueryFullProcessImageNameW: "int intptr uint void* void*",
});
const QUERY_ONLY = 0x1000;
const ALL_PROCESSES = 2;
const ENTRY = { bytes: 568, pid: 8, parent: 32 };
const MS_FROM_1601_TO_1970 = 11_644_473_600_000;

export function factsOf(pid: number): { program: string; startedAt: number } | undefined {
  const handle = kernel.OpenProcess(QUERY_ONLY, 0, pid);
  if (!handle) return undefined;
  const program = wideText(filled(2048, (out) => kernel.QueryFullProcessImageNameW(handle, 0, out, new Uint32Array([1024]))));
  const unused = Buffer.alloc(8);
  const created = filled(8, (out) => kernel.GetProcessTimes(handle, out, unused, unused, unused)).readBigUInt64LE();
  kernel.CloseHandle(handle);
  return { program, startedAt: Number(created / 10_000n) - MS_FROM_1601_TO_1970 };
}

/** A process with all that it has started. */
export function familyOf(pid: number): Set<number> {
  const snapshot = kernel.CreateToolhelp32Snapshot(ALL_PROCESSES, 0);
  const entry = filled(ENTRY.bytes, (out) => out.writeUInt32LE(ENTRY.bytes));
  const parents = new Map<number, number>();
  for (let more = kernel.Process32FirstW(snapshot, entry); more; more = kernel.Process32NextW(snapshot, entry))
    parents.set(entry.readUInt32LE(ENTRY.pid), entry.readUInt32LE(ENTRY.parent));
  kernel.CloseHandle(snapshot);
  const family = new Set([pid]);
  // A process keeps the number of a parent that has ended, which a younger one may have been given since.
  const isYounger = (child: number, parent: number): boolean => (factsOf(child)?.startedAt ?? 0) >= (factsOf(parent)?.startedAt ?? 0);
  for (const member of family) for (const [child, parent] of parents) if (parent === member && isYounger(child, parent)) family.add(child);
  return family;
}
