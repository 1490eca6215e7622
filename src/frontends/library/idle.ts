// An open app holds child processes, sockets and timers. They keep Node alive only while a call is running.
import { AsyncLocalStorage, createHook } from "node:async_hooks";

const UNREF_EVERY_MS = 1000;

const inCall = new AsyncLocalStorage<true>();
const made: { unref(): void }[] = [];
const hook = createHook({
  init(_id, type, _trigger, resource: { unref?(): void }) {
    if (type !== "PROMISE" && type !== "Immediate" && resource.unref && inCall.getStore()) made.push(resource as { unref(): void });
  },
});
const cleanUps = new Set<() => Promise<void>>();
let calls = 0;
let keepAlive: NodeJS.Timeout | undefined;

function unrefMade(): void {
  for (const resource of made.splice(0)) resource.unref();
}

/** Keeps Node alive until `work` ends. Nothing that it leaves open does so afterwards. */
export async function asCall<T>(work: () => Promise<T>): Promise<T> {
  if (calls++ === 0) {
    keepAlive = setInterval(unrefMade, UNREF_EVERY_MS);
    hook.enable();
  }
  try {
    return await inCall.run(true, work);
  } finally {
    unrefMade();
    if (--calls === 0) {
      clearInterval(keepAlive);
      hook.disable();
      inCall.disable();
    }
  }
}

/** Runs the caller's own code during a call. What that starts is the caller's, and is left as it is. */
export const outsideCall = (work: () => void): void => inCall.exit(work);

function cleanUpAll(): void {
  for (const cleanUp of [...cleanUps]) void cleanUp();
}

/** Has `cleanUp` run when Node has nothing left to do, or no longer. */
export function cleanUpAtEnd(cleanUp: () => Promise<void>, wanted: boolean): void {
  if (wanted) cleanUps.add(cleanUp);
  else cleanUps.delete(cleanUp);
  process.off("beforeExit", cleanUpAll);
  if (cleanUps.size > 0) process.on("beforeExit", cleanUpAll);
}
