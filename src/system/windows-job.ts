import { createRequire } from "node:module";
import type Koffi from "koffi";

const EXTENDED_LIMITS = 9;
const KILL_ON_CLOSE = 0x2000;
const SET_QUOTA_AND_TERMINATE = 0x101;

/**
 * Returns a function that puts a process, and all that it will start, into a job object. Its result closes the job, which ends
 * them all, as the end of palpa also does. Node's own job object would leave a child's children running.
 */
export function loadJobs(): (pid: number) => () => void {
  const koffi: typeof Koffi = createRequire(import.meta.url)("koffi");
  const kernel = koffi.load("kernel32.dll");
  const create = kernel.func("intptr_t __stdcall CreateJobObjectW(void*, void*)");
  const limit = kernel.func("int __stdcall SetInformationJobObject(intptr_t, int, void*, uint32_t)");
  const assign = kernel.func("int __stdcall AssignProcessToJobObject(intptr_t, intptr_t)");
  const open = kernel.func("intptr_t __stdcall OpenProcess(uint32_t, int, uint32_t)");
  const close = kernel.func("int __stdcall CloseHandle(intptr_t)");
  const limits = Buffer.alloc(process.arch === "ia32" ? 112 : 144);
  limits.writeUInt32LE(KILL_ON_CLOSE, 16);
  return (pid) => {
    let job = create(null, null);
    const member = open(SET_QUOTA_AND_TERMINATE, 0, pid);
    if (limit(job, EXTENDED_LIMITS, limits, limits.length) && member) assign(job, member);
    if (member) close(member);
    return () => {
      if (job) close(job);
      job = 0;
    };
  };
}
