// In a web view, input and scripts reach the page by different ways, so a script has to wait for the input before it.
import { now, sleep } from "./clock.ts";

/** The toolkit may have kept an event for itself, as it does a shortcut's keys. */
const SILENCE_MS = 300;

let awaited = { type: "", count: 0 };
let wake = (): void => {};

function count({ type }: Event): void {
  if (type !== awaited.type) return;
  awaited.count++;
  wake();
}

export function expectInput(type: string): void {
  awaited = { type, count: 0 };
  addEventListener(type, count, { capture: true, passive: true });
}

export async function inputArrived(expected: number): Promise<void> {
  // A new document has come of the input.
  if (!awaited.type) return;
  for (let [seen, since] = [awaited.count, now()]; awaited.count < expected && now() - since < SILENCE_MS; ) {
    const woken = new Promise<void>((resolve) => {
      wake = resolve;
    });
    await Promise.race([woken, sleep(SILENCE_MS)]);
    if (awaited.count > seen) [seen, since] = [awaited.count, now()];
  }
}
