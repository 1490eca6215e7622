// The page can change between the hit test and the click. The guard swallows a click that would land on something else.
import { contains } from "../../src/core/model/rectangles.ts";
import { now } from "./clock.ts";
import { elementUnder, isWithin } from "./dom.ts";
import { drawnElementOf, rectOf } from "./geometry.ts";
import { clearMemos } from "./memo.ts";
import type { Miss } from "./protocol.ts";
import { belongsTo } from "./reach.ts";
import { roleOf } from "./roles.ts";
import { isHidden } from "./visibility.ts";

const LASTS_MS = 10_000;
let armed: { element: Element; until: number; outcome?: "pressed" | "released" | Miss } | undefined;

/** These act on a whole click, where a field or a tab needs only the press. */
const CLICKED = ["button", "link", "checkbox", "radio", "switch"];

/** A press may move its own target, as when the field that loses the focus grows. What has only been covered has acted on the press. */
function hasSlippedAway(element: Element, { button, clientX: x, clientY: y, target }: MouseEvent): boolean {
  clearMemos();
  if (button !== 0 || !element.isConnected || !CLICKED.includes(roleOf(element)) || isHidden(element)) return false;
  const isOver = contains(rectOf(drawnElementOf(element)), { x, y }) || belongsTo(elementUnder(x, y), element);
  return !isOver && !(target instanceof Element && isWithin(target, element));
}

function checkEvent(event: Event): void {
  if (!armed || !event.isTrusted || !(event instanceof MouseEvent) || now() > armed.until) return;
  if (event.type === "pointerdown" && !armed.outcome) {
    clearMemos();
    armed.outcome = belongsTo(elementUnder(event.clientX, event.clientY), armed.element) ? "pressed" : "swallowed";
  } else if (event.type === "pointerup" && armed.outcome === "pressed")
    armed.outcome = hasSlippedAway(armed.element, event) ? "slipped" : "released";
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

/** How the click missed its target, if it did. */
export function disarm(): Miss | undefined {
  const outcome = armed?.outcome;
  armed = undefined;
  return outcome === "swallowed" || outcome === "slipped" ? outcome : undefined;
}
