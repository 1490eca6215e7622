import { inspect } from "node:util";
import { setFlagsFromString } from "node:v8";
import type { Secrets } from "../core/text/secrets.ts";
import { within } from "../core/waiting.ts";

const CLEAN_UP_MS = 15_000;
const STARTED_MS = 5000;

/** V8 lets the heap grow to four times what is alive. A changed flag voids Node's code cache, so this waits until the start is over. */
export function keepHeapSmall(): void {
  setTimeout(() => setFlagsFromString("--heap-growing-percent=60"), STARTED_MS).unref();
}

/** Has a long-lived process clean up and exit on a signal, or when the returned function is called. */
export function onEnd(cleanUp: () => Promise<void>, secrets: Secrets): () => void {
  let ending = false;
  const end = (): void => {
    if (ending) return;
    ending = true;
    void within(CLEAN_UP_MS, cleanUp()).finally(() => process.exit(0));
  };
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, end);
  // A stray failure in one driver must not take the other apps down with the process.
  process.on("unhandledRejection", (error) => console.error(secrets.mask(inspect(error))));
  return end;
}
