import { createRequire } from "node:module";
import { isMainThread } from "node:worker_threads";
import type Koffi from "koffi";

const UV_ASYNC = 1;

/**
 * node-pty waits for a program's end through a libuv handle that keeps Node alive, and that JavaScript cannot reach.
 * This finds the handle that `start` adds to the event loop, and unrefs it. The end is still told while Node runs.
 */
export function withoutKeepingNodeAlive<T>(start: () => T): T {
  if (!isMainThread) return start();
  const before = asyncHandles();
  const started = start();
  for (const handle of asyncHandles()) if (!before.has(handle)) libuv().unref(handle);
  return started;
}

let functions: Record<"loop" | "walk" | "typeOf" | "unref", ReturnType<ReturnType<typeof Koffi.load>["func"]>> | undefined;

function libuv(): NonNullable<typeof functions> {
  if (functions) return functions;
  const koffi: typeof Koffi = createRequire(import.meta.url)("koffi");
  const node = koffi.load(process.platform === "win32" ? process.execPath : null);
  functions = {
    loop: node.func("uintptr_t uv_default_loop()"),
    walk: node.func("uv_walk", "void", ["uintptr_t", koffi.pointer(koffi.proto("void", ["uintptr_t", "uintptr_t"])), "uintptr_t"]),
    typeOf: node.func("int uv_handle_get_type(uintptr_t)"),
    unref: node.func("void uv_unref(uintptr_t)"),
  };
  return functions;
}

function asyncHandles(): Set<number> {
  const { loop, walk, typeOf } = libuv();
  const handles: number[] = [];
  walk(loop(), (handle: number) => void handles.push(handle), 0);
  return new Set(handles.filter((handle) => typeOf(handle) === UV_ASYNC));
}
