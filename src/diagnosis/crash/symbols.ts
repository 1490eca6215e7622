import { spawnSync } from "node:child_process";
import type { Stack, StackFrame } from "../../core/model/stack.ts";
import { installCommand } from "../../system/programs.ts";
import { groupBy } from "../model/diagnosis.ts";

const LOOKUP_MS = 5000;
export const ELFUTILS_CURE = installCommand("elfutils");

/** elfutils would otherwise ask a server for the symbols. */
export const offlineEnvironment = (): NodeJS.ProcessEnv => ({ ...process.env, DEBUGINFOD_URLS: "", LC_ALL: "C" });

/** `/src/a.c:3:7` as a frame's fields. */
export function sourceOf(text = ""): Pick<StackFrame, "file" | "line"> {
  const [, file, line] = /^(.+?):([1-9]\d*)(?::\d+)?$/.exec(text.trim()) ?? [];
  return file ? { file, line: Number(line) } : {};
}

/** For each address in the output of `eu-addr2line -afi`, its function and those that it was inlined into. */
function placesIn(output: string): Partial<StackFrame>[][] {
  return output
    .split(/^0x[\da-f]+\n/m)
    .slice(1)
    .map((block) =>
      [...block.matchAll(/(.*)\n(.*)\n/g)].map(([, name = "", source]) => ({
        ...(name !== "??" && { function: name.replace(/ inlined at .*|@.*/, "") }),
        ...sourceOf(source),
      })),
    );
}

/**
 * Adds functions, files and lines. It blocks, so that an app's end and the reason for it become known together.
 * `copies` has the modules of another machine, by their paths there.
 */
export function withSymbols(stack: Stack, copies?: Map<string, string>): Stack {
  const deadline = Date.now() + LOOKUP_MS;
  const places = new Map<StackFrame, Partial<StackFrame>[]>();
  for (const [module, frames] of groupBy(stack.frames, (frame) => frame.module)) {
    const file = module && copies ? copies.get(module) : module;
    if (!file || Date.now() >= deadline) continue;
    const { stdout, error } = spawnSync("eu-addr2line", ["-afiC", "-e", file, ...frames.map(({ offset }) => offset)], {
      env: offlineEnvironment(),
      encoding: "utf8",
      timeout: Math.max(1, deadline - Date.now()),
    });
    if (error && Reflect.get(error, "code") === "ENOENT") return { ...stack, cure: ELFUTILS_CURE };
    const found = placesIn(stdout ?? "");
    for (const [index, frame] of frames.entries()) if (found[index]?.length) places.set(frame, found[index]);
  }
  return { ...stack, frames: stack.frames.flatMap((frame) => places.get(frame)?.map((place) => ({ ...frame, ...place })) ?? frame) };
}
