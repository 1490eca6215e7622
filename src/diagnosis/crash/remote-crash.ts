import { join } from "node:path";
import type { Stack } from "../../core/model/stack.ts";
import type { RemoteCrash } from "../../platform/driver-module.ts";
import { temporaryFolder } from "../../system/processes.ts";
import { findProgram } from "../../system/programs.ts";
import { recordsIn } from "./crash-file.ts";
import { ELFUTILS_CURE, withSymbols } from "./symbols.ts";

/** The time for copying modules. The app's exit is reported only afterwards, so this stays well below `hang_ms`. */
const COPY_MS = 3000;

const isOfSystem = (module: string): number => Number(/^(\/usr)?\/lib/.test(module));

/** A board has no tool that names functions, so its modules are fetched: the program's own first, and as many as the time allows. */
export async function remoteCrashStack({ status, records, copy }: RemoteCrash): Promise<Stack | undefined> {
  const { stack } = recordsIn(records).findLast(({ signal }) => (status.signal ? signal === status.signal : status.exit_code !== 0)) ?? {};
  if (!stack || !findProgram("eu-addr2line")) return stack && { ...stack, cure: ELFUTILS_CURE };
  const modules = [...new Set(stack.frames.flatMap(({ module }) => module ?? []))].sort((a, b) => isOfSystem(a) - isOfSystem(b));
  const deadline = Date.now() + COPY_MS;
  const copies = new Map<string, string>();
  const folder = temporaryFolder("modules");
  try {
    for (const [index, module] of modules.entries()) {
      const file = join(folder.path, String(index));
      if (Date.now() < deadline && (await copy(module, file, deadline - Date.now()))) copies.set(module, file);
    }
    return withSymbols(stack, copies);
  } finally {
    folder.remove();
  }
}
