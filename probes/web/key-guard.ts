import { now } from "./clock.ts";
import { focusedElement } from "./dom.ts";
import { isTextField } from "./states.ts";

// A page may move the focus while text is typed. The guard swallows the keys that would then go to another field.

const LASTS_MS = 10_000;
const NARROW = 80;

let typing: { field?: Element; until: number; swallowed: boolean } | undefined;

/** A field that is full, or is one box of a code, passes the focus on by design. */
function mayPassOn(field: Element): boolean {
  if (!field.isConnected || !isTextField(field)) return true;
  const { value, maxLength } = field;
  return (maxLength > 0 && value.length >= maxLength) || value.length <= (field.getBoundingClientRect().width <= NARROW ? 6 : 1);
}

function checkKey(event: Event): void {
  if (!typing || !event.isTrusted || now() > typing.until) return;
  const { field } = typing;
  typing.swallowed ||= field !== undefined && focusedElement() !== field && !mayPassOn(field);
  typing.until = now() + LASTS_MS;
  if (typing.swallowed) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event instanceof KeyboardEvent) typing.field = event.key === "Tab" || event.key === "Enter" ? undefined : focusedElement();
}

export function watchKeys(): void {
  for (const type of ["keydown", "beforeinput"]) addEventListener(type, checkKey, true);
}

export function guardKeys(): void {
  typing = { until: now() + LASTS_MS, swallowed: false };
}

/** True if keys were swallowed. */
export function releaseKeys(): boolean {
  const swallowed = typing?.swallowed === true;
  typing = undefined;
  return swallowed;
}
