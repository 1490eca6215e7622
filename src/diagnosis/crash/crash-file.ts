import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ExitStatus } from "../../core/model/driver.ts";
import type { Stack, StackFrame } from "../../core/model/stack.ts";
import { linuxSignal } from "../../platform/procfs/signals.ts";
import type { Environment } from "../../system/programs.ts";
import { obtainCatcher } from "./catcher.ts";
import { withSymbols } from "./symbols.ts";

/** A wrapper that exits this soon after its child crashed has passed that on. */
const PASSED_ON_S = 3;

interface CrashRecord {
  signal?: string;
  seconds: number;
  stack: Stack;
}

/** Reads what `probes/crash/catcher.c` wrote. */
export function recordsIn(text: string): CrashRecord[] {
  return text
    .split("\ncrash ")
    .slice(1)
    .map((record) => {
      const [, number = "", pid = "", seconds = "", thread = ""] = /^(\w+) (\w+) (\w+) (.*)/.exec(record) ?? [];
      const lines = [...record.matchAll(/^(frame|signalled) (\w+) (.*)$/gm)];
      // Where the program's own handler raised the signal again, the fault is below that handler.
      const fault = Math.max(
        0,
        lines.findLastIndex(([, kind]) => kind === "signalled"),
      );
      const frames = lines.slice(fault).map(([, , offset, module]): StackFrame => ({ offset: `0x${offset}`, ...(module && { module }) }));
      const signal = linuxSignal(Number.parseInt(number, 16));
      return { signal, seconds: Number.parseInt(seconds, 16), stack: { pid: Number.parseInt(pid, 16), thread, signal, frames } };
    });
}

/** Where one launched program and its children record their crashes. The file exists only once one has crashed. */
export class CrashFile {
  private readonly path = join(tmpdir(), `palpa-crash-${randomUUID()}`);

  private constructor(private readonly catcher: string) {}

  static async create(cacheDir: string): Promise<CrashFile | undefined> {
    const catcher = process.platform === "linux" ? await obtainCatcher(cacheDir) : undefined;
    return catcher ? new CrashFile(catcher) : undefined;
  }

  addTo(env: Environment): Environment {
    const after = (name: string, value: string): string => [env[name], value].filter(Boolean).join(":");
    return {
      ...env,
      LD_PRELOAD: after("LD_PRELOAD", this.catcher),
      // AddressSanitizer refuses to start behind a preloaded library.
      ASAN_OPTIONS: after("ASAN_OPTIONS", "verify_asan_link_order=0"),
      PALPA_CRASH_FILE: this.path,
      PALPA_CRASH_TRACER: String(process.pid),
    };
  }

  /** The stack that explains this end, if one does. Removes the file. */
  take({ signal, exit_code }: ExitStatus): Stack | undefined {
    if (!existsSync(this.path)) return undefined;
    const records = recordsIn(readFileSync(this.path, "utf8"));
    rmSync(this.path, { force: true });
    const record = records.findLast((each) =>
      signal ? each.signal === signal : exit_code !== 0 && Date.now() / 1000 - each.seconds <= PASSED_ON_S,
    );
    return record && withSymbols(record.stack);
  }
}
