// The page can change between the hit test and the click. The guard swallows a click that would land on something else.
import { now } from "./clock.ts";
import { elementUnder } from "./dom.ts";
import { clearMemos } from "./memo.ts";
import { belongsTo } from "./reach.ts";

const LASTS_MS = 10_000;
let armed: { element: Element; until: number; outcome?: "passed" | "swallowed" } | undefined;

function checkEvent(event: Event): void {
  if (!armed || !event.isTrusted || !(event instanceof MouseEvent) || now() > armed.until) return;
  if (event.type === "pointerdown" && !armed.outcome) {
    clearMemos();
    armed.outcome = belongsTo(elementUnder(event.clientX, event.clientY), armed.element) ? "passed" : "swallowed";
  }
  if (armed.outcome !== "swallowed") return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function watchClicks(): void {
  for (const type of "pointerdown mousedown pointerup mouseup click auxclick dblclick contextmenu".split(" "))
    addEventListener(type, checkEvent, true);
}

export function arm(element: Element): void {
  armed = { element, until: now() + LASTS_MS };
}

/** True where the click was swallowed. */
export function disarm(): boolean {
  const swallowed = armed?.outcome === "swallowed";
  armed = undefined;
  return swallowed;
}
