import { now, setTimer } from "./built-ins.ts";

const { min } = Math;
const BURST = 1000;
const A_SECOND = 20;

/**
 * Each message crosses the one connection that all pages share, so a flood of them would stall every app.
 * A getter hands out the browser's own function, and not a wrapper, so that a message keeps the place that wrote it.
 */
export function limitConsole(): void {
  const warn = console.warn;
  let dropped = 0;
  const drop = (): void => {
    if (dropped++ > 0) return;
    setTimer(() => {
      warn(`palpa left out ${dropped} console messages, since they came too fast.`);
      dropped = 0;
    }, 1000);
  };
  for (const name of ["log", "info", "debug", "warn", "error", "trace", "table", "dir"] as const) {
    let [write, allowed, at]: [unknown, number, number] = [console[name], BURST, now()];
    Object.defineProperty(console, name, {
      get() {
        allowed = min(BURST, allowed + ((now() - at) * A_SECOND) / 1000);
        at = now();
        if (allowed < 1) return drop;
        allowed--;
        return write;
      },
      set(own) {
        write = own;
      },
    });
  }
}
