import koffi from "koffi";
import { PalpaError } from "../../../core/errors.ts";

const QUERY_AND_READ = 0x410;
const ALL_MODULES = 3;
const ACCESS_DENIED = 5;

const kernel = koffi.load("kernel32.dll");
const openProcess = kernel.func("intptr_t __stdcall OpenProcess(uint32_t, int, uint32_t)");
const closeHandle = kernel.func("int __stdcall CloseHandle(intptr_t)");
const lastError = kernel.func("uint32_t __stdcall GetLastError()");
const listProcesses = kernel.func("int __stdcall K32EnumProcesses(void*, uint32_t, void*)");
const listModules = kernel.func("int __stdcall K32EnumProcessModulesEx(intptr_t, void*, uint32_t, void*, uint32_t)");
const moduleFile = kernel.func("uint32_t __stdcall K32GetModuleFileNameExW(intptr_t, uint64_t, void*, uint32_t)");

export function processIds(): number[] {
  const [ids, size] = [new Uint32Array(16384), Buffer.alloc(4)];
  return listProcesses(ids, ids.byteLength, size) ? [...ids.subarray(0, size.readUInt32LE() / 4)] : [];
}

/** The paths of what a process has loaded, its program first. None where it has ended. */
export function modulesOf(pid: number): string[] {
  const handle = openProcess(QUERY_AND_READ, 0, pid);
  if (!handle && lastError() === ACCESS_DENIED)
    throw new PalpaError(
      "denied",
      `Process ${pid} is another user's, or runs as administrator. Run palpa in the same way, or open it with command=… instead.`,
    );
  if (!handle) return [];
  try {
    const [modules, size, path] = [new BigUint64Array(4096), Buffer.alloc(4), Buffer.alloc(8192)];
    if (!listModules(handle, modules, modules.byteLength, size, ALL_MODULES)) return [];
    return [...modules.subarray(0, size.readUInt32LE() / 8)].map((module) =>
      path.toString("utf16le", 0, 2 * moduleFile(handle, module, path, path.length / 2)),
    );
  } finally {
    closeHandle(handle);
  }
}
